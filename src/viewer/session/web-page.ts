// What a host needs in order to write the offline page.
import { UserError } from '../../base/user-error';
import type { ChartedInput } from '../../judge/assignment/picture';
import type { Findings } from './findings';
import type { ChartChoices } from './protocol';

/** Above this, a page would be slow to open from a course's site. */
const MAX_INPUT_LENGTH = 5 * 2 ** 20;
/** Where the built page, dist/page.html, holds its inputs. */
const NO_INPUTS = '<script type="application/json" id="inputs">[]</script>';

export interface PageInput {
  readonly name: string;
  /** The id of the scene. */
  readonly problem: string;
  readonly text: string;
  /** An assignment's input. The page cannot read a format, so it is given the charts. */
  readonly charted?: ChartedInput;
  readonly chartChoices?: ChartChoices;
  readonly findings?: Findings;
}

export function fitsAPage(text: string): boolean {
  return text.length <= MAX_INPUT_LENGTH;
}

/** Reading a long input into charts takes much memory, so this comes first. */
export function requireFit({ name, text }: Pick<PageInput, 'name' | 'text'>): void {
  if (!fitsAPage(text))
    throw new UserError(`${name} is larger than 5 MiB, the limit for a web page.`);
}

/** Without an input, the page starts on the samples. */
export function pageWith(template: string, ...inputs: readonly PageInput[]): string {
  inputs.forEach(requireFit);
  // A page runs no program, and holds only JSON.
  const held = inputs.map(({ findings, ...input }) => ({
    ...input,
    findings: findings && { ...findings, actions: undefined, moves: undefined },
  }));
  // With no `<` in it, no text can end the element that holds it.
  const json = JSON.stringify(held).replaceAll('<', '\\u003c');
  return template.replace(NO_INPUTS, () => NO_INPUTS.replace('[]', () => json));
}

// What a host needs in order to write the offline page.
import { UserError } from '../../base/user-error';
import type { InputPicture } from '../../judge/assignment/picture';
import type { ShownOutput } from '../../judge/results';

/** Above this, a page would be slow to open from a course's site. */
const MAX_INPUT_LENGTH = 5 * 2 ** 20;
/** Where the built page, dist/page.html, holds its inputs. */
const NO_INPUTS = '<script type="application/json" id="inputs">[]</script>';

export interface PageInput {
  readonly name: string;
  readonly problem: string;
  readonly text: string;
  /** What a program made of this text. */
  readonly shownOutput?: Omit<ShownOutput, 'moves'>;
}

/** An input of an assignment. The page cannot read a format, so it is given the picture. */
export interface DrawnInput extends Pick<PageInput, 'name' | 'text'> {
  readonly picture: InputPicture;
  readonly choices?: Readonly<Record<string, string>>;
}

export function fitsAPage(text: string): boolean {
  return text.length <= MAX_INPUT_LENGTH;
}

/** Without an input, the page starts on the samples. */
export function pageWith(template: string, input?: PageInput | DrawnInput): string {
  if (!input) return template;
  if (!fitsAPage(input.text)) {
    throw new UserError(`${input.name} is larger than 5 MiB, the limit for a web page.`);
  }
  // With no `<` in it, no text can end the element that holds it.
  const json = JSON.stringify([input]).replaceAll('<', '\\u003c');
  return template.replace(NO_INPUTS, () => NO_INPUTS.replace('[]', () => json));
}

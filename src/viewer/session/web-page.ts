// What a host needs in order to write the offline page.
import { UserError } from '../../base/user-error';

/** Above this, a page would be slow to open from a course's site. */
const MAX_INPUT_LENGTH = 5 * 2 ** 20;
/** Where the built page, dist/page.html, holds its inputs. */
const NO_INPUTS = '<script type="application/json" id="inputs">[]</script>';

export interface PageInput {
  readonly name: string;
  readonly problem: string;
  readonly text: string;
}

/** Without an input, the page starts on the samples. */
export function pageWith(template: string, input?: PageInput): string {
  if (!input) return template;
  if (input.text.length > MAX_INPUT_LENGTH) {
    throw new UserError(`${input.name} is larger than 5 MiB, the limit for a web page.`);
  }
  // With no `<` in it, no text can end the element that holds it.
  const json = JSON.stringify([input]).replaceAll('<', '\\u003c');
  return template.replace(NO_INPUTS, () => NO_INPUTS.replace('[]', () => json));
}

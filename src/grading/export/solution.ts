// The tutor's own program, which a package holds as its accepted solution.
import path from 'node:path';
import { listed } from '../../base/text/words';
import { UserError } from '../../base/user-error';
import { SOURCE_EXTENSIONS } from '../../judge/limits';
import type { Report } from '../../judge/results';
import { javaNames } from '../../judge/run/languages/java';
import { readSource } from '../../judge/run/languages/source';

/** A judge ignores a file with any other name. */
const ALLOWED_STEM = /^\w[\w.-]*$/;

export interface Solution {
  /** The absolute path of the original. */
  readonly file: string;
  /** Its name in the package. */
  readonly name: string;
  /** With LF after every line, as the format asks. */
  readonly text: string;
}

export async function readSolution(file: string, problem: string): Promise<Solution> {
  const extension = path.extname(file).slice(1).toLowerCase();
  if (!SOURCE_EXTENSIONS.some((known) => known === extension)) {
    const endings = SOURCE_EXTENSIONS.map((known) => `.${known}`);
    throw new UserError(`${file} is no solution: its name must end in ${listed(endings, 'or')}.`);
  }
  const { stem, text } = await readSource(file);
  const java = extension === 'java' ? javaNames(text, stem) : {};
  const wanted = java.publicType ?? java.mainClass ?? stem;
  return {
    file: path.resolve(file),
    name: `${ALLOWED_STEM.test(wanted) ? wanted : problem}.${extension}`,
    text: text.replace(/\r\n?|(?<![\r\n])$/g, '\n'),
  };
}

/** Why a judged program cannot be the accepted one. Another judge forgives less than ours. */
export function objectionTo({ verdict, tests, warnings }: Report): string | undefined {
  if (verdict !== 'accepted') return `its verdict is ${verdict}`;
  if (warnings.some(({ id }) => id === 'package' || id === 'class-name')) {
    return 'another judge could not start it, as the warning above says';
  }
  const slow = tests.filter((test) => test.verdict !== 'accepted').map(({ name }) => name);
  return slow.length === 0 ? undefined : `it is too slow on ${listed(slow, 'and')}`;
}

export async function refuseIfChanged(solution: Solution, problem: string): Promise<void> {
  if ((await readSolution(solution.file, problem)).text === solution.text) return;
  throw new UserError(`${solution.file} changed while it was being judged. Export again.`);
}

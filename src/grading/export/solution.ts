// The tutor's own program, which a package holds as its accepted solution.
import path from 'node:path';
import { suiteOf } from '../../language/generate';
import type { Judging } from '../../problems/common/judging/judging';
import { UserError } from '../../base/user-error';
import { listed } from '../../base/text/words';
import { DEFAULT_LIMITS, SOURCE_EXTENSIONS } from '../../judge/options';
import type { JudgeRequest, Report } from '../../judge/report';
import { javaNames } from '../../judge/run/toolchains/java-names';
import { readSource } from '../../judge/run/toolchains/source';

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

/** Judges it on exactly the package's tests, even if its name says that it is for the easy data. */
export function solutionRequest(solution: Solution, judging: Judging, seed: number): JudgeRequest {
  return {
    problem: judging.problem.id,
    easyOnly: false,
    file: solution.file,
    submittedAs: solution.name,
    limits: DEFAULT_LIMITS,
    tests: suiteOf(judging)
      .toSorted((a, b) => Number(!!a.isHard) - Number(!!b.isHard))
      .map(({ name }) => ({ kind: 'built-in', name, seed })),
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

import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { version } from '../../package.json';
import { UserError } from '../base/user-error';
import { printDiagnostics } from '../base/text/diagnostics';
import { DEFAULT_SEED } from '../problems/common/judging/presets';
import type { TestRequest } from '../judge/report';
import { Suite } from '../judge/suite';
import { testsInFolder } from '../judge/test-folder';
import type { Note } from './note';
import type { MarkRequest } from './request';
import type { MarkedTask } from './scheme';

/** The tests of one task, which are made and solved once for the whole class. */
export interface TaskTests {
  readonly task: MarkedTask;
  readonly suite: Suite;
  readonly tests: readonly TestRequest[];
  /** Changes with anything, besides the program, that could change a verdict. */
  readonly fingerprint: string;
}

export async function testsOfTasks(
  request: MarkRequest,
  signal: AbortSignal,
): Promise<{ tasks: TaskTests[]; notes: Note[] }> {
  const { scheme, limits, isSandboxed, seed = DEFAULT_SEED } = request;
  const byProblem = new Map<string, Pick<TaskTests, 'suite' | 'tests'>>();
  const tasks: TaskTests[] = [];
  const warnings = new Set<string>();
  for (const task of scheme) {
    const { problem, easyOnly } = task;
    let shared = byProblem.get(problem);
    if (!shared) {
      const suite = new Suite(problem);
      const tests =
        request.tests === undefined
          ? suite.builtIn({ easyOnly: false }, seed)
          : await ownTests(request.tests, problem);
      byProblem.set(problem, (shared = { suite, tests }));
    }
    const { suite } = shared;
    const tests = shared.tests.filter((test) => !easyOnly || suite.traitsOf(test).group === 'easy');
    if (tests.length === 0)
      throw new UserError(`${request.tests} has only hard data, so ${task.name} has no tests.`);

    const hash = createHash('sha256');
    const { seconds, outputMiB, memoryMiB } = limits;
    hash.update(JSON.stringify([version, problem, seconds, outputMiB, memoryMiB, isSandboxed]));
    for (const test of tests) {
      // One that could never be run would otherwise be skipped for every student, unnoticed.
      const { text, warning } = await suite.inputOf(test, limits, signal).catch((error) => {
        throw error instanceof UserError ? new UserError(`${test.name}: ${error.message}`) : error;
      });
      hash.update(JSON.stringify([test.name, text]));
      if (warning) warnings.add(warning.message);
    }
    tasks.push({ task, suite, tests, fingerprint: hash.digest('hex') });
  }
  return { tasks, notes: [...warnings].map((message) => ({ message })) };
}

/** Files that end in .in could be any problem's, so each problem may have a folder of its own. */
async function ownTests(folder: string, problem: string): Promise<TestRequest[]> {
  const inner = path.join(folder, problem);
  let errors: string[] = [];
  try {
    return await testsInFolder(existsSync(inner) ? inner : folder, problem, (file, text, found) => {
      const first = found.filter(({ severity }) => severity === 'error').slice(0, 1);
      errors = printDiagnostics(file, text, first);
    });
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const advice = `Each problem that carries marks needs tests; those of ${problem} may go in ${inner}.`;
    throw new UserError([error.message, ...errors, advice].join('\n'));
  }
}

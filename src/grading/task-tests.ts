import { createHash } from 'node:crypto';
import { version } from '../../package.json';
import { DEFAULT_SEED } from '../base/random';
import { UserError } from '../base/user-error';
import type { JudgeProblem, Test } from '../judge/problem';
import { testsInFolder } from '../judge/tests';
import { builtInProblem } from '../problems/judging-registry';
import type { Note } from './note';
import type { MarkRequest } from './request';
import type { MarkedTask } from './scheme';

/** The tests of one task, which are made and solved once for the whole class. */
export interface TaskTests {
  readonly task: MarkedTask;
  readonly problem: JudgeProblem;
  readonly tests: readonly Test[];
  /** Changes with anything, besides the program, that could change a verdict. */
  readonly fingerprint: string;
}

export async function testsOfTasks(
  request: MarkRequest,
  signal: AbortSignal,
): Promise<{ tasks: TaskTests[]; notes: Note[] }> {
  const { scheme, limits, isSandboxed, seed = DEFAULT_SEED } = request;
  const byProblem = new Map<string, Pick<TaskTests, 'problem' | 'tests'>>();
  const tasks: TaskTests[] = [];
  const warnings = new Set<string>();
  for (const task of scheme) {
    const { problem, easyOnly } = task;
    let shared = byProblem.get(problem);
    if (!shared) {
      const judged = builtInProblem(problem);
      const tests =
        request.tests === undefined
          ? judged.tests(seed)
          : (await testsInFolder(judged, request.tests, limits, signal)).tests;
      byProblem.set(problem, (shared = { problem: judged, tests }));
    }
    const tests = shared.tests.filter((test) => !easyOnly || test.group === 'easy');
    if (tests.length === 0)
      throw new UserError(`${request.tests} has only hard data, so ${task.name} has no tests.`);

    const hash = createHash('sha256');
    const { seconds, outputMiB, memoryMiB } = limits;
    hash.update(JSON.stringify([version, problem, seconds, outputMiB, memoryMiB, isSandboxed]));
    for (const test of tests) {
      // One that could never be run would otherwise be skipped for every student, unnoticed.
      const { input: text, warning } = await test.load(signal).catch((error) => {
        throw error instanceof UserError ? new UserError(`${test.name}: ${error.message}`) : error;
      });
      hash.update(JSON.stringify([test.name, text]));
      if (warning) warnings.add(warning.message);
    }
    tasks.push({ task, problem: shared.problem, tests, fingerprint: hash.digest('hex') });
  }
  return { tasks, notes: [...warnings].map((message) => ({ message })) };
}

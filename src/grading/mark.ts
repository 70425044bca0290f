// Marks a class: what the command line calls, and what the editor calls across a thread.
import { statSync } from 'node:fs';
import path from 'node:path';
import type { Job } from '../base/rpc/connection';
import { UserError } from '../base/user-error';
import { DEFAULT_LIMITS } from '../judge/limits';
import type { Runner, RunnerOptions } from '../judge/run/runner';
import { Gradebook } from './gradebook/gradebook';
import { Grader } from './grader';
import { Marking } from './marking';
import type { Illustrator } from './pages/counterexample';
import { handInsOf, planOf, setupOf } from './plan';
import { FILES, type MarkRequest, type MarkSummary, type MarksWritten } from './request';
import { ResultsFolder } from './results-folder';
import { sumOf } from './scheme';
import type { ProblemLibrary } from './tasks';

/** What a host gives marking. */
export interface MarkingHost {
  readonly library: ProblemLibrary;
  readonly illustrator?: Illustrator;
  withRunner<Result>(
    work: (runner: Runner) => Promise<Result>,
    options?: RunnerOptions,
  ): Promise<Result>;
}

/** Rejects when cancelled. The same request then goes on where it stopped. */
export async function markClass(
  request: MarkRequest,
  host: MarkingHost,
  job: Job<MarksWritten>,
): Promise<MarkSummary> {
  const { submissions, out, gradebook, isSandboxed } = request;
  const { signal } = job;
  if (path.resolve(out) === path.resolve(submissions))
    throw new UserError('The results need a folder of their own, apart from the submissions.');
  if (gradebook !== undefined && path.resolve(gradebook) === path.resolve(out, FILES.gradebook))
    throw new UserError(`${gradebook} is where the filled-in gradebook goes. Move or rename it.`);

  return ResultsFolder.use(out, async (folder) => {
    const setup = await setupOf(request, folder, host.library);
    const hidden = [...handInsOf(setup), ...setup.tutorsOwn].filter((each) =>
      statSync(each, { throwIfNoEntry: false })?.isDirectory(),
    );
    const markWith = async (runner: Runner): Promise<MarkSummary> => {
      const trouble = isSandboxed && (await sandboxTrouble(runner, signal));
      if (trouble)
        throw new UserError(`${trouble} With --no-sandbox, the programs run with all your rights.`);
      const plan = await planOf(setup, host.library, runner, job);
      const grader = new Grader(runner, { ...request, store: plan.store }, signal);
      return new Marking({ ...plan, illustrator: host.illustrator }, grader, job).run();
    };
    return host.withRunner(markWith, isSandboxed ? { sandbox: { hidden } } : {});
  });
}

/** What the editor asks of the thread that marks. */
export interface MarkingApi {
  /** Why there is no sandbox; undefined if there is one. */
  sandboxTrouble(request: undefined, job: Job): Promise<string | undefined>;
  /** The titles of the gradebook's columns that could take the marks, unless one plainly does. */
  doubtfulColumns(request: MarkRequest): Promise<string[]>;
  mark(request: MarkRequest, job: Job<MarksWritten>): Promise<MarkSummary>;
}

export function markingHandlers(host: MarkingHost): MarkingApi {
  async function doubtfulColumns(request: MarkRequest): Promise<string[]> {
    if (request.gradebook === undefined) return [];
    const gradebook = await Gradebook.read(request.gradebook);
    const { record, taskRules } = await ResultsFolder.use(request.out, (folder) =>
      setupOf(request, folder, host.library),
    );
    const isKnown = gradebook.titles.some((title) => title === record.gradebook?.column);
    return isKnown || gradebook.likelyColumn(sumOf(taskRules.map(({ marks = 1 }) => marks)))
      ? []
      : gradebook.titles;
  }
  return {
    sandboxTrouble: (_, { signal }) =>
      host.withRunner((runner) => sandboxTrouble(runner, signal), { sandbox: {} }),
    doubtfulColumns,
    mark: (request, job) => markClass(request, host, job),
  };
}

/** Why the runner's sandbox cannot be used, with what to install; undefined if it can. */
async function sandboxTrouble(runner: Runner, signal: AbortSignal): Promise<string | undefined> {
  try {
    await runner.execute(
      { command: () => ['/bin/true'], needs: [], limits: DEFAULT_LIMITS },
      signal,
    );
    return undefined;
  } catch (error) {
    if (error instanceof UserError) return error.message;
    throw error;
  }
}

// From a class's submissions to its marks, feedback and report.
import { statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import pLimit from 'p-limit';
import type { Job } from '../base/rpc/connection';
import { counted, grouped } from '../base/text/words';
import { UserError } from '../base/user-error';
import type { Runner, RunnerOptions } from '../judge/run/runner';
import { type Entry, Examiner } from './examiner';
import { Gradebook } from './gradebook';
import { sandboxTrouble } from './machine';
import { mistakesOf } from './mistakes';
import type { Note } from './note';
import { GRADEBOOK_FILE, publish } from './publish';
import type { MarkRequest, MarkSummary, MarksWritten } from './request';
import {
  meanOf,
  type StudentResult,
  taskResultOf,
  totalOfTasks,
  totalsOf,
  unmarkedIn,
} from './results';
import { totalOf } from './scheme';
import { Store } from './store';
import { readSubmissions } from './submissions';
import { type Answer, isSameProgram } from './submissions/placing';
import { testsOfTasks } from './task-tests';

export type WithRunner = <Result>(
  work: (runner: Runner) => Promise<Result>,
  options?: RunnerOptions,
) => Promise<Result>;

/** Rejects when cancelled. The same request then goes on where it stopped. */
export async function markClass(
  request: MarkRequest,
  withRunner: WithRunner,
  job: Job<MarksWritten>,
): Promise<MarkSummary> {
  const { submissions, out, tests, gradebook, isSandboxed } = request;
  const hidden = resolved(submissions, out, tests).filter((each) =>
    statSync(each, { throwIfNoEntry: false })?.isDirectory(),
  );
  if (path.resolve(out) === path.resolve(submissions))
    throw new UserError('The results need a folder of their own, apart from the submissions.');
  if (gradebook !== undefined && path.resolve(gradebook) === path.resolve(out, GRADEBOOK_FILE))
    throw new UserError(`${gradebook} is where the filled-in gradebook goes. Move or rename it.`);
  return withRunner(
    (runner) => markWith(runner, request, job),
    isSandboxed ? { sandbox: { hidden } } : {},
  );
}

async function markWith(
  runner: Runner,
  request: MarkRequest,
  job: Job<MarksWritten>,
): Promise<MarkSummary> {
  const { signal } = job;
  const { scheme, out, jobs = availableParallelism() } = request;
  const outOf = totalOf(scheme);

  // All that can be refused is refused before any program runs.
  const trouble = request.isSandboxed && (await sandboxTrouble(runner, signal));
  if (trouble)
    throw new UserError(`${trouble} With --no-sandbox, the programs run with all your rights.`);
  job.progress({ message: 'reading the submissions' });
  const gradebook =
    request.gradebook === undefined ? undefined : await Gradebook.read(request.gradebook);
  const column = gradebook?.column(request.column, outOf);
  const { submissions, notes: strays } = await readSubmissions(
    path.resolve(request.submissions),
    { scheme, skipped: resolved(out, request.tests, request.gradebook) },
    signal,
  );
  gradebook?.requireSomeOf(submissions.map(({ student }) => student));
  job.progress({ message: 'preparing the tests' });
  const { tasks: testsByTask, notes: testNotes } = await testsOfTasks(request, signal);

  const store = await Store.open(out);
  const examiner = new Examiner(runner, store, request.limits, signal);
  const entryOf = new Map<Answer | undefined, Entry>();
  for (const { answers } of submissions) {
    const handed = testsByTask.flatMap((tests) => {
      const answer = answers.get(tests.task.name);
      return answer ? [{ answer, tests }] : [];
    });
    for (const own of handed) {
      const { answer, tests } = handed.find((other) => covers(other, own)) ?? own;
      entryOf.set(own.answer, await examiner.enter(answer, tests));
    }
  }
  const { entries } = examiner;

  async function writeResults(): Promise<MarkSummary> {
    const results = submissions.map(({ student, answers, notes }): StudentResult => {
      const tasks = testsByTask.map((tests) => {
        const answer = answers.get(tests.task.name);
        return taskResultOf(tests, answer?.path, entryOf.get(answer));
      });
      const isLate = student.isLate || (gradebook?.isLate(student) ?? false);
      return { student: { ...student, isLate }, tasks, total: totalOfTasks(tasks), notes };
    });
    const filled = column && gradebook?.filled(results, column, outOf);
    const notes = [
      ...testNotes,
      ...(filled?.notes ?? []),
      ...results.flatMap((result) => [...result.notes, ...unexplainedIn(result)]),
      ...strays,
    ];
    const mistakes = mistakesOf(results);
    await publish({ request, results, mistakes, notes }, filled?.content, store);
    return {
      students: results.length,
      mean: meanOf(totalsOf(results)),
      outOf,
      programs: entries.length,
      reused: entries.filter(({ isReused }) => isReused).length,
      unmarked: unmarkedIn(results),
      mistakes: mistakes.map(({ title, students }) => ({ title, students: students.length })),
      notes,
      column: column?.title,
    };
  }

  const untested = entries.filter(({ judgement }) => !judgement);
  const tests = untested.map((entry) => () => examiner.test(entry));
  await inParallel(tests, { jobs, verb: 'marked', from: 0 }, job);
  const summary = await writeResults();
  job.emit({ type: 'marks written' });

  const explanations = entries.flatMap((entry) => {
    const { judgement } = entry;
    return judgement?.isExplained === false ? [() => examiner.explain(entry, judgement)] : [];
  });
  await inParallel(explanations, { jobs, verb: 'explained', from: 1 / 2 }, job);
  return explanations.length > 0 ? writeResults() : summary;
}

type Handed = Pick<Entry, 'answer' | 'tests'>;

/** Whether judging one also runs the other's program on all of the other's tests. */
function covers(one: Handed, other: Handed): boolean {
  const [wider, narrower] = [one.tests.task, other.tests.task];
  const hasMoreTests = wider.problem === narrower.problem && narrower.easyOnly && !wider.easyOnly;
  return hasMoreTests && isSameProgram(one.answer, other.answer);
}

/** Half of the whole work. It settles only once no program is running. */
async function inParallel(
  works: readonly (() => Promise<void>)[],
  { jobs, verb, from }: { jobs: number; verb: string; from: number },
  { progress }: Job<MarksWritten>,
): Promise<void> {
  const limit = pLimit(jobs);
  const failures: unknown[] = [];
  let done = 0;
  const tell = (): void =>
    progress({
      message: `${verb} ${grouped(done)} of ${counted(works.length, 'program')}`,
      fraction: from + done / works.length / 2,
    });
  if (works.length > 0) tell();
  await limit.map(works, async (work) => {
    if (failures.length > 0) return;
    await work().then(
      () => (done++, tell()),
      (error) => failures.push(error),
    );
  });
  if (failures.length > 0) throw failures[0];
}

function unexplainedIn({ student, tasks }: StudentResult): Note[] {
  return tasks
    .filter(({ judgement, judgedWith, trouble }) => judgement && !judgedWith && trouble)
    .map(({ file, trouble }) => ({
      student: student.name,
      file,
      message: `Marked, but not explained. ${trouble}`,
    }));
}

function resolved(...paths: (string | undefined)[]): string[] {
  return paths.flatMap((each) => (each === undefined ? [] : [path.resolve(each)]));
}

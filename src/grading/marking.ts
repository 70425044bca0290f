// Carries out a planned run: places each student's files, grades the programs, writes the marks, and
// then finds the explanations, which take longer, and writes the feedback.
import { availableParallelism, totalmem } from 'node:os';
import { uniq } from 'es-toolkit';
import pLimit from 'p-limit';
import type { Job } from '../base/rpc/connection';
import { counted, grouped, listed } from '../base/text/words';
import { MIB } from '../judge/limits';
import type { Report } from '../judge/results';
import { rowOf } from '../judge/wording';
import { type CrossTesting, crossTest } from './cross-testing';
import type { Entry, Grader } from './grader';
import {
  changesIn,
  type MarksRecord,
  meanOf,
  recordOf,
  type StudentResult,
  taskResultOf,
  totalOf,
  totalsOf,
  unmarkedIn,
  type Work,
} from './marks';
import { mistakesOf, passedButWrongIn } from './mistakes';
import type { Outcome } from './pages/report';
import type { Plan } from './plan';
import { Publisher } from './publish';
import type { MarkSummary, MarksWritten, Note } from './request';
import { timingsOf } from './student-rules';
import { sumOf } from './scheme';
import { compareNames, type Submission } from './submissions/owners';
import { place, type Placement } from './submissions/placing';
import { type Task, testsInWords } from './tasks';

const UNPLACED =
  'A file under "To check" could not be placed or opened. Put its program, named for the task, in a folder for that student, and mark that into these results. An override in a scheme also settles it.';

type Placed = Submission &
  Placement & { readonly entries: Map<Task, { entry: Entry; explainedUnder?: Task }> };

export class Marking {
  /** By the id of the problem, where the class has shown its reference to be wrong. */
  private readonly faults = new Map<string, NonNullable<CrossTesting['fault']>>();

  constructor(
    private readonly plan: Plan,
    private readonly grader: Grader,
    private readonly job: Job<MarksWritten>,
  ) {}

  async run(): Promise<MarkSummary> {
    const { plan, grader, job } = this;
    const placed: Placed[] = [];
    await this.inParallel(
      plan.submissions,
      async (each) => void placed.push(await this.place(each)),
    );
    placed.sort((a, b) => compareNames(a.student.name, b.student.name));
    const entries = entriesOf(placed);
    for (const entry of entriesOf(placed.filter(({ student }) => plan.rerun.has(student.id))))
      grader.forget(entry);

    const untested = grader.untested(entries);
    await this.inParallel(untested, (entry) => grader.grade(entry), { verb: 'marked', from: 0 });
    const publisher = new Publisher(plan);
    const early = this.outcomeOf(placed);
    job.emit({ type: 'marks written', file: await publisher.writeMarks(early.results) });

    const unexplained = entries.filter((entry) => grader.needsExplaining(entry));
    if (unexplained.length > 0)
      await publisher.writePages({ ...early, suggested: [], isFinished: false });
    await this.inParallel(unexplained, (entry) => grader.explain(entry), {
      verb: 'explained',
      from: 1 / 2,
    });
    const suggested = await this.crossTest(entries);
    const outcome = { ...this.outcomeOf(placed), suggested, isFinished: true };
    const written = await publisher.writePages(outcome);
    await plan.store.writeClass({
      ...plan.record,
      gradebook: publisher.gradebookRecord,
      marks: outcome.results.map(recordOf),
    });
    return { ...written, ...this.summaryOf(outcome, entries) };
  }

  private summaryOf(
    outcome: Outcome,
    entries: readonly Entry[],
  ): Omit<MarkSummary, 'files' | 'notes'> {
    const { plan, grader } = this;
    const { results, mistakes, changes, suggested } = outcome;
    const { tasks, record, gradebook } = plan;
    return {
      changes,
      testsRun: grader.testsRun,
      column: gradebook?.column.title,
      students: results.length,
      mean: meanOf(totalsOf(results)),
      outOf: sumOf(tasks.map(({ marks }) => marks)),
      programs: entries.length,
      reused: entries.filter(({ wasRun }) => !wasRun).length,
      seed: tasks.some(({ isSeeded }) => isSeeded) ? record.seed : undefined,
      tasks: tasks.map(testsInWords),
      unmarked: unmarkedIn(results),
      mistakes: mistakes.map(({ title, students }) => ({ title, students: students.length })),
      passedButWrong: { programs: passedButWrongIn(results).length, tests: suggested.length },
      reruns: results.filter(({ student }) => plan.rerun.has(student.id)).map(everyTestOf),
    };
  }

  private async place(submission: Submission): Promise<Placed> {
    const { grader, plan } = this;
    const { tasks, known, rules } = plan;
    const overrides = rules.get(submission.student.id)?.overrides ?? [];
    const placement = await place(submission, {
      marked: tasks,
      known,
      chosen: new Map(overrides.flatMap(({ task, file }) => (task && file ? [[task, file]] : []))),
      identify: (answer) => grader.identify(answer, tasks),
    });
    const entries: Placed['entries'] = new Map();
    for (const task of tasks.toSorted((a, b) => b.tests.length - a.tests.length)) {
      const answer = placement.answers.get(task.name);
      if (!answer) continue;
      const entry = await grader.entryFor(answer, task);
      const [explainedUnder] = [...entries].find(([, other]) => other.entry === entry) ?? [];
      if (!explainedUnder) entry.tasks.add(task);
      entries.set(task, { entry, explainedUnder });
    }
    return { ...submission, ...placement, entries };
  }

  private outcomeOf(placed: readonly Placed[]): Omit<Outcome, 'suggested' | 'isFinished'> {
    const { scheme, tasks, rules, gradebook, carried, record } = this.plan;
    const { timings, notes: lateNotes } = timingsOf(placed, rules, scheme, {
      gradebook: gradebook?.gradebook,
      firstSource: record.firstSource,
    });
    const troubles: Note[] = [];
    const results = placed.map((submission): StudentResult => {
      const { student } = submission;
      const { overrides } = rules.get(student.id) ?? {};
      const marked = tasks.map((task) => taskResultOf(this.workOn(task, submission), overrides));
      const open = marked.filter(({ marks }) => marks === undefined).map(({ task }) => task.name);
      const notes = submission.notes.map((note) => {
        const names = open.filter((name) => submission.doubts.get(name)?.includes(note.file ?? ''));
        if (names.length === 0) return note;
        const consequence = `It may answer ${listed(names, 'or')}, which is therefore not marked.`;
        return { ...note, isRoutine: false, message: `${note.message} ${consequence}` };
      });
      for (const { answer, report, trouble } of marked) {
        if (report && trouble)
          troubles.push({
            student,
            file: answer?.path,
            message: `Marked, but not explained. ${trouble}`,
          });
      }
      const timing = timings.get(student.id) ?? { isFlaggedLate: false };
      return { student, tasks: marked, notes, ...totalOf(marked, timing, scheme, overrides) };
    });
    results.push(...carried.map((each) => this.carriedResult(each)));
    results.sort(
      ({ student: a }, { student: b }) => compareNames(a.name, b.name) || compareNames(a.id, b.id),
    );
    const faults = results
      .flatMap((result) => result.tasks.flatMap(({ report }) => report?.warnings ?? []))
      .flatMap(({ id, message }) => (id === 'assignment' ? message : []));
    return {
      results,
      disputed: [...this.faults].map(([problemId, { input }]) => ({ problemId, input })),
      mistakes: mistakesOf(results),
      changes: changesIn(results, record.marks),
      notes: [
        ...[...this.faults.values()].map(({ note }) => note),
        ...uniq(faults).map((message) => ({ message })),
        ...troubles,
        ...lateNotes,
        ...results.flatMap(({ notes }) => notes),
      ],
    };
  }

  private workOn(task: Task, { answers, doubts, entries }: Placed): Work {
    const answer = answers.get(task.name);
    const { entry, explainedUnder } = entries.get(task) ?? {};
    if (!answer || !entry)
      return doubts.has(task.name) ? { task, trouble: UNPLACED } : { task, hasNoFile: true };
    const report = this.grader.reportOf(entry, task, answer);
    const shown = report && (explainedUnder ? withoutReasons(report) : this.trusted(report, task));
    const run = shown?.counterexample && this.grader.explanationOf(entry, task)?.run;
    return { task, answer, report: shown, run, explainedUnder, trouble: entry.trouble };
  }

  /** Once the reference is known to be wrong, an input with no given answer counts only if the class bears it out. */
  private trusted(report: Report, task: Task): Report {
    const fault = this.faults.get(task.problemId);
    const { counterexample: example } = report;
    if (!fault || !example || example.isWithheld || fault.upheld.includes(example.input))
      return report;
    const isGivenTest = !example.isShrunk && task.tests.some(({ name }) => name === example.test);
    return isGivenTest ? report : { ...report, counterexample: undefined };
  }

  /** Only the marks of this student are known, so nothing can be run again. */
  private carriedResult({ id, name, isLate, tasks: old }: MarksRecord): StudentResult {
    const { tasks, rules, scheme, roster } = this.plan;
    const { overrides, extension } = rules.get(id) ?? {};
    const marked = tasks.map((task) => {
      const marks = old.find((each) => each.name === task.name)?.marks;
      const result = taskResultOf(
        { task, trouble: "Its file is not stored. Mark the student's submission again." },
        overrides,
      );
      return result.marks === undefined
        ? { ...result, marks, basis: 'It was marked by an earlier run.' }
        : result;
    });
    const student = roster.students.find((each) => each.id === id) ?? { id, name };
    return {
      student,
      tasks: marked,
      notes: [],
      ...totalOf(marked, { isFlaggedLate: isLate, extension }, scheme, overrides),
    };
  }

  private async crossTest(all: readonly Entry[]): Promise<Outcome['suggested']> {
    const { plan, grader, job } = this;
    const suggested = [];
    for (const task of plan.tasks.filter(({ searchSeconds }) => searchSeconds > 0)) {
      const entries = all.filter((entry) => entry.tasks.has(task) && entry.trouble === undefined);
      const found = await crossTest(task, entries, grader, this.inParallel.bind(this), job.signal);
      if (found.fault) this.faults.set(task.problemId, found.fault);
      suggested.push(...found.suggested);
    }
    return suggested;
  }

  /** How many programs run at once. Memory caps it, as a program that the kernel kills would get an unearned zero. */
  private get jobs(): number {
    const { request, tasks } = this.plan;
    const mostBytes = MIB * Math.max(...tasks.map(({ limits }) => limits.memoryMiB));
    const memory = Math.min(totalmem(), process.constrainedMemory() || Infinity);
    return (
      request.jobs ?? Math.max(1, Math.min(availableParallelism(), Math.round(memory / mostBytes)))
    );
  }

  /** It settles only once no program is running. A `stage` is half of the whole work. */
  private async inParallel<Item>(
    items: readonly Item[],
    work: (item: Item) => Promise<unknown>,
    stage?: { verb: string; from: number },
  ): Promise<void> {
    const failures: unknown[] = [];
    let done = 0;
    const tell = (): void =>
      stage &&
      this.job.progress({
        message: `${stage.verb} ${grouped(done)} of ${counted(items.length, 'program')}`,
        fraction: stage.from + done / items.length / 2,
      });
    if (items.length > 0) tell();
    await pLimit(this.jobs).map(items, async (item) => {
      if (failures.length > 0) return;
      await work(item).then(
        () => (done++, tell()),
        (error) => failures.push(error),
      );
    });
    if (failures.length > 0) throw failures[0];
  }
}

function entriesOf(placed: readonly Placed[]): Entry[] {
  return uniq(placed.flatMap(({ entries }) => [...entries.values()].map(({ entry }) => entry)));
}

function withoutReasons(report: Report): Report {
  return { ...report, warnings: [], counterexample: undefined };
}

function everyTestOf({ student, tasks }: StudentResult): string {
  const lines = tasks.flatMap(({ task, answer, report, marks, basis }) => {
    const width = Math.max(0, ...task.tests.map(({ name }) => name.length));
    return [
      `${student.name}, ${task.name}${answer ? ` (${answer.path})` : ''}: ${marks ?? 'not marked'} of ${task.marks}. ${basis}`,
      ...(
        report?.compileError?.output.split('\n') ??
        report?.tests.map((test) => rowOf(test, width)) ??
        []
      ).map((line) => `  ${line}`),
    ];
  });
  return lines.join('\n');
}

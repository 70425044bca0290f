// Judges a class's programs: each different one once, and on no test whose result is stored.
import path from 'node:path';
import { escapeRegExp, minBy, omitBy, sumBy, uniqBy } from 'es-toolkit';
import * as v from 'valibot';
import { version } from '../../package.json';
import { hashOf } from '../base/node/hash';
import { messageForUser, UserError } from '../base/user-error';
import type { Test } from '../judge/problem';
import {
  CounterexampleSchema,
  isFailure,
  type Report,
  type TestResult,
  TestResultSchema,
  verdictOf,
  type Warning,
} from '../judge/results';
import { writeInto } from '../judge/run/execution';
import { type Language, languageOf } from '../judge/run/languages';
import type { Runner } from '../judge/run/runner';
import { TestSession } from '../judge/session';
import { ownRunOn } from './own-run';
import { newProgramRecord, type ProgramRecord, type ResultsStore, type Trial } from './store';
import { extensionOf } from './submissions/names';
import type { Answer } from './submissions/programs';
import type { KeyedTest } from './suite';
import type { Task } from './tasks';
import { requireToolchain } from './toolchain-check';

const DISK_FULL = /No space left on device|Disk quota exceeded/;
/** Copies are judged once, under this name. Each student's report then gets that student's name for it. */
const NEUTRAL_STEM = 'submitted_program';
/** A session holds the tests that it failed. Past this size it is closed, and reopened to explain. */
const MAX_HELD_CHARACTERS = 1 << 19;

/** One program for one problem, whoever handed it in. */
export interface Entry {
  readonly key: string;
  readonly answer: Answer;
  record: ProgramRecord;
  /** The tasks to run it for. A program that answers laptopsH and laptopsE needs only laptopsH, which has all the tests. */
  readonly tasks: Set<Task>;
  /** A fault of the machine, of the assignment or of Stepwise. */
  trouble?: string;
  wasRun?: boolean;
  /** The tutor is looking into it, so its results keep every detail. */
  isRerun?: boolean;
}

export interface GraderOptions {
  readonly isSandboxed: boolean;
  readonly revealsTests?: boolean;
  readonly store?: ResultsStore;
}

interface Session {
  readonly judge: TestSession;
  readonly folder: string;
  /** The keys of the tests that it has run. */
  readonly ran: Set<string>;
}

export class Grader {
  /** How many times a program was run on one of the tasks' tests. */
  testsRun = 0;
  private readonly entries = new Map<string, Entry>();
  /** A session keeps its build from the tests until the explanation. */
  private readonly sessions = new Map<Entry, Session>();
  private readonly identities = new Map<string, Promise<string[]>>();
  private readonly toolchains = new Map<Language, Promise<void>>();

  constructor(
    private readonly runner: Runner,
    private readonly options: GraderOptions,
    private readonly signal: AbortSignal,
  ) {}

  async entryFor(answer: Answer, task: Task): Promise<Entry> {
    const { isSandboxed, store } = this.options;
    const { problem, problemId, limits, timingFingerprint } = task;
    const files = [{ ...answer.source, name: judgedName(answer) }, ...answer.helpers];
    const isMeasured = timingFingerprint !== undefined;
    const conditions = [version, problemId, problem.fingerprint, limits, isMeasured, isSandboxed];
    const key = hashOf(
      JSON.stringify([conditions, files.map(({ name, bytes }) => [name, hashOf(bytes)])]),
    );
    const stored = this.entries.has(key) ? undefined : await store?.readProgram(key);
    const record = withoutStaleTimes(stored ?? newProgramRecord(), task);
    const entry = this.entries.get(key) ?? { key, answer, record, tasks: new Set() };
    this.entries.set(key, entry);
    return entry;
  }

  forget(entry: Entry): void {
    entry.record = { ...newProgramRecord(), timingFingerprint: entry.record.timingFingerprint };
    entry.isRerun = true;
  }

  /** The ids of the problems on whose samples a program does best, if it passes any. */
  async identify(answer: Answer, tasks: readonly Task[]): Promise<string[]> {
    const { key } = await this.entryFor(answer, tasks[0]);
    const identity = this.identities.get(key) ?? this.trySamples(answer, tasks);
    this.identities.set(key, identity);
    return identity;
  }

  private async trySamples(answer: Answer, tasks: readonly Task[]): Promise<string[]> {
    const shares = new Map<string, number>();
    for (const task of tasks) {
      if (shares.has(task.problemId)) continue;
      const entry = await this.entryFor(answer, task);
      await this.run(entry, task, task.samples);
      await this.close(entry);
      if (entry.record.compileError) break;
      const verdicts = task.samples.map(({ key }) => entry.record.tests[key]?.verdict);
      const passed = verdicts.filter(
        (verdict) => verdict === 'accepted' || verdict === 'wrong layout',
      );
      shares.set(task.problemId, passed.length / verdicts.length);
    }
    const best = Math.max(...shares.values());
    return [...shares].flatMap(([id, share]) => (share > 0 && share === best ? [id] : []));
  }

  /** Those with the most tests to run come first, so that no long one is left to run alone at the end. */
  untested(entries: readonly Entry[]): Entry[] {
    const testsLeft = (entry: Entry): number =>
      [...entry.tasks].flatMap((task) => this.missing(entry, task.tests)).length;
    return entries.filter(testsLeft).sort((a, b) => testsLeft(b) - testsLeft(a));
  }

  /** Settles the verdicts. */
  async grade(entry: Entry): Promise<void> {
    const tasks = [...entry.tasks].sort((a, b) => b.tests.length - a.tests.length);
    for (const task of tasks) await this.run(entry, task, task.tests);
    const canExplain = this.sessions.get(entry)?.judge.canExplain;
    for (const task of tasks) {
      const [key] = this.explanationKeys(entry, task);
      if (
        canExplain === false &&
        task.searchSeconds === 0 &&
        key?.startsWith('passed') &&
        !this.explanationOf(entry, task)
      )
        await this.keep(entry, {
          explanations: { ...entry.record.explanations, [key]: { warnings: [] } },
        });
    }
    const held = sumBy(
      tasks.flatMap((task) => failedBy(entry, task)),
      ({ size }) => size,
    );
    if (!this.needsExplaining(entry) || entry.isRerun || held > MAX_HELD_CHARACTERS)
      await this.close(entry);
  }

  needsExplaining(entry: Entry): boolean {
    return entry.trouble === undefined && this.unexplained(entry).length > 0;
  }

  /** Finds the counterexample, the diagnosis and the sanitizers' warning. No verdict changes. */
  async explain(entry: Entry): Promise<void> {
    for (const task of this.unexplained(entry)) {
      await this.attempt(entry, async () => {
        const [key] = this.explanationKeys(entry, task);
        const session = await this.sessionToExplain(entry, task);
        if (key.startsWith('passed')) await session.judge.search(task.searchSeconds, 1);
        return this.explainWith(session, entry, task);
      });
      await this.close(entry);
    }
  }

  /** Runs a program that passed the task on some more inputs, and explains its first failure. */
  async tryInputs(entry: Entry, task: Task, inputs: readonly string[]): Promise<void> {
    const unknown = inputs.filter((input) => !this.trialOf(entry, task, input));
    if (unknown.length === 0) return;
    await this.attempt(entry, async () => {
      const tests = unknown.map((input, at): Test => ({
        name: `generated input ${at + 1}`,
        group: 'easy',
        isGenerated: true,
        load: async () => ({ input }),
      }));
      const session = this.sessionFor(entry, task);
      const { tests: results } = await session.judge.test(tests);
      const trials = { ...entry.record.trials };
      for (const [at, result] of results.entries()) {
        const output = result.verdict === 'wrong answer' ? result.actualOutput : '';
        trials[trialKey(task, unknown[at])] = {
          fails: isFailure(result),
          wrongOutput: output ? hashOf(output.split(/\s+/).join(' ')) : undefined,
        };
      }
      if (!results.some(isFailure) || this.explanationOf(entry, task)?.counterexample)
        return { trials };
      return { trials, ...(await this.explainWith(session, entry, task)) };
    });
    await this.close(entry);
  }

  trialOf(entry: Entry, task: Task, input: string): Trial | undefined {
    return entry.record.trials[trialKey(task, input)];
  }

  /** Undefined until every test of the task has a result. `answer` is the reader's own copy. */
  reportOf(entry: Entry, task: Task, answer: Answer): Report | undefined {
    if (this.missing(entry, task.tests).length > 0) return undefined;
    const { compileError, tests: stored, warnings } = entry.record;
    const tests = compileError
      ? []
      : task.tests.map(({ key, name, group }) => ({ ...stored[key], name, group }));
    const explanation = this.explanationOf(entry, task);
    const report: Report = {
      compileError,
      tests,
      searched: 0,
      byHand: [],
      verdict: compileError ? 'compile error' : verdictOf(tests),
      warnings: distinct([...warnings, ...(explanation?.warnings ?? [])]),
      counterexample: explanation?.counterexample,
    };
    return replacedIn(report, judgedName(answer), path.posix.basename(answer.path));
  }

  private missing({ record }: Entry, tests: readonly KeyedTest[]): KeyedTest[] {
    if (record.compileError) return [];
    const isWanted = (key: string): boolean =>
      Boolean(this.options.revealsTests) && record.withheld.includes(key);
    return tests.filter(({ key }) => !(key in record.tests) || isWanted(key));
  }

  private async run(entry: Entry, task: Task, tests: readonly KeyedTest[]): Promise<void> {
    const missing = this.missing(entry, tests);
    if (missing.length === 0 || entry.trouble !== undefined) return;
    entry.wasRun = true;
    await this.attempt(entry, async () => {
      const { judge, folder, ran } = this.sessionFor(entry, task, entry.isRerun);
      const report = await judge.test(missing);
      const { compileError, warnings } = withoutFolder({ ...report, tests: [] }, folder);
      if (DISK_FULL.test(compileError?.output ?? '')) throw new UserError('The disk is full.');
      // A program that passes nothing may have met a broken compiler.
      if (!report.tests.some(({ verdict }) => verdict === 'accepted'))
        await this.requireToolchain(entry);

      const { record } = entry;
      const results = { ...record.tests };
      const withheld = record.withheld.filter((key) => !missing.some((test) => test.key === key));
      for (const { name, key, isPrivate } of compileError ? [] : missing) {
        const result = report.tests.findLast((each) => each.name === name);
        if (!result) throw new Error(`The test ${name} has no result.`);
        results[key] = withoutFolder(brief(result), folder);
        if (isPrivate && isFailure(result) && !this.options.revealsTests && !entry.isRerun)
          withheld.push(key);
        ran.add(key);
        this.testsRun++;
      }
      const earlier = missing.length < tests.length ? record.warnings : [];
      const kept = warnings.map(({ id, message, line }) => ({ id, message, line }));
      return { compileError, tests: results, withheld, warnings: distinct([...earlier, ...kept]) };
    });
  }

  private async explainWith(
    { judge, folder }: Session,
    entry: Entry,
    task: Task,
  ): Promise<Pick<ProgramRecord, 'explanations'>> {
    const [key] = this.explanationKeys(entry, task);
    const { counterexample, warnings } = withoutFolder(await judge.explain(), folder);
    const shown =
      counterexample &&
      v.parse(CounterexampleSchema, task.privateInputs.concealedIn(counterexample));
    const file = path.join(folder, judgedName(entry.answer));
    const explanation = {
      counterexample: shown,
      run: shown && (await ownRunOn(shown, task, { file, runner: this.runner }, this.signal)),
      warnings: warnings.filter(({ id }) => id === 'undefined-behaviour' || id === 'assignment'),
    };
    return { explanations: { ...entry.record.explanations, [key]: explanation } };
  }

  /** One stored explanation serves for as long as the program fails the test that it started from. */
  private explanationKeys({ record }: Entry, task: Task): string[] {
    if (record.compileError || task.tests.some(({ key }) => !(key in record.tests))) return [];
    const failed = failedBy({ record }, task);
    const starts =
      failed.length > 0 ? failed.map(({ key }) => key) : [`passed ${task.searchSeconds}`];
    return starts.map((start) =>
      [start, task.skippedGroups, Boolean(this.options.revealsTests), task.searchFingerprint].join(
        ' ',
      ),
    );
  }

  /** The stored explanation, unless its input has since become a private test. */
  explanationOf(entry: Entry, task: Task): ProgramRecord['explanations'][string] | undefined {
    for (const key of this.explanationKeys(entry, task)) {
      const explanation = entry.record.explanations[key];
      if (!explanation) continue;
      const { counterexample: stored } = explanation;
      const counterexample = stored && task.privateInputs.concealedIn(stored);
      if (counterexample?.isWithheld === stored?.isWithheld)
        return { ...explanation, counterexample };
    }
    return undefined;
  }

  private unexplained(entry: Entry): Task[] {
    return [...entry.tasks].filter(
      (task) => this.explanationKeys(entry, task).length > 0 && !this.explanationOf(entry, task),
    );
  }

  /** A session explains only what it has seen, so results that came from the store are run again. */
  private async sessionToExplain(entry: Entry, task: Task): Promise<Session> {
    const keys = new Set(task.tests.map(({ key }) => key));
    if ([...(this.sessions.get(entry)?.ran ?? [])].some((key) => !keys.has(key)))
      await this.close(entry);
    const session = this.sessionFor(entry, task);
    const failed = failedBy(entry, task);
    const verdictOn = ({ key }: KeyedTest): string => entry.record.tests[key].verdict;
    const smallestLikeFirst = (tests: readonly KeyedTest[]): KeyedTest | undefined =>
      minBy(
        tests.filter((test) => verdictOn(test) === verdictOn(tests[0])),
        ({ size }) => size,
      );
    const wanted = [failed, failed.filter(({ isPrivate }) => !isPrivate)].map(smallestLikeFirst);
    const unseen = (tests: readonly KeyedTest[]): KeyedTest[] =>
      tests.filter(({ key }) => !session.ran.has(key));
    await session.judge.test(unseen(failed.filter((test) => wanted.includes(test))));
    // The sanitizers are tried on the small tests that the session has run.
    if (failed.length === 0 && session.judge.canExplain)
      await session.judge.test(unseen(task.tests.filter(({ isLarge }) => !isLarge)));
    return session;
  }

  private sessionFor(entry: Entry, task: Task, showsAll = this.options.revealsTests): Session {
    const open = this.sessions.get(entry);
    if (open) return open;
    const { answer } = entry;
    const folder = this.runner.newFolder();
    for (const { name, bytes } of answer.helpers) writeInto(folder, name, bytes);
    const options = {
      file: writeInto(folder, judgedName(answer), answer.source.bytes),
      limits: task.ownLimits,
      skippedGroups: task.skippedGroups,
      runsEveryTest: true,
      placeSeconds: 2.5,
      hidesPrivateTests: !showsAll && !this.options.revealsTests,
    };
    const job = { signal: this.signal, progress() {}, emit() {} };
    const session = {
      judge: new TestSession(task.problem, options, this.runner, job),
      folder,
      ran: new Set<string>(),
    };
    this.sessions.set(entry, session);
    return session;
  }

  private async close(entry: Entry): Promise<void> {
    await this.sessions.get(entry)?.judge.close();
    this.sessions.delete(entry);
  }

  private async attempt(entry: Entry, work: () => Promise<Partial<ProgramRecord>>): Promise<void> {
    this.signal.throwIfAborted();
    const found = await work().catch((error: Error) => {
      entry.trouble = messageForUser(error) ?? `Stepwise failed: ${error.stack ?? error}`;
    });
    // What a cancellation cut short is not kept.
    this.signal.throwIfAborted();
    if (found) await this.keep(entry, found);
  }

  private async keep(entry: Entry, found: Partial<ProgramRecord>): Promise<void> {
    entry.record = { ...entry.record, ...found };
    await this.options.store?.writeProgram(entry.key, entry.record);
  }

  private requireToolchain({ answer }: Entry): Promise<void> {
    const language = languageOf(answer.source.name)!;
    const check =
      this.toolchains.get(language) ?? requireToolchain(this.runner, language, this.signal);
    this.toolchains.set(language, check);
    return check;
  }
}

/** A file's name matters only to Java, and to the program's other files. */
function judgedName({ source: { name }, helpers }: Answer): string {
  const extension = extensionOf(name);
  return extension === 'java' || helpers.length > 0 ? name : `${NEUTRAL_STEM}.${extension}`;
}

function failedBy({ record }: Pick<Entry, 'record'>, task: Task): KeyedTest[] {
  return task.tests.filter(({ key }) => key in record.tests && isFailure(record.tests[key]));
}

function trialKey(task: Task, input: string): string {
  return hashOf(`${task.searchFingerprint} ${input}`);
}

/**
 * A measured time limit changes with the assignment. When it may have, only runs within the lowest
 * possible limit are kept.
 */
function withoutStaleTimes(record: ProgramRecord, task: Task): ProgramRecord {
  const { timingFingerprint, limits } = task;
  if (record.timingFingerprint === timingFingerprint) return record;
  const tests = omitBy(
    record.tests,
    (result) =>
      result.verdict === 'time limit' || ('seconds' in result && result.seconds > limits.seconds),
  );
  return { ...record, timingFingerprint, tests: tests as ProgramRecord['tests'] };
}

/** The outputs are most of a result's size, and only a counterexample shows them. */
function brief(result: TestResult): TestResult {
  return v.parse(TestResultSchema, { ...result, expectedOutput: '', actualOutput: '', stderr: '' });
}

function distinct(warnings: readonly Warning[]): Warning[] {
  return uniqBy(warnings, ({ message }) => message);
}

/** Takes out the paths of the program's folder, and of the numbered ones beside it that it was built and run in. */
function withoutFolder<Value>(value: Value, folder: string): Value {
  const folders = `${escapeRegExp(path.dirname(folder))}[/\\\\]\\d+[/\\\\](work[/\\\\])?`;
  return replacedIn(value, RegExp(folders, 'g'), '');
}

/** A copy of plain data, with a replacement made in each of its texts. */
function replacedIn<Value>(value: Value, text: string | RegExp, replacement: string): Value {
  const json = JSON.stringify(value, (_, part) => {
    if (part instanceof Uint8Array) return undefined;
    return typeof part === 'string' ? part.replaceAll(text, () => replacement) : part;
  });
  return JSON.parse(json);
}

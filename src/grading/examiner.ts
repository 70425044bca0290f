// Judges a class's programs: each different one once, and none that an earlier run has judged.
import { createHash } from 'node:crypto';
import path from 'node:path';
import { UserError } from '../base/user-error';
import type { Limits } from '../judge/limits';
import { countsOf, type JudgeEvent } from '../judge/results';
import { writeInto } from '../judge/run/execution';
import type { Runner } from '../judge/run/runner';
import { TestSession } from '../judge/session';
import {
  explained,
  isFailure,
  type JudgedTest,
  judgedTestOf,
  type Judgement,
  judgementOf,
} from './judgement';
import { requireToolchain } from './machine';
import type { Store } from './store';
import { extensionOf } from './submissions/files';
import type { Answer } from './submissions/placing';
import type { TaskTests } from './task-tests';

const DISK_FULL = /No space left on device|Disk quota exceeded/;

/** One program for one task, whoever handed it in. */
export interface Entry {
  readonly key: string;
  readonly answer: Answer;
  readonly tests: TaskTests;
  judgement?: Judgement;
  /** A fault of ours or of the machine. Without a judgement, it leaves the task unmarked. */
  trouble?: string;
  isReused?: boolean;
}

interface Sitting {
  readonly session: TestSession;
  readonly results: JudgedTest[];
  /** Takes this machine's paths out of every text in a judgement. */
  tidy(judgement: Judgement): Judgement;
}

export class Examiner {
  private readonly byKey = new Map<string, Entry>();
  /** Those that keep their builds until they are explained. */
  private readonly sittings = new Map<Entry, Sitting>();
  private readonly toolchains = new Map<string, Promise<void>>();

  constructor(
    private readonly runner: Runner,
    private readonly store: Store,
    private readonly limits: Limits,
    private readonly signal: AbortSignal,
  ) {}

  get entries(): Entry[] {
    return [...this.byKey.values()];
  }

  async enter(answer: Answer, tests: TaskTests): Promise<Entry> {
    const hash = createHash('sha256').update(tests.fingerprint);
    for (const { name, bytes } of [answer.source, ...answer.neighbours])
      hash.update(`/${name}/${bytes.length}/`).update(bytes);
    const key = hash.digest('hex');
    let entry = this.byKey.get(key);
    if (!entry) {
      const judgement = await this.store.judgement(key);
      entry = { key, answer, tests, judgement, isReused: judgement !== undefined };
      this.byKey.set(key, entry);
    }
    return entry;
  }

  /** Settles the verdict. */
  test(entry: Entry): Promise<void> {
    return this.attempt(entry, async () => {
      const { session, results, tidy } = this.sit(entry);
      const report = await session.test(entry.tests.tests);
      if (report.verdict === 'skipped') throw new UserError('No test came to a verdict.');
      if (DISK_FULL.test(report.compileError?.output ?? ''))
        throw new UserError('The disk is full.');
      if (countsOf(report.tests).passed === 0)
        await this.requireToolchain(extensionOf(entry.answer.source.name));
      return tidy(judgementOf(report, results, !session.canExplain));
    });
  }

  /** Adds the counterexample, the diagnosis and the sanitizer's warning. */
  explain(entry: Entry, judgement: Judgement): Promise<void> {
    return this.attempt(entry, async () => {
      const { session, tidy } = this.sittings.get(entry) ?? (await this.resit(entry, judgement));
      return tidy(explained(judgement, await session.explain()));
    });
  }

  private async attempt(entry: Entry, work: () => Promise<Judgement>): Promise<void> {
    const { signal } = this;
    signal.throwIfAborted();
    const judgement = await work().catch((error: Error) => {
      entry.trouble =
        error instanceof UserError ? error.message : `Stepwise failed: ${error.stack ?? error}`;
    });
    // What was cut short is not kept.
    signal.throwIfAborted();
    if (judgement) {
      await this.store.keepJudgement(entry.key, judgement);
      entry.judgement = judgement;
    }
    if (judgement && !judgement.isExplained) return;
    await this.sittings.get(entry)?.session.close();
    this.sittings.delete(entry);
  }

  private sit(entry: Entry): Sitting {
    const { runner, limits, signal } = this;
    const { source, neighbours } = entry.answer;
    const { task, problem } = entry.tests;
    const folder = runner.newFolder();
    for (const { name, bytes } of [...neighbours, source]) writeInto(folder, name, bytes);
    const results: JudgedTest[] = [];
    const emit = (event: JudgeEvent): void => {
      if (event.type === 'finished') results.push(judgedTestOf(event.result));
    };
    const file = path.join(folder, source.name);
    const request = { ...task, file, limits, runsEveryTest: true };
    const sitting: Sitting = {
      session: new TestSession(problem, request, runner, { signal, progress() {}, emit }),
      results,
      tidy: (judgement) =>
        JSON.parse(JSON.stringify(judgement), (_, value) =>
          typeof value === 'string' ? value.replaceAll(folder + path.sep, '') : value,
        ),
    };
    this.sittings.set(entry, sitting);
    return sitting;
  }

  /** An earlier run stopped before it explained this verdict. Only what explaining needs runs again. */
  private async resit(entry: Entry, judgement: Judgement): Promise<Sitting> {
    const failure = judgement.tests.find(isFailure);
    const needed = judgement.tests
      .filter((test) => test === failure || (test.verdict === 'accepted' && test.group === 'easy'))
      .map(({ name }) => name);
    const sitting = this.sit(entry);
    await sitting.session.test(entry.tests.tests.filter(({ name }) => needed.includes(name)));
    return sitting;
  }

  /** A program that passes nothing may have met a broken compiler. */
  private requireToolchain(extension: string): Promise<void> {
    const check =
      this.toolchains.get(extension) ?? requireToolchain(this.runner, extension, this.signal);
    this.toolchains.set(extension, check);
    return check;
  }
}

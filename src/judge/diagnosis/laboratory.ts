import type {
  BlackBox,
  Observation,
  RunFile,
  RunLimits,
} from '../../problems/common/judging/black-box';
import type { Lab, Reply } from '../../problems/common/judging/experiment';
import type { Judging } from '../../problems/common/judging/judging';
import { times } from '../../problems/common/judging/lists';
import { answersIn, TIDY } from '../../problems/common/judging/printed-answers';

/** How long a whole investigation may keep the program running. */
export const TOTAL_SECONDS = 10;

/** The time for one stage of an investigation, or for all of it, is spent. */
export class OutOfTime extends Error {}

/** Work that runs out of time ends quietly, and keeps what it has found. */
export async function untilOutOfTime<Result>(
  work: () => Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof OutOfTime) return undefined;
    throw error;
  }
}

/** One run, with what it was given. */
export interface Trial<Case, Run extends Observation = Observation> {
  readonly cases: readonly Case[];
  readonly input: string;
  readonly run: Run;
}

/** A stage's share of the total, in seconds of the program's time. */
export interface Allowance {
  readonly seconds?: number;
  readonly reserve?: number;
}

const SMALLEST_BATCH = 100;
const MAX_BATCHES = 10;
const BATCH_SECONDS = 1;
/** Runs spent on getting past the probes that a program crashes on. */
const MAX_RETRIES = 20;
const MAX_HANGS = 2;
/** Load is not held against an investigation, until it has made it so many times longer. */
const MAX_DELAY = 2.5;

export function ranAway({ verdict }: Observation): boolean {
  return verdict === 'time limit' || verdict === 'output limit';
}

/** A loop that stores something on each turn may run out of memory first. */
export function wasStopped(run: Observation): boolean {
  return ranAway(run) || run.verdict === 'memory limit';
}

/** Runs one program for an investigation, and keeps it within its time. */
export class Laboratory<Case, Run extends Observation = Observation> implements Lab<Case> {
  /** For a run that asks for no others. */
  usualLimits: RunLimits;
  private secondsLeft = TOTAL_SECONDS;
  /** The stage ends when no more than this is left. */
  private secondsAfterStage = 0;
  private readonly deadline = performance.now() + MAX_DELAY * TOTAL_SECONDS * 1000;
  /** By the text of a probe; undefined for one that got no answer. */
  private readonly answers = new Map<string, number | undefined>();

  constructor(
    readonly judging: Judging<Case>,
    private readonly program: BlackBox<Run>,
    readonly fullLimits: RunLimits,
    private readonly sanitizerFindsRecursion?: (input: string) => Promise<boolean>,
  ) {
    this.usualLimits = fullLimits;
  }

  get source(): string {
    return this.program.source ?? '';
  }

  /** Starts a stage, which leaves `reserve` for later ones. Its last run may outlast it. */
  allow({ seconds = TOTAL_SECONDS, reserve = 0 }: Allowance): void {
    this.secondsAfterStage = Math.max(this.secondsLeft - seconds, reserve);
  }

  async try(
    cases: readonly Case[],
    limits: Partial<RunLimits> = {},
    files?: readonly RunFile[],
  ): Promise<Trial<Case, Run>> {
    if (this.secondsLeft <= this.secondsAfterStage || performance.now() > this.deadline)
      throw new OutOfTime();
    const input = this.judging.write(cases);
    const asked = { ...this.usualLimits, ...limits };
    const seconds = Math.min(asked.seconds, Math.ceil(this.secondsLeft));
    const run = await this.program.run(input, { ...asked, seconds }, files);
    this.secondsLeft -= run.seconds;
    // A run that was stopped early for want of time shows nothing.
    if (seconds < asked.seconds && run.verdict === 'time limit') throw new OutOfTime();
    return { cases, input, run };
  }

  async run(cases: readonly Case[]): Promise<Run> {
    return (await this.try(cases)).run;
  }

  async ask(probes: readonly Case[]): Promise<Reply<Case>[]> {
    const fresh = probes.filter((probe) => !this.answers.has(this.keyOf(probe)));
    for (const probe of fresh) this.answers.set(this.keyOf(probe), undefined);
    const size = Math.max(SMALLEST_BATCH, Math.ceil(fresh.length / MAX_BATCHES));
    const batches = times(Math.ceil(fresh.length / size), (at) =>
      fresh.slice(at * size, (at + 1) * size),
    );

    let hangs = 0;
    for (
      let runsLeft = batches.length + MAX_RETRIES;
      runsLeft > 0 && hangs < MAX_HANGS;
      runsLeft--
    ) {
      const batch = batches.shift();
      if (!batch) break;
      const { run } = await this.try(batch, { seconds: this.usualLimits.seconds + BATCH_SECONDS });
      const answers = answersOf(run, batch.length);
      answers.forEach((answer, at) => this.answers.set(this.keyOf(batch[at]), answer));
      if (ranAway(run)) hangs++;
      else batches.push(...retriesOf(batch, answers.length));
    }

    return probes.flatMap((probe) => {
      const answer = this.answers.get(this.keyOf(probe));
      return answer === undefined ? [] : [{ probe, answer }];
    });
  }

  /** A stack that one huge array fills is not this. */
  async recursedTooDeep({ input, run }: Trial<Case, Run>): Promise<boolean> {
    if (run.verdict !== 'runtime error') return false;
    if (/RecursionError|StackOverflowError|StackOverflowException/.test(run.stderr)) return true;
    return (await this.sanitizerFindsRecursion?.(input)) ?? false;
  }

  private keyOf(probe: Case): string {
    return this.judging.write([probe]);
  }
}

/** All the answers, or those that came before the program was stopped. */
function answersOf({ verdict, actualOutput }: Observation, count: number): number[] {
  const all = answersIn(actualOutput, count);
  if (all) return all;
  const lines = actualOutput.trimEnd().split(/\r\n?|\n/);
  const isCutShort = verdict !== 'wrong answer' && lines.length < count;
  return isCutShort && lines.every((line) => TIDY.test(line)) ? lines.map(Number) : [];
}

/** A crash can lose the output before it, and then only halving finds the probe to blame. */
function retriesOf<Case>(batch: readonly Case[], answered: number): Case[][] {
  const half = batch.length >> 1;
  const parts =
    answered > 0 || half === 0
      ? [batch.slice(answered + 1)]
      : [batch.slice(0, half), batch.slice(half)];
  return parts.filter(({ length }) => length > 0);
}

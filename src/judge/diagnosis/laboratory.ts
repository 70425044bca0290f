import type { BlackBox, Observation, RunFile, RunLimits } from '../../core/judging/black-box';
import type { Lab, Reply } from '../../core/judging/experiment';
import type { Judging } from '../../core/judging/judging';
import { times } from '../../core/judging/lists';
import { answersIn, TIDY } from '../../core/judging/printed-answers';

/** The time for one stage of an investigation is spent. */
export class OutOfTime extends Error {}

/** One run, with what it was given. */
export interface Trial<Case, Run extends Observation = Observation> {
  readonly cases: readonly Case[];
  readonly input: string;
  readonly run: Run;
}

const SMALLEST_BATCH = 100;
const MAX_BATCHES = 10;
const BATCH_SECONDS = 1;
/** Runs spent on getting past the probes that a program crashes on. */
const MAX_RETRIES = 20;
const MAX_HANGS = 2;
/** Load is not held against a stage, until it has made the stage so many times longer. */
const MAX_DELAY = 3;
const SECONDS_TO_START = 0.01;

export function ranAway({ verdict }: Observation): boolean {
  return verdict === 'time limit' || verdict === 'output limit';
}

/** Runs one program for an investigation, and keeps each stage of it within its time. */
export class Laboratory<Case, Run extends Observation = Observation> implements Lab<Case> {
  /** For a run that asks for no others. */
  usualLimits: RunLimits;
  private secondsLeft = 0;
  private deadline = 0;
  /** By the text of a probe; undefined for one that got no answer. */
  private readonly answers = new Map<string, number | undefined>();

  constructor(
    readonly judging: Judging<Case>,
    private readonly program: BlackBox<Run>,
    readonly fullLimits: RunLimits,
  ) {
    this.usualLimits = fullLimits;
  }

  get source(): string {
    return this.program.source ?? '';
  }

  /** Starts a stage. A run that it has begun is never cut short. */
  allow(seconds: number): void {
    this.secondsLeft = seconds;
    this.deadline = performance.now() + MAX_DELAY * seconds * 1000;
  }

  async try(
    cases: readonly Case[],
    limits: Partial<RunLimits> = {},
    files?: readonly RunFile[],
  ): Promise<Trial<Case, Run>> {
    const start = performance.now();
    if (this.secondsLeft <= 0 || start > this.deadline) throw new OutOfTime();
    const input = this.judging.write(cases);
    const run = await this.program.run(input, { ...this.usualLimits, ...limits }, files);
    this.secondsLeft -= Math.min(
      (performance.now() - start) / 1000,
      run.seconds + SECONDS_TO_START,
    );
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

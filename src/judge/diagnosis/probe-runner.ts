import { times } from '../../base/lists';
import type { Limits } from '../limits';
import { answersIn, TIDY } from '../output';
import {
  type Hypotheses,
  type JudgeProblem,
  type Prober,
  ProblemFault,
  type Reply,
  type TestCase,
} from '../problem';
import { isRight, type RunResult } from '../results';
import type { RunOptions } from '../run/program';
import type { SanitizerFinding } from '../sanitizer';
import type { BlackBox, JudgeOptions } from '../verdict';
import { isLargeInput } from '../wording';

/** How long a whole investigation may keep the program running. */
export const TOTAL_SECONDS = 10;

/** The experiment cannot go on: its time is spent, or it has come to an input that is not valid. */
export class Inconclusive extends Error {}
export class InvalidProbe extends Inconclusive {}

/** Work that cannot go on ends quietly, and keeps what it has found. */
export async function unlessInconclusive<Result>(
  work: () => Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Inconclusive) return undefined;
    throw error;
  }
}

/** One run, with what it was given. */
export interface Probe {
  readonly cases: readonly string[];
  readonly input: string;
  readonly run: RunResult;
}

/** A program that has failed, and all that is needed to run it again. */
export interface DiagnosisRequest {
  readonly problem: JudgeProblem;
  readonly program: BlackBox;
  readonly testCase: TestCase;
  readonly result: RunResult;
  /** Those under which it failed. */
  readonly limits: Limits;
  /** For a language whose crashes name no cause: what a sanitizer finds on an input. */
  readonly findingOn?: (input: string) => Promise<SanitizerFinding | undefined>;
}

const NO_HYPOTHESES: Hypotheses = {
  isSmall: (input) => !isLargeInput(input),
  isLittleWork: () => false,
  experiments: [],
  sizeFamilies: [],
  timeFamilies: [],
};

/** A stage's share of the total, in seconds of the program's time. */
export interface Budget {
  readonly seconds?: number;
  readonly reserve?: number;
}

const SMALLEST_BATCH = 100;
const MAX_BATCHES = 10;
const BATCH_SECONDS = 1;
/** Runs spent on getting past the probes that a program crashes on. */
const MAX_RETRIES = 20;
const MAX_HANGS = 2;
/** Time by the clock, which includes waiting for a busy machine or a reference, is divided by this before it counts. */
const MAX_DELAY = 2.5;

export function ranAway({ verdict }: RunResult): boolean {
  return verdict === 'time limit' || verdict === 'output limit';
}

/** A loop that stores something on each turn may run out of memory first. */
export function wasStopped(run: RunResult): boolean {
  return ranAway(run) || run.verdict === 'memory limit';
}

/** Runs a program on the inputs of experiments, and keeps them within their time. */
export class ProbeRunner implements Prober {
  /** For a run that asks for no others. */
  usualLimits: Limits;
  /** Whether a run that asks for no limits of its own may be a fast one. */
  isFast = false;
  readonly problem: JudgeProblem;
  readonly hypotheses: Hypotheses;
  readonly fullLimits: Limits;
  /** The small inputs on which the program has been right. */
  readonly passing: string[] = [];
  private secondsLeft = TOTAL_SECONDS;
  private clock = performance.now();
  /** The stage ends when no more than this is left. */
  private secondsAfterStage = 0;
  /** By the text of a probe; undefined for one that got no answer. */
  private readonly answers = new Map<string, number | undefined>();

  constructor(
    private readonly request: DiagnosisRequest,
    readonly signal: AbortSignal,
  ) {
    this.problem = request.problem;
    this.hypotheses = request.problem.hypotheses ?? NO_HYPOTHESES;
    this.usualLimits = this.fullLimits = request.limits;
  }

  get program(): BlackBox {
    return this.request.program;
  }

  casesOf(input: string): string[] {
    return this.problem.cases?.split(input) ?? [input];
  }

  inputOf(cases: readonly string[]): string {
    return this.problem.cases?.join(cases) ?? cases[0];
  }

  /** Starts a stage, which leaves `reserve` for later ones. Its last run may outlast it. */
  allow({ seconds = TOTAL_SECONDS, reserve = 0 }: Budget): void {
    this.secondsAfterStage = Math.max(this.secondsLeft - seconds, reserve);
  }

  async try(
    cases: readonly string[],
    limits: Partial<Limits> = {},
    options: RunOptions = {},
  ): Promise<Probe> {
    this.checkTime();
    const input = this.inputOf(cases);
    const asked = { ...this.usualLimits, ...limits };
    const seconds = Math.min(asked.seconds, Math.ceil(this.secondsLeft));
    const isFast = this.isFast && Object.keys({ ...limits, ...options }).length === 0;
    const run = await this.judge(input, { ...options, isFast, limits: { ...asked, seconds } });
    // A run that was stopped early for want of time shows nothing.
    if (seconds < asked.seconds && run.verdict === 'time limit') throw new Inconclusive();
    if (isRight(run) && !options.files && !options.isDeep && !isLargeInput(input))
      this.passing.push(input);
    return { cases, input, run };
  }

  /** Throws once the stage's time is spent. */
  checkTime(): void {
    this.secondsLeft -= this.waited();
    if (this.secondsLeft <= this.secondsAfterStage) throw new Inconclusive();
  }

  /** Runs it whether or not time is left. */
  async judge(input: string, options: JudgeOptions): Promise<RunResult> {
    const { problem, program, testCase } = this.request;
    let run: RunResult | undefined;
    try {
      if (input === testCase.input) return (run = await program.judge(testCase, options));
      if ((await problem.accepts?.(input, this.signal)) === false) throw new InvalidProbe();
      // A failure that is certain must not be shrunk into one that is in doubt.
      if (problem.doubtAbout?.(input) && !problem.doubtAbout(testCase.input))
        throw new InvalidProbe();
      return (run = await program.judge({ input, checkerArgs: testCase.checkerArgs }, options));
    } catch (error) {
      throw error instanceof ProblemFault ? new InvalidProbe() : error;
    } finally {
      this.secondsLeft -= Math.max(run?.seconds ?? 0, this.waited());
    }
  }

  async run(cases: readonly string[]): Promise<RunResult> {
    return (await this.try(cases)).run;
  }

  async ask(probes: readonly string[]): Promise<Reply[]> {
    const fresh = probes.filter((probe) => !this.answers.has(probe));
    for (const probe of fresh) this.answers.set(probe, undefined);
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
      for (const [at, answer] of answers.entries()) {
        this.answers.set(batch[at], answer);
        if (answer === this.hypotheses.rightAnswer?.(batch[at])) this.passing.push(batch[at]);
      }
      if (ranAway(run)) hangs++;
      else batches.push(...retriesOf(batch, answers.length));
    }

    return probes.flatMap((probe) => {
      const answer = this.answers.get(probe);
      return answer === undefined ? [] : [{ probe, answer }];
    });
  }

  /** What the clock has cost since this was last called. */
  private waited(): number {
    const before = this.clock;
    const now = performance.now();
    this.clock = now;
    return (now - before) / 1000 / MAX_DELAY;
  }

  /** Whether recursion overflowed the stack, rather than one huge array. */
  async recursedTooDeep({ input, run }: Probe): Promise<boolean> {
    if (run.verdict !== 'runtime error') return false;
    if (/RecursionError|StackOverflowError|StackOverflowException/.test(run.stderr)) return true;
    return Boolean((await this.request.findingOn?.(input))?.isRecursion);
  }

  async overrunsAnArray(input: string): Promise<boolean> {
    return /index/.test((await this.request.findingOn?.(input))?.fault ?? '');
  }
}

/** All the answers, or those that came before the program was stopped. */
function answersOf({ verdict, actualOutput }: RunResult, count: number): number[] {
  const all = answersIn(actualOutput, count);
  if (all) return all;
  const lines = actualOutput.trimEnd().split(/\r\n?|\n/);
  const isCutShort = verdict !== 'wrong answer' && lines.length < count;
  return isCutShort && lines.every((line) => TIDY.test(line)) ? lines.map(Number) : [];
}

/** A crash can lose the output before it, and then only halving finds the probe to blame. */
function retriesOf(batch: readonly string[], answered: number): string[][] {
  const half = batch.length >> 1;
  const parts =
    answered > 0 || half === 0
      ? [batch.slice(answered + 1)]
      : [batch.slice(0, half), batch.slice(half)];
  return parts.filter(({ length }) => length > 0);
}

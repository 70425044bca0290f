import { withPartsRemoved } from '../../base/lists';
import type { Supervisor } from '../../base/work';
import { answersIn } from '../output';
import type { Candidate, Hypotheses, JudgeProblem } from '../problem';
import type { Diagnosis, RunResult } from '../results';
import { sizeOf } from '../wording';
import { findKeptState } from './kept-state';
import {
  type Budget,
  Inconclusive,
  InvalidProbe,
  type Probe,
  type ProbeRunner,
  ranAway,
  unlessInconclusive,
  wasStopped,
} from './probe-runner';
import { firstFailing } from './size-limit';

/** A diagnosis is worth more than the last few lines of shrinking, so that leaves time for it. */
export const BUDGETS = {
  isolating: { seconds: 3 },
  shrinking: { reserve: 4 },
  shrinkingLarge: { seconds: 3, reserve: 2 },
  probing: {},
} satisfies Record<string, Budget>;

/** The steps that every kind of failure shares, and what they have found so far. */
export class Investigation {
  /** The simplest failure yet. */
  smallest: Probe;
  diagnosis: Diagnosis | undefined;
  /** Each failure that has been the simplest, the first first. */
  readonly history: Probe[];

  constructor(
    readonly prober: ProbeRunner,
    readonly hypotheses: Hypotheses,
    readonly original: Probe,
    private readonly progress: Supervisor['progress'],
  ) {
    this.smallest = original;
    this.history = [original];
  }

  get isSmall(): boolean {
    return this.smallest.cases.every((found) => this.hypotheses.isSmall(found));
  }

  get isLittleWork(): boolean {
    const { isLittleWork, isSmall } = this.hypotheses;
    return this.smallest.cases.every(isLittleWork ?? isSmall);
  }

  stage<Result>(
    message: string,
    budget: Budget,
    work: () => Promise<Result>,
  ): Promise<Result | undefined> {
    this.progress?.({ message });
    this.prober.allow(budget);
    return unlessInconclusive(work);
  }

  /** Does nothing once there is a diagnosis. */
  async probe(work: () => Promise<Diagnosis | undefined>): Promise<void> {
    this.diagnosis ??= await this.stage('finding out why it fails', BUDGETS.probing, work);
  }

  /** Whether it failed as an endless loop would. A large input may really need the memory. */
  get isRunaway(): boolean {
    const { run, cases } = this.original;
    const { isLittleWork, isSmall } = this.hypotheses;
    return ranAway(run) || (wasStopped(run) && cases.every(isLittleWork ?? isSmall));
  }

  /** Under lowered limits, a program that prints or stores without end may break any one first. */
  isAlike(run: RunResult): boolean {
    const { run: first } = this.original;
    return this.isRunaway
      ? wasStopped(run)
      : run.verdict === first.verdict && run.fault === first.fault;
  }

  /** Tries some cases, and keeps them if they fail in the same way. */
  async adopt(cases: readonly string[], onUnlike?: (run: RunResult) => void): Promise<boolean> {
    const probe = await this.prober.try(cases).catch((error) => {
      if (!(error instanceof InvalidProbe)) throw error;
    });
    if (!probe) return false;
    if (this.isAlike(probe.run)) this.history.push((this.smallest = probe));
    else onUnlike?.(probe.run);
    return this.smallest === probe;
  }

  /** Cuts the input down to the failing case, or else to the cases up to it. */
  async isolate(): Promise<void> {
    const { cases, run } = this.smallest;
    if (cases.length === 1) return;
    await this.stage('finding the failing case', BUDGETS.isolating, async () => {
      if (await this.adopt([cases[run.caseIndex]])) return;
      const count = await firstFailing(0, cases.length, (size) => this.adopt(cases.slice(0, size)));
      if (count > 1) await this.adopt([cases[count - 1]]);
    });
  }

  /**
   * A large input gets more time only once it has become small, as most never do. A run that does
   * not fail alike may show that going on `isPointless`. Says whether it got to the end.
   */
  async shrink(isPointless?: (unlike: RunResult) => boolean): Promise<boolean> {
    const { prober } = this;
    const budget = this.isSmall ? BUDGETS.shrinking : BUDGETS.shrinkingLarge;
    const isDone = await this.stage('shrinking a failing input', budget, async () => {
      await shrink(prober, this.smallest.cases, async (cases) => {
        const wasSmall = this.isSmall;
        const isAdopted = await this.adopt(cases, (run) => {
          if (isPointless?.(run)) throw new Inconclusive();
        });
        if (this.isSmall && !wasSmall) prober.allow(BUDGETS.shrinking);
        this.progress?.({ message: `shrinking a failing input: ${sizeOf(this.smallest.input)}` });
        return isAdopted;
      });
      return true;
    });
    return isDone ?? false;
  }

  /** Gives a shrunk input values that can be told apart, if it still fails with them. */
  async clarify(): Promise<void> {
    const { prober, smallest, original } = this;
    if (
      smallest === original ||
      smallest.cases.length > 1 ||
      smallest.run.verdict !== 'wrong answer'
    )
      return;
    await this.stage('shrinking a failing input', BUDGETS.probing, async () => {
      for (const candidate of prober.problem.clearerCandidates?.(smallest.cases[0]) ?? []) {
        const clearer = textOfCandidate(candidate);
        if (clearer !== undefined && (await this.adopt([clearer]))) return;
      }
    });
  }

  /** The experiments that need a small input: on what is kept between cases, then the problem's own. */
  async experiment(): Promise<Diagnosis | undefined> {
    const { cases, run } = this.smallest;
    const kept = await findKeptState(this.prober, this.smallest, this.isSmall);
    if (kept || !this.isSmall) return kept;
    const isWrongValue = run.verdict === 'wrong answer' && run.fault === 'value';
    if (cases.length > 1 && !isWrongValue) return undefined;

    const index = Math.min(run.caseIndex, cases.length - 1);
    const answer = isWrongValue ? answersIn(run.actualOutput, cases.length)?.[index] : undefined;
    for (const experiment of this.hypotheses.experiments) {
      const diagnosis = await unlessInconclusive(() =>
        experiment(this.prober, { failing: cases[index], run, answer }),
      );
      if (diagnosis) return diagnosis;
    }
    return undefined;
  }
}

/**
 * Offers ever simpler inputs to `stillFails`; the last that it confirms is the simplest. Whole cases
 * go first, then parts of those that are left.
 */
export async function shrink(
  prober: ProbeRunner,
  failing: readonly string[],
  stillFails: (cases: readonly string[]) => Promise<boolean>,
): Promise<void> {
  const tried = new Set([prober.inputOf(failing)]);
  async function adopt(candidate: readonly string[] | undefined): Promise<boolean> {
    prober.checkTime();
    if (!candidate) return false;
    const input = prober.inputOf(candidate);
    if (tried.has(input)) return false;
    tried.add(input);
    if (!(await stillFails(candidate))) return false;
    failing = candidate;
    return true;
  }

  // After a success, the search goes on from the same place in the new list of candidates: those
  // before it have only just been refused. It ends with a whole pass that finds nothing.
  for (let resumeAt = 0; ;) {
    let place = 0;
    const before = failing;
    for (const candidate of simplerInputs(prober.problem, before)) {
      if (place >= resumeAt && (await adopt(candidate()))) break;
      place++;
    }
    if (failing === before && resumeAt === 0) return;
    resumeAt = failing === before ? 0 : place;
  }
}

/** Each is made only when it is called, as the search skips those that it has just tried. */
function* simplerInputs(
  problem: JudgeProblem,
  cases: readonly string[],
): Generator<() => string[] | undefined> {
  for (const fewer of withPartsRemoved(cases)) yield () => fewer;
  // Copies of a case change together, as it may be the repetition that a program trips on.
  for (const original of new Set(cases)) {
    for (const candidate of problem.shrinkCandidates?.(original) ?? []) {
      yield () => {
        const simpler = textOfCandidate(candidate);
        return simpler === undefined
          ? undefined
          : cases.map((each) => (each === original ? simpler : each));
      };
    }
  }
}

export function textOfCandidate(candidate: Candidate): string | undefined {
  return typeof candidate === 'string' ? candidate : candidate();
}

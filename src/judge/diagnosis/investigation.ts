import type { Observation } from '../../problems/common/judging/black-box';
import type { Diagnosis } from '../../problems/common/judging/diagnosis';
import type { Diagnosing } from '../../problems/common/judging/experiment';
import { answersIn } from '../../problems/common/judging/printed-answers';
import { counted } from '../../base/text/words';
import type { Supervisor } from '../../base/work';
import { firstFailing } from './bisect';
import { findKeptState } from './kept-state';
import {
  type Allowance,
  type Laboratory,
  OutOfTime,
  ranAway,
  type Trial,
  untilOutOfTime,
  wasStopped,
} from './laboratory';
import { shrink } from './shrink';

/** A diagnosis is worth more than the last few lines of shrinking, so that leaves time for it. */
export const PATIENCE = {
  isolating: { seconds: 3 },
  shrinking: { reserve: 4 },
  shrinkingLarge: { seconds: 3, reserve: 2 },
  probing: {},
} satisfies Record<string, Allowance>;

/** The steps that every kind of failure shares, and what they have found so far. */
export class Investigation<Case, Run extends Observation> {
  /** The simplest failure yet. */
  smallest: Trial<Case, Run>;
  diagnosis: Diagnosis | undefined;

  constructor(
    readonly lab: Laboratory<Case, Run>,
    readonly diagnosing: Diagnosing<Case>,
    readonly original: Trial<Case, Run>,
    private readonly progress: Supervisor['progress'],
  ) {
    this.smallest = original;
  }

  get isSmall(): boolean {
    return this.smallest.cases.every((found) => this.diagnosing.isSmall(found));
  }

  stage<Result>(
    message: string,
    allowance: Allowance,
    work: () => Promise<Result>,
  ): Promise<Result | undefined> {
    this.progress?.({ message });
    this.lab.allow(allowance);
    return untilOutOfTime(work);
  }

  /** Does nothing once there is a diagnosis. */
  async probe(work: () => Promise<Diagnosis | undefined>): Promise<void> {
    this.diagnosis ??= await this.stage('finding out why it fails', PATIENCE.probing, work);
  }

  /** Whether it failed as an endless loop would. A large input may really need the memory. */
  get isRunaway(): boolean {
    const { run, cases } = this.original;
    return (
      ranAway(run) || (wasStopped(run) && cases.every((found) => this.diagnosing.isSmall(found)))
    );
  }

  /** Under lowered limits, a program that prints or stores without end may break any one first. */
  isAlike(run: Observation): boolean {
    const { run: first } = this.original;
    return this.isRunaway
      ? wasStopped(run)
      : run.verdict === first.verdict && run.fault === first.fault;
  }

  /** Tries some cases, and keeps them if they fail in the same way. */
  async adopt(cases: readonly Case[]): Promise<boolean> {
    const trial = await this.lab.try(cases);
    if (this.isAlike(trial.run)) this.smallest = trial;
    return this.smallest === trial;
  }

  /** Cuts the input down to the failing case, or else to the cases up to it. */
  async isolate(): Promise<void> {
    const { cases, run } = this.smallest;
    if (cases.length === 1) return;
    await this.stage('finding the failing case', PATIENCE.isolating, async () => {
      if (await this.adopt([cases[run.caseIndex]])) return;
      const count = await firstFailing(0, cases.length, (size) => this.adopt(cases.slice(0, size)));
      if (count > 1) await this.adopt([cases[count - 1]]);
    });
  }

  /**
   * A large input gets more time only once it has become small, as most never do. A run that does
   * not fail alike may show that going on `isPointless`. Says whether it got to the end.
   */
  async shrink(isPointless?: (unlike: Observation) => boolean): Promise<boolean> {
    const { lab } = this;
    const allowance = this.isSmall ? PATIENCE.shrinking : PATIENCE.shrinkingLarge;
    const isDone = await this.stage('shrinking a failing input', allowance, async () => {
      await shrink(lab.judging, this.smallest.cases, async (cases) => {
        const wasSmall = this.isSmall;
        const trial = await lab.try(cases);
        if (!this.isAlike(trial.run)) {
          if (isPointless?.(trial.run)) throw new OutOfTime();
          return false;
        }
        this.smallest = trial;
        if (this.isSmall && !wasSmall) lab.allow(PATIENCE.shrinking);
        this.progress?.({
          message: `shrinking a failing input: ${counted(trial.input.split('\n').length - 1, 'line')}`,
        });
        return true;
      });
      return true;
    });
    return isDone ?? false;
  }

  /** The experiments that need a small input: on what is kept between cases, then the problem's own. */
  async experiment(): Promise<Diagnosis | undefined> {
    const { cases, run } = this.smallest;
    const kept = await findKeptState(this.lab, this.smallest, this.isSmall);
    if (kept || !this.isSmall) return kept;
    const isWrongValue = run.verdict === 'wrong answer' && run.fault === 'value';
    if (cases.length > 1 && !isWrongValue) return undefined;

    const index = Math.min(run.caseIndex, cases.length - 1);
    const answer = isWrongValue ? answersIn(run.actualOutput, cases.length)?.[index] : undefined;
    for (const experiment of this.diagnosing.experiments) {
      const diagnosis = await experiment(this.lab, { found: cases[index], run, answer });
      if (diagnosis) return diagnosis;
    }
    return undefined;
  }
}

import type { Observation } from '../../problems/common/judging/black-box';
import type { Diagnosis } from '../../problems/common/judging/diagnosis';
import {
  always,
  type Diagnosing,
  isRight,
  type Ladder,
  overflowedStack,
} from '../../problems/common/judging/experiment';
import { times } from '../../problems/common/judging/lists';
import { counted, grouped } from '../../base/text/words';
import { firstFailing } from './bisect';
import { type Laboratory, ranAway, type Trial } from './laboratory';

/** A program that fails on less than this has a fault of logic, not of room. */
const LEAST_LIMIT = 4;
const LEAST_CASE_LIMIT = 8;
/** A boundary must hold so many times, or it may be chance. */
const ROUNDS = 3;
/** Below this size, a method can leap from no time to too much. */
export const LEAST_CLIFF = 20;
const RUNG_SECONDS = 1.5;

export const SIZE_LIMIT = { id: 'size-limit', title: 'Fails past a certain size' };

export interface Boundary<Case, Run extends Observation> {
  readonly diagnosis: Diagnosis;
  /** The smallest rung that fails. */
  readonly trial: Trial<Case, Run>;
}

/** Grows one thing at a time, no further than the failing case has it, until the program breaks. */
export async function findSizeLimit<Case, Run extends Observation>(
  lab: Laboratory<Case, Run>,
  diagnosing: Diagnosing<Case>,
  { cases: [found], run }: Trial<Case, Run>,
): Promise<Boundary<Case, Run> | undefined> {
  const seconds = Math.max(ranAway(run) ? 0 : RUNG_SECONDS, lab.usualLimits.seconds);
  for (const ladder of diagnosing.sizeLadders) {
    const rungs = new Rungs(lab, ladder, seconds);
    const top = Math.min(ladder.most, ladder.sizeOf(found));
    const floor = Math.max(ladder.least, LEAST_LIMIT);
    if (top <= floor || !(await rungs.fails(top))) continue;
    const atTop = rungs.at(top).run;
    const isAnotherFault =
      (ranAway(atTop) && !ranAway(run)) || overflowedStack(atTop) !== overflowedStack(run);
    if (isAnotherFault || (await rungs.fails(floor))) continue;

    const size = await firstFailing(floor, top, (middle) => rungs.fails(middle));
    const trial = rungs.at(size);
    // An overrun array can make a program hang. A slow one is nearly out of time a step earlier.
    const isSudden = size > LEAST_CLIFF && rungs.at(size - 1).run.seconds < seconds / 3;
    if (ranAway(trial.run) && !isSudden) return undefined;
    // On a small case, a fault of logic may come and go with the size. That is no limit.
    if (diagnosing.isSmall(found) && !(await rungs.failsOnlyFrom(size))) continue;
    // How deep a stack goes can vary from run to run, but its overflow is no matter of chance.
    const isTooDeep = overflowedStack(trial.run) || (await lab.recursedTooDeep(trial));
    const isSteady = async (): Promise<boolean> =>
      (await rungs.fails(size)) && !(await rungs.fails(size - 1));
    if (isTooDeep || (await always(ROUNDS - 1, isSteady))) {
      return { trial, diagnosis: limitOn(ladder, size, isTooDeep, diagnosing.bounds) };
    }
  }
  return undefined;
}

/** The runs of one program on one ladder. */
class Rungs<Case, Run extends Observation> {
  private readonly trials: Trial<Case, Run>[] = [];

  constructor(
    private readonly lab: Laboratory<Case, Run>,
    private readonly ladder: Ladder<Case>,
    private readonly seconds: number,
  ) {}

  /** The latest run at a size that has been tried. */
  at(size: number): Trial<Case, Run> {
    return this.trials[size];
  }

  async fails(size: number): Promise<boolean> {
    this.trials[size] = await this.lab.try([this.ladder.at(size)], { seconds: this.seconds });
    return !isRight(this.at(size).run);
  }

  /** Tries every smaller size, and a few larger ones. */
  async failsOnlyFrom(size: number): Promise<boolean> {
    const { least, most } = this.ladder;
    for (const each of [...times(size - least, (at) => least + at), size + 1, size + 2, most]) {
      if (each <= most && (await this.fails(each)) !== each >= size) return false;
    }
    return true;
  }
}

/** The failing input has just one case too many, whatever its cases are. */
export async function findCaseLimit<Case>(
  lab: Laboratory<Case>,
  { trivial }: Diagnosing<Case>,
  { cases: { length } }: Trial<Case>,
): Promise<Diagnosis | undefined> {
  const passes = async (count: number): Promise<boolean> =>
    isRight(await lab.run(times(count, () => trivial)));
  const isBoundary = async (): Promise<boolean> => !(await passes(length)) && passes(length - 1);
  if (length <= LEAST_CASE_LIMIT || !(await always(ROUNDS, isBoundary))) return undefined;
  return {
    ...SIZE_LIMIT,
    message: `Your program is right with ${counted(length - 1, 'case')} in an input, and wrong with ${grouped(length)}.`,
    evidence: 'The same happens when every case is the same trivial one.',
    rule: 'The task puts no limit on the number of cases.',
  };
}

function limitOn<Case>(
  ladder: Ladder<Case>,
  size: number,
  isTooDeep: boolean,
  rule: string,
): Diagnosis {
  const evidence =
    `On inputs that differ only in size, it was right on each one tried up to ${grouped(size - 1)}, ` +
    `and ${isTooDeep ? 'overflowed its stack' : 'failed'} at ${grouped(size)}.`;
  if (isTooDeep) {
    const message = `With ${ladder.phrase(size)}, your program's recursion goes deeper than its language allows.`;
    return { id: 'recursion-depth', title: 'Recursion goes too deep', message, evidence, rule };
  }
  const message = `Your program is right with ${ladder.phrase(size - 1)}, and wrong with ${grouped(size)}.`;
  return { ...SIZE_LIMIT, message, evidence, rule };
}

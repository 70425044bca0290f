import { times } from '../../base/lists';
import { counted, grouped } from '../../base/text/words';
import { always, type Hypotheses, type InputFamily } from '../problem';
import { type Diagnosis, isRight, type RunResult } from '../results';
import { type Probe, type ProbeRunner, ranAway } from './probe-runner';

/** A program that fails on less than this has a fault of logic, not of room. */
const LEAST_LIMIT = 4;
/** Up to this many cases, a fault that trivial ones show too may be a counter that is never reset. */
const LEAST_CASE_LIMIT = 2;
/** A boundary must hold so many times, or it may be chance. */
const ROUNDS = 3;
/** Below this size, a method can leap from no time to too much. */
export const LEAST_CLIFF = 20;
const MAX_SIZES_TRIED = 40;
const SECONDS_A_SIZE = 1.5;

export const SIZE_LIMIT = { id: 'size-limit', title: 'Fails past a certain size' };

interface Boundary {
  readonly diagnosis: Diagnosis;
  /** The smallest size that fails. */
  readonly trial: Probe;
}

function overflowedStack({ stderr }: RunResult): boolean {
  return /RecursionError|maximum recursion depth|Stack ?Overflow|stack-overflow/i.test(stderr);
}

/** Grows one thing at a time, no further than the failing case has it, until the program breaks. */
export async function findSizeLimit(
  prober: ProbeRunner,
  hypotheses: Hypotheses,
  { cases: [found], run }: Probe,
): Promise<Boundary | undefined> {
  const seconds = Math.max(ranAway(run) ? 0 : SECONDS_A_SIZE, prober.usualLimits.seconds);
  for (const family of hypotheses.sizeFamilies) {
    const runs = new FamilyRuns(prober, family, seconds);
    const top = Math.min(family.most, family.sizeOf(found));
    const floor = Math.max(family.least, LEAST_LIMIT);
    if (top <= floor || !(await runs.fails(top))) continue;
    const atTop = runs.at(top).run;
    const isAnotherFault =
      (ranAway(atTop) && !ranAway(run)) || overflowedStack(atTop) !== overflowedStack(run);
    if (isAnotherFault || (await runs.fails(floor))) continue;

    const size = await firstFailing(floor, top, (middle) => runs.fails(middle));
    const trial = runs.at(size);
    // An overrun array can make a program hang. A slow one is nearly out of time a step earlier.
    const isSudden = size > LEAST_CLIFF && runs.at(size - 1).run.seconds < seconds / 3;
    if (ranAway(trial.run) && !isSudden) return undefined;
    // On a small case, a fault of logic may come and go with the size. That is no limit.
    if ((family.isRandom || hypotheses.isSmall(found)) && !(await runs.failsOnlyFrom(size)))
      continue;
    // How deep a stack goes can vary from run to run, but its overflow is no matter of chance.
    const isTooDeep = overflowedStack(trial.run) || (await prober.recursedTooDeep(trial));
    const isSteady = async (): Promise<boolean> =>
      (await runs.fails(size)) && !(await runs.fails(size - 1));
    if (isTooDeep || (await always(ROUNDS - 1, isSteady))) {
      return {
        trial,
        diagnosis: limitOn(family, size, isTooDeep, family.bounds ?? hypotheses.bounds),
      };
    }
  }
  return undefined;
}

/** The runs of one program on one family. */
class FamilyRuns {
  private readonly probes = new Map<number, Probe>();

  constructor(
    private readonly prober: ProbeRunner,
    private readonly family: InputFamily,
    private readonly seconds: number,
  ) {}

  /** The latest run at a size that has been tried. */
  at(size: number): Probe {
    return this.probes.get(size)!;
  }

  async fails(size: number): Promise<boolean> {
    this.probes.set(size, await this.prober.try([this.family.at(size)], { seconds: this.seconds }));
    return !isRight(this.at(size).run);
  }

  /** Tries the smaller sizes, and a few larger ones. */
  async failsOnlyFrom(size: number): Promise<boolean> {
    const { least, most } = this.family;
    for (const each of [
      ...times(Math.min(size - least, MAX_SIZES_TRIED), (at) => least + at),
      size + 1,
      size + 2,
      most,
    ]) {
      if (each <= most && (await this.fails(each)) !== each >= size) return false;
    }
    return true;
  }
}

/** The failing input has just one case too many, whatever its cases are. */
export async function findCaseLimit(
  prober: ProbeRunner,
  { trivial, boundOnCases }: Hypotheses,
  { cases: { length } }: Probe,
): Promise<Diagnosis | undefined> {
  if (trivial === undefined) return undefined;
  const passes = async (count: number): Promise<boolean> =>
    isRight(await prober.run(times(count, () => trivial)));
  const isBoundary = async (): Promise<boolean> => !(await passes(length)) && passes(length - 1);
  if (length <= LEAST_CASE_LIMIT || !(await always(ROUNDS, isBoundary))) return undefined;
  return {
    ...SIZE_LIMIT,
    message: `Your program is right with ${counted(length - 1, 'case')} in an input, and wrong with ${grouped(length)}.`,
    evidence: 'The same happens when every case is the same trivial one.',
    rule: boundOnCases ?? 'The task puts no limit on the number of cases.',
  };
}

function limitOn(
  family: InputFamily,
  size: number,
  isTooDeep: boolean,
  rule: string | undefined,
): Diagnosis {
  const evidence =
    `On inputs that differ only in size, it was right on each one tried up to ${grouped(size - 1)}, ` +
    `and ${isTooDeep ? 'overflowed its stack' : 'failed'} at ${grouped(size)}.`;
  if (isTooDeep) {
    const message = `With ${family.phrase(size)}, your program's recursion goes deeper than its language allows.`;
    return { id: 'recursion-depth', title: 'Recursion goes too deep', message, evidence, rule };
  }
  const message = `Your program is right with ${family.phrase(size - 1)}, and wrong with ${grouped(size)}.`;
  return { ...SIZE_LIMIT, message, evidence, rule };
}

/** A size that fails while the one below does not, between one that passes and one that fails. */
export async function firstFailing(
  passing: number,
  failing: number,
  fails: (size: number) => Promise<boolean>,
): Promise<number> {
  while (failing - passing > 1) {
    const middle = Math.floor((passing + failing) / 2);
    if (await fails(middle)) failing = middle;
    else passing = middle;
  }
  return failing;
}

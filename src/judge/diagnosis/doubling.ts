/*
 * What doubling a size does to a program's time.
 *
 * Runs that are long enough to time, and short enough to wait for, differ too little in size: on a
 * busy machine a cube then looks like a square. So a half and a quarter of the size are timed too,
 * each with as many copies of its case in one input as lift it clear of the start-up.
 */
import type { Timing } from '../../problems/common/judging/diagnosis';
import { untilOutOfTime } from './laboratory';
import { HIGHEST_POWER, type Law, LEAST_POWER } from './timing';

const HALVINGS = 2;
/** The work that the copies in one run should come to. */
const AIM_SECONDS = 0.4;
/** What a halving is first taken to save. */
const FIRST_GUESS = 6;
const MAX_COPIES = 400;
const ROUNDS = { least: 2, most: 4 };
/** Methods grow by whole powers, so a slope this near to one is taken for it. */
const NEAR_A_POWER = 0.35;
/** The two doublings of one power differ by less than this in their slopes. */
const MAX_DISAGREEMENT = 0.6;

/** Gives undefined for a run that did not end well. */
type CopiesTimer = (size: number, copies: number) => Promise<number | undefined>;

export interface Doubling {
  /** By size: the time of one case, without the start-up. */
  readonly work: readonly Timing[];
  readonly law: Law;
}

/** `top` is a run of one case that was well clear of the start-up. No power, no result. */
export async function timeDoubling(
  top: Timing,
  startUp: number,
  time: CopiesTimer,
): Promise<Doubling | undefined> {
  const rungs = [{ size: top.size, copies: 1, seconds: top.seconds - startUp }];
  const eachOf = async (size: number, copies: number): Promise<number | undefined> => {
    const seconds = await time(size, copies);
    return seconds === undefined || seconds <= startUp ? undefined : (seconds - startUp) / copies;
  };

  for (let saving = FIRST_GUESS; rungs.length <= HALVINGS;) {
    const [larger] = rungs;
    const size = Math.round(larger.size / 2);
    const copies = Math.min(MAX_COPIES, Math.ceil((AIM_SECONDS * saving) / larger.seconds));
    const seconds = await eachOf(size, copies);
    if (seconds === undefined) return undefined;
    saving = larger.seconds / seconds;
    if (saving > 2 ** HIGHEST_POWER) return undefined;
    rungs.unshift({ size, copies, seconds });
  }

  let rounds = 1;
  await untilOutOfTime(async () => {
    // Whatever disturbs a run can only slow it, so the shortest is the truest.
    for (; rounds < ROUNDS.most && (rounds < ROUNDS.least || !wholePowerOf(rungs)); rounds++) {
      for (const rung of rungs.toReversed())
        rung.seconds = Math.min(rung.seconds, (await eachOf(rung.size, rung.copies)) ?? Infinity);
    }
  });

  const last = rungs[HALVINGS];
  const slope = slopeOf(rungs[0], last);
  if (slope < LEAST_POWER) return undefined;
  const whole = rounds >= ROUNDS.least ? wholePowerOf(rungs) : undefined;
  const power = whole ?? slope;
  return {
    work: rungs.map(({ size, seconds }) => ({ size, seconds })),
    law: {
      per: 'doubling',
      factor: 2 ** power,
      power: whole,
      secondsAt: (size) => startUp + last.seconds * (size / last.size) ** power,
    },
  };
}

function wholePowerOf([quarter, half, full]: readonly Timing[]): number | undefined {
  const slope = slopeOf(quarter, full);
  const isSteady = Math.abs(slopeOf(quarter, half) - slopeOf(half, full)) <= MAX_DISAGREEMENT;
  const whole = Math.round(slope);
  return isSteady && Math.abs(slope - whole) <= NEAR_A_POWER ? whole : undefined;
}

function slopeOf(smaller: Timing, larger: Timing): number {
  return Math.log(larger.seconds / smaller.seconds) / Math.log(larger.size / smaller.size);
}

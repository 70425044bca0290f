// Times a program on ever larger inputs, and finds the law that the times follow.
import type { Timing } from '../results';
import { unlessInconclusive } from './probe-runner';

/** Growth steeper than this power is taken to be exponential, and is given for each further item. */
const HIGHEST_POWER = 5;
/** Below this power, the time has little to do with the size. */
const LEAST_POWER = 0.5;
/** Up to this size, polynomial work takes no time, so steep growth suggests an exponential method. */
const MAX_TINY_SIZE = 30;
/** Times are fitted as logarithms, so this is a factor of 2. */
const MAX_ERROR = Math.LN2;
const POINTS_FITTED = 5;
const ENOUGH_SECONDS = 0.4;
const LEAST_MEASURABLE = 0.025;
const MAX_FILLED_IN = 3;
const MAX_COPIES = 400;
/** The first guess at how many times faster a run gets when its size is halved. */
const FIRST_GUESS = 6;
const MAX_ROUNDS = 3;
/** Methods grow by whole powers, so a slope this near to one is taken for it. */
const NEAR_A_POWER = 0.35;
/** Two doublings in a row show the same power only if their slopes differ by less than this. */
const MAX_DISAGREEMENT = 0.6;

/** Times one run on some copies of a case. Gives undefined if the run did not finish. */
type Timer = (size: number, copies: number) => Promise<number | undefined>;

/** One run, start-up included. */
export interface TimedRun extends Timing {
  readonly copies?: number;
}

export interface Timings {
  /** By size, each of one case. */
  readonly timings: readonly Timing[];
  /** The least size that did not finish, if any did not. */
  readonly firstOver?: number;
}

export interface GrowthLaw {
  /** Whether it is doubling the size, or one further item, that multiplies the time by `factor`. */
  readonly per: 'doubling' | 'item';
  readonly factor: number;
  /** A whole power of the size, where the timings leave no doubt of it. */
  readonly power?: number;
  /** What it was fitted to: the time of one case, without the start-up. */
  readonly work: readonly Timing[];
  secondsAt(size: number): number;
}

export class GrowthEstimator {
  /** @param startUp What the program needs merely to start, which is taken off each timing. */
  constructor(public startUp: number) {}

  /** Less work than this is lost in the noise of starting. */
  isMeasurable(seconds: number): boolean {
    return seconds - this.startUp >= Math.max(LEAST_MEASURABLE, this.startUp / 2);
  }

  /** Times growing sizes, until a run takes a while or does not finish. */
  async timeGrowing(least: number, most: number, time: Timer): Promise<Timings> {
    const timings: Timing[] = [];
    let firstOver: number | undefined;
    await unlessInconclusive(async () => {
      for (let size = least; ;) {
        const seconds = await time(size, 1);
        if (seconds === undefined) {
          firstOver = size;
        } else {
          // A timer may give up early until it has seen some work, so that size gets another chance.
          if (this.isMeasurable(seconds) && this.measurable(timings).length === 0)
            firstOver = undefined;
          timings.push({ size, seconds });
          // A start-up that was itself timed slow would make every curve steeper than it is.
          this.startUp = Math.min(this.startUp, seconds);
        }
        const last = timings.at(-1);
        if (!last || last.size === most || last.size + 1 >= (firstOver ?? Infinity)) return;
        if (last.seconds - this.startUp >= ENOUGH_SECONDS && this.measurable(timings).length > 1)
          return;
        const stride = this.isClear(last.seconds) ? Math.SQRT2 : 2;
        const halfway = firstOver === undefined ? most : Math.floor((last.size + firstOver) / 2);
        size = Math.min(Math.ceil(last.size * stride), halfway);
      }
    });
    return { timings, firstOver };
  }

  /** The runs to fit a law to: some more than `timings` has, and each timed again. */
  async refine(timings: readonly Timing[], time: Timer, canRepeat = false): Promise<TimedRun[]> {
    const halved = canRepeat
      ? await unlessInconclusive(() => this.halveTwice(timings, time))
      : undefined;
    const runs = halved ?? this.measurable(await this.fillIn(timings, time)).slice(-POINTS_FITTED);
    await unlessInconclusive(async () => {
      // Whatever disturbs a run can only slow it, so the shortest is the truest.
      for (
        let round = 0;
        round === 0 || (halved && round < MAX_ROUNDS && !this.lawOf(runs)?.power);
        round++
      ) {
        for (const [at, run] of [...runs.entries()].reverse()) {
          const seconds = await time(run.size, run.copies ?? 1);
          runs[at] = { ...run, seconds: Math.min(run.seconds, seconds ?? Infinity) };
        }
      }
    });
    return runs;
  }

  /** There is none unless the runs rise, and lie near one curve. */
  lawOf(runs: readonly TimedRun[]): GrowthLaw | undefined {
    const { startUp } = this;
    const usable = this.measurable(runs);
    const work = usable.map(({ size, seconds, copies = 1 }) => ({
      size,
      seconds: (seconds - startUp) / copies,
    }));
    const last = work.at(-1);
    if (!last || work.length < 2) return undefined;
    const lineBy = (scale: (size: number) => number): Line =>
      lineThrough(
        work.map(({ size, seconds }, at) => ({
          x: scale(size),
          y: Math.log(seconds),
          // A time that is mostly start-up says little of the work.
          trust: 1 - startUp / usable[at].seconds,
        })),
      );
    const byPower = lineBy(Math.log);
    const byItem = lineBy(Number);

    // Two points lie on any curve, so they count only if they are far too steep for a power.
    if (byPower.slope > HIGHEST_POWER || (byPower.slope > 3 && last.size <= MAX_TINY_SIZE)) {
      if (byItem.error > MAX_ERROR) return undefined;
      const factor = Math.exp(byItem.slope);
      return {
        per: 'item',
        factor,
        work,
        secondsAt: (size) => startUp + last.seconds * factor ** (size - last.size),
      };
    }
    if (work.length < 3 || byPower.error > MAX_ERROR || byPower.slope < LEAST_POWER)
      return undefined;
    const power = usable[0].copies ? wholePowerOf(work) : undefined;
    const slope = power ?? byPower.slope;
    const secondsAt = (size: number): number =>
      startUp + last.seconds * (size / last.size) ** slope;
    return { per: 'doubling', factor: 2 ** slope, power, work, secondsAt };
  }

  /**
   * Runs that are long enough to time, and short enough to wait for, differ too little in size: on a
   * busy machine a cube then looks like a square. So a half and a quarter of the size are timed, each
   * with as many copies of its case in one input as lift it clear of the start-up.
   */
  private async halveTwice(
    timings: readonly Timing[],
    time: Timer,
  ): Promise<TimedRun[] | undefined> {
    const top = timings.at(-1);
    if (!top || top.size <= MAX_TINY_SIZE || !this.isClear(top.seconds)) return undefined;
    const runs: TimedRun[] = [top];
    let work = top.seconds - this.startUp;
    let saving = FIRST_GUESS;
    while (runs.length < 3) {
      const size = Math.round(runs[0].size / 2);
      const copies = Math.min(MAX_COPIES, Math.ceil((ENOUGH_SECONDS * saving) / work));
      const seconds = await time(size, copies);
      if (seconds === undefined || !this.isMeasurable(seconds)) return undefined;
      saving = work / ((seconds - this.startUp) / copies);
      if (saving > 2 ** HIGHEST_POWER) return undefined;
      work /= saving;
      runs.unshift({ size, copies, seconds });
    }
    return runs;
  }

  /** Adds sizes amid the timings that are furthest apart, as close ones say little about a slope. */
  private async fillIn(rough: readonly Timing[], time: Timer): Promise<TimedRun[]> {
    const timings = [...rough];
    await unlessInconclusive(async () => {
      for (
        let left = MAX_FILLED_IN;
        left > 0 && this.measurable(timings).length < POINTS_FITTED;
        left--
      ) {
        const [gap] = timings
          .slice(1)
          .map(({ size, seconds }, at) => ({ at, from: timings[at].size, to: size, seconds }))
          .filter(({ from, to, seconds }) => to - from > 1 && this.isMeasurable(seconds))
          .sort((a, b) => b.to / b.from - a.to / a.from);
        if (!gap) return;
        const size = Math.floor((gap.from + gap.to) / 2);
        const seconds = await time(size, 1);
        if (seconds === undefined) return;
        timings.splice(gap.at + 1, 0, { size, seconds });
      }
    });
    return timings;
  }

  /** Whether a run was more work than start-up. */
  private isClear(seconds: number): boolean {
    return this.isMeasurable(seconds) && seconds >= 2 * this.startUp;
  }

  private measurable<Each extends Timing>(timings: readonly Each[]): Each[] {
    return timings.filter(({ seconds }) => this.isMeasurable(seconds));
  }
}

function wholePowerOf([quarter, half, full]: readonly Timing[]): number | undefined {
  const slopeOf = (a: Timing, b: Timing): number =>
    Math.log(b.seconds / a.seconds) / Math.log(b.size / a.size);
  const slope = slopeOf(quarter, full);
  const isSteady = Math.abs(slopeOf(quarter, half) - slopeOf(half, full)) <= MAX_DISAGREEMENT;
  return isSteady && Math.abs(slope - Math.round(slope)) <= NEAR_A_POWER
    ? Math.round(slope)
    : undefined;
}

interface Point {
  readonly x: number;
  readonly y: number;
  /** From 0 to 1. */
  readonly trust: number;
}

interface Line {
  readonly slope: number;
  /** How far the furthest point is from it. */
  readonly error: number;
}

/** By weighted least squares. */
function lineThrough(points: readonly Point[]): Line {
  const sum = (valueOf: (point: Point) => number): number =>
    points.reduce((total, point) => total + point.trust ** 2 * valueOf(point), 0);
  const meanX = sum(({ x }) => x) / sum(() => 1);
  const meanY = sum(({ y }) => y) / sum(() => 1);
  const slope = sum(({ x, y }) => (x - meanX) * (y - meanY)) / sum(({ x }) => (x - meanX) ** 2);
  const misses = points.map(({ x, y, trust }) => trust * Math.abs(y - meanY - slope * (x - meanX)));
  return { slope, error: Math.max(...misses) };
}

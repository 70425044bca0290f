// Times a program on ever larger inputs, and finds the law that the times follow.
import type { Timing } from '../../problems/common/judging/diagnosis';
import { untilOutOfTime } from './laboratory';

/** Past this power, doubling says less than the cost of one more item does. */
export const HIGHEST_POWER = 5;
/** Below this one, the time has little to do with the size. */
export const LEAST_POWER = 0.5;
/** No power of a size as small as this is enough to take any time. */
export const MAX_TINY_SIZE = 30;
/** Times are fitted as logarithms, so this is a factor of 2. */
const MAX_ERROR = Math.LN2;
const POINTS_FITTED = 5;
const ENOUGH_SECONDS = 0.4;
const LEAST_MEASURABLE = 0.025;
const MAX_FILLED_IN = 3;

/** Gives undefined for a run that did not finish. */
type Timer = (size: number) => Promise<number | undefined>;

export interface Climb {
  /** By size. */
  readonly timings: readonly Timing[];
  /** The least size that did not finish, if any did not. */
  readonly firstOver?: number;
}

export interface Law {
  /** Whether it is doubling the size, or one further item, that multiplies the time by `factor`. */
  readonly per: 'doubling' | 'item';
  readonly factor: number;
  /** A whole power of the size, where the timings leave no doubt of it. */
  readonly power?: number;
  secondsAt(size: number): number;
}

/** Takes off each timing what the program needs merely to start. */
export class Stopwatch {
  constructor(readonly startUp: number) {}

  /** Less work than this is lost in the noise of starting. */
  isMeasurable(seconds: number): boolean {
    return seconds - this.startUp >= Math.max(LEAST_MEASURABLE, this.startUp / 2);
  }

  /** Whether a run was more work than start-up. */
  isClear(seconds: number): boolean {
    return this.isMeasurable(seconds) && seconds >= 2 * this.startUp;
  }

  /** A start-up that was itself timed slow would make every curve steeper than it is. */
  startUpIn(timings: readonly Timing[]): number {
    return Math.min(this.startUp, ...timings.map(({ seconds }) => seconds));
  }

  /** Goes up until a run takes a while, or does not finish. */
  async climb(least: number, most: number, time: Timer): Promise<Climb> {
    const timings: Timing[] = [];
    let firstOver: number | undefined;
    await untilOutOfTime(async () => {
      for (let size = least; ;) {
        const seconds = await time(size);
        if (seconds === undefined) {
          firstOver = size;
        } else {
          // A timer may give up early until it has seen some work, so that size gets another chance.
          if (this.isMeasurable(seconds) && this.measurable(timings).length === 0)
            firstOver = undefined;
          timings.push({ size, seconds });
        }
        const last = timings.at(-1);
        if (!last || last.size === most || last.size + 1 >= (firstOver ?? Infinity)) return;
        if (last.seconds - this.startUp >= ENOUGH_SECONDS && this.measurable(timings).length > 1)
          return;
        const stride = this.isClear(last.seconds) ? Math.SQRT2 : 2;
        const halfway = firstOver === undefined ? most : (last.size + firstOver) >> 1;
        size = Math.min(Math.ceil(last.size * stride), halfway);
      }
    });
    return { timings, firstOver };
  }

  /** Adds timings between those of a climb, and takes the longer ones a second time. */
  async sharpen(climb: Climb, time: Timer): Promise<Climb> {
    const timings = [...climb.timings];
    await untilOutOfTime(async () => {
      for (let filled = 0; filled < MAX_FILLED_IN; filled++) {
        const size = this.widestGap(timings);
        if (size === undefined || this.measurable(timings).length >= POINTS_FITTED) break;
        const seconds = await time(size);
        if (seconds === undefined) break;
        timings.splice(timings.findLastIndex((each) => each.size < size) + 1, 0, { size, seconds });
      }
      // Whatever disturbs a run can only slow it, so the shorter of two is the truer.
      for (const timing of this.measurable(timings).slice(-POINTS_FITTED)) {
        const seconds = Math.min(timing.seconds, (await time(timing.size)) ?? Infinity);
        timings[timings.indexOf(timing)] = { ...timing, seconds };
      }
    });
    return { ...climb, timings };
  }

  /** There is none unless the last few timings rise, and lie near one curve. */
  lawOf(timings: readonly Timing[]): Law | undefined {
    const startUp = this.startUpIn(timings);
    const points = this.measurable(timings)
      .slice(-POINTS_FITTED)
      .map(({ size, seconds }) => ({
        size,
        y: Math.log(seconds - startUp),
        // A time that is mostly start-up says little of the work.
        trust: 1 - startUp / seconds,
      }));
    const last = points.at(-1);
    if (!last || points.length < 2) return undefined;
    const byPower = lineThrough(points.map((point) => ({ ...point, x: Math.log(point.size) })));
    const byStep = lineThrough(points.map((point) => ({ ...point, x: point.size })));
    const grown = (by: number): number => startUp + Math.exp(last.y + by);

    // Two points lie on any curve, so they count only if they are far too steep for a power.
    if (byPower.slope > HIGHEST_POWER || (byPower.slope > 3 && last.size <= MAX_TINY_SIZE)) {
      if (byStep.error > MAX_ERROR) return undefined;
      return {
        per: 'item',
        factor: Math.exp(byStep.slope),
        secondsAt: (size) => grown(byStep.slope * (size - last.size)),
      };
    }
    if (points.length < 3 || byPower.error > MAX_ERROR || byPower.slope < LEAST_POWER)
      return undefined;
    return {
      per: 'doubling',
      factor: 2 ** byPower.slope,
      secondsAt: (size) => grown(byPower.slope * Math.log(size / last.size)),
    };
  }

  /** A size amid the two timings that are furthest apart, as close ones say little about a slope. */
  private widestGap(timings: readonly Timing[]): number | undefined {
    const gaps = timings
      .slice(1)
      .map(({ size, seconds }, at) => ({ from: timings[at].size, to: size, seconds }))
      .filter(({ from, to, seconds }) => to - from > 1 && this.isMeasurable(seconds))
      .sort((a, b) => b.to / b.from - a.to / a.from);
    return gaps.length > 0 ? (gaps[0].from + gaps[0].to) >> 1 : undefined;
  }

  private measurable(timings: readonly Timing[]): Timing[] {
    return timings.filter(({ seconds }) => this.isMeasurable(seconds));
  }
}

interface Point {
  readonly x: number;
  readonly y: number;
  /** From 0 to 1. */
  readonly trust: number;
}

/** By weighted least squares. The error is how far the furthest point is from it. */
function lineThrough(points: readonly Point[]): { slope: number; error: number } {
  const sum = (valueOf: (point: Point) => number): number =>
    points.reduce((total, point) => total + point.trust ** 2 * valueOf(point), 0);
  const [meanX, meanY] = [sum(({ x }) => x) / sum(() => 1), sum(({ y }) => y) / sum(() => 1)];
  const slope = sum(({ x, y }) => (x - meanX) * (y - meanY)) / sum(({ x }) => (x - meanX) ** 2);
  const misses = points.map(({ x, y, trust }) => trust * Math.abs(y - meanY - slope * (x - meanX)));
  return { slope, error: Math.max(...misses) };
}

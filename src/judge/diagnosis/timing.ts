// Times a program on ever larger inputs, and finds the law that the times follow.
import type { Timing } from '../../core/judging/diagnosis';
import { OutOfTime } from './laboratory';

/** Past this power, doubling says less than the cost of one more item does. */
const HIGHEST_POWER = 5;
/** No power of a size as small as this is enough to take any time. */
const MAX_TINY_SIZE = 30;
/** Methods grow by whole powers, so a slope this near to one is taken for it. */
const NEAR_A_POWER = 0.4;
/** Times are fitted as logarithms, so this is a factor of 2. */
const MAX_ERROR = Math.LN2;
const POINTS_FITTED = 5;
const ENOUGH_SECONDS = 0.5;
const LEAST_MEASURABLE = 0.025;
const CLEAR_OF_START_UP = 2;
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
  /** Of the size; absent where each further item multiplies the time. */
  readonly power?: number;
  /** By which doubling the size, or else one further item, multiplies the time. */
  readonly factor: number;
  secondsAt(size: number): number;
}

/** Takes off each timing what the program needs merely to start. */
export class Stopwatch {
  constructor(readonly startUp: number) {}

  /** Less work than this is lost in the noise of starting. */
  isMeasurable(seconds: number): boolean {
    return seconds - this.startUp >= Math.max(LEAST_MEASURABLE, this.startUp / 2);
  }

  async climb(least: number, most: number, time: Timer): Promise<Climb> {
    const timings: Timing[] = [];
    let firstOver: number | undefined;
    const measure = async (size: number): Promise<void> => {
      const seconds = await time(size);
      if (seconds === undefined) {
        firstOver = Math.min(size, firstOver ?? size);
        return;
      }
      // A timer may give up early until it has seen some work, so that size gets another chance.
      if (this.isMeasurable(seconds) && this.measurable(timings).length === 0)
        firstOver = undefined;
      timings.splice(timings.findLastIndex((each) => each.size < size) + 1, 0, { size, seconds });
    };

    try {
      await measure(least);
      for (let last; (last = timings.at(-1));) {
        if (last.size === most || last.size + 1 >= (firstOver ?? Infinity)) break;
        if (last.seconds - this.startUp >= ENOUGH_SECONDS && this.measurable(timings).length > 1)
          break;
        const stride = this.isMeasurable(last.seconds) ? Math.SQRT2 : 2;
        const halfway = firstOver === undefined ? most : (last.size + firstOver) >> 1;
        await measure(Math.min(Math.ceil(last.size * stride), halfway));
      }
      for (let filled = 0; filled < MAX_FILLED_IN; filled++) {
        const size = this.widestGap(timings);
        if (size === undefined || this.measurable(timings).length >= POINTS_FITTED) break;
        await measure(size);
      }
      await this.timeAgain(timings, time);
    } catch (error) {
      // The timings so far may be enough for a law.
      if (!(error instanceof OutOfTime)) throw error;
    }
    return { timings, firstOver };
  }

  /** Whatever disturbs a run can only slow it, so the shorter of two is the truer. */
  private async timeAgain(timings: Timing[], time: Timer): Promise<void> {
    for (const [at, { size, seconds }] of timings.entries()) {
      if (!this.isMeasurable(seconds)) continue;
      timings[at] = { size, seconds: Math.min(seconds, (await time(size)) ?? seconds) };
    }
  }

  /** There is none unless the last few timings rise, and lie near one curve. */
  lawOf(timings: readonly Timing[]): Law | undefined {
    // Too long a start-up, or a time barely above it, would make the curve steeper than it is.
    const startUp = Math.min(this.startUp, ...timings.map(({ seconds }) => seconds));
    const measurable = this.measurable(timings);
    const clear = measurable.filter(({ seconds }) => seconds >= CLEAR_OF_START_UP * startUp);
    const points = (clear.length >= 3 ? clear : measurable)
      .slice(-POINTS_FITTED)
      .map(({ size, seconds }) => ({ size, work: Math.log(seconds - startUp) }));
    const last = points.at(-1);
    if (!last || points.length < 2) return undefined;
    const byPower = lineThrough(points.map(({ size, work }) => [Math.log(size), work]));
    const byStep = lineThrough(points.map(({ size, work }) => [size, work]));
    const grown = (by: number): number => startUp + Math.exp(last.work + by);

    // Two points lie on any curve, so they count only if they are far too steep for a power.
    if (byPower.slope > HIGHEST_POWER || (byPower.slope > 3 && last.size <= MAX_TINY_SIZE)) {
      if (byStep.error > MAX_ERROR) return undefined;
      return {
        factor: Math.exp(byStep.slope),
        secondsAt: (size) => grown(byStep.slope * (size - last.size)),
      };
    }
    if (points.length < 3 || byPower.error > MAX_ERROR || byPower.slope < 0.5) return undefined;
    const whole = Math.round(byPower.slope);
    const power = Math.abs(byPower.slope - whole) <= NEAR_A_POWER ? whole : byPower.slope;
    return {
      power,
      factor: 2 ** byPower.slope,
      secondsAt: (size) => grown(power * Math.log(size / last.size)),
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

/** By least squares. The error is how far the furthest point is from it. */
function lineThrough(points: readonly (readonly [number, number])[]): {
  slope: number;
  error: number;
} {
  const mean = (values: number[]): number =>
    values.reduce((sum, value) => sum + value) / values.length;
  const [meanX, meanY] = [mean(points.map(([x]) => x)), mean(points.map(([, y]) => y))];
  const centred = points.map(([x, y]) => [x - meanX, y - meanY]);
  const slope = mean(centred.map(([x, y]) => x * y)) / mean(centred.map(([x]) => x * x));
  return { slope, error: Math.max(...centred.map(([x, y]) => Math.abs(y - slope * x))) };
}

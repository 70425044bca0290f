import { clamp } from '../numbers';

const MAX_STOPS = 10_000n;

/** Between a scrubber's stops and a trace's steps: milestones are evenly apart, and so are the steps between two. */
export class Scale {
  readonly stops: number;
  private readonly knots: readonly bigint[];
  private readonly stopsBetween: bigint;

  constructor(steps: bigint, milestones: readonly bigint[] = []) {
    this.knots = [0n, ...milestones.filter((step) => step > 0n && step < steps), steps];
    const stretches = BigInt(this.knots.length - 1);
    this.stopsBetween = clamp(steps, 1n, MAX_STOPS / stretches);
    this.stops = Number(this.stopsBetween * stretches);
  }

  stopOf(step: bigint): number {
    const { knots, stopsBetween } = this;
    const stretch = knots.findLastIndex((knot) => knot <= step);
    if (stretch === knots.length - 1) return step === 0n ? 0 : this.stops;
    const length = knots[stretch + 1] - knots[stretch];
    const within = ((step - knots[stretch]) * stopsBetween + length / 2n) / length;
    return stretch * Number(stopsBetween) + Number(within);
  }

  stepAt(stop: number): bigint {
    const { knots, stopsBetween } = this;
    const stretch = Math.floor(stop / Number(stopsBetween));
    const length = (knots[stretch + 1] ?? knots[stretch]) - knots[stretch];
    return knots[stretch] + ((BigInt(stop) % stopsBetween) * length) / stopsBetween;
  }
}

import type { Checkpoint } from '../../core/problem';
import type { Walkthrough } from '../../core/walkthrough';
import { type Augmentation, planFor } from './plan';
import { type Connection, latestOf, type Venue } from './venue';

export interface LaptopsData {
  readonly overview: {
    readonly venue: Venue;
    readonly answer: number;
    readonly bottleneck: readonly number[];
  };
  /** The laptops that have power so far. */
  readonly position: readonly Connection[];
  /** Null for the last step: the search that finds no path, and so proves the answer. */
  readonly move: Augmentation | null;
}

export function walkthroughOf(venue: Venue, checkpoint?: Checkpoint): Walkthrough<LaptopsData> {
  const { augmentations, bottleneck } = planFor(venue, checkpoint);
  const moves = [...augmentations, null];
  return {
    steps: BigInt(moves.length),
    overview: { venue, answer: venue.plugs.length - augmentations.length, bottleneck },
    page: (step, count) => ({
      position: latestOf(moves.slice(0, Number(step)).flatMap((move) => move?.changes ?? [])),
      moves: moves.slice(Number(step), Number(step) + count),
    }),
  };
}

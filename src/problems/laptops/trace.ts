import type { Trace } from '../../core/trace';
import type { Augmentation, Plan } from './plan';
import { type Connection, latestOf, type LaptopsCase } from './case';

export interface LaptopsData {
  readonly overview: {
    readonly laptopsCase: LaptopsCase;
    readonly answer: number;
    readonly bottleneck: readonly number[];
  };
  /** The laptops that have power so far. */
  readonly position: readonly Connection[];
  /** Null for the last step: the search that finds no path, and so proves the answer. */
  readonly move: Augmentation | null;
}

export function traceOf(laptopsCase: LaptopsCase, plan: Plan): Trace<LaptopsData> {
  const { augmentations, bottleneck } = plan;
  const moves = [...augmentations, null];
  return {
    steps: BigInt(moves.length),
    overview: { laptopsCase, answer: laptopsCase.plugs.length - augmentations.length, bottleneck },
    page: (step, count) => ({
      position: latestOf(moves.slice(0, Number(step)).flatMap((move) => move?.changes ?? [])),
      moves: moves.slice(Number(step), Number(step) + count),
    }),
  };
}

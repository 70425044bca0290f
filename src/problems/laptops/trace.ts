import * as v from 'valibot';
import { type Question, question, type Trace } from '../common/trace';

import { type Outlook, outlookOf } from './game';
import type { Augmentation, Plan } from './plan';
import { type Connection, latestOf, type LaptopsCase } from './case';
import type { Pairing } from './routes';
import { type Group, independentGroups } from './shortage';

export interface LaptopsData {
  readonly overview: {
    readonly laptopsCase: LaptopsCase;
    readonly answer: number;
    readonly bottleneck: readonly number[];
    readonly groups: readonly Group[];
  };
  /** The laptops that have power so far. */
  readonly position: readonly Connection[];
  /** Null for the last step: the search that finds no path, and so proves the answer. */
  readonly move: Augmentation | null;
  readonly questions: { readonly outlook: Question<Pairing[], Outlook> };
}

export function traceOf(laptopsCase: LaptopsCase, plan: Plan): Trace<LaptopsData> {
  const { augmentations, bottleneck } = plan;
  const moves = [...augmentations, null];
  const Pairings = v.array(
    v.object({ laptop: indexIn(laptopsCase.plugs), outlet: indexIn(laptopsCase.outlets) }),
  );
  return {
    steps: BigInt(moves.length),
    overview: {
      laptopsCase,
      answer: laptopsCase.plugs.length - augmentations.length,
      bottleneck,
      groups: independentGroups(laptopsCase, bottleneck),
    },
    questions: { outlook: question(Pairings, (plugged) => outlookOf(laptopsCase, plugged)) },
    page: (step, count) => ({
      position: latestOf(moves.slice(0, Number(step)).flatMap((move) => move?.changes ?? [])),
      moves: moves.slice(Number(step), Number(step) + count),
    }),
  };
}

function indexIn({ length }: readonly number[]): v.GenericSchema<number> {
  return v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(length - 1));
}

import type { Solution } from '../common/definition';
import { once } from '../../base/work';
import { methodOf } from './method/trace';
import { movesText } from './moves-text';
import { planning } from './plan';
import { type Stack, startOf } from './position';
import { replayOf, traceOf } from './trace';
import type { TanoiTypes } from './types';

export function solutionOf(stack: Stack): Solution<TanoiTypes> {
  const plan = once(() => planning(startOf(stack)));
  return {
    *answer() {
      return (yield* plan()).length;
    },
    *explain() {
      return { answer: String((yield* plan()).length) };
    },
    traces: {
      solution: once(function* () {
        return traceOf(stack, yield* plan());
      }),
      method: once(function* () {
        return methodOf(yield* plan());
      }),
    },
    moves: {
      *output() {
        return movesText(yield* plan());
      },
      *replay(recorded) {
        return replayOf(stack, yield* plan(), recorded);
      },
    },
  };
}

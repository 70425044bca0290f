import type { Solution } from '../common/definition';
import { once, ready } from '../../base/work';
import { type Board, pegsOn } from './board';
import { methodOf } from './method/trace';
import { bestJumps, fewestPegs } from './solve';
import { traceOf } from './trace';
import type { PegTypes } from './types';

export function solutionOf(board: Board): Solution<PegTypes> {
  return {
    answer: () => ready(fewestPegs(board)),
    explain() {
      const moves = bestJumps(board).map(([from, to]) => [from + 1, to + 1]);
      return ready({ answer: pegsOn(board) - moves.length, moves });
    },
    traces: {
      solution: once(() => ready(traceOf(board))),
      method: once(() => ready(methodOf(board, true))),
      methodWithoutMemo: once(() => ready(methodOf(board, false))),
    },
  };
}

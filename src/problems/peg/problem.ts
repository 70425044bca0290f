// Puts the parts of Peg Removal together.
import * as v from 'valibot';
import { replace } from '../../base/text/span';
import { counted, shortened } from '../../base/text/words';
import { UserError } from '../../base/user-error';
import { once, ready } from '../../base/work';
import { defineProblem, type Editing, type Solution } from '../common/definition';
import { ASSIGNMENT_HOLES, type Board, EMPTY, PEG, pegsOn } from './board';
import { pegInfo } from './info';
import { methodOf, type PegMethodData } from './learn';
import { format, holesIn, respelled } from './parse';
import { bestJumps, fewestPegs } from './solve';
import { type PegData, traceOf } from './trace';

export interface PegTypes {
  readonly case: Board;
  readonly answer: number;
  readonly change: PegChange;
  readonly traces: {
    readonly solution: PegData;
    readonly method: PegMethodData;
    readonly methodWithoutMemo: PegMethodData;
  };
}

const Change = v.object({ toggle: v.pipe(v.number(), v.integer()) });
type PegChange = v.InferOutput<typeof Change>;

export const editing: Editing<PegChange> = {
  changes: Change,
  newCase: EMPTY.repeat(ASSIGNMENT_HOLES),
  edit(text, { toggle }) {
    const hole = holesIn(text)[toggle];
    if (!hole) throw new UserError('There is no such hole.');
    return [replace(hole, respelled(text[hole.start]) === PEG ? EMPTY : PEG)];
  },
};

export const problem = defineProblem<PegTypes>(pegInfo, {
  format,
  solve: solutionOf,
  describe: (board, answer) => ({
    answer: `${counted(answer, 'peg')} left · ${counted(pegsOn(board) - answer, 'jump')}`,
    preview: shortened(board, 20),
  }),
  editing,
});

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

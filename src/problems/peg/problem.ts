import { defineProblem } from '../common/definition';
import { counted, shortened } from '../../base/text/words';
import { pegsOn } from './board';
import { editing } from './edit';
import { pegInfo } from './info';
import { format } from './reading';
import { solutionOf } from './solution';
import type { PegTypes } from './types';

export const problem = defineProblem<PegTypes>(pegInfo, {
  format,
  solve: solutionOf,
  describe: (board, answer) => ({
    answer: `${counted(answer, 'peg')} left · ${counted(pegsOn(board) - answer, 'jump')}`,
    preview: shortened(board, 20),
  }),
  editing,
});

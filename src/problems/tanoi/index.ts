import { defineProblem } from '../../core/problem';
import { counted } from '../../core/text/words';
import { editing } from './edit';
import { tanoiInfo } from './info';
import { format } from './reading';
import { solutionOf } from './solution';
import type { TanoiTypes } from './types';

export const tanoi = defineProblem<TanoiTypes>(tanoiInfo, {
  format,
  solve: solutionOf,
  describe: (stack, answer) => ({
    answer: counted(answer, 'move'),
    preview: counted(stack.length, 'disk'),
  }),
  editing,
});

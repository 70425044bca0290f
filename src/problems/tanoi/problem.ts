import { defineProblem } from '../common/definition';
import { counted } from '../../base/text/words';
import { editing } from './edit';
import { tanoiInfo } from './info';
import { format } from './reading';
import { solutionOf } from './solution';
import type { TanoiTypes } from './types';

export const problem = defineProblem<TanoiTypes>(tanoiInfo, {
  format,
  solve: solutionOf,
  describe: (stack, answer) => ({
    answer: counted(answer, 'move'),
    preview: counted(stack.length, 'disk'),
  }),
  editing,
});

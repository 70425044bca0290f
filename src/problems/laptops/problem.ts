import { defineProblem } from '../common/definition';
import { counted, grouped } from '../../base/text/words';
import { editing } from './edit';
import { laptopsInfo } from './info';
import { sectionsOf } from './lines';
import { format } from './reading';
import { solutionOf } from './solution';
import { tokensOf } from './tokens';
import type { LaptopsTypes } from './types';

export const problem = defineProblem<LaptopsTypes>(laptopsInfo, {
  format,
  solve: solutionOf,
  describe: ({ outlets, plugs, adaptors }, answer) => ({
    answer: `${grouped(answer)} of ${counted(plugs.length, 'laptop')} without power`,
    preview: `${counted(outlets.length, 'outlet')}, ${counted(adaptors.length / 2, 'adaptor')}`,
  }),
  editing,
  sections: sectionsOf,
  tokens: tokensOf,
});

import type { ProblemInfo } from '../common/definition';

export const tanoiInfo: ProblemInfo = {
  id: 'tanoi',
  title: 'Hower of Tanoi',
  sample: '2\n2\n1\n',
  holdsManyCases: false,
  programs: [{ name: 'tanoi' }],
};

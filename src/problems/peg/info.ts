import type { ProblemInfo } from '../common/definition';

export const pegInfo: ProblemInfo = {
  id: 'peg',
  title: 'Peg Removal',
  sample: '5\n--ooo--oo---\nooooo-----oo\noooooooooooo\n-o-----oo---\n-oo-oo-oo---\n',
  holdsManyCases: true,
  programs: [{ name: 'peg' }],
};

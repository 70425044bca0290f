import type { ProblemInfo } from '../common/definition';

const SAMPLE = [
  '2',
  '3/NZ/British/British/3/NZ/British/NZ/2/NZ American/American British',
  '4/A/B/C/D/5/B/C/B/B/X/3/B X/A X/X D/',
];

export const laptopsInfo: ProblemInfo = {
  id: 'laptops',
  title: 'UN Laptops',
  sample: SAMPLE.join('/').replaceAll('/', '\n'),
  holdsManyCases: true,
  programs: [
    { name: 'laptops' },
    { name: 'laptopsE', skippedGroups: ['hard'] },
    { name: 'laptopsH' },
  ],
};

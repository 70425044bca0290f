import type { Problem } from '../../core/problem';
import { linesIn } from '../../core/text/scanner';
import { counted, grouped } from '../../core/text/words';
import { editCase } from './edit';
import { fewestUnpowered } from './flow';
import { hoverAt } from './hover';
import { sectionsOf, wordsOf } from './lines';
import { planFor } from './plan';
import { readCases, TITLE, caseAt } from './read';
import type { LaptopsCase } from './case';
import { traceOf } from './trace';

const SAMPLE = [
  '2',
  '3/NZ/British/British/3/NZ/British/NZ/2/NZ American/American British',
  '4/A/B/C/D/5/B/C/B/B/X/3/B X/A X/X D/',
];

export const laptops: Problem<LaptopsCase> = {
  id: 'laptops',
  title: TITLE,
  sample: SAMPLE.join('/').replaceAll('/', '\n'),
  newCase: '1\nA\n1\nB\n1\nB A',
  lineEnds: ['\n'],

  read: readCases,
  caseAt: caseAt,
  tidy: (text, span) => Array.from(linesIn(text, span), (line) => wordsOf(text, line).join(' ')),

  answer: fewestUnpowered,
  size: ({ plugs }) => plugs.length,
  describe: (answer, total) => `${grouped(answer)} of ${counted(total, 'laptop')} without power`,
  preview: ({ outlets, adaptors }) =>
    `${counted(outlets.length, 'outlet')}, ${counted(adaptors.length / 2, 'adaptor')}`,
  explain(laptopsCase) {
    const { connections, bottleneck } = planFor(laptopsCase);
    return {
      answer: laptopsCase.plugs.length - connections.length,
      connections: connections.map(({ laptop, outlet, adaptors }) => ({
        laptop: laptop + 1,
        outlet: outlet + 1,
        adaptors: adaptors.map((adaptor) => adaptor + 1),
      })),
      bottleneck: bottleneck.map((type) => laptopsCase.names[type]),
    };
  },

  trace: traceOf,
  edit: editCase,
  sections: sectionsOf,
  hover: hoverAt,
};

import type { Problem } from '../../core/problem';
import { linesIn } from '../../core/scanner';
import { counted, grouped } from '../../core/words';
import { editVenue } from './edit';
import { fewestUnpowered } from './flow';
import { hoverAt } from './hover';
import { sectionsOf, wordsOf } from './lines';
import { planFor } from './plan';
import { readVenues, TITLE, venueAt } from './read';
import type { Venue } from './venue';
import { walkthroughOf } from './walkthrough';

const SAMPLE = [
  '2',
  '3/NZ/British/British/3/NZ/British/NZ/2/NZ American/American British',
  '4/A/B/C/D/5/B/C/B/B/X/3/B X/A X/X D/',
];

export const laptops: Problem<Venue> = {
  id: 'laptops',
  title: TITLE,
  sample: SAMPLE.join('/').replaceAll('/', '\n'),
  newCase: '1\nA\n1\nB\n1\nB A',
  lineEnds: ['\n'],

  read: readVenues,
  caseAt: venueAt,
  tidy: (text, span) => Array.from(linesIn(text, span), (line) => wordsOf(text, line).join(' ')),

  answer: fewestUnpowered,
  size: ({ plugs }) => plugs.length,
  describe: (answer, total) => `${grouped(answer)} of ${counted(total, 'laptop')} without power`,
  preview: ({ outlets, adaptors }) =>
    `${counted(outlets.length, 'outlet')}, ${counted(adaptors.length / 2, 'adaptor')}`,
  explain(venue) {
    const { connections, bottleneck } = planFor(venue);
    return {
      answer: venue.plugs.length - connections.length,
      connections: connections.map(({ laptop, outlet, adaptors }) => ({
        laptop: laptop + 1,
        outlet: outlet + 1,
        adaptors: adaptors.map((adaptor) => adaptor + 1),
      })),
      bottleneck: bottleneck.map((type) => venue.names[type]),
    };
  },

  walkthrough: walkthroughOf,
  edit: editVenue,
  sections: sectionsOf,
  hover: hoverAt,
};

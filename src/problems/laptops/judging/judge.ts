import { countedLines } from '../../../base/lists';
import { counted, grouped, listed } from '../../../base/text/words';
import { AnswerChecker } from '../../common/judging/answer-checker';
import type { CaseGenerator, CaseWords, Judging } from '../../common/judging/judging';
import { chainText, type LaptopsCase } from '../case';
import { laptopsHypotheses } from '../diagnosis';
import { bestWiringOf } from '../diagnosis/contrast';
import { problem } from '../problem';
import { bottleneckSentence } from '../shortage';
import { planFor } from '../solve';
import { caseOf, type Draft, draftOf, draftText, simplerDrafts } from './draft';
import * as large from './large-cases';
import * as small from './small-cases';
import { crowds, largeContests, smallContests } from './small-cases';

const laptopsWords: CaseWords<LaptopsCase> = {
  labelled(laptopsCase) {
    const { outlets, plugs, adaptors } = draftOf(laptopsCase);
    return [
      `Outlets:  ${outlets.join(', ')}`,
      `Laptops:  ${plugs.join(', ')}`,
      `Adaptors: ${adaptors.map(([from, to]) => `${from} → ${to}`).join(', ')}`,
    ];
  },

  summary({ outlets, plugs, adaptors, names }) {
    const lists = [
      counted(outlets.length, 'outlet'),
      counted(plugs.length, 'laptop'),
      counted(adaptors.length / 2, 'adaptor'),
    ];
    return `${listed(lists, 'and')}, of ${counted(names.length, 'type')}`;
  },

  *solution(laptopsCase) {
    const { names, plugs, outlets } = laptopsCase;
    const { connections, bottleneck } = planFor(laptopsCase);
    const byLaptop = new Map(connections.map((connection) => [connection.laptop, connection]));
    for (const [laptop, type] of plugs.entries()) {
      const who = `Laptop ${grouped(laptop + 1)} (${names[type]})`;
      const connection = byLaptop.get(laptop);
      if (!connection) {
        yield `${who} has no power.`;
        continue;
      }
      const { outlet, adaptors } = connection;
      const way = adaptors.length === 0 ? 'as it is' : `by ${chainText(laptopsCase, connection)}`;
      yield `${who} takes outlet ${grouped(outlet + 1)} (${names[outlets[outlet]]}) ${way}.`;
    }
    const unpowered = grouped(plugs.length - connections.length);
    yield connections.length === plugs.length
      ? 'Every laptop has power.'
      : `No plan leaves fewer than ${unpowered} without power: ${bottleneckSentence(laptopsCase, bottleneck)}.`;
  },
};

function laptopsCases(recipe: CaseGenerator<Draft>): CaseGenerator<LaptopsCase> {
  return (random) => recipe(random).map(caseOf);
}

/** The easy tests of the suite keep within these. */
const EASY_MOST = { items: 10, adaptors: 15 };

const fullSize = laptopsCases((random) => [
  large.fullSize(random, 1500, 1),
  large.fullSize(random, 600, 20),
  large.fullSize(random, 200, 50),
]);

export const judging: Judging<LaptopsCase> = {
  problem,
  presets: {
    easy: laptopsCases((random) => small.smallCases(random, 5)),
    hard: fullSize,
    edge: laptopsCases(() => [
      ...small.COUNTS,
      ...small.ADAPTOR_RULES,
      ...small.CHOICES,
      ...small.NAMES,
    ]),
  },
  suite: [
    { name: 'smallest', generate: laptopsCases(() => small.SMALLEST) },
    { name: 'counts', generate: laptopsCases(() => small.COUNTS) },
    { name: 'adaptor-rules', generate: laptopsCases(() => small.ADAPTOR_RULES) },
    { name: 'choice-of-outlet', generate: laptopsCases(() => small.CHOICES) },
    { name: 'type-names', generate: laptopsCases(() => small.NAMES) },
    { name: 'independent-cases', generate: laptopsCases(() => small.LEFTOVERS) },
    { name: 'random', generate: laptopsCases((random) => small.smallCases(random, 100)) },
    { name: 'lopsided', isHard: true, generate: laptopsCases(large.lopsided) },
    {
      name: 'crowded-adaptor',
      isHard: true,
      generate: laptopsCases(() => [large.crowdedAdaptor()]),
    },
    {
      name: 'longest-chain',
      isHard: true,
      generate: laptopsCases((random) => [large.longestChain(random)]),
    },
    {
      name: 'longest-reshuffle',
      isHard: true,
      generate: laptopsCases(() => [large.longestReshuffle()]),
    },
    {
      name: 'most-types',
      isHard: true,
      slownessOnlyWarns: true,
      generate: laptopsCases((random) => [large.mostTypes(random, 0), large.mostTypes(random, 40)]),
    },
    { name: 'full-size', isHard: true, generate: fullSize },
    // New tests go last, as the files that `generate --suite` writes are numbered.
    { name: 'crowds-making-room', generate: laptopsCases(crowds) },
    { name: 'rules-of-thumb', generate: laptopsCases(smallContests) },
    { name: 'large-contests', isHard: true, generate: laptopsCases(largeContests) },
    {
      name: 'late-types',
      isHard: true,
      slownessOnlyWarns: true,
      generate: laptopsCases(() => [large.lateTypes()]),
    },
  ],
  densest: [
    {
      name: 'many-routes',
      isHard: true,
      slownessOnlyWarns: true,
      generate: laptopsCases((random) => [large.manyRoutes(random)]),
    },
    {
      name: 'densest',
      isHard: true,
      slownessOnlyWarns: true,
      generate: laptopsCases((random) => [
        large.oneType(),
        large.oneCycle(random),
        large.staircase(random),
      ]),
    },
  ],

  write: (cases) =>
    `${countedLines(cases.map((laptopsCase) => draftText(draftOf(laptopsCase))))}\n`,
  checker: (input) => new AnswerChecker(input),
  *simpler(laptopsCase) {
    for (const draft of simplerDrafts(draftOf(laptopsCase))) yield caseOf(draft);
  },

  isHard: ({ outlets, plugs, adaptors }) =>
    Math.max(outlets.length, plugs.length) > EASY_MOST.items ||
    adaptors.length / 2 > EASY_MOST.adaptors,

  words: laptopsWords,
  figure: (laptopsCase) => bestWiringOf(draftOf(laptopsCase)),
  hypotheses: laptopsHypotheses,
};

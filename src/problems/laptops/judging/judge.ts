import { AnswerChecker } from '../../common/judging/answer-checker';
import type { Judging, Recipe } from '../../common/judging/judging';
import { countedLines } from '../../common/judging/lists';
import { problem } from '../problem';
import type { LaptopsCase } from '../case';
import { laptopsDiagnosing } from '../diagnosis';
import { crowds, largeContests, smallContests } from './contests';
import { type Draft, draftOf, draftText, caseOf } from './draft';
import * as large from './large-cases';
import { simplerDrafts } from './simpler';
import * as small from './small-cases';
import { laptopsWords } from './words';

function laptopsCases(recipe: Recipe<Draft>): Recipe<LaptopsCase> {
  return (random) => recipe(random).map(caseOf);
}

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
    { name: 'smallest', recipe: laptopsCases(() => small.SMALLEST) },
    { name: 'counts', recipe: laptopsCases(() => small.COUNTS) },
    { name: 'adaptor-rules', recipe: laptopsCases(() => small.ADAPTOR_RULES) },
    { name: 'choice-of-outlet', recipe: laptopsCases(() => small.CHOICES) },
    { name: 'type-names', recipe: laptopsCases(() => small.NAMES) },
    { name: 'independent-cases', recipe: laptopsCases(() => small.LEFTOVERS) },
    { name: 'random', recipe: laptopsCases((random) => small.smallCases(random, 100)) },
    { name: 'lopsided', isHard: true, recipe: laptopsCases(large.lopsided) },
    { name: 'crowded-adaptor', isHard: true, recipe: laptopsCases(() => [large.crowdedAdaptor()]) },
    {
      name: 'longest-chain',
      isHard: true,
      recipe: laptopsCases((random) => [large.longestChain(random)]),
    },
    {
      name: 'longest-reshuffle',
      isHard: true,
      recipe: laptopsCases(() => [large.longestReshuffle()]),
    },
    {
      name: 'most-types',
      isHard: true,
      slownessOnlyWarns: true,
      recipe: laptopsCases((random) => [large.mostTypes(random, 0), large.mostTypes(random, 40)]),
    },
    { name: 'full-size', isHard: true, recipe: fullSize },
    // New tests go last, as the files that `generate --suite` writes are numbered.
    { name: 'crowds-making-room', recipe: laptopsCases(crowds) },
    { name: 'rules-of-thumb', recipe: laptopsCases(smallContests) },
    { name: 'large-contests', isHard: true, recipe: laptopsCases(largeContests) },
    {
      name: 'late-types',
      isHard: true,
      slownessOnlyWarns: true,
      recipe: laptopsCases(() => [large.lateTypes()]),
    },
  ],
  densest: [
    {
      name: 'many-routes',
      isHard: true,
      slownessOnlyWarns: true,
      recipe: laptopsCases((random) => [large.manyRoutes(random)]),
    },
    {
      name: 'densest',
      isHard: true,
      slownessOnlyWarns: true,
      recipe: laptopsCases((random) => [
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

  words: laptopsWords,
  diagnosing: laptopsDiagnosing,
};

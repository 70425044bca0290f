import { AnswerChecker } from '../../../core/judging/answer-checker';
import type { Judging, Recipe } from '../../../core/judging/judging';
import { countedLines } from '../../../core/judging/lists';
import { laptops } from '..';
import type { Venue } from '../venue';
import { type Draft, draftOf, draftText, venueOf } from './draft';
import * as large from './large-cases';
import { simplerDrafts } from './simpler';
import * as small from './small-cases';

function venues(recipe: Recipe<Draft>): Recipe<Venue> {
  return (random) => recipe(random).map(venueOf);
}

const fullSize = venues((random) => [
  large.fullSize(random, 1500, 1),
  large.fullSize(random, 600, 20),
  large.fullSize(random, 200, 50),
]);

export const laptopsJudging: Judging<Venue> = {
  problem: laptops,
  programs: [{ name: 'laptops' }, { name: 'laptopsE', easyOnly: true }, { name: 'laptopsH' }],
  presets: {
    easy: venues((random) => small.smallCases(random, 5)),
    hard: fullSize,
    edge: venues(() => [...small.COUNTS, ...small.ADAPTOR_RULES, ...small.CHOICES, ...small.NAMES]),
  },
  suite: [
    { name: 'smallest', recipe: venues(() => small.SMALLEST) },
    { name: 'counts', recipe: venues(() => small.COUNTS) },
    { name: 'adaptor-rules', recipe: venues(() => small.ADAPTOR_RULES) },
    { name: 'choice-of-outlet', recipe: venues(() => small.CHOICES) },
    { name: 'type-names', recipe: venues(() => small.NAMES) },
    { name: 'independent-cases', recipe: venues(() => small.LEFTOVERS) },
    { name: 'random', recipe: venues((random) => small.smallCases(random, 100)) },
    { name: 'lopsided', isHard: true, recipe: venues(large.lopsided) },
    { name: 'crowded-adaptor', isHard: true, recipe: venues(() => [large.crowdedAdaptor()]) },
    {
      name: 'longest-chain',
      isHard: true,
      recipe: venues((random) => [large.longestChain(random)]),
    },
    { name: 'longest-reshuffle', isHard: true, recipe: venues(() => [large.longestReshuffle()]) },
    {
      name: 'most-types',
      isHard: true,
      recipe: venues((random) => [large.mostTypes(random, 0), large.mostTypes(random, 40)]),
    },
    { name: 'full-size', isHard: true, recipe: fullSize },
  ],

  write: (cases) => `${countedLines(cases.map((venue) => draftText(draftOf(venue))))}\n`,
  checker: (input) => new AnswerChecker(input),
  *simpler(venue) {
    for (const draft of simplerDrafts(draftOf(venue))) yield venueOf(draft);
  },
};

import { Analysis } from './analysis';
import type { Judging, SuiteTest } from '../problems/common/judging/judging';
import { times } from '../problems/common/judging/lists';
import { DEFAULT_SEED, type Preset } from '../problems/common/judging/presets';
import { Random } from '../problems/common/judging/random';

export function presetInput(judging: Judging, preset: Preset, seed: number): string {
  if (preset === 'sample') return judging.problem.sample;
  return judging.write(judging.presets[preset](new Random(seed)));
}

/** The built-in tests in order. Listing them generates nothing. */
export function suiteOf({ problem, suite }: Judging, easyOnly = false): SuiteTest[] {
  const sample = { name: 'sample', recipe: () => casesOf(new Analysis(problem, problem.sample)) };
  return [sample, ...suite.filter(({ isHard }) => !(isHard && easyOnly))];
}

export function testInput(judging: Judging, test: SuiteTest, seed = DEFAULT_SEED): string {
  return judging.write(test.recipe(new Random(seed)));
}

export function casesOf<Case>(input: Analysis<Case>): Case[] {
  return times(input.cases.length, (index) => input.caseAt(index));
}

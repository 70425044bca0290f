import type { Judging } from '../core/judging/judging';
import { laptopsJudging } from './laptops/judging';
import { pegJudging } from './peg/judging';
import { problemById } from './registry';
import { tanoiJudging } from './tanoi/judging';

/** Apart from the problems' own registry, so that solving never pays to load it. */
export const judgings: readonly Judging[] = [pegJudging, laptopsJudging, tanoiJudging];

export function judgingOf(problem: string): Judging {
  const wanted = problemById(problem);
  return judgings.find((each) => each.problem === wanted)!;
}

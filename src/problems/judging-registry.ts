import type { Judging } from '../core/judging/judging';
import { Refusal } from '../core/limits';
import { laptopsJudging } from './laptops/judging';
import { pegJudging } from './peg/judging';
import { tanoiJudging } from './tanoi/judging';

/** Apart from the problems' own registry, so that solving never pays to load it. */
export const judgings: readonly Judging[] = [pegJudging, laptopsJudging, tanoiJudging];

/** What a program sets out to solve. */
export interface Task {
  readonly problem: string;
  readonly easyOnly: boolean;
}

export function judgingOf(problem: string): Judging {
  const judging = judgings.find((each) => each.problem.id === problem);
  if (!judging) throw new Refusal(`There is no problem named ${problem}.`);
  return judging;
}

/** The assignment's name may be one word of several, as in `peg_v2.py`, and in any letter case. */
export function taskOfProgram(fileName: string): Task | undefined {
  const words = fileName
    .toLowerCase()
    .replace(/\.\w*$/, '')
    .split(/[^a-z]+/);
  for (const { problem, programs } of judgings) {
    const program = programs.find(({ name }) => words.includes(name.toLowerCase()));
    if (program) return { problem: problem.id, easyOnly: program.easyOnly ?? false };
  }
  return undefined;
}

import type { Judging } from '../core/judging/judging';
import { laptopsJudging } from './laptops/judging';
import { pegJudging } from './peg/judging';
import { problemById } from './registry';
import { tanoiJudging } from './tanoi/judging';

/** Apart from the problems' own registry, so that solving never pays to load it. */
export const judgings: readonly Judging[] = [pegJudging, laptopsJudging, tanoiJudging];

/** What a program sets out to solve. */
export interface Task {
  readonly problem: string;
  readonly easyOnly: boolean;
}

export function judgingOf(problem: string): Judging {
  const wanted = problemById(problem);
  return judgings.find((each) => each.problem === wanted)!;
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

/** For a program whose problem the user has named. */
export function taskFor(fileName: string, problem: string): Task {
  const task = taskOfProgram(fileName);
  return task?.problem === problem ? task : { problem, easyOnly: false };
}

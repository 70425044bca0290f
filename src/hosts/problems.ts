// Turns what a user has named into a problem for the judge.
import type { JudgeProblem } from '../judge/problem';
import { builtInProblem } from '../problems/judging-registry';
import type { Task } from '../problems/tasks';

/** The runner must outlive the problem. */
export async function openProblem({ problem }: Pick<Task, 'problem'>): Promise<JudgeProblem> {
  return builtInProblem(problem);
}

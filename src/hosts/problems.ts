// Turns what a user has named into a problem for the judge.
import { openAssignment } from '../judge/assignment/assignment';
import type { Replacements } from '../judge/assignment/layout';
import type { JudgeProblem } from '../judge/problem';
import { Runner } from '../judge/run/runner';
import { isBuiltIn } from '../problems/catalog';
import { builtInProblem } from '../problems/judging-registry';

/** The runner must outlive the problem. */
export async function openProblem(
  named: string,
  runner: Runner,
  replacements?: Replacements,
): Promise<JudgeProblem> {
  return isBuiltIn(named) ? builtInProblem(named) : openAssignment(named, runner, replacements);
}

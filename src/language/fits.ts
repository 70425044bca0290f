import type { Problem } from '../problems/common/definition';
import { Analysis } from './analysis';

/** Whether a text of unknown kind, or the start of one, reads as a problem's input. */
export function fits(problem: Problem, text: string, isWhole: boolean): boolean {
  const { cases, errors } = new Analysis(problem, text);
  return cases.answer(0) !== undefined && (errors === 0 || !isWhole);
}

import type { CaseAnswer } from '../definition';

/** An input without errors, and the right answer to each of its cases. Cases count from 0. */
export interface SolvedInput<Case = unknown> {
  readonly cases: { readonly length: number; answer(index: number): CaseAnswer | undefined };
  caseAt(index: number): Case;
}

import type { Diagnosis } from './diagnosis';

/** What a program printed for an input, to be shown beside the right answer. */
export interface Attempt {
  /** The program, or the output file. */
  readonly author: string;
  /** What is wrong with it, in a sentence or two. */
  readonly message: string;
  /** The case in question, from 0. */
  readonly caseIndex: number;
  /** Its moves up to and including an illegal one, in the form that `Problem.replay` takes. */
  readonly moves?: Uint8Array;
  /** The step of `moves` at which the fault shows. */
  readonly faultStep?: number;
  /** Why the program is wrong, where experiments have shown it. */
  readonly diagnosis?: Diagnosis;
}

// What goes into the judge and what comes out. All of it can cross to another thread.
import type { Observation } from '../problems/common/judging/black-box';
import type { Check } from '../problems/common/judging/check';
import type { Diagnosis } from '../problems/common/judging/diagnosis';
import type { Limits } from './options';
import type { Command, Usage } from './run/execution';
import type { CompileError, Submission } from './run/program';
import type { Task } from './task';
import type { Warning } from './warning';

export type Group = 'easy' | 'hard';

export type TestRequest = { readonly name: string } & (
  | { readonly kind: 'built-in'; readonly seed?: number }
  /** An input that the user asked for; `file` says where it lies, if it is one of a folder of tests. */
  | { readonly kind: 'given'; readonly text: string | Blob; readonly file?: string }
  /** An input that merely lies beside the program, so it counts only if it is a fair test. */
  | { readonly kind: 'found'; readonly file: string }
);

export interface JudgeRequest extends Task, Submission {
  readonly limits: Limits;
  readonly tests: readonly TestRequest[];
  /** If the tests pass, go on with fresh seeds until one fails or the work is cancelled. */
  readonly keepLooking?: boolean;
  /** For marking: a failure skips no other test of the suite. */
  readonly runsEveryTest?: boolean;
}

export type Verdict = Observation['verdict'];

/** The result of one run on one input. */
export interface Outcome extends Omit<Check, 'verdict'>, Observation, Usage {
  /** The start of the right output; empty when accepted. */
  readonly expectedOutput: string;
  /** Where in the source it crashed, from 1. */
  readonly crashLine?: number;
  /** The output starts with a byte-order mark, which the check overlooks. */
  readonly isMarked?: boolean;
}

export interface Skipped {
  readonly verdict: 'skipped';
  readonly message: string;
}

export type TestResult = { readonly name: string; readonly group: Group } & (Outcome | Skipped);

export type JudgeEvent =
  | { readonly type: 'started'; readonly name: string }
  | { readonly type: 'finished'; readonly result: TestResult }
  /** The last event of a session that was cancelled before its tests were over. */
  | { readonly type: 'cancelled'; readonly report: Report };

export interface Failure {
  /** The test that it is, or was shrunk from. */
  readonly test: string;
  readonly input: string;
  readonly outcome: Outcome;
}

export interface Counterexample extends Failure {
  readonly isShrunk: boolean;
  /** Too large to print, so its file should be offered. */
  readonly isLarge: boolean;
  readonly diagnosis?: Diagnosis;
  /** The input with its parts labelled; a large one is only described. */
  readonly inputInWords: string;
  /** The right plan, jumps or moves; empty where they would not help. */
  readonly solutionInWords: string;
  /** All about it, as text. It is worded by the judge, as an input can have millions of lines. */
  readonly account: string;
}

/** A test in brief. A figure that was not measured is null. */
export interface TestSummary extends Omit<Usage, 'seconds'> {
  readonly name: string;
  readonly group: Group;
  readonly verdict: TestResult['verdict'];
}

export interface Totals {
  readonly passed: number;
  readonly failed: number;
  readonly skipped: number;
}

export interface Report extends Totals {
  /** That of the first failure. It is `skipped` if no test came to a verdict. */
  readonly verdict: TestResult['verdict'] | 'compile error';
  readonly compileError?: CompileError;
  /** Those that were asked for; the totals also count the fresh inputs of `keepLooking`. */
  readonly tests: readonly TestSummary[];
  readonly warnings: readonly Warning[];
  /** Present once a failure has been explained. */
  readonly counterexample?: Counterexample;
  /** The commands with which a user would build and run the program; empty if there are none. */
  readonly byHand: readonly Command[];
}

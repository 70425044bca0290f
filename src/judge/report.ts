// What goes into the judge and what comes out. All of it can cross to another thread.
import type { Blob } from 'node:buffer';
import type { Check } from '../core/judging/check';
import type { Task } from '../problems/judging-registry';
import type { CustomCommands, Limits } from './options';
import type { SourceLine } from './source-lines';

export type TestRequest = { readonly name: string } & (
  | { readonly kind: 'built-in'; readonly seed?: number }
  /** An input that the user asked for. */
  | { readonly kind: 'given'; readonly text: string | Blob }
  /** An input that merely lies beside the program, so it counts only if it is a fair test. */
  | { readonly kind: 'found'; readonly file: string }
);

export interface JudgeRequest extends Task {
  /** The absolute path of the source. */
  readonly file: string;
  readonly commands: CustomCommands;
  readonly limits: Limits;
  readonly tests: readonly TestRequest[];
  /** If the tests pass, go on with fresh seeds until one fails or the work is cancelled. */
  readonly keepLooking?: boolean;
}

type Verdict = Check['verdict'] | 'time limit' | 'output limit' | 'runtime error';

/** The result of one run on one input. */
export interface Outcome extends Omit<Check, 'verdict'> {
  readonly verdict: Verdict;
  readonly seconds: number;
  /** The starts of the right output and of the program's; empty when accepted. */
  readonly expectedOutput: string;
  readonly actualOutput: string;
  readonly stderr: string;
  /** Where in the source it crashed, from 1. */
  readonly crashLine?: number;
}

export interface Skipped {
  readonly verdict: 'skipped';
  readonly message: string;
}

export type TestResult = { readonly name: string } & (Outcome | Skipped);

/** What the judge's reports of progress carry. */
export type News = { readonly started: string } | { readonly finished: TestResult };

export interface CompileError {
  readonly seconds: number;
  readonly output: string;
  readonly errors: readonly SourceLine[];
}

export interface Failure {
  /** The test that it is, or was shrunk from. */
  readonly test: string;
  readonly input: string;
  readonly outcome: Outcome;
}

export interface Counterexample extends Failure {
  readonly isShrunk: boolean;
  /** All about it, as text. It is worded by the judge, as an input can have millions of lines. */
  readonly account: string;
}

export interface Report {
  readonly compileError?: CompileError;
  readonly passed: number;
  readonly failed: number;
  readonly skipped: number;
  /** Present whenever a test failed. */
  readonly counterexample?: Counterexample;
}

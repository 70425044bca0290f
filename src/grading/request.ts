// What goes into marking and what comes out. All of it can cross to another thread.
import type { Limits } from '../judge/limits';
import type { Note } from './note';
import type { Scheme } from './scheme';

export const MAX_JOBS = 256;
export const REPORT_FILE = 'report.html';

export interface MarkRequest {
  /** A zip or a folder. */
  readonly submissions: string;
  readonly out: string;
  readonly scheme: Scheme;
  readonly limits: Limits;
  /** A folder of inputs, in place of the built-in suite. */
  readonly tests?: string;
  readonly seed?: number;
  readonly gradebook?: string;
  /** The title, or part of the title, of the gradebook's column for the marks. */
  readonly column?: string;
  /** One for each core, unless given. */
  readonly jobs?: number;
  readonly isSandboxed: boolean;
}

/** The marks are written as soon as they are known, as the feedback takes longer. */
export interface MarksWritten {
  readonly type: 'marks written';
}

export interface MarkSummary {
  readonly students: number;
  /** Of those whose every task was marked. */
  readonly mean?: number;
  readonly outOf: number;
  /** Identical files count once. */
  readonly programs: number;
  /** How many of those an earlier run had judged. */
  readonly reused: number;
  /** For each reason, how many tasks it kept from being marked. */
  readonly unmarked: readonly { readonly reason: string; readonly tasks: number }[];
  readonly mistakes: readonly { readonly title: string; readonly students: number }[];
  readonly notes: readonly Note[];
  /** The title of the gradebook's column that was filled in. */
  readonly column?: string;
}

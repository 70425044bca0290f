import type { Diagnostics } from './text/diagnostics';
import type { Count } from './reading/header';
import type { Output } from './output';
import type { Span, TextEdit } from './text/span';
import type { Trace } from './trace';

export type Answer = number | bigint;

/** Long work calls this now and then; it throws once the work is no longer wanted. */
export type Checkpoint = () => void;

/** Receives each case in turn: undefined for one that has an error. */
export type CaseVisitor<Case> = (found: Case | undefined, start: number, end: number) => void;

/** A named part of a case, for the outline and for folding. */
export interface Section extends Span {
  readonly name: string;
}

export interface Hover extends Span {
  /** Plain text, a paragraph each. */
  readonly lines: readonly string[];
}

/** All that the editor and the command line know about a problem. */
export interface Problem<Case = unknown> {
  /** Also the file extension, and the value of `--problem`. */
  readonly id: string;
  readonly title: string;
  /** The handout's sample input. */
  readonly sample: string;
  /** The text of a case to add to a file. Absent where a file holds just one. */
  readonly newCase?: string;
  /** The line ends that strict validation accepts. */
  readonly lineEnds: readonly string[];

  /** Never throws. Returns the count that opens the file, if there is a place for one. */
  read(text: string, diagnostics: Diagnostics, visit: CaseVisitor<Case>): Count | undefined;
  /** Reads again a case that `read` gave without error. */
  caseAt(text: string, span: Span): Case;
  /** The case as tidy lines, one item on each. */
  tidy(text: string, span: Span): string[];

  answer(found: Case): Answer;
  /** The one number, besides the answer, that `describe` needs. */
  size(found: Case): number;
  /** The answer in words. */
  describe(answer: Answer, size: number): string;
  /** A few characters that tell a case from its neighbours. */
  preview(found: Case): string;
  /** The case's entry in `solve --json`. */
  explain(found: Case): object;
  /** Present where the output is the moves of the only case, rather than an answer a line. */
  moves?(found: Case): Output;

  trace(found: Case, checkpoint?: Checkpoint): Trace;
  /** Plays a program's own moves, as its check recorded them. */
  replay?(found: Case, moves: Uint8Array): Trace;
  /** Turns a change made in the picture into edits. It comes from a webview, so it is validated. */
  edit(text: string, span: Span, change: unknown): TextEdit[];

  sections?(text: string, span: Span): Section[];
  hover?(text: string, span: Span, offset: number, caseNumber: number): Hover | undefined;
}

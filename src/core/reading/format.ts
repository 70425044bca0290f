import type { Diagnostics } from '../text/diagnostics';
import type { Span } from '../text/span';
import type { Count } from './header';

/** Receives each case in turn: undefined for one that has an error. */
export type CaseVisitor<Case> = (found: Case | undefined, start: number, end: number) => void;

export interface InputFormat<Case = unknown, Answer = unknown> {
  /** The line ends that strict validation accepts. */
  readonly lineEnds: readonly string[];
  /** Never throws. Returns the count that opens the file, if there is a place for one. */
  read(text: string, diagnostics: Diagnostics, visit: CaseVisitor<Case>): Count | undefined;
  /** Reads again a case that `read` gave without error. */
  caseAt(text: string, span: Span): Case;
  quickAnswer?(found: Case): Answer;
  /** A readable case's own text as tidy lines, one item on each. */
  tidy(text: string): string[];
}

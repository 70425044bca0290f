// What a preview tells its webview. It travels as JSON, so steps are decimal strings.
import type { Attempt } from '../../problems/common/judging/attempt';

/** One version of the document, as the picture needs to know it. */
export interface DocumentState {
  /** Names this version in requests and edits. */
  readonly snapshot: number;
  readonly name: string;
  readonly problem: string;
  readonly title: string;
  readonly cases: number;
  readonly holdsManyCases: boolean;
  readonly isEmpty: boolean;
  /** The first error; its line counts from 1. */
  readonly error?: { readonly message: string; readonly line: number; readonly others: number };
  /** Absent while there is an error. */
  readonly outputLines?: string;
  readonly attempt?: Omit<Attempt, 'moves'> & { readonly recordedMoves?: number };
}

export type PreviewEvent =
  | { readonly type: 'document'; readonly document: DocumentState }
  /** There is no document to show, and why. The call `retry` asks for another reading. */
  | { readonly type: 'notice'; readonly message: string }
  /** Cases count from 0. */
  | { readonly type: 'select'; readonly index: number }
  | { readonly type: 'showAttempt' };

/** What a preview should bring into view. */
export interface PreviewTarget {
  /** From 0. */
  readonly caseIndex?: number;
  readonly attempt?: Attempt;
}

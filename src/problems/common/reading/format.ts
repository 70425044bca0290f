import type { Diagnostics, Fix } from '../../../base/text/diagnostics';
import type { Scanner } from '../../../base/text/scanner';
import type { Span } from '../../../base/text/span';

/** A number that says how many things follow it. */
export interface Count extends Span {
  /** Undefined where no usable count is written: the span is then the place for one. */
  readonly value: number | undefined;
}

/** How a problem's input is written: a count, then cases. The core reads the count, and loops. */
export interface InputFormat<Case = unknown, Answer = unknown> {
  /** What the opening count counts. */
  readonly noun: string;
  /** The line ends that strict validation accepts. */
  readonly lineEnds: readonly string[];
  readonly commasSeparate?: boolean;
  /** Whether a word is plainly one of the things that follow the count. */
  isItem(word: string): boolean;
  /** Whether what follows the count is another kind of file, for which one message is enough. */
  isForeign?(ahead: Scanner): boolean;
  reader(context: ReadingContext): CaseReader<Case, Answer>;
  /** A readable case's own text as tidy lines, one item on each. */
  tidy(text: string): string[];
}

export interface ReadingContext {
  /** It stands just after the opening count. */
  readonly scanner: Scanner;
  readonly diagnostics: Diagnostics;
  readonly count: Count;
}

/**
 * - `read`: a case, perhaps with warnings.
 * - `damaged`: a case with an error.
 * - `lost`: a case with an error, after which the next cannot be found.
 * - `stray`: a line that is no case, and has been reported.
 * - `none`: no case follows, and the scanner has not moved.
 */
export type Outcome = 'read' | 'damaged' | 'lost' | 'stray' | 'none';

/**
 * Reads one case after another, and never throws. After an edit the core skips cases that drew no
 * report, so such a case must depend only on its own text and on the first line of the next.
 */
export interface CaseReader<Case = unknown, Answer = unknown> {
  /** Reads up to the scanner's new `end`. The count promises `owed` more cases, this one included. */
  readCase(owed: number): Outcome;
  /** The case that has just been `read`. */
  current(): Case;
  /** Its answer, where that can be had at once, without building the case or a solution. */
  quickAnswer?(): Answer;
  /** Answers up to `most` cases from an offset on, without moving the scanner, if they are that plain. */
  evenRunAt?(start: number, most: number): EvenRun | undefined;
  /** Set once a line might be one case or several, so that no count can be called wrong. */
  readonly isCountInDoubt?: boolean;
  /** Reports what shows only across the cases. `readable` is how many had no error. */
  finish?(readable: number): void;
  /** What to make of text after the last case, where that is no further case. */
  leftover?(): Leftover;
}

/** Cases that draw no report, are evenly spaced, and have answers from 0 to 255. */
export interface EvenRun {
  readonly start: number;
  /** From the start of one to the start of the next, and to its own end. */
  readonly stride: number;
  readonly width: number;
  readonly answers: Uint8Array;
}

export interface Leftover {
  /** Ways to take it into the last case. */
  readonly fixes: readonly Fix[];
  /** Whether removing it may lose something that was meant. */
  readonly holdsData: boolean;
}

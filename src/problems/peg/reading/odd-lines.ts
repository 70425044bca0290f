// Decides what a line is that is no plain board: a board all the same, a stray line, or the end.
import type { ReadingContext } from '../../common/reading/format';
import type { Scanner } from '../../../base/text/scanner';
import type { Line } from '../../../base/text/spaces';
import { ASSIGNMENT_HOLES } from '../board';
import { isBoardLike, wholeBoardIn } from '../spelling';

/** The start of a line tells what it is. */
const LOOKED_AT = 100;
/** A file with no board in so many lines is of another kind, unless it is too short to tell. */
const LINES_WITHOUT_A_BOARD = 6;
const LINES_TO_TELL = 3;

export interface OddLine {
  readonly kind: 'board' | 'stray' | 'end';
  readonly line: Line;
}

/** What the lines from the first that looks like no board to the end of the text amount to. */
interface Rest {
  readonly lastBoardEnd: number;
  /** The count is right if, and only if, all those that look like no board were meant as one. */
  readonly areAllBoards: boolean;
}

export class OddLines {
  private sharedLineEnd = 0;
  private rest: Rest | undefined;

  constructor(private readonly context: ReadingContext) {}

  /** Takes the line that the scanner's word begins, or that word alone if the line is all boards. */
  classify(owed: number): OddLine {
    const { scanner, diagnostics } = this.context;
    const { start, end } = scanner;
    if (!scanner.endsLine && start >= this.sharedLineEnd) {
      this.sharedLineEnd = endOfWholeBoards(scanner.fork(start));
    }
    const isShared = start < this.sharedLineEnd;
    if (isShared) diagnostics.tolerate('shared-line', scanner, 'Each board has a line to itself.');
    const line = isShared ? { start, end, words: 1 } : scanner.restOfLine();
    if (holdsBoard(scanner, line)) return { kind: 'board', line };

    const { lastBoardEnd, areAllBoards } = (this.rest ??= survey(scanner.fork(start), owed));
    if (areAllBoards) return { kind: 'board', line };
    return { kind: start < lastBoardEnd ? 'stray' : 'end', line };
  }
}

export function isForeign(scanner: Scanner): boolean {
  let lines = 0;
  for (; lines < LINES_WITHOUT_A_BOARD && scanner.next(); lines++) {
    // The first word usually tells, which spares reading a very long line to its end.
    const firstWord = { start: scanner.start, end: scanner.end, words: 1 };
    if (holdsBoard(scanner, firstWord) || holdsBoard(scanner, scanner.restOfLine())) return false;
  }
  return lines >= LINES_TO_TELL;
}

function holdsBoard({ text }: Scanner, { start, end }: Line): boolean {
  const written = text.slice(start, Math.min(end, start + LOOKED_AT));
  return isBoardLike(written) || wholeBoardIn(written) !== undefined;
}

function survey(scanner: Scanner, owed: number): Rest {
  let lastBoardEnd = 0;
  let lines = 0;
  let areSingleWords = true;
  for (; scanner.next(); lines++) {
    const line = scanner.restOfLine();
    if (startsAsBoard(scanner, line) || holdsBoard(scanner, line)) lastBoardEnd = line.end;
    else if (line.words > 1) areSingleWords = false;
  }
  return { lastBoardEnd, areAllBoards: areSingleWords && lines === owed };
}

/** Settles nearly all of millions of lines without making a string of each. */
function startsAsBoard({ codes }: Scanner, { start, end }: Line): boolean {
  const isHole = (code: number): boolean => 'o-'.includes(String.fromCharCode(code));
  const isWhole = end - start === ASSIGNMENT_HOLES;
  return isWhole && codes.subarray(start, start + ASSIGNMENT_HOLES / 2).every(isHole);
}

/** The end of the line, if the rest of it holds only words of a whole board's length; else 0. */
function endOfWholeBoards(scanner: Scanner): number {
  while (scanner.next() && scanner.end - scanner.start === ASSIGNMENT_HOLES) {
    if (scanner.endsLine) return scanner.end;
  }
  return 0;
}

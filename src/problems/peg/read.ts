import type { Diagnostics } from '../../core/text/diagnostics';
import {
  checkCount,
  type Count,
  countFix,
  type HeaderFormat,
  readHeader,
  reportForeignFile,
} from '../../core/reading/header';
import type { CaseVisitor, InputFormat } from '../../core/reading/format';
import { Scanner } from '../../core/text/scanner';
import { reportLeftover, reportStrayLine } from '../../core/reading/stray-text';
import type { Span } from '../../core/text/span';
import { counted } from '../../core/text/words';
import { ASSIGNMENT_HOLES, type Board } from './board';
import { fewestPegs } from './solve';
import { onlyHoles } from './spelling';
import { boardAt, cleanBoardAt, inspect, isBoardLike, respellFix } from './read-board';

export const TITLE = 'Peg Removal';

/** How far to look for a board past lines that are none. */
const LINES_AHEAD = 6;

const FORMAT: HeaderFormat = {
  title: TITLE,
  noun: 'board',
  isItem: (word) => /^[oO0\u2010-\u2015\u2212-]+$/.test(word),
};

export function readBoards(
  text: string,
  diagnostics: Diagnostics,
  visit: CaseVisitor<Board>,
): Count | undefined {
  const scanner = new Scanner(text);
  const count = readHeader(scanner, diagnostics, FORMAT);
  if (!count) return undefined;
  // One message serves better than one for each line of a file of another kind.
  if (!isBoardNear(scanner.fork()) && hasLines(scanner.fork(), 3)) {
    reportForeignFile(count, diagnostics, FORMAT);
    return undefined;
  }
  if (!scanner.endsLine && count.end > count.start) tolerateSharedLine(count, diagnostics);

  const expected = count.value ?? Infinity;
  let found = 0;
  let sharedLineEnd = 0;
  const respell = respellFix(text, count, () => scanner.ahead);
  while (found < expected && !scanner.done) {
    const clean = cleanBoardAt(text, scanner.ahead);
    scanner.next(clean?.length);
    const { start, end } = scanner;
    if (clean?.length === end - start && scanner.endsLine) {
      visit(clean, start, end);
      found++;
      continue;
    }
    if (!scanner.endsLine && start >= sharedLineEnd) sharedLineEnd = endOfWholeBoards(text, start);
    const isShared = start < sharedLineEnd;
    if (isShared) tolerateSharedLine(scanner, diagnostics);
    const line = isShared ? { start, end, words: 1 } : scanner.restOfLine();
    // The last word of a file that still owes a board can only have been meant as one.
    if (isBoardLike(text, line) || (scanner.done && line.words === 1)) {
      visit(inspect(text, line, diagnostics, respell), line.start, line.end);
      found++;
    } else if (isBoardNear(scanner.fork())) {
      reportStrayLine(text, line, diagnostics);
    } else {
      scanner.seek(start);
      break;
    }
  }

  // A line that may be one board or several leaves the right count in doubt.
  if (!diagnostics.has('spaces') || count.value === undefined)
    checkCount(text, count, found, 'board', diagnostics);
  const rest = scanner.fork();
  const extra = boardsLeft(rest.fork());
  const recount = extra > 0 ? countFix(count, found + extra) : undefined;
  reportLeftover(rest, diagnostics, `the ${counted(found, 'counted board')}`, recount);
  return count;
}

/** The end of the line, if from `start` on it holds only words of a whole board's length; else 0. */
function endOfWholeBoards(text: string, start: number): number {
  const scanner = new Scanner(text, start);
  while (scanner.next() && scanner.end - scanner.start === ASSIGNMENT_HOLES) {
    if (scanner.endsLine) return scanner.end;
  }
  return 0;
}

function tolerateSharedLine(span: Span, diagnostics: Diagnostics): void {
  diagnostics.tolerate('shared-line', span, 'The count and each board have a line to themselves.');
}

/** How many boards are left, if nothing else is; otherwise 0. */
function boardsLeft(scanner: Scanner): number {
  let boards = 0;
  for (; scanner.next(); boards++) {
    if (!scanner.endsLine || !isBoardLike(scanner.text, scanner)) return 0;
  }
  return boards;
}

function isBoardNear(scanner: Scanner): boolean {
  for (let lines = 0; lines < LINES_AHEAD && scanner.next(); lines++) {
    // The first word usually tells, which spares reading a very long line to its end.
    if (isBoardLike(scanner.text, scanner) || isBoardLike(scanner.text, scanner.restOfLine()))
      return true;
  }
  return false;
}

function hasLines(scanner: Scanner, lines: number): boolean {
  for (; lines > 0 && scanner.next(); lines--) scanner.restOfLine();
  return lines === 0;
}

export const format: InputFormat<Board, number> = {
  read: readBoards,
  caseAt: boardAt,
  quickAnswer: fewestPegs,
  tidy: (text) => [onlyHoles(text)],
  lineEnds: ['\n'],
};

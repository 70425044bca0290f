import type { Findings, Fix } from '../../core/findings';
import {
  checkCount,
  type Count,
  countFix,
  type HeaderFormat,
  readHeader,
  reportForeignFile,
  reportLeftover,
} from '../../core/header';
import { MOST_ITEMS } from '../../core/limits';
import type { CaseVisitor } from '../../core/problem';
import { isSpace, type Line, Scanner, wordsIn } from '../../core/scanner';
import { replace, type Span, textOf } from '../../core/text';
import {
  counted,
  grouped,
  namedCharacter,
  UNDECODABLE,
  UNDECODABLE_MESSAGE,
} from '../../core/words';
import { ASSIGNMENT_HOLES, type Board, EMPTY, PEG } from './board';

export const TITLE = 'Peg Removal';

const PEG_CODE = PEG.charCodeAt(0);
const EMPTY_CODE = EMPTY.charCodeAt(0);
const LOOK_ALIKES = /[O\u2212]/;
const NOT_A_HOLE = /[^oO\u2212\s\u0085\u200b\u2060-]/u;
const HYPHENS = /[\u2010\u2011]/;
const DASHES = /[\u2012-\u2015]/;

const FORMAT: HeaderFormat = {
  title: TITLE,
  noun: 'board',
  // A line of dashes alone may be the underline of a title.
  isItem: (word) => /^[oO0\u2010-\u2015\u2212-]+$/.test(word) && !/^-+$/.test(word),
};

export function readBoards(
  text: string,
  findings: Findings,
  visit: CaseVisitor<Board>,
): Count | undefined {
  const scanner = new Scanner(text);
  const count = readHeader(scanner, findings, FORMAT);
  if (!count) return undefined;
  if (holdsNoBoards(scanner.fork())) {
    reportForeignFile(count, findings, FORMAT);
    return undefined;
  }
  if (!scanner.endsLine && count.end > count.start) tolerateSharedLine(count, findings);

  const expected = count.value ?? Infinity;
  let found = 0;
  let sharedLineEnd = 0;
  const respell = respellFix(text, count, () => scanner.end);
  for (; found < expected && !scanner.done; found++) {
    const clean = cleanBoardAt(text, scanner.ahead);
    scanner.next(clean?.length);
    const { start, end } = scanner;
    if (clean?.length === end - start && scanner.endsLine) {
      visit(clean, start, end);
      continue;
    }
    if (!scanner.endsLine && start >= sharedLineEnd) sharedLineEnd = endOfWholeBoards(text, start);
    const isShared = start < sharedLineEnd;
    if (isShared) tolerateSharedLine(scanner, findings);
    const line = isShared ? { start, end, words: 1 } : scanner.restOfLine();
    visit(inspect(text, line, findings, respell), line.start, line.end);
  }

  checkCount(text, count, found, 'board', findings);
  const rest = scanner.fork();
  const extra = boardsLeft(rest.fork());
  const recount = extra > 0 ? countFix(count, found + extra) : undefined;
  reportLeftover(rest, findings, `the ${counted(found, 'counted board')}`, recount);
  return count;
}

export function boardAt(text: string, span: Span): Board {
  return respelled(textOf(text, span)).replace(/[^o-]/g, '');
}

/** Where each hole of a readable board is in the text. */
export function holeOffsets(text: string, { start, end }: Span): number[] {
  const offsets = Array.from({ length: end - start }, (_, index) => start + index);
  return offsets.filter((offset) => !isSpace(text.charCodeAt(offset)));
}

/** By their pegs as bits, so that millions of boards share 4,096 strings. */
const cleanBoards = new Array<Board | undefined>(1 << ASSIGNMENT_HOLES).fill(undefined);

/** One of the assignment's boards, as nearly all are. It needs no other check. */
function cleanBoardAt(text: string, start: number): Board | undefined {
  const end = start + ASSIGNMENT_HOLES;
  if (end > text.length) return undefined;
  let bits = 0;
  for (let at = start; at < end; at++) {
    const code = text.charCodeAt(at);
    // Without a branch on peg or hole, which no processor could predict.
    const bit = Number(code === PEG_CODE);
    if (code !== EMPTY_CODE + bit * (PEG_CODE - EMPTY_CODE)) return undefined;
    bits = (bits << 1) | bit;
  }
  return (cleanBoards[bits] ??= text.slice(start, end));
}

function inspect(text: string, line: Line, findings: Findings, respell: Fix): Board | undefined {
  const written = textOf(text, line);
  const stranger = NOT_A_HOLE.exec(written);
  if (stranger) {
    if (findings.full) findings.errors++;
    else reportStranger(text, line, stranger, findings);
    return undefined;
  }
  if (line.words === 1 && written.length > MOST_ITEMS) {
    const message = `This board has ${grouped(written.length)} holes; the limit is ${grouped(MOST_ITEMS)}.`;
    findings.error('limit', line, message);
    return undefined;
  }
  const board = /[^o-]/.test(written) ? boardAt(text, line) : written;
  if (line.words > 1 && !checkSpaces(text, line, board, findings)) return undefined;

  const lookAlike = findings.has('look-alike') ? -1 : written.search(LOOK_ALIKES);
  if (lookAlike >= 0) {
    const start = line.start + lookAlike;
    const message = `${namedCharacter(text[start])} is read as "${respelled(text[start])}", here and in the other boards.`;
    findings.warning('look-alike', { start, end: start + 1 }, message, respell);
  }
  if (board.length !== ASSIGNMENT_HOLES && !findings.has('board-length')) {
    const message = `This board has ${counted(board.length, 'hole')}; the assignment's have ${ASSIGNMENT_HOLES}.`;
    findings.warning('board-length', line, message);
  }
  return board;
}

function reportStranger(
  text: string,
  line: Span,
  match: RegExpExecArray,
  findings: Findings,
): void {
  const [character] = match;
  const start = line.start + match.index;
  const span = { start, end: start + character.length };
  const name = namedCharacter(character);
  const swap = (replacement: string): Fix => ({
    title: `Replace ${name} with "${replacement}" on this board`,
    edits: () => [replace(line, textOf(text, line).replaceAll(character, replacement))],
  });
  if (character === '0') {
    const message = 'Is "0" a peg or an empty hole? Write "o" for a peg and "-" for a hole.';
    findings.error('zero', span, message, swap(PEG), swap(EMPTY));
  } else if (DASHES.test(character)) {
    const message = `Is the dash ${name} one hole or two? Word processors turn "--" into it.`;
    findings.error('dash', span, message, swap(EMPTY), swap(EMPTY + EMPTY));
  } else if (character === UNDECODABLE) {
    findings.error('undecodable', span, UNDECODABLE_MESSAGE);
  } else {
    const message = `${name} does not belong on a board: write "o" for a peg and "-" for a hole.`;
    findings.error('character', span, message, ...(HYPHENS.test(character) ? [swap(EMPTY)] : []));
  }
}

/** Pieces that add up to the assignment's length are one board; any others could be several. */
function checkSpaces(text: string, line: Line, board: Board, findings: Findings): boolean {
  if (board.length === ASSIGNMENT_HOLES) {
    findings.tolerate('spaced-board', line, 'A board has no spaces in it.');
    return true;
  }
  const rejoin = (title: string, separator: string): Fix => ({
    title,
    edits: () => {
      const words = [...wordsIn(text, line)].map((word) => textOf(text, word));
      return [replace(line, words.join(separator))];
    },
  });
  findings.error(
    'spaces',
    line,
    'Is this one board or several? A board has no spaces in it, and a line to itself.',
    rejoin('Join into one board', ''),
    rejoin('Put each on its own line', '\n'),
  );
  return false;
}

function respelled(written: string): string {
  return written.replaceAll('O', PEG).replaceAll('\u2212', EMPTY);
}

/** The warning is given once, so its fix has to mend every board. */
function respellFix(text: string, count: Span, endOfBoards: () => number): Fix {
  return {
    title: 'Write "o" and "-" in every board',
    edits: () => {
      const boards = { start: count.end, end: endOfBoards() };
      return [replace(boards, respelled(textOf(text, boards)))];
    },
  };
}

/** The end of the line, if from `start` on it holds only words of a whole board's length; else 0. */
function endOfWholeBoards(text: string, start: number): number {
  const scanner = new Scanner(text, start);
  while (scanner.next() && scanner.end - scanner.start === ASSIGNMENT_HOLES) {
    if (scanner.endsLine) return scanner.end;
  }
  return 0;
}

function tolerateSharedLine(span: Span, findings: Findings): void {
  findings.tolerate('shared-line', span, 'The count and each board have a line to themselves.');
}

/** How many boards are left, if nothing else is; otherwise 0. */
function boardsLeft(scanner: Scanner): number {
  let boards = 0;
  for (; scanner.next(); boards++) {
    if (!scanner.endsLine || NOT_A_HOLE.test(scanner.word)) return 0;
  }
  return boards;
}

/** Several lines, none of them even half like a board: one message serves better than many. */
function holdsNoBoards(scanner: Scanner): boolean {
  let lines = 0;
  for (; lines < 10 && scanner.next(); lines++) {
    const written = textOf(scanner.text, scanner.restOfLine()).slice(0, 100);
    const holes = written.replace(/[^oO\u2010-\u2015\u2212-]|\s/g, '').length;
    if (holes * 4 > written.length || /^[01]{3,}$/.test(written)) return false;
  }
  return lines >= 3;
}

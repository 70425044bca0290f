import type { Diagnostics, Fix } from '../../core/text/diagnostics';
import { MAX_ITEMS } from '../../core/limits';
import { isSpace, type Line, wordsIn } from '../../core/text/scanner';
import { replace, type Span, textOf } from '../../core/text/span';
import {
  counted,
  grouped,
  namedCharacter,
  UNDECODABLE,
  UNDECODABLE_MESSAGE,
} from '../../core/text/words';
import { ASSIGNMENT_HOLES, type Board, EMPTY, PEG } from './board';

const PEG_CODE = PEG.charCodeAt(0);
const EMPTY_CODE = EMPTY.charCodeAt(0);
const LOOK_ALIKES = /[O\u2212]/;
const HOLE_OR_LOOK_ALIKE = /[oO\u2212-]/;
const HYPHENS = /[\u2010\u2011]/;
const DASHES = /[\u2012-\u2015]/;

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
export function cleanBoardAt(text: string, start: number): Board | undefined {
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

/** The board on a line, or undefined after reporting why there is none. */
export function inspect(
  text: string,
  line: Line,
  diagnostics: Diagnostics,
  respell: Fix,
): Board | undefined {
  if (line.end - line.start - (line.words - 1) > MAX_ITEMS || line.words > MAX_ITEMS) {
    diagnostics.error(
      'limit',
      line,
      `This board is longer than the limit of ${grouped(MAX_ITEMS)} holes.`,
    );
    return undefined;
  }
  const written = textOf(text, line);
  const isPlain = !/[^o-]/.test(written);
  const stranger = isPlain ? -1 : firstStranger(written);
  if (stranger >= 0) {
    if (diagnostics.full) diagnostics.errors++;
    else reportStranger(text, line, line.start + stranger, diagnostics);
    return undefined;
  }
  const board = isPlain ? written : boardAt(text, line);
  if (line.words > 1 && !checkSpaces(text, line, board, diagnostics)) return undefined;

  const lookAlike = diagnostics.has('look-alike') ? -1 : written.search(LOOK_ALIKES);
  if (lookAlike >= 0) {
    const start = line.start + lookAlike;
    const message = `${namedCharacter(text[start])} is read as "${respelled(text[start])}", here and in the other boards.`;
    diagnostics.warning('look-alike', { start, end: start + 1 }, message, respell);
  }
  if (board.length !== ASSIGNMENT_HOLES && !diagnostics.has('board-length')) {
    const message = `This board has ${counted(board.length, 'hole')}; the assignment's have ${ASSIGNMENT_HOLES}.`;
    diagnostics.warning('board-length', line, message);
  }
  return board;
}

function firstStranger(written: string): number {
  for (let at = 0; at < written.length; at++) {
    if (!HOLE_OR_LOOK_ALIKE.test(written[at]) && !isSpace(written.charCodeAt(at))) return at;
  }
  return -1;
}

function reportStranger(text: string, line: Span, start: number, diagnostics: Diagnostics): void {
  const character = String.fromCodePoint(text.codePointAt(start) ?? 0);
  const span = { start, end: start + character.length };
  const name = namedCharacter(character);
  const swap = (replacement: string): Fix => ({
    title: `Replace ${name} with "${replacement}" on this board`,
    edits: () => [replace(line, textOf(text, line).replaceAll(character, replacement))],
  });
  if (character === '0') {
    const message = 'Is "0" a peg or an empty hole? Write "o" for a peg and "-" for a hole.';
    diagnostics.error('zero', span, message, swap(PEG), swap(EMPTY));
  } else if (DASHES.test(character)) {
    const message = `Is the dash ${name} one hole or two? Word processors turn "--" into it.`;
    diagnostics.error('dash', span, message, swap(EMPTY), swap(EMPTY + EMPTY));
  } else if (character === UNDECODABLE) {
    diagnostics.error('undecodable', span, UNDECODABLE_MESSAGE);
  } else {
    const message = `${name} does not belong on a board: write "o" for a peg and "-" for a hole.`;
    diagnostics.error(
      'character',
      span,
      message,
      ...(HYPHENS.test(character) ? [swap(EMPTY)] : []),
    );
  }
}

/** Pieces that add up to the assignment's length are one board; any others could be several. */
function checkSpaces(text: string, line: Line, board: Board, diagnostics: Diagnostics): boolean {
  if (board.length === ASSIGNMENT_HOLES) {
    diagnostics.tolerate('spaced-board', line, 'A board has no spaces in it.');
    return true;
  }
  const rejoin = (title: string, separator: string): Fix => ({
    title,
    edits: () => {
      const words = [...wordsIn(text, line)].map((word) => textOf(text, word));
      return [replace(line, words.join(separator))];
    },
  });
  diagnostics.error(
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
export function respellFix(text: string, count: Span, endOfBoards: () => number): Fix {
  return {
    title: 'Write "o" and "-" in every board',
    edits: () => {
      const boards = { start: count.end, end: endOfBoards() };
      return [replace(boards, respelled(textOf(text, boards)))];
    },
  };
}

/** Meant as a board, if perhaps with the wrong characters: mostly holes, or a few symbols repeated. */
export function isBoardLike(text: string, { start, end }: Span): boolean {
  const written = text.slice(start, Math.min(end, start + 100)).replace(/\s/g, '');
  const holes = written.replace(/[^oO\u2010-\u2015\u2212-]/g, '').length;
  return holes * 2 >= written.length || (written.length >= 6 && new Set(written).size <= 3);
}

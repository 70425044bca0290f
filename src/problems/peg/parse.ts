// Reads boards: quickly where they are as the assignment writes them, and with a diagnosis where not.
import { MAX_ITEMS } from '../../base/limits';
import type { Diagnostics, Fix } from '../../base/text/diagnostics';
import type { Scanner } from '../../base/text/scanner';
import {
  CR,
  LF,
  type Line,
  replace,
  SPACES,
  type Span,
  splitWords,
  textOf,
} from '../../base/text/span';
import {
  counted,
  grouped,
  namedCharacter,
  UNDECODABLE,
  UNDECODABLE_MESSAGE,
} from '../../base/text/words';
import type {
  CaseReader,
  EvenRun,
  InputFormat,
  CaseStatus,
  ParseContext,
} from '../common/definition';
import { reportError, strayError } from '../common/input-errors';
import { numberOn } from '../common/slips';
import { ASSIGNMENT_HOLES, type Board, EMPTY, PEG } from './board';
import { fewestPegs, ShortBoards } from './solve';

export const format: InputFormat<Board, number> = {
  noun: 'board',
  lineEnds: ['\n'],
  isItem: (word) =>
    /^[oO0\u2010-\u2015\u2212-]+$/.test(word) || onlyHoles(word).length >= ASSIGNMENT_HOLES - 2,
  isExact: ([count, ...boards]) =>
    numberOn(count) === boards.length && boards.every((words) => WHOLE_BOARD.test(String(words))),
  isForeign,
  reader: (context) => new BoardReader(context),
  tidy: (text) => [onlyHoles(text)],
};

const NO_MASK = -1;

class BoardReader implements CaseReader<Board, number> {
  isCountInDoubt = false;
  private readonly scanner: Scanner;
  private cleanBoards: CleanBoards | undefined;
  private oddLines: OddLines | undefined;
  private shortBoards: ShortBoards | undefined;
  /** The current board: where it starts, and its mask if it is short and plainly written. */
  private start = 0;
  private mask = NO_MASK;

  constructor(private readonly context: ParseContext) {
    this.scanner = context.scanner;
  }

  evenRunAt(start: number, most: number): EvenRun | undefined {
    this.cleanBoards ??= new CleanBoards(this.scanner.codes, this.solver);
    return this.cleanBoards.runAt(start, most);
  }

  current(): Board {
    const written = this.scanner.text.slice(this.start, this.scanner.end);
    return this.mask === NO_MASK ? respelled(onlyHoles(written)) : written;
  }

  quickAnswer(): number {
    if (this.mask === NO_MASK) return fewestPegs(this.current());
    return this.solver.fewestPegs(this.mask);
  }

  readCase(owed: number): CaseStatus {
    const { scanner, context } = this;
    const start = (this.start = scanner.ahead);
    scanner.next();
    const holes = scanner.end - start;
    if (scanner.endsLine && holes <= MAX_ITEMS && this.takePlainWord()) {
      if (holes !== ASSIGNMENT_HOLES) warnOfLength(scanner, holes, context.diagnostics);
      return 'read';
    }

    this.mask = NO_MASK;
    const { kind, line } = (this.oddLines ??= new OddLines(context)).classify(owed);
    if (kind === 'end') {
      scanner.seek(start);
      return 'none';
    }
    if (kind === 'stray') {
      reportError(strayError(scanner.text, line), context.diagnostics);
      return 'stray';
    }
    const verdict = inspect(line, context);
    if (verdict === 'one or several') this.isCountInDoubt = true;
    return verdict === 'readable' ? 'read' : 'damaged';
  }

  /** Made only when needed: a reader that reads one board again wants no answer. */
  private get solver(): ShortBoards {
    return (this.shortBoards ??= new ShortBoards());
  }

  /** Whether the current word is all pegs and holes. If so, and it is short, this sets the mask. */
  private takePlainWord(): boolean {
    const { codes, start, end } = this.scanner;
    let mask = 1;
    for (let at = end - 1; at >= start; at--) {
      if (codes[at] !== Bits.Peg && codes[at] !== Bits.Empty) return false;
      mask = (mask << 1) | Number(codes[at] === Bits.Peg);
    }
    this.mask = end - start <= ASSIGNMENT_HOLES ? mask : NO_MASK;
    return true;
  }
}

// The assignment's own boards, one under another, as nearly all are. They need no other check.

const MAX_RUN = 1 << 15;

class CleanBoards {
  private readonly view: DataView;
  private readonly answers: Uint8Array;

  constructor(
    private readonly codes: Uint8Array,
    private readonly solver: ShortBoards,
  ) {
    this.view = new DataView(codes.buffer, codes.byteOffset, codes.length);
    this.answers = new Uint8Array(Math.min(MAX_RUN, codes.length));
  }

  runAt(start: number, most: number): EvenRun | undefined {
    const { codes } = this;
    const end = start + ASSIGNMENT_HOLES;
    const isCrlf = codes[end] === CR && codes[end + 1] === LF;
    if (!isCrlf && codes[end] !== LF) return undefined;
    const stride = ASSIGNMENT_HOLES + (isCrlf ? 2 : 1);
    const fitting = Math.floor((codes.length - start) / stride);
    const count = this.answerFrom(start, stride, Math.min(most, fitting, MAX_RUN));
    if (count === 0) return undefined;
    return { start, stride, width: ASSIGNMENT_HOLES, answers: this.answers.slice(0, count) };
  }

  /** Four holes at a time, and with no branch on peg or hole, which no processor could predict. */
  private answerFrom(start: number, stride: number, most: number): number {
    const { codes, view, answers, solver } = this;
    const lineEnd = codes[start + ASSIGNMENT_HOLES];
    let count = 0;
    for (let at = start; count < most; at += stride) {
      const left = view.getInt32(at, true);
      const middle = view.getInt32(at + 4, true);
      const right = view.getInt32(at + 8, true);
      const strangers = strangersIn(left) | strangersIn(middle) | strangersIn(right);
      if (
        strangers !== 0 ||
        codes[at + ASSIGNMENT_HOLES] !== lineEnd ||
        codes[at + stride - 1] !== LF
      )
        break;
      const pegs = maskOf(left) | (maskOf(middle) << 4) | (maskOf(right) << 8);
      answers[count++] = solver.fewestPegs((1 << ASSIGNMENT_HOLES) | pegs);
    }
    return count;
  }
}

// Four characters of a board are checked as one number.

/** An enum, because the bundler inlines it: other constants would be loaded in the hot loop. */
const enum Bits {
  Peg = 0x6f,
  Empty = 0x2d,
  EachByte = 0x01010101,
  /** Multiplying by this gathers the lowest bits of four bytes in the top byte. */
  Gather = 0x01020408,
}

/** A 1 in each byte that holds a peg: `o` has bit 1 set, and `-` does not. */
function pegsIn(four: number): number {
  return (four >> 1) & Bits.EachByte;
}

/** 0 if all four are pegs or holes. */
function strangersIn(four: number): number {
  return (
    four ^ (Math.imul(Bits.EachByte, Bits.Empty) + Math.imul(pegsIn(four), Bits.Peg - Bits.Empty))
  );
}

function maskOf(four: number): number {
  return Math.imul(pegsIn(four), Bits.Gather) >>> 24;
}

// Decides what a line is that is no plain board: a board all the same, a stray line, or the end.

/** The start of a line tells what it is. */
const LOOKED_AT = 100;
/** A file with no board in so many lines is of another kind, unless it is too short to tell. */
const LINES_WITHOUT_A_BOARD = 6;
const LINES_TO_TELL = 3;

interface OddLine {
  readonly kind: 'board' | 'stray' | 'end';
  readonly line: Line;
}

/** What the lines from the first that looks like no board to the end of the text amount to. */
interface Rest {
  readonly lastBoardEnd: number;
  /** The count is right if, and only if, all those that look like no board were meant as one. */
  readonly areAllBoards: boolean;
}

class OddLines {
  private sharedLineEnd = 0;
  private rest: Rest | undefined;

  constructor(private readonly context: ParseContext) {}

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

// What to say of a line that is meant as a board.

const HYPHENS = /[\u2010\u2011]/;
const DASHES = /[\u2012-\u2015]/;

function inspect(line: Line, context: ParseContext): 'readable' | 'damaged' | 'one or several' {
  const { scanner, diagnostics } = context;
  if (line.end - line.start - (line.words - 1) > MAX_ITEMS || line.words > MAX_ITEMS) {
    const message = `This board is longer than the limit of ${grouped(MAX_ITEMS)} holes.`;
    diagnostics.error('limit', line, message);
    return 'damaged';
  }
  const written = textOf(scanner.text, line);
  const stranger = STRANGER.exec(written);
  if (stranger) {
    diagnostics.lazyError(() => reportStranger(line, written, stranger, diagnostics));
    return 'damaged';
  }

  const holes = onlyHoles(written).length;
  if (line.words > 1 && holes !== ASSIGNMENT_HOLES) {
    reportPieces(line, written, diagnostics);
    return 'one or several';
  }
  if (line.words > 1) diagnostics.tolerate('spaced-board', line, 'A board has no spaces in it.');
  const lookAlike = written.search(LOOK_ALIKE);
  if (lookAlike >= 0) warnOfLookAlike(line.start + lookAlike, written[lookAlike], context);
  if (holes !== ASSIGNMENT_HOLES) warnOfLength(line, holes, diagnostics);
  return 'readable';
}

function warnOfLength(board: Span, holes: number, diagnostics: Diagnostics): void {
  diagnostics.repeatedWarning(
    'board-length',
    board,
    () => `This board has ${counted(holes, 'hole')}; the assignment's have ${ASSIGNMENT_HOLES}.`,
  );
}

/** The warning is given once, so its fix mends every board. */
function warnOfLookAlike(start: number, character: string, context: ParseContext): void {
  const { scanner, diagnostics, count } = context;
  diagnostics.warning(
    'look-alike',
    { start, end: start + 1 },
    `${namedCharacter(character)} is read as "${respelled(character)}", here and in the other boards.`,
    {
      title: 'Write "o" and "-" in every board',
      edits() {
        // By now the scanner stands after the last board.
        const boards = { start: count.end, end: scanner.ahead };
        return [replace(boards, respelled(textOf(scanner.text, boards)))];
      },
    },
  );
}

function reportStranger(
  line: Span,
  written: string,
  { 0: character, index }: RegExpExecArray,
  diagnostics: Diagnostics,
): void {
  const span = { start: line.start + index, end: line.start + index + character.length };
  const name = namedCharacter(character);
  const report = (code: string, message: string, meanings: readonly string[]): void =>
    diagnostics.error(code, span, message, ...mendsOf(line, written, character, meanings));

  if (character === '0') {
    report('zero', 'Is "0" a peg or an empty hole? Write "o" for a peg and "-" for a hole.', [
      PEG,
      EMPTY,
    ]);
  } else if (DASHES.test(character)) {
    const message = `Is the dash ${name} one hole or two? Word processors turn "--" into it.`;
    report('dash', message, [EMPTY, EMPTY + EMPTY]);
  } else if (character === UNDECODABLE) {
    report('undecodable', UNDECODABLE_MESSAGE, [PEG, EMPTY]);
  } else {
    const message = `${name} does not belong on a board: write "o" for a peg and "-" for a hole.`;
    report('character', message, HYPHENS.test(character) ? [EMPTY] : [PEG, EMPTY]);
  }
}

/** What the character may stand for. The mends that leave a board of the right length come first. */
function mendsOf(
  line: Span,
  written: string,
  character: string,
  meanings: readonly string[],
): Fix[] {
  const name = namedCharacter(character);
  const fix = (title: string, mended: string, isDoubtful = false): Fix => ({
    title,
    edits: () => [replace(line, mended)],
    isDoubtful,
  });
  const board = wholeBoardIn(written);
  if (board !== undefined) return [fix('Keep only the board on this line', board)];

  const fits = (meaning: string): boolean =>
    splitWords(written.replaceAll(character, meaning)).join('').length === ASSIGNMENT_HOLES;
  const fitting = ['', ...meanings].filter(fits);
  return [...new Set([...fitting, ...meanings])].map((meaning) =>
    fix(
      meaning
        ? `Replace ${name} with "${meaning}" on this board`
        : `Remove ${name} from this board`,
      written.replaceAll(character, meaning),
      fitting.length > 0 && !fits(meaning),
    ),
  );
}

/** Pieces that do not add up to the assignment's length could be one board or several. */
function reportPieces(line: Span, written: string, diagnostics: Diagnostics): void {
  const rejoin = (title: string, separator: string): Fix => ({
    title,
    edits: () => [replace(line, splitWords(written).join(separator))],
  });
  diagnostics.error(
    'spaces',
    line,
    'Is this one board or several? A board has no spaces in it, and a line to itself.',
    rejoin('Join into one board', ''),
    rejoin('Put each on its own line', '\n'),
  );
}

// How people write pegs and holes.

/** Characters that can mean only one thing: a capital O, and the minus sign. */
const LOOK_ALIKE = /[O\u2212]/;
/** Any other character but a space. */
const STRANGER = new RegExp(`[^oO\\u2212${SPACES}-]`, 'u');
const WHOLE_BOARD = new RegExp(`^[o-]{${ASSIGNMENT_HOLES}}$`);
const HOLES = /[oO\u2212-]/g;
const NOT_HOLES = /[^oO\u2212-]/g;

export function respelled(written: string): string {
  return written.replaceAll('O', PEG).replaceAll('\u2212', EMPTY);
}

function onlyHoles(written: string): string {
  return written.replace(NOT_HOLES, '');
}

export function holesIn(written: string): Span[] {
  return Array.from(written.matchAll(HOLES), ({ index }) => ({ start: index, end: index + 1 }));
}

/** Meant as a board, if perhaps with the wrong characters: mostly holes, or a few symbols repeated. */
function isBoardLike(line: string): boolean {
  const written = line.replace(/\s/g, '');
  const holes = written.replace(/[^oO\u2010-\u2015\u2212-]/g, '').length;
  return holes * 2 >= written.length || (written.length >= 6 && new Set(written).size <= 3);
}

/** The one whole board on a line that has other words too, such as a label or a comment. */
function wholeBoardIn(line: string): string | undefined {
  const boards = splitWords(line).filter((word) => WHOLE_BOARD.test(word));
  return boards.length === 1 ? boards[0] : undefined;
}

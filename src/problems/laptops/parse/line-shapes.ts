// The lines around a damaged case, reduced to what tells a count from a name, and a name from a label.
import { MAX_ITEMS } from '../../../base/limits';
import type { Scanner } from '../../../base/text/scanner';
import type { SourceText } from '../../../base/text/source';
import { type Line, textOf } from '../../../base/text/span';
import { ADAPTORS, LAPTOPS, OUTLETS, SECTIONS } from '../case';
import { TypeNames } from './type-names';

export interface LineShape extends Line {
  /** The line's value, if it could be a count. */
  readonly value: number | undefined;
  /** The first number anywhere in it. */
  readonly digits: number | undefined;
  /** The line names a type that another line names too, so it is surely data. */
  readonly isKnown: boolean;
  /** The line reads as a label or a comment rather than as names. */
  readonly isLabel: boolean;
  readonly isAllNames: boolean;
}

const HEADING = /\b(outlet|laptop|adapt[eo]r)s?\b/i;

export class LineShapes {
  readonly text: SourceText;
  readonly lines: readonly LineShape[];
  /** By line: how many from it on have as many words as it has, and can be nothing but items. */
  readonly runs: Int32Array;
  /** Whether they go on to the end of the text. */
  readonly isWhole: boolean;
  /** Whether types are named by numbers, as in UVa's data. If not, a lone number is most likely a count. */
  readonly hasNumbersAsNames: boolean;

  constructor(scanner: Scanner) {
    const written = writtenLines(scanner);
    const hasNumbersAsNames = (this.hasNumbersAsNames = usesNumbersAsNames(written, scanner.text));
    for (const line of written) countUses(line, hasNumbersAsNames);
    this.lines = written.map((line) => shapeOf(line, hasNumbersAsNames));
    this.runs = runsOf(this.lines);
    this.text = scanner.text;
    this.isWhole = scanner.done;
  }

  /** Text such as a pasted output: it opens with no count, and has no name twice and no adaptor. */
  get isNoCase(): boolean {
    const { lines } = this;
    const isData = ({ isKnown, words, isLabel }: LineShape): boolean =>
      isKnown || (words === 2 && !isLabel);
    return lines[0].value === undefined && !lines.slice(1).some(isData);
  }

  /** A count, however it is written, and below it an outlet or all of them. */
  mayOpenCaseAt(first: number): boolean {
    const { value, digits, isLabel } = this.lines[first];
    const below = this.lines.at(first + 1);
    if (digits === undefined || (value === undefined && !isLabel) || !below) return false;
    return below.isAllNames && (below.words === 1 || below.words === digits);
  }

  /** Whether a case starts at a line, has the shape that its counts say, and ends as cases do. */
  isWholeCaseAt(first: number): boolean {
    const { lines } = this;
    let at = first;
    for (let section = 0; section < SECTIONS.length; section++) {
      const count = lines.at(at++)?.value;
      if (count === undefined || at + count > lines.length) return false;
      const words = section === LAPTOPS ? lines.at(at)?.words : wordsOfItems(section)[0];
      for (const end = at + count; at < end; at++) if (lines[at].words !== words) return false;
    }
    return at === lines.length || lines[at].value !== undefined || lines[at].isLabel;
  }
}

/** How many words the lines of a section may have. All its lines have the same number. */
export function wordsOfItems(section: number): readonly number[] {
  if (section === OUTLETS) return [1];
  return section === ADAPTORS ? [2] : [1, 2];
}

function usesNumbersAsNames(lines: readonly WrittenLine[], text: SourceText): boolean {
  // "4 outlets" is no sign of it, nor are "Case 1" and "Case 2".
  const pairs = lines.filter((line) => isPairWithNumber(line) && !HEADING.test(textOf(text, line)));
  return new Set(pairs.map(({ opening }) => opening[0])).size > 1;
}

function isPairWithNumber({ words, opening }: WrittenLine): boolean {
  return words === 2 && (opening[0].isNumber || opening[1].isNumber);
}

function readsAsLabel(line: WrittenLine, hasNumbersAsNames: boolean): boolean {
  const { words, opening } = line;
  if (words > 2 || !opening[0].isName || !opening[words - 1].isName) return true;
  return !hasNumbersAsNames && isPairWithNumber(line);
}

function countUses(line: WrittenLine, hasNumbersAsNames: boolean): void {
  if (line.value !== undefined || readsAsLabel(line, hasNumbersAsNames)) return;
  const { words, opening } = line;
  opening[0].uses++;
  if (opening[words - 1] !== opening[0]) opening[1].uses++;
}

function shapeOf(line: WrittenLine, hasNumbersAsNames: boolean): LineShape {
  const { start, end, words, value, opening } = line;
  const isLabel = readsAsLabel(line, hasNumbersAsNames);
  const ownUses = isLabel ? 0 : 1;
  let digits: number | undefined;
  let isKnown = false;
  let isAllNames = true;
  for (let at = 0; at < opening.length; at++) {
    digits ??= opening[at].digits;
    isKnown ||= value === undefined && opening[at].uses > ownUses;
    isAllNames &&= opening[at].isName;
  }
  return { start, end, words, value, digits, isKnown, isLabel, isAllNames };
}

function runsOf(lines: readonly LineShape[]): Int32Array {
  const runs = new Int32Array(lines.length);
  for (let at = lines.length - 1, below = 0; at >= 0; at--) {
    const { words, value, digits, isKnown, isLabel } = lines[at];
    // Such as `x500`, with that many lines down to the next number.
    const mayBeCount = value !== undefined || (!isKnown && digits === below);
    if (!mayBeCount && !isLabel) runs[at] = 1 + (lines[at + 1]?.words === words ? runs[at + 1] : 0);
    below = value === undefined ? below + 1 : 0;
  }
  return runs;
}

// The words of the lines around a damaged case. Each different word is looked at only once.

/** The largest case, and the outlets of the next. */
const MAX_LINES = 4 * (MAX_ITEMS + 2);
/** Lists of two-word lines: enough for a few damaged cases in a row, and a whole one after them. */
const LISTS_IN_VIEW = 8;
const MAX_WORDS = 10;
const LONGEST_WORD = 200;
const ZERO = 48;
/** Also such as `USB-C`, which the reader takes with a warning. */
const NAME = /^[\p{L}\p{N}]([\p{L}\p{N}_./-]*[\p{L}\p{N}])?$/u;

/** One object stands for all the places where it is written. */
interface Word {
  readonly isNumber: boolean;
  readonly isName: boolean;
  /** The first number anywhere in it. */
  readonly digits: number | undefined;
  /** How many lines name this word; `countUses` fills it in. */
  uses: number;
}

interface WrittenLine extends Line {
  /** The line's words, or the first few. */
  readonly opening: readonly Word[];
  /** The line's value, if it could be a count. */
  readonly value: number | undefined;
}

function writtenLines(scanner: Scanner): WrittenLine[] {
  const reader = new LineReader(scanner);
  const lines: WrittenLine[] = [];
  let wordsAbove = 0;
  for (let lists = 0; lists < LISTS_IN_VIEW && lines.length < MAX_LINES && !scanner.done;) {
    const line = reader.nextLine();
    if (line.value !== undefined && wordsAbove === 2) lists++;
    wordsAbove = line.words;
    lines.push(line);
  }
  return lines;
}

class LineReader {
  private readonly names: TypeNames;
  private readonly seen: Word[] = [];

  constructor(private readonly scanner: Scanner) {
    this.names = new TypeNames(scanner);
  }

  nextLine(): WrittenLine {
    const { scanner } = this;
    const start = scanner.ahead;
    const first = this.nextWord();
    const opening = scanner.endsLine ? [first] : [first, this.nextWord()];
    while (!scanner.endsLine && opening.length < MAX_WORDS) opening.push(this.nextWord());
    const words = opening.length + (scanner.endsLine ? 0 : scanner.restOfLine().words - 1);
    const value = words === 1 && first.isNumber ? first.digits : undefined;
    return { start, end: scanner.end, words, opening, value };
  }

  private nextWord(): Word {
    const { scanner, names, seen } = this;
    scanner.next();
    const type = names.typeOfWord();
    if (type === seen.length) {
      const isUsual = names.unusual.at(-1) !== type;
      seen.push({
        isNumber: !Number.isNaN(scanner.integer),
        isName: isUsual || NAME.test(scanner.word.slice(0, LONGEST_WORD)),
        digits: firstNumberIn(scanner),
        uses: 0,
      });
    }
    return seen[type];
  }
}

function firstNumberIn({ codes, start, end }: Scanner): number | undefined {
  let number: number | undefined;
  for (let at = start; at < end; at++) {
    const digit = codes[at] - ZERO;
    if (digit >= 0 && digit <= 9) number = 10 * (number ?? 0) + digit;
    else if (number !== undefined) break;
  }
  return number;
}

// The words of the lines around a damaged case. Each different word is looked at only once.
import { MAX_ITEMS } from '../../../base/limits';
import type { Scanner } from '../../../base/text/scanner';
import type { Line } from '../../../base/text/spaces';
import { TypeNames } from './type-names';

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
  /** For the caller to count the lines that name it. */
  uses: number;
}

export interface WrittenLine extends Line {
  /** Its words, or the first few. */
  readonly opening: readonly Word[];
  /** Its value, if it could be a count. */
  readonly value: number | undefined;
}

export function writtenLines(scanner: Scanner): WrittenLine[] {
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
    names.nextWord();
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

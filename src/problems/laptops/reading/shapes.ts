// The lines around a damaged case, reduced to what tells a count from a name, and a name from a label.
import { MAX_ITEMS } from '../../../core/limits';
import type { Scanner } from '../../../core/text/scanner';
import type { Source } from '../../../core/text/source';
import { type Line, splitWords } from '../../../core/text/spaces';
import { textOf } from '../../../core/text/span';
import { ADAPTORS, LAPTOPS, OUTLETS, SECTIONS } from '../case';

/** The largest case, and the outlets of the next. */
const MAX_LINES = 4 * (MAX_ITEMS + 2);
/** Lists of two-word lines: enough for a few damaged cases in a row, and a whole one after them. */
const LISTS_IN_VIEW = 8;
const LONGEST_LINE = 200;
const NUMBER = /^\+?\d+$/;
/** Also such as `USB-C`, which the reader takes with a warning. */
const NAME = /^[\p{L}\p{N}]([\p{L}\p{N}_./-]*[\p{L}\p{N}])?$/u;

export interface Shape extends Line {
  /** Its value, if it could be a count. */
  readonly value: number | undefined;
  /** The first number anywhere in it. */
  readonly digits: number | undefined;
  /** It names a type that another line names too, so it is surely meant. */
  readonly isKnown: boolean;
  /** It reads as a label or a comment rather than as names. */
  readonly isLabel: boolean;
}

export class LineShapes {
  readonly text: Source;
  readonly lines: readonly Shape[];
  /** Whether they go on to the end of the text. */
  readonly isWhole: boolean;
  /** As in UVa's data. Elsewhere a number that stands as a name is most likely a count. */
  readonly hasNumbersAsNames: boolean;

  constructor(scanner: Scanner) {
    const { text } = scanner;
    const lines = linesInView(scanner);
    const written = lines.map(({ start, end }) =>
      text.slice(start, Math.min(end, start + LONGEST_LINE)),
    );
    const words = written.map(splitWords);
    const withNumbers = words.filter((pair) => pair.length === 2 && pair.some(isNumber));
    // "Case 1" and "Case 2" are no sign of it.
    this.hasNumbersAsNames = new Set(withNumbers.map(([first]) => first)).size > 1;
    const isLabel = words.map(
      (line) =>
        line.length > 2 ||
        line.some((word) => !NAME.test(word)) ||
        (line.length === 2 && line.some(isNumber) && !this.hasNumbersAsNames),
    );

    const uses = new Map<string, number>();
    const namesOn = (at: number): string[] =>
      words[at].length === 1 && isNumber(words[at][0]) ? [] : [...new Set(words[at])];
    lines.forEach((_, at) => {
      for (const name of isLabel[at] ? [] : namesOn(at)) uses.set(name, (uses.get(name) ?? 0) + 1);
    });
    this.lines = lines.map((line, at) => {
      const digits = /\d+/.exec(written[at])?.[0];
      const ownUses = isLabel[at] ? 0 : 1;
      return {
        ...line,
        value: isNumber(written[at]) ? Number(textOf(text, line)) : undefined,
        digits: digits === undefined ? undefined : Number(digits),
        isKnown: namesOn(at).some((name) => (uses.get(name) ?? 0) > ownUses),
        isLabel: isLabel[at],
      };
    });
    this.text = text;
    this.isWhole = scanner.done;
  }

  /** Text such as a pasted output: it opens with no count, and has no name twice and no adaptor. */
  get isNoCase(): boolean {
    const [first, ...rest] = this.lines;
    const isData = ({ isKnown, words, isLabel }: Shape): boolean =>
      isKnown || (words === 2 && !isLabel);
    return first.value === undefined && !rest.some(isData);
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

function isNumber(word: string): boolean {
  return NUMBER.test(word);
}

function linesInView(scanner: Scanner): Line[] {
  const lines: Line[] = [];
  for (let lists = 0; lists < LISTS_IN_VIEW && lines.length < MAX_LINES && scanner.next();) {
    const isCount = scanner.endsLine && !Number.isNaN(scanner.integer);
    if (isCount && lines.at(-1)?.words === 2) lists++;
    lines.push(scanner.restOfLine());
  }
  return lines;
}

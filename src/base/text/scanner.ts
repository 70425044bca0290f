import type { SourceText } from './source';
import { COMMA, CR, LF, type Line, SPACE, type Span, TAB } from './span';

const PLUS = 43;
const ZERO = 48;

/**
 * Walks a text word by word without allocating; it is itself the span of the current word.
 * Every kind of line end, blank line and space is settled here, once, for all the parsers.
 */
export class Scanner implements Span {
  start = 0;
  end = 0;
  /** Whether the current word is the last on its line. */
  endsLine = true;
  /** Where the next word starts, or the text's length after the last. */
  ahead = 0;
  readonly codes: Uint8Array;

  constructor(
    readonly text: SourceText,
    from = 0,
    private readonly commasSeparate = false,
  ) {
    this.codes = text.codes;
    this.skipSeparators(from);
  }

  get done(): boolean {
    return this.ahead >= this.codes.length;
  }

  get word(): string {
    return this.text.slice(this.start, this.end);
  }

  /** The current word's value if it is all digits, perhaps after a plus sign; else NaN. */
  get integer(): number {
    const { codes, start, end } = this;
    let value = 0;
    for (let at = codes[start] === PLUS && end > start + 1 ? start + 1 : start; at < end; at++) {
      const digit = codes[at] - ZERO;
      if (digit < 0 || digit > 9) return NaN;
      value = value * 10 + digit;
    }
    return value;
  }

  /** Moves to the next word; false at the end. */
  next(): boolean {
    if (this.done) return false;
    const { codes } = this;
    let end = (this.start = this.ahead) + 1;
    while (end < codes.length && !this.separates(codes[end])) end++;
    this.seek(end);
    return true;
  }

  /** Moves to the last word of the current line, and returns the line from the current word on. */
  restOfLine(): Line {
    const { start } = this;
    let words = 1;
    while (!this.endsLine && this.next()) words++;
    return { start, end: this.end, words };
  }

  /** A second scanner for looking ahead, which goes on from here or from an offset. */
  fork(from = this.ahead): Scanner {
    return new Scanner(this.text, from, this.commasSeparate);
  }

  /** Goes on from an offset, as if a word had just ended there. */
  seek(offset: number): void {
    this.end = offset;
    this.skipSeparators(offset);
  }

  private separates(code: number): boolean {
    if (code > COMMA) return false;
    return code === COMMA ? this.commasSeparate : code === SPACE || (code >= TAB && code <= CR);
  }

  private skipSeparators(from: number): void {
    let endsLine = false;
    const { codes } = this;
    let at = from;
    for (; at < codes.length && this.separates(codes[at]); at++) {
      if (codes[at] === LF || codes[at] === CR) endsLine = true;
    }
    this.ahead = at;
    this.endsLine = endsLine || at >= codes.length;
  }
}

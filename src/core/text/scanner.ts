import type { Span } from './span';

const LF = 10;
const CR = 13;
const SPACE = 32;
const COMMA = 44;
const ZERO = 48;

/** Besides the usual spaces: the invisible ones that come along from PDFs and web pages. */
const WIDE_SPACE = /[\s\u0085\u200b\u2060]/;

export function isSpace(code: number): boolean {
  return code <= SPACE
    ? code === SPACE || (code >= 9 && code <= CR)
    : code > 127 && WIDE_SPACE.test(String.fromCharCode(code));
}

export interface Line extends Span {
  readonly words: number;
}

/**
 * Walks a text word by word without allocating; it is itself the span of the current word.
 * Every kind of line end, blank line and space is settled here, once, for all the readers.
 */
export class Scanner implements Span {
  start = 0;
  end = 0;
  /** Whether the current word is the last on its line. */
  endsLine = true;
  /** Where the next word starts, or the text's length after the last. */
  ahead = 0;

  constructor(
    readonly text: string,
    from = 0,
    private readonly commasSeparate = false,
  ) {
    this.skipSeparators(from);
  }

  get done(): boolean {
    return this.ahead >= this.text.length;
  }

  get word(): string {
    return this.text.slice(this.start, this.end);
  }

  /** The current word's value if it is all digits, else NaN. */
  get integer(): number {
    let value = 0;
    for (let i = this.start; i < this.end; i++) {
      const digit = this.text.charCodeAt(i) - ZERO;
      if (digit >= 0 && digit <= 9) value = value * 10 + digit;
      else if (i > this.start || this.text[i] !== '+' || this.end === i + 1) return NaN;
    }
    return value;
  }

  /** Moves to the next word; false at the end. A caller that has seen its start may say how much. */
  next(knownLength = 1): boolean {
    const { text } = this;
    let i = this.ahead;
    if (i >= text.length) return false;
    this.start = i;
    for (i += knownLength; i < text.length; i++) {
      const code = text.charCodeAt(i);
      if (!this.separates(code)) continue;
      this.end = i;
      this.skipSeparators(i + 1, code === LF || code === CR);
      return true;
    }
    this.end = this.ahead = i;
    this.endsLine = true;
    return true;
  }

  /** Moves to the last word of the current line, and returns the line from the current word on. */
  restOfLine(): Line {
    const { start } = this;
    let words = 1;
    while (!this.endsLine && this.next()) words++;
    return { start, end: this.end, words };
  }

  /** A second scanner that goes on from here, for looking ahead. */
  fork(): Scanner {
    return new Scanner(this.text, this.ahead, this.commasSeparate);
  }

  /** Makes the first word at or after `offset` the next one. */
  seek(offset: number): void {
    this.skipSeparators(offset);
  }

  private separates(code: number): boolean {
    if (code > COMMA && code <= 127) return false;
    return code === COMMA ? this.commasSeparate : isSpace(code);
  }

  private skipSeparators(from: number, endsLine = false): void {
    const { text } = this;
    let i = from;
    for (; i < text.length; i++) {
      const code = text.charCodeAt(i);
      if (!this.separates(code)) break;
      if (code === LF || code === CR) endsLine = true;
    }
    this.ahead = i;
    this.endsLine = endsLine || i >= text.length;
  }
}

/** The non-blank lines of a span, without the spaces around them. */
export function* linesIn(
  text: string,
  span: Span = { start: 0, end: text.length },
): Generator<Line> {
  const scanner = new Scanner(text, span.start);
  while (scanner.next() && scanner.start < span.end) {
    const line = scanner.restOfLine();
    yield line.end > span.end ? { ...line, end: trimEnd(text, span.end) } : line;
  }
}

export function* wordsIn(text: string, span: Span, commasSeparate = false): Generator<Span> {
  const scanner = new Scanner(text, span.start, commasSeparate);
  while (scanner.next() && scanner.start < span.end) {
    yield { start: scanner.start, end: scanner.end };
  }
}

/** The offset just after the last word before `end`. */
export function trimEnd(text: string, end: number): number {
  while (end > 0 && isSpace(text.charCodeAt(end - 1))) end--;
  return end;
}

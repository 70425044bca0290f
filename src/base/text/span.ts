// Spans of a text and edits to them; what counts as a space; the words and lines of a short text.
/** A stretch of a text, as 0-based offsets; `end` is exclusive. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface TextEdit extends Span {
  readonly text: string;
}

export function textOf(text: { slice(start: number, end: number): string }, span: Span): string {
  return text.slice(span.start, span.end);
}

export function shifted<T extends Span>(span: T, by: number): T {
  return { ...span, start: span.start + by, end: span.end + by };
}

export function replace({ start, end }: Span, text: string): TextEdit {
  return { start, end, text };
}

export function insert(offset: number, text: string): TextEdit {
  return { start: offset, end: offset, text };
}

/** The edit that makes one text another, without the lines that they share at the top; none if equal. */
export function differenceOf(before: string, after: string): TextEdit[] {
  const wanted = before.includes('\r\n') ? after.replaceAll('\n', '\r\n') : after;
  if (wanted === before) return [];
  let same = 0;
  while (before[same] === wanted[same]) same++;
  const start = same === 0 ? 0 : before.lastIndexOf('\n', same - 1) + 1;
  return [{ start, end: before.length, text: wanted.slice(start) }];
}

// What counts as a space, and the words and lines of a short text.

export const LF = 10;
export const CR = 13;
export const TAB = 9;
export const SPACE = 32;
export const COMMA = 44;

/** The inside of a character class for spaces, with the invisible ones that come from PDFs and web pages. */
export const SPACES = '\\s\\u0085\\u200b\\u2060';
const ONE_SPACE = new RegExp(`[${SPACES}]`);
const WORD = new RegExp(`[^${SPACES}]+`, 'g');
const WORD_BETWEEN_COMMAS = new RegExp(`[^,${SPACES}]+`, 'g');
const LINE = new RegExp(`[^${SPACES}](?:[^\\r\\n]*[^${SPACES}])?`, 'g');

interface Characters {
  readonly length: number;
  charCodeAt(offset: number): number;
  slice(start: number, end: number): string;
}

export interface Line extends Span {
  readonly words: number;
}

export function isSpace(code: number): boolean {
  return code <= SPACE
    ? code === SPACE || (code >= TAB && code <= CR)
    : code > 127 && ONE_SPACE.test(String.fromCharCode(code));
}

export function splitWords(line: string): string[] {
  return line.match(WORD) ?? [];
}

/** The non-blank lines of a span, without the spaces around them. */
export function* linesIn(
  text: Characters,
  span: Span = { start: 0, end: text.length },
): Generator<Line> {
  for (const { 0: line, index } of text.slice(span.start, span.end).matchAll(LINE)) {
    const start = span.start + index;
    yield { start, end: start + line.length, words: splitWords(line).length };
  }
}

export function wordsIn(text: Characters, span: Span, commasSeparate = false): Span[] {
  const words = text
    .slice(span.start, span.end)
    .matchAll(commasSeparate ? WORD_BETWEEN_COMMAS : WORD);
  return Array.from(words, ({ 0: word, index }) => ({
    start: span.start + index,
    end: span.start + index + word.length,
  }));
}

/** The offset just after the last word before `end`. */
export function trimEnd(text: Characters, end: number): number {
  while (end > 0 && isSpace(text.charCodeAt(end - 1))) end--;
  return end;
}

export function addLineAfter(span: Span, line: string): TextEdit {
  return insert(span.end, `\n${line}`);
}

/** Removes an item with the line break before it, so that no blank line is left behind. */
export function removeItem(text: Characters, span: Span): TextEdit {
  return replace({ start: trimEnd(text, span.start), end: span.end }, '');
}

/** A stretch of a text, as 0-based offsets; `end` is exclusive. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface TextEdit extends Span {
  readonly text: string;
}

/** Both count from 1. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

export function textOf(text: string, span: Span): string {
  return text.slice(span.start, span.end);
}

export function replace({ start, end }: Span, text: string): TextEdit {
  return { start, end, text };
}

export function insert(offset: number, text: string): TextEdit {
  return { start: offset, end: offset, text };
}

/** The positions of offsets given in any order, from one pass over the text. */
export function positionsOf(text: string, offsets: readonly number[]): Position[] {
  const positions = new Array<Position>(offsets.length);
  const lineBreak = /\r\n?|\n/g;
  let line = 1;
  let lineStart = 0;
  let more = lineBreak.test(text);
  for (const index of [...offsets.keys()].sort((a, b) => offsets[a] - offsets[b])) {
    while (more && lineBreak.lastIndex <= offsets[index]) {
      line++;
      lineStart = lineBreak.lastIndex;
      more = lineBreak.test(text);
    }
    positions[index] = { line, column: offsets[index] - lineStart + 1 };
  }
  return positions;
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

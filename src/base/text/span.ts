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

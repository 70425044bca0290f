import type { Text } from './source';
import { trimEnd } from './spaces';
import { insert, replace, type Span, type TextEdit } from './span';

export function addLineAfter(span: Span, line: string): TextEdit {
  return insert(span.end, `\n${line}`);
}

/** Removes an item with the line break before it, so that no blank line is left behind. */
export function removeItem(text: Text, span: Span): TextEdit {
  return replace({ start: trimEnd(text, span.start), end: span.end }, '');
}

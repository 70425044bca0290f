import { removeItem } from '../text/edits';
import type { Diagnostics, Fix } from '../text/diagnostics';
import { type Scanner, trimEnd } from '../text/scanner';
import { replace, type Span, textOf } from '../text/span';
import { quoted } from '../text/words';

/** A line, such as a label or a comment, that has no place in the format. */
export function reportStrayLine(text: string, line: Span, diagnostics: Diagnostics): void {
  const message = `${quoted(textOf(text, line))} is not part of the format, which has no labels or comments.`;
  diagnostics.error('stray-line', line, message, {
    title: 'Remove this line',
    edits: () => [removeItem(text, line)],
  });
}

/** Warns of whatever the scanner has not read. `recount` is the fix that would take it in. */
export function reportLeftover(
  scanner: Scanner,
  diagnostics: Diagnostics,
  after: string,
  recount?: Fix,
): void {
  const { text } = scanner;
  const keptEnd = trimEnd(text, scanner.ahead);
  if (!scanner.next()) return;
  const first = scanner.restOfLine();
  const more = scanner.done ? '' : ' and all that follows it';
  const end = trimEnd(text, text.length);
  diagnostics.warning(
    'leftover',
    first,
    `Left over after ${after}, and ignored: ${quoted(textOf(text, first))}${more}.`,
    ...(recount ? [recount] : []),
    {
      title: 'Remove the text that is left over',
      edits: () => [replace({ start: keptEnd, end }, '')],
    },
  );
}

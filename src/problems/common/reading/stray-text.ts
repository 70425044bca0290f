// What to say of text that is no part of any case.
import type { Diagnostics, Fix } from '../../../base/text/diagnostics';
import { removeItem } from '../../../base/text/edits';
import type { Scanner } from '../../../base/text/scanner';
import type { Text } from '../../../base/text/source';
import { trimEnd } from '../../../base/text/spaces';
import { replace, type Span, textOf } from '../../../base/text/span';
import { quoted } from '../../../base/text/words';
import type { Leftover } from './format';
import type { Slip } from './slips';

/** A line, such as a label or a comment, that has no place in the format. */
export function straySlip(text: Text, line: Span, mayBeData = false): Slip {
  const written = quoted(textOf(text, line));
  return {
    code: 'stray-line',
    span: line,
    message: `${written} is not part of the format, which has no labels or comments.`,
    fixes: [
      {
        title: `Remove the line ${written}`,
        edits: () => [removeItem(text, line)],
        isDoubtful: mayBeData,
      },
    ],
  };
}

/** Warns of whatever the scanner has not read. */
export function reportLeftover(
  scanner: Scanner,
  after: string,
  { fixes, holdsData }: Leftover,
  diagnostics: Diagnostics,
): void {
  const { text } = scanner;
  const leftover = { start: trimEnd(text, scanner.ahead), end: trimEnd(text, text.length) };
  scanner.next();
  const first = scanner.restOfLine();
  const more = scanner.done ? '' : ' and all that follows it';
  const removal: Fix = {
    title: 'Remove the text that is left over',
    edits: () => [replace(leftover, '')],
    isDoubtful: holdsData,
  };
  diagnostics.warning(
    'leftover',
    first,
    `Left over after ${after}, and ignored: ${quoted(textOf(text, first))}${more}.`,
    ...fixes.filter(({ isDoubtful }) => !isDoubtful),
    removal,
    ...fixes.filter(({ isDoubtful }) => isDoubtful),
  );
}

// What to say of a file as a whole, and of its top, before any case is read.
import { FILE_TOO_LARGE, MAX_FILE_BYTES } from '../../../base/limits';
import type { ProblemInfo } from '../problem-info';
import { Diagnostics } from '../../../base/text/diagnostics';
import type { Scanner } from '../../../base/text/scanner';
import type { Source } from '../../../base/text/source';
import { trimEnd } from '../../../base/text/spaces';
import { replace, type Span, textOf } from '../../../base/text/span';
import { quoted, shortened, UNDECODABLE } from '../../../base/text/words';
import { toleratePadding } from './counts';
import type { Count, InputFormat } from './format';
import { findHeader } from './header';

/** What reading needs of a problem. */
export interface Readable<Case = unknown, Answer = unknown> extends Pick<
  ProblemInfo,
  'title' | 'holdsManyCases'
> {
  readonly format: InputFormat<Case, Answer>;
}

/** Leaves the scanner after the opening count. Undefined: nothing can be read, and it has said why. */
export function readOpening(
  { title, holdsManyCases, format }: Readable,
  scanner: Scanner,
  diagnostics: Diagnostics,
): Count | undefined {
  const { text } = scanner;
  const refuse = (code: string, span: Span, message: string): undefined =>
    void diagnostics.error(code, span, message);
  const nouns = `${format.noun}s`;
  const foreign = `This is not a ${title} input: that is the number of ${nouns}, then the ${nouns}.`;

  if (text.length > MAX_FILE_BYTES) return refuse('limit', { start: 0, end: 0 }, FILE_TOO_LARGE);
  if (isBinary(text)) {
    const message = 'This is a binary file, or UTF-16 without a byte-order mark. Save it as UTF-8.';
    return refuse('binary', { start: 0, end: 1 }, message);
  }
  if (scanner.done) {
    const message = `The file is empty. It should start with the number of ${nouns}.`;
    return refuse('empty', { start: 0, end: 0 }, message);
  }

  const header = findHeader(scanner.fork(), {
    format,
    mayLackCount: holdsManyCases && format.isItem('1'),
    errorsAfter(count) {
      const ahead = scanner.fork(count.end);
      if (!holdsManyCases) return errorsInFirstCase(format, ahead, count);
      const own = Number(count.value === undefined);
      return own + (ahead.done ? 0 : errorsInFirstCase(format, ahead, count));
    },
  });
  if (!header) {
    scanner.next();
    return refuse('foreign', scanner.restOfLine(), foreign);
  }

  const { top, count } = header;
  if (count.start > top) reportTitle(text, { start: top, end: count.start }, diagnostics);
  if ((count.value ?? 0) > MAX_FILE_BYTES) {
    const written = shortened(textOf(text, count));
    return refuse(
      'limit',
      count,
      `The count says ${written}: more than fits in the limit of 50 MiB.`,
    );
  }
  scanner.seek(count.end);
  if (format.isForeign?.(scanner.fork())) return refuse('foreign', count, foreign);

  if (count.value === undefined) return count;
  toleratePadding(text, count, diagnostics);
  if (holdsManyCases && !scanner.endsLine) {
    diagnostics.tolerate('shared-line', count, `The number of ${nouns} has a line to itself.`);
  }
  return count;
}

function errorsInFirstCase(format: InputFormat, scanner: Scanner, count: Count): number {
  const diagnostics = new Diagnostics();
  const outcome = format.reader({ scanner, diagnostics, count }).readCase(count.value ?? Infinity);
  return diagnostics.errors + Number(outcome === 'none');
}

function reportTitle(text: Source, title: Span, diagnostics: Diagnostics): void {
  const span = { start: title.start, end: trimEnd(text, title.end) };
  const mayBeCount = /(^|[\r\n])\S*\d\S*$/.test(textOf(text, span).slice(-40));
  diagnostics.warning(
    'title',
    span,
    `${quoted(textOf(text, span))} is taken as a title and skipped; a submitted program would fail on it.`,
    { title: 'Remove the title', edits: () => [replace(title, '')], isDoubtful: mayBeCount },
  );
}

function isBinary(text: Source): boolean {
  const head = [...text.slice(0, 512)];
  const noise = head.filter((character) => character === UNDECODABLE || character < '\t').length;
  return text.hasNul || noise > Math.max(3, head.length / 8);
}

import type { Diagnostics, Fix } from '../text/diagnostics';
import { MAX_FILE_BYTES } from '../limits';
import { type Scanner, trimEnd } from '../text/scanner';
import { insert, replace, type Span, textOf } from '../text/span';
import { counted, grouped, quoted, shortened, UNDECODABLE } from '../text/words';

export interface Count extends Span {
  /** Undefined where no usable count is written: the span is then the place for one. */
  readonly value: number | undefined;
}

export interface HeaderFormat {
  readonly title: string;
  /** What the first number counts. */
  readonly noun: string;
  /** Whether a word is plainly one of the things that follow the count. */
  isItem(word: string): boolean;
}

const MAX_TITLE_LINES = 5;
const NUMERIC = /^[+\-\u2212]?\d[\d.,]*(e[+-]?\d+)?$/i;
/** A line such as "1,000". */
const GROUPED = /^[1-9]\d{0,2}(,\d{3})+[ \t]*[\r\n]/;
/** What follows the number in "3 disks" or "3 # three". */
const LABEL = /^(#|\/\/|(board|case|dis[ck]|test)s?\b)/i;

/** Reads the count that opens every input, past any title. Undefined: nothing more can be read. */
export function readHeader(
  scanner: Scanner,
  diagnostics: Diagnostics,
  format: HeaderFormat,
): Count | undefined {
  const { text } = scanner;
  if (isBinary(text)) {
    const message = 'This is a binary file, or UTF-16 without a byte-order mark. Save it as UTF-8.';
    diagnostics.error('binary', { start: 0, end: 1 }, message);
    return undefined;
  }
  if (scanner.done) {
    const message = `The file is empty. It should start with the number of ${format.noun}s.`;
    diagnostics.error('empty', { start: 0, end: 0 }, message);
    return undefined;
  }

  const top = scanner.ahead;
  for (let line = 0; line <= MAX_TITLE_LINES && scanner.next(); line++) {
    const { start } = scanner;
    const count = countHere(scanner, diagnostics, format);
    if (!count && (!format.isItem(scanner.word) || isUnderline(scanner))) {
      scanner.restOfLine();
      continue;
    }
    if (start > top) reportTitle(text, { start: top, end: start }, diagnostics);
    if (count) return withinReason(text, count, diagnostics);
    scanner.seek(start);
    return { start, end: start, value: undefined };
  }
  scanner.seek(top);
  scanner.next();
  reportForeignFile(scanner.restOfLine(), diagnostics, format);
  return undefined;
}

export function reportForeignFile(
  span: Span,
  diagnostics: Diagnostics,
  format: HeaderFormat,
): void {
  diagnostics.error(
    'foreign',
    span,
    `This is not a ${format.title} input: that is the number of ${format.noun}s, then the ${format.noun}s.`,
  );
}

/** The current word as a count. */
export function countAt(scanner: Scanner, diagnostics: Diagnostics): Count {
  const { start, end, integer } = scanner;
  toleratePadding(scanner.text, scanner, diagnostics);
  return { start, end, value: Number.isNaN(integer) ? undefined : integer };
}

export function toleratePadding(text: string, number: Span, diagnostics: Diagnostics): void {
  const first = text[number.start];
  if ((first === '0' || first === '+') && number.end > number.start + 1) {
    diagnostics.tolerate('padded-number', number, 'A number has no sign and no leading zero.');
  }
}

/** Reports a count that is missing or unusable, or that promises more than was found. */
export function checkCount(
  text: string,
  count: Count,
  found: number,
  noun: string,
  diagnostics: Diagnostics,
): void {
  const written = textOf(text, count);
  const fix = countFix(count, found);
  const follow = `${counted(found, noun)} ${found === 1 ? 'follows' : 'follow'}`;
  if (written === '') {
    diagnostics.error('no-count', count, `The number of ${noun}s is missing; ${follow}.`, fix);
  } else if (count.value === undefined) {
    const message = `The number of ${noun}s must be plain digits, not ${quoted(written)}.`;
    diagnostics.error('bad-count', count, message, fix);
  } else if (count.value !== found) {
    const message = `The count says ${shortened(written)}, but ${follow}.`;
    diagnostics.error('wrong-count', count, message, fix);
  } else if (found === 0) {
    const message = `The count is 0; the assignment has at least 1 ${noun}.`;
    diagnostics.warning('zero-count', count, message);
  }
}

export function countFix(count: Span, value: number): Fix {
  return count.start === count.end
    ? {
        title: `Insert the count ${grouped(value)}`,
        edits: () => [insert(count.start, `${value}\n`)],
      }
    : { title: `Change the count to ${grouped(value)}`, edits: () => [replace(count, `${value}`)] };
}

/** The count, if the current word begins one, however badly written. */
function countHere(
  scanner: Scanner,
  diagnostics: Diagnostics,
  format: HeaderFormat,
): Count | undefined {
  if (!NUMERIC.test(scanner.word)) return undefined;
  const rest = scanner.fork();
  rest.next();
  const isDressed =
    GROUPED.test(scanner.text.slice(scanner.start, scanner.start + 40)) ||
    (!scanner.endsLine && LABEL.test(rest.word));
  if (isDressed) return { ...scanner.restOfLine(), value: undefined };
  // "2024 Assignment 6" is a title; "2 2 1" is a count and its items.
  return scanner.endsLine || format.isItem(rest.word) ? countAt(scanner, diagnostics) : undefined;
}

/** A line of dashes above the count is not an empty board. */
function isUnderline(scanner: Scanner): boolean {
  const rest = scanner.fork();
  return /^-+$/.test(scanner.word) && scanner.endsLine && rest.next() && rest.integer > 0;
}

function withinReason(text: string, count: Count, diagnostics: Diagnostics): Count | undefined {
  if (count.value === undefined || count.value <= MAX_FILE_BYTES) return count;
  const message = `The count says ${shortened(textOf(text, count))}: more than fits in the limit of 50 MiB.`;
  diagnostics.error('limit', count, message);
  return undefined;
}

function reportTitle(text: string, title: Span, diagnostics: Diagnostics): void {
  const span = { start: title.start, end: trimEnd(text, title.end) };
  diagnostics.warning(
    'title',
    span,
    `${quoted(textOf(text, span))} is taken as a title and skipped; a submitted program would fail on it.`,
    { title: 'Remove the title', edits: () => [replace(title, '')] },
  );
}

function isBinary(text: string): boolean {
  const head = [...text.slice(0, 512)];
  const noise = head.filter((character) => character === UNDECODABLE || character < '\t').length;
  return text.includes('\0') || noise > Math.max(3, head.length / 8);
}

// Finds the count that opens every input, past any title.
import type { Scanner } from '../../../base/text/scanner';
import type { Line } from '../../../base/text/spaces';
import { textOf } from '../../../base/text/span';
import { countAt, missingCountAt } from './counts';
import type { Count, InputFormat } from './format';

/** One way to read the top of a file. */
export interface Header {
  /** Where the title starts; it ends at the count, and is empty in most files. */
  readonly top: number;
  readonly count: Count;
}

const MAX_TITLE_LINES = 5;
const NUMERIC = /^[+\-\u2212]?\d[\d.,]*(e[+-]?\d+)?$/i;
/** A line such as "1,000". */
const GROUPED = /^[1-9]\d{0,2}(,\d{3})+[ \t]*[\r\n]/;
/** What follows the number in "3 disks" or "3 # three". */
const LABEL = /^(#|\/\/|(board|case|dis[ck]|test)s?\b)/i;
/** Of a change: a title is only a warning, but it is one more thing to suppose. */
const TITLE_COST = 0.5;

interface HeaderRules {
  readonly format: InputFormat;
  /** Whether a case can start with a number, so that a file without a count still does. */
  readonly mayLackCount: boolean;
  /** How many errors a count and its first case have. */
  errorsAfter(count: Count): number;
}

/** The header that needs the fewest changes; undefined for a file of another kind. */
export function findHeader(scanner: Scanner, rules: HeaderRules): Header | undefined {
  const top = scanner.ahead;
  const found = firstCount(scanner, rules.format);
  if (!found) return undefined;
  const { count, lineAbove } = found;

  if (count.value !== undefined && rules.errorsAfter(count) === 0) return { top, count };

  const costOf = (each: Count): number =>
    (each.start > top ? TITLE_COST : 0) + rules.errorsAfter(each);
  // The last line of the title may be the count, badly written.
  if (lineAbove && lineAbove.words <= 2 && /\d/.test(textOf(scanner.text, lineAbove))) {
    const botched = { start: lineAbove.start, end: lineAbove.end, value: undefined };
    if (costOf(botched) < costOf(count)) return { top, count: botched };
  }
  // Only as the one error: with more, mending the first case comes to the same.
  const missing = missingCountAt(count.start);
  const isMissing =
    count.value !== undefined && rules.mayLackCount && rules.errorsAfter(missing) === 1;
  return { top, count: isMissing ? missing : count };
}

function firstCount(
  scanner: Scanner,
  format: InputFormat,
): { count: Count; lineAbove: Line | undefined } | undefined {
  let lineAbove: Line | undefined;
  for (let lines = 0; lines <= MAX_TITLE_LINES && scanner.next(); lines++) {
    const count = countHere(scanner, format);
    if (count) return { count, lineAbove };
    if (format.isItem(scanner.word) && !isUnderline(scanner)) {
      return { count: missingCountAt(scanner.start), lineAbove };
    }
    lineAbove = scanner.restOfLine();
  }
  return undefined;
}

/** The count, if the current word begins one, however badly written. */
function countHere(scanner: Scanner, format: InputFormat): Count | undefined {
  if (!NUMERIC.test(scanner.word)) return undefined;
  const rest = scanner.fork();
  rest.next();
  const isDressed =
    GROUPED.test(scanner.text.slice(scanner.start, scanner.start + 40)) ||
    (!scanner.endsLine && LABEL.test(rest.word));
  if (isDressed) return { ...scanner.restOfLine(), value: undefined };
  // "2024 Assignment 6" is a title; "2 2 1" is a count and its items.
  return scanner.endsLine || format.isItem(rest.word) ? countAt(scanner) : undefined;
}

/** A line of dashes above the count is not an empty board. */
function isUnderline(scanner: Scanner): boolean {
  const rest = scanner.fork();
  return /^-+$/.test(scanner.word) && scanner.endsLine && rest.next() && rest.integer > 0;
}

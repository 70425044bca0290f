// What to say of a count.
import type { Diagnostics, Fix } from '../../../base/text/diagnostics';
import type { Scanner } from '../../../base/text/scanner';
import type { Text } from '../../../base/text/source';
import { insert, replace, type Span, textOf } from '../../../base/text/span';
import { counted, grouped, quoted, shortened } from '../../../base/text/words';
import type { Count } from './format';
import { reportSlip, type Slip } from './slips';

const PLUS = '+'.charCodeAt(0);
const ZERO = '0'.charCodeAt(0);

/** The current word as a count. */
export function countAt({ start, end, integer }: Scanner): Count {
  return { start, end, value: Number.isNaN(integer) ? undefined : integer };
}

export function missingCountAt(offset: number): Count {
  return { start: offset, end: offset, value: undefined };
}

export function toleratePadding(text: Text, number: Span, diagnostics: Diagnostics): void {
  const first = text.charCodeAt(number.start);
  if ((first === ZERO || first === PLUS) && number.end > number.start + 1) {
    diagnostics.tolerate('padded-number', number, 'A number has no sign and no leading zero.');
  }
}

/** For a count that is missing, unusable or other than `found`. */
export function countSlip(text: Text, count: Count, found: number, noun: string): Slip {
  const written = textOf(text, count);
  const follow = `${counted(found, noun)} ${found === 1 ? 'follows' : 'follow'}`;
  // A badly written count that names another number may be an item, under a count that is missing.
  const isDoubtful =
    count.value === undefined && /\d/.test(written) && written.replace(/\D/g, '') !== `${found}`;
  const slip = (code: string, message: string): Slip => ({
    code,
    span: count,
    message,
    fixes: [{ ...countFix(count, found), isDoubtful }],
  });
  if (written === '') return slip('no-count', `The number of ${noun}s is missing; ${follow}.`);
  return count.value === undefined
    ? slip('bad-count', `The number of ${noun}s must be plain digits, not ${quoted(written)}.`)
    : slip('wrong-count', `The count says ${shortened(written)}, but ${follow}.`);
}

export function checkCount(
  text: Text,
  count: Count,
  found: number,
  noun: string,
  diagnostics: Diagnostics,
): void {
  if (count.value !== found) {
    reportSlip(countSlip(text, count, found, noun), diagnostics);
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

import { MAX_ITEMS } from '../../../base/limits';
import type { Scanner } from '../../../base/text/scanner';
import type { Span } from '../../../base/text/span';

/** Some past the limit, so that a stack at the limit can have a slip too. */
const MAX_ENTRIES = MAX_ITEMS + 20;
const NUMBER_LIKE = /^[+\-\u2212]?\.?\d/;

/** What stands where a disk should: a word like a number, or other words up to the end of their line. */
export interface Entry extends Span {
  /** NaN unless it is a whole number. */
  readonly value: number;
  readonly isNumberLike: boolean;
}

export function entriesAhead(scanner: Scanner): Entry[] {
  const entries: Entry[] = [];
  let isInWords = false;
  while (entries.length < MAX_ENTRIES && scanner.next()) {
    const { start, end, integer: value } = scanner;
    const isNumberLike = !Number.isNaN(value) || NUMBER_LIKE.test(scanner.word);
    const first = isInWords && !isNumberLike ? entries.pop() : undefined;
    entries.push({ start: first?.start ?? start, end, value, isNumberLike });
    isInWords = !isNumberLike && !scanner.endsLine;
  }
  return entries;
}

/** Whether these are the numbers from 1 to their count, each once. */
export function isArrangement(values: readonly number[]): boolean {
  const inRange = values.filter((value) => value >= 1 && value <= values.length);
  return new Set(inRange).size === values.length;
}

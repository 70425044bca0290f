import type { LineRange, Output } from './output';
import { parseWhole } from './text/whole-number';
import { counted, grouped } from './text/words';

const LONGEST_IN_A_NAME = 20;
const DIGITS_KEPT = 6;

export interface TypedRange extends LineRange {
  /** For a file's name: "moves-1-1000", or "move-10^250". */
  readonly name: string;
}

/** Reads "first-last", or one line's number. A string says what is wrong with it. */
export function parseRange(
  text: string,
  { lines, noun }: Pick<Output, 'lines' | 'noun'>,
  most: bigint,
): TypedRange | string {
  const bounds = text.replace(/[\s,_]/g, '').split(/[-–]/);
  const [first, last] = [parseWhole(bounds[0]), parseWhole(bounds[bounds.length - 1])];
  if (bounds.length > 2 || first === undefined || last === undefined) {
    return `Give one ${noun}, as in 10^9, or the first and the last, as in 1-1000.`;
  }
  if (first < 1n || last < first) return `The first ${noun} is at least 1, and not after the last.`;
  if (last > lines) return `There are only ${counted(lines, noun)}.`;
  if (last - first >= most) return `That is more than ${grouped(most)} ${noun}s.`;
  const name =
    first === last
      ? `${noun}-${abridged(bounds[0])}`
      : `${noun}s-${bounds.map(abridged).join('-')}`;
  return { skip: first - 1n, take: last - first + 1n, name };
}

function abridged(number: string): string {
  if (number.length <= LONGEST_IN_A_NAME) return number;
  return `${number.slice(0, DIGITS_KEPT)}..${number.slice(-2 * DIGITS_KEPT)}`;
}

// What it costs to suppose that a line is this or that. One change costs `CHANGE`.
import { CHANGE } from '../../common/reading/slips';
import type { LineShapes, Shape } from './shapes';

export const WRONG_COUNT = CHANGE;
/** Supposing a count to be missing fits almost anything, so it loses to changing one. */
export const MISSING_COUNT = 1.3 * CHANGE;
/** On top of that: the assignment has no empty list. */
export const EMPTY_LIST = CHANGE;
/** An item with too many words or too few. */
export const MALFORMED = CHANGE;
/** A device name on some laptops only. It is just a warning, but it may hide a slipped count. */
export const MIXED_FORMS = 1.5 * CHANGE;
/** For whatever is wrong in later cases. Where each has the same slip, no whole one ever comes. */
export const LATER_SLIPS = 2.5 * CHANGE;

/** Of two wrong counts, the one that is nearer the truth is the likelier. */
export function miscountCost(written: number, found: number): number {
  return Math.min(9, Math.abs(written - found));
}

/** For a line that is no number, yet stands for the count. Undefined if it cannot. */
export function botchedCountCost(
  line: Shape,
  next: Shape | undefined,
  found: number,
): number | undefined {
  if (line.isKnown && !line.isLabel) return undefined;
  if (line.digits === undefined) return line.isLabel ? undefined : 1.35 * CHANGE;
  if (line.digits !== found) return (line.isLabel ? 1.25 : 1.35) * CHANGE;
  // `T2` above `T1` may well be a name.
  const isLikeNext = !line.isLabel && next?.value === undefined && next?.digits !== undefined;
  return isLikeNext ? 1.25 * CHANGE : CHANGE;
}

/** For a line with the right number of words. A count that agrees speaks for it. */
export function itemCost(line: Shape, isVouchedFor: boolean, shapes: LineShapes): number {
  if (line.value !== undefined && !shapes.hasNumbersAsNames) {
    return (isVouchedFor ? 0.2 : 1.4) * CHANGE;
  }
  if (line.isLabel && !line.isKnown) return (isVouchedFor ? 1.1 : 1.3) * CHANGE;
  return Number(!isVouchedFor && line.value !== undefined);
}

/** `fits`: it has the words of an item of the list that it stands in, or just after. */
export function strayCost(line: Shape, fits: boolean): number {
  return mayBeData(line, fits) ? 1.35 * CHANGE : CHANGE;
}

export function mayBeData(line: Shape, fits: boolean): boolean {
  return line.isKnown || line.value !== undefined || (fits && !line.isLabel);
}

/** For ignoring all the lines from one on. */
export function leftoverCost({ lines }: LineShapes, first: number): number {
  const meant = lines.slice(first, first + 20).filter(({ isKnown }) => isKnown).length;
  return (0.8 + Math.min(3, meant)) * CHANGE;
}

/*
 * Finds the fewest changes that make a count and the disks from 1 to that count of what is written.
 *
 * Idea: for a supposed number of disks, an entry is bad if it is none of them or repeats one, and a
 * disk is missing if no entry is it. One change replaces a bad entry with a missing disk, removes
 * one, or adds one. So try each number of disks, with the count changed or supposed missing, and
 * with the entries ending at each likely place. Tested by making one or two errors in valid files.
 */
import { MAX_ITEMS } from '../../base/limits';
import type { Scanner } from '../../base/text/scanner';
import type { SourceText } from '../../base/text/source';
import { type Span, textOf } from '../../base/text/span';
import type { Count } from '../common/definition';
import { CHANGE } from '../common/input-errors';

// The small amounts break ties between single changes: a count is the likeliest to be at fault.
const COUNT_COSTS = { right: 0, wrong: CHANGE, missing: CHANGE + 1 };
const REPLACING = CHANGE + 2;
const ADDING = CHANGE + 3;
/** The extra cost of removing a number that would be a disk under a larger count. */
const LOSING_A_DISK = 0.3 * CHANGE;
const LEFTOVER = CHANGE + 4;
const MAX_LOSSES_COUNTED = 3;
const ENDINGS_TRIED = 4;

export interface StackRepair {
  readonly cost: number;
  /** The number of disks. */
  readonly total: number;
  /** What the repair supposes of the count. If it is missing, the first number is the top disk. */
  readonly count: keyof typeof COUNT_COSTS;
  readonly entries: readonly StackEntry[];
  readonly bad: readonly BadEntry[];
  /** The missing disks that no bad entry holds. */
  readonly missing: readonly number[];
}

export interface BadEntry {
  readonly entry: StackEntry;
  /** The earlier entry that it repeats. */
  readonly original: StackEntry | undefined;
  /** The missing disks that are written in it, as in `2.` or `2;3;1`. */
  readonly holds: readonly number[];
}

/** The cheapest first. */
export function findRepairs(
  count: Count,
  entries: readonly StackEntry[],
  text: SourceText,
): StackRepair[] {
  const { value } = count;
  const repairs = endingsOf(entries, value).flatMap((length) => {
    const own = entries.slice(0, length);
    const extra = leftoverCost(own, entries.slice(length), text);
    const tryTotals = (disks: readonly StackEntry[], kind: StackRepair['count']): StackRepair[] =>
      likelyTotals(disks)
        .filter((total) => kind !== 'wrong' || total !== value)
        .map((total) => repairOf(disks, total, kind, extra, text));
    if (value === undefined) return tryTotals(own, 'wrong');
    const top = { start: count.start, end: count.end, value, isNumberLike: true };
    return [
      repairOf(own, value, 'right', extra, text),
      ...tryTotals(own, 'wrong'),
      ...tryTotals([top, ...own], 'missing').filter(({ bad }) => bad.at(0)?.entry !== top),
    ];
  });
  return repairs.sort((a, b) => a.cost - b.cost);
}

/** How many of the entries may be the stack's: all, those above some other text, or the counted. */
function endingsOf(entries: readonly StackEntry[], counted: number | undefined): number[] {
  const words = entries.flatMap(({ isNumberLike }, at) => (isNumberLike ? [] : at));
  const endings = [entries.length, ...words.slice(0, ENDINGS_TRIED), counted ?? Infinity];
  return [...new Set(endings)].filter((length) => length <= entries.length);
}

/** A pasted output has only numbers that the stack has too; any other was likely meant as a disk. */
function leftoverCost(
  kept: readonly StackEntry[],
  dropped: readonly StackEntry[],
  text: SourceText,
): number {
  if (dropped.length === 0) return 0;
  const values = new Set(kept.map(({ value }) => value));
  const isLost = (entry: StackEntry): boolean =>
    entry.isNumberLike && !values.has(parseInt(textOf(text, entry)));
  return LEFTOVER + CHANGE * Math.min(MAX_LOSSES_COUNTED, dropped.filter(isLost).length);
}

/** The numbers of disks worth trying: those near the number of entries, or of different entries. */
function likelyTotals(entries: readonly StackEntry[]): number[] {
  const different = new Set(entries.map(({ value }) => value).filter((value) => value >= 1)).size;
  const near = [entries.length, different].flatMap((size) => [size, size - 1, size + 1, size - 2]);
  const least = Math.min(1, entries.length);
  return [...new Set(near)].filter((total) => total >= least && total <= MAX_ITEMS);
}

function repairOf(
  entries: readonly StackEntry[],
  total: number,
  count: StackRepair['count'],
  extraCost: number,
  text: SourceText,
): StackRepair {
  const byDisk = new Map<number, StackEntry>();
  const faulty = entries.filter((entry) => {
    const isGood = entry.value >= 1 && entry.value <= total && !byDisk.has(entry.value);
    if (isGood) byDisk.set(entry.value, entry);
    return !isGood;
  });
  const missing = new Set<number>();
  for (let disk = 1; disk <= total; disk++) if (!byDisk.has(disk)) missing.add(disk);

  const bad = faulty.map((entry): BadEntry => {
    const numbers = textOf(text, entry).match(/\d+/g)?.map(Number) ?? [];
    const areMissing = new Set(numbers.filter((disk) => missing.has(disk))).size === numbers.length;
    if (areMissing) for (const disk of numbers) missing.delete(disk);
    return { entry, original: byDisk.get(entry.value), holds: areMissing ? numbers : [] };
  });

  const unplaced = bad.filter(({ holds }) => holds.length === 0);
  const replaced = Math.min(unplaced.length, missing.size);
  const tooLarge = unplaced.filter(({ entry }) => entry.value > total).length;
  const cost =
    extraCost +
    COUNT_COSTS[count] +
    (bad.length - replaced) * CHANGE +
    replaced * REPLACING +
    (missing.size - replaced) * ADDING +
    Math.max(0, tooLarge - replaced) * LOSING_A_DISK;
  return { cost, total, count, entries, bad, missing: [...missing] };
}

/** Some past the limit, so that a stack at the limit can have an error too. */
const MAX_ENTRIES = MAX_ITEMS + 20;
const NUMBER_LIKE = /^[+\-\u2212]?\.?\d/;

/** What stands where a disk should: a word like a number, or other words up to the end of their line. */
export interface StackEntry extends Span {
  /** NaN unless it is a whole number. */
  readonly value: number;
  readonly isNumberLike: boolean;
}

export function entriesAhead(scanner: Scanner): StackEntry[] {
  const entries: StackEntry[] = [];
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

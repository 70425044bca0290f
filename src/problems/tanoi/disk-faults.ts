/** What to say of numbers that are not the disks from 1 to their count. */
import { removeItem } from '../../core/text/edits';
import type { Diagnostics, Fix } from '../../core/text/diagnostics';
import { checkCount, type Count, countFix } from '../../core/reading/header';
import type { Scanner } from '../../core/text/scanner';
import { replace, type Span, textOf } from '../../core/text/span';
import {
  counted,
  listed,
  quoted,
  shortened,
  UNDECODABLE,
  UNDECODABLE_MESSAGE,
} from '../../core/text/words';
import type { Stack } from './position';

const NOT_FROM_ZERO = 'Disks are numbered from 1, not 0';

export interface Written extends Span {
  /** NaN unless it is a whole number. */
  readonly value: number;
}

/** Whether these are the numbers from 1 to their count, each once. */
export function isArrangement(values: readonly number[]): boolean {
  const inRange = values.filter((value) => value >= 1 && value <= values.length);
  return new Set(inRange).size === values.length;
}

function missingFrom(values: readonly number[], total: number): number[] {
  const present = new Set(values);
  return Array.from({ length: total }, (_, i) => i + 1).filter((disk) => !present.has(disk));
}

function sayMissing(missing: readonly number[]): string {
  const names = listed(missing.map(String), 'and');
  return missing.length === 1 ? `disk ${names} is missing` : `disks ${names} are missing`;
}

/** The first number fits among the disks, so the count may be missing. */
export function reportCountAsDisk(
  text: string,
  count: Count,
  rest: Stack,
  diagnostics: Diagnostics,
): void {
  const absent = { start: count.start, end: count.start, value: undefined };
  if (!isArrangement(rest)) return checkCount(text, absent, rest.length + 1, 'disk', diagnostics);
  diagnostics.error(
    'wrong-count',
    count,
    `The count says ${count.value}, but the file has ${counted(rest.length, 'disk')}. Is disk ${count.value} missing, or is this the top disk and the count missing?`,
    countFix(count, rest.length),
    countFix(absent, rest.length + 1),
  );
}

export function reportTooFew(
  scanner: Scanner,
  count: Count,
  stack: Stack,
  diagnostics: Diagnostics,
): void {
  const stranger = scanner.fork();
  if (stranger.next()) {
    const message = stranger.word.includes(UNDECODABLE)
      ? UNDECODABLE_MESSAGE
      : `The count says ${count.value}, but ${quoted(stranger.word)} stands where number ${stack.length + 1} of them should be.`;
    diagnostics.error('not-a-disk', stranger, message);
    return;
  }
  const missing = missingFrom(stack, count.value ?? 0);
  const message = `The count says ${count.value}, but the file has ${counted(stack.length, 'disk')}: ${sayMissing(missing)}.`;
  const fixes = isArrangement(stack) ? [countFix(count, stack.length)] : [];
  diagnostics.error('wrong-count', count, message, ...fixes);
}

/** Takes all the numbers that follow the count, as one past it may be the disk that seems missing. */
export function reportBadDisks(
  text: string,
  run: readonly Written[],
  total: number,
  diagnostics: Diagnostics,
): void {
  const disks = run.slice(0, total);
  if (isArrangement(disks.map(({ value }) => value + 1))) return reportFromZero(disks, diagnostics);

  const missing = missingFrom(
    run.map(({ value }) => value),
    total,
  );
  const absent = missing.length > 0 && run.length >= total ? `; ${sayMissing(missing)}` : '';
  const seen = new Set<number>();
  for (const disk of disks) {
    const fault = faultOf(textOf(text, disk), disk.value, total, seen);
    seen.add(disk.value);
    if (!fault) continue;
    const mends: Fix[] = [
      { title: 'Remove it', edits: () => [removeItem(text, disk)] },
      {
        title: `Replace with the missing disk ${missing[0]}`,
        edits: () => [replace(disk, String(missing[0]))],
      },
    ];
    diagnostics.error(
      fault.code,
      disk,
      `${fault.message}${absent}.`,
      ...mends.slice(missing.length, missing.length + 1),
    );
  }
}

function faultOf(
  word: string,
  value: number,
  total: number,
  seen: ReadonlySet<number>,
): { code: string; message: string } | undefined {
  if (word.includes(UNDECODABLE))
    return { code: 'undecodable', message: 'The bytes here are not UTF-8' };
  if (Number.isNaN(value))
    return { code: 'not-whole', message: `${quoted(word)} is not a whole number from 1 up` };
  if (value === 0) return { code: 'zero-disk', message: NOT_FROM_ZERO };
  if (value > total)
    return { code: 'large-disk', message: `Disk ${shortened(word)} is above the count, ${total}` };
  return seen.has(value)
    ? { code: 'repeated-disk', message: `Disk ${value} is repeated` }
    : undefined;
}

function reportFromZero(disks: readonly Written[], diagnostics: Diagnostics): void {
  const zero = disks.find(({ value }) => value === 0) ?? disks[0];
  diagnostics.error('zero-disk', zero, `${NOT_FROM_ZERO}.`, {
    title: 'Add 1 to every disk',
    edits: () => disks.map((disk) => replace(disk, String(disk.value + 1))),
  });
}

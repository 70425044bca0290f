// The words for what is wrong or unusual about a stack.
import { MAX_ITEMS } from '../../../base/limits';
import {
  checkCount,
  countFix,
  countSlip,
  missingCountAt,
  toleratePadding,
} from '../../common/reading/counts';
import type { ReadingContext } from '../../common/reading/format';
import { OFFERED_WITHIN, type Reading, type Slip } from '../../common/reading/slips';
import type { Fix } from '../../../base/text/diagnostics';
import { addLineAfter } from '../../../base/text/edits';
import { replace, textOf } from '../../../base/text/span';
import { counted, grouped, shortened } from '../../../base/text/words';
import { ASSIGNMENT_DISKS } from '../position';
import { badEntrySlips, NOT_FROM_ZERO, sayMissing } from './bad-entries';
import { type Entry, isArrangement } from './entries';
import type { Repair } from './repair';

/** Words only those that are near enough to the first to be offered. */
export function readingsOf(repairs: readonly Repair[], context: ReadingContext): Reading[] {
  const offered = repairs.filter(({ cost }) => cost - repairs[0].cost < OFFERED_WITHIN);
  return offered.map((repair) => ({
    cost: repair.cost,
    slips: [...countSlips(repair, context), ...diskSlips(repair, context)],
  }));
}

function countSlips({ count: kind, total }: Repair, { scanner, count }: ReadingContext): Slip[] {
  if (kind === 'right') return [];
  const blamed = kind === 'missing' ? missingCountAt(count.start) : count;
  return [countSlip(scanner.text, blamed, total, 'disk')];
}

function diskSlips(repair: Repair, context: ReadingContext): Slip[] {
  const { entries, bad, missing, total } = repair;
  const slips = badEntrySlips(repair, context.scanner.text);
  if (
    entries.length === total &&
    bad.length === 1 &&
    isArrangement(entries.map(({ value }) => value + 1))
  ) {
    // Either the disks are numbered from 0, or the 0 stands for the largest.
    const renumber: Fix = {
      title: 'Add 1 to every disk',
      edits: () => entries.map((disk) => replace(disk, String(disk.value + 1))),
    };
    return [{ ...slips[0], message: `${NOT_FROM_ZERO}.`, fixes: [renumber, ...slips[0].fixes] }];
  }

  const absent = missing.slice(bad.filter(({ holds }) => holds.length === 0).length);
  if (absent.length === 0) return slips;
  const { count } = context;
  const addition: Fix = {
    title: `Add the missing ${absent.length === 1 ? `disk ${absent[0]}` : 'disks'} at the bottom`,
    edits: () => [addLineAfter(entries.at(-1) ?? count, absent.join('\n'))],
  };
  const has = `the file has ${counted(entries.length, 'disk')}: ${sayMissing(missing)}.`;
  const isCountRight = repair.count === 'right';
  const slip: Slip = {
    code: isCountRight ? 'wrong-count' : 'missing-disk',
    span: isCountRight ? count : (entries.at(-1) ?? count),
    message: isCountRight
      ? `The count says ${total}, but ${has}`
      : `For ${counted(total, 'disk')}, ${sayMissing(missing)}.`,
    // Where in the stack it belongs is anyone's guess.
    fixes: [{ ...addition, isDoubtful: true }],
  };
  return [slip, ...slips];
}

export function reportLimit(
  entries: readonly Entry[],
  { scanner, count, diagnostics }: ReadingContext,
): void {
  const written = shortened(textOf(scanner.text, count));
  const fixes = entries.length > MAX_ITEMS ? [] : [countFix(count, entries.length)];
  const message = `The count says ${written}; the limit is ${grouped(MAX_ITEMS)} disks.`;
  diagnostics.error('limit', count, message, ...fixes);
}

/** For a stack without an error. */
export function reportLayout(disks: readonly Entry[], context: ReadingContext): void {
  const { scanner, count, diagnostics } = context;
  const { text } = scanner;
  checkCount(text, count, disks.length, 'disk', diagnostics);
  if (disks.length > ASSIGNMENT_DISKS) {
    const message = `${counted(disks.length, 'disk')}: the contest has fewer than 1,000.`;
    diagnostics.warning('many-disks', count, message);
  }
  for (const disk of disks) toleratePadding(text, disk, diagnostics);

  const numbers = [count, ...disks];
  const sharing = disks.find(
    (disk, at) => !/^[^,]*[\r\n][^,]*$/.test(text.slice(numbers[at].end, disk.start)),
  );
  if (sharing) {
    const whole = { start: count.start, end: numbers[disks.length].end };
    diagnostics.warning(
      'shared-line',
      sharing,
      'The contest has one number a line, and no commas.',
      {
        title: 'Put each disk on its own line',
        edits: () => [replace(whole, numbers.map((number) => textOf(text, number)).join('\n'))],
      },
    );
    return;
  }
  const comma = text.codes.indexOf(','.charCodeAt(0));
  if (comma >= 0)
    diagnostics.tolerate('comma', { start: comma, end: comma + 1 }, 'Commas are not allowed.');
}

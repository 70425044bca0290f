// The words and the fixes for an entry that is no disk of the stack.
import type { Slip } from '../../common/reading/slips';
import type { Fix } from '../../../base/text/diagnostics';
import { removeItem } from '../../../base/text/edits';
import type { Source } from '../../../base/text/source';
import { replace, textOf } from '../../../base/text/span';
import { listed, quoted, shortened, UNDECODABLE } from '../../../base/text/words';
import type { Entry } from './entries';
import type { BadEntry, Repair } from './repair';

export const NOT_FROM_ZERO = 'Disks are numbered from 1, not 0';
const MAX_DISKS_OFFERED = 3;

export function sayMissing(missing: readonly number[]): string {
  const names = listed(missing.map(String), 'and');
  return missing.length === 1 ? `disk ${names} is missing` : `disks ${names} are missing`;
}

export function badEntrySlips(repair: Repair, text: Source): Slip[] {
  const { bad, missing, total } = repair;
  // Numbers are replaced before words are, as a word is the likelier to be a stray.
  const unplaced = bad.filter(({ holds }) => holds.length === 0);
  const turns = new Map(
    unplaced
      .toSorted((a, b) => Number(b.entry.isNumberLike) - Number(a.entry.isNumberLike))
      .map((each, turn) => [each, turn]),
  );
  const absent = missing.length > 0 ? `; ${sayMissing(missing)}` : '';

  return bad.map((each) => {
    const [code, fault] = faultOf(each, total, textOf(text, each.entry));
    const turn = turns.get(each);
    const fixes =
      turn === undefined ? [plainly(each)] : mendsOf(each, turn, unplaced.length, repair, text);
    return {
      code,
      span: each.entry,
      message: `${fault}${turn === undefined ? '' : absent}.`,
      fixes,
    };
  });
}

function faultOf(
  { entry, original }: BadEntry,
  total: number,
  word: string,
): [code: string, message: string] {
  if (word.includes(UNDECODABLE)) return ['undecodable', 'The bytes here are not UTF-8'];
  if (!entry.isNumberLike) return ['not-a-disk', `${quoted(word)} is not the number of a disk`];
  if (Number.isNaN(entry.value))
    return ['not-whole', `${quoted(word)} is not a whole number from 1 up`];
  if (entry.value === 0) return ['zero-disk', NOT_FROM_ZERO];
  if (original) return ['repeated-disk', `Disk ${entry.value} is repeated`];
  return ['large-disk', `Disk ${shortened(word)} is above the number of disks, ${total}`];
}

function plainly({ entry, holds }: BadEntry): Fix {
  return {
    title: holds.length === 1 ? `Write it as ${holds[0]}` : 'Put each disk on its own line',
    edits: () => [replace(entry, holds.join('\n'))],
  };
}

/** All the ways that are equally short. The first is this entry's share of the repair. */
function mendsOf(
  { entry, original }: BadEntry,
  turn: number,
  competitors: number,
  { missing, entries, total }: Repair,
  text: Source,
): Fix[] {
  const word = original ? String(entry.value) : quoted(textOf(text, entry));
  const nameOf = (which: Entry): string => {
    if (!original) return word;
    return `the ${which === original ? 'earlier' : 'later'} ${word}`;
  };
  const replacement = (which: Entry, disk: number): Fix => ({
    title: `Replace ${nameOf(which)} with the missing disk ${disk}`,
    edits: () => [replace(which, String(disk))],
    // A word may be a note under a count that is too high, and the count may be the largest disk.
    isDoubtful: !which.isNumberLike || missing.at(-1) === total,
  });
  const removal = (which: Entry): Fix => ({
    title: `Remove ${nameOf(which)}`,
    edits: () => [removeItem(text, which)],
    // Under a count that is too low, it would be a disk.
    isDoubtful: parseInt(textOf(text, which)) > total,
  });

  const disks = new Set([...missing.slice(turn, turn + 1), ...missing.slice(0, MAX_DISKS_OFFERED)]);
  const replacements = [...disks].map((disk) => replacement(entry, disk));
  if (original && missing.length === 1) replacements.push(replacement(original, missing[0]));
  if (competitors <= missing.length) return replacements;

  // Of two equal neighbours, it is all one which goes.
  const isApart = original && entries[entries.indexOf(original) + 1] !== entry;
  const removals = isApart ? [removal(entry), removal(original)] : [removal(entry)];
  return turn < missing.length ? [...replacements, ...removals] : [...removals, ...replacements];
}

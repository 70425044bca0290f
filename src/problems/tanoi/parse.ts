// Reads a stack of disks, and words what is wrong with it. repair.ts finds what to blame.
import { MAX_ITEMS } from '../../base/limits';
import type { Fix } from '../../base/text/diagnostics';
import type { SourceText } from '../../base/text/source';
import {
  addLineAfter,
  removeItem,
  replace,
  type Span,
  textOf,
  wordsIn,
} from '../../base/text/span';
import { counted, grouped, listed, quoted, shortened, UNDECODABLE } from '../../base/text/words';
import type {
  CaseReader,
  InputFormat,
  Leftover,
  CaseStatus,
  ParseContext,
} from '../common/definition';
import {
  checkCount,
  combinedFix,
  countFix,
  countError,
  missingCountAt,
  OFFERED_WITHIN,
  type ParseCandidate,
  reportCandidates,
  type InputError,
  toleratePadding,
} from '../common/input-errors';
import { numberOn } from '../common/slips';
import { ASSIGNMENT_DISKS, type Stack } from './position';
import {
  type BadEntry,
  entriesAhead,
  type StackEntry,
  findRepairs,
  isArrangement,
  type StackRepair,
} from './repair';

export const format: InputFormat<Stack, bigint> = {
  noun: 'disk',
  lineEnds: ['\n', '\r'],
  commasSeparate: true,
  isItem: (word) => /^\d+$/.test(word),
  isExact: ([count, ...disks]) =>
    numberOn(count) === disks.length && isArrangement(disks.map(numberOn)),
  reader: (context) => new StackReader(context),
  tidy: (text) => numbersIn(text).map((number) => textOf(text, number)),
};

/** The numbers in a readable case's own text: the count, then each disk. */
export function numbersIn(text: string): Span[] {
  return wordsIn(text, { start: 0, end: text.length }, true);
}

class StackReader implements CaseReader<Stack, bigint> {
  private entries: readonly StackEntry[] = [];
  private stack: Stack = [];

  constructor(private readonly context: ParseContext) {}

  readCase(): CaseStatus {
    const { context } = this;
    const { scanner, count } = context;
    const entries = (this.entries = entriesAhead(scanner.fork()));
    const disks = entries.slice(0, count.value);
    this.stack = disks.map(({ value }) => value);

    const isWhole = disks.length === count.value && isArrangement(this.stack);
    if ((count.value ?? 0) > MAX_ITEMS) {
      reportLimit(entries, context);
      return 'damaged';
    }
    if (isWhole) reportLayout(disks, context);
    else
      reportCandidates(
        candidatesOf(findRepairs(count, entries, scanner.text), context),
        context.diagnostics,
      );
    scanner.seek((isWhole ? disks : entries).at(-1)?.end ?? count.end);
    return isWhole ? 'read' : 'damaged';
  }

  current(): Stack {
    return this.stack;
  }

  /** More disks, perhaps with an error among them, or something else, such as the output. */
  leftover(): Leftover {
    const { context, entries, stack } = this;
    const isNewDisk = ({ value }: StackEntry): boolean => value > stack.length;
    const repair = findRepairs(context.count, entries, context.scanner.text).find(
      ({ total, count }) => total > stack.length && count === 'wrong',
    );
    const fix = repair && combinedFix(candidatesOf([repair], context)[0].errors);
    const holdsData = entries.slice(stack.length, stack.length + 2).some(isNewDisk);
    return { fixes: fix && holdsData ? [fix] : [], holdsData };
  }
}

// The words for what is wrong or unusual about a stack.

/** Words only those that are near enough to the first to be offered. */
function candidatesOf(repairs: readonly StackRepair[], context: ParseContext): ParseCandidate[] {
  const offered = repairs.filter(({ cost }) => cost - repairs[0].cost < OFFERED_WITHIN);
  return offered.map((repair) => ({
    cost: repair.cost,
    errors: [...countErrors(repair, context), ...diskErrors(repair, context)],
  }));
}

function countErrors(
  { count: kind, total }: StackRepair,
  { scanner, count }: ParseContext,
): InputError[] {
  if (kind === 'right') return [];
  const blamed = kind === 'missing' ? missingCountAt(count.start) : count;
  return [countError(scanner.text, blamed, total, 'disk')];
}

function diskErrors(repair: StackRepair, context: ParseContext): InputError[] {
  const { entries, bad, missing, total } = repair;
  const errors = badEntryErrors(repair, context.scanner.text);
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
    return [{ ...errors[0], message: `${NOT_FROM_ZERO}.`, fixes: [renumber, ...errors[0].fixes] }];
  }

  const absent = missing.slice(bad.filter(({ holds }) => holds.length === 0).length);
  if (absent.length === 0) return errors;
  const { count } = context;
  const addition: Fix = {
    title: `Add the missing ${absent.length === 1 ? `disk ${absent[0]}` : 'disks'} at the bottom`,
    edits: () => [addLineAfter(entries.at(-1) ?? count, absent.join('\n'))],
  };
  const has = `the file has ${counted(entries.length, 'disk')}: ${sayMissing(missing)}.`;
  const isCountRight = repair.count === 'right';
  const error: InputError = {
    code: isCountRight ? 'wrong-count' : 'missing-disk',
    span: isCountRight ? count : (entries.at(-1) ?? count),
    message: isCountRight
      ? `The count says ${total}, but ${has}`
      : `For ${counted(total, 'disk')}, ${sayMissing(missing)}.`,
    // The fix is doubtful, as nothing says where in the stack a missing disk belongs.
    fixes: [{ ...addition, isDoubtful: true }],
  };
  return [error, ...errors];
}

function reportLimit(
  entries: readonly StackEntry[],
  { scanner, count, diagnostics }: ParseContext,
): void {
  const written = shortened(textOf(scanner.text, count));
  const fixes = entries.length > MAX_ITEMS ? [] : [countFix(count, entries.length)];
  const message = `The count says ${written}; the limit is ${grouped(MAX_ITEMS)} disks.`;
  diagnostics.error('limit', count, message, ...fixes);
}

/** Warns of what is unusual about a stack that has no error. */
function reportLayout(disks: readonly StackEntry[], context: ParseContext): void {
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

// The words and the fixes for an entry that is no disk of the stack.

const NOT_FROM_ZERO = 'Disks are numbered from 1, not 0';
const MAX_DISKS_OFFERED = 3;

function sayMissing(missing: readonly number[]): string {
  const names = listed(missing.map(String), 'and');
  return missing.length === 1 ? `disk ${names} is missing` : `disks ${names} are missing`;
}

function badEntryErrors(repair: StackRepair, text: SourceText): InputError[] {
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
  { missing, entries, total }: StackRepair,
  text: SourceText,
): Fix[] {
  const word = original ? String(entry.value) : quoted(textOf(text, entry));
  const nameOf = (which: StackEntry): string => {
    if (!original) return word;
    return `the ${which === original ? 'earlier' : 'later'} ${word}`;
  };
  const replacement = (which: StackEntry, disk: number): Fix => ({
    title: `Replace ${nameOf(which)} with the missing disk ${disk}`,
    edits: () => [replace(which, String(disk))],
    // A word may be a note under a count that is too high, and the count may be the largest disk.
    isDoubtful: !which.isNumberLike || missing.at(-1) === total,
  });
  const removal = (which: StackEntry): Fix => ({
    title: `Remove ${nameOf(which)}`,
    edits: () => [removeItem(text, which)],
    // Under a count that is too low, it would be a disk.
    isDoubtful: parseInt(textOf(text, which)) > total,
  });

  const disks = new Set([...missing.slice(turn, turn + 1), ...missing.slice(0, MAX_DISKS_OFFERED)]);
  const replacements = [...disks].map((disk) => replacement(entry, disk));
  if (original && missing.length === 1) replacements.push(replacement(original, missing[0]));
  if (competitors <= missing.length) return replacements;

  // When a disk is repeated on the next line, removing either gives the same text, so one fix is enough.
  const isApart = original && entries[entries.indexOf(original) + 1] !== entry;
  const removals = isApart ? [removal(entry), removal(original)] : [removal(entry)];
  return turn < missing.length ? [...replacements, ...removals] : [...removals, ...replacements];
}

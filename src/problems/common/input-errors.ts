/*
 * A damaged text can be read in several ways, each of which supposes some typing errors. The
 * one that needs the fewest changes is reported, and those that tie with it are offered beside it.
 */
import { differenceBy } from 'es-toolkit';
import type { Diagnostics, Fix } from '../../base/text/diagnostics';
import type { Scanner } from '../../base/text/scanner';
import type { Text } from '../../base/text/source';
import { insert, removeItem, replace, type Span, textOf, trimEnd } from '../../base/text/span';
import { counted, grouped, quoted, shortened } from '../../base/text/words';
import type { Count, Leftover } from './definition';

/** A reading costs this much for each typo that it supposes, and a little more for an unlikely one. */
export const CHANGE = 100;
/** A reading is offered if its cost is within this of the cheapest. */
export const OFFERED_WITHIN = 50;
/** A reading whose cost is within this of the cheapest is just as likely, so no fix is preferred. */
const RIVAL_WITHIN = 25;
const MAX_ALTERNATIVES = 3;

export interface InputError {
  readonly code: string;
  readonly span: Span;
  readonly message: string;
  /** The first is the one that its reading supposes. */
  readonly fixes: readonly Fix[];
}

export interface ParseCandidate {
  readonly cost: number;
  readonly errors: readonly InputError[];
}

export function reportError(
  { code, span, message, fixes }: InputError,
  diagnostics: Diagnostics,
): void {
  diagnostics.error(code, span, message, ...fixes);
}

/** Takes the cheapest reading first. */
export function reportCandidates(
  [best, ...others]: readonly ParseCandidate[],
  diagnostics: Diagnostics,
): void {
  const alternatives = others
    .filter(({ cost }) => cost - best.cost < OFFERED_WITHIN)
    .flatMap((other) => alternativeOf(other, best) ?? [])
    .filter(({ fix }, at, all) => all.findIndex((each) => each.fix.title === fix.title) === at)
    .slice(0, MAX_ALTERNATIVES);

  for (const error of best.errors) {
    const against = alternatives.filter(({ disputed }) => disputed.includes(error));
    const isContested = against.some(({ isRival }) => isRival);
    const offered = against
      .filter(({ offeredAt }) => offeredAt.includes(error))
      .map(({ fix }) => fix)
      .filter(({ title }) => error.fixes.every((own) => own.title !== title));
    const fixes = [...error.fixes, ...offered];
    reportError({ ...error, fixes: isContested ? fixes.map(doubted) : fixes }, diagnostics);
  }
}

export function doubted(fix: Fix): Fix {
  return { ...fix, isDoubtful: true };
}

/** One fix that mends all these errors, if each has one and no two overlap. */
export function combinedFix(errors: readonly InputError[]): Fix | undefined {
  if (errors.length === 0 || errors.some(({ fixes }) => fixes.length === 0)) return undefined;
  const fixes = errors.map(({ fixes }) => fixes[0]);
  const edits = fixes.flatMap((fix) => fix.edits()).sort((a, b) => a.start - b.start);
  if (edits.some(({ start }, at) => at > 0 && start < edits[at - 1].end)) return undefined;
  const titles = fixes.map(({ title }, at) =>
    at === 0 ? title : title[0].toLowerCase() + title.slice(1),
  );
  return {
    title: titles.join(', and '),
    edits: () => edits,
    isDoubtful: fixes.some(({ isDoubtful }) => isDoubtful),
  };
}

interface Alternative {
  /** Makes the changes that only this reading needs. */
  readonly fix: Fix;
  readonly isRival: boolean;
  /** The errors of the best reading that this one does without. */
  readonly disputed: readonly InputError[];
  /** The disputed errors whose text the fix changes or, if there are none, all the disputed errors. */
  readonly offeredAt: readonly InputError[];
}

function alternativeOf(other: ParseCandidate, best: ParseCandidate): Alternative | undefined {
  const fix = combinedFix(errorsBeyond(other.errors, best.errors));
  if (!fix) return undefined;
  const isRival = other.cost - best.cost < RIVAL_WITHIN;
  const disputed = errorsBeyond(best.errors, other.errors);
  const changed = disputed.filter(({ span }) =>
    fix.edits().some(({ start, end }) => start <= span.end && span.start <= end),
  );
  const offeredAt = changed.length > 0 ? changed : disputed;
  return { fix: doubted(fix), isRival, disputed, offeredAt };
}

function errorsBeyond(errors: readonly InputError[], others: readonly InputError[]): InputError[] {
  const keyOf = ({ span, fixes }: InputError): string => `${span.start} ${fixes.at(0)?.title}`;
  return differenceBy(errors, others, keyOf);
}

// What to say of a count.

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

/** The error for a count that is missing, unusable, or other than the number of items `found`. */
export function countError(text: Text, count: Count, found: number, noun: string): InputError {
  const written = textOf(text, count);
  const follow = `${counted(found, noun)} ${found === 1 ? 'follows' : 'follow'}`;
  // A badly written count that names another number may be an item, under a count that is missing.
  const isDoubtful =
    count.value === undefined && /\d/.test(written) && written.replace(/\D/g, '') !== `${found}`;
  const error = (code: string, message: string): InputError => ({
    code,
    span: count,
    message,
    fixes: [{ ...countFix(count, found), isDoubtful }],
  });
  if (written === '') return error('no-count', `The number of ${noun}s is missing; ${follow}.`);
  return count.value === undefined
    ? error('bad-count', `The number of ${noun}s must be plain digits, not ${quoted(written)}.`)
    : error('wrong-count', `The count says ${shortened(written)}, but ${follow}.`);
}

export function checkCount(
  text: Text,
  count: Count,
  found: number,
  noun: string,
  diagnostics: Diagnostics,
): void {
  if (count.value !== found) {
    reportError(countError(text, count, found, noun), diagnostics);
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

// What to say of text that is no part of any case.

/** A line, such as a label or a comment, that has no place in the format. */
export function strayError(text: Text, line: Span, mayBeData = false): InputError {
  const written = quoted(textOf(text, line));
  return {
    code: 'stray-line',
    span: line,
    message: `${written} is not part of the format, which has no labels or comments.`,
    fixes: [
      {
        title: `Remove the line ${written}`,
        edits: () => [removeItem(text, line)],
        isDoubtful: mayBeData,
      },
    ],
  };
}

/** Warns of whatever the scanner has not read. */
export function reportLeftover(
  scanner: Scanner,
  after: string,
  { fixes, holdsData }: Leftover,
  diagnostics: Diagnostics,
): void {
  const { text } = scanner;
  const leftover = { start: trimEnd(text, scanner.ahead), end: trimEnd(text, text.length) };
  scanner.next();
  const first = scanner.restOfLine();
  const more = scanner.done ? '' : ' and all that follows it';
  const removal: Fix = {
    title: 'Remove the text that is left over',
    edits: () => [replace(leftover, '')],
    isDoubtful: holdsData,
  };
  diagnostics.warning(
    'leftover',
    first,
    `Left over after ${after}, and ignored: ${quoted(textOf(text, first))}${more}.`,
    ...fixes.filter(({ isDoubtful }) => !isDoubtful),
    removal,
    ...fixes.filter(({ isDoubtful }) => isDoubtful),
  );
}

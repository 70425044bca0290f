/*
 * A damaged text can be read in several ways, each of which supposes some slips of the hand. The
 * one that needs the fewest changes is reported, and those that tie with it are offered beside it.
 */
import type { Diagnostics, Fix } from '../../../base/text/diagnostics';
import type { Span } from '../../../base/text/span';

/** The cost of one change. Smaller amounts say which of two equally short readings is likelier. */
export const CHANGE = 100;
/** A reading that costs this much more than the best is not offered. */
export const OFFERED_WITHIN = 50;
/** One that costs less more than this is as likely, so neither's fixes are preferred. */
const RIVAL_WITHIN = 25;
const MAX_ALTERNATIVES = 3;

export interface Slip {
  readonly code: string;
  readonly span: Span;
  readonly message: string;
  /** The first is the one that its reading supposes. */
  readonly fixes: readonly Fix[];
}

export interface Reading {
  readonly cost: number;
  readonly slips: readonly Slip[];
}

export function reportSlip({ code, span, message, fixes }: Slip, diagnostics: Diagnostics): void {
  diagnostics.error(code, span, message, ...fixes);
}

/** Takes the cheapest reading first. */
export function reportReadings(
  [best, ...others]: readonly Reading[],
  diagnostics: Diagnostics,
): void {
  const alternatives = others
    .filter(({ cost }) => cost - best.cost < OFFERED_WITHIN)
    .flatMap((other) => alternativeOf(other, best) ?? [])
    .filter(({ fix }, at, all) => all.findIndex((each) => each.fix.title === fix.title) === at)
    .slice(0, MAX_ALTERNATIVES);

  for (const slip of best.slips) {
    const against = alternatives.filter(({ disputed }) => disputed.includes(slip));
    const isContested = against.some(({ isRival }) => isRival);
    const offered = against
      .filter(({ offeredAt }) => offeredAt.includes(slip))
      .map(({ fix }) => fix)
      .filter(({ title }) => slip.fixes.every((own) => own.title !== title));
    const fixes = [...slip.fixes, ...offered];
    reportSlip({ ...slip, fixes: isContested ? fixes.map(doubted) : fixes }, diagnostics);
  }
}

export function doubted(fix: Fix): Fix {
  return { ...fix, isDoubtful: true };
}

/** One fix that mends all these slips, if each has one and no two overlap. */
export function combinedFix(slips: readonly Slip[]): Fix | undefined {
  if (slips.length === 0 || slips.some(({ fixes }) => fixes.length === 0)) return undefined;
  const fixes = slips.map(({ fixes }) => fixes[0]);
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
  /** The slips of the best reading that this one does without. */
  readonly disputed: readonly Slip[];
  /** Of those, the ones whose text the fix changes or, failing that, all. */
  readonly offeredAt: readonly Slip[];
}

function alternativeOf(other: Reading, best: Reading): Alternative | undefined {
  const fix = combinedFix(without(other.slips, best.slips));
  if (!fix) return undefined;
  const isRival = other.cost - best.cost < RIVAL_WITHIN;
  const disputed = without(best.slips, other.slips);
  const changed = disputed.filter(({ span }) =>
    fix.edits().some(({ start, end }) => start <= span.end && span.start <= end),
  );
  const offeredAt = changed.length > 0 ? changed : disputed;
  return { fix: doubted(fix), isRival, disputed, offeredAt };
}

function without(slips: readonly Slip[], others: readonly Slip[]): Slip[] {
  const keyOf = ({ span, fixes }: Slip): string => `${span.start} ${fixes.at(0)?.title}`;
  const shared = new Set(others.map(keyOf));
  return slips.filter((slip) => !shared.has(keyOf(slip)));
}

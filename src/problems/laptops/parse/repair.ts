/*
 * Finds the fewest changes that make a case of some lines. When one count is wrong every later line
 * is read as the wrong thing, so the first fault that a parser meets is rarely the one to blame.
 *
 * Idea: a cheapest path (Dijkstra) through the lines and the grammar, in which each supposed error
 * has its cost, to a place where a case begins or the text ends. A state may be reached a few
 * times, which gives the readings that tie. A long run of plain items is crossed in one step, so the
 * cost goes by the odd lines. Tested by making one or two errors in valid files.
 */
import { MAX_ITEMS } from '../../../base/limits';
import { CHANGE, OFFERED_WITHIN } from '../../common/input-errors';
import { ADAPTORS, LAPTOPS, OUTLETS, SECTIONS } from '../case';
import { type LineShapes, type LineShape, wordsOfItems } from './line-shapes';

const VISITS_A_STATE = 4;
/** Above the last lines of a run of plain items, a list ends only where its count says. */
const END_OF_RUN = 10;
/** A repair that costs more than this counts only if a whole case follows it, as any lines would fit. */
const MOST_UNCONFIRMED = 4 * CHANGE;
const COUNTS = ['wrong', 'botched', 'missing', 'right'] as const;
/** A list with a right count, the last kind, has a state for each number of items still to come. */
const LIST_STATES = COUNTS.length + MAX_ITEMS;

export type RepairChange = { readonly section: number } &
  /** `line` is undefined where the count is missing; `offset` is then its place. */
  (
    | {
        readonly kind: 'count';
        readonly line?: LineShape;
        readonly offset: number;
        readonly found: number;
        /** Two errors would explain it nearly as well as this one. */
        readonly isDoubtful: boolean;
      }
    | { readonly kind: 'stray'; readonly line: LineShape; readonly mayBeData: boolean }
    /** `items`: how many it stands for, if several share it. */
    | { readonly kind: 'words'; readonly line: LineShape; readonly items: number }
  );

/** A way to read the first case. */
export interface CaseRepair {
  /** The cost of the whole path, which may go on through later cases. */
  readonly cost: number;
  readonly changes: readonly RepairChange[];
  /** The offset at which the case ends. */
  readonly end: number;
}

/** The list that a path is in. */
interface List {
  /** The line of its count, or of its first item if the count is missing. */
  readonly head: number;
  readonly count: (typeof COUNTS)[number];
  readonly words: number;
}

interface RepairPath {
  readonly cost: number;
  /** The next line. */
  readonly at: number;
  /** How many sections are complete, over all cases. */
  readonly sections: number;
  /** The list being read; undefined where a count comes next. */
  readonly list?: List;
  readonly items: number;
  /** The changes that the first case needs, and the offset at which it ends. */
  readonly changes: readonly RepairChange[];
  readonly end?: number;
  readonly isComplete?: boolean;
}

/** What the searches of one reading of a file may still do. Each takes at most half. */
export interface StepBudget {
  steps: number;
}

/** The cheapest first. The file's count promises `owed` cases from here on. */
export function findRepairs(
  shapes: LineShapes,
  owed: number,
  budget: number,
  allowance: StepBudget,
): CaseRepair[] {
  const byCost: RepairPath[][] = [[{ cost: 0, at: 0, sections: 0, items: 0, changes: [] }]];
  const visits = new Map<number, number>();
  const repairs = new Map<string, CaseRepair>();
  const spared = allowance.steps / 2;
  for (let cost = 0; cost <= budget; cost++) {
    for (let path; allowance.steps > spared && (path = byCost[cost]?.pop()); allowance.steps--) {
      if (path.isComplete) {
        const { changes, end = 0 } = path;
        const key = JSON.stringify(changes);
        if (repairs.size === 0) budget = cost + OFFERED_WITHIN;
        if (!repairs.has(key)) repairs.set(key, { cost, changes, end });
        continue;
      }
      const state = stateOf(path, shapes);
      const visited = visits.get(state) ?? 0;
      if (visited === VISITS_A_STATE) continue;
      visits.set(state, visited + 1);
      for (const next of path.list
        ? inList(path, path.list, shapes)
        : atCount(path, shapes, owed)) {
        if (next.cost <= budget) (byCost[next.cost] ??= []).push(next);
      }
    }
  }
  return [...repairs.values()];
}

/** Paths in one state have the same futures. */
function stateOf({ at, sections, list, items }: RepairPath, { lines }: LineShapes): number {
  const place = (sections * 3 + (list?.words ?? 0)) * (lines.length + 1) + at;
  if (!list) return place * LIST_STATES;
  const left = list.count === 'right' ? (lines[list.head].value ?? 0) - items : 0;
  return place * LIST_STATES + COUNTS.indexOf(list.count) + left;
}

function sectionOf({ sections }: RepairPath): number {
  return sections % SECTIONS.length;
}

function step(
  path: RepairPath,
  cost: number,
  moved: Partial<RepairPath>,
  change?: RepairChange,
): RepairPath {
  const changes = change && path.end === undefined ? [...path.changes, change] : path.changes;
  // Field by field: spreading objects of so many shapes would take most of the search's time.
  return {
    cost: path.cost + Math.round(cost),
    at: moved.at ?? path.at,
    sections: moved.sections ?? path.sections,
    list: 'list' in moved ? moved.list : path.list,
    items: moved.items ?? path.items,
    changes,
    end: moved.end ?? path.end,
    isComplete: moved.isComplete,
  };
}

function* atCount(path: RepairPath, shapes: LineShapes, owed: number): Generator<RepairPath> {
  const { at } = path;
  const section = sectionOf(path);
  const line = shapes.lines.at(at);
  if (section === OUTLETS && path.sections > 0) {
    const cases = path.sections / SECTIONS.length;
    const complete = (cost: number, isCountRight: boolean): RepairPath =>
      step(path, cost + (isCountRight || owed === Infinity ? 0 : CHANGE), { isComplete: true });
    if (!line) return shapes.isWhole ? yield complete(0, cases === owed) : undefined;
    if (shapes.isWholeCaseAt(at)) return yield complete(0, cases < owed);
    if (path.cost <= MOST_UNCONFIRMED && shapes.mayOpenCaseAt(at))
      yield complete(LATER_ERRORS, cases < owed);
    if (cases >= owed || shapes.isWhole) yield complete(leftoverCost(shapes, at), cases === owed);
  }

  for (const words of wordsOfItems(section)) {
    const open = (count: List['count'], cost: number): RepairPath =>
      step(path, cost, {
        at: count === 'missing' ? at : at + 1,
        items: 0,
        list: { head: at, count, words },
      });
    yield open('missing', MISSING_COUNT);
    if (!line) continue;
    if (line.value === undefined) yield open('botched', CHANGE);
    else yield open('wrong', WRONG_COUNT);
    if (line.value !== undefined && line.value <= MAX_ITEMS) yield open('right', 0);
  }
  const above = shapes.lines[at - 1];
  if (line) yield stray(path, line, at > 0 && line.words === above.words);
}

function* inList(path: RepairPath, list: List, shapes: LineShapes): Generator<RepairPath> {
  const { at, items } = path;
  const section = sectionOf(path);
  const left = list.count === 'right' ? (shapes.lines[list.head].value ?? 0) - items : undefined;
  if (left === undefined || left === 0) yield* closed(path, list, shapes);
  const line = shapes.lines.at(at);
  if (!line || left === 0 || items === MAX_ITEMS) return;

  const take = (cost: number, taken: number, change?: RepairChange): RepairPath =>
    step(path, cost, { at: at + 1, items: items + taken }, change);
  const fits = line.words === list.words;
  const run = fits ? runAhead(path, list, shapes) : 0;
  if (run > 0) return yield step(path, 0, { at: at + run, items: items + run });
  if (fits) yield take(itemCost(line, left !== undefined, shapes), 1);
  // Where a count is missing, a stray line in its place is taken as the one before it.
  const mayBeStray = !fits || line.isLabel || line.value !== undefined;
  if (mayBeStray && at > list.head) yield stray(path, line, fits);
  if (fits) return;

  // A line with the wrong number of words is a likelier item if its list's count agrees with that.
  const doubt = (left === undefined ? 0.1 : 0) + (line.value === undefined ? 0 : 0.4);
  const malformed = MALFORMED + doubt * CHANGE;
  if (section === LAPTOPS && line.words <= 2) yield take(MIXED_FORMS + doubt * CHANGE, 1);
  else yield take(malformed, 1, { kind: 'words', section, line, items: 1 });
  const shared = line.words / list.words;
  const mayBeShared = !line.isLabel || (line.isAllNames && (line.isKnown || shared === left));
  if (Number.isInteger(shared) && left !== undefined && shared <= left && mayBeShared) {
    yield take(malformed, shared, { kind: 'words', section, line, items: shared });
  }
}

/** How many items can be taken at once. */
function runAhead({ at, items }: RepairPath, list: List, { lines, runs }: LineShapes): number {
  const written = list.count === 'missing' ? 0 : (lines[list.head].digits ?? 0);
  const most = written > items ? Math.min(written, MAX_ITEMS) : MAX_ITEMS;
  return Math.min(runs[at] - END_OF_RUN, most - items);
}

function stray(path: RepairPath, line: LineShape, fits: boolean): RepairPath {
  const isData = mayBeData(line, fits);
  const change: RepairChange = { kind: 'stray', section: sectionOf(path), line, mayBeData: isData };
  return step(path, strayCost(line, fits), { at: path.at + 1 }, change);
}

/** Ends a list here, which settles what its count should say. */
function* closed(path: RepairPath, list: List, { lines }: LineShapes): Generator<RepairPath> {
  const { at, items: found } = path;
  const section = sectionOf(path);
  if (at === 0) return;
  const head = lines.at(list.head);
  const end = path.end ?? (section === ADAPTORS ? lines[at - 1].end : undefined);
  const moved = { sections: path.sections + 1, list: undefined, end };
  if (list.count === 'right') return yield step(path, 0, moved);

  const line = list.count === 'missing' ? undefined : head;
  let cost = found === 0 ? EMPTY_LIST : 0;
  if (line?.value !== undefined) {
    if (line.value === found) return;
    cost += miscountCost(line.value, found);
  } else if (line) {
    const botched = botchedCountCost(line, lines.at(list.head + 1), found);
    if (botched === undefined) return;
    cost += botched - CHANGE;
  }
  const offset = head?.start ?? lines[at - 1].end;
  // A missing count is in doubt if the line above could be it, as `x2` above two adaptors could.
  const above = lines[list.head - 1];
  const isDoubtful =
    !line &&
    (found === 0 || (above?.digits === found && !above.isKnown && above.value === undefined));
  yield step(path, cost, moved, { kind: 'count', section, line, offset, found, isDoubtful });
}

// What it costs to suppose that a line is this or that. One change costs `CHANGE`.

const WRONG_COUNT = CHANGE;
/** Supposing a count to be missing fits almost anything, so it loses to changing one. */
const MISSING_COUNT = 1.3 * CHANGE;
/** The extra cost of supposing a list to be empty, which the assignment's never are. */
const EMPTY_LIST = CHANGE;
/** An item with too many words or too few. */
const MALFORMED = CHANGE;
/** A device name on some laptops only. It is just a warning, but it may hide a wrong count. */
const MIXED_FORMS = 1.5 * CHANGE;
/** The cost of stopping at a case that is damaged too. If all have the same error, no whole one follows. */
const LATER_ERRORS = 2.5 * CHANGE;

/** Of two wrong counts, the one that is nearer the truth is the likelier. */
function miscountCost(written: number, found: number): number {
  return Math.min(9, Math.abs(written - found));
}

/** The cost of taking a line that is no number as the count; undefined if it cannot be the count. */
function botchedCountCost(
  line: LineShape,
  next: LineShape | undefined,
  found: number,
): number | undefined {
  if (line.isKnown && !line.isLabel) return undefined;
  if (line.digits === undefined) return line.isLabel ? undefined : 1.35 * CHANGE;
  if (line.digits !== found) return (line.isLabel ? 1.25 : 1.35) * CHANGE;
  // `T2` above `T1` may well be a name.
  const isLikeNext = !line.isLabel && next?.value === undefined && next?.digits !== undefined;
  return isLikeNext ? 1.25 * CHANGE : CHANGE;
}

/** The cost of taking a line with the right number of words as an item; less if the count agrees. */
function itemCost(line: LineShape, isVouchedFor: boolean, shapes: LineShapes): number {
  if (line.value !== undefined && !shapes.hasNumbersAsNames) {
    return (isVouchedFor ? 0.2 : 1.4) * CHANGE;
  }
  if (line.isLabel && !line.isKnown) return (isVouchedFor ? 1.1 : 1.3) * CHANGE;
  return Number(!isVouchedFor && line.value !== undefined);
}

/** `fits`: it has the words of an item of the list that it stands in, or just after. */
function strayCost(line: LineShape, fits: boolean): number {
  return mayBeData(line, fits) ? 1.35 * CHANGE : CHANGE;
}

export function mayBeData(line: LineShape, fits: boolean): boolean {
  return line.isKnown || line.value !== undefined || (fits && !line.isLabel);
}

/** The cost of ignoring all the lines from `first` on. */
export function leftoverCost({ lines }: LineShapes, first: number): number {
  const meant = lines.slice(first, first + 20).filter(({ isKnown }) => isKnown).length;
  return (0.8 + Math.min(3, meant)) * CHANGE;
}

// Ties a run's variables to the graph or the grid of its input, where the run's values bear that out.
import { maxBy, sumBy } from 'es-toolkit';
import type { Chart } from '../../format/chart-data';
import type { CaseCharts } from '../../format/charts';
import {
  type Collection,
  type RunRecording,
  type RunState,
  statesOf,
  type Value,
} from './recording';
import type { Subscript } from './subscripts';
import { isCollection, isKeyed, itemsOf, valueNamed } from './values';

const STEPS_LOOKED_AT = 3000;
const MOST_VALUES = 200;
/** A variable in C starts with any value, and a counter or a neighbour steps over the edge. */
const LEAST_SHARE = 0.6;

export type BoardChart = Chart<'graph' | 'directed' | 'tree' | 'grid'>;

/** A variable holds a value for each site, or one site, or some sites. A site is a node or a cell. */
export type Role = 'labels' | 'lights' | 'outlines';

export interface Board {
  readonly chart: BoardChart;
  /** What the program adds to the number of a node, a row or a column. */
  readonly shift: number;
  readonly roles: Readonly<Record<string, Role>>;
  /** By the variable that holds a cell's row: the one that holds its column. */
  readonly columns: Readonly<Record<string, string>>;
  /** By variable: the step after which no line names it again, so that it need light nothing. */
  readonly lastUses: Readonly<Record<string, number>>;
}

type Sites = Pick<Board, 'chart' | 'shift'>;
/** By name: the values that a variable took, in order. */
type Histories = ReadonlyMap<string, readonly Value[]>;

/** How the program numbers each node or cell, in the order of the chart: "3", or "2,0". */
export function sitesOf({ chart, shift }: Sites): string[] {
  if (chart.kind === 'grid')
    return chart.rows.flatMap((row, y) => row.map((_, x) => `${y + shift},${x + shift}`));
  return chart.vertices.map(({ text }) => (/^\d+$/.test(text) ? `${Number(text) + shift}` : text));
}

/** In a queue, a site may come with a distance. That is taken to stand before a node, and after a cell. */
export function siteIn(item: Value | undefined, { chart }: Sites): string {
  if (!isCollection(item)) return String(item);
  const parts = itemsOf(item).map((part) => (isKeyed(item) ? itemsOf(part)[1] : part));
  return chart.kind === 'grid' ? parts.slice(0, 2).join() : String(parts.at(-1));
}

/** What a list, a table or a map holds, by site. */
export function entriesOf(value: Value | undefined, sites: Sites): Map<string, Value> {
  const items = itemsOf(value);
  if (isKeyed(value))
    return new Map(items.map(itemsOf).map(([key, entry]) => [siteIn(key, sites), entry]));
  if (sites.chart.kind !== 'grid') return new Map(items.map((item, at) => [`${at}`, item]));
  const cellsOf = (row: Value): Value[] => (typeof row === 'string' ? [...row] : itemsOf(row));
  return new Map(items.flatMap((row, y) => cellsOf(row).map((cell, x) => [`${y},${x}`, cell])));
}

/** The site that a variable holds, with its column if it is a row. */
export function siteNamed(state: RunState, name: string, board: Board): string {
  const value = valueNamed(state, name);
  return Object.hasOwn(board.columns, name)
    ? [value, valueNamed(state, board.columns[name])].join()
    : siteIn(value, board);
}

/** Unless the problem says that the input is a graph or a grid, the run must treat it as one. */
export function boardOf(
  recording: RunRecording,
  { series }: CaseCharts,
  subscripts: readonly Subscript[],
  isGuessed: boolean,
): Board | undefined {
  const histories = historiesOf(recording);
  const boards = series.flatMap(({ charts }) => {
    const chart = charts.find(
      (each): each is BoardChart => 'vertices' in each || each.kind === 'grid',
    );
    // One row of letters shows no more than the variable that holds them.
    if (!chart || chart.note || (chart.kind === 'grid' && chart.rows.length < 2)) return [];
    return (chart.kind === 'grid' ? [0, 1] : [0, -1])
      .map((shift) => tied({ chart, shift }, histories, subscripts))
      .filter(
        ({ roles }) => Object.keys(roles).length >= (chart === charts[0] ? Number(isGuessed) : 3),
      );
  });
  const best = maxBy(boards, ({ evidence }) => evidence);
  return best && { ...best, lastUses: lastUsesOf(recording, Object.keys(best.roles)) };
}

function lastUsesOf({ source, steps }: RunRecording, names: readonly string[]): Board['lastUses'] {
  const words = source.split('\n').map((line) => new Set(line.match(/\w+/g)));
  return Object.fromEntries(
    names.map((name) => [name, steps.findLastIndex(({ line }) => words[line - 1]?.has(name)) + 1]),
  );
}

function historiesOf({ steps }: RunRecording): Histories {
  const histories = new Map<string, Value[]>();
  let at = 0;
  for (const state of statesOf({ steps: steps.slice(0, STEPS_LOOKED_AT) }))
    for (const name of new Set(steps[at++].patches?.map((patch) => patch.name))) {
      const value = valueNamed(state, name);
      const history = histories.get(name) ?? [];
      if (value !== undefined) history[Math.min(history.length, MOST_VALUES)] = value;
      histories.set(name, history);
    }
  return histories;
}

function tied(
  board: Sites,
  histories: Histories,
  subscripts: readonly Subscript[],
): Omit<Board, 'lastUses'> & { evidence: number } {
  const sites = new Set(sitesOf(board));
  const isGrid = board.chart.kind === 'grid';
  const valuesOf = (name = ''): readonly Value[] => histories.get(name) ?? [];
  const shareOf = (name: string | undefined, axis: number): number => {
    const places = new Set([...sites].map((site) => site.split(',')[axis]));
    const values = valuesOf(name);
    return values.filter((value) => places.has(String(value))).length / (values.length || 1);
  };
  const uses = subscripts.filter(
    ({ list, row, column }) =>
      shareOf(row, 0) > LEAST_SHARE &&
      (!isGrid || shareOf(column, 1) > LEAST_SHARE) &&
      !subscripts.some((each) => each.list === list && each.isCursor) &&
      coversSites(valuesOf(list), board, sites),
  );
  const roles = new Map<string, Role>();
  const holders = [...histories.keys()].filter(
    (name) => uses.length > 0 && holdsSites(valuesOf(name), board, sites),
  );
  // A set of all that were seen would hide the few that wait in a queue.
  const queues = holders.filter((name) => (valuesOf(name).at(-1) as Collection)[0] !== 'set');
  for (const name of queues.length > 0 ? queues : holders) roles.set(name, 'outlines');
  for (const { list, row, isIndirect } of uses) {
    if (!isIndirect) roles.set(row!, 'lights');
    const entries = [...entriesOf(valuesOf(list).at(-1), board).values()];
    const isCopyOfGrid = isGrid && entries.some((entry) => typeof entry === 'string');
    if (!entries.some(isCollection) && !isCopyOfGrid) roles.set(list, 'labels');
  }
  const columns = isGrid ? uses.map(({ row, column }) => [row, column]) : [];
  // Large arrays fit either numbering, but only the right one leaves all their spare places alike.
  const evidence =
    sumBy([...roles], ([name, role]) => (role === 'lights' ? shareOf(name, 0) : 1)) +
    sumBy(uses, ({ list }) => Number(kindsOfSpare(valuesOf(list).at(-1), board, sites) <= 1));
  return {
    ...board,
    roles: Object.fromEntries(roles),
    columns: Object.fromEntries(columns),
    evidence,
  };
}

/** A map has only sites as its keys. A list has room for every site, and changes at no other place. */
function coversSites(history: readonly Value[], board: Sites, sites: ReadonlySet<string>): boolean {
  const last = entriesOf(history.at(-1), board);
  if (isKeyed(history.at(-1)))
    return last.size > 0 && [...last.keys()].every((site) => sites.has(site));
  // What is spare was either never set, or set with all the rest.
  return (
    [...sites].every((site) => last.has(site)) && kindsOfSpare(history.at(-1), board, sites) <= 2
  );
}

/** How many different values a list has at the places that are no site. */
function kindsOfSpare(list: Value | undefined, board: Sites, sites: ReadonlySet<string>): number {
  const spare = [...entriesOf(list, board)].filter(([site]) => !sites.has(site));
  return new Set(spare.map(([, value]) => String(value))).size;
}

/** A set or a queue, or a list that also shrinks, with nothing in it but sites. */
function holdsSites(history: readonly Value[], board: Sites, sites: ReadonlySet<string>): boolean {
  const last = history.at(-1);
  if (!isCollection(last) || isKeyed(last) || last[0] === 'tuple') return false;
  const lists = history.map(itemsOf);
  const shrinks = lists.some((items, at) => items.length === lists[at - 1]?.length - 1);
  const items = lists.flat();
  return (
    (shrinks || last[0] !== 'list') &&
    items.length > 0 &&
    items.every((item) => sites.has(siteIn(item, board)))
  );
}

// Turns a recorded input into charts: plain data that can be drawn anywhere, and that stays small
// however large the input is. The format's shape says which chart suits each list.
import type { Span } from '../base/text/span';
import { counted, grouped } from '../base/text/words';
import {
  barsOf,
  cellOf,
  charactersOf,
  type Chart,
  type ChartKind,
  graphsOf,
  gridOf,
  intervalsOf,
  type Mark,
  markOf,
  MOST,
  numberOf,
  parentTree,
  pointsOf,
  type Row,
  tableOf,
  wrapped,
} from './chart-data';
import type { Collection } from './collections';
import { shapeOf } from './shape';
import type { Format, Loop } from './syntax';
import type { InputToken, Recording } from './validate';

/** All that one loop of the format reads. */
export interface Series {
  /** Where its text starts. */
  readonly start: number;
  /** The same for every input in the format. */
  readonly id: string;
  /** Its variables, such as "u, v". */
  readonly name: string;
  /** The likeliest first. */
  readonly charts: readonly Chart[];
}

export interface CaseCharts extends Span {
  /** The values outside any list, such as "n = 5". */
  readonly values: readonly Mark[];
  readonly series: readonly Series[];
}

/** So few numbers are read sooner than any chart of them. */
const MOST_UNCHARTED = 2;

/** Of the first few cases. */
export function chartsOf(format: Format, { tokens, cases }: Recording): CaseCharts[] {
  const { reads, collections } = shapeOf(format);
  const depth = cases.length > 0 ? 1 : 0;
  const spans = depth ? cases.slice(0, MOST.cases) : [{ start: 0, end: tokens.at(-1)?.end ?? 0 }];
  return spans.map((span, index) => {
    const values: InputToken[] = [];
    const loops = new Map<Loop, InputToken[][]>();
    for (const token of tokens) {
      if (token.start > span.end) break;
      if (depth && token.turns[0] !== index) continue;
      const loop = reads.get(token.read)!.loops.at(depth);
      if (loop && !loops.has(loop)) loops.set(loop, []);
      if (loop) (loops.get(loop)![token.turns[depth]] ??= []).push(token);
      else values.push(token);
    }
    const lists = [...loops].slice(0, MOST.series).map(([loop, turns]) => ({
      rows: turns.filter(Boolean),
      collection: collections.find((each) => each.loop === loop)!,
    }));
    return { ...span, ...caseChartsOf(values, lists) };
  });
}

function caseChartsOf(
  singles: readonly InputToken[],
  lists: readonly { rows: Row[]; collection: Collection }[],
): Omit<CaseCharts, keyof Span> {
  const values = [...singles];
  const series: Series[] = [];
  lists.forEach(({ rows, collection }, at) => {
    const name = [...new Set(rows[0].flatMap(({ read }) => read.target?.name ?? []))].join(', ');
    const charts = listCharts(rows, collection);
    const few = rows.slice(0, MOST_UNCHARTED + 1).flat();
    if (few.length <= MOST_UNCHARTED && few.every(isNumber) && !('vertices' in charts[0]))
      values.push(...few);
    else series.push({ id: `${at} ${name}`, start: rows[0][0].start, name, charts });
  });
  return {
    values: values
      .sort((a, b) => a.start - b.start)
      .slice(0, MOST.values)
      .map(valueOf),
    series:
      lists.length > 0 ? series : singles.filter(hasLetters).slice(0, MOST.series).map(lettersOf),
  };
}

function valueOf(token: InputToken): Mark {
  const { text, ...mark } = markOf(token);
  const isLong = typeof token.value === 'string' && token.text.length > 40;
  const length = isLong ? ` (${counted(token.text.length, 'character')})` : '';
  return { ...mark, text: (token.label && `${token.label} = `) + text + length };
}

function hasLetters({ read, text }: InputToken): boolean {
  return read.kind === 'word' && text.length > 1;
}

/** Where an input is no more than a word or two, their letters are what there is to see. */
function lettersOf(token: InputToken, at: number): Series {
  const { start, label, text } = token;
  const shown = text.slice(0, MOST.side * 20);
  const note = shown === text ? undefined : `the first ${grouped(shown.length)}`;
  const title = counted(text.length, 'character') + (label && ` of ${label}`);
  const grid = { ...gridOf(wrapped(charactersOf({ ...token, text: shown }))), title, note };
  return { id: `${at} ${label}`, start, name: label, charts: [grid] };
}

function isNumber(token: InputToken): boolean {
  return Number.isFinite(numberOf(token));
}

function isWord({ value }: InputToken): boolean {
  return typeof value === 'string';
}

/** The likeliest first. */
function listCharts(rows: readonly Row[], collection: Collection): Chart[] {
  const [first] = rows;
  const reads = [...new Set(first.map(({ read }) => read))];
  const isNested = first.some(({ turns }) => turns.length > first[0].turns.length);
  const hasColumns =
    !isNested &&
    rows.every(
      (row) => row.length === reads.length && row.every(({ read }, at) => read === reads[at]),
    );
  const table = tableOf(rows, hasColumns ? reads.map(({ target }) => target?.name ?? '') : []);
  if (hasColumns && reads.length === 1) return columnCharts(rows.flat(), table, collection);
  if (hasColumns) return recordCharts(rows, table, collection);
  const isCell = (token: InputToken): boolean =>
    token.read === reads[0] && (isNumber(token) || token.text.length === 1);
  return rows.every((row) => row.every(isCell))
    ? [gridOf(rows.map((row) => row.map(cellOf))), table]
    : [table];
}

/** Each row is one value. */
function columnCharts(column: readonly InputToken[], table: Chart, { kind }: Collection): Chart[] {
  const [{ text }] = column;
  if (column.every(isNumber))
    return [...(kind === 'graph' ? parentTree(column) : []), barsOf(column), table];
  const isRectangle = column.every((token) => token.text.length === text.length);
  if (isRectangle && text.length === 1) {
    return [
      { ...gridOf(wrapped(column.map(cellOf))), title: counted(column.length, 'character') },
      table,
    ];
  }
  if (!column.every(isWord)) return [table];
  const grid = gridOf(column.map(charactersOf));
  return isRectangle ? [grid, table] : [table, grid];
}

/** Each row has the same several values. Unless they are a graph, the first two numbers side by side are a pair. */
function recordCharts(records: readonly Row[], table: Chart, collection: Collection): Chart[] {
  const hasPair = (test: (token: InputToken) => boolean, at: number): boolean =>
    records.every((row) => test(row[at]) && test(row[at + 1]));
  const at = [...records[0].keys()].slice(0, -1).find((each) => hasPair(isNumber, each));
  const ends = collection.kind === 'graph' ? [collection.from, collection.to] : [];
  const places = ends.map((end) => records[0].findIndex(({ read }) => read === end));
  if (at === undefined) return hasPair(isWord, 0) ? [table, ...graphsOf(records)] : [table];
  const pair = places.length > 0 && !places.includes(-1) ? places : [at, at + 1];
  const rows = records.map((row) => [
    ...pair.map((place) => row[place]),
    ...row.filter((_, place) => !pair.includes(place)),
  ]);
  const areWhole = rows.every(([a, b]) => a.read.kind === 'integer' && b.read.kind === 'integer');
  const isOrdered = rows.every(([a, b]) => numberOf(a) <= numberOf(b));
  const graphs = areWhole ? graphsOf(rows) : [];
  const charts = [pointsOf(rows), ...(isOrdered ? [intervalsOf(rows)] : []), ...graphs, table];
  let likeliest: ChartKind | undefined = collection.kind === 'table' ? 'table' : 'points';
  if (collection.kind === 'graph') {
    const hasArrows = collection.isDirected || (collection.words.size === 0 && goesBothWays(rows));
    likeliest = hasArrows ? 'directed' : graphs.at(0)?.kind;
  } else if (
    isOrdered &&
    (collection.kind === 'intervals' || (collection.kind === 'pairs' && rows.length > 2))
  )
    likeliest = 'intervals';
  return charts.toSorted((a, b) => Number(b.kind === likeliest) - Number(a.kind === likeliest));
}

/** Some edge is listed both ways round and none twice the same way, which suggests that the way matters. */
function goesBothWays(edges: readonly Row[]): boolean {
  const listed = new Set(edges.slice(0, MOST.edges).map(([from, to]) => `${from.text} ${to.text}`));
  return (
    edges
      .slice(0, MOST.edges)
      .some(([from, to]) => from.text !== to.text && listed.has(`${to.text} ${from.text}`)) &&
    listed.size === Math.min(edges.length, MOST.edges)
  );
}

// Makes each kind of chart from an input's values. A chart stays small however many there are.
import { chunk } from 'es-toolkit';
import { extentOf, times } from '../base/lists';
import type { Span } from '../base/text/span';
import { counted, grouped, shortened } from '../base/text/words';
import type { InputToken } from './validate';
import { Real } from './values';

/** A part of a chart, and the text of the input that it stands for. */
export interface Mark extends Span {
  readonly text: string;
  /** What pointing at it shows. */
  readonly title: string;
}

export interface Edge extends Mark {
  readonly from: number;
  readonly to: number;
}

interface ChartData {
  /** A bar that stands for several values reaches from the least to the greatest, and has the last one's index. */
  bars: { bars: readonly (Mark & { index: number; low: number; high: number })[] };
  /** A cell has a number, or else a character, to colour it by. */
  grid: { rows: readonly (readonly (Mark & { value: number | string })[])[] };
  graph: { vertices: readonly Mark[]; edges: readonly Edge[] };
  directed: ChartData['graph'];
  tree: ChartData['graph'];
  points: { points: readonly (Mark & { x: number; y: number })[] };
  intervals: { intervals: readonly (Mark & { from: number; to: number })[] };
  table: { columns: readonly string[]; rows: readonly (readonly Mark[])[] };
}

export type ChartKind = keyof ChartData;

export type Chart<Kind extends ChartKind = ChartKind> = {
  [Each in Kind]: ChartData[Each] & {
    readonly kind: Each;
    /** What it is, such as "A tree of 3 nodes". */
    readonly title: string;
    /** How it was summarised. */ readonly note?: string;
  };
}[Kind];

export const MOST = {
  cases: 20,
  series: 6,
  values: 24,
  bars: 120,
  side: 48,
  vertices: 80,
  edges: 150,
  points: 600,
  rows: 50,
  columns: 20,
};
/** 1, 2, 5, 10, 20 and so on. */
const ROUND = times(27, (at) => [1, 2, 5][at % 3] * 10 ** Math.floor(at / 3));
/** The values of one turn of a loop. */
export type Row = readonly InputToken[];

export function barsOf(column: readonly InputToken[]): Chart {
  const each = ROUND.find((by) => by * MOST.bars >= column.length)!;
  const bars = chunk(column, each).map((tokens, at) => {
    const [low, high] = extentOf(tokens.map(numberOf));
    const last = at * each + tokens.length;
    const title = `Values ${grouped(at * each + 1)} to ${grouped(last)}: from ${low} to ${high}`;
    // A bar is numbered as the format names its value, which is what its hover says.
    const subscript = each > 1 ? undefined : /\[(\d+)\]$/.exec(tokens[0].label)?.[1];
    return {
      ...(each > 1 ? { ...spanOf(tokens), text: '', title } : markOf(tokens[0])),
      index: Number(subscript ?? last),
      low,
      high,
    };
  });
  const title = counted(column.length, 'value') + namesOf(column.slice(0, 1), ' of ');
  return {
    kind: 'bars',
    title,
    bars,
    note: each > 1 ? `a bar spans ${grouped(each)} values` : undefined,
  };
}

type Cell = ChartData['grid']['rows'][number][number];

export function gridOf(rows: readonly (readonly Cell[])[]): Chart {
  const width = rows.reduce((most, { length }) => Math.max(most, length), 0);
  const [down, across] = [rows.length, width].map((length) => Math.ceil(length / MOST.side));
  return {
    kind: 'grid',
    title: `A grid of ${counted(rows.length, 'row')} and ${counted(width, 'column')}`,
    rows: everyNth(rows, down).map((row) => everyNth(row, across)),
    note: down * across > 1 ? `a sample: one cell in ${grouped(down * across)}` : undefined,
  };
}

export function cellOf(token: InputToken): Cell {
  const { start, end, text, label } = token;
  return {
    start,
    end,
    text: shortened(text, 12),
    title: `${label} ${shortened(text)}`.trim(),
    value: token.read.kind === 'word' ? text : numberOf(token),
  };
}

export function charactersOf({ text, start }: InputToken): Cell[] {
  return [...text.matchAll(/./gsu)].map(({ 0: value, index }) => ({
    start: start + index,
    end: start + index + value.length,
    text: value,
    title: value,
    value,
  }));
}

export function wrapped(cells: readonly Cell[]): Cell[][] {
  return chunk(cells, cells.length > 400 ? MOST.side : 20);
}

/** The list gives each vertex's parent: that of every vertex, or of all but the first. */
export function parentTree(column: readonly InputToken[]): Chart[] {
  const least = Number(column[0].bounds?.[0]);
  const rows = column.map((parent, at) => {
    const child = Math.max(0, least) + 1 + at;
    return [parent, { ...parent, value: child, text: String(child), bounds: undefined }];
  });
  return graphsOf(rows).filter(({ kind }) => kind === 'tree');
}

interface Vertex {
  readonly name: string;
  readonly neighbours: Vertex[];
  use?: InputToken;
  /** In breadth-first order; -1 until it is reached. */
  place: number;
}

/** Each row is two vertices and then a weight. A large graph is cut down to the vertices nearest its first. */
export function graphsOf(rows: readonly Row[]): Chart[] {
  const { vertices: all, links } = networkOf(rows);
  const { reached, components } = breadthFirst(all);
  const vertices = reached.slice(0, MOST.vertices).map(({ name, use, neighbours }) => {
    const title = `${shortened(name)}: ${counted(neighbours.length, 'edge')}`;
    return { start: use?.start ?? -1, end: use?.end ?? -1, text: shortened(name, 12), title };
  });
  const edges = links
    .filter(({ a, b }) => Math.max(a.place, b.place) < MOST.vertices)
    .slice(0, MOST.edges)
    .map(({ row, a, b }) => ({ ...rowMarkOf(row), from: a.place, to: b.place }));
  const note =
    edges.length < rows.length
      ? `${vertices.length} of the nodes and ${edges.length} of the edges; ${counted(components, 'component')} in all`
      : undefined;

  const nodes = counted(all.length, 'node');
  const size = `${nodes} and ${counted(rows.length, 'edge')}`;
  const weights = namesOf(rows[0].slice(2), ', labelled with ');
  const graph = { vertices, edges, note };
  const charts: Chart[] = [
    { ...graph, kind: 'graph', title: `A graph of ${size}${weights}` },
    { ...graph, kind: 'directed', title: `A directed graph of ${size}${weights}` },
  ];
  const isTree = components === 1 && rows.length === all.length - 1;
  return isTree
    ? [{ ...graph, kind: 'tree', title: `A tree of ${nodes}${weights}` }, ...charts]
    : charts;
}

function networkOf(rows: readonly Row[]): {
  vertices: Vertex[];
  links: { row: Row; a: Vertex; b: Vertex }[];
} {
  const all = new Map<string, Vertex>();
  function vertexOf(name: string, use?: InputToken): Vertex {
    let vertex = all.get(name);
    if (!vertex) all.set(name, (vertex = { name, use, neighbours: [], place: -1 }));
    vertex.use ??= use;
    return vertex;
  }
  const [[{ read, bounds = [] }]] = rows;
  const [least, most] = bounds.map(Number);
  // A vertex without an edge is in no row, and is often the point of a counterexample.
  if (read.kind === 'integer' && read.most.kind !== 'constant' && most - least < MOST.vertices)
    for (let name = least; name <= most; name++) vertexOf(String(name));
  const links = rows.map((row) => {
    const a = vertexOf(row[0].text, row[0]);
    const b = vertexOf(row[1].text, row[1]);
    a.neighbours.push(b);
    b.neighbours.push(a);
    return { row, a, b };
  });
  return { vertices: [...all.values()], links };
}

/** Gives each vertex its place. */
function breadthFirst(vertices: readonly Vertex[]): { reached: Vertex[]; components: number } {
  const reached: Vertex[] = [];
  let components = 0;
  for (const root of vertices) {
    if (root.place >= 0) continue;
    components++;
    root.place = reached.push(root) - 1;
    for (let at = root.place; at < reached.length; at++)
      for (const next of reached[at].neighbours)
        if (next.place < 0) next.place = reached.push(next) - 1;
  }

  return { reached, components };
}

export function pointsOf(rows: readonly Row[]): Chart {
  const points = sampleOf(rows, MOST.points).map((row) => ({
    ...rowMarkOf(row),
    x: numberOf(row[0]),
    y: numberOf(row[1]),
  }));
  const title = counted(rows.length, 'point') + namesOf(rows[0].slice(0, 2), ' at ');
  return { kind: 'points', title, points, note: sampleNote(points, rows) };
}

export function intervalsOf(rows: readonly Row[]): Chart {
  const intervals = sampleOf(rows, MOST.rows).map((row) => ({
    ...rowMarkOf(row),
    from: numberOf(row[0]),
    to: numberOf(row[1]),
  }));
  const title = counted(rows.length, 'interval') + namesOf(rows[0].slice(0, 2), ' from ', ' to ');
  return { kind: 'intervals', title, intervals, note: sampleNote(intervals, rows) };
}

export function tableOf(all: readonly Row[], columns: readonly string[]): Chart {
  const rows = all.slice(0, MOST.rows);
  const notes = [
    ...(rows.length < all.length ? [`${MOST.rows} rows`] : []),
    ...(rows.some(({ length }) => length > MOST.columns) ? [`${MOST.columns} columns`] : []),
  ];
  return {
    kind: 'table',
    title: `A table of ${counted(all.length, 'row')}`,
    columns: columns.slice(0, MOST.columns),
    rows: rows.map((row) => row.slice(0, MOST.columns).map(markOf)),
    note: notes.length > 0 ? `the first ${notes.join(' and ')}` : undefined,
  };
}

export function markOf({ start, end, text, label }: InputToken): Mark {
  return {
    start,
    end,
    text: shortened(text, 24),
    title: (label && `${label} = `) + shortened(text, 200),
  };
}

/** Its text is what follows the pair, such as an edge's weight. */
function rowMarkOf(row: Row): Mark {
  const text = shortened(
    row
      .slice(2)
      .map(({ text }) => text)
      .join(', '),
    12,
  );
  return { ...spanOf(row), text, title: row.map((token) => markOf(token).title).join(', ') };
}

/** The names of some values' variables after `opening`; nothing if one has no name. */
function namesOf(tokens: Row, opening: string, separator = ', '): string {
  const names = tokens.map(({ read }) => read.target?.name);
  return names.length > 0 && names.every(Boolean) ? opening + names.join(separator) : '';
}

function spanOf(tokens: readonly InputToken[]): Span {
  return {
    start: extentOf(tokens.map(({ start }) => start))[0],
    end: extentOf(tokens.map(({ end }) => end))[1],
  };
}

export function numberOf({ value }: InputToken): number {
  if (value instanceof Real) return value.approximate;
  return typeof value === 'string' ? NaN : Number(value);
}

function everyNth<Item>(items: readonly Item[], step: number): Item[] {
  return times(Math.ceil(items.length / step) || 0, (at) => items[at * step]);
}

function sampleOf(rows: readonly Row[], most: number): Row[] {
  return everyNth(rows, Math.ceil(rows.length / most));
}

function sampleNote(shown: readonly Mark[], all: readonly Row[]): string | undefined {
  return shown.length < all.length ? `an even sample of ${shown.length}` : undefined;
}

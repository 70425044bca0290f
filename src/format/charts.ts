// Turns a recorded input into charts: plain data that can be drawn anywhere, and that stays small
// however large the input is. The format's shape and names say which chart suits each list.
import { extentOf, times } from '../base/lists';
import type { Span } from '../base/text/span';
import { counted, grouped, shortened } from '../base/text/words';
import { structureOf } from './structure';
import type { Format, Loop, Read } from './syntax';
import type { InputToken, Recording } from './validate';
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
    /** How it was summarised. */ readonly note?: string;
  };
}[Kind];

/** All that one loop of the format reads. */
export interface Series {
  /** Where its text starts. */
  readonly start: number;
  /** The same for every input in the format. */
  readonly id: string;
  /** Its variables, such as "u, v". */
  readonly name: string;
  readonly title: string;
  /** The likeliest first. */
  readonly charts: readonly Chart[];
}

export interface CaseCharts extends Span {
  /** The values outside any list, such as "n = 5". */
  readonly values: readonly Mark[];
  readonly series: readonly Series[];
}

const MOST = {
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
const NAMED = {
  graph: /^(u v|a b|i j|p c|parent child)$/,
  directed: /^(from to|src dst|source (target|dest))$/,
  intervals: /^(l r|lo hi|s [eft]|(start|begin) (end|finish)|left right|open close|x1 x2|t1 t2)$/,
  points: /^(x\w* y\w*|\w*x \w*y|r c|row col\w*|lat\w* lon\w*)$/,
};

/** The values of one turn of a loop. */
type Row = readonly InputToken[];

/** Of the first few cases. `hasOwnNames`: a person chose the variables' names, so they mean something. */
export function chartsOf(
  format: Format,
  { tokens, cases }: Recording,
  hasOwnNames: boolean,
): CaseCharts[] {
  const { reads } = structureOf(format);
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
    const series = [...loops.values()]
      .slice(0, MOST.series)
      .map((turns) =>
        seriesOf(turns.filter(Boolean), (read) => reads.get(read)!.boundedBy, hasOwnNames),
      );
    const isLong = ({ value }: InputToken): boolean =>
      typeof value === 'string' && value.length > 40;
    return {
      ...span,
      values: values.slice(0, MOST.values).map((token) => {
        const { text, title, ...mark } = markOf(token);
        const length = isLong(token) ? ` (${counted(token.text.length, 'character')})` : '';
        return { ...mark, title, text: (token.label ? `${token.label} = ` : '') + text + length };
      }),
      series: (series.length > 0 ? series : values.flatMap(lettersOf).slice(0, MOST.series)).map(
        (each, at) => ({ ...each, id: `${at} ${each.name}` }),
      ),
    };
  });
}

function seriesOf(
  rows: readonly Row[],
  boundedBy: (read: Read) => readonly string[],
  hasOwnNames: boolean,
): Omit<Series, 'id'> {
  const [first] = rows;
  const reads = [...new Set(first.map(({ read }) => read))];
  const names = reads.map(({ target }) => target?.name ?? '');
  const isFlat =
    reads.length === first.length &&
    rows.every(
      (row) => row.length === reads.length && row.every(({ read }, at) => read === reads[at]),
    );
  const isNested = first.some(({ turns }) => turns.length > first[0].turns.length);
  const everyValue = (test: (token: InputToken) => boolean): boolean =>
    rows.every((row) => row.every(test));
  const isNumber = (token: InputToken): boolean => Number.isFinite(numberOf(token));
  const table = tableOf(rows, isFlat && !isNested ? names : []);
  let charts: Chart[] = [table];

  if (isFlat && reads.length === 1 && !isNested) {
    const column = rows.map(([token]) => token);
    const isRectangle = column.every(({ text }) => text.length === column[0].text.length);
    if (everyValue(isNumber)) {
      const isParents =
        hasOwnNames && /^(p|par|parents?|boss)$/i.test(names[0]) && boundedBy(reads[0]).length > 0;
      charts = [barsOf(column), table];
      if (isParents) charts = [...parentTree(column), ...charts];
    } else if (column[0].text.length === 1 && isRectangle)
      charts = [gridOf(wrapped(column.map(cellOf))), table];
    else if (everyValue(({ value }) => typeof value === 'string')) {
      const grid = gridOf(column.map(charactersOf));
      charts = isRectangle ? [grid, table] : [table, grid];
    }
  } else if (isFlat && !isNested) {
    const hasPair = (test: (token: InputToken) => boolean, at: number): boolean =>
      rows.every((row) => test(row[at]) && test(row[at + 1]));
    const at = times(reads.length - 1, (each) => each).find((each) => hasPair(isNumber, each));
    if (at !== undefined) {
      const pairs =
        at === 0 ? rows : rows.map((row) => [row[at], row[at + 1], ...row.toSpliced(at, 2)]);
      const named = names
        .slice(at, at + 2)
        .join(' ')
        .toLowerCase();
      const [one, other] = reads.slice(at, at + 2).map((read) => boundedBy(read).join());
      charts = pairCharts(pairs, table, {
        named: hasOwnNames || named === 'u v' ? named : '',
        areIndices: one !== '' && one === other,
      });
    } else if (hasPair(({ value }) => typeof value === 'string', 0))
      charts = [table, ...graphsOf(rows)];
  } else if (
    everyValue(({ read }) => read === reads[0]) &&
    everyValue((token) => isNumber(token) || token.text.length === 1)
  ) {
    charts = [gridOf(rows.map((row) => row.map(cellOf))), table];
  }
  const named = [...new Set(names.filter(Boolean))].join(', ');
  const size = counted(rows.length, rows.every(({ length }) => length === 1) ? 'value' : 'row');
  return {
    start: first[0].start,
    name: named,
    title: named ? `${named} · ${size}` : size,
    charts,
  };
}

/** Each row starts with two numbers. */
function pairCharts(
  rows: readonly Row[],
  table: Chart,
  { named, areIndices }: { named: string; areIndices: boolean },
): Chart[] {
  const areWhole = rows.every(([a, b]) => a.read.kind === 'integer' && b.read.kind === 'integer');
  const isOrdered = rows.every(([a, b]) => numberOf(a) <= numberOf(b));
  const graphs = areWhole ? graphsOf(rows) : [];
  const charts = [pointsOf(rows), ...(isOrdered ? [intervalsOf(rows)] : []), ...graphs, table];
  let likeliest: ChartKind | undefined = 'table';
  if (NAMED.points.test(named)) likeliest = 'points';
  else if (NAMED.intervals.test(named) && isOrdered) likeliest = 'intervals';
  else if (NAMED.directed.test(named)) likeliest = 'directed';
  else if (areIndices || named === 'u v') likeliest = graphs.at(0)?.kind;
  else if (rows[0].length === 2 && !NAMED.graph.test(named) && rows[0][0].read.target)
    likeliest = isOrdered && rows.length > 2 ? 'intervals' : 'points';
  return charts.toSorted((a, b) => Number(b.kind === likeliest) - Number(a.kind === likeliest));
}

function barsOf(column: readonly InputToken[]): Chart {
  const each = ROUND.find((by) => by * MOST.bars >= column.length)!;
  const bars = chunks(column, each).map((tokens, at) => {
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
  return { kind: 'bars', bars, note: each > 1 ? `a bar spans ${grouped(each)} values` : undefined };
}

type Cell = ChartData['grid']['rows'][number][number];

function gridOf(rows: readonly (readonly Cell[])[]): Chart {
  const width = rows.reduce((most, { length }) => Math.max(most, length), 0);
  const [down, across] = [rows.length, width].map((length) => Math.ceil(length / MOST.side));
  return {
    kind: 'grid',
    rows: everyNth(rows, down).map((row) => everyNth(row, across)),
    note:
      down * across > 1
        ? `a sample of ${grouped(rows.length)} × ${grouped(width)}: one cell in ${grouped(down * across)}`
        : undefined,
  };
}

function cellOf(token: InputToken): Cell {
  const { start, end, text, label } = token;
  return {
    start,
    end,
    text: shortened(text, 12),
    title: `${label} ${shortened(text)}`.trim(),
    value: token.read.kind === 'word' ? text : numberOf(token),
  };
}

function charactersOf({ text, start }: InputToken): Cell[] {
  return [...text.matchAll(/./gsu)].map(({ 0: value, index }) => ({
    start: start + index,
    end: start + index + value.length,
    text: value,
    title: value,
    value,
  }));
}

function wrapped(cells: readonly Cell[]): Cell[][] {
  return chunks(cells, cells.length > 400 ? MOST.side : 20);
}

/** Where an input is no more than a word or two, their letters are what there is to see. */
function lettersOf(token: InputToken): Omit<Series, 'id'>[] {
  if (token.read.kind !== 'word' || token.text.length < 2) return [];
  const shown = token.text.slice(0, MOST.side * 20);
  const note = shown === token.text ? undefined : `the first ${grouped(shown.length)}`;
  const grid = { ...gridOf(wrapped(charactersOf({ ...token, text: shown }))), note };
  const title = `${token.label && `${token.label} · `}${counted(token.text.length, 'character')}`;
  return [{ start: token.start, name: token.label, title, charts: [grid] }];
}

/** The list gives each vertex's parent: that of every vertex, or of all but the first. */
function parentTree(column: readonly InputToken[]): Chart[] {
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
function graphsOf(rows: readonly Row[]): Chart[] {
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
    const [a, b] = [vertexOf(row[0].text, row[0]), vertexOf(row[1].text, row[1])];
    a.neighbours.push(b);
    b.neighbours.push(a);
    return { row, a, b };
  });
  const reached: Vertex[] = [];
  let components = 0;
  for (const root of all.values()) {
    if (root.place >= 0) continue;
    components++;
    root.place = reached.push(root) - 1;
    for (let at = root.place; at < reached.length; at++)
      for (const next of reached[at].neighbours)
        if (next.place < 0) next.place = reached.push(next) - 1;
  }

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
      ? `${vertices.length} of ${grouped(all.size)} vertices and ${edges.length} of the edges; ${counted(components, 'component')} in all`
      : undefined;
  const isTree = components === 1 && rows.length === all.size - 1;
  return [...(isTree ? (['tree'] as const) : []), ...(['graph', 'directed'] as const)].map(
    (kind) => ({ kind, vertices, edges, note }),
  );
}

function pointsOf(rows: readonly Row[]): Chart {
  const points = sampleOf(rows, MOST.points).map((row) => ({
    ...rowMarkOf(row),
    x: numberOf(row[0]),
    y: numberOf(row[1]),
  }));
  return { kind: 'points', points, note: sampleNote(points, rows) };
}

function intervalsOf(rows: readonly Row[]): Chart {
  const intervals = sampleOf(rows, MOST.rows).map((row) => ({
    ...rowMarkOf(row),
    from: numberOf(row[0]),
    to: numberOf(row[1]),
  }));
  return { kind: 'intervals', intervals, note: sampleNote(intervals, rows) };
}

function tableOf(all: readonly Row[], columns: readonly string[]): Chart {
  const rows = all.slice(0, MOST.rows);
  const notes = [
    ...(rows.length < all.length ? [`${MOST.rows} rows`] : []),
    ...(rows.some(({ length }) => length > MOST.columns) ? [`${MOST.columns} columns`] : []),
  ];
  return {
    kind: 'table',
    columns: columns.slice(0, MOST.columns),
    rows: rows.map((row) => row.slice(0, MOST.columns).map(markOf)),
    note: notes.length > 0 ? `the first ${notes.join(' and ')}` : undefined,
  };
}

function markOf({ start, end, text, label }: InputToken): Mark {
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

function spanOf(tokens: readonly InputToken[]): Span {
  return {
    start: extentOf(tokens.map(({ start }) => start))[0],
    end: extentOf(tokens.map(({ end }) => end))[1],
  };
}

function numberOf({ value }: InputToken): number {
  return value instanceof Real
    ? value.approximate
    : typeof value === 'string'
      ? NaN
      : Number(value);
}

function chunks<Item>(items: readonly Item[], size: number): Item[][] {
  return times(Math.ceil(items.length / size), (at) => items.slice(at * size, (at + 1) * size));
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

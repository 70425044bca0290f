// Draws a graph or a tree, laid out by d3.
import {
  forceCollide,
  forceLink,
  forceManyBody,
  forceSimulation,
  forceX,
  forceY,
  type SimulationNodeDatum,
} from 'd3-force';
import { hierarchy, tree } from 'd3-hierarchy';
import type { ComponentChildren, JSX } from 'preact';
import type { Chart, Mark } from '../../format/charts';
import { clamp } from '../numbers';
import type { Area, Point, Size } from '../viewport';

export interface Drawn extends Size {
  readonly element: ComponentChildren;
}

/** Wraps the shapes of one part of a chart, so that it can be pointed at, selected and marked as changed. */
export type Marker = (
  mark: Mark,
  area: Area,
  shapes: ComponentChildren,
  look?: string,
) => JSX.Element;

type Graph = Chart<'graph' | 'directed' | 'tree'>;

/** With more vertices, names would hide the graph's shape, so they are left to tooltips. So are the weights of more edges. */
const MOST_LABELLED = { vertices: 24, edges: 36 };
const DOT = 5;
/** A force layout often stays tangled, so a small graph is laid out several times. */
const LAYOUTS = 12;
/** Between the rims of two vertices. A crowded graph has half of it. */
const EDGE_LENGTH = 56;
/** Between edges that join the same two vertices. */
const BEND = 40;
const MOST_STRETCH = 1.5;

/** Of text at 12 units, on the generous side. */
export function widthOf(text: string): number {
  return 7.7 * text.length + 5 * text.replace(/[^MWmw@%\u1100-\uffff]/g, '').length;
}

export function drawGraph(graph: Graph, room: Size, mark: Marker): Drawn {
  const { kind, vertices, edges } = graph;
  const isLabelled = vertices.length <= MOST_LABELLED.vertices;
  const radius = isLabelled
    ? Math.max(14, ...vertices.map(({ text }) => widthOf(text) / 2 + 4))
    : DOT;
  const margin =
    radius + (edges.some(({ from, to }) => from === to) ? 36 : kind === 'tree' ? 4 : 14);
  const { places, width, height } = fitted(placesOf(graph, radius), room, margin, {
    mayTurn: kind !== 'tree',
    leastScale: !isLabelled ? 0.35 : kind === 'tree' ? 1 : 0.85,
  });

  const between = new Map<string, number[]>();
  const keyOf = ({ from, to }: Graph['edges'][number]): string =>
    `${Math.min(from, to)} ${Math.max(from, to)}`;
  edges.forEach((edge, at) => between.set(keyOf(edge), [...(between.get(keyOf(edge)) ?? []), at]));
  /** By their middles. */
  const labels: Area[] = [];

  const lines = edges.map((edge, at) => {
    const [a, b] = [places[edge.from], places[edge.to]];
    const fellows = between.get(keyOf(edge))!;
    const rank = fellows.indexOf(at);
    const turn =
      ((rank - (fellows.length - 1) / 2) / Math.max(1, fellows.length / 3)) *
      Math.sign(edge.to - edge.from);
    const { path, spots, head } = a === b ? loopAt(a, radius, rank) : curveOf(a, b, turn, radius);
    const size = { width: widthOf(edge.text) + 6, height: 16 };
    const isFree = ({ x, y }: Point): boolean =>
      labels.every(
        (other) =>
          Math.abs(other.y - y) > 15 || Math.abs(other.x - x) > (other.width + size.width) / 2,
      ) &&
      places.every(
        (place) =>
          Math.abs(place.x - x) > radius + size.width / 2 - 6 || Math.abs(place.y - y) > radius + 2,
      );
    // A weight that has no free spot is left to its tooltip.
    const spot = showsWeights(graph) && edge.text !== '' ? spots.find(isFree) : undefined;
    const middle = spot ?? spots[0];
    const area = { x: middle.x - size.width / 2, y: middle.y - 8, ...size };
    if (spot) labels.push({ ...spot, ...size });
    const line = (
      <>
        <path class="reach" d={path} />
        <path class="line" d={path} />
        {kind === 'directed' && <path class="solid" d={head} />}
      </>
    );
    const weight = (
      <>
        <rect class="body" {...area} rx={5} />
        <text x={middle.x} y={middle.y + 4}>
          {edge.text}
        </text>
      </>
    );
    return [mark(edge, area, line, 'edge'), spot && mark(edge, area, weight, 'weight')];
  });

  const circles = vertices.map((vertex, at) => {
    const { x, y } = places[at];
    const shapes = (
      <>
        <circle class="body" cx={x} cy={y} r={radius} />
        {isLabelled && (
          <text x={x} y={y + 4.3}>
            {vertex.text}
          </text>
        )}
      </>
    );
    return mark(vertex, { x, y, width: 0, height: 0 }, shapes, 'vertex');
  });
  return {
    width,
    height,
    element: [lines.map(([line]) => line), lines.map(([, weight]) => weight), circles],
  };
}

function showsWeights({ vertices, edges }: Graph): boolean {
  const isSmall = vertices.length <= MOST_LABELLED.vertices && edges.length <= MOST_LABELLED.edges;
  return isSmall && edges.some(({ text }) => text !== '');
}

const known = new WeakMap<Graph, Point[]>();

function placesOf(graph: Graph, radius: number): Point[] {
  if (!known.has(graph))
    known.set(graph, (graph.kind === 'tree' ? treePlaces : forcePlaces)(graph, radius));
  return known.get(graph)!;
}

/** The vertices are in breadth-first order, so a vertex's children are its later neighbours. */
function treePlaces(graph: Graph, radius: number): Point[] {
  const childrenOf = (vertex: number): number[] =>
    graph.edges.flatMap(({ from, to }) =>
      Math.min(from, to) === vertex ? Math.max(from, to) : [],
    );
  const hasWeights = showsWeights(graph);
  const places: Point[] = [];
  tree<number>()
    .nodeSize([
      2 * radius + (hasWeights ? 26 : 8),
      radius > DOT ? 2 * radius + (hasWeights ? 34 : 18) : 70,
    ])
    .separation(() => 1)(hierarchy(0, childrenOf))
    .each(({ data, x, y }) => (places[data] = { x, y }));
  return places;
}

function forcePlaces(graph: Graph, radius: number): Point[] {
  const tries = radius > DOT && graph.edges.length <= MOST_LABELLED.edges ? LAYOUTS : 1;
  let best = { places: [] as Point[], crossings: Infinity };
  for (let attempt = 0; attempt < tries && best.crossings > 0; attempt++) {
    const places = settled(graph, radius, attempt);
    const crossings = crossingsOf(graph, places);
    if (crossings < best.crossings) best = { places, crossings };
  }
  return best.places;
}

function crossingsOf({ edges }: Graph, places: readonly Point[]): number {
  const side = (a: Point, b: Point, { x, y }: Point): number =>
    (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
  const lines = edges.map(({ from, to }) => [places[from], places[to]]);
  return lines.flatMap(([a, b]) =>
    lines.filter(
      ([c, d]) => side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0,
    ),
  ).length;
}

/** Each attempt starts from another spiral, and always from the same one. */
function settled(graph: Graph, radius: number, attempt: number): Point[] {
  const { vertices, edges } = graph;
  const nodes = vertices.map((_, at): SimulationNodeDatum => {
    const [distance, angle] = [30 * Math.sqrt(at + 0.5), at * (2.4 + 0.47 * attempt)];
    return { x: distance * Math.cos(angle), y: distance * Math.sin(angle) };
  });
  const links = edges
    .filter(({ from, to }) => from !== to)
    .map(({ from, to }) => ({ source: from, target: to }));
  const isCrowded = vertices.length > 15;
  const length =
    (isCrowded ? 0.5 : 1) * EDGE_LENGTH +
    2 * radius +
    (showsWeights(graph) ? Math.max(...edges.map(({ text }) => widthOf(text))) : 0);
  forceSimulation(nodes)
    .stop()
    .force('edges', forceLink(links).distance(length))
    .force('apart', forceManyBody().strength(isCrowded ? -240 : -900))
    .force('room', forceCollide(radius + (radius > DOT ? 16 : 6)))
    .force('x', forceX().strength(0.06))
    .force('y', forceY().strength(0.1))
    .tick(300);
  // A strong push apart untangles the graph, but leaves its edges longer than they need be.
  const scale = isCrowded ? 0.85 : 0.72;
  return nodes.map(({ x = 0, y = 0 }) => ({ x: x * scale, y: y * scale }));
}

/** Turns the places to lie along the room, and spreads them where it is larger. */
function fitted(
  natural: readonly Point[],
  room: Size,
  margin: number,
  { mayTurn, leastScale }: { mayTurn: boolean; leastScale: number },
): Size & { places: Point[] } {
  const spreadOf = (values: number[]): number => Math.max(...values) - Math.min(...values);
  let [xs, ys] = [natural.map(({ x }) => x), natural.map(({ y }) => y)];
  if (mayTurn && spreadOf(xs) > spreadOf(ys) !== room.width > room.height) [xs, ys] = [ys, xs];
  const spread = (values: number[], length: number): number[] => {
    const by = clamp((length - 2 * margin) / (spreadOf(values) || 1), leastScale, MOST_STRETCH);
    return values.map((value) => margin + (value - Math.min(...values)) * by);
  };
  [xs, ys] = [spread(xs, room.width), spread(ys, room.height)];
  return {
    places: xs.map((x, at) => ({ x, y: ys[at] })),
    width: Math.max(...xs) + margin,
    height: Math.max(...ys) + margin,
  };
}

interface Curve {
  readonly path: string;
  /** Where its weight may stand, the best first. */
  readonly spots: readonly Point[];
  /** The arrowhead. */
  readonly head: string;
}

/** `turn` bends it aside. On an upright edge it also moves the weight along, clear of its neighbours'. */
function curveOf(a: Point, b: Point, turn: number, radius: number): Curve {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const length = Math.hypot(dx, dy);
  const at = (along: number, aside: number): Point => ({
    x: a.x + dx * along - (dy * aside) / length,
    y: a.y + dy * along + (dx * aside) / length,
  });
  const control = at(0.5, BEND * turn);
  const along = 0.5 + (Math.abs(dy) > Math.abs(dx) / 2 ? (18 * turn) / length : 0);
  return {
    path: `M${a.x} ${a.y}Q${control.x} ${control.y} ${b.x} ${b.y}`,
    spots: [along, 0.35, 0.65].map((share) => at(share, 2 * share * (1 - share) * BEND * turn)),
    head: headOf(control, b, radius),
  };
}

function loopAt({ x, y }: Point, radius: number, rank: number): Curve {
  const reach = (radius + 24) * (rank % 2 === 0 ? -1.33 : 1.33);
  const control = { x: x + 30, y: y + reach };
  return {
    path: `M${x} ${y}C${x - 30} ${control.y} ${control.x} ${control.y} ${x} ${y}`,
    spots: [{ x, y: y + 0.75 * reach }],
    head: headOf(control, { x, y }, radius),
  };
}

function headOf(from: Point, to: Point, radius: number): string {
  const angle = Math.atan2(from.y - to.y, from.x - to.x);
  const corner = (distance: number, side: number): string =>
    `${to.x + distance * Math.cos(angle) - side * Math.sin(angle)} ${to.y + distance * Math.sin(angle) + side * Math.cos(angle)}`;
  return `M${corner(radius + 1, 0)}L${corner(radius + 11, 4.5)}L${corner(radius + 11, -4.5)}z`;
}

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
  const radius = Math.max(14, ...vertices.map(({ text }) => widthOf(text) / 2 + 4));
  const margin =
    radius + (edges.some(({ from, to }) => from === to) ? 36 : kind === 'tree' ? 4 : 14);
  const { places, width, height } = fitted(placesOf(graph, radius), room, margin, kind !== 'tree');

  const between = new Map<string, number[]>();
  const keyOf = ({ from, to }: Graph['edges'][number]): string =>
    `${Math.min(from, to)} ${Math.max(from, to)}`;
  edges.forEach((edge, at) => between.set(keyOf(edge), [...(between.get(keyOf(edge)) ?? []), at]));
  const labels: Area[] = [];

  const lines = edges.map((edge, at) => {
    const [a, b] = [places[edge.from], places[edge.to]];
    const fellows = between.get(keyOf(edge))!;
    const rank = fellows.indexOf(at);
    const bend =
      (rank - (fellows.length - 1) / 2) *
      (BEND / Math.max(1, fellows.length / 3)) *
      Math.sign(edge.to - edge.from);
    const { path, middle, head } = a === b ? loopAt(a, radius, rank) : curveOf(a, b, bend, radius);
    const label = { width: widthOf(edge.text) + 6, height: 16 };
    const area = { x: middle.x - label.width / 2, y: middle.y - 8, ...label };
    // A weight that would cover another is left to its tooltip.
    const hasLabel =
      edge.text !== '' &&
      labels.every(
        (other) =>
          Math.abs(other.y - area.y) > 15 ||
          other.x > area.x + area.width ||
          area.x > other.x + other.width,
      ) &&
      places.every(
        ({ x, y }) =>
          Math.abs(x - middle.x) > radius + label.width / 2 - 6 ||
          Math.abs(y - middle.y) > radius + 2,
      );
    if (hasLabel) labels.push(area);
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
    return [mark(edge, area, line, 'edge'), hasLabel && mark(edge, area, weight, 'weight')];
  });

  const circles = vertices.map((vertex, at) => {
    const { x, y } = places[at];
    const shapes = (
      <>
        <circle class="body" cx={x} cy={y} r={radius} />
        <text x={x} y={y + 4.3}>
          {vertex.text}
        </text>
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

const known = new WeakMap<Graph, Point[]>();

function placesOf(graph: Graph, radius: number): Point[] {
  if (!known.has(graph))
    known.set(graph, (graph.kind === 'tree' ? treePlaces : forcePlaces)(graph, radius));
  return known.get(graph)!;
}

/** The vertices are in breadth-first order, so a vertex's children are its later neighbours. */
function treePlaces({ edges }: Graph, radius: number): Point[] {
  const childrenOf = (vertex: number): number[] =>
    edges.flatMap(({ from, to }) => (Math.min(from, to) === vertex ? Math.max(from, to) : []));
  const hasWeights = edges.some(({ text }) => text !== '');
  const places: Point[] = [];
  tree<number>()
    .nodeSize([2 * radius + (hasWeights ? 26 : 8), 2 * radius + (hasWeights ? 34 : 18)])
    .separation(() => 1)(hierarchy(0, childrenOf))
    .each(({ data, x, y }) => (places[data] = { x, y }));
  return places;
}

function forcePlaces({ vertices, edges }: Graph, radius: number): Point[] {
  const nodes = vertices.map((): SimulationNodeDatum => ({}));
  const links = edges
    .filter(({ from, to }) => from !== to)
    .map(({ from, to }) => ({ source: from, target: to }));
  const length =
    (vertices.length > 15 ? 0.5 : 1) * EDGE_LENGTH +
    2 * radius +
    Math.max(0, ...edges.map(({ text }) => widthOf(text)));
  forceSimulation(nodes)
    .stop()
    .force('edges', forceLink(links).distance(length))
    .force('apart', forceManyBody().strength(vertices.length > 15 ? -160 : -420))
    .force('room', forceCollide(radius + 12))
    .force('x', forceX().strength(0.09))
    .force('y', forceY().strength(0.16))
    .tick(300);
  return nodes.map(({ x = 0, y = 0 }) => ({ x, y }));
}

/** Turns the places to lie along the room, and spreads them where it is larger. */
function fitted(
  natural: readonly Point[],
  room: Size,
  margin: number,
  mayTurn: boolean,
): Size & { places: Point[] } {
  const spreadOf = (values: number[]): number => Math.max(...values) - Math.min(...values);
  let [xs, ys] = [natural.map(({ x }) => x), natural.map(({ y }) => y)];
  if (mayTurn && spreadOf(xs) > spreadOf(ys) !== room.width > room.height) [xs, ys] = [ys, xs];
  const spread = (values: number[], length: number): number[] => {
    const by = clamp(
      (length - 2 * margin) / (spreadOf(values) || 1),
      mayTurn ? 0.85 : 1,
      MOST_STRETCH,
    );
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
  readonly middle: Point;
  /** The arrowhead. */
  readonly head: string;
}

function curveOf(a: Point, b: Point, bend: number, radius: number): Curve {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const aside = (by: number): Point => ({
    x: (a.x + b.x) / 2 - (dy * by) / Math.hypot(dx, dy),
    y: (a.y + b.y) / 2 + (dx * by) / Math.hypot(dx, dy),
  });
  const control = aside(bend);
  return {
    path: `M${a.x} ${a.y}Q${control.x} ${control.y} ${b.x} ${b.y}`,
    middle: aside(bend / 2),
    head: headOf(control, b, radius),
  };
}

function loopAt({ x, y }: Point, radius: number, rank: number): Curve {
  const reach = (radius + 24) * (rank % 2 === 0 ? -1.33 : 1.33);
  const control = { x: x + 30, y: y + reach };
  return {
    path: `M${x} ${y}C${x - 30} ${control.y} ${control.x} ${control.y} ${x} ${y}`,
    middle: { x, y: y + 0.75 * reach },
    head: headOf(control, { x, y }, radius),
  };
}

function headOf(from: Point, to: Point, radius: number): string {
  const angle = Math.atan2(from.y - to.y, from.x - to.x);
  const corner = (distance: number, side: number): string =>
    `${to.x + distance * Math.cos(angle) - side * Math.sin(angle)} ${to.y + distance * Math.sin(angle) + side * Math.cos(angle)}`;
  return `M${corner(radius + 1, 0)}L${corner(radius + 11, 4.5)}L${corner(radius + 11, -4.5)}z`;
}

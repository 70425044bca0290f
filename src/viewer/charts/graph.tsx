// Draws a graph or a tree.
import { groupBy, uniqBy } from 'es-toolkit';
import type { JSX } from 'preact';
import type { Chart, Edge } from '../../format/chart-data';
import {
  bestOf,
  between,
  type Box,
  isTangled,
  LABEL_SHARES,
  type Link,
  placeLabels,
  untangled,
} from '../graph-layout';
import type { Area, Point, Size } from '../viewport';
import { type Drawn, type Marker, widthOf } from './drawn';
import { alongRoom, fitted, forcePlaces, spreadOf, treePlaces } from './graph-places';

type Graph = Chart<'graph' | 'directed' | 'tree'>;

/** With more vertices, names would hide the graph's shape, so they are left to tooltips. So are the weights of more edges. */
const MOST_LABELLED = { vertices: 24, edges: 36 };
const DOT = 5;
/** Between the rims of two vertices. */
const EDGE_LENGTH = 56;
/** Between edges that join the same two vertices. */
const BEND = 40;
const LOOP = 24;
/** A room with less area than this for each vertex is taken to be taller, and the drawing is then panned. */
const LEAST_AREA = { plain: 2600, weighted: 4600 };
const ATTEMPTS = 5;

interface Curve {
  readonly path: string;
  /** Some points along it. */
  readonly points: readonly Point[];
  /** Where its weight may stand, the best first. */
  readonly spots: readonly Point[];
  /** The arrowhead. */
  readonly head: string;
}

interface GraphLayout extends Size {
  readonly radius: number;
  readonly places: readonly Point[];
  readonly curves: readonly Curve[];
  /** A weight that has no free spot is left to its tooltip. */
  readonly weights: readonly (Box | undefined)[];
  readonly faults: number;
}

/** A graph is drawn again whenever the selection moves, and is slow to lay out. */
const latestLayouts = new WeakMap<Graph, { room: string; layout: GraphLayout }>();

/** `peers` are the graphs that are compared, this one included. */
export function drawGraph(graph: Graph, room: Size, mark: Marker, peers = [graph]): Drawn {
  const key = `${room.width} ${room.height}`;
  if (latestLayouts.get(graph)?.room !== key)
    latestLayouts.set(graph, { room: key, layout: layOutAmong(peers, graph, room) });
  const { width, height, radius, places, curves, weights } = latestLayouts.get(graph)!.layout;

  const lines = graph.edges.map((edge, at) => {
    const { path, head, spots } = curves[at];
    const shapes = (
      <>
        <path class="reach" d={path} />
        <path class="line" d={path} />
        {graph.kind === 'directed' && <path class="solid" d={head} />}
      </>
    );
    return mark(edge, { ...spots[0], width: 0, height: 0 }, shapes, 'edge');
  });
  const labels = weights.map((box, at) => box && drawWeight(graph.edges[at], box, mark));
  const circles = graph.vertices.map((vertex, at) => {
    const { x, y } = places[at];
    const shapes = (
      <>
        <circle class="body" cx={x} cy={y} r={radius} />
        {radius > DOT && (
          <text x={x} y={y + 4.3}>
            {vertex.text}
          </text>
        )}
      </>
    );
    return mark(vertex, { x, y, width: 0, height: 0 }, shapes, 'vertex');
  });
  return { width, height, element: [lines, labels, circles] };
}

function drawWeight(edge: Edge, { x, y, width, height }: Box, mark: Marker): JSX.Element {
  const area: Area = { x: x - width / 2, y: y - height / 2, width, height };
  const shapes = (
    <>
      <rect class="body" {...area} rx={5} />
      <text x={x} y={y + 4}>
        {edge.text}
      </text>
    </>
  );
  return mark(edge, area, shapes, 'weight');
}

/** Graphs with the same vertices are laid out as one, so that only the edges that differ look different. */
function layOutAmong(peers: readonly Graph[], graph: Graph, room: Size): GraphLayout {
  const names = peers[0].vertices.map(({ text }) => text);
  const placesOf = ({ vertices }: Graph): number[] =>
    vertices.map(({ text }) => names.indexOf(text));
  const isAlike = (peer: Graph): boolean =>
    peer.vertices.length === names.length && !placesOf(peer).includes(-1);
  if (peers.length < 2 || graph.kind === 'tree' || !peers.every(isAlike))
    return layOut(graph, room);
  const edgesOf = (peer: Graph): (Edge & { key: string })[] => {
    const at = placesOf(peer);
    return peer.edges.map((edge, place, all) => {
      const rank = all
        .slice(0, place)
        .filter(({ from, to }) => from === edge.from && to === edge.to).length;
      const [from, to] = [at[edge.from], at[edge.to]];
      return { ...edge, from, to, key: `${from} ${to} ${rank}` };
    });
  };
  const edges = uniqBy(peers.flatMap(edgesOf), ({ key }) => key);
  const layout = layOut({ ...peers[0], kind: 'graph', edges }, room);
  const own = edgesOf(graph).map(({ key }) => edges.findIndex((edge) => edge.key === key));
  return {
    ...layout,
    places: placesOf(graph).map((at) => layout.places[at]),
    curves: own.map((at) => layout.curves[at]),
    weights: own.map((at) => layout.weights[at]),
  };
}

function layOut(graph: Graph, given: Size): GraphLayout {
  const { vertices, edges } = graph;
  const isLabelled = vertices.length <= MOST_LABELLED.vertices;
  const isSmall = isLabelled && edges.length <= MOST_LABELLED.edges;
  const radius = isLabelled
    ? Math.max(12, ...vertices.map(({ text }) => widthOf(text) / 2 + 3))
    : DOT;
  const sizes = edges.map(({ text }) =>
    isSmall && text ? { width: widthOf(text) + 4, height: 14 } : undefined,
  );
  const links = edges
    .map(({ from, to }, at) => ({ from, to, label: sizes[at] }))
    .filter(({ from, to }) => from !== to);
  const rim = links.length < edges.length ? LOOP + 10 : 3;
  const leastArea = isLabelled
    ? LEAST_AREA[sizes.some(Boolean) ? 'weighted' : 'plain'] * vertices.length
    : 0;
  const room = { width: given.width, height: Math.max(given.height, leastArea / given.width) };

  const boxAt = (place: Point): Box => ({ ...place, width: 2 * radius, height: 2 * radius });
  const start = fitted(naturalPlaces(graph, links, radius, room, isSmall), room, radius + rim).map(
    boxAt,
  );
  const inner = { width: room.width - 2 * rim, height: room.height - 2 * rim };
  const isTidy = !isLabelled || !isTangled(start, links);
  return bestOf(isSmall ? ATTEMPTS : 1, (seed) => {
    const places =
      seed === 0 && isTidy ? start : inCorner(untangled(start, links, inner, seed), radius + rim);
    const curves = curvesOf(edges, places, radius);
    const lines = curves.map(({ points, spots }, at) => ({
      points,
      spots: sizes[at] ? spots.map((spot) => ({ ...spot, ...sizes[at]! })) : [],
    }));
    const { labels, faults } = placeLabels(lines, places);
    const reach = (axis: keyof Point): number =>
      Math.max(...places.map((place) => place[axis])) + radius + rim;
    return {
      width: reach('x'),
      height: reach('y'),
      radius,
      places,
      curves,
      weights: labels,
      faults,
    };
  });
}

function inCorner(boxes: readonly Box[], margin: number): Box[] {
  const left = Math.min(...boxes.map(({ x }) => x));
  const top = Math.min(...boxes.map(({ y }) => y));
  return boxes.map((box) => ({ ...box, x: box.x - left + margin, y: box.y - top + margin }));
}

/** A tree hangs from its root, or lies on its side. One that fits neither way is laid out as any graph. */
function naturalPlaces(
  { kind, vertices }: Graph,
  links: readonly Link[],
  radius: number,
  room: Size,
  isSmall: boolean,
): readonly Point[] {
  const labelWidth = Math.max(0, ...links.map(({ label }) => label?.width ?? 0));
  const size = 2 * radius;
  if (kind === 'tree') {
    const fits = (places: Point[]): boolean =>
      spreadOf(places).width + size + 6 <= room.width &&
      spreadOf(places).height + size + 6 <= room.height;
    const hanging = treePlaces(links, {
      width: size + Math.max(8, labelWidth),
      height: size + (labelWidth ? 40 : 24),
    });
    const lying = treePlaces(links, { width: size + 8, height: size + 28 + labelWidth }).map(
      ({ x, y }) => ({ x: y, y: x }),
    );
    const places = radius > DOT ? [hanging, lying].find(fits) : hanging;
    if (places) return places;
  }
  return alongRoom(
    forcePlaces(
      vertices.length,
      links,
      size + labelWidth + (isSmall ? EDGE_LENGTH : EDGE_LENGTH / 2),
      isSmall,
    ),
    room,
  );
}

function curvesOf(edges: readonly Edge[], places: readonly Point[], radius: number): Curve[] {
  const keyOf = ({ from, to }: Edge): string => `${Math.min(from, to)} ${Math.max(from, to)}`;
  const parallels = groupBy(edges, keyOf);
  return edges.map((edge) => {
    const fellows = parallels[keyOf(edge)];
    const rank = fellows.indexOf(edge);
    if (edge.from === edge.to) return loopAt(places[edge.from], radius, rank);
    const turn = (rank - (fellows.length - 1) / 2) / Math.max(1, fellows.length / 3);
    return curveOf(
      places[edge.from],
      places[edge.to],
      turn * Math.sign(edge.to - edge.from),
      radius,
    );
  });
}

/** `turn` bends it aside. */
function curveOf(a: Point, b: Point, turn: number, radius: number): Curve {
  const aside = (BEND * turn) / Math.hypot(b.x - a.x, b.y - a.y);
  const control = {
    x: (a.x + b.x) / 2 - (b.y - a.y) * aside,
    y: (a.y + b.y) / 2 + (b.x - a.x) * aside,
  };
  const at = (share: number): Point =>
    between(between(a, control, share), between(control, b, share), share);
  return {
    path: `M${a.x} ${a.y}Q${control.x} ${control.y} ${b.x} ${b.y}`,
    points: (turn === 0 ? [0, 1] : [0, 0.25, 0.5, 0.75, 1]).map(at),
    spots: LABEL_SHARES.map(at),
    head: headOf(control, b, radius),
  };
}

function loopAt({ x, y }: Point, radius: number, rank: number): Curve {
  const reach = (radius + LOOP) * (rank % 2 === 0 ? -1.33 : 1.33);
  const control = { x: x + 30, y: y + reach };
  const top = { x, y: y + 0.75 * reach };
  return {
    path: `M${x} ${y}C${x - 30} ${control.y} ${control.x} ${control.y} ${x} ${y}`,
    points: [{ x, y }, top],
    spots: [top],
    head: headOf(control, { x, y }, radius),
  };
}

function headOf(from: Point, to: Point, radius: number): string {
  const angle = Math.atan2(from.y - to.y, from.x - to.x);
  const corner = (distance: number, side: number): string =>
    `${to.x + distance * Math.cos(angle) - side * Math.sin(angle)} ${to.y + distance * Math.sin(angle) + side * Math.cos(angle)}`;
  return `M${corner(radius + 1, 0)}L${corner(radius + 11, 4.5)}L${corner(radius + 11, -4.5)}z`;
}

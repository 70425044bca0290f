// Lays a diagram out so that all of it fits a room: in layers if it can, with ever smaller cards, or else freely.
import { Graph, layout } from '@dagrejs/dagre';
import { memoize } from 'es-toolkit';
import { LARGEST_FIT } from '../../../viewer/camera';
import {
  bestOf,
  between,
  type Box,
  LABEL_SHARES,
  placeLabels,
  rimOf,
  untangled,
} from '../../../viewer/graph-layout';
import { clamp } from '../../../viewer/numbers';
import type { Point, Size, Viewport } from '../../../viewer/viewport';
import { type Diagram, type DiagramEdge, type DiagramNode, edgeId } from './diagram';
import { samplesOf } from './wire-shapes';

/** How much a laptop's or an outlet's card holds: a symbol and words, the words, or a symbol and a number. */
export type Density = 'roomy' | 'compact' | 'tight';

export interface Wire {
  /** From the side of one box, through its bends, to the side of the other. */
  readonly points: readonly Point[];
  readonly label: Point;
}

/** Layers are always worked out from left to right. If they are to run downward, the drawing swaps x and y. */
export interface Layout extends Size {
  readonly density: Density;
  readonly isDownward: boolean;

  /** It has no layers. */
  readonly isFree?: boolean;
  readonly boxes: ReadonlyMap<string, Box>;
  /** By edge. */
  readonly wires: ReadonlyMap<string, Wire>;
}

type Room = Pick<Viewport, 'width' | 'height' | 'leastScale'>;

const MARGIN = 6;
const DENSITIES = ['roomy', 'compact', 'tight'] as const;
/** Between boxes side by side, between wires, and between layers. */
const GAPS = {
  roomy: { nodesep: 16, edgesep: 10, ranksep: 26 },
  compact: { nodesep: 8, edgesep: 8, ranksep: 20 },
  tight: { nodesep: 6, edgesep: 4, ranksep: 18 },
};
/** Across is the easier to read, so downward must fit clearly better. */
const CLEARLY_BETTER = 1.08;
const GOOD_FIT = 1.2;
/** Gaps grow by up to this much, to fill the room. */
const MOST_STRETCH = 1.6;
/** Heavy edges to unseen nodes line the laptops and the outlets up in the outer layers. */
const HEAVY = 100;
/** Without layers, more than this would be a tangle, so it is panned instead. */
const MOST_FREE = { nodes: 26, edges: 30 };
const FREE_ATTEMPTS = 4;

/** Gives the layout that best suits a room. Each arrangement is worked out once, and only if it is needed. */
export function layoutsOf(diagram: Diagram): (room: Room) => Layout {
  const across = memoize((density: Density) => layered(diagram, density, false));
  const downward = memoize((density: Density) => layered(diagram, density, true));
  function turnedToSuit(density: Density, room: Room): Layout {
    const fit = fitOf(across(density), room);
    if (fit >= GOOD_FIT) return across(density);
    const needed = fit < room.leastScale ? fit : CLEARLY_BETTER * fit;
    return fitOf(downward(density), room) > needed ? downward(density) : across(density);
  }

  return (room) => {
    for (const density of DENSITIES) {
      const turned = turnedToSuit(density, room);
      if (fitOf(turned, room) >= room.leastScale)
        return withClearLabels(diagram, stretched(turned, room));
    }
    const tightest = turnedToSuit('tight', room);
    // A part of a large case is laid out again at every step, so it has no time for this.
    const isSmall =
      diagram.isWhole &&
      diagram.nodes.length <= MOST_FREE.nodes &&
      diagram.edges.length <= MOST_FREE.edges;
    return (
      (isSmall && free(diagram, tightest, room)) ||
      withClearLabels(diagram, stretched(tightest, room))
    );
  };
}

/** The scale at which all of a layout is in view. */
export function fitOf(layout: Layout, room: Size): number {
  const { width, height } = onScreen(layout, layout);
  return Math.min(room.width / width, room.height / height);
}

/** A box, or a whole layout, as it is on the screen. */
export function onScreen({ isDownward }: Pick<Layout, 'isDownward'>, box: Partial<Box>): Box {
  const { x = 0, y = 0, width = 0, height = 0 } = box;
  return isDownward ? { x: y, y: x, width: height, height: width } : { x, y, width, height };
}

/** Moves the boxes apart, in the direction that has room to spare. */
function stretched(layout: Layout, room: Size): Layout {
  const scale = clamp(fitOf(layout, room), 1, LARGEST_FIT);
  const { width, height } = onScreen(layout, room);
  const along = clamp(width / scale / layout.width, 1, MOST_STRETCH);
  const across = clamp(height / scale / layout.height, 1, MOST_STRETCH);
  const moved = withPoints(layout, ({ x, y }) => ({ x: x * along, y: y * across }));
  return { ...moved, width: layout.width * along, height: layout.height * across };
}

/** The layers keep labels apart, but not the wires that bend past them. Such a label moves along its own wire. */
function withClearLabels({ edges }: Diagram, layout: Layout): Layout {
  const lines = edges.map((edge) => {
    const { points, label } = layout.wires.get(edgeId(edge))!;
    const samples = samplesOf(points);
    const size = labelSizeOf(edge);
    if (!size) return { points: samples, spots: [] };
    const { width, height } = onScreen(layout, size);
    const distanceOf = ({ x, y }: Point): number => Math.hypot(x - label.x, y - label.y);
    const spots = samples.slice(2, -3).toSorted((a, b) => distanceOf(a) - distanceOf(b));
    return { points: samples, spots: spots.map((spot) => ({ ...spot, width, height })) };
  });
  const { labels } = placeLabels(lines, [...layout.boxes.values()]);
  if (lines.some(({ spots }, at) => spots.length > 0 && !labels[at])) return layout;
  const wires = edges.map(edgeId).map((id, at): [string, Wire] => {
    const wire = layout.wires.get(id)!;
    return [id, { ...wire, label: labels[at] ?? wire.label }];
  });
  return { ...layout, wires: new Map(wires) };
}

/** Moves every box and bend, and joins the wires to their boxes again. */
function withPoints(layout: Layout, move: (point: Point) => Point): Layout {
  const boxes = new Map([...layout.boxes].map(([id, box]) => [id, { ...box, ...move(box) }]));
  const wires = [...layout.wires].map(([id, { points, label }]): [string, Wire] => {
    const [from, to] = id.split('>').map((end) => boxes.get(end)!);
    const bends = points.slice(1, -1).map(move);
    return [
      id,
      { points: [sideOf(from, bends[0]), ...bends, sideOf(to, bends.at(-1)!)], label: move(label) },
    ];
  });
  return { ...layout, boxes, wires: new Map(wires) };
}

function layered({ nodes, edges }: Diagram, density: Density, isDownward: boolean): Layout {
  const turned = (size: Size): Size => {
    const { width, height } = onScreen({ isDownward }, size);
    return { width, height };
  };
  const graph = new Graph();
  graph.setGraph({ rankdir: 'LR', ...GAPS[density] });
  // The library breaks ties from the bottom up, so this keeps the order of the input.
  for (const node of nodes.toReversed()) graph.setNode(node.id, turned(sizeOf(node, density)));
  for (const edge of edges.toReversed()) {
    const size = labelSizeOf(edge);
    graph.setEdge(edge.from, edge.to, { ...(size && turned(size)), labelpos: 'c' });
  }
  anchorLayers(graph, nodes, edges);
  layout(graph);

  const boxes = new Map(nodes.map(({ id }) => [id, graph.node(id) as Box]));
  const spots: Box[] = [...boxes.values()];
  const wires = new Map<string, Wire>();
  for (const edge of edges) {
    const { points, x, y, width, height } = graph.edge(edge.from, edge.to) as Partial<Box> & {
      points: Point[];
    };
    const label = x === undefined || y === undefined ? points[points.length >> 1] : { x, y };
    wires.set(edgeId(edge), { points, label });
    spots.push(
      { ...label, width: width ?? 0, height: height ?? 0 },
      ...points.map((point) => ({ ...point, width: 0, height: 8 })),
    );
  }
  const left = Math.min(...spots.map(({ x, width }) => x - width / 2)) - MARGIN;
  const top = Math.min(...spots.map(({ y, height }) => y - height / 2)) - MARGIN;
  const width = Math.max(...spots.map(({ x, width }) => x + width / 2)) - left + MARGIN;
  const height = Math.max(...spots.map(({ y, height }) => y + height / 2)) - top + MARGIN;
  return withPoints({ density, isDownward, width, height, boxes, wires }, ({ x, y }) => ({
    x: x - left,
    y: y - top,
  }));
}

/** Squeezes a layout into the room, and untangles it there. Undefined if some label then has no place. */
function free(
  { nodes, edges }: Diagram,
  start: Layout,
  { width, height }: Size,
): Layout | undefined {
  const whole = onScreen(start, start);
  const inner = { width: width - 2 * MARGIN, height: height - 2 * MARGIN };
  const squeezed = nodes.map(({ id }) => {
    const box = onScreen(start, start.boxes.get(id)!);
    return {
      ...box,
      x: (box.x / whole.width) * inner.width,
      y: (box.y / whole.height) * inner.height,
    };
  });
  const indexOf = (id: string): number => nodes.findIndex((node) => node.id === id);
  const links = edges.map((edge) => ({
    from: indexOf(edge.from),
    to: indexOf(edge.to),
    label: labelSizeOf(edge),
  }));

  const { placed, lines, labels } = bestOf(FREE_ATTEMPTS, (seed) => {
    const placed = untangled(squeezed, links, inner, seed).map((box) => ({
      ...box,
      x: box.x + MARGIN,
      y: box.y + MARGIN,
    }));
    const lines = links.map(({ from, to, label }) => {
      const points = [rimOf(placed[from], placed[to]), rimOf(placed[to], placed[from])];
      return {
        points,
        spots: label
          ? LABEL_SHARES.map((share) => ({ ...between(points[0], points[1], share), ...label }))
          : [],
      };
    });
    return { placed, lines, ...placeLabels(lines, placed) };
  });
  if (links.some(({ label }, at) => label && !labels[at])) return undefined;
  const boxes = new Map(nodes.map(({ id }, at) => [id, placed[at]]));
  const wires = new Map(
    edges.map((edge, at) => [
      edgeId(edge),
      { points: lines[at].points, label: labels[at] ?? lines[at].points[0] },
    ]),
  );
  return { density: 'tight', isDownward: false, isFree: true, width, height, boxes, wires };
}

let ruler: OffscreenCanvasRenderingContext2D | undefined;

/** Of bold text at 12 units, in the picture's own font. */
export function widthOf(text: string): number {
  ruler ??= Object.assign(new OffscreenCanvas(1, 1).getContext('2d')!, {
    font: `600 12px ${getComputedStyle(document.body).fontFamily}`,
  });
  // Digits are drawn equally wide, which a canvas does not do.
  return ruler.measureText(text.replace(/\d/g, '0')).width;
}

function sizeOf({ kind, title, tag = '', detailLength = 0 }: DiagramNode, density: Density): Size {
  const isTight = density === 'tight';
  if (kind === 'type' || kind === 'terminal') {
    return { width: Math.max(28, widthOf(title) + (isTight ? 10 : 16)), height: isTight ? 22 : 28 };
  }
  if (isTight) return { width: 26 + widthOf(kind === 'laptop' ? `${tag}✓` : tag), height: 22 };
  const words = Math.max(widthOf(title), widthOf('n'.repeat(detailLength)) * 0.86);
  return density === 'roomy'
    ? { width: Math.max(72, words) + 38, height: 38 }
    : { width: words + 14, height: 36 };
}

/** With room for the most that it can say at any step. */
function labelSizeOf({ label }: DiagramEdge): Size | undefined {
  if (label === undefined) return undefined;
  const [, capacity] = label.split('/');
  let longest = label.includes(' more') ? label : '×9';
  // An edge without a limit is never cut.
  if (capacity) longest = capacity === '∞' ? '9/∞' : `✂ ${capacity}/${capacity}`;
  return { width: widthOf(longest) + 4, height: 14 };
}

function anchorLayers(graph: Graph, nodes: Diagram['nodes'], edges: Diagram['edges']): void {
  if (!nodes.some(({ kind }) => kind === 'laptop' || kind === 'outlet')) return;
  for (const anchor of ['left', 'right']) graph.setNode(anchor, { width: 0, height: 0 });
  for (const { id, kind } of nodes.toReversed()) {
    const tie = kind === 'type' ? { minlen: 2, weight: 1 } : { weight: HEAVY };
    if (kind !== 'outlet' && !edges.some(({ to }) => to === id))
      graph.setEdge('left', id, { ...tie });
    if (kind !== 'laptop' && !edges.some(({ from }) => from === id))
      graph.setEdge(id, 'right', { ...tie });
  }
}

/** Wires leave from the side that faces their way, fanned out a little so that arrows stay apart. */
function sideOf(box: Box, toward: Point): Point {
  const fan = clamp((toward.y - box.y) / 6, -7, 7);
  return { x: box.x + (Math.sign(toward.x - box.x) * box.width) / 2, y: box.y + fan };
}

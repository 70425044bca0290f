import { Graph, layout } from '@dagrejs/dagre';
import { grouped } from '../../../base/text/words';
import { LARGEST_FIT } from '../../../viewer/canvas';
import { clamp } from '../../../viewer/numbers';
import type { Point, Size } from '../../../viewer/viewport';
import { type Augmentation, isBackward } from '../solve';
import type { Focus, Network, Situation } from './network';

/** What to draw, before it is laid out. A `look` is a list of style classes. */
export interface Diagram {
  readonly nodes: readonly DiagramNode[];
  readonly edges: readonly DiagramEdge[];
}

/** A laptop, an outlet or a type, by its number from 0. */
export interface Item {
  readonly kind: 'laptop' | 'type' | 'outlet';
  readonly index: number;
}

export interface DiagramNode {
  readonly id: string;
  readonly kind: 'laptop' | 'type' | 'outlet' | 'terminal';
  readonly title: string;
  /** The title in full, where it had to be shortened. */
  readonly tooltip?: string;
  readonly detail?: string;
  /** How many letters its longest detail may have, at any step. */
  readonly detailLength?: number;
  /** What picking it picks. */
  readonly item?: Item;
  readonly look: string;
}

export interface DiagramEdge {
  readonly from: string;
  readonly to: string;
  readonly look: string;
  readonly hasArrow: boolean;
  /** An edge keeps room for a label if this is a string, even an empty one. */
  readonly label?: string;
  /** The look of the residual edge that runs back beside it, if there is one. */
  readonly residual?: string;
}

/** The edges that a step's path takes, in order. */
export type Route = readonly { readonly id: string; readonly isBackward: boolean }[];

export function edgeId({ from, to }: { from: string; to: string }): string {
  return `${from}>${to}`;
}

export function typeId(type: number): string {
  return `T${type}`;
}

/** A step's path: from the node `start`, through its types, to the node `end`. */
export function routeOf(network: Network, move: Augmentation, start: string, end: string): Route {
  const nodes = [start, ...network.typesOn(move).map(typeId), end];
  const backward = [false, ...move.arcs.map(isBackward), false];
  return backward.map((isBackward, at) => {
    const [from, to] = isBackward ? [nodes[at + 1], nodes[at]] : [nodes[at], nodes[at + 1]];
    return { id: edgeId({ from, to }), isBackward };
  });
}

export function titled(name: string): Pick<DiagramNode, 'title' | 'tooltip'> {
  return {
    title: name.length > 19 ? `${name.slice(0, 10)}…${name.slice(-7)}` : name,
    tooltip: name,
  };
}

export function typeNode(
  { network, bottleneck, searched }: Situation,
  type: number,
  look: string,
): DiagramNode {
  const name = network.laptopsCase.names[type];
  const marks = `${bottleneck?.has(type) ? 'bottleneck' : look} ${type === searched ? 'searched' : ''}`;
  return {
    id: typeId(type),
    kind: 'type',
    ...titled(name),
    item: { kind: 'type', index: type },
    look: marks,
  };
}

/** The edge that stands for the middle of a long path, if that is left out. */
export function gapEdges({ gap }: Focus): DiagramEdge[] {
  if (!gap) return [];
  return [
    {
      from: typeId(gap.from),
      to: typeId(gap.to),
      look: 'new gap',
      hasArrow: true,
      label: `${grouped(gap.types)} more`,
    },
  ];
}

/** By its centre. */
export type Box = Point & Size;

interface Arrangement {
  readonly isDownward: boolean;
  /** Laptops and outlets go without their symbols, to save room. */
  readonly isCompact: boolean;
}

/** Always worked out from left to right. If it is to run downward, the drawing swaps x and y. */
export interface Layout extends Arrangement {
  readonly width: number;
  readonly height: number;
  readonly boxes: ReadonlyMap<string, Box>;
  /** By edge: from the side of one box, through its bends, to the side of the other. */
  readonly wires: ReadonlyMap<
    string,
    { readonly points: readonly Point[]; readonly middle: Point }
  >;
}

const MARGIN = 8;
/** Across and with symbols is the easiest to read, so each later one must fit clearly better. */
const ARRANGEMENTS: readonly Arrangement[] = [false, true].flatMap((isCompact) =>
  [false, true].map((isDownward) => ({ isDownward, isCompact })),
);
const CLEARLY_BETTER = 1.08;
const GOOD_FIT = 1.2;
/** Gaps grow by up to this much, to fill the room. */
const MOST_STRETCH = 1.6;
/** Heavy edges to unseen nodes line the laptops and the outlets up in the outer columns. */
const HEAVY = 100;

/** Equal for diagrams that lay out alike, so that a picture holds still from step to step. */
export function shapeOf({ nodes, edges }: Diagram): string {
  return [...nodes.map(({ id, title }) => `${id} ${title}`), ...edges.map(edgeId)].join('\n');
}

/** Gives the layout that best fills a room. Each arrangement is worked out once, and only if it is needed. */
export function layoutsOf(diagram: Diagram): (room: Size) => Layout {
  const known: Layout[] = [];
  return (room) => {
    let best = (known[0] ??= layOut(diagram, ARRANGEMENTS[0]));
    for (const [at, arrangement] of ARRANGEMENTS.entries()) {
      if (fitOf(best, room) >= (arrangement.isCompact ? 1 : GOOD_FIT)) break;
      const other = (known[at] ??= layOut(diagram, arrangement));
      const needed = Math.min(CLEARLY_BETTER * fitOf(best, room), fitOf(best, room) < 1 ? 1 : 9);
      if (fitOf(other, room) >= needed) best = other;
    }
    return stretched(best, room);
  };
}

/** The scale at which a layout fits or, if it does not, the share of it that can be seen at once. */
function fitOf(layout: Layout, room: Size): number {
  const { width, height } = onScreen(layout, layout);
  const [across, down] = [room.width / width, room.height / height];
  return across < 1 && down < 1 ? across * down : Math.min(across, down);
}

/** Moves the boxes apart, in the direction that has room to spare. */
function stretched(layout: Layout, room: Size): Layout {
  const scale = clamp(fitOf(layout, room), 1, LARGEST_FIT);
  const { width, height } = onScreen(layout, room);
  const along = clamp(width / scale / layout.width, 1, MOST_STRETCH);
  const across = clamp(height / scale / layout.height, 1, MOST_STRETCH);
  const move = <P extends Point>(point: P): P => ({
    ...point,
    x: point.x * along,
    y: point.y * across,
  });
  const boxes = new Map([...layout.boxes].map(([id, box]) => [id, move(box)]));
  const wires = [...layout.wires].map(([id, { points }]) => {
    const [from, to] = id.split('>').map((end) => boxes.get(end)!);
    return [id, wireOf(from, points.slice(1, -1).map(move), to)] as const;
  });
  return {
    ...layout,
    width: layout.width * along,
    height: layout.height * across,
    boxes,
    wires: new Map(wires),
  };
}

function wireOf(from: Box, bends: readonly Point[], to: Box): { points: Point[]; middle: Point } {
  const points = [sideOf(from, bends[0]), ...bends, sideOf(to, bends.at(-1)!)];
  return { points, middle: bends[bends.length >> 1] };
}

function layOut({ nodes, edges }: Diagram, { isDownward, isCompact }: Arrangement): Layout {
  const turned = (size: Size): Size =>
    isDownward ? { width: size.height, height: size.width } : size;
  const graph = new Graph();
  graph.setGraph({
    rankdir: 'LR',
    nodesep: 16,
    edgesep: 10,
    ranksep: isDownward ? 18 : isCompact ? 14 : 26,
  });
  // The library breaks ties from the bottom up, so this keeps the order of the input.
  for (const node of nodes.toReversed()) graph.setNode(node.id, turned(sizeOf(node, isCompact)));
  for (const { from, to, label } of edges.toReversed()) {
    const room =
      label === undefined
        ? {}
        : turned({
            width: label.includes(' more') ? 70 : label.includes('/') ? 44 : 18,
            height: 16,
          });
    graph.setEdge(from, to, { ...room, labelpos: 'c' });
  }
  anchorColumns(graph, { nodes, edges });
  layout(graph);

  const placed = nodes.map(({ id }) => graph.node(id) as Box);
  const bends = edges.map(({ from, to }) => (graph.edge(from, to).points as Point[]).slice(1, -1));
  const spots = [
    ...placed,
    ...bends.flat().map((point) => ({ ...point, width: 0, height: isDownward ? 48 : 20 })),
  ];
  const left = Math.min(...spots.map(({ x, width }) => x - width / 2)) - MARGIN;
  const top = Math.min(...spots.map(({ y, height }) => y - height / 2)) - MARGIN;
  const shift = <P extends Point>(point: P): P => ({
    ...point,
    x: point.x - left,
    y: point.y - top,
  });

  const boxes = new Map(nodes.map(({ id }, at) => [id, shift(placed[at])]));
  const wires = edges.map((edge, at) => {
    const wire = wireOf(boxes.get(edge.from)!, bends[at].map(shift), boxes.get(edge.to)!);
    return [edgeId(edge), wire] as const;
  });
  return {
    isDownward,
    isCompact,
    width: Math.max(...spots.map(({ x, width }) => x + width / 2)) - left + MARGIN,
    height: Math.max(...spots.map(({ y, height }) => y + height / 2)) - top + MARGIN,
    boxes,
    wires: new Map(wires),
  };
}

/** A box, or a whole layout, as it is on the screen. */
export function onScreen({ isDownward }: Layout, box: Partial<Box>): Box {
  const { x = 0, y = 0, width = 0, height = 0 } = box;
  return isDownward ? { x: y, y: x, width: height, height: width } : { x, y, width, height };
}

function sizeOf({ kind, title, detailLength = 0 }: DiagramNode, isCompact: boolean): Size {
  const wide = title.replace(/[^MWmw\u1100-\uffff]/g, '').length;
  const titleWidth = title.length * 8 + wide * 5;
  if (kind === 'laptop' || kind === 'outlet') {
    return {
      width: Math.max(72, titleWidth, detailLength * 6.8) + (isCompact ? 12 : 38),
      height: 38,
    };
  }
  return { width: Math.max(32, titleWidth + 16), height: kind === 'type' ? 28 : 32 };
}

function anchorColumns(graph: Graph, { nodes, edges }: Diagram): void {
  const ends = nodes.filter(({ kind }) => kind === 'laptop' || kind === 'outlet');
  if (ends.length === 0) return;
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
  const fan = Math.max(-7, Math.min(7, (toward.y - box.y) / 6));
  return { x: box.x + (Math.sign(toward.x - box.x) * box.width) / 2, y: box.y + fan };
}

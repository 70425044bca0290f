/*
 * Fits a small graph into a room of a given size, whatever its shape, and finds places for its labels.
 *
 * Idea: simulated annealing. One node at a time is tried somewhere else, and stays there if that leaves
 * fewer boxes on each other, edges through boxes, crossings, and edges too short for their labels.
 * Cost: about 20 ms for 20 nodes. Tested by measuring what the browser draws, in test/page/legibility.test.ts.
 */
import { minBy } from 'es-toolkit';
import { clamp } from './numbers';
import type { Point, Size } from './viewport';

/** By its centre. */
export type Box = Point & Size;

export interface Link {
  /** Indexes of nodes. */
  readonly from: number;
  readonly to: number;
  readonly label?: Size;
}

const TRIES_A_NODE = 420;
const GAP = 6;
/** Of an edge, besides its label: enough for an arrowhead. */
const LEAST_LENGTH = 20;
const COST = { overlap: 600, throughBox: 120, tooShort: 4, crossing: 14, length: 3, nearness: 3 };

/** Whether boxes overlap, an edge passes through one, or an edge has no room for its label. */
export function isTangled(nodes: readonly Box[], links: readonly Link[]): boolean {
  return nodes.some((_, node) => faultsAt(node, nodes, links) > 0);
}

/** Starts from the places that the nodes have. The same seed gives the same result. */
export function untangled(
  start: readonly Box[],
  links: readonly Link[],
  room: Size,
  seed: number,
): Box[] {
  let state = 1 + seed;
  const random = (): number => (state = (state * 48271) % 0x7fffffff) / 0x7fffffff;
  const inRoom = ({ width, height }: Size, x: number, y: number): Box => ({
    x: clamp(x, width / 2, room.width - width / 2),
    y: clamp(y, height / 2, room.height - height / 2),
    width,
    height,
  });
  const nodes = start.map((box) => inRoom(box, box.x, box.y));
  const spacing = Math.sqrt((room.width * room.height) / nodes.length);
  const costAt = (node: number): number =>
    faultsAt(node, nodes, links) + untidinessAt(node, nodes, links, spacing);

  for (let round = 0; round < TRIES_A_NODE; round++) {
    const heat = (1 - round / TRIES_A_NODE) ** 2;
    nodes.forEach((before, node) => {
      const reach = 8 + 3 * spacing * random() ** 2;
      const allowed = costAt(node) - 10 * heat * Math.log(random());
      nodes[node] = inRoom(
        before,
        before.x + reach * (2 * random() - 1),
        before.y + reach * (2 * random() - 1),
      );
      if (costAt(node) > allowed) nodes[node] = before;
    });
  }
  return nodes;
}

function faultsAt(node: number, nodes: readonly Box[], links: readonly Link[]): number {
  const box = nodes[node];
  let cost = 0;
  for (const other of nodes) if (other !== box && overlap(box, other, GAP)) cost += COST.overlap;
  for (const { from, to, label } of links) {
    const a = nodes[from];
    const b = nodes[to];
    if (a !== box && b !== box) {
      if (passesThrough(a, b, box, GAP)) cost += COST.throughBox;
      continue;
    }
    for (const other of nodes)
      if (other !== a && other !== b && passesThrough(a, b, other, GAP)) cost += COST.throughBox;
    const needed =
      LEAST_LENGTH + reachOf(a, a, b) + reachOf(b, a, b) + (label ? 2 * reachOf(label, a, b) : 0);
    cost += COST.tooShort * Math.max(0, needed - distance(a, b));
  }
  return cost;
}

function untidinessAt(
  node: number,
  nodes: readonly Box[],
  links: readonly Link[],
  spacing: number,
): number {
  const box = nodes[node];
  let cost = 0;
  for (const other of nodes)
    if (other !== box) cost += COST.nearness * (spacing / (10 + distance(box, other))) ** 2;
  for (const { from, to } of links) {
    if (from !== node && to !== node) continue;
    cost += COST.length * (distance(nodes[from], nodes[to]) / spacing) ** 2;
    for (const other of links)
      if (cross(nodes[from], nodes[to], nodes[other.from], nodes[other.to])) cost += COST.crossing;
  }
  return cost;
}

export function crossingsOf(places: readonly Point[], links: readonly Link[]): number {
  const ends = links.map(({ from, to }) => [places[from], places[to]]);
  return ends.flatMap(([a, b]) => ends.filter(([c, d]) => cross(a, b, c, d))).length / 2;
}

export interface LabelledLine {
  readonly points: readonly Point[];
  /** Where its label may stand, the best first. Empty if it has none. */
  readonly spots: readonly Box[];
}

/** Along an edge, the best first. */
export const LABEL_SHARES = [0.5, 0.42, 0.58, 0.34, 0.66, 0.27, 0.73, 0.2, 0.8];

/**
 * A place for each label that is clear of the nodes, of the other labels and, if it can be, of the other
 * lines. `faults` counts the labels that have no place, and those that another line runs through.
 */
export function placeLabels(
  lines: readonly LabelledLine[],
  nodes: readonly Box[],
): { labels: (Box | undefined)[]; faults: number } {
  const isCrossed = (spot: Box, own: LabelledLine): boolean =>
    lines.some(
      (line) =>
        line !== own &&
        line.points.some(
          (point, at) => at > 0 && passesThrough(line.points[at - 1], point, spot, 0),
        ),
    );
  const choices = lines.map((line) => {
    const offNodes = line.spots.filter((spot) => !nodes.some((node) => overlap(spot, node, 0)));
    return { offNodes, clear: offNodes.filter((spot) => !isCrossed(spot, line)) };
  });
  const labels = lines.map((): Box | undefined => undefined);
  const isFree = (spot: Box): boolean => !labels.some((label) => label && overlap(spot, label, 0));
  let faults = 0;
  // The label with the fewest choices goes first.
  for (const at of [...lines.keys()].sort(
    (a, b) => choices[a].clear.length - choices[b].clear.length,
  )) {
    const clear = choices[at].clear.find(isFree);
    labels[at] = clear ?? choices[at].offNodes.find(isFree);
    if (!clear && lines[at].spots.length > 0) faults += labels[at] ? 1 : 10;
  }
  return { labels, faults };
}

/** The first of a few attempts that has no fault, or else the one with the fewest. */
export function bestOf<Attempt extends { faults: number }>(
  most: number,
  attempt: (seed: number) => Attempt,
): Attempt {
  const attempts: Attempt[] = [];
  while (attempts.length < most && attempts.at(-1)?.faults !== 0)
    attempts.push(attempt(attempts.length));
  return minBy(attempts, ({ faults }) => faults)!;
}

export function between(a: Point, b: Point, share: number): Point {
  return { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share };
}

/** Where the line from a box's centre to a point leaves the box. */
export function rimOf(box: Box, toward: Point): Point {
  return between(box, toward, reachOf(box, box, toward) / distance(box, toward));
}

/** From a box's centre to its rim, in the direction from one point to another. */
function reachOf({ width, height }: Size, a: Point, b: Point): number {
  return (
    distance(a, b) * Math.min(width / 2 / Math.abs(b.x - a.x), height / 2 / Math.abs(b.y - a.y)) ||
    0
  );
}

function distance(a: Point, b: Point): number {
  return Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
}

function overlap(a: Box, b: Box, gap: number): boolean {
  return (
    Math.abs(a.x - b.x) < (a.width + b.width) / 2 + gap &&
    Math.abs(a.y - b.y) < (a.height + b.height) / 2 + gap
  );
}

function passesThrough(a: Point, b: Point, box: Box, gap: number): boolean {
  const halfWidth = (box.width + gap) / 2;
  const halfHeight = (box.height + gap) / 2;
  if (Math.min(a.x, b.x) > box.x + halfWidth || Math.max(a.x, b.x) < box.x - halfWidth)
    return false;
  if (Math.min(a.y, b.y) > box.y + halfHeight || Math.max(a.y, b.y) < box.y - halfHeight)
    return false;
  return (
    Math.abs(sideOf(a, b, box)) < halfWidth * Math.abs(b.y - a.y) + halfHeight * Math.abs(b.x - a.x)
  );
}

function cross(a: Point, b: Point, c: Point, d: Point): boolean {
  return sideOf(a, b, c) * sideOf(a, b, d) < 0 && sideOf(c, d, a) * sideOf(c, d, b) < 0;
}

/** Positive on one side of the line through two points, and negative on the other. */
function sideOf(a: Point, b: Point, { x, y }: Point): number {
  return (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
}

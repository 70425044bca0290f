// Lays out a graph or a tree to fill a room.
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
import { scaleLinear } from 'd3-scale';
import { extentOf } from '../../base/lists';
import { bestOf, crossingsOf, type Link } from '../graph-layout';
import type { Point, Size } from '../viewport';

/** A force layout often stays tangled, so a small graph is laid out several times. */
const LAYOUTS = 8;
const MOST_STRETCH = 1.5;

/** The vertices are in breadth-first order, so a vertex's children are its later neighbours. */
export function treePlaces(links: readonly Link[], step: Size): Point[] {
  const childrenOf = (vertex: number): number[] =>
    links.flatMap(({ from, to }) => (Math.min(from, to) === vertex ? Math.max(from, to) : []));
  const places: Point[] = [];
  tree<number>()
    .nodeSize([step.width, step.height])
    .separation(() => 1)(hierarchy(0, childrenOf))
    .each(({ data, x, y }) => (places[data] = { x, y }));
  return places;
}

/** `length` is that of an edge, from centre to centre. */
export function forcePlaces(
  count: number,
  links: readonly Link[],
  length: number,
  isSmall: boolean,
): Point[] {
  return bestOf(isSmall ? LAYOUTS : 1, (attempt) => {
    // Each attempt starts from another spiral, and always from the same one.
    const nodes = Array.from({ length: count }, (_, at): SimulationNodeDatum => {
      const distance = 30 * Math.sqrt(at + 0.5);
      const angle = at * (2.4 + 0.47 * attempt);
      return { x: distance * Math.cos(angle), y: distance * Math.sin(angle) };
    });
    forceSimulation(nodes)
      .stop()
      .alphaDecay(0.045)
      .force(
        'edges',
        forceLink(links.map(({ from, to }) => ({ source: from, target: to }))).distance(length),
      )
      .force('apart', forceManyBody().strength(isSmall ? -900 : -240))
      .force('room', forceCollide(length / 3))
      .force('x', forceX().strength(0.06))
      .force('y', forceY().strength(0.1))
      .tick(150);
    // A strong push apart untangles the graph, but leaves its edges longer than they need be.
    const places = nodes.map(({ x = 0, y = 0 }) => ({ x: x * 0.72, y: y * 0.72 }));
    return { places, faults: isSmall ? crossingsOf(places, links) : 0 };
  }).places;
}

export function spreadOf(places: readonly Point[]): Size {
  const [width, height] = (['x', 'y'] as const).map((axis) => {
    const [least, most] = extentOf(places.map((place) => place[axis]));
    return most - least;
  });
  return { width, height };
}

/** Turns the places if they then lie along the room. */
export function alongRoom(places: readonly Point[], room: Size): readonly Point[] {
  const { width, height } = spreadOf(places);
  return width > height === room.width > room.height
    ? places
    : places.map(({ x, y }) => ({ x: y, y: x }));
}

/** Squeezes the places into a room, or spreads them a little where it is larger. They start at `margin`. */
export function fitted(places: readonly Point[], room: Size, margin: number): Point[] {
  const scaleOf = (values: number[], length: number): ((value: number) => number) => {
    const [least, most] = extentOf(values);
    return scaleLinear(
      [least, most],
      [margin, Math.min(length - margin, margin + (most - least) * MOST_STRETCH)],
    );
  };
  const xOf = scaleOf(
    places.map(({ x }) => x),
    room.width,
  );
  const yOf = scaleOf(
    places.map(({ y }) => y),
    room.height,
  );
  return places.map(({ x, y }) => ({ x: xOf(x), y: yOf(y) }));
}

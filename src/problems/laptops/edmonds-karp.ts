/*
 * Maximum flow as the textbook runs it, with the whole state after each step.
 *
 * Idea: search the residual network breadth first for a path to the sink, push what it can take,
 * and repeat. The search that fails has reached one side of a minimum cut. Cost: O(nodes × edges²).
 * It is apart from the solver's flow so that Learn shows the textbook's own steps.
 * Tested against the solver's answer and bottleneck.
 */
import type { LaptopsCase } from './case';

interface Visit {
  readonly node: number;
  /** How many arcs the node is from the source. */
  readonly distance: number;
  readonly by?: Arc;
}

export interface FlowState {
  /** By edge. */
  readonly flows: readonly number[];
  readonly total: number;
  /** The nodes of this search, in the order reached. Those from `taken` on are the queue. */
  readonly reached: readonly Visit[];
  readonly taken: number;
  /** The augmenting path, once this search has found it, and how much it can take. */
  readonly path: readonly Arc[];
  readonly amount: number;
}

export type Action = 'start' | 'take' | 'spread' | 'path' | 'push' | 'reverse' | 'cut';

export function emptyFlow(edges: readonly Edge[]): FlowState {
  return { flows: edges.map(() => 0), total: 0, reached: [], taken: 0, path: [], amount: 0 };
}

export function* edmondsKarp(edges: readonly Edge[]): Generator<[Action, FlowState]> {
  let state = emptyFlow(edges);
  const after = (action: Action, change: Partial<FlowState>): [Action, FlowState] => [
    action,
    (state = { ...state, ...change }),
  ];
  const visitOf = (wanted: number): Visit | undefined =>
    state.reached.find(({ node }) => node === wanted);
  const roomOn = (arc: Arc): number => residualCapacity(edges, state.flows, arc);

  for (;;) {
    yield after('start', {
      reached: [{ node: SOURCE, distance: 0 }],
      taken: 0,
      path: [],
      amount: 0,
    });
    while (state.taken < state.reached.length && !visitOf(SINK)) {
      const { node, distance } = state.reached[state.taken];
      yield after('take', { taken: state.taken + 1 });
      const reached = [...state.reached];
      for (const by of arcsFrom(edges, node)) {
        const isNew = reached.every((visit) => visit.node !== by.head);
        if (isNew && roomOn(by) > 0) reached.push({ node: by.head, distance: distance + 1, by });
      }
      yield after('spread', { reached });
    }
    if (!visitOf(SINK)) break;

    const path: Arc[] = [];
    for (let arc = visitOf(SINK)?.by; arc; arc = visitOf(arc.tail)?.by) path.unshift(arc);
    const amount = Math.min(...path.map(roomOn));
    yield after('path', { path, amount });
    const flows = [...state.flows];
    for (const { edge, isReverse } of path) flows[edge] += isReverse ? -amount : amount;
    yield after('push', { flows, total: state.total + amount });
    yield after('reverse', {});
  }
  yield after('cut', {});
}

/** Nodes are the types, by their numbers, and these two. */
export const SOURCE = -1;
export const SINK = -2;

export interface Edge {
  readonly from: number;
  readonly to: number;
  /** Null for no limit, which JSON cannot write. */
  readonly capacity: number | null;
}

/** The textbook's network: the edges from the source, those to the sink, then the adaptors. */
export function edgesOf({ plugs, outlets, adaptors }: LaptopsCase): Edge[] {
  const links = new Map<string, Edge>();
  for (let at = 0; at < adaptors.length; at += 2) {
    const from = adaptors[at];
    const to = adaptors[at + 1];
    if (from !== to) links.set(`${from} ${to}`, { from, to, capacity: null });
  }
  return [
    ...tally(plugs).map(([to, capacity]) => ({ from: SOURCE, to, capacity })),
    ...tally(outlets).map(([from, capacity]) => ({ from, to: SINK, capacity })),
    ...links.values(),
  ];
}

function tally(types: readonly number[]): [type: number, count: number][] {
  const counts = new Map<number, number>();
  for (const type of types) counts.set(type, (counts.get(type) ?? 0) + 1);
  return [...counts];
}

/** An edge of the residual network: along an edge, or back against its flow. */
export interface Arc {
  readonly edge: number;
  readonly isReverse: boolean;
  readonly tail: number;
  readonly head: number;
}

/** Every arc that leaves a node, with room or without. */
export function arcsFrom(edges: readonly Edge[], tail: number): Arc[] {
  const along = edges.map(({ from, to }, edge) => ({
    edge,
    isReverse: false,
    tail: from,
    head: to,
  }));
  const back = along.map(({ edge, tail, head }) => ({
    edge,
    isReverse: true,
    tail: head,
    head: tail,
  }));
  return [...along, ...back].filter((arc) => arc.tail === tail);
}

export function residualCapacity(
  edges: readonly Edge[],
  flows: readonly number[],
  arc: Arc,
): number {
  return arc.isReverse ? flows[arc.edge] : (edges[arc.edge].capacity ?? Infinity) - flows[arc.edge];
}

/** A type may be named like the source or the sink, and is then quoted. */
export function nodeName(names: readonly string[], node: number): string {
  if (node < 0) return node === SOURCE ? 'source' : 'sink';
  return /^(source|sink)$/.test(names[node]) ? `"${names[node]}"` : names[node];
}

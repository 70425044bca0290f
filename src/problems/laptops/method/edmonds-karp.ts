/*
 * Maximum flow as the textbook runs it, with the whole state after each step.
 *
 * Idea: search the residual network breadth first for a path to the sink, push what it can take,
 * and repeat. The search that fails has reached one side of a minimum cut. Cost: O(nodes × edges²).
 * Tested against the solver's answer and bottleneck.
 */
import { type Arc, arcsFrom, type Edge, residualCapacity, SINK, SOURCE } from './network';

export interface Visit {
  readonly node: number;
  /** In arcs from the source. */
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

import type { LaptopsCase } from '../case';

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
    const [from, to] = [adaptors[at], adaptors[at + 1]];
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

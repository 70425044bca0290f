// What each structure, such as `#: tree(n, u, v)`, asks of some values.
import { counted } from '../base/text/words';
import { compare, keyOf, shown, type Value } from './values';

/** For each word: how it is written, and what it means. */
export const STRUCTURES = {
  graph: ['graph(n, u, v)', 'The pairs u, v are the edges of a graph of n vertices.'],
  directed: ['directed(n, u, v)', 'Each edge leads from u to v.'],
  tree: ['tree(n, u, v)', 'The edges form a tree. tree(n, p) is for a list of n - 1 parents.'],
  connected: ['connected(n, u, v)', 'Every vertex can be reached, whichever way the edges lead.'],
  simple: ['simple(n, u, v)', 'No edge is a loop, and none is repeated.'],
  acyclic: ['acyclic(n, u, v)', 'The edges lead from u to v, and form no cycle.'],
  bipartite: ['bipartite(n, u, v)', 'No cycle has an odd length.'],
  permutation: ['permutation(p)', 'Each number from the lower bound up occurs once.'],
  distinct: ['distinct(a)', 'No two values are the same. With several variables, no two rows are.'],
  sorted: ['sorted(a)', 'No value is less than the one before it.'],
  increasing: ['increasing(a)', 'Each value is more than the one before it.'],
  descending: ['descending(a)', 'No value is more than the one before it.'],
  decreasing: ['decreasing(a)', 'Each value is less than the one before it.'],
  once: ['once(g, "ST")', 'Each of these characters occurs exactly once in the word or grid.'],
} as const;

export type StructureWord = keyof typeof STRUCTURES;

/** The sign of each step along an ordered list, and whether a step may be 0. */
export const ORDERS: Partial<Record<StructureWord, { sign: number; isStrict: boolean }>> = {
  sorted: { sign: 1, isStrict: false },
  increasing: { sign: 1, isStrict: true },
  descending: { sign: -1, isStrict: false },
  decreasing: { sign: -1, isStrict: true },
};

export function isGraphWord(word: StructureWord): boolean {
  return STRUCTURES[word][0].includes('(n, u, v)');
}

/** Why some values lack a structure, and the row at which that shows. */
export interface Breach {
  readonly reason: string;
  readonly row?: number;
}

/** `first` is the least number of a permutation. */
export function breachOfList(
  word: StructureWord,
  columns: readonly (readonly Value[])[],
  first: number,
): Breach | undefined {
  const [values] = columns;
  const order = ORDERS[word];
  const seen = new Set<number | string>();
  for (const [row, value] of values.entries()) {
    if (order) {
      const step = row > 0 ? order.sign * compare(value, values[row - 1]) : 1;
      if (step < 0 || (step === 0 && order.isStrict))
        return { row, reason: `${shown(value)} comes after ${shown(values[row - 1])}` };
      continue;
    }
    const key = columns.length > 1 ? columns.map((each) => keyOf(each[row])).join() : keyOf(value);
    if (seen.size === seen.add(key).size)
      return { row, reason: `${columns.map((each) => shown(each[row])).join(' ')} is repeated` };
    const last = first + values.length - 1;
    if (word === 'permutation' && (Number(value) < first || Number(value) > last))
      return { row, reason: `${shown(value)} is not from ${first} to ${last}` };
  }
  return undefined;
}

export function breachOfOnce(words: readonly Value[], characters: string): Breach | undefined {
  const text = words.join('');
  for (const character of characters) {
    const count = text.split(character).length - 1;
    if (count !== 1) return { reason: `${shown(character)} occurs ${counted(count, 'time')}` };
  }
  return undefined;
}

/** Its vertices are numbered from 0, and are shown as numbered from `first`. */
export interface EdgeList {
  readonly size: number;
  readonly first: number;
  readonly isDirected: boolean;
  readonly edges: readonly Edge[];
}

export type Edge = readonly [from: number, to: number];

export function breachOfGraph(word: StructureWord, graph: EdgeList): Breach | undefined {
  const { size, first, edges, isDirected } = graph;
  const edgeThat = (
    what: string,
    test: (from: number, to: number) => boolean,
  ): Breach | undefined => {
    const row = edges.findIndex(([from, to]) => test(from, to));
    if (row < 0) return undefined;
    return { row, reason: `the edge ${edges[row].map((end) => end + first).join(' ')} ${what}` };
  };
  const outside = edgeThat(
    'has no such vertex',
    (a, b) => a < 0 || b < 0 || a >= size || b >= size,
  );
  if (outside) return outside;
  const sets = new DisjointSets();
  const seen = new Set<number | string>();
  switch (word) {
    case 'tree':
      return edges.length === size - 1
        ? edgeThat('closes a cycle', (from, to) => !sets.join(from, to))
        : { reason: `it has ${counted(edges.length, 'edge')}, and needs ${size - 1}` };
    case 'connected': {
      const parts = size - edges.filter(([from, to]) => sets.join(from, to)).length;
      return parts > 1 ? { reason: `the graph is in ${parts} parts` } : undefined;
    }
    case 'simple':
      return (
        edgeThat('is a loop', (from, to) => from === to) ??
        edgeThat('is repeated', (a, b) => seen.size === seen.add(edgeKey(a, b, isDirected)).size)
      );
    case 'bipartite':
      // Vertex v is 2v on one side, and 2v + 1 on the other.
      return edgeThat('closes a cycle of odd length', (from, to) => {
        sets.join(2 * from, 2 * to + 1);
        sets.join(2 * from + 1, 2 * to);
        return sets.rootOf(2 * from) === sets.rootOf(2 * from + 1);
      });
    case 'acyclic':
      return hasCycle(edges) ? { reason: 'the edges form a cycle' } : undefined;
    default:
      return undefined;
  }
}

export function edgeKey(from: number, to: number, isDirected: boolean): number | string {
  if (!isDirected && from > to) return edgeKey(to, from, true);
  return to < 2 ** 26 && from < 2 ** 26 ? from * 2 ** 26 + to : `${from} ${to}`;
}

/** Kahn's algorithm: with no cycle, every edge goes as the vertices that nothing leads to are removed. */
function hasCycle(edges: readonly Edge[]): boolean {
  const targets = new Map<number, number[]>();
  const incoming = new Map<number, number>();
  for (const [from, to] of edges) {
    if (!targets.has(from)) targets.set(from, []);
    targets.get(from)!.push(to);
    incoming.set(to, (incoming.get(to) ?? 0) + 1);
  }
  const free = [...targets.keys()].filter((vertex) => !incoming.has(vertex));
  let removed = 0;
  for (const vertex of free) {
    for (const to of targets.get(vertex) ?? []) {
      removed++;
      incoming.set(to, incoming.get(to)! - 1);
      if (incoming.get(to) === 0) free.push(to);
    }
  }
  return removed < edges.length;
}

/** Union-find with path halving. A set's root is its least member. */
export class DisjointSets {
  private readonly parents: (number | undefined)[] = [];

  rootOf(member: number): number {
    const { parents } = this;
    for (let parent; (parent = parents[member]) !== undefined;)
      member = parents[member] = parents[parent] ?? parent;
    return member;
  }

  /** False if they were in one set already. */
  join(a: number, b: number): boolean {
    const one = this.rootOf(a);
    const other = this.rootOf(b);
    if (one !== other) this.parents[Math.max(one, other)] = Math.min(one, other);
    return one !== other;
  }
}

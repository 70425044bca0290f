// Makes values that have a structure: a graph is built before it is written, and a list or grid is mended afterwards.
import { range } from 'es-toolkit';
import type { Random } from '../base/random';
import type { Graph } from './collections';
import { type Edge, edgeKey, ORDERS, type StructureWord } from './structures';

/** Gives a number from 0 to one less than `count`. */
export type Choose = (count: number) => number;

export interface GraphRequest {
  readonly graph: Graph;
  readonly vertices: number;
  readonly edges: number;
}

/** For each kind of tree, the parent of a vertex: an earlier one. */
const TREES = {
  random: (vertex, _, choose) => choose(vertex),
  path: (vertex) => vertex - 1,
  star: () => 0,
  caterpillar: (vertex, size, choose) =>
    vertex < size / 2 ? vertex - 1 : choose(Math.ceil(size / 2)),
  binary: (vertex) => (vertex - 1) >> 1,
  deep: (vertex, _, choose) => vertex - 1 - choose(Math.min(vertex, 3)),
} satisfies Record<string, (vertex: number, size: number, choose: Choose) => number>;
type TreeKind = keyof typeof TREES;

/**
 * Small trees are mostly random, as a fixed shape soon repeats. Large ones favour paths, as a
 * random tree is never deep.
 */
const SMALL_TREES = ['random', 'random', 'random', 'deep', 'deep', 'caterpillar', 'path', 'star'];
const LARGE_TREES = ['path', 'path', ...Object.keys(TREES)];
const SMALL_TREE = 50;

/** The fewest and the most edges that a graph may have. */
export function edgeRange({ words, isDirected }: Graph, vertices: number): [number, number] {
  const has = (word: StructureWord): boolean => words.has(word);
  const least = has('tree') || has('connected') ? Math.max(0, vertices - 1) : 0;
  if (has('tree') || (vertices < 2 && isLoopless(words))) return [least, least];
  if (!has('simple')) return [least, Infinity];
  const pairs = has('bipartite') ? Math.floor(vertices ** 2 / 4) : (vertices * (vertices - 1)) / 2;
  return [least, isDirected && !has('acyclic') ? 2 * pairs : pairs];
}

function isLoopless(words: Graph['words']): boolean {
  return words.has('simple') || words.has('acyclic') || words.has('bipartite');
}

/** Starts from a tree of the kind `tree`, if any, and adds edges. It gives fewer than were asked for if no more fit. */
export function buildGraph(
  { graph: { words, isDirected }, vertices, edges: count }: GraphRequest,
  choose: Choose,
  tree: TreeKind | undefined = words.has('tree') || words.has('connected') ? 'random' : undefined,
): Edge[] {
  const edges: Edge[] = [];
  const sides = [0];
  for (let vertex = 1; tree && vertex < vertices && vertex <= count; vertex++) {
    const parent = TREES[tree](vertex, vertices, choose);
    sides.push(1 - sides[parent]);
    edges.push([parent, vertex]);
  }
  if (edges.length === count) return edges;

  const isAcyclic = words.has('acyclic');
  const keyOf = ([from, to]: Edge): unknown => edgeKey(from, to, isDirected && !isAcyclic);
  const seen = new Set(words.has('simple') ? edges.map(keyOf) : []);
  const sideOf = (vertex: number): number => sides[vertex] ?? vertex % 2;
  const fits = (edge: Edge): boolean =>
    !(edge[0] === edge[1] && isLoopless(words)) &&
    !(words.has('bipartite') && sideOf(edge[0]) === sideOf(edge[1])) &&
    !(words.has('simple') && seen.size === seen.add(keyOf(edge)).size);
  // After a pair that does not fit, the pairs are tried in turn. That ends even in a complete graph.
  let walked = 0;
  while (edges.length < count && vertices > 0) {
    let edge: Edge = [choose(vertices), choose(vertices)];
    for (; !fits(edge); walked++) {
      if (words.has('simple') && walked >= vertices ** 2) return edges;
      edge = [Math.floor(walked / vertices) % vertices, walked % vertices];
    }
    edges.push(isAcyclic && edge[0] > edge[1] ? [edge[1], edge[0]] : edge);
  }
  return edges;
}

/**
 * Sometimes relabels the vertices, and shuffles or reverses the edges, to catch a program that
 * relies on their order.
 */
export function randomGraph(request: GraphRequest, random: Random): Edge[] {
  const { graph, vertices } = request;
  const isHeads = (): boolean => random.between(0, 1) === 1;
  const kind = random.pick(vertices > SMALL_TREE ? LARGE_TREES : SMALL_TREES) as TreeKind;
  const choose: Choose = (count) => random.between(0, count - 1);
  let edges = buildGraph(request, choose, graph.words.has('tree') || isHeads() ? kind : undefined);
  if (!graph.to) return edges;
  if (vertices <= 2 * edges.length + SMALL_TREE && isHeads()) {
    const labels = random.shuffled(range(vertices));
    edges = edges.map(([from, to]) => [labels[from], labels[to]]);
  }
  if (!graph.words.has('acyclic') && isHeads())
    edges = edges.map(([from, to]) => (isHeads() ? [to, from] : [from, to]));
  return isHeads() ? random.shuffled(edges) : edges;
}

/** The nearest list with the structure. One that has it already is unchanged. */
export function mendedList(
  word: StructureWord,
  values: readonly bigint[],
  { least, most }: { least: bigint; most: bigint },
): bigint[] {
  const places = range(values.length).sort((a, b) => Number(values[a] - values[b]));
  const rising = places.map((place, rank) =>
    word === 'permutation' ? least + BigInt(rank) : values[place],
  );
  const order = ORDERS[word];
  if (!order || order.isStrict) {
    for (let at = 1; at < rising.length; at++)
      if (rising[at] <= rising[at - 1]) rising[at] = rising[at - 1] + 1n;
    for (let at = rising.length - 1, top = most; at >= 0 && rising[at] > top; at--)
      rising[at] = top--;
  }
  if (order) return order.sign > 0 ? rising : rising.reverse();
  const mended = [...values];
  places.forEach((place, rank) => (mended[place] = rising[rank]));
  return mended;
}

/** The same words, with each of `characters` exactly once among them. Any more become `filler`. */
export function mendedOnce(
  words: readonly string[],
  characters: string,
  filler: string,
  choose: Choose,
): string[] {
  const cells = words.join('').split('');
  const placesOf = (test: (cell: string) => boolean): number[] =>
    range(cells.length).filter((at) => test(cells[at]));
  const kept = new Map<string, number>();
  for (const character of characters) {
    const places = placesOf((cell) => cell === character);
    if (places.length > 0) kept.set(character, places[choose(places.length)]);
    for (const at of places) if (at !== kept.get(character)) cells[at] = filler;
  }
  for (const character of characters) {
    const free = kept.has(character) ? [] : placesOf((cell) => !characters.includes(cell));
    if (free.length > 0) cells[free[choose(free.length)]] = character;
  }
  let end = 0;
  return words.map(({ length }) => cells.slice(end, (end += length)).join(''));
}

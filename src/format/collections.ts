// What each loop of a format reads: a list, a grid, a graph, and so on. Structures settle it; else bounds and names suggest it.
import { isGuess } from './guesses';
import type { ReadFacts } from './facts';
import { isGraphWord, STRUCTURES, type StructureWord } from './structures';
import {
  allCommands,
  type Declaration,
  type Expression,
  type Format,
  FormatError,
  type Loop,
  namesIn,
  type NumberRead,
  type Read,
} from './syntax';

/** A declaration, tied to the reads that it names. */
export interface Structure extends Declaration {
  readonly reads: readonly Read[];
  /** It is checked each time that this ends. */
  readonly scope: Loop | Read;
}

interface Rows {
  readonly loop: Loop;
  /** All that the loop reads, in order. */
  readonly reads: readonly Read[];
}

export interface Graph extends Rows {
  readonly kind: 'graph';
  readonly from: NumberRead;
  /** Absent in a list of parents, whose rows stand for the second vertex, the third, and so on. */
  readonly to?: NumberRead;
  /** How many vertices there are, if a structure says. */
  readonly vertices?: Expression;
  /** The number of the first vertex. */
  readonly first: number;
  readonly isDirected: boolean;
  /** The second vertex of an edge may not be less than the first. */
  readonly isOrdered: boolean;
  /** The structures that it has. Empty if only its bounds or names suggest a graph. */
  readonly words: ReadonlySet<StructureWord>;
}

export type Collection =
  | Graph
  | (Rows & { readonly kind: 'list' | 'grid' | 'table' })
  /** `pairs` are two numbers that nothing more is known of. */
  | (Rows & {
      readonly kind: 'points' | 'intervals' | 'pairs';
      readonly pair: readonly [Read, Read];
    });

type Facts = ReadonlyMap<Read, ReadFacts>;

const NAMED = {
  parents: /^(p|par|parents?|boss)$/,
  maybeGraph: /^(a b|i j|p c|parent child)$/,
  directed: /^(from to|src dst|source (target|dest))$/,
  intervals: /^(l r|lo hi|s [eft]|(start|begin) (end|finish)|left right|open close|x1 x2|t1 t2)$/,
  points: /^(x\w* y\w*|\w*x \w*y|r c|row col\w*|lat\w* lon\w*)$/,
};

/** A declaration may stand before its reads or after them. Throws a `FormatError` if they do not suit it. */
export function structuresOf(format: Format, facts: Facts, cases?: Loop): Structure[] {
  const readOf = (name: string, { start }: Declaration): Read | undefined => {
    const named = [...facts.keys()].filter(({ target }) => target?.name === name);
    return named.findLast((read) => read.start < start) ?? named.at(0);
  };
  // UNIQUE sees only values with an index. Without one, it can only have been meant as `distinct`.
  const implied = allCommands(format.commands).flatMap((command): Declaration[] => {
    if (command.kind !== 'assert' || command.test.kind !== 'unique') return [];
    const declaration = { ...command.test, word: 'distinct' } as const;
    const reads = declaration.names.map((name) => readOf(name, declaration));
    const loops = new Set(reads.map((read) => read && facts.get(read)!.loops.at(-1)));
    const isBare = reads.every((read) => read?.target?.indices.length === 0);
    return isBare && loops.size === 1 && !loops.has(undefined) ? [declaration] : [];
  });
  return [...format.declarations, ...implied].map((declaration) => {
    const { word, names } = declaration;
    const refuse = (why: string): never => {
      throw new FormatError(`${why}, as in ${STRUCTURES[word][0]}.`, declaration);
    };
    const reads = names.map(
      (name) => readOf(name, declaration) ?? refuse(`Nothing reads ${name}. Name a variable`),
    );
    const { loops } = facts.get(reads[0])!;
    if (word === 'once') {
      if (reads[0].kind !== 'word') refuse('This needs a variable that REGEX reads');
      const grid = loops.filter((loop) => loop !== cases).slice(-2);
      return { ...declaration, reads, scope: grid.at(0) ?? reads[0] };
    }
    const scope = loops.at(-1);
    if (!scope || reads.some((read) => facts.get(read)!.loops.at(-1) !== scope))
      return refuse('This needs variables that one loop reads');
    if (
      (isGraphWord(word) || word === 'permutation') &&
      reads.some(({ kind }) => kind !== 'integer')
    )
      refuse('This needs variables that INT reads');
    return { ...declaration, reads, scope };
  });
}

/** One for each loop that reads something, but for the loop over the cases. */
export function collectionsOf(
  format: Format,
  facts: Facts,
  structures: readonly Structure[],
  cases?: Loop,
): Collection[] {
  const loops = new Set([...facts.values()].flatMap((each) => each.loops));
  return [...loops].flatMap((loop): Collection | [] => {
    const reads = [...facts.keys()].filter((read) => facts.get(read)!.loops.includes(loop));
    const stated = structures.filter(({ word, scope }) => scope === loop && isGraphWord(word));
    if (stated.length > 0) return graphOf(format, facts, { loop, reads }, stated[0].reads, stated);
    return loop === cases ? [] : suggestedBy(format, facts, { loop, reads });
  });
}

function suggestedBy(format: Format, facts: Facts, rows: Rows): Collection {
  const { loop, reads } = rows;
  const [only] = reads;
  const isNested = reads.some((read) => facts.get(read)!.loops.at(-1) !== loop);
  if (isNested) return { ...rows, kind: reads.length === 1 ? 'grid' : 'table' };
  // The names in a guess were made up by the draft, and mean nothing.
  const nameOf = (read: Read): string =>
    isGuess(format.source, read) && !/^[uv]$/.test(read.target?.name ?? '')
      ? ''
      : (read.target?.name ?? '');
  const boundOf = (read: Read): string => facts.get(read)!.boundedBy.join();
  if (reads.length === 1) {
    if (NAMED.parents.test(nameOf(only)) && boundOf(only) && loop.control.kind === 'arithmetic')
      return graphOf(format, facts, rows, reads);
    const hasWidth = facts
      .get(only)!
      .constraints.some((each) => 'other' in each && each.isOfLength && each.operator === '==');
    return { ...rows, kind: hasWidth ? 'grid' : 'list' };
  }
  const at = reads.findIndex((read, index) => [read, reads[index + 1]].every(isNumber));
  if (at < 0) return { ...rows, kind: 'table' };
  const pair = [reads[at], reads[at + 1]] as const;
  const names = pair.map(nameOf).join(' ');
  const areIndices = boundOf(pair[0]) !== '' && boundOf(pair[0]) === boundOf(pair[1]);
  if (NAMED.intervals.test(names)) return { ...rows, kind: 'intervals', pair };
  if (NAMED.points.test(names)) return { ...rows, kind: 'points', pair };
  const isGraph = areIndices || names === 'u v' || NAMED.directed.test(names);
  if (isGraph && pair.every(({ kind }) => kind === 'integer'))
    return graphOf(format, facts, rows, pair);
  const isPlain = reads.length === 2 && only.target && !NAMED.maybeGraph.test(names);
  return isPlain ? { ...rows, kind: 'pairs', pair } : { ...rows, kind: 'table' };
}

function graphOf(
  format: Format,
  facts: Facts,
  rows: Rows,
  ends: readonly Read[],
  stated: readonly Structure[] = [],
): Graph {
  const [from, to] = ends as readonly [NumberRead, NumberRead?];
  const words = new Set(stated.map(({ word }) => word));
  const lowerBounds = (to ? facts.get(to)!.constraints : []).flatMap((each) =>
    'other' in each && each.operator.startsWith('>') ? each.other : [],
  );
  const isSaidToBeDirected =
    NAMED.directed.test(ends.map(({ target }) => target?.name).join(' ')) ||
    /#.*\b(directed|one-way)\b/i.test(format.source);
  return {
    ...rows,
    kind: 'graph',
    from,
    to,
    words,
    vertices: stated.at(0)?.vertices,
    first: firstOf(from),
    isDirected: words.size > 0 ? words.has('directed') || words.has('acyclic') : isSaidToBeDirected,
    isOrdered: [...(to ? [to.least] : []), ...lowerBounds]
      .flatMap(namesIn)
      .includes(from.target?.name ?? ''),
  };
}

/** Vertices and permutations are numbered from 0 if their lower bound is 0, and otherwise from 1. */
export function firstOf(read: Read): number {
  return read.kind === 'integer' && read.least.kind === 'constant' && read.least.value === 0
    ? 0
    : 1;
}

function isNumber(read: Read | undefined): boolean {
  return read !== undefined && read.kind !== 'word';
}

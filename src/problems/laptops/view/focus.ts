import { typesAlong } from '../case';
import type { Link, Network } from './network';
import type { Situation } from './situation';

/** A case up to this size is drawn whole; a larger one would be a hairball. */
const MAX_TYPES_WHOLE = 14;
const MAX_LINKS_WHOLE = 24;
/** In focus: how long a path is drawn, and up to how many types its neighbours fill the picture. */
const MAX_TYPES_ON_PATH = 16;
const TYPES_WITH_CONTEXT = 6;
/** A longer path keeps only this many types at each end. */
const TYPES_AT_AN_END = 3;

export interface Focus {
  readonly types: readonly number[];
  readonly links: readonly Link[];
  readonly isWhole: boolean;
  /** The path is so long that only the laptops and outlets that the step touches are drawn. */
  readonly isCrowded: boolean;
  /** Where the middle of a long path is left out, and how many types are in it. */
  readonly gap?: { readonly from: number; readonly to: number; readonly types: number };
}

export function isDrawnWhole({ laptopsCase, links }: Network): boolean {
  return laptopsCase.names.length <= MAX_TYPES_WHOLE && links.length <= MAX_LINKS_WHOLE;
}

/** The part of the network to draw: all of it, or what this step is about and its nearest neighbours. */
export function focusOf(situation: Situation): Focus {
  const { network, usage, bottleneck, found } = situation;
  const { names } = network.laptopsCase;
  if (isDrawnWhole(network)) {
    return { types: [...names.keys()], links: network.links, isWhole: true, isCrowded: false };
  }

  if (found === undefined && bottleneck?.size && bottleneck.size <= MAX_TYPES_WHOLE) {
    const links = network.links.filter(({ from }) => bottleneck.has(from));
    if (links.length <= MAX_LINKS_WHOLE)
      return { types: [...bottleneck], links, isWhole: false, isCrowded: false };
  }

  const subject = subjectOf(situation);
  const types = new Set([...new Set(subject.types)].slice(0, MAX_TYPES_ON_PATH));
  const links = new Set(subject.links.filter(({ from, to }) => types.has(from) && types.has(to)));
  for (const type of types) {
    const busiestFirst = network.linksAt[type].toSorted((a, b) => usage.of(b) - usage.of(a));
    for (const link of busiestFirst) {
      if (types.size >= TYPES_WITH_CONTEXT) break;
      const other = link.from === type ? link.to : link.from;
      const isBesideTheProof = found === undefined && bottleneck?.size && !bottleneck.has(other);
      if (types.has(other) || isBesideTheProof) continue;
      types.add(other);
      links.add(link);
    }
  }
  return {
    types: [...types],
    links: [...links],
    gap: subject.gap,
    isWhole: false,
    isCrowded: types.size > TYPES_WITH_CONTEXT,
  };
}

function subjectOf({
  network,
  usage,
  move,
  bottleneck,
  found,
}: Situation): Pick<Focus, 'types' | 'links' | 'gap'> {
  if (found !== undefined) return { types: [found], links: [] };
  if (move) {
    const chains = move.changes.flatMap(({ adaptors }) =>
      adaptors.map((each) => network.linkOf(each)),
    );
    const path = network.typesOn(move);
    const middle =
      path.length > MAX_TYPES_ON_PATH
        ? path.splice(TYPES_AT_AN_END, path.length - 2 * TYPES_AT_AN_END)
        : [];
    const hidden = new Set(middle);
    const touched = move.changes.flatMap((each) => typesAlong(network.laptopsCase, each));
    return {
      types: [...path, ...touched.filter((type) => !hidden.has(type))],
      links: [...network.linksOn(move.arcs), ...chains],
      gap:
        middle.length > 0
          ? { from: path[TYPES_AT_AN_END - 1], to: path[TYPES_AT_AN_END], types: middle.length }
          : undefined,
    };
  }
  const waiting = (type: number): number =>
    network.laptops[type].length - usage.powered(network.laptops[type]);
  const candidates = bottleneck?.size ? [...bottleneck] : [...new Set(network.laptopsCase.plugs)];
  return { types: candidates.sort((a, b) => waiting(b) - waiting(a)).slice(0, 4), links: [] };
}

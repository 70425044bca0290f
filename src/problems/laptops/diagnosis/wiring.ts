/*
 * A small case solved under any rules for adaptors, right or wrong.
 *
 * Idea: the solver's flow, with a supply for each link. A limit on chains takes a copy of the types
 * for each adaptor used so far. Tested against the solver under the true rules.
 */
import { times } from '../../../base/lists';
import type { Draft } from '../judging/draft';
import { Flow, type NumberedCase } from '../solve';

export interface WiredAdaptor {
  /** As its line in the input has them. */
  readonly from: string;
  readonly to: string;
  readonly isBackwards: boolean;
}

/** What a program's answer is the number of: laptops, or for `vacant`, outlets. */
export type Counted = 'unpowered' | 'unpowered and seen' | 'powered' | 'vacant';

/** A way to turn one type into another. */
export interface Link {
  readonly from: string;
  readonly to: string;
  /** The adaptors that it stands for. */
  readonly adaptors: readonly WiredAdaptor[];
}

/** A case as a program sees it. */
export interface View {
  readonly outlets: readonly string[];
  readonly plugs: readonly string[];
  readonly links: readonly Link[];
  /** How many laptops can share a link. */
  readonly supply: number;
  /** How many links a laptop can use. */
  readonly longestChain: number;
}

/** By laptop; undefined for one without power. */
export type Wiring = (readonly Link[] | undefined)[];

/** What is left once each of `taken` has removed one of its type. */
export function leftOf(types: readonly string[], taken: readonly string[]): string[] {
  return taken.reduce<string[]>(
    (left, type) => (left.includes(type) ? left.toSpliced(left.indexOf(type), 1) : left),
    [...types],
  );
}

export function trueView({ outlets, plugs, adaptors }: Draft): View {
  const links = adaptors.map(([from, to]) => ({
    from,
    to,
    adaptors: [{ from, to, isBackwards: false }],
  }));
  return { outlets, plugs, links, supply: Infinity, longestChain: Infinity };
}

export function poweredIn(view: View): number {
  return wiringOf(view).filter(Boolean).length;
}

export function wiringOf(view: View): Wiring {
  const { edges, ...network } = networkOf(view);
  const flow = new Flow({
    ...network,
    adaptors: edges.flatMap(({ tail, head }) => [tail, head]),
    supplies: edges.map(({ link }) => (link ? view.supply : Infinity)),
  });
  const outlets = [...flow.vacant];
  flow.fill();

  // Each laptop follows what is left of the flow, up to an outlet that the flow has used.
  const uses = edges.map((_, at) => flow.usesOf(at));
  return network.plugs.map((start, laptop) => {
    const rivalsAfter = network.plugs.slice(laptop + 1).filter((plug) => plug === start).length;
    if (rivalsAfter < flow.waiting[start]) return undefined;
    const chain: Link[] = [];
    let node = start;
    while (outlets[node] === flow.vacant[node]) {
      const next = edges.findIndex(({ tail }, at) => tail === node && uses[at] > 0);
      const { head, link } = edges[next];
      uses[next]--;
      if (link) chain.push(link);
      node = head;
    }
    outlets[node]--;
    return chain;
  });
}

/** The shortest chain to each type that a plug can be turned into, its own included. */
export function chainsFrom(plug: string, view: View): Map<string, Link[]> {
  const chains = new Map<string, Link[]>([[plug, []]]);
  for (const [type, chain] of chains) {
    if (chain.length === view.longestChain) continue;
    for (const link of view.links) {
      if (link.from === type && !chains.has(link.to)) chains.set(link.to, [...chain, link]);
    }
  }
  return chains;
}

interface LayeredNetwork extends Omit<NumberedCase, 'adaptors'> {
  /** An edge without a link leads to the last copy of its type, where the outlets are. */
  readonly edges: readonly { tail: number; head: number; link?: Link }[];
}

function networkOf({ outlets, plugs, links, longestChain }: View): LayeredNetwork {
  const types = [
    ...new Set([...outlets, ...plugs, ...links.flatMap(({ from, to }) => [from, to])]),
  ];
  const last = Number.isFinite(longestChain) ? longestChain : 0;
  const node = (type: string, used: number): number =>
    types.indexOf(type) + types.length * Math.min(used, last);
  const edges = times(Number.isFinite(longestChain) ? last : 1, (used) => [
    ...(last > 0 ? types : []).map((type) => ({ tail: node(type, used), head: node(type, last) })),
    ...links.map((link) => ({ tail: node(link.from, used), head: node(link.to, used + 1), link })),
  ]);
  return {
    names: { length: types.length * (last + 1) },
    outlets: outlets.map((type) => node(type, last)),
    plugs: plugs.map((type) => node(type, 0)),
    edges: edges.flat(),
  };
}

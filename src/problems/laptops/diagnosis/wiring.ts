/*
 * A small case solved under any rules for adaptors, right or wrong.
 *
 * Idea: the solver's flow, with a supply for each link. A limit on chains takes a copy of the types
 * for each adaptor used so far. Tested against the solver under the true rules.
 */
import { times } from '../../../base/lists';
import { counted } from '../../../base/text/words';
import type { Contrast, Interpretation } from '../../../judge/results';
import type { Draft } from '../judging/draft';
import { Flow, type NumberedCase } from '../solve';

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

// Two plans for one case, side by side, with a note on each laptop over which they part.

interface Believed {
  readonly seen: View;
  readonly wiring: Wiring;
  readonly answer: number;
  /** Why a laptop's true chain was not found. */
  objection?(chain: readonly Link[], seen: View): string | undefined;
}

export function contrastOf(given: Draft, { seen, wiring, answer, objection }: Believed): Contrast {
  const truth = trueView(given);
  const right = wiringOf(truth);
  // A program may see only the first laptop of each type.
  const isMerged = seen.plugs.length < given.plugs.length;
  const isUnseen = (laptop: number): boolean =>
    isMerged && given.plugs.indexOf(given.plugs[laptop]) < laptop;
  const believed = given.plugs.map((plug, laptop) =>
    isUnseen(laptop) ? undefined : wiring[isMerged ? seen.plugs.indexOf(plug) : laptop],
  );

  const believedRows = given.plugs.map((plug, laptop) => {
    const row = rowOf(plug, believed[laptop]);
    if (isUnseen(laptop)) return { ...row, note: `merged with the first ${plug}` };
    if (row.adaptors.some(({ isBackwards }) => isBackwards))
      return { ...row, note: 'used backwards' };
    const chain = believed[laptop] ? undefined : right[laptop];
    return chain ? { ...row, note: 'left out', misfit: turnedRound(chain, seen) } : row;
  });
  const trueRows = given.plugs.map((plug, laptop) => {
    const chain = right[laptop];
    const row = rowOf(plug, chain);
    if (!chain) return believed[laptop] ? { ...row, note: 'no way to a vacant outlet' } : row;
    return believed[laptop] ? row : { ...row, note: objection?.(chain, seen) ?? 'has power too' };
  });

  const unpowered = right.filter((chain) => !chain).length;
  const believedUnpowered = believed.filter((chain) => !chain).length;
  const printed = answer === believedUnpowered ? '' : `, but it prints ${answer}`;
  return {
    believed: interpretationOf(seen, believedRows, withoutPower(believedUnpowered) + printed),
    truth: interpretationOf(truth, trueRows, withoutPower(unpowered)),
  };
}

/** An adaptor of a true chain that a program knows only the wrong way round. */
function turnedRound(chain: readonly Link[], { links }: View): WiredAdaptor | undefined {
  const sees = (from: string, to: string): boolean =>
    links.some((link) => link.from === from && link.to === to);
  const adaptor = chain.find(({ from, to }) => !sees(from, to))?.adaptors[0];
  const isTurned = links.some((link) =>
    link.adaptors.some(
      (each) => each.isBackwards && each.from === adaptor?.from && each.to === adaptor.to,
    ),
  );
  return isTurned ? adaptor : undefined;
}

const MAX_ITEMS_DRAWN = 16;

export function bestWiringOf(given: Draft): Interpretation | undefined {
  const { plugs, outlets, adaptors } = given;
  if ([plugs, outlets, adaptors].some(({ length }) => length > MAX_ITEMS_DRAWN)) return undefined;
  const truth = trueView(given);
  const wiring = wiringOf(truth);
  const rows = plugs.map((plug, laptop) => rowOf(plug, wiring[laptop]));
  return interpretationOf(truth, rows, withoutPower(wiring.filter((chain) => !chain).length));
}

function rowOf(plug: string, chain: readonly Link[] | undefined): WiringRow {
  if (!chain) return { plug, adaptors: [] };
  return {
    plug,
    adaptors: chain.flatMap((link) => link.adaptors),
    outlet: chain.at(-1)?.to ?? plug,
  };
}

function interpretationOf(
  { outlets }: View,
  rows: readonly WiringRow[],
  caption: string,
): Interpretation {
  const vacant = [...outlets];
  for (const { outlet } of rows) if (outlet !== undefined) vacant.splice(vacant.indexOf(outlet), 1);
  return { caption, figure: { rows, vacant } satisfies WiringFigure };
}

function withoutPower(laptops: number): string {
  return `${counted(laptops, 'laptop')} without power`;
}

/** Each laptop with the chain that powers it, and the outlets that are left over. */
export interface WiringFigure {
  readonly rows: readonly WiringRow[];
  readonly vacant: readonly string[];
}

export interface WiringRow {
  readonly plug: string;
  readonly adaptors: readonly WiredAdaptor[];
  /** The adaptor that it needs, but that the program takes to go the other way. */
  readonly misfit?: WiredAdaptor;
  /** Absent for a laptop without power. */
  readonly outlet?: string;
  /** What sets this row apart, in a few words. A row with a note is marked. */
  readonly note?: string;
}

export interface WiredAdaptor {
  /** As its line in the input has them. */
  readonly from: string;
  readonly to: string;
  readonly isBackwards: boolean;
}

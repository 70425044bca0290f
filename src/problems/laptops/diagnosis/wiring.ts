import { times } from '../../../base/lists';
import { counted } from '../../../base/text/words';
import type { Contrast, Interpretation } from '../../../judge/results';
import type { Draft } from '../judging/draft';

/*
 * A small case solved under any rules for adaptors, right or wrong.
 *
 * Idea: a flow of one laptop at a time, by shortest augmenting paths, over a node for each type. A
 * limit on chains takes a copy of the types for each adaptor used so far. Cost: laptops × adaptors ×
 * that limit. Tested against the solver under the true rules.
 */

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

interface Arc {
  readonly tail: string;
  readonly head: string;
  readonly capacity: number;
  readonly link?: Link;
  flow: number;
}

// No type's name has a space.
const SOURCE = ' source';
const SINK = ' sink';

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
  const arcs = networkOf(view);
  const leaving = new Map<string, Arc[]>();
  for (const arc of arcs) {
    for (const end of [arc.tail, arc.head]) leaving.set(end, [...(leaving.get(end) ?? []), arc]);
  }
  while (augment(leaving));
  return view.plugs.map((_, laptop) => {
    const start = arcs[laptop];
    if (start.flow === 0) return undefined;
    const chain: Link[] = [];
    for (let node = start.head; node !== SINK;) {
      const open = (leaving.get(node) ?? []).filter((arc) => arc.tail === node && arc.flow > 0);
      const [arc] = open;
      arc.flow--;
      if (arc.link) chain.push(arc.link);
      node = arc.head;
    }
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

/** The laptops' arcs come first, in order. */
function networkOf({ outlets, plugs, links, supply, longestChain }: View): Arc[] {
  const arc = (tail: string, head: string, capacity: number, link?: Link): Arc => ({
    tail,
    head,
    capacity,
    link,
    flow: 0,
  });
  const isLayered = Number.isFinite(longestChain);
  const node = (type: string, used: number): string => `${type} ${isLayered ? used : 0}`;
  const steps = isLayered ? longestChain : 1;
  return [
    ...plugs.map((type) => arc(SOURCE, node(type, 0), 1)),
    ...outlets.map((type) => arc(type, SINK, 1)),
    ...times(isLayered ? steps + 1 : 1, (used) =>
      [...new Set(outlets)].map((type) => arc(node(type, used), type, Infinity)),
    ).flat(),
    ...times(steps, (used) =>
      links.map((link) => arc(node(link.from, used), node(link.to, used + 1), supply, link)),
    ).flat(),
  ];
}

function augment(arcsAt: ReadonlyMap<string, readonly Arc[]>): boolean {
  const reachedBy = new Map<string, Arc | undefined>([[SOURCE, undefined]]);
  for (const node of reachedBy.keys()) {
    for (const arc of arcsAt.get(node) ?? []) {
      const isForward = arc.tail === node;
      const other = isForward ? arc.head : arc.tail;
      const isOpen = isForward ? arc.flow < arc.capacity : arc.flow > 0;
      if (isOpen && !reachedBy.has(other)) reachedBy.set(other, arc);
    }
  }
  for (let node = SINK, arc; (arc = reachedBy.get(node));) {
    arc.flow += arc.head === node ? 1 : -1;
    node = arc.head === node ? arc.tail : arc.head;
  }
  return reachedBy.has(SINK);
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
    return !believed[laptop] && right[laptop] ? { ...row, note: 'left out' } : row;
  });
  const trueRows = given.plugs.map((plug, laptop) => {
    const [row, chain] = [rowOf(plug, right[laptop]), right[laptop]];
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

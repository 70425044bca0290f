import { useMemo } from 'preact/hooks';
import { type Chain, type LaptopsCase, typesAlong } from '../case';
import { adaptorOf, type Augmentation } from '../solve';

/** All the adaptors from one type to another, which the picture draws as one. */
export interface Link {
  readonly from: number;
  readonly to: number;
}

/** A case, arranged by type. */
export class Network {
  /** By type. */
  readonly laptops: number[][];
  readonly outlets: number[][];
  readonly linksAt: Link[][];
  /** Without repeats, and without adaptors from a type to itself. */
  readonly links: Link[];
  private readonly byAdaptor: Link[] = [];

  constructor(readonly laptopsCase: LaptopsCase) {
    const { names, plugs, outlets, adaptors } = laptopsCase;
    this.laptops = names.map(() => []);
    this.outlets = names.map(() => []);
    this.linksAt = names.map(() => []);
    plugs.forEach((type, laptop) => this.laptops[type].push(laptop));
    outlets.forEach((type, outlet) => this.outlets[type].push(outlet));

    const links = new Map<string, Link>();
    for (let at = 0; at < adaptors.length; at += 2) {
      const from = adaptors[at];
      const to = adaptors[at + 1];
      const key = `${from} ${to}`;
      if (!links.has(key)) links.set(key, { from, to });
      this.byAdaptor.push(links.get(key)!);
    }
    this.links = [...links.values()].filter(({ from, to }) => from !== to);
    for (const link of this.links)
      for (const end of [link.from, link.to]) this.linksAt[end].push(link);
  }

  linkOf(adaptor: number): Link {
    return this.byAdaptor[adaptor];
  }

  /** The types that an augmenting path visits. */
  typesOn({ arcs, changes }: Augmentation): number[] {
    const { plugs, adaptors } = this.laptopsCase;
    return [plugs[changes[0].laptop], ...arcs.map((arc) => adaptors[arc ^ 1])];
  }

  linksOn(arcs: readonly number[]): Link[] {
    return arcs.map((arc) => this.linkOf(adaptorOf(arc)));
  }
}

/** What a set of connections uses. */
export class Usage {
  readonly ofLaptop = new Map<number, Chain>();
  readonly ofOutlet = new Map<number, Chain>();
  private readonly uses = new Map<Link, number>();
  adaptors = 0;

  constructor(network: Network, connections: readonly Chain[]) {
    for (const connection of connections) {
      this.ofLaptop.set(connection.laptop, connection);
      this.ofOutlet.set(connection.outlet, connection);
      this.adaptors += connection.adaptors.length;
      for (const adaptor of connection.adaptors) {
        const link = network.linkOf(adaptor);
        this.uses.set(link, this.of(link) + 1);
      }
    }
  }

  of(link: Link): number {
    return this.uses.get(link) ?? 0;
  }

  powered(laptops: readonly number[]): number {
    return laptops.filter((laptop) => this.ofLaptop.has(laptop)).length;
  }

  taken(outlets: readonly number[]): number {
    return outlets.filter((outlet) => this.ofOutlet.has(outlet)).length;
  }
}

/** One moment of one case, with all that is drawn of it. */
export interface Situation {
  readonly network: Network;
  readonly usage: Usage;
  /** The path of this step, if it has one. */
  readonly move?: Augmentation;
  /** The move is only suggested. */
  readonly isHint?: boolean;
  /** Only once no more laptops can get power: the types to ring as the reason. */
  readonly bottleneck?: ReadonlySet<number>;
  /** The type that the user searched for. */
  readonly searched?: number;
  /** The laptop that the user picked. */
  readonly picked?: number;
}

export function useSituation(laptopsCase: LaptopsCase, connections: readonly Chain[]): Situation {
  const network = useMemo(() => new Network(laptopsCase), [laptopsCase]);
  const usage = useMemo(() => new Usage(network, connections), [network, connections]);
  return { network, usage };
}

/** The type of exactly that name, or else the first that contains it in any letter case. */
export function findType(names: readonly string[], search: string): number | undefined {
  if (search === '') return undefined;
  const exact = names.indexOf(search);
  const type =
    exact >= 0
      ? exact
      : names.findIndex((name) => name.toLowerCase().includes(search.toLowerCase()));
  return type >= 0 ? type : undefined;
}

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
  const { network, usage, bottleneck, searched } = situation;
  const { names } = network.laptopsCase;
  if (isDrawnWhole(network)) {
    return { types: [...names.keys()], links: network.links, isWhole: true, isCrowded: false };
  }

  if (searched === undefined && bottleneck?.size && bottleneck.size <= MAX_TYPES_WHOLE) {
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
      const isBesideTheProof = searched === undefined && bottleneck?.size && !bottleneck.has(other);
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
  searched,
}: Situation): Pick<Focus, 'types' | 'links' | 'gap'> {
  if (searched !== undefined) return { types: [searched], links: [] };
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

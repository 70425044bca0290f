import type { Connection, LaptopsCase } from '../case';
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
      const [from, to] = [adaptors[at], adaptors[at + 1]];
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
  readonly ofLaptop = new Map<number, Connection>();
  readonly ofOutlet = new Map<number, Connection>();
  private readonly uses = new Map<Link, number>();
  adaptors = 0;

  constructor(network: Network, connections: readonly Connection[]) {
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

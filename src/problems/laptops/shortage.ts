// Proofs that laptops must go without power, which a student can check by counting.
import { counted, listed } from '../../base/text/words';
import type { Chain, LaptopsCase } from './case';

/** Some types, with the laptops and the outlets that have them. */
export interface Group {
  readonly types: readonly number[];
  readonly laptops: readonly number[];
  readonly outlets: readonly number[];
}

/** Where no adaptor leaves a group, at least this many of its laptops go without power. */
export function shortageOf({ laptops, outlets }: Group): number {
  return laptops.length - outlets.length;
}

export function groupOf({ plugs, outlets }: LaptopsCase, types: Iterable<number>): Group {
  const inside = new Set(types);
  const among = (items: readonly number[]): number[] =>
    [...items.keys()].filter((item) => inside.has(items[item]));
  return { types: [...inside], laptops: among(plugs), outlets: among(outlets) };
}

/** The bottleneck in parts that no adaptor joins, the greatest shortage first. */
export function independentGroups(
  laptopsCase: LaptopsCase,
  bottleneck: readonly number[],
): Group[] {
  const inside = new Set(bottleneck);
  const joins = linksOf(laptopsCase).filter(([from]) => inside.has(from));
  const neighbours = successors(laptopsCase, [...joins, ...joins.map(reversed)]);

  const groups: { types: number[]; laptops: number[]; outlets: number[] }[] = [];
  const byType = new Map<number, (typeof groups)[number]>();
  for (const start of bottleneck) {
    if (byType.has(start)) continue;
    const group = { types: reach(neighbours, start), laptops: [], outlets: [] };
    for (const type of group.types) byType.set(type, group);
    groups.push(group);
  }
  laptopsCase.plugs.forEach((type, laptop) => byType.get(type)?.laptops.push(laptop));
  laptopsCase.outlets.forEach((type, outlet) => byType.get(type)?.outlets.push(outlet));
  return groups.sort(
    (a, b) => shortageOf(b) - shortageOf(a) || b.laptops.length - a.laptops.length,
  );
}

/**
 * What a laptop reaches in the residual network: along any adaptor, and back along those in use.
 * If a best plan leaves it without power, these types hold more laptops than outlets.
 */
export function rivalsOf(
  laptopsCase: LaptopsCase,
  connections: readonly Chain[],
  laptop: number,
): Group {
  const links = linksOf(laptopsCase);
  const used = new Set(connections.flatMap(({ adaptors }) => adaptors));
  const arcs = [...links, ...[...used].map((adaptor) => reversed(links[adaptor]))];
  return groupOf(laptopsCase, reach(successors(laptopsCase, arcs), laptopsCase.plugs[laptop]));
}

/** An adaptor that leads out of some types, which spoils them as a proof. */
export function exitFrom(laptopsCase: LaptopsCase, types: readonly number[]): TypePair | undefined {
  const inside = new Set(types);
  return linksOf(laptopsCase).find(([from, to]) => inside.has(from) && !inside.has(to));
}

type TypePair = readonly [from: number, to: number];

function linksOf({ adaptors }: LaptopsCase): TypePair[] {
  return Array.from({ length: adaptors.length / 2 }, (_, at) => [
    adaptors[2 * at],
    adaptors[2 * at + 1],
  ]);
}

function reversed([from, to]: TypePair): TypePair {
  return [to, from];
}

function successors({ names }: LaptopsCase, links: readonly TypePair[]): number[][] {
  const byType = names.map((): number[] => []);
  for (const [from, to] of links) byType[from].push(to);
  return byType;
}

function reach(successors: readonly number[][], start: number): number[] {
  const reached = new Set([start]);
  for (const type of reached) for (const next of successors[type]) reached.add(next);
  return [...reached];
}

/** The proof of an answer above 0, as something that a student can check by counting. */
export function bottleneckSentence(
  laptopsCase: LaptopsCase,
  bottleneck: readonly number[],
): string {
  const inside = new Set(bottleneck);
  const plugs = laptopsCase.plugs.filter((type) => inside.has(type));
  const outlets = laptopsCase.outlets.filter((type) => inside.has(type)).length;
  const names = [...new Set(plugs)].map((type) => laptopsCase.names[type]);

  const have = `${counted(plugs.length, 'laptop')} ${plugs.length === 1 ? 'has' : 'have'}`;
  const reach = outlets === 0 ? 'no outlet' : `only ${counted(outlets, 'outlet')}`;
  return names.length === 1
    ? `${have} plug ${names[0]}, and this reaches ${reach}`
    : `${have} plugs ${listed(names, 'or')}, and these reach ${reach}`;
}

/*
 * What can still be made of some laptops that a student has plugged in.
 *
 * Idea: the best that needs no unplugging is the answer to the case that is left over. Where that
 * falls short, an augmenting path says who must move. Tested against a search over all pairings.
 */
import type { Work } from '../../base/work';
import type { Connection, LaptopsCase } from './case';
import { Flow, fewestUnpowered } from './flow';
import { type Pairing, Routes } from './routes';

export interface Outlook {
  /** The fewest laptops left without power, if none is unplugged. */
  readonly best: number;
  /** An augmenting path: a new laptop's connection, then those that move for it. Empty at best. */
  readonly path: readonly Connection[];
}

export function* outlookOf(laptopsCase: LaptopsCase, plugged: readonly Pairing[]): Work<Outlook> {
  const powered = new Set(plugged.map(({ laptop }) => laptop));
  const users = new Map(plugged.map(({ laptop, outlet }) => [outlet, laptop]));
  const waiting = [...laptopsCase.plugs.keys()].filter((laptop) => !powered.has(laptop));
  const free = [...laptopsCase.outlets.keys()].filter((outlet) => !users.has(outlet));
  const rest = {
    ...laptopsCase,
    plugs: waiting.map((laptop) => laptopsCase.plugs[laptop]),
    outlets: free.map((outlet) => laptopsCase.outlets[outlet]),
  };
  const best = fewestUnpowered(rest);

  const routes = new Routes(laptopsCase);
  const safe = best < waiting.length ? yield* safePairing(rest, best, routes) : undefined;
  const path = safe
    ? [{ laptop: waiting[safe.laptop], outlet: free[safe.outlet] }]
    : augmentingPath(laptopsCase, routes, waiting, users);
  return { best, path: path.flatMap((pairing) => routes.connect(pairing) ?? []) };
}

/** A pairing that some best plan has: a laptop that one powers, at the nearest outlet that allows it. */
function* safePairing(rest: LaptopsCase, best: number, routes: Routes): Work<Pairing | undefined> {
  const flow = new Flow(rest);
  flow.fill();
  const unserved = [...flow.waiting];
  const laptop = rest.plugs.findLastIndex((type) => unserved[type]-- <= 0);
  const plugs = rest.plugs.toSpliced(laptop, 1);
  for (const type of routes.search(rest.plugs[laptop]).keys()) {
    const outlet = rest.outlets.indexOf(type);
    if (outlet < 0) continue;
    const outlets = rest.outlets.toSpliced(outlet, 1);
    if (fewestUnpowered({ ...rest, plugs, outlets }) === best) return { laptop, outlet };
    yield;
  }
  return undefined;
}

/** Breadth first over laptops: each may take an outlet that it reaches, and so displace its user. */
function augmentingPath(
  { names, plugs, outlets }: LaptopsCase,
  routes: Routes,
  waiting: readonly number[],
  users: ReadonlyMap<number, number>,
): Pairing[] {
  const outletsOf = names.map((): number[] => []);
  outlets.forEach((type, outlet) => outletsOf[type].push(outlet));
  const searched = new Set<number>();
  const displacedBy = new Map<number, Pairing | undefined>(
    waiting.map((each) => [each, undefined]),
  );

  for (const laptop of displacedBy.keys()) {
    for (const type of routes.search(plugs[laptop], searched).keys()) {
      searched.add(type);
      for (const outlet of outletsOf[type]) {
        const user = users.get(outlet);
        if (user !== undefined) {
          displacedBy.set(user, { laptop, outlet });
          continue;
        }
        const path = [{ laptop, outlet }];
        for (let step; (step = displacedBy.get(path[0].laptop));) path.unshift(step);
        return path;
      }
    }
  }
  return [];
}

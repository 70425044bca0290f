// The plan as steps for the picture, and the hints of Try it.
import * as v from 'valibot';
import type { Work } from '../../base/work';
import { question, type Question, type Trace } from '../common/definition';
import { type Chain, type LaptopsCase, latestOf } from './case';
import { type Group, independentGroups } from './shortage';
import { adaptorOf, type Augmentation, fewestUnpowered, Flow, type LaptopsPlan } from './solve';

export interface LaptopsData {
  readonly overview: {
    readonly laptopsCase: LaptopsCase;
    readonly answer: number;
    readonly bottleneck: readonly number[];
    readonly groups: readonly Group[];
  };
  /** The laptops that have power so far. */
  readonly position: readonly Chain[];
  /** Null for the last step: the search that finds no path, and so proves the answer. */
  readonly move: Augmentation | null;
  readonly questions: { readonly outlook: Question<Pairing[], LaptopsOutlook> };
}

export function traceOf(laptopsCase: LaptopsCase, plan: LaptopsPlan): Trace<LaptopsData> {
  const { augmentations, bottleneck } = plan;
  const moves = [...augmentations, null];
  const Pairings = v.array(
    v.object({ laptop: indexIn(laptopsCase.plugs), outlet: indexIn(laptopsCase.outlets) }),
  );
  return {
    steps: BigInt(moves.length),
    overview: {
      laptopsCase,
      answer: laptopsCase.plugs.length - augmentations.length,
      bottleneck,
      groups: independentGroups(laptopsCase, bottleneck),
    },
    questions: { outlook: question(Pairings, (plugged) => outlookOf(laptopsCase, plugged)) },
    page: (step, count) => ({
      position: latestOf(moves.slice(0, Number(step)).flatMap((move) => move?.changes ?? [])),
      moves: moves.slice(Number(step), Number(step) + count),
    }),
  };
}

function indexIn({ length }: readonly number[]): v.GenericSchema<number> {
  return v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(length - 1));
}

/*
 * What can still be made of some laptops that a student has plugged in.
 *
 * Idea: the best that needs no unplugging is the answer to the case that is left over. Where that
 * falls short, an augmenting path says who must move. Tested against a search over all pairings.
 */

export interface LaptopsOutlook {
  /** The fewest laptops left without power, if none is unplugged. */
  readonly best: number;
  /** An augmenting path: a new laptop's connection, then those that move for it. Empty at best. */
  readonly path: readonly Chain[];
}

export function* outlookOf(
  laptopsCase: LaptopsCase,
  plugged: readonly Pairing[],
): Work<LaptopsOutlook> {
  const powered = new Set(plugged.map(({ laptop }) => laptop));
  const taken = new Set(plugged.map(({ outlet }) => outlet));
  const waiting = [...laptopsCase.plugs.keys()].filter((laptop) => !powered.has(laptop));
  const free = [...laptopsCase.outlets.keys()].filter((outlet) => !taken.has(outlet));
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
    : augmentingPath(laptopsCase, rest, plugged, { waiting, free });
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

/**
 * Taking a laptop's outlet sends that laptop on from its own plug, just as an adaptor from the
 * outlet's type to the plug's would. With those adaptors added, any path to a free outlet will do.
 */
function augmentingPath(
  { plugs, outlets }: LaptopsCase,
  rest: LaptopsCase,
  plugged: readonly Pairing[],
  { waiting, free }: Record<'waiting' | 'free', readonly number[]>,
): Pairing[] {
  const displacements = plugged.flatMap(({ laptop, outlet }) => [outlets[outlet], plugs[laptop]]);
  const flow = new Flow({ ...rest, adaptors: [...rest.adaptors, ...displacements] });
  const paths: number[][] = [];
  flow.fill({ allows: () => true, endsAt: () => true, onPath: (_, arcs) => paths.push(arcs) });
  if (paths.length === 0) return [];

  const [arcs] = paths;
  const displaced = arcs.flatMap((arc) => plugged[adaptorOf(arc) - rest.adaptors.length / 2] ?? []);
  const first = waiting[rest.plugs.indexOf(flow.ends[arcs[0]])];
  const last = free[rest.outlets.indexOf(flow.ends[arcs[arcs.length - 1] ^ 1])];
  return [first, ...displaced.map(({ laptop }) => laptop)].map((laptop, at) => ({
    laptop,
    outlet: displaced.at(at)?.outlet ?? last,
  }));
}

/** A laptop and its outlet, both counted from 0. */
type Pairing = Pick<Chain, 'laptop' | 'outlet'>;

/** The shortest chains of adaptors, from any type. */
export class Routes {
  /** By type, the adaptors that take it. */
  private readonly leaving: number[][];

  constructor(private readonly laptopsCase: LaptopsCase) {
    const { names, adaptors } = laptopsCase;
    this.leaving = names.map(() => []);
    for (let at = 0; at < adaptors.length; at += 2) this.leaving[adaptors[at]].push(at / 2);
  }

  /** Undefined if no chain leads from the laptop's plug to the outlet. */
  connect({ laptop, outlet }: Pairing): Chain | undefined {
    const { plugs, outlets, adaptors } = this.laptopsCase;
    const lastAdaptors = this.search(plugs[laptop]);
    if (!lastAdaptors.has(outlets[outlet])) return undefined;
    const chain: number[] = [];
    let adaptor = lastAdaptors.get(outlets[outlet]);
    for (; adaptor !== undefined; adaptor = lastAdaptors.get(adaptors[2 * adaptor])) {
      chain.push(adaptor);
    }
    return { laptop, outlet, adaptors: chain.reverse() };
  }

  /** The types that `start` leads to, nearest first, each with the last adaptor on the way. */
  search(start: number): Map<number, number | undefined> {
    const reached = new Map<number, number | undefined>([[start, undefined]]);
    for (const type of reached.keys()) {
      for (const adaptor of this.leaving[type]) {
        const next = this.laptopsCase.adaptors[2 * adaptor + 1];
        if (!reached.has(next)) reached.set(next, adaptor);
      }
    }
    return reached;
  }
}

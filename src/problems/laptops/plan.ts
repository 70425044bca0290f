/*
 * The plan that powers the most laptops with the fewest adaptors, one augmenting path at a time.
 *
 * Idea: with a cost of 1 an adaptor, fill all the cheapest paths, then the next cheapest, and so
 * on. Cost: one shortest-path search for each distinct path cost. Tested by checking every plan,
 * and its number of adaptors against an independent assignment solver.
 */
import { UserError } from '../../base/user-error';
import { grouped } from '../../base/text/words';
import { finish, type Work } from '../../base/work';
import { Chains } from './chains';
import { Flow, isBackward, NO_ARC } from './flow';
import type { Connection, LaptopsCase } from './case';

const MAX_ADAPTOR_USES = 1_000_000;
const UNREACHED = 1 << 29;

/** One more laptop gets power. */
export interface Augmentation {
  /** The path through the residual network, from the laptop's type to a vacant outlet's. */
  readonly arcs: readonly number[];
  /** The new laptop's connection, then those of the earlier laptops that moved to make room. */
  readonly changes: readonly Connection[];
}

export interface Plan {
  readonly augmentations: readonly Augmentation[];
  /** In the order of the laptops. */
  readonly connections: readonly Connection[];
  /** Types that no adaptor leaves, with as many more laptops than outlets as stay without power. */
  readonly bottleneck: readonly number[];
}

export function planFor(laptopsCase: LaptopsCase): Plan {
  return finish(planning(laptopsCase));
}

export function* planning(laptopsCase: LaptopsCase): Work<Plan> {
  const flow = new Flow(laptopsCase);
  const paths: [start: number, arcs: number[]][] = [];
  const costs = new Int32Array(laptopsCase.names.length);
  let adaptorUses = 0;

  for (;;) {
    const cost = findCheapestCosts(flow, costs);
    if (cost === UNREACHED) break;
    flow.fill({
      allows: (arc) => costs[flow.ends[arc]] + costOf(arc) === costs[flow.ends[arc ^ 1]],
      endsAt: (type) => costs[type] === cost,
      onPath(start, arcs, amount) {
        adaptorUses += cost * amount;
        if (adaptorUses > MAX_ADAPTOR_USES) {
          const limit = grouped(MAX_ADAPTOR_USES);
          throw new UserError(
            `The plan uses more than ${limit} adaptors, the limit for explaining one.`,
          );
        }
        for (let i = 0; i < amount; i++) paths.push([start, arcs]);
      },
    });
    yield;
  }

  const chains = new Chains(laptopsCase);
  const augmentations = paths.map(([start, arcs]) => ({ arcs, changes: chains.add(start, arcs) }));
  // Plug types first, in the order in which a reader meets them.
  const reached = new Set(flow.reachable());
  const bottleneck = [
    ...new Set([...laptopsCase.plugs.filter((type) => reached.has(type)), ...reached]),
  ];
  return { augmentations, connections: chains.all(), bottleneck };
}

function costOf(arc: number): number {
  return isBackward(arc) ? -1 : 1;
}

/**
 * Writes, by type, the fewest extra adaptors to get there from a waiting laptop (Bellman-Ford with a
 * queue). Returns the least of them at a vacant outlet.
 */
function findCheapestCosts(flow: Flow, costs: Int32Array): number {
  const { waiting, vacant, firstArc, nextArc, ends } = flow;
  const isQueued = new Uint8Array(costs.length);
  const queue: number[] = [];
  for (let type = 0; type < costs.length; type++) {
    costs[type] = waiting[type] > 0 ? 0 : UNREACHED;
    if (waiting[type] > 0) queue.push(type);
  }
  let least = UNREACHED;
  for (let done = 0; done < queue.length; done++) {
    const type = queue[done];
    isQueued[type] = 0;
    if (vacant[type] > 0) least = Math.min(least, costs[type]);
    for (let arc = firstArc[type]; arc !== NO_ARC; arc = nextArc[arc]) {
      const head = ends[arc ^ 1];
      if (!flow.isOpen(arc) || costs[type] + costOf(arc) >= costs[head]) continue;
      costs[head] = costs[type] + costOf(arc);
      if (!isQueued[head]) queue.push(head);
      isQueued[head] = 1;
    }
  }
  return least;
}

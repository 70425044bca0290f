/*
 * The plan that powers the most laptops with the fewest adaptors, one augmenting path at a time.
 *
 * Idea: with a cost of 1 an adaptor, fill all the cheapest paths, then the next cheapest, and so
 * on. Cost: one shortest-path search for each distinct path cost. Tested by checking every plan,
 * and its number of adaptors against an independent assignment solver.
 */
import { Refusal } from '../../core/limits';
import type { Checkpoint } from '../../core/problem';
import { grouped } from '../../core/words';
import { Chains } from './chains';
import { Flow, isBackward, NO_ARC } from './flow';
import type { Connection, Venue } from './venue';

const MOST_ADAPTOR_USES = 1_000_000;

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

export function planFor(venue: Venue, checkpoint?: Checkpoint): Plan {
  const flow = new Flow(venue);
  const chains = new Chains(venue);
  const augmentations: Augmentation[] = [];
  let adaptorUses = 0;

  for (;;) {
    const costs = cheapestCosts(flow);
    const cost = costs.reduce((least, each, type) => {
      return flow.vacant[type] > 0 ? Math.min(least, each) : least;
    }, Infinity);
    if (cost === Infinity) break;
    flow.fill({
      allows: (arc) => costs[flow.ends[arc]] + costOf(arc) === costs[flow.ends[arc ^ 1]],
      endsAt: (type) => costs[type] === cost,
      onPath(start, arcs, amount) {
        adaptorUses += cost * amount;
        if (adaptorUses > MOST_ADAPTOR_USES) {
          const limit = grouped(MOST_ADAPTOR_USES);
          throw new Refusal(
            `The plan uses more than ${limit} adaptors, the limit for explaining one.`,
          );
        }
        for (let i = 0; i < amount; i++)
          augmentations.push({ arcs, changes: chains.add(start, arcs) });
      },
    });
    checkpoint?.();
  }

  // Plug types first, in the order in which a reader meets them.
  const reached = new Set(flow.reachable());
  const bottleneck = [...new Set([...venue.plugs.filter((type) => reached.has(type)), ...reached])];
  return { augmentations, connections: chains.all(), bottleneck };
}

function costOf(arc: number): number {
  return isBackward(arc) ? -1 : 1;
}

/** By type, the fewest extra adaptors to get there from a waiting laptop (Bellman-Ford, queued). */
function cheapestCosts(flow: Flow): Float64Array {
  const costs = Float64Array.from(flow.waiting, (laptops) => (laptops > 0 ? 0 : Infinity));
  const queued = Uint8Array.from(costs, (cost) => Number(cost === 0));
  let queue = [...queued.keys()].filter((type) => queued[type]);
  while (queue.length > 0) {
    const next: number[] = [];
    for (const type of queue) {
      queued[type] = 0;
      for (let arc = flow.firstArc[type]; arc !== NO_ARC; arc = flow.nextArc[arc]) {
        const head = flow.ends[arc ^ 1];
        if (!flow.isOpen(arc) || costs[type] + costOf(arc) >= costs[head]) continue;
        costs[head] = costs[type] + costOf(arc);
        if (!queued[head]) next.push(head);
        queued[head] = 1;
      }
    }
    queue = next;
  }
  return costs;
}

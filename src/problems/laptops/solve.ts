/*
 * Maximum flow over the plug types: laptops flow in at their type, along adaptors without limit,
 * and out at a type with a vacant outlet.
 *
 * Idea: from each type with laptops, search breadth first for the nearest vacant outlet, and push
 * flow along that path. Types that a failed search reached can never lead to an outlet again, so
 * they are not searched twice. The source and the sink are not nodes but the `waiting` and `vacant`
 * counts. Cost: O(laptops × adaptors) at worst; most searches end within a few steps.
 * Tested against a matcher that pairs single laptops with single outlets.
 */
import { grouped } from '../../base/text/words';
import { UserError } from '../../base/user-error';
import { finish, type Work } from '../../base/work';
import type { Chain, LaptopsCase } from './case';

const NO_ARC = -1;
const UNLISTED = -2;
const NO_TYPE = -1;
/** Marks a type that leads to no outlet. It is above every search's number, so no search enters it. */
const EXHAUSTED = 2 ** 31 - 1;

/** Arc 2a runs along adaptor a; arc 2a + 1 runs against it, and takes back one of its uses. */
export function isBackward(arc: number): boolean {
  return (arc & 1) === 1;
}

export function adaptorOf(arc: number): number {
  return arc >> 1;
}

/** Keeps a search to part of the network, and hears of each path that it fills. */
interface Guide {
  allows(arc: number): boolean;
  endsAt(type: number): boolean;
  onPath(start: number, arcs: number[], amount: number): void;
}

/** A case of which only the number of types is needed, not their names. */
export interface NumberedCase extends Pick<LaptopsCase, 'outlets' | 'plugs' | 'adaptors'> {
  readonly names: { readonly length: number };
  /** By adaptor, how many laptops can share it. Under the real rules any number can. */
  readonly supplies?: readonly number[];
}

/** Memory that one flow after another can use, as allocating costs more than a small flow does. */
export class FlowMemory {
  private cells = new Int32Array();

  /** Returns a way to cut arrays of zeros, `total` cells in all. It spoils those cut before. */
  slicer(total: number): (length: number) => Int32Array {
    if (total > this.cells.length) this.cells = new Int32Array(total);
    else this.cells.fill(0, 0, total);
    let used = 0;
    return (length) => this.cells.subarray(used, (used += length));
  }
}

export class Flow {
  /** By type: laptops without power, and outlets without a laptop. */
  readonly waiting: Int32Array;
  readonly vacant: Int32Array;
  /** The arcs that leave a type, as a linked list. */
  readonly firstArc: Int32Array;
  readonly nextArc: Int32Array;
  /** An arc's tail is `ends[arc]`, and its head is `ends[arc ^ 1]`. */
  readonly ends: readonly number[];
  unpowered: number;

  /** By arc: how many more laptops can pass. */
  private readonly residual: Int32Array;
  /** By type: the last search that reached it, and the arc by which it did. */
  private readonly reachedIn: Int32Array;
  private readonly reachedBy: Int32Array;
  private readonly queue: Int32Array;
  private searches = 0;

  constructor(
    { names, outlets, plugs, adaptors, supplies }: NumberedCase,
    memory = new FlowMemory(),
  ) {
    const types = names.length;
    const array = memory.slicer(6 * types + 2 * adaptors.length);
    this.waiting = array(types);
    this.vacant = array(types);
    this.firstArc = array(types).fill(NO_ARC);
    this.reachedIn = array(types);
    this.reachedBy = array(types);
    this.queue = array(types);
    this.nextArc = array(adaptors.length).fill(UNLISTED);
    this.residual = array(adaptors.length);
    this.ends = adaptors;
    this.unpowered = plugs.length;

    tally(plugs, this.waiting);
    tally(outlets, this.vacant);
    this.listAdaptors(plugs.length, supplies);
  }

  isOpen(arc: number): boolean {
    return this.residual[arc] > 0;
  }

  /** How many laptops pass through an adaptor. */
  usesOf(adaptor: number): number {
    return this.residual[2 * adaptor + 1];
  }

  /** Powers laptops until no augmenting path is left. */
  fill(guide?: Guide): void {
    const { waiting, vacant } = this;
    this.reachedIn.fill(0);
    // Laptops that need no adaptor go first, which keeps the other paths short.
    for (let type = 0; type < waiting.length; type++) {
      const amount = Math.min(waiting[type], vacant[type]);
      this.power(type, type, amount);
      if (guide && amount > 0) guide.onPath(type, [], amount);
    }
    for (let type = 0; type < waiting.length; type++) {
      while (waiting[type] > 0 && this.reachedIn[type] !== EXHAUSTED) {
        const end = this.search(type, guide);
        if (end !== NO_TYPE) this.augment(type, end, guide);
      }
    }
  }

  /** The types that laptops without power can still reach: the source's side of the minimum cut. */
  reachable(): number[] {
    this.fill();
    return [...this.reachedIn.keys()].filter((type) => this.reachedIn[type] === EXHAUSTED);
  }

  /** Goes backwards, so that of two equal adaptors the first is the one used. */
  private listAdaptors(laptops: number, supplies?: readonly number[]): void {
    for (let arc = this.ends.length - 2; arc >= 0; arc -= 2) {
      this.addCapacity(arc, supplies ? Math.min(laptops, supplies[arc >> 1]) : laptops);
    }
  }

  /** Returns the nearest type with a vacant outlet. */
  private search(start: number, guide?: Guide): number {
    const { reachedIn, reachedBy, queue, firstArc, nextArc, ends, vacant, residual } = this;
    const search = ++this.searches;
    reachedIn[start] = search;
    queue[0] = start;
    let reached = 1;
    for (let done = 0; done < reached; done++) {
      for (let arc = firstArc[queue[done]]; arc >= 0; arc = nextArc[arc]) {
        const head = ends[arc ^ 1];
        if (reachedIn[head] >= search || residual[arc] === 0 || guide?.allows(arc) === false)
          continue;
        reachedIn[head] = search;
        reachedBy[head] = arc;
        if (vacant[head] > 0 && guide?.endsAt(head) !== false) return head;
        queue[reached++] = head;
      }
    }
    for (let at = 0; at < reached; at++) reachedIn[queue[at]] = EXHAUSTED;
    return NO_TYPE;
  }

  /** An arc is listed only once it has had residual capacity, as most backward arcs never do. */
  private addCapacity(arc: number, amount: number): void {
    this.residual[arc] += amount;
    if (this.nextArc[arc] !== UNLISTED) return;
    this.nextArc[arc] = this.firstArc[this.ends[arc]];
    this.firstArc[this.ends[arc]] = arc;
  }

  private augment(start: number, end: number, guide?: Guide): void {
    const { reachedBy, ends, residual } = this;
    const arcs: number[] = [];
    let amount = Math.min(this.waiting[start], this.vacant[end]);
    for (let type = end; type !== start; type = ends[reachedBy[type]]) {
      amount = Math.min(amount, residual[reachedBy[type]]);
    }
    for (let type = end; type !== start; type = ends[reachedBy[type]]) {
      const arc = reachedBy[type];
      residual[arc] -= amount;
      this.addCapacity(arc ^ 1, amount);
      if (guide) arcs.push(arc);
    }
    this.power(start, end, amount);
    guide?.onPath(start, arcs.reverse(), amount);
  }

  private power(start: number, end: number, amount: number): void {
    this.waiting[start] -= amount;
    this.vacant[end] -= amount;
    this.unpowered -= amount;
  }
}

export function fewestUnpowered(laptopsCase: NumberedCase, memory?: FlowMemory): number {
  const flow = new Flow(laptopsCase, memory);
  flow.fill();
  return flow.unpowered;
}

function tally(types: readonly number[], counts: Int32Array): void {
  for (let at = 0; at < types.length; at++) counts[types[at]]++;
}

/*
 * The plan that powers the most laptops with the fewest adaptors, one augmenting path at a time.
 *
 * Idea: with a cost of 1 an adaptor, fill all the cheapest paths, then the next cheapest, and so
 * on. Cost: one shortest-path search for each distinct path cost. Tested by checking every plan,
 * and its number of adaptors against an independent assignment solver.
 */

const MAX_ADAPTOR_USES = 1_000_000;
const UNREACHED = 1 << 29;

/** One more laptop gets power. */
export interface Augmentation {
  /** The path through the residual network, from the laptop's type to a vacant outlet's. */
  readonly arcs: readonly number[];
  /** The new laptop's connection, then those of the earlier laptops that moved to make room. */
  readonly changes: readonly Chain[];
}

export interface LaptopsPlan {
  readonly augmentations: readonly Augmentation[];
  /** In the order of the laptops. */
  readonly connections: readonly Chain[];
  /** Types that no adaptor leaves, with as many more laptops than outlets as stay without power. */
  readonly bottleneck: readonly number[];
}

export function planFor(laptopsCase: LaptopsCase): LaptopsPlan {
  return finish(planning(laptopsCase));
}

export function* planning(laptopsCase: LaptopsCase): Work<LaptopsPlan> {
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

/** Turns paths over types into what a person sees: a laptop, its adaptors and its outlet. */
export class Chains {
  private readonly byLaptop = new Map<number, Chain>();
  /** By adaptor, the laptops that use it. */
  private readonly users: Set<number>[];
  /** By type, last first. */
  private readonly waiting: number[][];
  private readonly vacant: number[][];

  constructor(private readonly laptopsCase: LaptopsCase) {
    this.users = Array.from({ length: laptopsCase.adaptors.length / 2 }, () => new Set());
    this.waiting = lastFirstByType(laptopsCase, laptopsCase.plugs);
    this.vacant = lastFirstByType(laptopsCase, laptopsCase.outlets);
  }

  all(): Chain[] {
    return [...this.byLaptop.values()].sort((a, b) => a.laptop - b.laptop);
  }

  /**
   * Walks the next laptop of a type along a path, and returns every connection that changed. Where
   * the path runs against an adaptor, the walker takes over the rest of a chain that uses it, and
   * that chain's laptop walks on in its place.
   */
  add(type: number, arcs: readonly number[]): Chain[] {
    const changes = new Map<number, Chain>();
    const connect = (connection: Chain): void => {
      changes.set(connection.laptop, connection);
      this.byLaptop.set(connection.laptop, connection);
      for (const adaptor of connection.adaptors) this.users[adaptor].add(connection.laptop);
    };

    let laptop = this.waiting[type].pop()!;
    let adaptors: number[] = [];
    for (const arc of arcs) {
      const adaptor = adaptorOf(arc);
      if (!isBackward(arc)) adaptors.push(adaptor);
      else if (adaptors.at(-1) === adaptor) adaptors.pop();
      else {
        const displaced = this.unplugUserOf(adaptor);
        const at = displaced.adaptors.indexOf(adaptor);
        const taken = displaced.adaptors.slice(at + 1);
        connect({ laptop, outlet: displaced.outlet, adaptors: adaptors.concat(taken) });
        laptop = displaced.laptop;
        adaptors = displaced.adaptors.slice(0, at);
      }
      type = this.laptopsCase.adaptors[arc ^ 1];
    }
    connect({ laptop, outlet: this.vacant[type].pop()!, adaptors });
    return [...changes.values()];
  }

  private unplugUserOf(adaptor: number): Chain {
    const [laptop] = this.users[adaptor];
    const connection = this.byLaptop.get(laptop)!;
    for (const each of connection.adaptors) this.users[each].delete(laptop);
    return connection;
  }
}

function lastFirstByType({ names }: LaptopsCase, types: readonly number[]): number[][] {
  const groups = names.map((): number[] => []);
  for (let index = types.length - 1; index >= 0; index--) groups[types[index]].push(index);
  return groups;
}

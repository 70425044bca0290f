/*
 * Maximum flow over the plug types: laptops flow in at their type, along adaptors without limit,
 * and out at a type with a vacant outlet.
 *
 * Idea: Dinic's algorithm, without recursion. The source and the sink are not nodes but the
 * `waiting` and `vacant` counts. Cost: O(V²E) at worst, a few passes over the adaptors in practice.
 * Tested against a matcher that pairs single laptops with single outlets.
 */
import type { Venue } from './venue';

/** Arc 2a runs along adaptor a; arc 2a + 1 runs against it, and takes back one of its uses. */
export function isBackward(arc: number): boolean {
  return (arc & 1) === 1;
}

export function adaptorOf(arc: number): number {
  return arc >> 1;
}

/** Keeps a search to part of the network, and hears of each path that it fills. */
export interface Guide {
  allows(arc: number): boolean;
  endsAt(type: number): boolean;
  onPath(start: number, arcs: number[], amount: number): void;
}

export const NO_ARC = -1;
const UNSEEN = -1;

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

  private readonly uses: Int32Array;
  private readonly level: Int32Array;
  private readonly untried: Int32Array;
  private readonly queue: Int32Array;
  private readonly path: Int32Array;

  constructor({ names, outlets, plugs, adaptors }: Venue) {
    const types = names.length;
    const array = slicer(7 * types + adaptors.length * 1.5);
    this.waiting = array(types);
    this.vacant = array(types);
    this.firstArc = array(types).fill(NO_ARC);
    this.level = array(types);
    this.untried = array(types);
    this.queue = array(types);
    this.path = array(types);
    this.nextArc = array(adaptors.length);
    this.uses = array(adaptors.length / 2);
    this.ends = adaptors;
    this.unpowered = plugs.length;

    for (const type of plugs) this.waiting[type]++;
    for (const type of outlets) this.vacant[type]++;
    // Backwards, so that of two equal adaptors the first is the one used.
    for (let arc = adaptors.length - 1; arc >= 0; arc--) {
      this.nextArc[arc] = this.firstArc[adaptors[arc]];
      this.firstArc[adaptors[arc]] = arc;
    }
  }

  isOpen(arc: number): boolean {
    return !isBackward(arc) || this.uses[adaptorOf(arc)] > 0;
  }

  /** Powers laptops until no augmenting path is left. */
  fill(guide?: Guide): void {
    for (let before = Infinity; this.unpowered < before && this.unpowered > 0;) {
      before = this.unpowered;
      this.search(guide);
      this.untried.set(this.firstArc);
      for (let type = 0; type < this.level.length; type++) {
        if (this.level[type] === 0) this.drain(type, guide);
      }
    }
  }

  /** The types that laptops without power can still reach. After `fill`, they are the minimum cut. */
  reachable(): number[] {
    return [...this.queue.subarray(0, this.search())];
  }

  /** Gives each type its distance from a waiting laptop; returns how many types it reached. */
  private search(guide?: Guide): number {
    const { level, queue, firstArc, nextArc, ends, waiting } = this;
    let reached = 0;
    for (let type = 0; type < level.length; type++) {
      level[type] = waiting[type] > 0 ? 0 : UNSEEN;
      if (waiting[type] > 0) queue[reached++] = type;
    }
    for (let done = 0; done < reached; done++) {
      const type = queue[done];
      for (let arc = firstArc[type]; arc !== NO_ARC; arc = nextArc[arc]) {
        const head = ends[arc ^ 1];
        if (level[head] !== UNSEEN || !this.isOpen(arc) || guide?.allows(arc) === false) continue;
        level[head] = level[type] + 1;
        queue[reached++] = head;
      }
    }
    return reached;
  }

  /** Sends the laptops of one type down the levels, for as long as there is a way. */
  private drain(start: number, guide?: Guide): void {
    const { level, untried, nextArc, ends, path, waiting, vacant } = this;
    let depth = 0;
    let type = start;
    while (waiting[start] > 0) {
      const arc = untried[type];
      if (vacant[type] > 0 && guide?.endsAt(type) !== false) {
        this.augment(start, type, depth, guide);
        depth = 0;
        type = start;
      } else if (arc === NO_ARC) {
        if (depth === 0) return;
        type = ends[path[--depth]];
        untried[type] = nextArc[untried[type]];
      } else if (level[ends[arc ^ 1]] > depth && this.isOpen(arc) && guide?.allows(arc) !== false) {
        path[depth++] = arc;
        type = ends[arc ^ 1];
      } else {
        untried[type] = nextArc[arc];
      }
    }
  }

  private augment(start: number, end: number, depth: number, guide?: Guide): void {
    const { path, uses } = this;
    let amount = Math.min(this.waiting[start], this.vacant[end]);
    for (let i = 0; i < depth; i++) {
      if (isBackward(path[i])) amount = Math.min(amount, uses[adaptorOf(path[i])]);
    }
    for (let i = 0; i < depth; i++)
      uses[adaptorOf(path[i])] += isBackward(path[i]) ? -amount : amount;
    this.waiting[start] -= amount;
    this.vacant[end] -= amount;
    this.unpowered -= amount;
    guide?.onPath(start, [...path.subarray(0, depth)], amount);
  }
}

export function fewestUnpowered(venue: Venue): number {
  const flow = new Flow(venue);
  flow.fill();
  return flow.unpowered;
}

/** Cuts arrays from one allocation, which for a small case costs more than its flow does. */
function slicer(total: number): (length: number) => Int32Array {
  const memory = new Int32Array(total);
  let used = 0;
  return (length) => memory.subarray(used, (used += length));
}

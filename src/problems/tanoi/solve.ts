/*
 * The shortest way to peg 3, from a start stack or from the middle of a game.
 *
 * Idea: place the largest disk first. Only a few moves call for a decision: lifting a disk off the
 * start stack, and a crossing for which smaller disks must first be parked on that stack. Between
 * two such key moves lies an ordinary Hanoi gathering, whose length is a binary number.
 * Cost: at most 2M key moves, O(M) each. Tested against breadth-first search from every stack of
 * up to 7 disks, and from every position of 7.
 */
import { countLeading } from '../../base/lists';
import { finish, type Work } from '../../base/work';
import {
  GOAL,
  type Move,
  movesOf,
  type Pegs,
  placeTower,
  START,
  thirdPeg,
  type Tower,
  towerMove,
} from './position';

interface KeyMove extends Move {
  readonly disk: number;
  /** Its number in the whole solution, counted from 1. */
  readonly number: bigint;
  /** The disk whose key move waits for this one, if any does. */
  readonly clearsFor: number | undefined;
}

export interface TanoiPlan {
  readonly start: Pegs;
  /** After the last of these, all the disks are gathered on peg 3. */
  readonly keyMoves: readonly KeyMove[];
  readonly length: bigint;
}

/** Gather on `target` the loose disks smaller than `below`, and the stack above index `floor`. */
interface Gathering {
  readonly below: number;
  readonly floor: number;
  readonly target: number;
}

/** A key move that waits for the way to be cleared, and the goal that goes on after it. */
interface Pending extends Move {
  readonly disk: number;
  readonly resume: Gathering;
}

export function planFrom(start: Pegs): TanoiPlan {
  return finish(planning(start));
}

export function* planning(start: Pegs): Work<TanoiPlan> {
  const stack = [...start[START]];
  const loose = looseAfter(start, []);
  const keyMoves: KeyMove[] = [];
  const pending: Pending[] = [];
  let goal: Gathering = { below: Infinity, floor: 0, target: GOAL };
  let length = 0n;

  for (;;) {
    while (stack.length > goal.floor) {
      const [next, clearing] = decide(goal, stack, loose);
      pending.push(next);
      goal = clearing;
    }
    const next = pending.pop();
    if (!next) break;
    const { disk, from, to } = next;
    length += loose.movesToGather(loose.rankOf(disk), thirdPeg(from, to)) + 1n;
    keyMoves.push({ disk, from, to, number: length, clearsFor: pending.at(-1)?.disk });
    loose.bring(disk, next);
    if (from === START) stack.pop();
    goal = next.resume;
    yield;
  }
  return { start, keyMoves, length: length + loose.movesToGather(loose.disks.length, GOAL) };
}

/** Finds the key move on which a goal turns, and the goal that clears the way for it. */
function decide(
  goal: Gathering,
  stack: readonly number[],
  loose: LooseDisks,
): [Pending, Gathering] {
  const { floor } = goal;
  let largestAt = floor;
  for (let at = floor + 1; at < stack.length; at++)
    if (stack[at] > stack[largestAt]) largestAt = at;
  const largest = stack[largestAt];

  // Loose disks larger than the whole of this stack only decide where the smaller ones go.
  let { target } = goal;
  const smaller = loose.rankOf(largest);
  for (let rank = loose.rankOf(goal.below) - 1; rank >= smaller; rank--) {
    const from = loose.pegs[rank];
    if (from === target) continue;
    if (rank === smaller && target !== START) {
      // To let this disk cross, the other loose ones wait on the first stack disk that bears them.
      const disk = loose.disks[rank];
      const heaviest = loose.disks.findLast((_, i) => i < rank && loose.pegs[i] !== START) ?? 0;
      const bearer = stack.findLastIndex((candidate) => candidate > heaviest);
      return [
        { disk, from, to: target, resume: { below: disk, floor, target } },
        { below: heaviest + 1, floor: bearer + 1, target: START },
      ];
    }
    target = thirdPeg(from, target);
  }
  return [
    { disk: largest, from: START, to: target, resume: { below: largest, floor, target } },
    { below: largest, floor: largestAt + 1, target: thirdPeg(START, target) },
  ];
}

/** The loose disks after some first key moves of a plan, in O(M) rather than by replaying them. */
function looseAfter(start: Pegs, keyMoves: readonly KeyMove[]): LooseDisks {
  const total = start.flat().length;
  const pegOf = new Int8Array(total + 1).fill(-1);

  // Backwards: a disk is where the last key move of itself, or of a larger disk, left it.
  const clearedTo = new Int8Array(total + 1).fill(-1);
  let cleared = 0;
  for (const { disk, from, to } of keyMoves.toReversed()) {
    if (pegOf[disk] < 0) pegOf[disk] = disk < cleared ? clearedTo[disk] : to;
    if (disk <= cleared) continue;
    clearedTo.fill(thirdPeg(from, to), cleared, disk);
    cleared = disk;
  }
  for (const peg of [thirdPeg(START, GOAL), GOAL]) {
    for (const disk of start[peg]) {
      if (pegOf[disk] < 0) pegOf[disk] = disk < cleared ? clearedTo[disk] : peg;
    }
  }

  const loose = new LooseDisks(total);
  pegOf.forEach((peg, disk) => {
    if (peg >= 0) loose.pegs[loose.disks.push(disk) - 1] = peg;
  });
  return loose;
}

/** One stride of a gathering: a tower of the smallest loose disks, or one disk above that rank. */
interface Stride extends Tower {
  /** The rank of its largest disk. */
  readonly rank: number;
}

const HEX_CHUNK_BITS = 24;

/**
 * The disks that have left their place in the start stack, smallest first. They are always sorted
 * on their pegs, so among themselves they play the ordinary Tower of Hanoi.
 */
export class LooseDisks {
  /** A disk's index here is its rank. */
  readonly disks: number[] = [];
  /** By rank. */
  readonly pegs: Uint8Array;

  constructor(capacity: number) {
    this.pegs = new Uint8Array(capacity);
  }

  /** How many loose disks are smaller than `disk`. */
  rankOf(disk: number): number {
    return countLeading(this.disks.length, (rank) => this.disks[rank] < disk);
  }

  /** Gathers the smaller disks out of the way, and makes the move. The disk is loose from now on. */
  bring(disk: number, { from, to }: Move): void {
    const rank = this.rankOf(disk);
    this.pegs.fill(thirdPeg(from, to), 0, rank);
    if (this.disks[rank] !== disk) {
      this.pegs.copyWithin(rank + 1, rank, this.disks.length);
      this.disks.splice(rank, 0, disk);
    }
    this.pegs[rank] = to;
  }

  /** The moves that gather the `count` smallest on one peg: 2^rank for each that has to cross. */
  movesToGather(count: number, target: number): bigint {
    let hex = '0x0';
    let chunk = 0;
    for (let rank = count - 1; rank >= 0; rank--) {
      const crosses = this.pegs[rank] !== target;
      chunk = (chunk << 1) | Number(crosses);
      if (crosses) target = thirdPeg(this.pegs[rank], target);
      if (rank % HEX_CHUNK_BITS > 0) continue;
      hex += chunk.toString(16).padStart(HEX_CHUNK_BITS / 4, '0');
      chunk = 0;
    }
    return BigInt(hex);
  }

  /** The moves that gather the `count` smallest disks on one peg, in order, as towers and single disks. */
  stridesToGather(count: number, target: number): Stride[] {
    let together = 1;
    while (together < count && this.pegs[together] === this.pegs[0]) together++;

    const lastFirst: Stride[] = [];
    for (let rank = count - 1; rank >= together; rank--) {
      const from = this.pegs[rank];
      if (from === target) continue;
      const spare = thirdPeg(from, target);
      lastFirst.push({ height: rank, rank: rank - 1, from: spare, to: target });
      lastFirst.push({ height: 1, rank, from, to: target });
      target = spare;
    }
    if (count > 0 && this.pegs[0] !== target) {
      lastFirst.push({ height: together, rank: together - 1, from: this.pegs[0], to: target });
    }
    return lastFirst.reverse();
  }
}

/** A stride in its place in the solution. */
export interface Leg extends Stride {
  /** How many moves come before it, and how many are done at its end. */
  readonly start: bigint;
  readonly end: bigint;
  /** The leg's largest disk. */
  readonly disk: number;
  /** Whether it is a key move, and of which kind. */
  readonly role: 'lift' | 'cross' | 'gather';
  /** The disk that it makes way for, if any. */
  readonly clearsFor: number | undefined;
}

/** The stretch of a solution that ends with one key move, or with the final gathering. */
interface PlanPhase {
  /** The loose disks at the start of the phase. */
  readonly loose: LooseDisks;
  readonly legs: readonly Leg[];
}

/** The legs from the one that holds the move after `step` to the end. */
export function* legsFrom(plan: TanoiPlan, step: bigint): Generator<Leg> {
  for (let index = phaseIndexAt(plan, step); index <= plan.keyMoves.length; index++) {
    yield* phaseOf(plan, index).legs.filter(({ end }) => end > step);
  }
}

/** The moves after `step`, each with its leg. */
export function* movesFrom(plan: TanoiPlan, step: bigint): Generator<[Move, Leg]> {
  for (const leg of legsFrom(plan, step)) {
    while (step < leg.end) yield [towerMove(leg, ++step - leg.start), leg];
  }
}

export function positionAt(plan: TanoiPlan, step: bigint): Pegs {
  const { loose, legs } = phaseOf(plan, phaseIndexAt(plan, step));
  // A phase's own key move is never among these: once it is made, the next phase has begun.
  for (const leg of legs.filter(({ start }) => start < step)) {
    if (leg.end > step) placeTower(leg, step - leg.start, loose.pegs);
    else loose.pegs.fill(leg.to, leg.rank + 1 - leg.height, leg.rank + 1);
  }
  const isLoose = new Set(loose.disks);
  const pegs = [plan.start[START].filter((disk) => !isLoose.has(disk)), [], []];
  for (let rank = loose.disks.length - 1; rank >= 0; rank--) {
    pegs[loose.pegs[rank]].push(loose.disks[rank]);
  }
  return pegs;
}

/** The number of a disk's last move, which puts it in its final place; 0 if it never moves. */
export function lastMoveOf(plan: TanoiPlan, disk: number, legs = finalLegs(plan)): bigint {
  // In the final gathering every disk is loose, so its rank follows from its size.
  const rank = disk - 1;
  const leg = legs.findLast((each) => rank <= each.rank && rank > each.rank - each.height);
  if (leg) return leg.height === 1 ? leg.end : leg.end - movesOf(rank);
  return plan.keyMoves.findLast((move) => move.disk === disk)?.number ?? 0n;
}

export function finalLegs(plan: TanoiPlan): readonly Leg[] {
  return phaseOf(plan, plan.keyMoves.length).legs;
}

function phaseIndexAt({ keyMoves }: TanoiPlan, step: bigint): number {
  return keyMoves.findLastIndex(({ number }) => number <= step) + 1;
}

function phaseOf({ start, keyMoves }: TanoiPlan, index: number): PlanPhase {
  const loose = looseAfter(start, keyMoves.slice(0, index));
  const key = keyMoves.at(index);
  const rank = key ? loose.rankOf(key.disk) : loose.disks.length;
  const strides = loose.stridesToGather(rank, key ? thirdPeg(key.from, key.to) : GOAL);

  let done = index > 0 ? keyMoves[index - 1].number : 0n;
  const legs = strides.map(({ height, rank, from, to }): Leg => {
    const start = done;
    done += movesOf(height);
    const disk = loose.disks[rank];
    return { height, rank, from, to, start, end: done, disk, role: 'gather', clearsFor: key?.disk };
  });
  if (key) {
    const { disk, from, to, number: end, clearsFor } = key;
    const role = from === START ? 'lift' : 'cross';
    legs.push({ height: 1, rank, from, to, start: done, end, disk, role, clearsFor });
  }
  return { loose, legs };
}

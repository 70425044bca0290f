import type { LooseDisks, Stride } from './loose-disks';
import { looseAfter, type Plan } from './plan';
import { GOAL, type Move, type Pegs, START, thirdPeg } from './position';
import { movesOf, placeTower, towerMove } from './tower';

/** A stride in its place in the solution. */
export interface Leg extends Stride {
  /** How many moves come before it, and how many are done at its end. */
  readonly start: bigint;
  readonly end: bigint;
  /** Its largest disk. */
  readonly disk: number;
  /** Whether it is a key move, and of which kind. */
  readonly role: 'lift' | 'cross' | 'gather';
  /** The disk that it makes way for, if any. */
  readonly clearsFor: number | undefined;
}

/** The stretch of a solution that ends with one key move, or with the final gathering. */
interface Phase {
  /** At its start. */
  readonly loose: LooseDisks;
  readonly legs: readonly Leg[];
}

/** The legs from the one that holds the move after `step` to the end. */
export function* legsFrom(plan: Plan, step: bigint): Generator<Leg> {
  for (let index = phaseIndexAt(plan, step); index <= plan.keyMoves.length; index++) {
    yield* phaseOf(plan, index).legs.filter(({ end }) => end > step);
  }
}

/** The moves after `step`, each with its leg. */
export function* movesFrom(plan: Plan, step: bigint): Generator<[Move, Leg]> {
  for (const leg of legsFrom(plan, step)) {
    while (step < leg.end) yield [towerMove(leg, ++step - leg.start), leg];
  }
}

export function positionAt(plan: Plan, step: bigint): Pegs {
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
export function lastMoveOf(plan: Plan, disk: number, legs = finalLegs(plan)): bigint {
  // In the final gathering every disk is loose, so its rank follows from its size.
  const rank = disk - 1;
  const leg = legs.findLast((each) => rank <= each.rank && rank > each.rank - each.height);
  if (leg) return leg.height === 1 ? leg.end : leg.end - movesOf(rank);
  return plan.keyMoves.findLast((move) => move.disk === disk)?.number ?? 0n;
}

export function finalLegs(plan: Plan): readonly Leg[] {
  return phaseOf(plan, plan.keyMoves.length).legs;
}

function phaseIndexAt({ keyMoves }: Plan, step: bigint): number {
  return keyMoves.findLastIndex(({ number }) => number <= step) + 1;
}

function phaseOf({ start, keyMoves }: Plan, index: number): Phase {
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

/*
 * The shortest way to peg 3, from a start stack or from the middle of a game.
 *
 * Idea: place the largest disk first. Only a few moves call for a decision: lifting a disk off the
 * start stack, and a crossing for which smaller disks must first be parked on that stack. Between
 * two such key moves lies an ordinary Hanoi gathering, whose length is a binary number.
 * Cost: at most 2M key moves, O(M) each. Tested against breadth-first search from every stack of
 * up to 7 disks, and from every position of 7.
 */
import { finish, type Work } from '../../base/work';
import { LooseDisks } from './loose-disks';
import { GOAL, type Move, type Pegs, START, thirdPeg } from './position';

export interface KeyMove extends Move {
  readonly disk: number;
  /** Its number in the whole solution, counted from 1. */
  readonly number: bigint;
  /** The disk whose key move waits for this one, if any does. */
  readonly clearsFor: number | undefined;
}

export interface Plan {
  readonly start: Pegs;
  /** After the last of these, all the disks are gathered on peg 3. */
  readonly keyMoves: readonly KeyMove[];
  readonly length: bigint;
}

/** Gather on `target` the loose disks smaller than `below`, and the stack above index `floor`. */
interface Goal {
  readonly below: number;
  readonly floor: number;
  readonly target: number;
}

/** A key move that waits for the way to be cleared, and the goal that goes on after it. */
interface Pending extends Move {
  readonly disk: number;
  readonly resume: Goal;
}

export function planFrom(start: Pegs): Plan {
  return finish(planning(start));
}

export function* planning(start: Pegs): Work<Plan> {
  const stack = [...start[START]];
  const loose = looseAfter(start, []);
  const keyMoves: KeyMove[] = [];
  const pending: Pending[] = [];
  let goal: Goal = { below: Infinity, floor: 0, target: GOAL };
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
function decide(goal: Goal, stack: readonly number[], loose: LooseDisks): [Pending, Goal] {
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
export function looseAfter(start: Pegs, keyMoves: readonly KeyMove[]): LooseDisks {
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

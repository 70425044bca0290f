import { times } from '../../../base/lists';
import type { Random } from '../../../base/random';
import { ASSIGNMENT_DISKS, GOAL, type Stack, START, thirdPeg } from '../position';
import { LooseDisks } from '../solve';

/** Well under the fair limit, for the sake of programs that flush their output after every move. */
const MAX_GENERATED_MOVES = 200_000n;

export function sorted(disks: number): Stack {
  return times(disks, (at) => at + 1);
}

export function reversed(disks: number): Stack {
  return sorted(disks).toReversed();
}

export function shuffled(random: Random, disks: number): Stack {
  return firstFair(() => random.shuffled(sorted(disks)));
}

/** Only a tall stack that is nearly upside down has a short solution: here, but for a few disks. */
export function nearlyReversed(random: Random, disks: number, strays: number): Stack {
  return firstFair(() => {
    const stack = reversed(disks).slice(0, -strays);
    for (const stray of sorted(strays)) stack.splice(random.between(0, stack.length), 0, stray);
    return stack;
  });
}

export function edgeStack(random: Random): Stack {
  return random.pick([
    [1],
    [1, 2],
    [2, 3, 1],
    sorted(10),
    reversed(10),
    reversed(ASSIGNMENT_DISKS),
  ]);
}

function firstFair(make: () => Stack): Stack {
  for (;;) {
    const stack = make();
    if (plainMoves(stack) <= MAX_GENERATED_MOVES) return stack;
  }
}

/** The most that a fair test may ask of the plain method. */
export const MAX_PLAIN_MOVES = 999_999n;

/**
 * The length of the solution that most programs find: clear the smaller loose disks onto peg 2,
 * lift the next disk to peg 3, repeat, then gather.
 */
export function plainMoves(stack: Stack): bigint {
  const loose = new LooseDisks(stack.length);
  let moves = 0n;
  for (const disk of stack) {
    moves += loose.movesToGather(loose.rankOf(disk), thirdPeg(START, GOAL)) + 1n;
    loose.bring(disk, { from: START, to: GOAL });
  }
  return moves + loose.movesToGather(stack.length, GOAL);
}

import { LooseDisks } from '../solve';
import { GOAL, type Stack, START, thirdPeg } from '../position';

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

import { times } from '../../common/judging/lists';
import type { Random } from '../../common/judging/random';
import { ASSIGNMENT_DISKS, type Stack } from '../position';
import { plainMoves } from './plain-method';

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

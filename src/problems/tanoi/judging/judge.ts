import { countedLines, withPartsRemoved } from '../../../base/lists';
import { counted } from '../../../base/text/words';
import type { Judging } from '../../common/judging/judging';
import { ASSIGNMENT_DISKS, type Stack } from '../position';
import { problem } from '../problem';
import { startAndGoalOf, tanoiHypotheses } from './diagnosis';
import { MoveChecker } from './move-checker';
import {
  edgeStack,
  MAX_PLAIN_MOVES,
  nearlyReversed,
  plainMoves,
  reversed,
  shuffled,
  sorted,
} from './stacks';
import { tanoiWords } from './words';

export const judging: Judging<Stack> = {
  problem,
  presets: {
    easy: (random) => [shuffled(random, 6)],
    hard: (random) => [nearlyReversed(random, ASSIGNMENT_DISKS, 10)],
    edge: (random) => [edgeStack(random)],
  },
  suite: [
    { name: 'one-disk', generate: () => [[1]] },
    { name: 'sorted-3', generate: () => [sorted(3)] },
    { name: 'sorted-4', generate: () => [sorted(4)] },
    { name: 'largest-in-the-middle', generate: () => [[2, 3, 1]] },
    { name: 'zigzag', generate: () => [[4, 1, 5, 3, 2]] },
    { name: 'random-6', generate: (random) => [shuffled(random, 6)] },
    { name: 'random-9', generate: (random) => [shuffled(random, 9)] },
    { name: 'random-12', generate: (random) => [shuffled(random, 12)] },
    { name: 'random-16', isHard: true, generate: (random) => [shuffled(random, 16)] },
    { name: 'sorted-16', isHard: true, generate: () => [sorted(16)] },
    {
      name: 'nearly-reversed-70',
      isHard: true,
      generate: (random) => [nearlyReversed(random, 70, 5)],
    },
    { name: 'reversed-999', isHard: true, generate: () => [reversed(ASSIGNMENT_DISKS)] },
    {
      name: 'nearly-reversed-999',
      isHard: true,
      generate: (random) => [nearlyReversed(random, ASSIGNMENT_DISKS, 10)],
    },
  ],

  write: ([stack]) => `${countedLines(stack)}\n`,
  checker: (input) => new MoveChecker(input.caseAt(0)),
  *simpler(stack) {
    for (const rest of withPartsRemoved(stack)) {
      const bySize = rest.toSorted((a, b) => a - b);
      const sizes = new Map(bySize.map((disk, rank) => [disk, rank + 1]));
      const renumbered = rest.map((disk) => sizes.get(disk) ?? disk);
      if (plainMoves(renumbered) <= MAX_PLAIN_MOVES) yield renumbered;
    }
  },
  unfairness(stack) {
    const moves = plainMoves(stack);
    if (moves <= MAX_PLAIN_MOVES) return undefined;
    return `The plain method needs ${counted(moves, 'move')} for this stack.`;
  },

  words: tanoiWords,
  figure: startAndGoalOf,
  hypotheses: tanoiHypotheses,
};

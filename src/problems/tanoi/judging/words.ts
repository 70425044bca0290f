import { counted, grouped, readable } from '../../../base/text/words';
import type { CaseWords } from '../../common/judging/judging';
import {
  afterMoves,
  GOAL,
  type Move,
  type Pegs,
  type Stack,
  START,
  startOf,
  thirdPeg,
} from '../position';
import { movesFrom, type TanoiPlan, planFrom } from '../solve';

/** A longer solution is told by its key moves. */
const MAX_MOVES_TOLD = 32n;
const MAX_DISKS_SHOWN = 12;

export const tanoiWords: CaseWords<Stack> = {
  labelled: (stack) => [`Disks on peg 1, top first: ${stack.join(' ')}`],
  summary: (stack) => `${counted(stack.length, 'disk')} (top first: ${topOf(stack)})`,
  *solution(stack) {
    const plan = planFrom(startOf(stack));
    yield* plan.length > MAX_MOVES_TOLD ? keyMovesOf(plan) : everyMoveOf(plan);
    yield (
      `That is ${counted(plan.length, 'move')}, the fewest: each disk, from the largest down, ` +
      'reaches peg 3 as soon as the smaller ones can be cleared out of its way.'
    );
  },
};

/** A line for each peg. */
export function positionInWords(pegs: Pegs): string[] {
  return pegs.map((disks, peg) => `Peg ${peg + 1}: ${topOf(disks.toReversed()) || 'empty'}`);
}

/** "disk 2 from peg 1 to peg 3". */
export function moveInWords(pegs: Pegs, { from, to }: Move): string {
  return `disk ${pegs[from].at(-1)} from peg ${from + 1} to peg ${to + 1}`;
}

function topOf(topFirst: Stack): string {
  const shown = topFirst.slice(0, MAX_DISKS_SHOWN).join(' ');
  return topFirst.length > MAX_DISKS_SHOWN ? `${shown} …` : shown;
}

function* everyMoveOf(plan: TanoiPlan): Generator<string> {
  let pegs = plan.start;
  let number = 0;
  for (const [move] of movesFrom(plan, 0n)) {
    yield `Move ${++number}: ${moveInWords(pegs, move)}.`;
    pegs = afterMoves(pegs, [move]);
  }
}

function* keyMovesOf({ keyMoves, length }: TanoiPlan): Generator<string> {
  let done = 0n;
  for (const { disk, from, to, number } of keyMoves) {
    const clearing = number - done - 1n;
    if (clearing > 0n) {
      const spare = thirdPeg(from, to) + 1;
      yield `In ${counted(clearing, 'move')}, gather the smaller loose disks on peg ${spare}.`;
    }
    const source = from === START ? 'off the stack' : `from peg ${from + 1}`;
    yield `Move ${readable(number)}: disk ${grouped(disk)} ${source} to peg ${to + 1}.`;
    done = number;
  }
  if (length > done) yield `In ${counted(length - done, 'move')}, gather all on peg ${GOAL + 1}.`;
}

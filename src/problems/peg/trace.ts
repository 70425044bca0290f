// The best jumps as steps for the picture, and the hints of Try it.
import * as v from 'valibot';
import { MAX_ITEMS } from '../../base/limits';
import { type Question, question, type Trace } from '../common/definition';
import type { Work } from '../../base/work';
import { afterJumps, type Board, type Jump, legalJumps } from './board';
import { bestJumps, fewestPegs } from './solve';

export interface PegData {
  readonly overview: {
    readonly board: Board;
    readonly answer: number;
    readonly jumps: readonly Jump[];
  };
  readonly position: Board;
  readonly move: Jump;
  readonly questions: { readonly outlook: Question<HolesInView, PegOutlook> };
}

/** Each choice is a solve of its own, so on a long board only those in view are rated. */
const MAX_HOLES_RATED = 200;

const Hole = v.pipe(v.number(), v.integer(), v.minValue(0));
const HolesInView = v.object({
  board: v.pipe(v.string(), v.regex(/^[o-]+$/), v.maxLength(MAX_ITEMS)),
  firstHole: Hole,
  endHole: Hole,
});
type HolesInView = v.InferOutput<typeof HolesInView>;

export interface RatedJump {
  readonly jump: Jump;
  /** The fewest pegs that can be left after it. */
  readonly best: number;
}

/** What can still be made of a board. */
export interface PegOutlook {
  readonly best: number;
  /** A jump that keeps the best within reach, if any is left. */
  readonly next: Jump | undefined;
  readonly choices: readonly RatedJump[];
}

export function traceOf(start: Board): Trace<PegData> {
  const jumps = bestJumps(start);
  return {
    steps: BigInt(jumps.length),
    overview: { board: start, answer: fewestPegs(start), jumps },
    page: (step, moves) => ({
      position: afterJumps(start, jumps.slice(0, Number(step))),
      moves: jumps.slice(Number(step), Number(step) + moves),
    }),
    questions: { outlook: question(HolesInView, outlookOf) },
  };
}

function* outlookOf({ board, firstHole, endHole }: HolesInView): Work<PegOutlook> {
  const end = Math.min(endHole, firstHole + MAX_HOLES_RATED);
  const choices: RatedJump[] = [];
  for (const jump of legalJumps(board, firstHole, end)) {
    choices.push({ jump, best: fewestPegs(afterJumps(board, [jump])) });
    yield;
  }
  return { best: fewestPegs(board), next: bestJumps(board).at(0), choices };
}

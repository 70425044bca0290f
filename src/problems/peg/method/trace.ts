import { type MethodOverview, pseudocodeOf } from '../../common/method';
import type { Trace } from '../../common/trace';
import { counted, grouped } from '../../../base/text/words';
import type { Board } from '../board';
import { maskOf } from './mask';
import { type CallCounts, countCalls, search } from './search';
import { LINES, Narration, type SearchStep, type TreeNode } from './steps';

const MAX_HOLES = 24;
/** Enough for every board of 12 holes, with the memo or without. */
const MAX_CALLS = 4000;
/** Two jumps that can be made in either order, so the memo has something to save. */
const EXAMPLE: Board = '-oo-o--oo---';

export interface PegMethodData {
  readonly overview: MethodOverview & {
    readonly holes: number;
    readonly hasMemo: boolean;
    readonly calls: CallCounts;
    readonly nodes: readonly TreeNode[];
  };
  /** The tree at any step follows from the overview. */
  readonly position: null;
  readonly move: SearchStep;
}

export function methodOf(board: Board, hasMemo: boolean): Trace<PegMethodData> {
  const holes = board.length;
  const calls = holes > MAX_HOLES ? undefined : countCalls(maskOf(board), holes, MAX_CALLS);
  if (!calls || (hasMemo ? calls.withMemo : calls.withoutMemo) > MAX_CALLS) {
    const example = methodOf(EXAMPLE, hasMemo);
    return { ...example, overview: { ...example.overview, tooLarge: whyTooLarge(holes, calls) } };
  }

  const root = search(maskOf(board), holes, hasMemo ? new Map() : undefined);
  const { nodes, steps } = new Narration(root, holes, hasMemo);
  return {
    steps: BigInt(steps.length),
    overview: {
      name: hasMemo ? 'Memoised search' : 'Search without a memo',
      pseudocode: pseudocodeOf(LINES).filter(({ text }) => hasMemo || !text.includes('memo')),
      opening:
        'A peg (1) jumps into an empty hole (0), and removes the peg between. A board’s value, best(board), is the fewest pegs that jumps can leave',
      holes,
      hasMemo,
      calls,
      nodes,
    },

    page: (step, count) => ({
      position: null,
      moves: steps.slice(Number(step), Number(step) + count),
    }),
  };
}

function whyTooLarge(holes: number, calls: CallCounts | undefined): string {
  if (holes > MAX_HOLES) {
    return `This board has ${counted(holes, 'hole')}, and Learn follows up to ${MAX_HOLES}.`;
  }
  const limit = `Learn follows up to ${grouped(MAX_CALLS)}`;
  return calls
    ? `This board takes ${grouped(calls.withMemo)} calls with the memo and ${grouped(calls.withoutMemo)} without it, and ${limit}.`
    : `This board takes thousands of calls even with the memo, and ${limit}.`;
}

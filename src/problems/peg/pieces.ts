/*
 * Cuts a board into the fewest pieces that each end as one peg.
 *
 * Idea: every kind of piece is a regular pattern, so the cut is a cheapest path through one
 * automaton, at a cost of 1 for each piece begun. Cost: O(holes). Tested against exhaustive search
 * on every board of up to 16 holes.
 */
import type { Span } from '../../base/text/span';
import { AUTOMATON, BLOCKED, FREE, isSeam, type PieceKind, type Transition } from './automaton';
import { type Board, pegBit } from './board';

export interface Piece extends Span {
  readonly kind: PieceKind;
}

const UNREACHED = 1 << 29;

export function countPieces(board: Board): number {
  const costs = cheapestCosts(board);
  return Math.min(costs[FREE], costs[BLOCKED]);
}

/** From left to right. */
export function cutIntoPieces(board: Board): Piece[] {
  const taken = new Uint8Array(board.length * AUTOMATON.states);
  const costs = cheapestCosts(board, taken);
  const pieces: Piece[] = [];
  let state: number = costs[FREE] <= costs[BLOCKED] ? FREE : BLOCKED;
  let end = board.length;
  for (let hole = board.length - 1; hole >= 0; hole--) {
    const { from, begins } = transitionsAt(board, hole)[taken[hole * AUTOMATON.states + state]];
    if (begins) pieces.push({ kind: begins, start: hole, end });
    if (isSeam(from)) end = hole;
    state = from;
  }
  return pieces.reverse();
}

/**
 * By state, the fewest pieces that end in it after the whole board. `taken` records, for each hole
 * and state, which of the hole's transitions led there.
 */
function cheapestCosts(board: Board, taken?: Uint8Array): number[] {
  const { states } = AUTOMATON;
  let costs = new Array<number>(states).fill(UNREACHED);
  let next = [...costs];
  // Nothing can land to the left of the first hole.
  costs[BLOCKED] = 0;
  for (let hole = 0; hole < board.length; hole++) {
    for (let state = 0; state < states; state++) next[state] = UNREACHED;
    const transitions = transitionsAt(board, hole);
    for (let choice = 0; choice < transitions.length; choice++) {
      const { from, to, cost } = transitions[choice];
      if (costs[from] + cost >= next[to]) continue;
      next[to] = costs[from] + cost;
      if (taken) taken[hole * states + to] = choice;
    }
    [costs, next] = [next, costs];
  }
  return costs;
}

function transitionsAt(board: Board, hole: number): readonly Transition[] {
  return pegBit(board, hole) ? AUTOMATON.onPeg : AUTOMATON.onEmpty;
}

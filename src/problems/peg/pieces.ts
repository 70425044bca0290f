/*
 * Cuts a board into the fewest pieces that each end as one peg.
 *
 * Idea: every kind of piece is a regular pattern, so the cut is a cheapest path through one
 * automaton, at a cost of 1 for each piece begun. Cost: O(holes). Tested against exhaustive search
 * on every board of up to 16 holes.
 */
import type { Span } from '../../core/text/span';
import { type Board, PEG, pegBit } from './board';

export type PieceKind = 'lone' | 'left pair' | 'right pair' | 'group' | 'mirrored group';

export interface Piece extends Span {
  readonly kind: PieceKind;
}

// Between two pieces, all that matters is who may land on the hole at the seam.
/** The hole just passed can take a pair that jumps left. */
const FREE = 0;
/** It cannot. */
const BLOCKED = 1;
/** The pair just passed jumps right, and needs the next hole. */
const CLAIMED = 2;
const SEAMS = 3;

/** Groups reduce to one peg within their own holes, and leave both end holes free. */
const GROUPS = [
  ['oo', '-o*', 'oo*', '-o'],
  ['oo', '-o*', '--', 'oo*', 'o-*', 'oo'],
  ['oo', '-o*', 'oo-o', 'oo*', 'o-*', 'oo'],
];

interface Transition {
  readonly from: number;
  readonly to: number;
  readonly cost: number;
  readonly begins: PieceKind | undefined;
}

/** The transitions on an empty hole, and those on a peg. */
const transitions: [Transition[], Transition[]] = [[], []];
let states = SEAMS;

/** Each part is a word, repeated any number of times if it ends in `*`. The outer two are not. */
function allow(entries: number[], parts: string[], exit: number, kind?: PieceKind): void {
  let frontier = entries;
  parts.forEach((part, partIndex) => {
    const word = part.replace('*', '');
    const path = [...word].map((_, index) =>
      partIndex === parts.length - 1 && index === word.length - 1 ? exit : states++,
    );
    const last = path[path.length - 1];
    const starts = part === word ? frontier : [...frontier, last];
    path.forEach((to, index) => {
      for (const from of index === 0 ? starts : [path[index - 1]]) {
        const begins = from < SEAMS ? kind : undefined;
        transitions[Number(word[index] === PEG)].push({ from, to, cost: begins ? 1 : 0, begins });
      }
    });
    frontier = part === word ? [last] : starts;
  });
}

function mirrored(parts: string[]): string[] {
  const reverse = (word: string): string => [...word].reverse().join('');
  return parts.map((part) => part.replace(/[o-]+/, reverse)).reverse();
}

allow([FREE, BLOCKED], ['-'], FREE);
allow([CLAIMED], ['-'], BLOCKED);
allow([FREE, BLOCKED], ['o'], BLOCKED, 'lone');
allow([FREE], ['oo'], FREE, 'left pair');
allow([FREE, BLOCKED, CLAIMED], ['oo'], CLAIMED, 'right pair');
for (const group of GROUPS) {
  allow([FREE, BLOCKED, CLAIMED], group, FREE, 'group');
  allow([FREE, BLOCKED, CLAIMED], mirrored(group), FREE, 'mirrored group');
}

const UNREACHED = 1 << 29;
const scratch = [new Int32Array(states), new Int32Array(states)];

/** The fewest pieces to each state after the whole board; `taken` records how, hole by hole. */
function cheapestCosts(board: Board, taken?: Uint8Array): Int32Array {
  scratch[0].fill(UNREACHED)[BLOCKED] = 0;
  for (let hole = 0; hole < board.length; hole++) {
    const costs = scratch[hole & 1];
    const next = scratch[1 - (hole & 1)].fill(UNREACHED);
    const choices = transitions[pegBit(board, hole)];
    for (let choice = 0; choice < choices.length; choice++) {
      const { from, to, cost } = choices[choice];
      if (costs[from] + cost >= next[to]) continue;
      next[to] = costs[from] + cost;
      if (taken) taken[hole * states + to] = choice;
    }
  }
  return scratch[board.length & 1];
}

export function countPieces(board: Board): number {
  const costs = cheapestCosts(board);
  return Math.min(costs[FREE], costs[BLOCKED]);
}

/** From left to right. */
export function cutIntoPieces(board: Board): Piece[] {
  const taken = new Uint8Array(board.length * states);
  const costs = cheapestCosts(board, taken);
  const pieces: Piece[] = [];
  let state = costs[FREE] <= costs[BLOCKED] ? FREE : BLOCKED;
  let end = board.length;
  for (let hole = board.length - 1; hole >= 0; hole--) {
    const { from, begins } = transitions[pegBit(board, hole)][taken[hole * states + state]];
    if (begins) pieces.push({ kind: begins, start: hole, end });
    if (from < SEAMS) end = hole;
    state = from;
  }
  return pieces.reverse();
}

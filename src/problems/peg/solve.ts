// The automaton that reads a board as a row of pieces, each of which ends as one peg.
import type { Span } from '../../base/text/span';
import { ASSIGNMENT_HOLES, type Board, EMPTY, type Jump, PEG, pegBit } from './board';

type PieceKind = 'lone' | 'left pair' | 'right pair' | 'group' | 'mirrored group';

// The seams: between two pieces, all that matters is who may land on the hole there.
/** The hole just passed can take a pair that jumps left. */
const FREE = 0;
/** The hole just passed cannot take a pair that jumps left. */
const BLOCKED = 1;
/** The pair just passed jumps right, and needs the next hole. */
const CLAIMED = 2;
const SEAMS = [FREE, BLOCKED, CLAIMED];

function isSeam(state: number): boolean {
  return state < SEAMS.length;
}

interface Transition {
  readonly from: number;
  readonly to: number;
  /** 1 if it begins a piece, else 0. */
  readonly cost: number;
  readonly begins: PieceKind | undefined;
}

interface Automaton {
  readonly states: number;
  readonly onEmpty: readonly Transition[];
  readonly onPeg: readonly Transition[];
}

/** Some holes of a pattern. Its first part and its last are never repeated. */
interface PatternPart {
  readonly holes: string;
  /** Any number of times, or not at all. */
  readonly isRepeated: boolean;
}

const one = (holes: string): PatternPart => ({ holes, isRepeated: false });
const any = (holes: string): PatternPart => ({ holes, isRepeated: true });

/** Groups reduce to one peg within their own holes, and leave both end holes free. */
const GROUPS = [
  [one('oo'), any('-o'), any('oo'), one('-o')],
  [one('oo'), any('-o'), one('--'), any('oo'), any('o-'), one('oo')],
  [one('oo'), any('-o'), one('oo-o'), any('oo'), any('o-'), one('oo')],
];

function mirrored(pattern: readonly PatternPart[]): PatternPart[] {
  return pattern.map((part) => ({ ...part, holes: [...part.holes].reverse().join('') })).reverse();
}

class AutomatonBuilder implements Automaton {
  states = SEAMS.length;
  readonly onEmpty: Transition[] = [];
  readonly onPeg: Transition[] = [];

  /** Lets a pattern lead from some seams to another. Without a kind, it is no piece and costs nothing. */
  allow(
    entries: readonly number[],
    pattern: readonly PatternPart[],
    exit: number,
    kind?: PieceKind,
  ): void {
    /** The states that the parts so far can end in. */
    let ends = entries;
    pattern.forEach(({ holes, isRepeated }, index) => {
      const isLastPart = index === pattern.length - 1;
      const path = [...holes].map((_, at) =>
        isLastPart && at === holes.length - 1 ? exit : this.states++,
      );
      const ownEnd = path[path.length - 1];
      const starts = isRepeated ? [...ends, ownEnd] : ends;
      path.forEach((to, at) => {
        for (const from of at === 0 ? starts : [path[at - 1]]) this.link(from, holes[at], to, kind);
      });
      ends = isRepeated ? starts : [ownEnd];
    });
  }

  private link(from: number, hole: string, to: number, kind: PieceKind | undefined): void {
    const begins = isSeam(from) ? kind : undefined;
    (hole === PEG ? this.onPeg : this.onEmpty).push({ from, to, cost: begins ? 1 : 0, begins });
  }
}

function build(): Automaton {
  const builder = new AutomatonBuilder();
  builder.allow([FREE, BLOCKED], [one('-')], FREE);
  builder.allow([CLAIMED], [one('-')], BLOCKED);
  builder.allow([FREE, BLOCKED], [one('o')], BLOCKED, 'lone');
  builder.allow([FREE], [one('oo')], FREE, 'left pair');
  builder.allow(SEAMS, [one('oo')], CLAIMED, 'right pair');
  for (const group of GROUPS) {
    builder.allow(SEAMS, group, FREE, 'group');
    builder.allow(SEAMS, mirrored(group), FREE, 'mirrored group');
  }
  return builder;
}

const AUTOMATON = build();

/*
 * Cuts a board into the fewest pieces that each end as one peg.
 *
 * Idea: every kind of piece is a regular pattern, so the cut is a cheapest path through one
 * automaton, at a cost of 1 for each piece begun. Cost: O(holes). Tested against exhaustive search
 * on every board of up to 16 holes.
 */

export interface Piece extends Span {
  readonly kind: PieceKind;
}

const UNREACHED = 1 << 29;

function countPieces(board: Board): number {
  const costs = cheapestCosts(board);
  return Math.min(costs[FREE], costs[BLOCKED]);
}

/** The pieces of a cheapest cut, from left to right. */
function cutIntoPieces(board: Board): Piece[] {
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

export function fewestPegs(board: Board): number {
  return countPieces(board);
}

/** Jumps that leave the fewest pegs. */
export function bestJumps(board: Board): Jump[] {
  const jumps: Jump[] = [];
  // A pair that jumps right may land where its neighbour stood, so it waits for that neighbour.
  const waiting: Jump[] = [];
  for (const piece of cutIntoPieces(board)) {
    const { kind, start } = piece;
    if (kind === 'right pair') {
      waiting.push([start, start + 2]);
      continue;
    }
    if (kind === 'left pair') jumps.push([start + 1, start - 1]);
    else if (kind !== 'lone') jumps.push(...groupJumps(board, piece));
    jumps.push(...waiting.splice(0).reverse());
  }
  return jumps.concat(waiting.reverse());
}

function groupJumps(board: Board, { kind, start, end }: Piece): Jump[] {
  const holeOf = (cell: number): number => (kind === 'group' ? start + cell : end - 1 - cell);
  const cells = Array.from({ length: end - start }, (_, cell) => board[holeOf(cell)]);
  return reduceGroup(cells).map(([from, to]) => [holeOf(from), holeOf(to)]);
}

/** Plays a group down to one peg. It needs no search: see docs/algorithms.md. */
function reduceGroup(cells: string[]): Jump[] {
  const jumps: Jump[] = [];
  const jump = (from: number, way: number): void => {
    cells[from] = cells[from + way] = EMPTY;
    cells[from + 2 * way] = PEG;
    jumps.push([from, from + 2 * way]);
  };
  /** A pair eats its way along an alternation. Takes and returns the place of its rear peg. */
  const sweep = (rear: number, way: number): number => {
    for (; cells[rear + 2 * way] === EMPTY && cells[rear + 3 * way] === PEG; rear += 2 * way) {
      jump(rear, way);
    }
    return rear;
  };

  const last = cells.length - 1;
  const left = sweep(0, 1);
  if (left + 1 === last) {
    jump(last, -1);
    return jumps;
  }
  const right = cells[last - 1] === PEG ? sweep(last, -1) : last;
  const hole = cells.indexOf(EMPTY, left);
  if (cells[hole + 1] === PEG) jump(hole - 2, 1);

  // What remains is one pair, a gap of two holes, and a run of pairs.
  const way = cells[left + 2] === EMPTY ? 1 : -1;
  const pair = way === 1 ? left : right;
  for (let far = pair + 5 * way; far >= left && far <= right; far += 2 * way) jump(far, -way);
  jump(sweep(pair, way), way);
  return jumps;
}

/*
 * Answers boards of up to 12 holes from their bit masks, as a long file has each of them many times.
 *
 * Idea: the textbook search with a memo. A mask has a bit for each hole, the first hole lowest, and
 * a 1 above them all that gives the length. Cost: at most 8,192 boards of 10 jumps, once. Tested
 * against exhaustive search on every such board.
 */

const THREE_HOLES = 0b111;
const JUMPS_RIGHT = 0b011;
const JUMPS_LEFT = 0b110;

export class ShortBoards {
  /** By mask: the answer plus one, or 0 while it is not known. */
  private readonly memo = new Uint8Array(2 << ASSIGNMENT_HOLES);

  fewestPegs(mask: number): number {
    return (this.memo[mask] ||= this.search(mask) + 1) - 1;
  }

  private search(mask: number): number {
    const holes = 31 - Math.clz32(mask);
    let fewest = 0;
    for (let hole = 0; hole < holes; hole++) fewest += (mask >> hole) & 1;
    for (let hole = 0; hole + 3 <= holes; hole++) {
      const three = (mask >> hole) & THREE_HOLES;
      if (three !== JUMPS_RIGHT && three !== JUMPS_LEFT) continue;
      fewest = Math.min(fewest, this.fewestPegs(mask ^ (THREE_HOLES << hole)));
    }
    return fewest;
  }
}

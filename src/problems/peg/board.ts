// Boards and jumps: the rules, and the words for them.
/** One character a hole: `o` for a peg and `-` for none. */
export type Board = string;

/** Holes count from 0. */
export type Jump = readonly [from: number, to: number];

export const PEG = 'o';
export const EMPTY = '-';
export const ASSIGNMENT_HOLES = 12;

/** 1 for a peg and 0 for none, without a branch: of the two characters only `o` has bit 1 set. */
export function pegBit(board: Board, hole: number): number {
  return (board.charCodeAt(hole) >> 1) & 1;
}

export function pegsOn(board: Board): number {
  let pegs = 0;
  for (let hole = 0; hole < board.length; hole++) pegs += pegBit(board, hole);
  return pegs;
}

export function holeUnder([from, to]: Jump): number {
  return (from + to) / 2;
}

export function afterJumps(board: Board, jumps: readonly Jump[]): Board {
  const holes = board.split('');
  for (const jump of jumps) {
    holes[jump[0]] = holes[holeUnder(jump)] = EMPTY;
    holes[jump[1]] = PEG;
  }
  return holes.join('');
}

/** Why a jump is against the rules, or undefined if it is not. */
export function faultOf(board: Board, jump: Jump): string | undefined {
  const [from, to] = jump;
  if (board[from] !== PEG) return `Hole ${from + 1} has no peg to jump with.`;
  if (Math.abs(to - from) !== 2) return 'A peg jumps exactly two holes, over its neighbour.';
  if (board[to] === undefined) return 'No peg may leave the board.';
  if (board[holeUnder(jump)] !== PEG) return `Hole ${holeUnder(jump) + 1} has no peg to jump over.`;
  if (board[to] !== EMPTY) return `Hole ${to + 1} is taken.`;
  return undefined;
}

/** The legal jumps over the holes from `first` up to, but not including, `end`. */
export function legalJumps(board: Board, first: number, end: number): Jump[] {
  const jumps: Jump[] = [];
  for (let over = Math.max(1, first); over < end; over++) {
    const around = board.slice(over - 1, over + 2);
    if (around === 'oo-') jumps.push([over - 1, over + 1]);
    if (around === '-oo') jumps.push([over + 1, over - 1]);
  }
  return jumps;
}

/** The jump that flips the three holes from `first` on, on a board written as bits. */
export function jumpAt(bits: string, first: number): Jump {
  return bits[first] === '1' ? [first, first + 2] : [first + 2, first];
}

/** The three holes from `first` on, by the numbers that a person sees. */
export function holeRange(first: number): string {
  return `${first + 1}–${first + 3}`;
}

export function jumpInBrief(jump: Jump): string {
  return `${jump[0] + 1} over ${holeUnder(jump) + 1} into ${jump[1] + 1}`;
}

export function jumpSentence(jump: Jump): string {
  return `The peg in hole ${jump[0] + 1} jumps over ${holeUnder(jump) + 1} into ${jump[1] + 1}`;
}

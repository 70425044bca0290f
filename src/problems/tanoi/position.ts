// Positions and moves: the rules, the ordinary Tower of Hanoi, and a program's moves as bytes.
/** Pegs count from 0 here, and from 1 wherever a person reads them. */
export const START = 0;
export const GOAL = 2;

export const ASSIGNMENT_DISKS = 999;

/** The disks on each of the three pegs, bottom first. */
export type Pegs = readonly (readonly number[])[];

/** The disks of an input, top first. */
export type Stack = readonly number[];

export interface TanoiState {
  readonly pegs: Pegs;
  /** How many disks at the bottom of peg 1 have never moved. */
  readonly unmoved: number;
}

export interface Move {
  readonly from: number;
  readonly to: number;
}

export function thirdPeg(one: number, other: number): number {
  return 3 - one - other;
}

export function startOf(stack: Stack): Pegs {
  return [stack.toReversed(), [], []];
}

export function afterMoves(pegs: Pegs, moves: Iterable<Move>): Pegs {
  const result = pegs.map((disks) => [...disks]);
  for (const { from, to } of moves) result[to].push(...result[from].splice(-1));
  return result;
}

export function afterMove(position: TanoiState, move: Move): TanoiState {
  const pegs = afterMoves(position.pegs, [move]);
  return { pegs, unmoved: Math.min(position.unmoved, pegs[START].length) };
}

/** Why a move is against the rules, or undefined if it is not. */
export function faultOf(pegs: Pegs, { from, to }: Move): string | undefined {
  const disk = pegs[from].at(-1);
  const below = pegs[to].at(-1);
  if (disk === undefined) return `Peg ${from + 1} is empty.`;
  if (from === to) return `Disk ${disk} is already on peg ${to + 1}.`;
  if (below !== undefined && below < disk) {
    return `Disk ${disk} cannot go on the smaller disk ${below}.`;
  }
  return undefined;
}

/** The ordinary Tower of Hanoi: `height` sorted disks go from one peg to another. */
export interface Tower extends Move {
  readonly height: number;
}

export function movesOf(height: number): bigint {
  return (1n << BigInt(height)) - 1n;
}

/** A tower's move number `number`, counted from 1. */
export function towerMove({ height, from, to }: Tower, number: bigint): Move {
  const spare = thirdPeg(from, to);
  const pegs = height % 2 === 1 ? [from, spare, to] : [from, to, spare];
  return {
    from: pegs[Number((number & (number - 1n)) % 3n)],
    to: pegs[Number(((number | (number - 1n)) + 1n) % 3n)],
  };
}

/** Writes where the tower's disks are after `done` of its moves; the smallest is `pegs[0]`. */
export function placeTower({ height, from, to }: Tower, done: bigint, pegs: Uint8Array): void {
  // Read from the largest disk down, each bit says whether that disk has crossed yet.
  const bits = done.toString(2).padStart(height, '0');
  for (let rank = height - 1; rank >= 0; rank--) {
    const crossed = bits[height - 1 - rank] === '1';
    pegs[rank] = crossed ? to : from;
    if (crossed) from = thirdPeg(from, to);
    else to = thirdPeg(from, to);
  }
}

/** Moves between real pegs come first, then those with any two digits, then all others as one. */
const DIGIT_PAIRS = 9;
const UNREADABLE = 255;

/** Stands for both pegs of a move whose numbers were too long to keep. */
export const UNKNOWN_PEG = -2;

export const NO_SUCH_PEG = 'The pegs are 1, 2 and 3.';

export function hasPegs({ from, to }: Move): boolean {
  return [from, to].every((peg) => peg >= 0 && peg < 3);
}

export function encodeMove(move: Move): number {
  if (hasPegs(move)) return move.from * 3 + move.to;
  const from = move.from + 1;
  const to = move.to + 1;
  return from < 10 && to < 10 ? DIGIT_PAIRS + from * 10 + to : UNREADABLE;
}

export function decodeMove(code: number): Move {
  if (code < DIGIT_PAIRS) return { from: Math.floor(code / 3), to: code % 3 };
  const digits = code - DIGIT_PAIRS;
  return code === UNREADABLE
    ? { from: UNKNOWN_PEG, to: UNKNOWN_PEG }
    : { from: Math.floor(digits / 10) - 1, to: (digits % 10) - 1 };
}

/** The disks up to `largest`, but for the lowest `floor` on peg 1. A list could hold a thousand. */
export interface DiskSet {
  readonly largest: number;
  readonly floor: number;
}

export function holds(
  { largest, floor }: DiskSet,
  disk: number,
  peg: number,
  level: number,
): boolean {
  return disk <= largest && (peg !== START || level >= floor);
}

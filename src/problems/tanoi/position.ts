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

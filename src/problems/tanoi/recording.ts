/** A program's moves, a byte each, as its check keeps them for the picture. */
import type { Move } from './position';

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
  const [from, to] = [move.from + 1, move.to + 1];
  return from < 10 && to < 10 ? DIGIT_PAIRS + from * 10 + to : UNREADABLE;
}

export function decodeMove(code: number): Move {
  if (code < DIGIT_PAIRS) return { from: Math.floor(code / 3), to: code % 3 };
  const digits = code - DIGIT_PAIRS;
  return code === UNREADABLE
    ? { from: UNKNOWN_PEG, to: UNKNOWN_PEG }
    : { from: Math.floor(digits / 10) - 1, to: (digits % 10) - 1 };
}

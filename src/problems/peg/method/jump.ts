import { holeUnder, type Jump } from '../board';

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

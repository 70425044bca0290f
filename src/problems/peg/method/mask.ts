import { type Board, pegBit } from '../board';

/** A board as a binary number that reads as the board does: the first hole is the highest bit. */
export type Mask = number;

export function maskOf(board: Board): Mask {
  let mask = 0;
  for (let hole = 0; hole < board.length; hole++) mask = (mask << 1) | pegBit(board, hole);
  return mask;
}

export function bitsOf(mask: Mask, holes: number): string {
  return mask.toString(2).padStart(holes, '0');
}

export function pegsIn(mask: Mask): number {
  return mask.toString(2).replaceAll('0', '').length;
}

/** The three holes from `first` on. A jump either way flips exactly these. */
export function windowAt(first: number, holes: number): Mask {
  return 0b111 << (holes - 3 - first);
}

/** The first hole of every three that read 110 or 011, from left to right. */
export function jumpsIn(mask: Mask, holes: number): number[] {
  const firsts: number[] = [];
  for (let first = 0; first + 3 <= holes; first++) {
    const three = (mask >> (holes - 3 - first)) & 0b111;
    if (three === 0b110 || three === 0b011) firsts.push(first);
  }
  return firsts;
}

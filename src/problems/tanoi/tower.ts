import { type Move, thirdPeg } from './position';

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

import { countLeading } from '../../base/search';
import { type Move, thirdPeg } from './position';
import type { Tower } from './tower';

/** One stride of a gathering: a tower of the smallest loose disks, or one disk above that rank. */
export interface Stride extends Tower {
  /** The rank of its largest disk. */
  readonly rank: number;
}

const HEX_CHUNK_BITS = 24;

/**
 * The disks that have left their place in the start stack, smallest first. They are always sorted
 * on their pegs, so among themselves they play the ordinary Tower of Hanoi.
 */
export class LooseDisks {
  /** A disk's index here is its rank. */
  readonly disks: number[] = [];
  /** By rank. */
  readonly pegs: Uint8Array;

  constructor(capacity: number) {
    this.pegs = new Uint8Array(capacity);
  }

  /** How many loose disks are smaller than `disk`. */
  rankOf(disk: number): number {
    return countLeading(this.disks.length, (rank) => this.disks[rank] < disk);
  }

  /** Gathers the smaller disks out of the way, and makes the move. The disk is loose from now on. */
  bring(disk: number, { from, to }: Move): void {
    const rank = this.rankOf(disk);
    this.pegs.fill(thirdPeg(from, to), 0, rank);
    if (this.disks[rank] !== disk) {
      this.pegs.copyWithin(rank + 1, rank, this.disks.length);
      this.disks.splice(rank, 0, disk);
    }
    this.pegs[rank] = to;
  }

  /** The moves that gather the `count` smallest on one peg: 2^rank for each that has to cross. */
  movesToGather(count: number, target: number): bigint {
    let hex = '0x0';
    let chunk = 0;
    for (let rank = count - 1; rank >= 0; rank--) {
      const crosses = this.pegs[rank] !== target;
      chunk = (chunk << 1) | Number(crosses);
      if (crosses) target = thirdPeg(this.pegs[rank], target);
      if (rank % HEX_CHUNK_BITS > 0) continue;
      hex += chunk.toString(16).padStart(HEX_CHUNK_BITS / 4, '0');
      chunk = 0;
    }
    return BigInt(hex);
  }

  /** The same moves, in order, as towers and single disks. */
  stridesToGather(count: number, target: number): Stride[] {
    let together = 1;
    while (together < count && this.pegs[together] === this.pegs[0]) together++;

    const lastFirst: Stride[] = [];
    for (let rank = count - 1; rank >= together; rank--) {
      const from = this.pegs[rank];
      if (from === target) continue;
      const spare = thirdPeg(from, target);
      lastFirst.push({ height: rank, rank: rank - 1, from: spare, to: target });
      lastFirst.push({ height: 1, rank, from, to: target });
      target = spare;
    }
    if (count > 0 && this.pegs[0] !== target) {
      lastFirst.push({ height: together, rank: together - 1, from: this.pegs[0], to: target });
    }
    return lastFirst.reverse();
  }
}

/*
 * Answers boards of up to 12 holes from their bit masks, as a long file has each of them many times.
 *
 * Idea: the textbook search with a memo. A mask has a bit for each hole, the first hole lowest, and
 * a 1 above them all that gives the length. Cost: at most 8,192 boards of 10 jumps, once. Tested
 * against exhaustive search on every such board.
 */
import { ASSIGNMENT_HOLES } from './board';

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

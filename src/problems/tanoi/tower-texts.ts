import { asciiBytes } from '../../base/output';
import { type Move, thirdPeg } from './position';
import { type Tower, towerMove } from './tower';

export const MOVE_WIDTH = '1,3'.length;
/** A taller tower's moves come in blocks: a tower of this height, then one move of a larger disk. */
const BLOCK_HEIGHT = 18;
const BLOCK_MOVES = 1n << BigInt(BLOCK_HEIGHT);

/** The text of a tower's moves depends only on its height and its pegs, so each is made once. */
export class TowerTexts {
  private readonly lowTowers = new Map<string, Uint8Array>();
  private readonly blocks = new Map<string, Uint8Array>();
  private readonly lineLength: number;

  constructor(private readonly eol: string) {
    this.lineLength = MOVE_WIDTH + eol.length;
  }

  /** The text of a tower's moves after the first `skip`, up to and including number `end`. */
  *stretch(tower: Tower, skip: bigint, end: bigint): Generator<Uint8Array> {
    for (let before = skip - (skip % BLOCK_MOVES); before < end; before += BLOCK_MOVES) {
      const isLow = tower.height <= BLOCK_HEIGHT;
      const text = isLow ? this.lowTower(tower.height, tower) : this.blockAfter(before, tower);
      const firstLine = skip > before ? Number(skip - before) : 0;
      const endLine = Math.min(Number(BLOCK_MOVES), Number(end - before));
      yield text.subarray(firstLine * this.lineLength, endLine * this.lineLength);
    }
  }

  private blockAfter(moves: bigint, tower: Tower): Uint8Array {
    // A tower goes the way of its largest disk, whose move is its middle one.
    const low = towerMove(tower, moves + BLOCK_MOVES / 2n);
    const larger = towerMove(tower, moves + BLOCK_MOVES);
    return kept(this.blocks, `${low.from}${low.to} ${larger.from}${larger.to}`, () =>
      concat([this.lowTower(BLOCK_HEIGHT, low), this.lowTower(1, larger)]),
    );
  }

  private lowTower(height: number, { from, to }: Move): Uint8Array {
    return kept(this.lowTowers, `${height} ${from}${to}`, () => {
      if (height === 1) return asciiBytes(`${from + 1},${to + 1}${this.eol}`);
      const spare = thirdPeg(from, to);
      return concat([
        this.lowTower(height - 1, { from, to: spare }),
        this.lowTower(1, { from, to }),
        this.lowTower(height - 1, { from: spare, to }),
      ]);
    });
  }
}

function kept(texts: Map<string, Uint8Array>, key: string, make: () => Uint8Array): Uint8Array {
  const text = texts.get(key) ?? make();
  texts.set(key, text);
  return text;
}

export function concat(parts: readonly Uint8Array[]): Uint8Array {
  if (parts.length === 1) return parts[0];
  const joined = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    joined.set(part, offset);
    offset += part.length;
  }
  return joined;
}

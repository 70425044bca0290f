// The text of a solution's moves, written from cached blocks, as there may be billions.
import { asciiBytes, boundsOf, LINE_ENDS, type Output } from '../../base/output';
import { concatBytes } from '../../base/text/source';
import { type Move, thirdPeg, type Tower, towerMove } from './position';
import { legsFrom, type TanoiPlan } from './solve';

/** Smaller pieces are joined, so that each is not a write of its own. */
const SMALLEST_CHUNK = 1 << 15;

export function movesText(plan: TanoiPlan): Output {
  return {
    lines: plan.length,
    noun: 'move',
    leastWidth: MOVE_WIDTH,
    chunks: (eol, range) =>
      joinSmall(pieces(plan, LINE_ENDS[eol], ...boundsOf(plan.length, range))),
  };
}

function* pieces(plan: TanoiPlan, eol: string, first: bigint, end: bigint): Generator<Uint8Array> {
  const texts = new TowerTexts(eol);
  for (const leg of legsFrom(plan, first)) {
    if (leg.start >= end) return;
    const skip = first > leg.start ? first - leg.start : 0n;
    yield* texts.stretch(leg, skip, (end < leg.end ? end : leg.end) - leg.start);
  }
}

function* joinSmall(parts: Iterable<Uint8Array>): Generator<Uint8Array> {
  const held: Uint8Array[] = [];
  let heldLength = 0;
  for (const part of parts) {
    held.push(part);
    heldLength += part.length;
    if (heldLength < SMALLEST_CHUNK) continue;
    yield concatBytes(held.splice(0));
    heldLength = 0;
  }
  if (heldLength > 0) yield concatBytes(held);
}

const MOVE_WIDTH = '1,3'.length;
/** A taller tower's moves come in blocks: a tower of this height, then one move of a larger disk. */
const BLOCK_HEIGHT = 18;
const BLOCK_MOVES = 1n << BigInt(BLOCK_HEIGHT);

/** The text of a tower's moves depends only on its height and its pegs, so each is made once. */
class TowerTexts {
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
      concatBytes([this.lowTower(BLOCK_HEIGHT, low), this.lowTower(1, larger)]),
    );
  }

  private lowTower(height: number, { from, to }: Move): Uint8Array {
    return kept(this.lowTowers, `${height} ${from}${to}`, () => {
      if (height === 1) return asciiBytes(`${from + 1},${to + 1}${this.eol}`);
      const spare = thirdPeg(from, to);
      return concatBytes([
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

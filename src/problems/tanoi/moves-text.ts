import { asciiBytes, boundsOf, LINE_ENDS, type Output } from '../../core/output';
import type { Plan } from './plan';
import { type Move, thirdPeg } from './position';
import { legsFrom } from './seek';
import { type Tower, towerMove } from './tower';

const MOVE_WIDTH = '1,3'.length;
/** Taller towers are written as a series of towers of this height, whose text is kept. */
const BLOCK_HEIGHT = 16;
const BLOCK_PERIOD = 1n << BigInt(BLOCK_HEIGHT);
/** Smaller pieces are joined, so that each is not a write of its own. */
const SMALLEST_CHUNK = 1 << 15;

export function movesText(plan: Plan): Output {
  return {
    lines: plan.length,
    noun: 'move',
    leastWidth: MOVE_WIDTH,
    chunks: (eol, range) =>
      joinSmall(pieces(plan, LINE_ENDS[eol], ...boundsOf(plan.length, range))),
  };
}

function* pieces(plan: Plan, eol: string, first: bigint, end: bigint): Generator<Uint8Array> {
  const texts = new TowerTexts(eol);
  for (const leg of legsFrom(plan, first)) {
    if (leg.start >= end) return;
    const skip = first > leg.start ? first - leg.start : 0n;
    yield* texts.stretch(leg, skip, (end < leg.end ? end : leg.end) - leg.start);
  }
}

class TowerTexts {
  private readonly known = new Map<number, Uint8Array>();
  private readonly lineLength: number;

  constructor(private readonly eol: string) {
    this.lineLength = MOVE_WIDTH + eol.length;
  }

  /** The text of a tower's moves after the first `skip`, up to and including number `end`. */
  *stretch(tower: Tower, skip: bigint, end: bigint): Generator<Uint8Array> {
    for (let base = skip - (skip % BLOCK_PERIOD); base < end; base += BLOCK_PERIOD) {
      const text = this.block(tower, base);
      const first = skip > base ? Number(skip - base) : 0;
      const last = Math.min(Number(BLOCK_PERIOD), Number(end - base));
      yield text.subarray(first * this.lineLength, last * this.lineLength);
    }
  }

  /** A block of a tall tower is a low tower and the one move of a larger disk that follows it. */
  private block(tower: Tower, base: bigint): Uint8Array {
    if (tower.height <= BLOCK_HEIGHT) return this.whole(tower.height, tower);
    const low = towerMove(tower, base + BLOCK_PERIOD / 2n);
    const larger = towerMove(tower, base + BLOCK_PERIOD);
    return this.remember(-keyOf(keyOf(1, low), larger), () =>
      concat([this.whole(BLOCK_HEIGHT, low), this.whole(1, larger)]),
    );
  }

  private whole(height: number, { from, to }: Move): Uint8Array {
    return this.remember(keyOf(height, { from, to }), () => {
      if (height === 1) return asciiBytes(`${from + 1},${to + 1}${this.eol}`);
      const spare = thirdPeg(from, to);
      return concat([
        this.whole(height - 1, { from, to: spare }),
        this.whole(1, { from, to }),
        this.whole(height - 1, { from: spare, to }),
      ]);
    });
  }

  private remember(key: number, make: () => Uint8Array): Uint8Array {
    const text = this.known.get(key) ?? make();
    this.known.set(key, text);
    return text;
  }
}

function keyOf(prefix: number, { from, to }: Move): number {
  return prefix * 9 + from * 3 + to;
}

function* joinSmall(parts: Iterable<Uint8Array>): Generator<Uint8Array> {
  const held: Uint8Array[] = [];
  let heldLength = 0;
  for (const part of parts) {
    held.push(part);
    heldLength += part.length;
    if (heldLength < SMALLEST_CHUNK) continue;
    yield concat(held.splice(0));
    heldLength = 0;
  }
  if (heldLength > 0) yield concat(held);
}

function concat(parts: readonly Uint8Array[]): Uint8Array {
  if (parts.length === 1) return parts[0];
  const joined = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    joined.set(part, offset);
    offset += part.length;
  }
  return joined;
}

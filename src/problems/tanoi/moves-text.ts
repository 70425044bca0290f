import { boundsOf, LINE_ENDS, type Output } from '../../base/output';
import type { Plan } from './plan';
import { legsFrom } from './seek';
import { concat, MOVE_WIDTH, TowerTexts } from './tower-texts';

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

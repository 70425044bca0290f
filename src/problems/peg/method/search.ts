/*
 * The search that students write, with every call kept.
 *
 * Idea: a board's value is the least value of the boards one jump away, or its pegs if there is
 * none. Cost: O(holes) a call, and with the memo one search for each board that can be reached.
 * Tested against the solver on every board of 12 holes.
 */
import { jumpsIn, type Mask, pegsIn, windowAt } from './mask';

export interface Call {
  readonly mask: Mask;
  readonly value: number;
  /** The memo had the board, so the call has no children. */
  readonly isHit: boolean;
  /** One for each jump, with the first of its three holes. */
  readonly children: readonly { readonly first: number; readonly call: Call }[];
}

export function search(mask: Mask, holes: number, memo?: Map<Mask, number>): Call {
  const known = memo?.get(mask);
  if (known !== undefined) return { mask, value: known, isHit: true, children: [] };
  const children = jumpsIn(mask, holes).map((first) => ({
    first,
    call: search(mask ^ windowAt(first, holes), holes, memo),
  }));
  const value = Math.min(pegsIn(mask), ...children.map(({ call }) => call.value));
  memo?.set(mask, value);
  return { mask, value, isHit: false, children };
}

export interface CallCounts {
  readonly withMemo: number;
  readonly withoutMemo: number;
}

/** Counts the calls of both searches without making them; undefined past `maxBoards` boards. */
export function countCalls(start: Mask, holes: number, maxBoards: number): CallCounts | undefined {
  const subtrees = new Map<Mask, number>();
  let withMemo = 0;
  function callsFrom(mask: Mask): number {
    withMemo++;
    let calls = subtrees.get(mask);
    if (calls !== undefined || subtrees.size > maxBoards) return calls ?? 0;
    calls = 1;
    for (const first of jumpsIn(mask, holes)) calls += callsFrom(mask ^ windowAt(first, holes));
    subtrees.set(mask, calls);
    return calls;
  }
  const withoutMemo = callsFrom(start);
  return subtrees.size > maxBoards ? undefined : { withMemo, withoutMemo };
}

import { predict, type Prediction, right, wrong } from '../../common/method';
import { counted } from '../../../base/text/words';
import { holeRange } from './jump';
import { bitsOf, jumpsIn, pegsIn, windowAt } from './mask';
import type { Call } from './search';

/** Before a call: is it a hit, a dead end, or a branch? */
export function predictOutcome(
  call: Call,
  holes: number,
  hasMemo: boolean,
): Prediction | undefined {
  const jumps = jumpsIn(call.mask, holes).length;
  const [hit, deadEnd, branch] = ['Reads the memo', 'Finds no jump', 'Tries its jumps'];
  const start = hasMemo ? 'The memo does not have this board, and' : 'On this board,';
  let [label, reason] = [deadEnd, `${start} no three holes read 110 or 011.`];
  if (jumps > 0)
    [label, reason] = [branch, `${start} there is room for ${counted(jumps, 'jump')}.`];
  if (call.isHit) [label, reason] = [hit, 'Another order of jumps has led to this board before.'];
  const labels = hasMemo ? [hit, deadEnd, branch] : [deadEnd, branch];
  return predict(`What does the call best(${bitsOf(call.mask, holes)}) do?`, [
    right(label, reason),
    ...labels.map((other) => wrong(other, reason)),
  ]);
}

/** Before the first jump from a board. Any of its jumps might be tried first. */
export function predictJump({ mask }: Call, holes: number): Prediction | undefined {
  const firsts = jumpsIn(mask, holes);
  const bits = bitsOf(mask, holes);
  const named = (first: number): string => `Holes ${holeRange(first)}`;
  const reads = (first: number): string => `They read ${bits.slice(first, first + 3)}`;
  const others = Array.from({ length: holes - 2 }, (_, first) => first)
    .filter((first) => !firsts.includes(first))
    .sort((a, b) => pegsIn(mask & windowAt(b, holes)) - pegsIn(mask & windowAt(a, holes)));
  return predict(`Where can a peg jump on ${bits}?`, [
    ...firsts.map((first, at) =>
      right(
        named(first),
        `${reads(first)}: two pegs beside an empty hole.${at > 0 ? ' The search goes from left to right, and will come to them.' : ''}`,
      ),
    ),
    ...others
      .slice(0, 3)
      .map((first) => wrong(named(first), `${reads(first)}, but a jump needs 110 or 011.`)),
  ]);
}

/** Before a call returns. */
export function predictValue(
  { mask, value, children }: Call,
  holes: number,
): Prediction | undefined {
  const pegs = pegsIn(mask);
  const values = children.map(({ call }) => call.value);
  const rule =
    values.length === 0
      ? `No jump is left, so it ends with the ${counted(pegs, 'peg')} that it has.`
      : `Its jumps led to ${values.join(', ')}, and the least of those is ${value}.`;
  return predict(`What is the value of the board ${bitsOf(mask, holes)}?`, [
    right(value, rule),
    ...values.map((other) =>
      wrong(other, `One jump gives ${other}, but another does better. ${rule}`),
    ),
    wrong(pegs, `That is its pegs before any jump. ${rule}`),
    ...[value + 1, value - 1].filter((other) => other >= 0).map((other) => wrong(other, rule)),
  ]);
}

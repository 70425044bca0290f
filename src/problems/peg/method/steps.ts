import { type MethodStep, type Prediction } from '../../common/method';
import { counted, listed } from '../../../base/text/words';
import { holeRange, jumpAt, jumpSentence } from './jump';
import { bitsOf, type Mask, pegsIn } from './mask';
import { predictJump, predictOutcome, predictValue } from './predictions';
import type { Call } from './search';

export const LINES = {
  head: 'best(board), with one bit for each hole:',
  lookUp: '  if board is in memo: return memo[board]',
  count: '  fewest ← the number of pegs on board',
  scan: '  for each 3 holes that read 110 or 011:',
  jump: '    next ← board XOR 111 at those holes',
  keep: '    fewest ← min(fewest, best(next))',
  store: '  memo[board] ← fewest',
  return: '  return fewest',
  answer: 'answer ← best(the starting board)',
};
export type Line = keyof typeof LINES;

/** A call in the search tree. What it shows at any step follows from these step numbers. */
export interface TreeNode {
  readonly mask: Mask;
  readonly value: number;
  readonly isHit: boolean;
  /** Of the root, -1. Nodes are numbered in the order of their calls. */
  readonly parent: number;
  /** The first of the three holes that the jump from its parent flips. */
  readonly first: number;
  readonly appearsAt: number;
  /** The step at which its value is known and, unless it is a hit, goes into the memo. */
  readonly valuedAt: number;
}

export interface SearchStep extends MethodStep<Line> {
  /** The call that is running. */
  readonly node: number;
  /** The call that it is making, or that has just returned to it. */
  readonly child?: number;
  readonly fewest?: number;
}

/** Tells a finished search again, a line of pseudocode at a time. */
export class Narration {
  readonly nodes: TreeNode[] = [];
  readonly steps: SearchStep[] = [];

  constructor(
    root: Call,
    private readonly holes: number,
    private readonly hasMemo: boolean,
  ) {
    this.tell(root, -1, 0);
    const sentence = `The answer is ${root.value}: every jump from every board within reach was tried, so no order of jumps leaves fewer pegs`;
    this.steps.push({ line: 'answer', node: 0, sentence });
  }

  private tell(call: Call, parent: number, first: number): void {
    const { nodes, steps, holes, hasMemo } = this;
    const { mask, value, isHit, children } = call;
    const node = nodes.length;
    const bits = bitsOf(mask, holes);
    const entry = { mask, value, isHit, parent, first, appearsAt: steps.length, valuedAt: 0 };
    nodes.push(entry);

    let fewest: number | undefined;
    const say = (line: Line, sentence: string, prediction?: Prediction, child?: number): number =>
      steps.push({ line, sentence, prediction, node, child, fewest });
    const outcome = parent < 0 ? undefined : predictOutcome(call, holes, hasMemo);

    if (isHit) {
      const hit = `A hit: the memo has ${bits}, so the call returns ${value} at once. How a board was reached cannot change its value`;
      entry.valuedAt = say('lookUp', hit, outcome);
      return;
    }
    if (hasMemo) say('lookUp', `${bits} is not in the memo, so it must be searched`, outcome);
    fewest = pegsIn(mask);
    const stays = `Making no jump would leave ${counted(fewest, 'peg')}, so fewest starts at ${fewest}`;
    say('count', stays, hasMemo ? undefined : outcome);
    say('scan', scanSentence(call), children.length > 0 ? predictJump(call, holes) : undefined);

    for (const { first, call: next } of children) {
      const child = nodes.length;
      say('jump', flipSentence(bits, first), undefined, child);
      this.tell(next, node, first);
      const before: number = fewest;
      fewest = Math.min(before, next.value);
      const back = `Back at ${bits}: that jump leads to ${next.value}, so fewest = min(${before}, ${next.value}) = ${fewest}`;
      say('keep', back, undefined, child);
    }

    const done = children.length > 0 ? 'With every jump tried' : 'With no jump to try';
    const prediction = predictValue(call, holes);
    entry.valuedAt = hasMemo
      ? say('store', `${done}, the board’s value is ${value}, and the memo keeps it`, prediction)
      : steps.length + 1;
    const returns = `The call returns ${value}${parent < 0 ? '' : ', and the search backtracks'}`;
    say('return', returns, hasMemo ? undefined : prediction);
  }
}

function scanSentence({ children }: Call): string {
  if (children.length === 0) return 'No three holes read 110 or 011: this board is a dead end';
  const places = children.map(({ first }) => holeRange(first));
  return `There is room for ${counted(children.length, 'jump')}, at holes ${listed(places, 'and')}`;
}

function flipSentence(bits: string, first: number): string {
  const flip = bits[first] === '1' ? '110 into 001' : '011 into 100';
  return `${jumpSentence(jumpAt(bits, first))}: XOR with 111 turns ${flip}`;
}

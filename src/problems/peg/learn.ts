/*
 * The search that students write, with every call kept.
 *
 * Idea: a board's value is the least value of the boards one jump away, or its pegs if there is
 * none. Cost: O(holes) a call, and with the memo one search for each board that can be reached.
 * Tested against the solver on every board of 12 holes.
 */
import { counted, grouped, listed } from '../../base/text/words';
import type { Trace } from '../common/definition';
import {
  type MethodOverview,
  type MethodStep,
  predict,
  type Prediction,
  pseudocodeOf,
  right,
  wrong,
} from '../common/learn';
import { type Board, holeRange, jumpAt, jumpSentence, pegBit } from './board';

export interface SearchCall {
  readonly mask: Mask;
  readonly value: number;
  /** The memo had the board, so the call has no children. */
  readonly isHit: boolean;
  /** One for each jump, with the first of its three holes. */
  readonly children: readonly { readonly first: number; readonly call: SearchCall }[];
}

export function search(mask: Mask, holes: number, memo?: Map<Mask, number>): SearchCall {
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

interface CallCounts {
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

/** A board as a binary number that reads as the board does: the first hole is the highest bit. */
export type Mask = number;

export function maskOf(board: Board): Mask {
  let mask = 0;
  for (let hole = 0; hole < board.length; hole++) mask = (mask << 1) | pegBit(board, hole);
  return mask;
}

export function bitsOf(mask: Mask, holes: number): string {
  return mask.toString(2).padStart(holes, '0');
}

export function pegsIn(mask: Mask): number {
  return mask.toString(2).replaceAll('0', '').length;
}

/** The three holes from `first` on. A jump either way flips exactly these. */
export function windowAt(first: number, holes: number): Mask {
  return 0b111 << (holes - 3 - first);
}

/** The first hole of every three that read 110 or 011, from left to right. */
function jumpsIn(mask: Mask, holes: number): number[] {
  const firsts: number[] = [];
  for (let first = 0; first + 3 <= holes; first++) {
    const three = (mask >> (holes - 3 - first)) & 0b111;
    if (three === 0b110 || three === 0b011) firsts.push(first);
  }
  return firsts;
}

const MAX_HOLES = 24;
/** Enough for every board of 12 holes, with the memo or without. */
const MAX_CALLS = 4000;
/** Two jumps that can be made in either order, so the memo has something to save. */
const EXAMPLE: Board = '-oo-o--oo---';

export interface PegMethodData {
  readonly overview: MethodOverview & {
    readonly holes: number;
    readonly hasMemo: boolean;
    readonly calls: CallCounts;
    readonly nodes: readonly TreeNode[];
  };
  /** The tree at any step follows from the overview. */
  readonly position: null;
  readonly move: SearchStep;
}

export function methodOf(board: Board, hasMemo: boolean): Trace<PegMethodData> {
  const holes = board.length;
  const calls = holes > MAX_HOLES ? undefined : countCalls(maskOf(board), holes, MAX_CALLS);
  if (!calls || (hasMemo ? calls.withMemo : calls.withoutMemo) > MAX_CALLS) {
    const example = methodOf(EXAMPLE, hasMemo);
    return { ...example, overview: { ...example.overview, tooLarge: whyTooLarge(holes, calls) } };
  }

  const root = search(maskOf(board), holes, hasMemo ? new Map() : undefined);
  const { nodes, steps } = new SearchSteps(root, holes, hasMemo);
  return {
    steps: BigInt(steps.length),
    overview: {
      name: hasMemo ? 'Memoised search' : 'Search without a memo',
      pseudocode: pseudocodeOf(LINES).filter(({ text }) => hasMemo || !text.includes('memo')),
      opening:
        'A peg (1) jumps into an empty hole (0), and removes the peg between. A board’s value, best(board), is the fewest pegs that jumps can leave',
      holes,
      hasMemo,
      calls,
      nodes,
    },

    page: (step, count) => ({
      position: null,
      moves: steps.slice(Number(step), Number(step) + count),
    }),
  };
}

function whyTooLarge(holes: number, calls: CallCounts | undefined): string {
  if (holes > MAX_HOLES) {
    return `This board has ${counted(holes, 'hole')}, and Learn follows up to ${MAX_HOLES}.`;
  }
  const limit = `Learn follows up to ${grouped(MAX_CALLS)}`;
  return calls
    ? `This board takes ${grouped(calls.withMemo)} calls with the memo and ${grouped(calls.withoutMemo)} without it, and ${limit}.`
    : `This board takes thousands of calls even with the memo, and ${limit}.`;
}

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
export type PegLine = keyof typeof LINES;

/** A call in the search tree. What it shows at any step follows from these step numbers. */
export interface TreeNode {
  readonly mask: Mask;
  readonly value: number;
  readonly isHit: boolean;
  /** The calling node, or -1 for the root. Nodes are numbered in the order of their calls. */
  readonly parent: number;
  /** The first of the three holes that the jump from its parent flips. */
  readonly first: number;
  readonly appearsAt: number;
  /** The step at which its value is known and, unless it is a hit, goes into the memo. */
  readonly valuedAt: number;
}

export interface SearchStep extends MethodStep<PegLine> {
  /** The call that is running. */
  readonly node: number;
  /** The call that it is making, or that has just returned to it. */
  readonly child?: number;
  readonly fewest?: number;
}

/** Tells a finished search again, a line of pseudocode at a time. */
export class SearchSteps {
  readonly nodes: TreeNode[] = [];
  readonly steps: SearchStep[] = [];

  constructor(
    root: SearchCall,
    private readonly holes: number,
    private readonly hasMemo: boolean,
  ) {
    this.tell(root, -1, 0);
    const sentence = `The answer is ${root.value}: every jump from every board within reach was tried, so no order of jumps leaves fewer pegs`;
    this.steps.push({ line: 'answer', node: 0, sentence });
  }

  private tell(call: SearchCall, parent: number, first: number): void {
    const { nodes, steps, holes, hasMemo } = this;
    const { mask, value, isHit, children } = call;
    const node = nodes.length;
    const bits = bitsOf(mask, holes);
    const entry = { mask, value, isHit, parent, first, appearsAt: steps.length, valuedAt: 0 };
    nodes.push(entry);

    let fewest: number | undefined;
    const say = (
      line: PegLine,
      sentence: string,
      prediction?: Prediction,
      child?: number,
    ): number => steps.push({ line, sentence, prediction, node, child, fewest });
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

function scanSentence({ children }: SearchCall): string {
  if (children.length === 0) return 'No three holes read 110 or 011: this board is a dead end';
  const places = children.map(({ first }) => holeRange(first));
  return `There is room for ${counted(children.length, 'jump')}, at holes ${listed(places, 'and')}`;
}

function flipSentence(bits: string, first: number): string {
  const flip = bits[first] === '1' ? '110 into 001' : '011 into 100';
  return `${jumpSentence(jumpAt(bits, first))}: XOR with 111 turns ${flip}`;
}

/** Before a call: is it a hit, a dead end, or a branch? */
function predictOutcome(call: SearchCall, holes: number, hasMemo: boolean): Prediction | undefined {
  const jumps = jumpsIn(call.mask, holes).length;
  const hit = 'Reads the memo';
  const deadEnd = 'Finds no jump';
  const branch = 'Tries its jumps';
  const start = hasMemo ? 'The memo does not have this board, and' : 'On this board,';
  let outcome = { label: deadEnd, reason: `${start} no three holes read 110 or 011.` };
  if (jumps > 0)
    outcome = { label: branch, reason: `${start} there is room for ${counted(jumps, 'jump')}.` };
  if (call.isHit)
    outcome = { label: hit, reason: 'Another order of jumps has led to this board before.' };
  const { label, reason } = outcome;
  const labels = hasMemo ? [hit, deadEnd, branch] : [deadEnd, branch];
  return predict(`What does the call best(${bitsOf(call.mask, holes)}) do?`, [
    right(label, reason),
    ...labels.map((other) => wrong(other, reason)),
  ]);
}

/** Before the first jump from a board. Any of its jumps might be tried first. */
function predictJump({ mask }: SearchCall, holes: number): Prediction | undefined {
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
function predictValue(
  { mask, value, children }: SearchCall,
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

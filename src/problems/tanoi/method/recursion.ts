/*
 * The shortest solution as the recursion that a student would write, entered at any step.
 *
 * Idea: a call that has anything to do makes exactly one move, between two calls of its own. So a
 * call of n moves takes 5n steps, and a whole call can be passed over by putting its disks where it
 * would leave them. Cost: O(M²) to reach a step, and O(M) for each one after it. Tested against the
 * plan's moves on every stack of up to 6 disks, and by seeking at 999.
 */
import type { Plan } from '../plan';
import { GOAL, type Move, START, type TanoiState, thirdPeg } from '../position';

/** What a call does, in order; the calls that it makes follow `clear` and `finish`. */
export const PHASES = ['pick', 'blockers', 'clear', 'move', 'finish'] as const;
export type Phase = (typeof PHASES)[number];
export const STEPS_PER_MOVE = BigInt(PHASES.length);

/** One call of gather. Its lists of disks are smallest first. */
export interface Call extends Move {
  readonly disks: readonly number[];
  /** The one that it moves: the largest that is not yet in place. */
  readonly disk: number;
  readonly rule: 'lift' | 'park' | 'all';
  readonly blockers: readonly number[];
  /** How many disks of the start stack lie under all of its disks. */
  readonly floor: number;
  /** The same for its blockers. */
  readonly floorOfBlockers: number;
  readonly movesToClear: bigint;
  readonly movesToFinish: bigint;
  /** The numbers of its first step, and of the step after its last. */
  readonly start: bigint;
  readonly end: bigint;
}

export interface Activation {
  readonly call: Call;
  readonly phase: Phase;
}

export class Recursion {
  /** The outermost call first. */
  readonly callStack: Activation[] = [];
  /** Bottom first. */
  private readonly stack: readonly number[];
  /** By disk: its level in the start stack, and its peg. */
  private readonly levels: number[] = [];
  private readonly pegs: Uint8Array;
  private unmoved: number;
  private movesMade = 0n;
  private stepsTaken = 0n;

  /** Steps before `firstStep` are passed over. */
  constructor(
    private readonly plan: Plan,
    private readonly firstStep: bigint,
  ) {
    this.stack = plan.start[START];
    this.stack.forEach((disk, level) => (this.levels[disk] = level));
    this.pegs = new Uint8Array(this.stack.length + 1).fill(START);
    this.unmoved = this.stack.length;
  }

  /** Pauses after each step, with the call that took it. */
  run(): Generator<Activation> {
    const disks = this.stack.toSorted((a, b) => a - b);
    return this.gather(disks, GOAL, this.plan.length);
  }

  get state(): TanoiState {
    const pegs = [this.stack.slice(0, this.unmoved), [], []];
    for (let disk = this.stack.length; disk > 0; disk--) {
      if (!this.isInStack(disk)) pegs[this.pegs[disk]].push(disk);
    }
    return { pegs, unmoved: this.unmoved };
  }

  private *gather(disks: readonly number[], to: number, moves: bigint): Generator<Activation> {
    const steps = moves * STEPS_PER_MOVE;
    if (moves === 0n || this.stepsTaken + steps < this.firstStep) {
      this.put(disks, to, moves);
      this.stepsTaken += steps;
      return;
    }
    const call = this.decide(disks, to, moves);
    const depth = this.callStack.length;
    for (const phase of PHASES) {
      if (phase === 'move') this.put([call.disk], to, 1n);
      this.callStack[depth] = { call, phase };
      if (++this.stepsTaken >= this.firstStep) yield this.callStack[depth];
      if (phase === 'clear') {
        yield* this.gather(call.blockers, thirdPeg(call.from, to), call.movesToClear);
      }
    }
    yield* this.gather(disks.slice(0, disks.indexOf(call.disk)), to, call.movesToFinish);
    this.callStack.pop();
  }

  private decide(disks: readonly number[], to: number, moves: bigint): Call {
    const rank = disks.findLastIndex((each) => this.isInStack(each) || this.pegs[each] !== to);
    const disk = disks[rank];
    const [rule, blockers] = this.blockersOf(disk, disks.slice(0, rank), to);
    // Under the plain rule the smaller disks follow as one tower. Otherwise this is a key move.
    const key =
      rule === 'all'
        ? undefined
        : this.plan.keyMoves.find((move) => move.disk === disk && move.number > this.movesMade);
    const movesToClear = key ? key.number - this.movesMade - 1n : moves - (1n << BigInt(rank));
    const start = this.stepsTaken + 1n;
    return {
      disks,
      disk,
      from: this.pegs[disk],
      to,
      rule,
      blockers,
      floor: this.floorOf(disks),
      floorOfBlockers: this.floorOf(blockers),
      movesToClear,
      movesToFinish: moves - movesToClear - 1n,
      start,
      end: start + moves * STEPS_PER_MOVE,
    };
  }

  private blockersOf(disk: number, smaller: number[], to: number): [Call['rule'], number[]] {
    const { levels, pegs } = this;
    if (this.isInStack(disk)) {
      return [
        'lift',
        smaller.filter((each) => !this.isInStack(each) || levels[each] > levels[disk]),
      ];
    }
    const next = smaller.at(-1);
    if (next === undefined || !this.isInStack(next) || to === START) return ['all', smaller];
    const heaviest = smaller.findLast((each) => pegs[each] !== START) ?? 0;
    const bearer = this.stack.findLastIndex((each) => this.isInStack(each) && each > heaviest);
    const mustMove = (each: number): boolean =>
      this.isInStack(each) ? levels[each] > bearer : each <= heaviest;
    return ['park', smaller.filter(mustMove)];
  }

  private put(disks: readonly number[], peg: number, moves: bigint): void {
    for (const disk of disks) this.pegs[disk] = peg;
    this.unmoved = this.floorOf(disks);
    this.movesMade += moves;
  }

  private floorOf(disks: readonly number[]): number {
    return disks.reduce((floor, disk) => Math.min(floor, this.levels[disk]), this.unmoved);
  }

  private isInStack(disk: number): boolean {
    return this.levels[disk] < this.unmoved;
  }
}

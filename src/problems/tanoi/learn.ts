/*
 * The shortest solution as the recursion that a student would write, entered at any step.
 *
 * Idea: a call that has anything to do makes exactly one move, between two calls of its own. So a
 * call of n moves takes 5n steps, and a whole call can be passed over by putting its disks where it
 * would leave them. Cost: O(M²) to reach a step, and O(M) for each one after it. Tested against the
 * plan's moves on every stack of up to 6 disks, and by seeking at 999.
 */
import { counted, grouped, listed } from '../../base/text/words';
import { ready } from '../../base/work';
import { question, type Question, type Timeline, type Trace } from '../common/definition';
import {
  type MethodOverview,
  type MethodStep,
  predict,
  type Prediction,
  pseudocodeOf,
  right,
  wrong,
} from '../common/learn';
import {
  type DiskSet,
  GOAL,
  type Move,
  START,
  startOf,
  type TanoiState,
  thirdPeg,
} from './position';
import { planFrom, type TanoiPlan } from './solve';
import { Step, timelineOf } from './trace';

/** What a call does, in order; the calls that it makes follow `clear` and `finish`. */
const PHASES = ['pick', 'blockers', 'clear', 'move', 'finish'] as const;
export type Phase = (typeof PHASES)[number];
const STEPS_PER_MOVE = BigInt(PHASES.length);

/** Smallest first. Most are the start of another, and a thousand calls deep they must share its memory. */
type Disks = Uint16Array;

/** One call of gather. */
export interface GatherCall extends Move {
  readonly disks: Disks;
  /** The one that it moves: the largest that is not yet in place. */
  readonly disk: number;
  readonly rule: 'lift' | 'park' | 'all';
  readonly blockers: Disks;
  /** How many disks of the start stack lay under all of some disks when the call began. Few calls are asked. */
  floorOf(disks: Disks): number;
  readonly movesToClear: bigint;
  readonly movesToFinish: bigint;
  /** The numbers of its first step, and of the step after its last. */
  readonly start: bigint;
  readonly end: bigint;
}

interface Activation {
  readonly call: GatherCall;
  readonly phase: Phase;
}

/** A call of gather. It yields its steps, and the calls that it makes. */
type Gathering = Generator<Activation | Gathering, void, undefined>;

export class Recursion {
  /** The outermost call first. */
  readonly callStack: Activation[] = [];
  /** Bottom first. */
  private readonly stack: readonly number[];
  /** By disk: its level in the start stack, and its peg. */
  private readonly levels: Uint16Array;
  private readonly pegs: Uint8Array;
  private unmoved: number;
  private movesMade = 0n;
  private stepsTaken = 0n;

  /** Steps before `firstStep` are passed over. */
  constructor(
    private readonly plan: TanoiPlan,
    private readonly firstStep: bigint,
  ) {
    this.stack = plan.start[START];
    this.levels = new Uint16Array(this.stack.length + 1);
    this.stack.forEach((disk, level) => (this.levels[disk] = level));
    this.pegs = new Uint8Array(this.stack.length + 1).fill(START);
    this.unmoved = this.stack.length;
  }

  /** Pauses after each step, with the call that took it. */
  *run(): Generator<Activation> {
    // The calls are resumed from here, as with `yield*` each step would pass through a thousand of them.
    const calls = [this.gather(Uint16Array.from(this.stack).sort(), GOAL, this.plan.length)];
    while (calls.length > 0) {
      const { done, value } = calls[calls.length - 1].next();
      if (done) calls.pop();
      else if ('phase' in value) yield value;
      else calls.push(value);
    }
  }

  get state(): TanoiState {
    const pegs = [this.stack.slice(0, this.unmoved), [], []];
    for (let disk = this.stack.length; disk > 0; disk--) {
      if (!this.isInStack(disk)) pegs[this.pegs[disk]].push(disk);
    }
    return { pegs, unmoved: this.unmoved };
  }

  private *gather(disks: Disks, to: number, moves: bigint): Gathering {
    const steps = moves * STEPS_PER_MOVE;
    if (moves === 0n || this.stepsTaken + steps < this.firstStep) {
      this.put(disks, to, moves);
      this.stepsTaken += steps;
      return;
    }
    const call = this.decide(disks, to, moves);
    const depth = this.callStack.length;
    for (const phase of PHASES) {
      if (phase === 'move') this.put(Uint16Array.of(call.disk), to, 1n);
      this.callStack[depth] = { call, phase };
      if (++this.stepsTaken >= this.firstStep) yield this.callStack[depth];
      if (phase === 'clear') {
        yield this.gather(call.blockers, thirdPeg(call.from, to), call.movesToClear);
      }
    }
    yield this.gather(disks.subarray(0, disks.lastIndexOf(call.disk)), to, call.movesToFinish);
    this.callStack.pop();
  }

  private decide(disks: Disks, to: number, moves: bigint): GatherCall {
    const rank = disks.findLastIndex((each) => this.isInStack(each) || this.pegs[each] !== to);
    const disk = disks[rank];
    const [rule, blockers] = this.blockersOf(disk, disks.subarray(0, rank), to);
    // Under the plain rule the smaller disks follow as one tower. Otherwise this is a key move.
    const key =
      rule === 'all'
        ? undefined
        : this.plan.keyMoves.find((move) => move.disk === disk && move.number > this.movesMade);
    const movesToClear = key ? key.number - this.movesMade - 1n : moves - (1n << BigInt(rank));
    const start = this.stepsTaken + 1n;
    const { unmoved } = this;
    return {
      disks,
      disk,
      from: this.pegs[disk],
      to,
      rule,
      blockers,
      floorOf: (some) => this.floorOf(some, unmoved),
      movesToClear,
      movesToFinish: moves - movesToClear - 1n,
      start,
      end: start + moves * STEPS_PER_MOVE,
    };
  }

  private blockersOf(disk: number, smaller: Disks, to: number): [GatherCall['rule'], Disks] {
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

  private put(disks: Disks, peg: number, moves: bigint): void {
    const { pegs } = this;
    for (let at = 0; at < disks.length; at++) pegs[disks[at]] = peg;
    this.unmoved = this.floorOf(disks, this.unmoved);
    this.movesMade += moves;
  }

  private floorOf(disks: Disks, unmoved: number): number {
    const { levels } = this;
    let floor = unmoved;
    for (let at = 0; floor > 0 && at < disks.length; at++)
      floor = Math.min(floor, levels[disks[at]]);
    return floor;
  }

  private isInStack(disk: number): boolean {
    return this.levels[disk] < this.unmoved;
  }
}

/** The recursion is as deep as there are disks. */
const MAX_DISKS = 1000;
const EXAMPLE = [1, 3, 4, 2];

const LINES = {
  head: 'gather(disks, target):',
  pick: '  d ← largest not on target (none: return)',
  all: '  blockers ← those smaller than d, except',
  lift: '    if d has never moved: those under d',
  park: '    if d goes between pegs 2 and 3: the tallest base on peg 1 whose top disk is larger than the rest of them',
  clear: '  gather(blockers, the spare peg)',
  move: '  move d to target',
  finish: '  gather(those smaller than d, target)',
  answer: 'gather(all the disks, peg 3)',
};
export type TanoiLine = keyof typeof LINES;

/** Of a deeper call stack, the middle is left out. */
export const LISTED_GOALS = { inner: 10, outer: 2 };

/** An entry of the call stack. */
export interface Goal extends DiskSet {
  readonly text: string;
  readonly line: TanoiLine;
  readonly target: number;
  /** The one that it moves. */
  readonly disk: number;
  /** The disks in the way, from the step that finds them until they are cleared. */
  readonly blockers?: DiskSet;
  /** The peg on which the blockers wait. It is absent until they are sent there, as Predict asks for it. */
  readonly spare?: number;
}

export interface GatherStep extends MethodStep<TanoiLine> {
  /** How many calls wait for the running one. The last step has none running. */
  readonly depth: number;
  readonly goal?: Goal;
  readonly move?: Move;
}

export interface TanoiMethodData {
  readonly overview: MethodOverview & { readonly disks: number; readonly timeline: Timeline };
  /** A goal that no step of its page lists is null, as a thousand of them would slow every seek. */
  readonly position: TanoiState & { readonly goals: readonly (Goal | null)[] };
  readonly move: GatherStep;
  /** From a step, the step at which a debugger would stop. Both are in decimal. */
  readonly questions: Record<'over' | 'out', Question<string, string>>;
}

export function methodOf(plan: TanoiPlan, tooLarge?: string): Trace<TanoiMethodData> {
  const disks = plan.start[START].length;
  if (disks > MAX_DISKS) {
    const why = `This stack has ${counted(disks, 'disk')}, and Learn follows up to ${grouped(MAX_DISKS)}.`;
    return methodOf(planFrom(startOf(EXAMPLE)), why);
  }
  const steps = plan.length * STEPS_PER_MOVE + 1n;
  const sentence = `All the disks are on peg 3 after ${counted(plan.length, 'move')}, the fewest possible: a tower can only be built from the bottom, and for each disk only its blockers were moved`;
  const stepping = (way: 'over' | 'out'): Question<string, string> =>
    question(Step, (step) => ready(String(stepAfter(plan, BigInt(step), way))));
  return {
    steps,
    overview: {
      name: 'Recursion on the largest disk',
      pseudocode: pseudocodeOf(LINES),
      opening:
        'A disk may land only on a larger one, or on an empty peg. gather builds one sorted tower of some disks, and leaves the others alone',
      tooLarge,
      disks,
      timeline: {
        milestones: timelineOf(plan).milestones.map((move) =>
          String(BigInt(move) * STEPS_PER_MOVE),
        ),
        landmarks: [],
      },
    },
    questions: { over: stepping('over'), out: stepping('out') },
    page(step, count) {
      const recursion = new Recursion(plan, step);
      const run = recursion.run();
      if (step > 0n) run.next();
      const state = recursion.state;
      const callStack = [...recursion.callStack];
      const moves: GatherStep[] = [];
      for (const activation of run) {
        if (moves.length === count) break;
        moves.push(stepOf(activation, recursion.callStack.length - 1));
      }
      if (moves.length < count && step < steps) moves.push({ line: 'answer', sentence, depth: 0 });
      const depths = [callStack.length - 1, ...moves.map(({ depth }) => depth)];
      const isListed = (at: number): boolean =>
        at <= LISTED_GOALS.outer ||
        depths.some((depth) => at <= depth && at >= depth - LISTED_GOALS.inner);
      const goals = callStack.map((each, at) => (isListed(at) ? goalOf(each) : null));
      return { position: { ...state, goals }, moves };
    },
  };
}

/** Where a debugger would stop next: `over` the call that a step makes, or `out` of its own. */
export function stepAfter(plan: TanoiPlan, step: bigint, way: 'over' | 'out'): bigint {
  const [activation] = step > 0n ? new Recursion(plan, step).run() : [];
  if (!activation) return step + 1n;
  const { call, phase } = activation;
  if (way === 'out' || phase === 'finish') return call.end;
  return step + 1n + (phase === 'clear' ? call.movesToClear * STEPS_PER_MOVE : 0n);
}

function goalOf({ call, phase }: Activation): Goal {
  const { disks, disk, from, to, rule, blockers } = call;
  const isBlocked = phase === 'blockers' || phase === 'clear';
  const line = phase === 'blockers' ? rule : phase;
  return {
    text: goalText(disks, to),
    line,
    largest: disks[disks.length - 1],
    floor: call.floorOf(disks),
    target: to,
    disk,
    ...(isBlocked && {
      blockers: { largest: blockers.at(-1) ?? 0, floor: call.floorOf(blockers) },
    }),
    ...((phase === 'clear' || phase === 'move') && { spare: thirdPeg(from, to) }),
  };
}

function stepOf(activation: Activation, depth: number): GatherStep {
  const goal = goalOf(activation);
  const { from, to } = activation.call;
  return {
    line: goal.line,
    sentence: sentenceOf(activation),
    prediction: predictionOf(activation),
    depth,
    goal,
    move: activation.phase === 'move' ? { from, to } : undefined,
  };
}

const MAX_LISTED = 5;

/** "disk 3", "disks 1 to 5", "disks 1, 4 and 6" or "37 disks from 2 to 951". Smallest first. */
function disksText(disks: Disks): string {
  const smallest = disks[0];
  const largest = disks[disks.length - 1];
  if (disks.length === 1) return `disk ${smallest}`;
  const isRun = largest - smallest + 1 === disks.length;
  if (isRun && disks.length > 2) return `disks ${smallest} to ${largest}`;
  if (disks.length <= MAX_LISTED) return `disks ${listed(Array.from(disks, String), 'and')}`;
  return `${counted(disks.length, 'disk')} from ${smallest} to ${largest}`;
}

function goalText(disks: Disks, peg: number): string {
  return `gather ${disksText(disks)} on peg ${peg + 1}`;
}

export function sentenceOf({ call, phase }: Activation): string {
  const { disks, disk, from, to, blockers, movesToClear, movesToFinish } = call;
  const spare = thirdPeg(from, to);
  switch (phase) {
    case 'pick':
      return disks.length === 1
        ? `The goal is to ${goalText(disks, to)}. It is on peg ${from + 1}`
        : `To ${goalText(disks, to)}, build from the bottom: the largest not yet there is disk ${disk}`;
    case 'blockers':
      return blockersSentence(call);
    case 'clear':
      if (blockers.length === 0) return 'With no blockers, there is nothing to clear';
      return movesToClear === 0n
        ? `The blockers are on peg ${spare + 1} already, so there is nothing to clear`
        : `Blockers can wait neither on disk ${disk} nor on its target, so first ${goalText(blockers, spare)}, the spare (${counted(movesToClear, 'move')})`;
    case 'move':
      return `The way is clear: disk ${disk} goes from peg ${from + 1} to peg ${to + 1}`;
    case 'finish':
      return movesToFinish === 0n
        ? `No smaller disk is left to follow, so the goal to ${goalText(disks, to)} is met`
        : `Disk ${disk} is in place. Now ${goalText(disks.subarray(0, disks.indexOf(disk)), to)}, on top of it (${counted(movesToFinish, 'move')})`;
  }
}

function blockersSentence({ disks, disk, rule, blockers }: GatherCall): string {
  const blocked =
    blockers.length === 0 ? 'nothing blocks it' : `it is blocked by ${disksText(blockers)}`;
  const canStay = disks.indexOf(disk) > blockers.length;
  if (rule === 'lift') {
    return `Disk ${disk} has never moved, and ${blocked}${canStay ? '. The smaller disks under it are not in its way' : ''}`;
  }
  if (rule === 'park') {
    return `Disk ${disk} goes between pegs 2 and 3, and ${blocked}. ${blockers.length === 0 ? 'The disks on peg 1 can stay' : 'The others on peg 1 stay as a base, whose top disk is larger than any blocker'}`;
  }
  return blockers.length === 0
    ? `No disk of this call is smaller than disk ${disk}, so ${blocked}`
    : `Disk ${disk} can neither leave from under a smaller disk nor land on one, so ${blocked}`;
}

function predictionOf({ call, phase }: Activation): Prediction | undefined {
  if (phase === 'pick') return predictDisk(call);
  return phase === 'clear' && call.movesToClear > 0n ? predictPeg(call) : undefined;
}

function predictDisk({ disks, disk, to }: GatherCall): Prediction | undefined {
  const rank = disks.indexOf(disk);
  const others = [disks[0], disks[rank - 1], disks.at(-1)].filter((other) => other !== undefined);
  return predict(`To ${goalText(disks, to)}, which disk must be put in place next?`, [
    right(
      `Disk ${disk}`,
      'It is the largest that is not in place, and a tower is built from the bottom.',
    ),
    ...others.map((other) =>
      wrong(
        `Disk ${other}`,
        other > disk
          ? `Disk ${other} is in place already. The largest that is not is ${disk}.`
          : `Disk ${other} must end above disk ${disk}, so it would only have to move again.`,
      ),
    ),
  ]);
}

function predictPeg({ disk, from, to, blockers }: GatherCall): Prediction | undefined {
  const spare = `peg ${thirdPeg(from, to) + 1}`;
  return predict(
    `Disk ${disk} must get to peg ${to + 1}. Where must ${disksText(blockers)} wait?`,
    [
      right(`Peg ${thirdPeg(from, to) + 1}`, `That clears both peg ${from + 1} and peg ${to + 1}.`),
      wrong(
        `Peg ${from + 1}`,
        `Disk ${disk} leaves from there, so nothing may lie on it. Only ${spare} is left.`,
      ),
      wrong(
        `Peg ${to + 1}`,
        `Disk ${disk} cannot land on a smaller disk, so that peg must be cleared. Only ${spare} is left.`,
      ),
    ],
  );
}

import { type MethodOverview, type MethodStep, pseudocodeOf } from '../../common/method';
import { counted, grouped } from '../../../base/text/words';
import { type Question, question, type Timeline, type Trace } from '../../common/trace';
import { ready } from '../../../base/work';
import { type Plan, planFrom } from '../plan';
import { type Move, START, startOf, type TanoiState, thirdPeg } from '../position';
import { timelineOf } from '../timeline';
import { Step } from '../trace';
import type { DiskSet } from './disk-set';
import { type Activation, Recursion, STEPS_PER_MOVE } from './recursion';
import { goalText, predictionOf, sentenceOf } from './sentences';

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
export type Line = keyof typeof LINES;

/** An entry of the call stack. */
export interface Goal extends DiskSet {
  readonly text: string;
  readonly line: Line;
  readonly target: number;
  /** The one that it moves. */
  readonly disk: number;
  /** From the step that finds them until they are out of the way. */
  readonly blockers?: DiskSet;
  /** Only once they are sent there, as Predict asks for it. */
  readonly spare?: number;
}

export interface GatherStep extends MethodStep<Line> {
  /** How many calls wait for the running one. The last step has none running. */
  readonly depth: number;
  readonly goal?: Goal;
  readonly move?: Move;
}

export interface TanoiMethodData {
  readonly overview: MethodOverview & { readonly disks: number; readonly timeline: Timeline };
  readonly position: TanoiState & { readonly goals: readonly Goal[] };
  readonly move: GatherStep;
  /** From a step, the step at which a debugger would stop. Both are in decimal. */
  readonly questions: Record<'over' | 'out', Question<string, string>>;
}

export function methodOf(plan: Plan, tooLarge?: string): Trace<TanoiMethodData> {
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
      const position = { ...recursion.state, goals: recursion.callStack.map(goalOf) };
      const moves: GatherStep[] = [];
      for (const activation of run) {
        if (moves.length === count) break;
        moves.push(stepOf(activation, recursion.callStack.length - 1));
      }
      if (moves.length < count && step < steps) moves.push({ line: 'answer', sentence, depth: 0 });
      return { position, moves };
    },
  };
}

/** Where a debugger would stop next: `over` the call that a step makes, or `out` of its own. */
export function stepAfter(plan: Plan, step: bigint, way: 'over' | 'out'): bigint {
  const [activation] = step > 0n ? new Recursion(plan, step).run() : [];
  if (!activation) return step + 1n;
  const { call, phase } = activation;
  if (way === 'out' || phase === 'finish') return call.end;
  return step + 1n + (phase === 'clear' ? call.movesToClear * STEPS_PER_MOVE : 0n);
}

function goalOf({ call, phase }: Activation): Goal {
  const { disks, disk, floor, from, to, rule, blockers, floorOfBlockers } = call;
  const isBlocked = phase === 'blockers' || phase === 'clear';
  const line = phase === 'blockers' ? rule : phase;
  return {
    text: goalText(disks, to),
    line,
    largest: disks[disks.length - 1],
    floor,
    target: to,
    disk,
    ...(isBlocked && { blockers: { largest: blockers.at(-1) ?? 0, floor: floorOfBlockers } }),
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

import { type MethodOverview, type MethodStep, pseudocodeOf } from '../../../core/method';
import { counted, grouped } from '../../../core/text/words';
import { type Question, question, type Timeline, type Trace } from '../../../core/trace';
import { ready } from '../../../core/work';
import { type Plan, planFrom } from '../plan';
import { type Move, START, startOf, type TanoiState } from '../position';
import { timelineOf } from '../timeline';
import { Step } from '../trace';
import { type Activation, Recursion, STEPS_PER_MOVE } from './recursion';
import { goalText, predictionOf, sentenceOf } from './sentences';

/** The recursion is as deep as there are disks. */
const MAX_DISKS = 1000;
const EXAMPLE = [1, 3, 4, 2];

const LINES = {
  head: 'gather(disks, target):',
  pick: '  d ← the largest not on target, or return',
  all: '  blockers ← the disks smaller than d',
  lift: '    if d never moved: drop those under it',
  park: '    if d goes 2 ↔ 3: drop peg 1, up to its highest disk that can bear the blockers on pegs 2 and 3',
  clear: '  gather(blockers, the spare peg)',
  move: '  move d to target',
  finish: '  gather(the disks smaller than d, target)',
  answer: 'gather(all the disks, peg 3)',
};
export type Line = keyof typeof LINES;

/** An entry of the call stack. */
export interface Goal {
  readonly text: string;
  readonly line: Line;
  /** Its disks are those up to `largest`, but for the lowest `floor` on peg 1. */
  readonly largest: number;
  readonly floor: number;
  readonly target: number;
  /** The one that it moves. */
  readonly disk: number;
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
  const sentence = `All the disks are on peg 3 after ${counted(plan.length, 'move')}, the fewest possible: larger disks were placed first, and a disk moved only to reach its goal or to unblock a larger one`;
  const stepping = (way: 'over' | 'out'): Question<string, string> =>
    question(Step, (step) => ready(String(stepAfter(plan, BigInt(step), way))));
  return {
    steps,
    overview: {
      name: 'Recursion on the largest disk',
      pseudocode: pseudocodeOf(LINES),
      opening:
        'gather makes one sorted tower of some disks. The start stack is the dashed disks, which have not yet moved',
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
  const { disks, disk, floor, to, rule } = call;
  const line = phase === 'blockers' ? rule : phase;
  return {
    text: goalText(disks, to),
    line,
    largest: disks[disks.length - 1],
    floor,
    target: to,
    disk,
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

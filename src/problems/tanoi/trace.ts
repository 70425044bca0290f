// The shortest solution, or a program's own moves, as steps for the picture; and the hints of Try it.
import * as v from 'valibot';
import { MAX_ITEMS } from '../../base/limits';
import { ready, type Work } from '../../base/work';
import { question, type Question, type Timeline, type Trace } from '../common/definition';
import {
  decodeMove,
  faultOf,
  hasPegs,
  type Move,
  NO_SUCH_PEG,
  type Pegs,
  type Stack,
  START,
  startOf,
  type TanoiState,
} from './position';
import {
  finalLegs,
  lastMoveOf,
  type Leg,
  legsFrom,
  movesFrom,
  type TanoiPlan,
  planning,
  positionAt,
} from './solve';

/** Why a move is made. */
export interface Purpose {
  readonly role: Leg['role'] | 'settle';
  readonly clearsFor?: number;
}

interface TanoiMove extends Move {
  readonly disk: number;
  /** Why the solution makes the move; absent for a program's own moves. */
  readonly purpose?: Purpose;
  /** Why a program's move is illegal. It is then the last, and changes nothing. */
  readonly fault?: string;
}

export interface TanoiData {
  readonly overview: {
    readonly stack: Stack;
    readonly isShortest: boolean;
    readonly timeline?: Timeline;
  };
  readonly position: TanoiState;
  readonly move: TanoiMove;
  /** Steps are in decimal, and are those of the shortest solution. */
  readonly questions: {
    /** The tower move that follows a step; null after the last. */
    readonly tower: Question<string, TowerMove | null>;
    /** The step after which a disk is in its final place. */
    readonly finalPlace: Question<number, string>;
    readonly outlook: Question<number[][], TanoiOutlook>;
  };
}

export const Step = v.pipe(v.string(), v.digits(), v.maxLength(4000));
const Disk = v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(MAX_ITEMS));
const ThreePegs = v.pipe(v.array(v.array(Disk)), v.length(3));

/** The tower move that holds the move after some step. Steps are in decimal. */
interface TowerMove extends Move {
  readonly height: number;
  readonly start: string;
  readonly end: string;
}

/** What is left of a game at best. */
export interface TanoiOutlook {
  readonly remaining: string;
  readonly next: Move | null;
}

export function traceOf(stack: Stack, plan: TanoiPlan): Trace<TanoiData> {
  return {
    steps: plan.length,
    overview: { stack, isShortest: true, timeline: timelineOf(plan) },
    page(step, count) {
      const pegs = positionAt(plan, step);
      const lifted = plan.keyMoves.filter(({ from, number }) => from === START && number <= step);
      const position = { pegs, unmoved: stack.length - lifted.length };
      return { position, moves: explainedMoves(plan, step, pegs, count) };
    },
    questions: questionsOf(plan),
  };
}

/** Plays a program's own moves, up to its first illegal one. */
export function replayOf(stack: Stack, plan: TanoiPlan, recorded: Uint8Array): Trace<TanoiData> {
  return {
    steps: BigInt(recorded.length),
    overview: { stack, isShortest: false },
    questions: questionsOf(plan),
    page(step, count) {
      const pegs = startOf(stack).map((disks) => [...disks]);
      let unmoved = stack.length;
      const play = (code: number): TanoiMove => {
        const move = decodeMove(code);
        if (!hasPegs(move)) return { ...move, disk: 0, fault: NO_SUCH_PEG };
        const fault = faultOf(pegs, move);
        if (fault) return { ...move, disk: pegs[move.from].at(-1) ?? 0, fault };
        const disk = pegs[move.from].pop() ?? 0;
        unmoved = Math.min(unmoved, pegs[START].length);
        pegs[move.to].push(disk);
        return { ...move, disk };
      };
      const done = Number(step);
      recorded.subarray(0, done).forEach(play);
      const position = { pegs: pegs.map((disks) => [...disks]), unmoved };
      return { position, moves: Array.from(recorded.subarray(done, done + count), play) };
    },
  };
}

function explainedMoves(plan: TanoiPlan, step: bigint, position: Pegs, count: number): TanoiMove[] {
  const pegs = position.map((disks) => [...disks]);
  const total = position.flat().length;
  const moves: TanoiMove[] = [];
  for (const [{ from, to }, leg] of movesFrom(plan, step)) {
    if (moves.length === count) break;
    const disk = pegs[from].pop() ?? 0;
    pegs[to].push(disk);
    moves.push({ from, to, disk, purpose: purposeOf(pegs, disk, leg, total) });
  }
  return moves;
}

/** Takes the pegs as they are after the move. */
function purposeOf([, , goal]: Pegs, disk: number, leg: Leg, total: number): Purpose {
  if (goal[total - disk] === disk) return { role: 'settle' };
  if (leg.clearsFor !== undefined) return { role: leg.role, clearsFor: leg.clearsFor };
  // Otherwise all is done for the largest disk that is not yet in its place.
  const misplaced = goal.findIndex((each, level) => each !== total - level);
  return { role: leg.role, clearsFor: total - (misplaced < 0 ? goal.length : misplaced) };
}

function questionsOf(plan: TanoiPlan): TanoiData['questions'] {
  return {
    tower: question(Step, (step) => ready(towerAfter(plan, BigInt(step)))),
    finalPlace: question(Disk, (disk) => ready(String(lastMoveOf(plan, disk)))),
    outlook: question(ThreePegs, outlookOf),
  };
}

function towerAfter(plan: TanoiPlan, step: bigint): TowerMove | null {
  const [leg] = legsFrom(plan, step);
  if (!leg) return null;
  const { height, from, to, start, end } = leg;
  return { height, from, to, start: String(start), end: String(end) };
}

function* outlookOf(pegs: Pegs): Work<TanoiOutlook> {
  const rest = yield* planning(pegs);
  const [first] = movesFrom(rest, 0n);
  return { remaining: String(rest.length), next: first?.[0] ?? null };
}

/** Up to this many moves, an even scale can stop at each of them. */
const MAX_EVEN_MOVES = 10_000n;
const MILESTONES_A_KIND = 60;
const LANDMARKS = 4;

/**
 * Nearly all of a long solution's moves are spent on its few largest disks. What a person sees as
 * progress is disks leaving the start stack, and then disks settling on peg 3.
 */
export function timelineOf(plan: TanoiPlan): Timeline {
  const total = plan.start[START].length;
  const largestFirst = Array.from({ length: total }, (_, level) => total - level);
  const legs = finalLegs(plan);
  const isEven = plan.length <= MAX_EVEN_MOVES;
  const lifts = plan.keyMoves.filter(({ from }) => from === START).map(({ number }) => number);
  const milestones = isEven
    ? []
    : [
        ...spread(lifts, MILESTONES_A_KIND),
        ...spread(largestFirst, MILESTONES_A_KIND).map((disk) => lastMoveOf(plan, disk, legs)),
      ];
  const marked = isEven
    ? largestFirst.slice(0, Math.min(3, total - 1))
    : spread(largestFirst, LANDMARKS);
  return {
    milestones: [...new Set(milestones)].sort((a, b) => (a < b ? -1 : 1)).map(String),
    landmarks: marked.map((disk) => ({
      step: String(lastMoveOf(plan, disk, legs)),
      label: `${disk} ✓`,
      title: `Disk ${disk} settles`,
    })),
  };
}

/** At most `count` items, evenly apart, from the first on. */
function spread<Item>(items: readonly Item[], count: number): Item[] {
  const stride = Math.ceil(items.length / count);
  return items.filter((_, at) => at % stride === 0);
}

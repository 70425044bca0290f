import type { Timeline } from '../common/trace';
import type { Plan } from './plan';
import { START } from './position';
import { finalLegs, lastMoveOf } from './seek';

/** Up to this many moves, an even scale can stop at each of them. */
const MAX_EVEN_MOVES = 10_000n;
const MILESTONES_A_KIND = 60;
const LANDMARKS = 4;

/**
 * Nearly all of a long solution's moves are spent on its few largest disks. What a person sees as
 * progress is disks leaving the start stack, and then disks settling on peg 3.
 */
export function timelineOf(plan: Plan): Timeline {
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

import { Analysis } from '../analysis/analysis';
import { casesOf } from '../analysis/generate';
import type { Judging } from '../core/judging/judging';
import { shrink } from './shrink';
import type { Job } from '../worker/channel/messages';
import type { Limits } from './options';
import type { Failure, Outcome } from './report';
import type { Trial } from './trial';
import { sizeOf } from './wording';

const PATIENCE_MS = 45_000;
const SHORTEST_SECONDS = 1;
const LIMIT_DIVISOR = 10;

class OutOfPatience extends Error {}

export function hitLimit({ verdict }: Outcome): boolean {
  return verdict === 'time limit' || verdict === 'output limit';
}

/**
 * The simplest input found, in reasonable time, on which the program fails in the same way.
 * Cancelling ends the search, and keeps what it has found.
 */
export async function minimise(
  original: Failure,
  judging: Judging,
  trial: Trial,
  limits: Limits,
  { signal, progress }: Job,
): Promise<Failure> {
  const { verdict, fault, caseIndex } = original.outcome;
  const isAlike = (other: Outcome): boolean => other.verdict === verdict && other.fault === fault;
  const quick = quickLimits(original.outcome, limits);
  const deadline = performance.now() + PATIENCE_MS;
  const endSearch = (error: unknown): undefined => {
    if (!(error instanceof OutOfPatience || signal.aborted)) throw error;
  };
  let smallest = original;

  const cases = casesOf(new Analysis(judging.problem, original.input));
  await shrink(judging, cases, caseIndex, async (input) => {
    if (performance.now() > deadline) throw new OutOfPatience();
    progress({ message: `shrinking a failing input: ${sizeOf(smallest.input)}` });
    const outcome = await trial(input, quick);
    if (isAlike(outcome)) smallest = { ...original, input, outcome };
    return isAlike(outcome);
  }).catch(endSearch);

  if (smallest === original || !hitLimit(smallest.outcome)) return smallest;
  // It has broken only the lowered limit so far: a program may be slow without being endless.
  const outcome = await trial(smallest.input, limits).catch(endSearch);
  return outcome && isAlike(outcome) ? { ...smallest, outcome } : original;
}

/** Dozens of runs cannot each be given the full limits. */
function quickLimits({ verdict, seconds }: Outcome, limits: Limits): Limits {
  const enough = verdict === 'time limit' ? limits.seconds / LIMIT_DIVISOR : 3 * seconds;
  return {
    seconds: Math.min(limits.seconds, Math.max(SHORTEST_SECONDS, enough)),
    outputMiB: limits.outputMiB / (verdict === 'output limit' ? LIMIT_DIVISOR : 1),
  };
}

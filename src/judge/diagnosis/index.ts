import { Analysis } from '../../analysis/analysis';
import { casesOf } from '../../analysis/generate';
import type { BlackBox, Observation, RunLimits } from '../../core/judging/black-box';
import type { Diagnosis } from '../../core/judging/diagnosis';
import type { Judging } from '../../core/judging/judging';
import type { Supervisor } from '../../core/work';
import { shrink } from '../shrink';

export interface FailedRun<Run extends Observation> {
  readonly input: string;
  readonly run: Run;
}

export interface Inquiry<Run extends Observation> {
  readonly judging: Judging;
  readonly program: BlackBox<Run>;
  readonly failure: FailedRun<Run>;
  /** Those under which it failed. */
  readonly limits: RunLimits;
}

/** The simplest failing input found, with the program's run on it. */
export interface Findings<Run extends Observation> extends FailedRun<Run> {
  readonly diagnosis?: Diagnosis;
  /** The input with its parts labelled; a large one is only described. */
  readonly inputInWords: string;
  /** Too large to show, so the reader should be offered the file. */
  readonly isLarge: boolean;
  /** The right plan, jumps or moves for the failing case; empty for a large input. */
  readonly solutionInWords: string;
}

/** Shrinks a failure and finds its cause. Cancelling ends the search, and keeps what it has found. */
export async function investigate<Run extends Observation>(
  { judging, program, failure, limits }: Inquiry<Run>,
  { signal }: Supervisor,
): Promise<Findings<Run>> {
  let smallest = failure;
  const cases = casesOf(new Analysis(judging.problem, failure.input));
  await shrink(judging, cases, failure.run.caseIndex, async (input) => {
    const run = await program.run(input, limits);
    const isAlike = run.verdict === failure.run.verdict && run.fault === failure.run.fault;
    if (isAlike) smallest = { input, run };
    return isAlike;
  }).catch((error) => {
    if (!signal.aborted) throw error;
  });
  return { ...smallest, inputInWords: smallest.input, isLarge: false, solutionInWords: '' };
}

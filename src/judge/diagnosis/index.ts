// From a failed test to its simplest form and its cause, by running the program on other inputs.
import { Analysis } from '../../language/analysis';
import { casesOf } from '../../language/generate';
import type { BlackBox, Observation, RunLimits } from '../../problems/common/judging/black-box';
import type { Diagnosis } from '../../problems/common/judging/diagnosis';
import type { Judging } from '../../problems/common/judging/judging';
import type { Supervisor } from '../../base/work';
import { findFileUse } from './files';
import { inputInWords, isLargeInput, solutionInWords } from './in-words';
import { Investigation, PATIENCE } from './investigation';
import { Laboratory, TOTAL_SECONDS } from './laboratory';
import { explainRunaway } from './runaway';
import { explainWrongResult } from './wrong-result';

export { inputInWords };

const SHORTEST_SECONDS = 0.4;
/** A run may take so many times longer than a like one before it is taken to hang. */
const SLACK = 4;
const RUNAWAY_OUTPUT_SHARE = 0.1;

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
  /** For a language whose crashes name no cause: whether a sanitizer finds too deep a recursion. */
  readonly recursesTooDeep?: (input: string) => Promise<boolean>;
}

/** The simplest failing input found, with the program's run on it. */
export interface DiagnosedRun<Run extends Observation> extends FailedRun<Run> {
  readonly diagnosis?: Diagnosis;
  /** The input with its parts labelled; a large one is only described. */
  readonly inputInWords: string;
  /** Too large to show, so the reader should be offered the file. */
  readonly isLarge: boolean;
  /** The right plan, jumps or moves for the failing case; empty where they would not help. */
  readonly solutionInWords: string;
}

/** Shrinks a failure and finds its cause. Cancelling ends the search, and keeps what it has found. */
export async function investigate<Run extends Observation>(
  { judging, program, failure, limits, recursesTooDeep }: Inquiry<Run>,
  { signal, progress }: Supervisor,
): Promise<DiagnosedRun<Run>> {
  const original = { ...failure, cases: casesOf(new Analysis(judging.problem, failure.input)) };
  const lab = new Laboratory(judging, program, limits, recursesTooDeep);
  const investigation = new Investigation(lab, judging.diagnosing, original, progress);
  try {
    await conduct(investigation);
  } catch (error) {
    if (!signal.aborted) throw error;
    // It may have broken only the lowered limits.
    if (investigation.isRunaway) investigation.smallest = original;
  }

  const { smallest, diagnosis } = investigation;
  const { cases, input, run } = smallest;
  const isLarge = isLargeInput(input);
  // How the answer is reached is beside the point if it is only misprinted, or not printed.
  const isMoot = run.verdict === 'wrong layout' || (run.fault === 'missing' && run.caseIndex === 0);
  return {
    input,
    run,
    diagnosis,
    inputInWords: inputInWords(judging, input),
    isLarge,
    solutionInWords: isLarge || isMoot ? '' : solutionInWords(judging, cases, run.caseIndex),
  };
}

async function conduct<Case, Run extends Observation>(
  investigation: Investigation<Case, Run>,
): Promise<void> {
  const { lab, diagnosing, original, isRunaway } = investigation;
  const { seconds, outputMiB } = lab.fullLimits;
  const lower = (usual: number): void => {
    lab.usualLimits = {
      seconds: Math.min(seconds, Math.max(SHORTEST_SECONDS, SLACK * usual)),
      outputMiB: outputMiB * (original.run.verdict === 'output limit' ? RUNAWAY_OUTPUT_SHARE : 1),
    };
  };
  lower(isRunaway ? SHORTEST_SECONDS : original.run.seconds);

  if (original.run.verdict === 'wrong layout') {
    await investigation.isolate();
    await investigation.shrink();
    return;
  }
  await investigation.probe(() => findFileUse(lab, original));
  if (investigation.diagnosis) return;
  if (!isRunaway) return explainWrongResult(investigation);

  const trivial = await investigation.stage('timing a trivial input', PATIENCE.isolating, () =>
    lab.try([diagnosing.trivial], { seconds: TOTAL_SECONDS }),
  );
  if (!trivial) return;
  lower(trivial.run.seconds);
  await explainRunaway(investigation, trivial);
}

// Records a student's program on its counterexample, for the feedback to play.
import { UserError } from '../base/user-error';
import type { Counterexample } from '../judge/results';
import { Program } from '../judge/run/program';
import type { Runner } from '../judge/run/runner';
import { recordRun } from '../judge/trace/record';
import type { RunRecording } from '../judge/trace/recording';
import type { Task } from './tasks';

/** Each run is stored, and goes into a page. */
const MOST = { inputLength: 2000, seconds: 5, steps: 3000, jsonLength: 500_000 };

/** Undefined for a private test, a long input, or a language that cannot be recorded here. */
export async function ownRunOn(
  { input, test, isShrunk, isWithheld }: Counterexample,
  { tests, problem }: Task,
  { file, runner }: { file: string; runner: Runner },
  signal: AbortSignal,
): Promise<RunRecording | undefined> {
  const isPrivate = !isShrunk && tests.some(({ name, isPrivate }) => name === test && isPrivate);
  if (isWithheld || isPrivate || input.length > MOST.inputLength) return undefined;
  const program = await Program.compile(
    runner,
    { file, others: problem.includedWith?.(file) },
    signal,
  );
  try {
    const run = firstStepsOf(await recordRun(program, input, signal, MOST.seconds));
    return JSON.stringify(run).length <= MOST.jsonLength ? run : undefined;
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  } finally {
    await program.remove();
  }
}

function firstStepsOf(run: RunRecording): RunRecording {
  if (run.steps.length <= MOST.steps) return run;
  const message = 'Feedback holds only the first steps of a long run, so it stops here.';
  return { ...run, steps: run.steps.slice(0, MOST.steps), ending: { kind: 'cut', message } };
}

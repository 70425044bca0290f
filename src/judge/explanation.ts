// What is done once the verdict is known. None of it changes the verdict.
import type { Judging } from '../problems/common/judging/judging';
import type { Supervisor } from '../base/work';
import { investigate } from './diagnosis';
import type { Limits } from './options';
import type { Counterexample, Failure, Outcome } from './report';
import { undefinedBehaviour } from './risks';
import type { Program } from './run/program';
import { firstFinding, type SanitizerFinding } from './sanitizer';
import { Trial } from './trial';
import type { Warning } from './warning';
import { accountOf } from './wording';

export interface Evidence {
  readonly program: Program;
  readonly judging: Judging;
  readonly limits: Limits;
  readonly failure?: Failure;
  /** Those that the sanitizer should try. */
  readonly smallInputs: readonly string[];
}

export interface Explanation {
  readonly counterexample?: Counterexample;
  readonly warnings: readonly Warning[];
}

/** Shrinks and diagnoses a failure, and looks for undefined behaviour. Cancelling keeps what is found. */
export async function explain(evidence: Evidence, supervisor: Supervisor): Promise<Explanation> {
  const { program, judging, limits, failure, smallInputs } = evidence;
  const { signal } = supervisor;
  const unlessCancelled = (error: unknown): undefined => {
    if (!signal.aborted) throw error;
  };
  const trial = new Trial(program, judging, limits, signal);
  // The second build is compiled while the first is questioned.
  const building = program.sanitized(signal).catch(unlessCancelled);
  const recursesTooDeep = async (input: string): Promise<boolean> => {
    const build = await building;
    return Boolean(build && (await firstFinding(build, [input], signal))?.isRecursion);
  };
  const [built, investigated] = await Promise.allSettled([
    building,
    failure &&
      investigate(
        {
          judging,
          program: trial,
          failure: { input: failure.input, run: failure.outcome },
          limits,
          recursesTooDeep,
        },
        supervisor,
      ),
  ]);
  const sanitized = valueOf(built);
  const findings = valueOf(investigated);

  if (sanitized) supervisor.progress?.({ message: 'looking for undefined behaviour' });
  const inputs = [...(findings ? [findings.input] : []), ...smallInputs];
  const finding =
    sanitized && (await firstFinding(sanitized, inputs, signal).catch(unlessCancelled));
  await sanitized?.remove();
  const isCrash = findings?.run.verdict === 'runtime error' && finding?.input === findings.input;
  // That build's frames are larger, so only a real crash shows that the stack is too small.
  const isTrue = finding?.fault !== undefined && (isCrash || !finding.isStackOverflow);
  const warnings = isTrue ? [undefinedBehaviour(finding)] : [];
  if (!failure || !findings) return { warnings };

  const { input, run, ...told } = findings;
  const outcome = finding && isCrash ? located(run, finding) : run;
  const smallest = { test: failure.test, input, outcome };
  const account = accountOf(smallest, findings);
  return {
    warnings,
    counterexample: { ...smallest, ...told, isShrunk: input !== failure.input, account },
  };
}

/** Puts the sanitizer's fact in place of the guess in brackets. */
function located(crash: Outcome, { line, fault }: SanitizerFinding): Outcome {
  const message = fault
    ? `${crash.message.replace(/( \(.*\))?\.$/, '')} at line ${line}: ${fault}.`
    : `${crash.message.slice(0, -1)} at line ${line}.`;
  return { ...crash, message, crashLine: line };
}

function valueOf<Value>(settled: PromiseSettledResult<Value>): Value {
  if (settled.status === 'rejected') throw settled.reason;
  return settled.value;
}

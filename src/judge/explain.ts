// What is done once the verdict is known. None of it changes the verdict.
import type { Supervisor } from '../base/work';
import { type Findings, investigate } from './diagnosis';
import { type JudgeProblem, ProblemFault, type TestCase } from './problem';
import type { Counterexample, Diagnosis, RunResult, Warning } from './results';
import type { Program } from './run/program';
import { firstFinding, type SanitizerFinding } from './sanitizer';
import { JudgedProgram } from './verdict';
import { undefinedBehaviour } from './warnings';
import { inputInWords, isLargeInput } from './wording';

/** A run that did not pass. */
export interface Failure {
  readonly test: string;
  readonly testCase: TestCase;
  readonly result: RunResult;
  readonly isPrivate?: boolean;
  readonly isGenerated?: boolean;
}

interface Evidence {
  readonly program: Program;
  readonly judged: JudgedProgram;
  readonly problem: JudgeProblem;
  readonly failure?: Failure;
  /** Those that the sanitizer should try. */
  readonly smallInputs: readonly string[];
}

interface Explanation {
  readonly counterexample?: Counterexample;
  readonly warnings: readonly Warning[];
}

/** Shrinks and diagnoses a failure, and looks for undefined behaviour. Cancelling keeps what is found. */
export async function explain(evidence: Evidence, supervisor: Supervisor): Promise<Explanation> {
  const { program, judged, problem, failure, smallInputs } = evidence;
  const { signal } = supervisor;
  const unlessCancelled = (error: unknown): undefined => {
    if (!signal.aborted) throw error;
  };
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
        { ...failure, problem, program: judged, limits: judged.limits, recursesTooDeep },
        supervisor,
      ),
  ]);
  const sanitized = valueOf(built);
  const findings = failure && (await agreedOn(valueOf(investigated)!, failure, problem, signal));

  if (sanitized) supervisor.progress?.({ message: 'looking for undefined behaviour' });
  const inputs = [...(findings ? [findings.input] : []), ...smallInputs];
  const finding =
    sanitized && (await firstFinding(sanitized, inputs, signal).catch(unlessCancelled));
  await sanitized?.remove();
  const isCrash = findings?.result.verdict === 'runtime error' && finding?.input === findings.input;
  // That build's frames are larger, so only a real crash shows that the stack is too small.
  const isTrue = finding?.fault !== undefined && (isCrash || !finding.isStackOverflow);
  const warnings = isTrue ? [undefinedBehaviour(finding)] : [];
  if (!failure || !findings) return { warnings };

  const { input } = findings;
  const result = finding && isCrash ? located(findings.result, finding) : findings.result;
  const [isShrunk, isLarge] = [input !== failure.testCase.input, isLargeInput(input)];
  // How the answer is reached is beside the point if it is only misprinted, or not printed.
  const isMoot =
    result.verdict === 'wrong layout' || (result.fault === 'missing' && result.caseIndex === 0);
  return {
    warnings,
    counterexample: {
      ...findings,
      diagnosis: findings.diagnosis ?? (finding?.input === input ? overflowAt(finding) : undefined),
      ...{ test: failure.test, result, isShrunk, isLarge },
      restsOnGuess: problem.isGuessed && (isShrunk || failure.isGenerated),
      inputInWords: inputInWords(problem, input),
      solutionInWords:
        (!isLarge && !isMoot && problem.solutionInWords?.(input, result.caseIndex)) || '',
    },
  };
}

/** Shrinking may have come to an input on which the references disagree. That proves nothing. */
async function agreedOn(
  findings: Findings,
  { testCase, result }: Failure,
  problem: JudgeProblem,
  signal: AbortSignal,
): Promise<Findings> {
  try {
    if (findings.input !== testCase.input && !signal.aborted)
      await problem.crossCheck?.(findings.input, signal);
    return findings;
  } catch (error) {
    if (error instanceof ProblemFault) return { input: testCase.input, result };
    throw error;
  }
}

function overflowAt({ fault, line }: SanitizerFinding): Diagnosis | undefined {
  if (!fault?.startsWith('signed integer overflow')) return undefined;
  return {
    id: 'overflow',
    title: 'Integer overflow',
    message: `An integer overflows at line ${line} of your program.`,
    evidence: `On this input, a build with sanitizers stops there: ${fault}.`,
  };
}

/** Puts the sanitizer's fact in place of the guess in brackets. */
function located(crash: RunResult, { line, fault }: SanitizerFinding): RunResult {
  const message = fault
    ? `${crash.message.replace(/( \(.*\))?\.$/, '')} at line ${line}: ${fault}.`
    : `${crash.message.slice(0, -1)} at line ${line}.`;
  return { ...crash, message, crashLine: line };
}

function valueOf<Value>(settled: PromiseSettledResult<Value>): Value {
  if (settled.status === 'rejected') throw settled.reason;
  return settled.value;
}

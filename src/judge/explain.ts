// What is done once the verdict is known. None of it changes the verdict.
import type { Supervisor } from '../base/work';
import { coverageOf } from './coverage';
import { type Findings, investigate } from './diagnosis';
import { wasStopped } from './diagnosis/probe-runner';
import { findRepair } from './diagnosis/repairs';
import { type JudgeProblem, ProblemFault, type TestCase, unlessFault } from './problem';
import {
  type Counterexample,
  type Diagnosis,
  isRight,
  type RunResult,
  type Warning,
} from './results';
import type { Program } from './run/program';
import { firstFinding, type SanitizerFinding } from './sanitizer';
import { JudgedProgram } from './verdict';
import { undefinedBehaviour } from './warnings';
import { inputInWords, isLargeInput } from './wording';

/** A run that has lasted this share of its limit is diagnosed as if it had already run out of time. */
const EARLY_SHARE = 0.1;
const REPAIRED_SECONDS = 2;
/** Of these faults, the lines that run say nothing. */
const UNTRACED = ['varies', 'state-kept', 'reads-a-file', 'writes-a-file'];

/** A run that did not pass. */
export interface Failure {
  readonly test: string;
  readonly testCase: TestCase;
  readonly result: RunResult;
  readonly isPrivate?: boolean;
  readonly isGenerated?: boolean;
  /** An investigation that began while the program was still running. */
  readonly early?: Promise<Findings>;
}

interface Evidence {
  readonly program: Program;
  readonly judged: JudgedProgram;
  readonly problem: JudgeProblem;
  readonly failure?: Failure;
  /** Those that the sanitizer should try. */
  readonly smallInputs: readonly string[];
  /** Those of them on which it was right. */
  readonly passedInputs: readonly string[];
  readonly isMarking?: boolean;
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
  const building = program.guarded('sanitized', signal).catch(unlessCancelled);
  const recursesTooDeep = async (input: string): Promise<boolean> => {
    const build = await building;
    return Boolean(build && (await firstFinding(build, [input], signal))?.isRecursion);
  };
  const [built, investigated] = await Promise.allSettled([
    building,
    failure &&
      (failure.early ??
        investigate(
          { ...failure, problem, program: judged, limits: judged.limits, recursesTooDeep },
          supervisor,
        )),
  ]);
  const sanitized = valueOf(built);
  const findings = failure && (await agreedOn(valueOf(investigated)!, failure, problem, signal));

  if (sanitized) supervisor.progress?.({ message: 'looking for undefined behaviour' });
  const inputs = [
    ...(findings && !wasStopped(findings.result) ? [findings.input] : []),
    ...smallInputs,
  ];
  const finding =
    sanitized && (await firstFinding(sanitized, inputs, signal).catch(unlessCancelled));
  await sanitized?.remove();
  const isCrash = findings?.result.verdict === 'runtime error' && finding?.input === findings.input;
  // That build's frames are larger, so only a real crash shows that the stack is too small.
  const isTrue = finding?.fault !== undefined && (isCrash || !finding.isStackOverflow);
  const warnings = isTrue ? [undefinedBehaviour(finding)] : [];
  if (!failure || !findings) return { warnings };

  const { input, steps = [], passing = [] } = findings;
  const result = finding && isCrash ? located(findings.result, finding) : findings.result;
  const [isShrunk, isLarge] = [input !== failure.testCase.input, isLargeInput(input)];
  // How the answer is reached is beside the point if it is only misprinted, or not printed.
  const isMoot =
    result.verdict === 'wrong layout' || (result.fault === 'missing' && result.caseIndex === 0);
  const isTraced =
    !wasStopped(result) &&
    !signal.aborted &&
    !(findings.diagnosis && UNTRACED.includes(findings.diagnosis.id));
  const known = findings.diagnosis ?? (finding?.input === input ? overflowAt(finding) : undefined);
  const testCase = isShrunk
    ? { input, checkerArgs: failure.testCase.checkerArgs }
    : failure.testCase;
  const [repair, traced] = await Promise.allSettled([
    isTraced && !known
      ? findRepair(program.source, (text) => isRightAfter(text, testCase, evidence, signal)).catch(
          unlessCancelled,
        )
      : undefined,
    isTraced
      ? coverageOf(
          program,
          {
            failing: [input, ...steps.toReversed(), failure.testCase.input],
            // A test of many cases runs nearly every line, so it is used only for want of nearer inputs.
            passing:
              problem.cases && passing.length > 0
                ? passing
                : [...passing, ...evidence.passedInputs],
            isForLinesOnly: Boolean(evidence.isMarking),
            endsEarly: result.verdict === 'runtime error',
          },
          signal,
        ).catch(unlessCancelled)
      : undefined,
  ]);
  return {
    warnings,
    counterexample: {
      ...{ input, steps, nearestPassing: passing.at(0), ...valueOf(traced) },
      diagnosis: known ?? valueOf(repair),
      ...{ test: failure.test, result, isShrunk, isLarge },
      restsOnGuess: problem.isGuessed && (isShrunk || failure.isGenerated),
      inputInWords: inputInWords(problem, input),
      solutionInWords:
        (!isLarge && !isMoot && problem.solutionInWords?.(input, result.caseIndex)) || '',
    },
  };
}

/**
 * Waiting out a time limit and then timing the program would take twice as long as need be. So once
 * `running` has gone on for a while, the timing starts beside it, on another core. It is kept only
 * if the run does go over its limit.
 */
export async function withEarlyDiagnosis(
  running: Promise<RunResult>,
  testCase: TestCase,
  { program, judged: { limits }, problem }: Pick<Evidence, 'program' | 'judged' | 'problem'>,
  outer: AbortSignal,
): Promise<Pick<Failure, 'result' | 'early'>> {
  const unneeded = new AbortController();
  const signal = AbortSignal.any([outer, unneeded.signal]);
  const presumed: RunResult = {
    ...{
      verdict: 'time limit',
      fault: 'time limit',
      message: `It was still running after ${limits.seconds} s.`,
    },
    ...{ seconds: limits.seconds, cpuSeconds: null, memoryMiB: null },
    ...{ caseIndex: 0, expectedOutput: '', actualOutput: '', stderr: '' },
  };
  let early: Promise<Findings> | undefined;
  const timer = setTimeout(
    () => {
      early = investigate(
        {
          problem,
          testCase,
          limits,
          result: presumed,
          program: new JudgedProgram(program, problem, limits, signal),
        },
        { signal },
      );
      // Whoever explains the failure hears of an error.
      early.catch(() => undefined);
    },
    1000 * EARLY_SHARE * limits.seconds,
  );

  let result: RunResult | undefined;
  try {
    const ended = (result = await running);
    if (ended.verdict !== 'time limit') return { result };
    return {
      result,
      early: early?.then((found) =>
        found.result === presumed ? { ...found, result: ended } : found,
      ),
    };
  } finally {
    clearTimeout(timer);
    if (result?.verdict !== 'time limit') {
      unneeded.abort();
      await Promise.allSettled([early]);
    }
  }
}

async function isRightAfter(
  text: string,
  testCase: TestCase,
  { program, problem, judged }: Evidence,
  signal: AbortSignal,
): Promise<boolean> {
  const repaired = await program.rebuilt(text, signal);
  try {
    if (!repaired || repaired.compileError) return false;
    const limits = { ...judged.limits, seconds: Math.min(judged.limits.seconds, REPAIRED_SECONDS) };
    const result = await new JudgedProgram(repaired, problem, limits, signal)
      .judge(testCase)
      .catch(unlessFault);
    return result !== undefined && isRight(result);
  } finally {
    await repaired?.remove();
  }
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
      await problem.crossCheck?.(findings.input, signal, findings.result);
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

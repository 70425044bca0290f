// What is done once the verdict is known. None of it changes the verdict.
import type { Supervisor } from '../base/work';
import { type Findings, investigate } from './diagnosis';
import { wasStopped } from './diagnosis/probe-runner';
import type { JudgeProblem, TestCase } from './problem';
import type { Counterexample, RunResult, Warning } from './results';
import type { Program } from './run/program';
import { firstFinding, type SanitizerFinding } from './sanitizer';
import type { JudgedProgram } from './verdict';
import { undefinedBehaviour } from './warnings';
import { inputInWords, isLargeInput } from './wording';

/** A run that has lasted this share of its limit is diagnosed as if it had already run out of time. */
const EARLY_SHARE = 0.1;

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
  readonly judged: JudgedProgram;
  readonly failure?: Failure;
  /** Those that the sanitizer should try. */
  readonly smallInputs: readonly string[];
  /** The program, built with sanitizers. */
  readonly sanitized: Promise<Program | undefined>;
}

export interface Explanation {
  readonly counterexample?: Counterexample;
  readonly warnings: readonly Warning[];
  /** What a sanitizer found on the counterexample's input. */
  readonly finding?: SanitizerFinding;
  /** Small inputs on which the program was right, those most like the counterexample first. */
  readonly passing?: readonly string[];
}

/** Shrinks and diagnoses a failure, and looks for undefined behaviour. Cancelling keeps what is found. */
export async function explain(evidence: Evidence, supervisor: Supervisor): Promise<Explanation> {
  const { judged, failure, smallInputs, sanitized } = evidence;
  const { problem, limits } = judged;
  const { signal } = supervisor;
  const findingOn = async (inputs: readonly string[]): Promise<SanitizerFinding | undefined> => {
    try {
      const build = await sanitized;
      return build && (await firstFinding(build, inputs, signal));
    } catch (error) {
      if (!signal.aborted) throw error;
      return undefined;
    }
  };
  const findings =
    failure &&
    (await (failure.early ??
      investigate(
        { ...failure, problem, program: judged, limits, findingOn: (input) => findingOn([input]) },
        supervisor,
      )));

  if (judged.program.hasSanitizers)
    supervisor.progress?.({ message: 'looking for undefined behaviour' });
  // What a sanitizer finds on an input that may be illegal says nothing of the program.
  const isDoubted = findings && problem.doubtAbout?.(findings.input) !== undefined;
  const sure = isDoubted ? undefined : findings?.input;
  const first = sure !== undefined && !wasStopped(findings!.result) ? [sure] : [];
  const anyFinding = await findingOn([...first, ...smallInputs]);
  const finding = anyFinding?.input === sure ? anyFinding : undefined;
  const isCrash = finding !== undefined && findings?.result.verdict === 'runtime error';
  // That build's frames are larger, so only a real crash shows that the stack is too small.
  const isTrue = anyFinding?.fault !== undefined && (isCrash || !anyFinding.isStackOverflow);
  const warnings = isTrue ? [undefinedBehaviour(anyFinding)] : [];
  if (!failure || !findings) return { warnings };

  const result =
    isCrash && sure === findings.input ? located(findings.result, finding) : findings.result;
  return {
    warnings,
    finding: isTrue ? finding : undefined,
    passing: findings.passing,
    counterexample: counterexampleOf({ ...findings, result }, failure, problem),
  };
}

function counterexampleOf(
  findings: Findings,
  failure: Failure,
  problem: JudgeProblem,
): Counterexample {
  const { input, result, diagnosis, steps = [], passing = [] } = findings;
  const isShrunk = input !== failure.testCase.input;
  const isLarge = isLargeInput(input);
  // How the answer is reached is beside the point if it is only misprinted, or not printed.
  const isMoot =
    result.verdict === 'wrong layout' || (result.fault === 'missing' && result.caseIndex === 0);
  return {
    test: failure.test,
    input,
    result,
    diagnosis,
    steps,
    nearestPassing: passing.at(0),
    isShrunk,
    isLarge,
    restsOnGuess: problem.doubtAbout?.(input) !== undefined,
    inputInWords: inputInWords(problem, input),
    solutionInWords:
      (!isLarge && !isMoot && problem.solutionInWords?.(input, result.caseIndex)) || '',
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
  judged: JudgedProgram,
  outer: AbortSignal,
): Promise<Pick<Failure, 'result' | 'early'>> {
  const { problem, limits } = judged;
  const unneeded = new AbortController();
  const signal = AbortSignal.any([outer, unneeded.signal]);
  const presumed = presumedTimeLimit(limits.seconds);
  let early: Promise<Findings> | undefined;
  const begin = (): void => {
    early = investigate(
      { problem, testCase, limits, result: presumed, program: judged.with({ signal }) },
      { signal },
    );
    // Whoever explains the failure hears of an error.
    early.catch(() => undefined);
  };
  const timer = setTimeout(begin, 1000 * EARLY_SHARE * limits.seconds);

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

function presumedTimeLimit(seconds: number): RunResult {
  return {
    verdict: 'time limit',
    fault: 'time limit',
    message: `It was still running after ${seconds} s.`,
    seconds,
    cpuSeconds: null,
    memoryMiB: null,
    caseIndex: 0,
    expectedOutput: '',
    actualOutput: '',
    stderr: '',
  };
}

/** Puts the sanitizer's fact in place of the guess in brackets. */
function located(crash: RunResult, { line, fault }: SanitizerFinding): RunResult {
  const message = fault
    ? `${crash.message.replace(/( \([^(]*\))?\.$/, '')} at line ${line}: ${fault}.`
    : `${crash.message.slice(0, -1)} at line ${line}.`;
  return { ...crash, message, crashLine: line };
}

/** The first failure, unless a shorter one of its verdict will make a better counterexample. */
export function simplestOf(
  failures: readonly Failure[],
  problem: JudgeProblem,
): Failure | undefined {
  const first = failures.at(0);
  if (!first || problem.cases) return first;
  return failures
    .filter(({ result }) => result.verdict === first.result.verdict)
    .reduce((best, each) =>
      each.testCase.input.length < best.testCase.input.length ? each : best,
    );
}

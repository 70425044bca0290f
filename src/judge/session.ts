// The judging of one program: which tests run, what counts as a failure, and what is only a warning.
import { availableParallelism } from 'node:os';
import { hashOf } from '../base/node/hash';
import type { Job } from '../base/rpc/connection';
import { counted } from '../base/text/words';
import { UserError } from '../base/user-error';
import { wasStopped } from './diagnosis/probe-runner';
import { explain, type Failure, simplestOf, withEarlyDiagnosis } from './explain';
import { type Limits, limitsFor } from './limits';
import { locate } from './locate';
import { type ProbedProgram, withProbes } from './locate/instrument';
import {
  type JudgeProblem,
  ProblemFault,
  type Test,
  type TestCase,
  type TestRules,
} from './problem';
import {
  type Counterexample,
  countsOf,
  isFailure,
  type JudgeEvent,
  type Report,
  type RunResult,
  type Skipped,
  type TestResult,
  verdictOf,
  type Warning,
  withheld,
  withheldResult,
} from './results';
import { Program, type ProgramSource } from './run/program';
import { Runner } from './run/runner';
import { Search } from './search';
import { JudgedProgram } from './verdict';
import {
  assignmentFault,
  compilerWarnings,
  NOTHING_TO_TRY,
  slowWarning,
  usageWarnings,
} from './warnings';

/** The tests that a build with sanitizers is run on. */
const SMALL_TESTS = { count: 12, characters: 50_000 };
/** The passed tests that a changed copy of the program must still pass. */
const PASSED_TESTS = { count: 30, characters: 5000 };
/** How long to look for a failure that may be shown, when only private tests have failed. */
const PUBLIC_SEARCH_SECONDS = 5;
/** A limit that was measured on the given tests says little about a generated input longer than this. */
const MAX_TIMED_CHARACTERS = 200;
const PLACE_SECONDS = 8;

const FAILED_EARLIER = 'An earlier test failed.';

export interface SessionOptions extends ProgramSource {
  /** The user's own. */
  readonly limits?: Partial<Limits>;
  /** The groups of tests that the program does not take on. */
  readonly skippedGroups?: readonly string[];
  /** How long to look for the place of a fault. With 0, no change to the program is tried. */
  readonly placeSeconds?: number;
  /** For marking: a failure skips no other test, and no part of a private test is shown. */
  readonly runsEveryTest?: boolean;
  readonly hidesPrivateTests?: boolean;
}

/** Tests a program, searches on if it passes, and explains the result. It leaves nothing behind. */
export async function judge(
  session: TestSession,
  tests: readonly Test[],
  searchSeconds = session.problem.searchSeconds ?? 0,
): Promise<Report> {
  try {
    const { verdict } = await session.test(tests);
    // An assignment may have a format and a reference, and no tests yet.
    if (verdict === 'accepted' || tests.length === 0) await session.search(searchSeconds);
    return await session.explain();
  } finally {
    await session.close();
  }
}

export class TestSession {
  private compiled: Promise<Program> | undefined;
  private program: Program | undefined;
  private judged: JudgedProgram | undefined;
  private readonly results: TestResult[] = [];
  private readonly failures: Failure[] = [];
  private readonly warnings: Warning[] = [];
  private readonly smallInputs: string[] = [];
  private readonly passedTests: TestCase[] = [];
  private searching: Search | undefined;
  /** Other builds of the program, which are made while it runs. */
  private probed: Promise<ProbedProgram | undefined> | undefined;
  private sanitized: Promise<Program | undefined> | undefined;
  private warming: Promise<unknown> | undefined;
  private readonly closing = new AbortController();
  private isTimeLimitKnown: boolean;
  /**
   * A test ran out of time after an earlier failure. The rest are skipped, as measuring the time
   * limit can take minutes.
   */
  private isSlowAfterFailure = false;
  /** The rules of the tests that are skipped, as the program was too slow on one of them. */
  private readonly tooSlowFor = new Set<TestRules>();

  /** Sessions may share a runner, a problem and its tests, and run at the same time. */
  constructor(
    readonly problem: JudgeProblem,
    private readonly options: SessionOptions,
    private readonly runner: Runner,
    private readonly job: Job<JudgeEvent>,
  ) {
    this.isTimeLimitKnown = !this.hasMeasuredLimit;
  }

  /** Compiles the program, if that is still to do, and runs some tests. Rejects if cancelled. */
  test(tests: readonly Test[]): Promise<Report> {
    return this.withProgram(async (judged) => {
      const { job } = this;
      const turnOf = ({ rules }: Test): number => rules?.turn ?? 0;
      for (const [index, test] of tests.toSorted((a, b) => turnOf(a) - turnOf(b)).entries()) {
        const { name, group } = test;
        job.signal.throwIfAborted();
        job.progress({
          message: `test ${index + 1} of ${tests.length}: ${name}`,
          fraction: index / tests.length,
        });
        job.emit({ type: 'started', name });
        const result = { name, group, ...(await this.runTest(judged, test)) };
        this.results.push(result);
        job.emit({ type: 'finished', result });
      }
    });
  }

  /** Tries generated inputs until one fails, or the time is up. */
  search(seconds: number, cores = availableParallelism()): Promise<Report> {
    return this.withProgram(async (judged) => {
      const { problem, job } = this;
      if (!problem.generate && seconds === Infinity) this.warn(NOTHING_TO_TRY);
      if (!problem.generate || seconds === 0) return;
      const search = (this.searching ??= this.newSearch(judged, cores));
      await search.run(seconds, cores, job.signal, () =>
        job.progress({
          message: `looking: ${counted(countsOf(this.results).passed + search.passed, 'input')} passed`,
        }),
      );
      if (search.failure && !this.failures.includes(search.failure))
        this.failures.push(search.failure);
    });
  }

  /** Whether `explain` could add anything. */
  get canExplain(): boolean {
    const { program, failures } = this;
    return Boolean(
      program &&
      !program.compileError &&
      (failures.length > 0 || program.hasSanitizers || this.searching?.doubted),
    );
  }

  /** Adds the counterexample, its diagnosis, its places and more warnings. Cancelling keeps what is found. */
  async explain(): Promise<Report> {
    const { judged, problem, smallInputs, options, job } = this;
    const report = this.report();
    if (!judged) return report;
    const isHidden = (failure?: Failure): boolean =>
      Boolean(failure?.isPrivate && options.hidesPrivateTests);
    if (this.failures.length > 0 && this.failures.every(isHidden))
      await this.findPublicFailure(judged);
    const shown = this.failures.filter((failure) => !isHidden(failure));
    const doubted = this.failures.length === 0 ? this.searching?.doubted : undefined;
    const failure = doubted ?? simplestOf(shown.length > 0 ? shown : this.failures, problem);

    this.sanitized ??= this.inBackground((signal) => judged.program.guarded('sanitized', signal));
    const explanation = await explain(
      { judged, failure, smallInputs, sanitized: this.sanitized },
      job,
    );
    const warnings = [
      ...report.warnings,
      ...explanation.warnings.map((warning) =>
        isHidden(failure) ? { ...warning, input: undefined } : warning,
      ),
    ];
    const { counterexample } = explanation;
    if (!failure || !counterexample) return { ...report, warnings };
    // Shrinking may have come to an input that is surely allowed.
    const guess = doubted && problem.doubtAbout?.(counterexample.input);
    if (guess) return { ...report, warnings, question: { guess, counterexample } };
    const reportWith = (found: Counterexample): Report => ({
      ...report,
      verdict: doubted ? found.result.verdict : report.verdict,
      warnings,
      counterexample: isHidden(failure) ? withheld(found) : found,
    });
    job.emit({ type: 'explained', report: reportWith(counterexample) });
    // A diagnosis quotes outputs, so a private failure is used only if all of it is withheld.
    const others = (shown.length > 0 ? shown : this.failures).filter((other) => other !== failure);
    job.progress({ message: 'looking for the place of the fault' });
    const request = {
      ...explanation,
      judged,
      counterexample,
      failures: [failure, ...others],
      passedTests: this.passedTests,
      seconds: options.placeSeconds ?? PLACE_SECONDS,
      isMarking: options.runsEveryTest,
    };
    return reportWith(await locate(request, job.signal));
  }

  async close(): Promise<void> {
    this.closing.abort();
    await Promise.allSettled(this.failures.map(({ early }) => early));
    const [probed, sanitized] = await Promise.all([this.probed, this.sanitized, this.warming]);
    await Promise.all([this.program, probed?.program, sanitized].map((each) => each?.remove()));
  }

  /** A build that is cancelled, or fails, is done without. */
  private inBackground<Result>(
    build: (signal: AbortSignal) => Promise<Result>,
  ): Promise<Result | undefined> {
    return build(AbortSignal.any([this.job.signal, this.closing.signal])).catch(() => undefined);
  }

  private newSearch(judged: JudgedProgram, cores: number): Search {
    const { problem, options } = this;
    // On one core, the time for another build is better spent on runs.
    this.probed =
      cores > 1
        ? this.inBackground((signal) => withProbes(judged.program, signal))
        : Promise.resolve(undefined);
    return new Search({
      problem,
      judged,
      probed: this.probed,
      tests: [...this.passedTests],
      isWanted: ({ isPrivate, group }) =>
        !(isPrivate && options.hidesPrivateTests) && !this.skips(group),
      judge: async (testCase, signal) => {
        const isLenient = this.hasMeasuredLimit && testCase.input.length > MAX_TIMED_CHARACTERS;
        if (this.hasMeasuredLimit && !isLenient) return this.run(judged, testCase);
        const result = await judged.judge(testCase, { signal });
        return isLenient && wasStopped(result) ? undefined : result;
      },
      onPass: ({ input }, result) => {
        if (input.length > MAX_TIMED_CHARACTERS / 10)
          this.keepIfSmall(input, result, 2 * SMALL_TESTS.count);
      },
      onFault: (fault) => {
        if (!this.warnings.some(({ id }) => id === 'assignment')) this.warn(assignmentFault(fault));
      },
    });
  }

  private get hasMeasuredLimit(): boolean {
    return (
      this.problem.measureTimeLimit !== undefined && this.options.limits?.seconds === undefined
    );
  }

  private async withProgram(work: (judged: JudgedProgram) => Promise<void>): Promise<Report> {
    const { problem, options, job } = this;
    try {
      const others = [...(options.others ?? []), ...(problem.includedWith?.(options.file) ?? [])];
      if (!this.compiled) job.progress({ message: 'compiling' });
      // Marking has no core to spare.
      if (!options.runsEveryTest)
        this.warming ??= this.inBackground(async (signal) => problem.warmUp?.(signal));
      this.program = await (this.compiled ??= Program.compile(
        this.runner,
        { ...options, others },
        job.signal,
      ));
      if (!this.program.compileError) {
        this.judged ??= new JudgedProgram(
          this.program,
          problem,
          limitsFor(problem, options.limits),
          job.signal,
        );
        await work(this.judged);
      }
      return this.report();
    } catch (error) {
      if (job.signal.aborted) job.emit({ type: 'cancelled', report: this.report() });
      throw error;
    }
  }

  private report(): Report {
    const { program, judged, results, failures, searching } = this;
    const searched = searching?.passed ?? 0;
    const compileError = program?.compileError;
    return {
      verdict: compileError
        ? 'compile error'
        : verdictOf([
            ...results,
            ...failures.map(({ result }) => result),
            ...(searched > 0 ? [{ verdict: 'accepted' } as const] : []),
          ]),
      compileError,
      tests: [...results],
      searched,
      unchecked: searching?.unchecked || undefined,
      reach: searching?.reach,
      reference: this.problem.referenceName,
      warnings: [
        ...(program?.warnings ?? []),
        ...(program && this.problem.takesOneFile ? program.secondFileWarnings : []),
        ...(program && failures.length > 0 ? compilerWarnings(program.compilerWarnings) : []),
        ...(this.problem.warnings ?? []),
        ...this.warnings,
        ...(judged ? usageWarnings(results, judged, this.problem, this.isTimeLimitKnown) : []),
      ],
      byHand: program?.byHand ?? [],
    };
  }

  private async runTest(judged: JudgedProgram, test: Test): Promise<RunResult | Skipped> {
    const reason = this.reasonToSkip(test);
    if (reason) return { verdict: 'skipped', message: reason };
    const testCase = await test.load(this.job.signal).catch((error) => {
      if (error instanceof UserError && !(error instanceof ProblemFault)) return error.message;
      throw error;
    });
    if (typeof testCase === 'string') return { verdict: 'skipped', message: testCase };

    const { name, isPrivate, isGenerated } = test;
    const isHidden = isPrivate && this.options.hidesPrivateTests;
    const isMoot = this.failures.length > 0 && this.hasMeasuredLimit && !this.options.runsEveryTest;
    const running = isMoot ? judged.judge(testCase) : this.run(judged, testCase);
    const { result, early } = this.diagnosesEarly(test)
      ? await withEarlyDiagnosis(running, testCase, judged, this.job.signal)
      : { result: await running };
    if (isMoot && result.verdict === 'time limit') {
      this.isSlowAfterFailure = true;
      return { verdict: 'skipped', message: FAILED_EARLIER };
    }
    if (testCase.warning) this.warn(testCase.warning);
    if (result.verdict === 'time limit' && test.rules) {
      if (test.rules.onTimeLimit !== 'warn') this.tooSlowFor.add(test.rules);
      this.warn(
        slowWarning(name, isHidden ? undefined : testCase.input, this.problem, judged.limits),
      );
      return {
        verdict: 'skipped',
        message: `It took more than ${judged.limits.seconds} s, which here is only a warning.`,
      };
    }
    if (isFailure(result))
      this.failures.push({ test: name, testCase, result, isPrivate, isGenerated, early });
    if (!test.isLarge && !isHidden) this.keepIfSmall(testCase.input, result);
    if (
      !isFailure(result) &&
      testCase.input.length <= PASSED_TESTS.characters &&
      this.passedTests.length < PASSED_TESTS.count
    )
      this.passedTests.push(testCase);
    const hashed =
      this.options.runsEveryTest && result.verdict.startsWith('wrong')
        ? { ...result, outputHash: hashOf(result.actualOutput).slice(0, 16) }
        : result;
    return isHidden ? withheldResult(hashed) : hashed;
  }

  /** Only where this test would be the one explained, and the user is waiting for just this program. */
  private diagnosesEarly({ rules }: Test): boolean {
    const isFirst = this.failures.length === 0 && !rules && !this.hasMeasuredLimit;
    return isFirst && !this.options.runsEveryTest && availableParallelism() > 1;
  }

  /** The counterexample should not wait for slow tests that can add little to a known failure. */
  private reasonToSkip({ group, isLarge, rules }: Test): string | undefined {
    if (this.skips(group)) return `It is ${group} data, which this program does not take on.`;
    if (rules && this.tooSlowFor.has(rules))
      return 'It was too slow on another input of this kind.';
    if (this.options.runsEveryTest) return undefined;
    if (this.failures.some(({ result }) => wasStopped(result)))
      return 'An earlier test went over a limit.';
    return (isLarge && this.failures.length > 0) || this.isSlowAfterFailure
      ? FAILED_EARLIER
      : undefined;
  }

  /** Measuring a time limit runs every accepted submission, so it waits until a program needs it. */
  private async run(judged: JudgedProgram, testCase: TestCase): Promise<RunResult> {
    for (;;) {
      const { seconds } = judged.limits;
      const result = await judged.judge(testCase);
      if (result.verdict !== 'time limit' || !this.hasMeasuredLimit) return result;
      this.job.progress({ message: 'timing the accepted submissions, to find the time limit' });
      const measured = await this.problem.measureTimeLimit!(
        testCase.input,
        seconds,
        this.job.signal,
      );
      this.isTimeLimitKnown = measured <= seconds;
      if (this.isTimeLimitKnown) return result;
      judged.limits = { ...judged.limits, seconds: measured };
    }
  }

  /** The verdict stays as the tests gave it: this only finds something that may be shown. */
  private async findPublicFailure(judged: JudgedProgram): Promise<void> {
    const { problem, failures, job } = this;
    const hasRun = new Set(this.results.map(({ name }) => name));
    const isTried = (test: Test): boolean =>
      !test.isPrivate && !test.rules && !hasRun.has(test.name) && !this.skips(test.group);
    for (const test of problem.tests().filter(isTried)) {
      const testCase = await test.load(job.signal);
      const result = await judged.judge(testCase);
      if (isFailure(result)) return void failures.push({ test: test.name, testCase, result });
    }
    if (problem.searchSeconds) await this.search(PUBLIC_SEARCH_SECONDS, 1);
  }

  private skips(group = ''): boolean {
    return this.options.skippedGroups?.includes(group) ?? false;
  }

  private keepIfSmall(input: string, result: RunResult, most = SMALL_TESTS.count): void {
    if (
      input.length > SMALL_TESTS.characters ||
      this.smallInputs.length >= most ||
      wasStopped(result)
    )
      return;
    this.smallInputs.push(input);
  }

  private warn(warning: Warning): void {
    if (!this.warnings.some(({ message }) => message === warning.message))
      this.warnings.push(warning);
  }
}

import { randomInt } from 'node:crypto';
import { LARGEST_SEED } from '../problems/common/judging/presets';
import { UserError } from '../base/user-error';
import { counted } from '../base/text/words';
import type { Job } from '../base/rpc/connection';
import { inputInWords } from './diagnosis';
import { explain } from './explanation';
import type {
  Failure,
  JudgeEvent,
  JudgeRequest,
  Outcome,
  Report,
  Skipped,
  TestRequest,
  TestResult,
  TestSummary,
} from './report';
import { compilerWarnings, MARKED_OUTPUT, Peaks, slowWarning } from './risks';
import { Program } from './run/program';
import type { Runner } from './run/runner';
import { Suite, type TestInput, type TestTraits } from './suite';
import { Trial } from './trial';
import type { Warning } from './warning';

/** The tests that a build with sanitizers is run on. */
const SMALL_TESTS = { count: 12, characters: 50_000 };

/** Tests a program and explains the result. It leaves nothing behind. */
export async function judge(
  request: JudgeRequest,
  runner: Runner,
  job: Job<JudgeEvent>,
): Promise<Report> {
  const session = new TestSession(request, runner, job);
  try {
    await session.test();
    return await session.explain();
  } finally {
    await session.close();
  }
}

/** The judging of one program: which tests run, what counts as a failure, and what is only a warning. */
export class TestSession {
  private program: Program | undefined;
  private readonly totals = { passed: 0, failed: 0, skipped: 0 };
  private readonly summaries: TestSummary[] = [];
  private readonly warnings: Warning[] = [];
  private readonly peaks = new Peaks();
  private readonly smallInputs: string[] = [];
  private firstFailure: Failure | undefined;
  private isOverLimit = false;
  private isSlowWhenDense = false;

  /** Sessions may share a runner and a suite, and run at the same time. */
  constructor(
    private readonly request: JudgeRequest,
    private readonly runner: Runner,
    private readonly job: Job<JudgeEvent>,
    private readonly suite = new Suite(request.problem),
  ) {}

  /** Compiles the program and runs its tests, which settles the verdict. Rejects if cancelled. */
  async test(): Promise<Report> {
    const { request, job } = this;
    try {
      job.progress({ message: 'compiling' });
      this.program = await Program.compile(this.runner, request, job.signal);
      if (this.program.compileError) return this.report();
      const trial = new Trial(this.program, this.suite.judging, request.limits, job.signal);
      await this.runAll(trial);
      if (request.keepLooking && !this.firstFailure) await this.keepLooking(trial);
      return this.report();
    } catch (error) {
      if (job.signal.aborted) job.emit({ type: 'cancelled', report: this.report() });
      throw error;
    }
  }

  /** After `test`: whether `explain` could add anything. */
  get canExplain(): boolean {
    const { program, firstFailure } = this;
    if (!program || program.compileError) return false;
    return firstFailure !== undefined || program.hasSanitizers;
  }

  /** After `test`: adds the counterexample, its diagnosis and more warnings. Cancelling keeps what is found. */
  async explain(): Promise<Report> {
    const { program, firstFailure: failure, smallInputs } = this;
    const report = this.report();
    if (!program || report.compileError) return report;
    const evidence = {
      program,
      judging: this.suite.judging,
      limits: this.request.limits,
      failure,
      smallInputs,
    };
    const { counterexample, warnings } = await explain(evidence, this.job);
    return { ...report, counterexample, warnings: [...report.warnings, ...warnings] };
  }

  async close(): Promise<void> {
    await this.program?.remove();
  }

  private report(): Report {
    const { program, firstFailure, totals } = this;
    const compileError = program?.compileError;
    const unfailed = totals.passed > 0 ? 'accepted' : 'skipped';
    return {
      ...totals,
      verdict: compileError ? 'compile error' : (firstFailure?.outcome.verdict ?? unfailed),
      compileError,
      tests: [...this.summaries],
      warnings: [
        ...(program?.warnings ?? []),
        ...(program && firstFailure ? compilerWarnings(program.compilerWarnings) : []),
        ...this.warnings,
        ...this.peaks.warnings(this.request.limits),
      ],
      byHand: program?.byHand ?? [],
    };
  }

  private async runAll(trial: Trial): Promise<void> {
    const { job } = this;
    const tests = this.suite.inTurn(this.request.tests);
    for (const [index, test] of tests.entries()) {
      const { name } = test;
      job.progress({
        message: `test ${index + 1} of ${tests.length}: ${name}`,
        fraction: index / tests.length,
      });
      job.emit({ type: 'started', name });
      const result = await this.run(test, trial);
      const { cpuSeconds = null, memoryMiB = null } = result.verdict === 'skipped' ? {} : result;
      this.summaries.push({
        name,
        group: result.group,
        verdict: result.verdict,
        cpuSeconds,
        memoryMiB,
      });
      job.emit({ type: 'finished', result });
    }
  }

  /** Ends only with a failure, or by being cancelled. */
  private async keepLooking(trial: Trial): Promise<void> {
    const names = this.suite.seeded(this.request);
    for (;;) {
      const seed = randomInt(LARGEST_SEED);
      for (const name of names) {
        this.job.progress({ message: `looking: ${counted(this.totals.passed, 'input')} passed` });
        await this.run({ kind: 'built-in', name, seed }, trial, `${name} (seed ${seed})`);
        if (this.firstFailure) return;
      }
    }
  }

  private async run(test: TestRequest, trial: Trial, name = test.name): Promise<TestResult> {
    this.job.signal.throwIfAborted();
    const traits = this.suite.traitsOf(test);
    const input = await this.inputOf(test, traits);
    const outcome =
      'text' in input ? this.weigh(name, input, await trial.run(input), traits) : input;
    const { verdict } = outcome;
    this.totals[verdict === 'accepted' ? 'passed' : verdict === 'skipped' ? 'skipped' : 'failed']++;
    const result = { name, group: traits.group, ...outcome };
    this.peaks.note(result);
    return result;
  }

  private async inputOf(test: TestRequest, traits: TestTraits): Promise<TestInput | Skipped> {
    const reason = this.reasonToSkip(test, traits);
    if (reason) return { verdict: 'skipped', message: reason };
    try {
      return await this.suite.inputOf(test, this.request.limits, this.job.signal);
    } catch (error) {
      if (error instanceof UserError) return { verdict: 'skipped', message: error.message };
      throw error;
    }
  }

  /** The counterexample should not wait for slow tests that can add little to a known failure. */
  private reasonToSkip(
    { kind }: TestRequest,
    { group, isDensest }: TestTraits,
  ): string | undefined {
    const { easyOnly, runsEveryTest } = this.request;
    if (easyOnly && group === 'hard' && kind !== 'built-in')
      return 'It is hard data, and the program is for the easy data.';
    if (isDensest && this.isSlowWhenDense) return 'It was too slow on another dense input.';
    if (runsEveryTest) return undefined;
    if (this.isOverLimit) return 'An earlier test went over a limit.';
    if (this.firstFailure && group === 'hard' && kind === 'built-in')
      return 'An earlier test failed.';
    return undefined;
  }

  /** Decides what an outcome means for the program. */
  private weigh(
    name: string,
    input: TestInput,
    outcome: Outcome,
    traits: TestTraits,
  ): Outcome | Skipped {
    const { limits } = this.request;
    const { text, warning } = input;
    const { verdict } = outcome;
    if (warning) this.warnings.push(warning);
    if (outcome.isMarked && !this.warnings.includes(MARKED_OUTPUT))
      this.warnings.push(MARKED_OUTPUT);
    if (verdict === 'time limit' && traits.slownessOnlyWarns) {
      this.isSlowWhenDense ||= traits.isDensest;
      this.warnings.push(slowWarning(name, text, inputInWords(this.suite.judging, text), limits));
      return {
        verdict: 'skipped',
        message: `It took more than ${limits.seconds} s, which here is only a warning.`,
      };
    }
    if (verdict !== 'accepted') this.firstFailure ??= { test: name, input: text, outcome };
    this.isOverLimit ||=
      verdict === 'time limit' || verdict === 'output limit' || verdict === 'memory limit';
    const isSmall = traits.group === 'easy' && text.length <= SMALL_TESTS.characters;
    if (isSmall && this.smallInputs.length < SMALL_TESTS.count) this.smallInputs.push(text);
    return outcome;
  }
}

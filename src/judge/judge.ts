import { randomInt } from 'node:crypto';
import { suiteOf, testInput } from '../analysis/generate';
import type { Judging } from '../core/judging/judging';
import { LARGEST_SEED } from '../core/judging/presets';
import { Refusal } from '../core/refusal';
import { counted } from '../core/text/words';
import { judgingOf } from '../problems/judging-registry';
import type { Job } from '../worker/channel/messages';
import { hitLimit, minimise } from './minimise';
import { Program } from './program';
import type { Failure, JudgeRequest, News, Report, TestRequest, TestResult } from './report';
import { Scratch } from './scratch';
import { inputOf } from './test-inputs';
import { type Trial, trialOf } from './trial';
import { accountOf } from './wording';

/** Compiles a program, runs its tests and shrinks the first failure. It leaves nothing behind. */
export async function judge(request: JudgeRequest, job: Job): Promise<Report> {
  const scratch = new Scratch(job.signal);
  try {
    job.progress({ message: 'compiling' });
    const program = await Program.prepare(request.file, scratch, request.commands);
    const compileError = await program.compile();
    if (compileError) return { compileError, passed: 0, failed: 0, skipped: 0 };
    return await new Hearing(request, program, job).conduct();
  } finally {
    scratch.remove();
  }
}

/** The tests of one compiled program. */
class Hearing {
  private readonly judging: Judging;
  private readonly trial: Trial;
  private readonly totals = { passed: 0, failed: 0, skipped: 0 };
  private firstFailure: Failure | undefined;
  private isOverLimit = false;

  constructor(
    private readonly request: JudgeRequest,
    program: Program,
    private readonly job: Job,
  ) {
    this.judging = judgingOf(request.problem);
    this.trial = trialOf(program, this.judging);
  }

  async conduct(): Promise<Report> {
    const { request, job } = this;
    for (const [index, test] of request.tests.entries()) {
      const message = `test ${index + 1} of ${request.tests.length}: ${test.name}`;
      const fraction = index / request.tests.length;
      job.progress({ message, fraction, news: { started: test.name } satisfies News });
      job.progress({ message, fraction, news: { finished: await this.run(test) } satisfies News });
    }
    if (request.keepLooking && !this.firstFailure) await this.keepLooking();
    if (!this.firstFailure) return this.totals;

    const smallest = await minimise(
      this.firstFailure,
      this.judging,
      this.trial,
      request.limits,
      job,
    );
    const isShrunk = smallest !== this.firstFailure;
    return {
      ...this.totals,
      counterexample: { ...smallest, isShrunk, account: accountOf(smallest) },
    };
  }

  private async run(test: TestRequest): Promise<TestResult> {
    const { name } = test;
    const { limits } = this.request;
    let input: string;
    try {
      this.refuseIfPointless(test);
      input = await inputOf(test, this.judging, limits, this.job.checkpoint);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.totals.skipped++;
      return { name, verdict: 'skipped', message: error.message };
    }

    const outcome = await this.trial(input, limits);
    this.totals[outcome.verdict === 'accepted' ? 'passed' : 'failed']++;
    if (outcome.verdict !== 'accepted') this.firstFailure ??= { test: name, input, outcome };
    this.isOverLimit = hitLimit(outcome);
    return { name, ...outcome };
  }

  /** The counterexample should not wait for slow tests that can add little to a known failure. */
  private refuseIfPointless({ kind, name }: TestRequest): void {
    if (this.isOverLimit) throw new Refusal('An earlier test went over a limit.');
    const isHard =
      kind === 'built-in' && this.judging.suite.some((test) => test.name === name && test.isHard);
    if (isHard && this.firstFailure) throw new Refusal('An earlier test failed.');
  }

  /** Ends only with a failure, or by being cancelled. */
  private async keepLooking(): Promise<void> {
    const { judging, job } = this;
    const seeded = suiteOf(judging, this.request.easyOnly).filter(
      (test) => testInput(judging, test, 1) !== testInput(judging, test, 2),
    );
    for (;;) {
      const seed = randomInt(LARGEST_SEED);
      for (const { name } of seeded) {
        job.progress({ message: `looking: ${counted(this.totals.passed, 'input')} passed` });
        await this.run({ kind: 'built-in', name, seed });
        if (!this.firstFailure) continue;
        this.firstFailure = { ...this.firstFailure, test: `${name} (seed ${seed})` };
        return;
      }
    }
  }
}

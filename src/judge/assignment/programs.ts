// Runs an assignment's own programs: its references, validators, checker and generator.
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import envPaths from 'env-paths';
import pLimit from 'p-limit';
import * as v from 'valibot';
import { writeWhole } from '../../base/node/files';
import { decode } from '../../base/text/source';
import { shortened } from '../../base/text/words';
import { UserError } from '../../base/user-error';
import { tidied } from '../../format/validate';
import { DEFAULT_LIMITS, type Limits } from '../limits';
import { excerptOf, printable } from '../printable';
import { ProblemFault, unlessFault } from '../problem';
import type { Check } from '../results';
import { type ExecutionResult, writeInto } from '../run/execution';
import { Program, type RunOptions, type ProgramSource } from '../run/program';
import { Runner } from '../run/runner';
import { largestStack } from '../verdict';
import type { AssignmentLayout, ProgramFiles, TestFiles } from './layout';
import { type GroupSettings, sourceIn } from './settings';

/** As the package format has it: a validator exits with 42 to accept, and a checker with 43 to reject. */
const [ACCEPTS, REJECTS] = ['exit code 42', 'exit code 43'];
export const OWN_LIMITS: Limits = {
  ...DEFAULT_LIMITS,
  seconds: 60,
  memoryMiB: 4096,
  outputMiB: 256,
};
/** Among the timings: the longest run that was stopped, which the slowest takes at least. */
const CUT_SHORT = '';
const LONGEST_REMARK = 300;
const TimingsSchema = v.object({
  version: v.literal(1),
  secondsByTest: v.record(v.string(), v.number()),
});

export class AssignmentPrograms {
  private readonly compiled = new Map<ProgramFiles, Promise<Program>>();
  private timing: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly layout: AssignmentLayout,
    private readonly runner: Runner,
  ) {}

  /** Throws a `ProblemFault` if it does not build here. */
  async run(
    files: ProgramFiles,
    input: string,
    signal: AbortSignal,
    { seconds = OWN_LIMITS.seconds, ...options }: RunOptions & { seconds?: number } = {},
  ): Promise<ExecutionResult> {
    const program = await this.compile(files, signal);
    return program.run(
      input,
      { ...OWN_LIMITS, seconds, stackMiB: largestStack(DEFAULT_LIMITS) },
      signal,
      options,
    );
  }

  /** What it printed; undefined if it ran out of time. */
  async outputOf(
    files: ProgramFiles,
    input: string,
    signal: AbortSignal,
    options?: RunOptions & { seconds?: number },
  ): Promise<string | undefined> {
    const run = await this.run(files, input, signal, options);
    if (run.exceeded === 'time limit') return undefined;
    if (run.exceeded ?? run.failure) throw failureOf(files, run, input);
    return decode(Buffer.concat(run.stdout));
  }

  /** What the first validator to reject an input has said; undefined if all accept it. */
  async objectionTo(
    input: string,
    args: GroupSettings['validatorArgs'],
    signal: AbortSignal,
  ): Promise<string | undefined> {
    for (const validator of this.layout.validators) {
      const own = Array.isArray(args)
        ? args
        : (args as Record<string, string[]>)[path.parse(validator.name).name];
      const run = await this.run(validator, input, signal, { args: own });
      if (run.exceeded) throw failureOf(validator, run, input);
      if (run.failure !== ACCEPTS) return `${validator.name} rejects it. ${lastWords(run)}`.trim();
    }
    return undefined;
  }

  async check(
    input: string,
    answer: string,
    output: string,
    args: readonly string[],
    signal: AbortSignal,
  ): Promise<Check> {
    const files = [
      { name: 'test.in', text: input },
      { name: 'test.ans', text: answer },
    ];
    for (const checker of this.layout.checkers) {
      const run = await this.run(checker, output, signal, {
        files,
        args: ['test.in', 'test.ans', './', ...args],
      });
      if (run.exceeded || (run.failure !== ACCEPTS && run.failure !== REJECTS))
        throw failureOf(checker, run, input);
      if (run.failure === ACCEPTS) continue;
      const said = ['teammessage.txt', 'judgemessage.txt']
        .map((name) => run.filesMade.find((file) => file.name === name)?.text.trim())
        .find(Boolean);
      const message =
        shortened(printable(said ?? '').replace(/\s+/g, ' '), LONGEST_REMARK) ||
        'The checker rejects the output.';
      return { verdict: 'wrong answer', fault: 'value', message, caseIndex: 0 };
    }
    return { verdict: 'accepted', message: 'The output is right.', caseIndex: 0 };
  }

  /**
   * The time limit of a package that states none. That takes every accepted submission on every test,
   * so it stops once it knows the limit to be over `exceeded`, starts with the test that `input` is,
   * and keeps the timings on disk.
   */
  measureTimeLimit(input: string, exceeded: number, signal: AbortSignal): Promise<number> {
    const measured = this.timing.then(() => this.timeAccepted(input, exceeded, signal));
    this.timing = measured.catch(() => undefined);
    return measured;
  }

  private async timeAccepted(
    input: string,
    exceeded: number,
    signal: AbortSignal,
  ): Promise<number> {
    const { tests, submissions, settings } = this.layout;
    const accepted = submissions.filter(({ expected }) => expected === 'accepted');
    const hash = createHash('sha256');
    for (const file of [...accepted.map(({ file }) => file), ...tests.map((test) => test.input)])
      hash.update(readFileSync(file));
    const file = path.join(envPaths('stepwise').cache, 'timings', `${hash.digest('hex')}.json`);
    const secondsByTest = storedTimings(file);
    const limit = (): number =>
      Math.max(
        1,
        Math.ceil(
          (settings.timeMultiplier * Math.max(0, ...Object.values(secondsByTest))) /
            settings.timeResolution,
        ),
      ) * settings.timeResolution;

    const distance = (test: TestFiles): number =>
      tidied(decode(readFileSync(test.input))) === input ? -Infinity : -statSync(test.input).size;
    const inTurn = pLimit(availableParallelism());
    for (const { test } of tests
      .map((test) => ({ test, distance: distance(test) }))
      .sort((a, b) => a.distance - b.distance)) {
      if (limit() > exceeded) break;
      if (Object.hasOwn(secondsByTest, test.name)) continue;
      const text = tidied(decode(readFileSync(test.input)));
      // To show that the limit is twice what was exceeded is enough for now.
      const seconds = Math.min(OWN_LIMITS.seconds, (2 * exceeded) / settings.timeMultiplier);
      let [slowest, isCutShort, hasRun] = [0, false, false];
      await inTurn.map(accepted.toReversed(), async (each) => {
        const run = isCutShort
          ? undefined
          : await this.run(each, text, signal, { seconds }).catch(unlessFault);
        hasRun ||= run !== undefined;
        isCutShort ||= run?.exceeded === 'time limit' && seconds < OWN_LIMITS.seconds;
        if (run && (run.exceeded === 'time limit' || !run.failure))
          slowest = Math.max(slowest, Math.min(seconds, run.seconds));
      });
      // With no accepted submission that runs here, there is nothing to measure by.
      if (!hasRun) return DEFAULT_LIMITS.seconds;
      secondsByTest[isCutShort ? CUT_SHORT : test.name] = slowest;
      await keepTimings(file, secondsByTest);
    }
    return limit();
  }

  private async compile(files: ProgramFiles, signal: AbortSignal): Promise<Program> {
    // The session that began to compile it may have been cancelled.
    let program = await this.compiled.get(files)?.catch(() => undefined);
    if (!program) {
      const compiling = Program.compile(this.runner, this.withConstants(files), signal);
      this.compiled.set(files, compiling);
      program = await compiling.catch((error) => {
        throw error instanceof UserError
          ? new ProblemFault(`${files.name} cannot run here. ${error.message}`)
          : error;
      });
    }
    const { compileError } = program;
    if (!compileError) return program;
    const [first] = compileError.errors;
    throw new ProblemFault(
      `${files.name}${first ? `:${first.line}` : ''}: It does not compile. ${first?.message ?? shortened(compileError.output, LONGEST_REMARK)}`,
    );
  }

  withConstants(files: ProgramFiles): ProgramSource {
    if (Object.keys(this.layout.settings.constants).length === 0) return files;
    const folder = this.runner.newFolder();
    const [file, ...others] = [files.file, ...(files.others ?? [])].map((each) =>
      writeInto(folder, path.basename(each), sourceIn(this.layout.settings, each)),
    );
    return { file, others };
  }
}

function failureOf({ name }: ProgramFiles, run: ExecutionResult, input: string): ProblemFault {
  const ending = run.exceeded
    ? `went over its ${run.exceeded}`
    : `ended with ${run.failure ?? 'exit code 0'}`;
  return new ProblemFault(`${name} ${ending}. ${lastWords(run)}`.trim(), input);
}

function lastWords({ stderr, stdout }: ExecutionResult): string {
  return shortened((stderr.trim() || excerptOf(stdout)).split('\n').at(-1) ?? '', LONGEST_REMARK);
}

function storedTimings(file: string): Record<string, number> {
  try {
    return v.parse(TimingsSchema, JSON.parse(readFileSync(file, 'utf8'))).secondsByTest;
  } catch {
    return {};
  }
}

/** Without a folder that can be written to, they are only measured again. */
async function keepTimings(file: string, secondsByTest: Record<string, number>): Promise<void> {
  try {
    mkdirSync(path.dirname(file), { recursive: true });
    await writeWhole(file, JSON.stringify({ version: 1, secondsByTest }));
  } catch {
    return;
  }
}

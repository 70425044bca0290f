// From one run of a program on one input to its verdict.
import { totalmem } from 'node:os';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { counted, grouped, shortened } from '../base/text/words';
import { type Limits, MIB, USUAL_STACK_MIB } from './limits';
import { excerptOf } from './printable';
import { type Chunks, type JudgeProblem, ProblemFault, type TestCase } from './problem';
import type { Check, RunResult } from './results';
import { type ExecutionResult, IS_LINUX } from './run/execution';
import { Program, type RunOptions } from './run/program';
import { MAX_THREADS } from './run/sandbox';
import { crashLineIn } from './run/source-lines';

const MARK_BYTES = 3;
/** The stack may grow to this share of the memory limit, so that endless recursion is a crash. */
const STACK_SHARE = 7 / 8;
const STACK_OVERFLOW = /StackOverflow|Stack overflow/;

export interface JudgeOptions extends RunOptions {
  /** They replace the limits that they name. */
  readonly limits?: Partial<Limits>;
  /** Cancels this run, in the place of the program's own. */
  readonly signal?: AbortSignal;
}

/** What experiments need of a program. A test can stand a function in for it. */
export interface BlackBox {
  /** Runs it on a valid input. Rejects once cancelled. */
  judge(test: TestCase, options?: JudgeOptions): Promise<RunResult>;
  /** Read only for the names and numbers worth trying; every claim rests on runs. */
  readonly source?: string;
  readonly limitsRecursion?: boolean;
}

/** A compiled program, held to one problem and its limits. */
export class JudgedProgram implements BlackBox {
  /** Some output has started with a byte-order mark, which the check overlooks. */
  printsByteOrderMark = false;
  /** It has crashed with the usual stack on an input that it ends with a larger one. */
  needsLargeStack = false;

  constructor(
    readonly program: Program,
    readonly problem: JudgeProblem,
    public limits: Limits,
    private readonly signal: AbortSignal,
  ) {}

  /** The same, for a copy of the program, or under another signal. */
  with({ program = this.program, signal = this.signal }): JudgedProgram {
    return new JudgedProgram(program, this.problem, this.limits, signal);
  }

  get source(): string {
    return this.program.source.text;
  }

  get limitsRecursion(): boolean {
    return this.program.limitsRecursion;
  }

  async judge(test: TestCase, options: JudgeOptions = {}): Promise<RunResult> {
    const { program, problem } = this;
    const { signal = this.signal } = options;
    const limits = { ...this.limits, ...options.limits };
    const run = await this.run(test.input, limits, options);
    const ending = endingOf(run, limits, program.source.file);
    const check = await problem
      .check(test, run.stdout, signal, options.isFast)
      .catch((error): Check => {
        // A checker need not cope with what a program printed before it was stopped.
        if (ending && error instanceof ProblemFault)
          return { verdict: 'wrong answer', message: '', caseIndex: 0 };
        throw error;
      });
    const { seconds, cpuSeconds, memoryMiB, filesMade, stdout } = run;
    this.printsByteOrderMark ||=
      getBOMEncoding(Buffer.concat(stdout.slice(0, MARK_BYTES), MARK_BYTES)) !== null;
    const keepsBlanks = !ending && check.fault === 'spacing';
    const isPassed = !ending && check.verdict === 'accepted';
    return {
      // After a crash or a limit, the check still tells how far the program got.
      ...check,
      ...(ending && { ...ending, message: this.messageFor(ending, check) }),
      seconds,
      cpuSeconds,
      memoryMiB,
      filesMade,
      isFast: run.isFast,
      expectedOutput: isPassed ? '' : excerptOf(await this.answerFor(test), keepsBlanks),
      actualOutput: excerptOf(stdout, keepsBlanks),
      stderr: run.stderr.trimEnd(),
    };
  }

  /**
   * Contest judges let the stack grow to the memory limit. The usual stack is tried first only to
   * learn whether the program needs more, which another judge might not give it.
   */
  private async run(
    input: string,
    limits: Limits,
    options: JudgeOptions,
  ): Promise<ExecutionResult> {
    const runWith = (stackMiB?: number): Promise<ExecutionResult> =>
      this.program.run(input, { ...limits, stackMiB }, options.signal ?? this.signal, options);
    if (options.isFast) return runWith();
    const large = limits.stackMiB ?? largestStack(limits);
    if (this.needsLargeStack || options.isDeep) return runWith(large);
    const usual = await runWith();
    if (!mayHaveOverflowed(usual)) return usual;
    const roomy = await runWith(large);
    if (mayHaveOverflowed(roomy) || roomy.exceeded) return roomy;
    // If the usual stack works on a second try, the crash was by chance, and must still be reported.
    if (!mayHaveOverflowed(await runWith())) return usual;
    this.needsLargeStack = true;
    return roomy;
  }

  private async answerFor({ input, answer }: TestCase): Promise<Chunks> {
    if (answer !== undefined) return [Buffer.from(answer)];
    return (await this.problem.answer?.(input, this.signal)) ?? [];
  }

  private messageFor({ verdict, message, fault }: Ending, check: Check): string {
    const remark =
      verdict === 'time limit' && this.problem.remarkOnTimeLimit?.(this.program.source.file);
    if (remark) return `${message} ${remark}`;
    if (verdict !== 'runtime error' || check.verdict !== 'accepted' || check.isUnchecked)
      return message;
    // An exit code with no exception is the program's own doing, as with a `void main`.
    return /^exit code \d{1,3} $/.test(fault ?? '')
      ? `It printed the answer, but the fault is how it ends: a program must end with exit code 0. ${message}`
      : `It printed the answer and then crashed. The crash is the fault. ${message}`;
  }
}

/** Each thread reserves as much, which the system refuses if it is near the machine's whole memory. */
export function largestStack({ memoryMiB }: Limits): number {
  return Math.max(
    USUAL_STACK_MIB,
    Math.floor(Math.min(STACK_SHARE * memoryMiB, totalmem() / MIB / 2)),
  );
}

function mayHaveOverflowed({ failure, exceeded, stderr }: ExecutionResult): boolean {
  return !exceeded && ((IS_LINUX && failure === 'SIGSEGV') || STACK_OVERFLOW.test(stderr));
}

type Ending = Pick<RunResult, 'verdict' | 'fault' | 'message' | 'crashLine'>;

const EXCEPTION = /\b(\w{1,60}(?:Error|Exception))\b.*/;
/** A program that printed after this part of its time was still at it. */
const STILL_PRINTING = 0.8;
const LINE_FEED = 10;

const WINDOWS_CODES: [code: number, meaning: string][] = [
  [0xc0000005, 'a bad index or pointer'],
  [0xc0000017, 'out of memory'],
  [0xc000001d, 'an illegal instruction, often from a function that returns no value'],
  [0xc000007b, 'a DLL on PATH is for another kind of processor'],
  [0xc0000094, 'a division by zero'],
  [0xc0000095, 'an overflow in a division'],
  [0xc00000fd, 'a stack overflow: recursion too deep, or a large local array'],
  [0xc0000135, 'a DLL that it needs was not found'],
  [0xc0000139, 'a DLL on PATH is not the version that it needs'],
  [0xc000013a, 'it was stopped with Ctrl-C'],
  [0xc0000142, 'a DLL could not start'],
  [0xc0000374, 'a damaged heap, often from a bad index'],
  [0xc0000409, 'an uncaught exception, a failed assertion or an overrun buffer'],
  [0xe0434352, 'an uncaught .NET exception'],
];

const HINTS: Record<string, string | undefined> = {
  SIGSEGV: 'a bad index or pointer, or a stack overflow',
  SIGBUS: 'a bad index or pointer, or a stack overflow',
  SIGFPE: 'a division by zero',
  SIGABRT: 'an uncaught exception, a failed assertion or a damaged heap',
  SIGILL: 'often a function that returns no value',
  SIGTRAP: 'often a function that returns no value',
  SIGKILL: 'perhaps out of memory',
  SIGXFSZ: 'it wrote too large a file',
  ...Object.fromEntries(WINDOWS_CODES.map(([code, meaning]) => [`exit code ${code}`, meaning])),
};

/** Undefined if it ended well, within its limits. */
export function endingOf(run: ExecutionResult, limits: Limits, file: string): Ending | undefined {
  const { exceeded, failure, stderr } = run;
  if (exceeded) {
    const verdict = exceeded === 'process limit' ? 'runtime error' : exceeded;
    return { verdict, fault: exceeded, message: limitInWords(exceeded, run, limits) };
  }
  if (!failure) return undefined;
  const exceptions = stderr.split('\n').filter((line) => !/^\s/.test(line) && EXCEPTION.test(line));
  const exception = EXCEPTION.exec(exceptions.at(-1) ?? '');
  const cause = exception ? shortened(exception[0], 120) : HINTS[failure];
  return {
    verdict: 'runtime error',
    fault: `${failure} ${exception?.[1] ?? ''}`,
    message: `It ended with ${failure}${cause ? ` (${cause})` : ''}.`,
    crashLine: crashLineIn(stderr, file),
  };
}

function limitInWords(
  limit: NonNullable<ExecutionResult['exceeded']>,
  run: ExecutionResult,
  limits: Limits,
): string {
  switch (limit) {
    case 'time limit': {
      const running = `It was still running after ${limits.seconds} s`;
      if ((run.lastPrintedAt ?? 0) < STILL_PRINTING * limits.seconds) return `${running}.`;
      return `${running}, and still printing: ${counted(linesIn(run.stdout), 'line')} so far.`;
    }
    case 'output limit':
      return `It printed more than ${limits.outputMiB} MiB.`;
    case 'memory limit':
      return `It needed more than ${grouped(limits.memoryMiB)} MiB of memory.`;
    case 'process limit':
      return `It started more than ${MAX_THREADS} processes or threads.`;
  }
}

function linesIn(output: readonly Uint8Array[]): number {
  let lines = 0;
  for (const chunk of output)
    for (let at = 0; at < chunk.length; at++) if (chunk[at] === LINE_FEED) lines++;
  return lines;
}

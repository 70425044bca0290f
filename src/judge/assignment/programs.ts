// Runs an assignment's own programs: its references, validators, checker and generator.
import path from 'node:path';
import { decode } from '../../base/text/source';
import { shortened } from '../../base/text/words';
import { UserError } from '../../base/user-error';
import { DEFAULT_LIMITS, type Limits } from '../limits';
import { excerptOf } from '../printable';
import { ProblemFault } from '../problem';
import { type ExecutionResult, writeInto } from '../run/execution';
import { Program, type ProgramSource, type RunOptions } from '../run/program';
import type { Runner } from '../run/runner';
import { firstFinding, type SanitizerFinding } from '../sanitizer';
import { largestStack } from '../verdict';
import { type AssignmentLayout, includedFiles, type ProgramFiles } from './layout';
import { type GroupSettings, sourceIn } from './settings';

/** As the package format has it, a validator or a checker exits with 42 to accept. */
export const ACCEPTS = 'exit code 42';
export const OWN_LIMITS: Limits = {
  ...DEFAULT_LIMITS,
  seconds: 60,
  memoryMiB: 4096,
  outputMiB: 256,
};
const LARGE_STACK_MIB = largestStack(DEFAULT_LIMITS);
export const LONGEST_REMARK = 300;

export class AssignmentPrograms {
  private readonly compiled = new Map<ProgramFiles, Promise<Program>>();
  private readonly checked = new Map<ProgramFiles, Promise<Program | undefined>>();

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
    const limits = { ...OWN_LIMITS, seconds, stackMiB: LARGE_STACK_MIB };
    const run = await program.run(input, limits, signal, options);
    const hasCrashed =
      run.exceeded !== 'time limit' &&
      !/^(exit code 4[23])?$/.test(run.exceeded ?? run.failure ?? '');
    // Only an ordinary run can show that a program of the assignment is at fault.
    return options.isFast && hasCrashed
      ? program.run(input, limits, signal, { ...options, isFast: false })
      : run;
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
    isFast?: boolean,
  ): Promise<string | undefined> {
    for (const validator of this.layout.validators) {
      const own = Array.isArray(args)
        ? args
        : (args as Record<string, string[]>)[path.parse(validator.name).name];
      const run = await this.run(validator, input, signal, { args: own, isFast });
      if (run.exceeded) throw failureOf(validator, run, input);
      if (run.failure !== ACCEPTS) return `${validator.name} rejects it. ${lastWords(run)}`.trim();
    }
    return undefined;
  }

  /** Where a build that checks for overflow and undefined behaviour stops on an input, if it does. */
  async findingOn(
    files: ProgramFiles,
    input: string,
    signal: AbortSignal,
  ): Promise<SanitizerFinding | undefined> {
    const program = await this.compile(files, signal);
    const checked = await shared(this.checked, files, () => program.guarded('checked', signal));
    return checked && firstFinding(checked, [input], signal);
  }

  private async compile(files: ProgramFiles, signal: AbortSignal): Promise<Program> {
    const program = await shared(this.compiled, files, () => {
      const source = this.withConstants(files);
      const included = 'expected' in files ? includedFiles(this.layout, files.file) : [];
      return Program.compile(
        this.runner,
        { ...source, others: [...(source.others ?? []), ...included] },
        signal,
      );
    }).catch((error) => {
      throw error instanceof UserError
        ? new ProblemFault(`${files.name} cannot run here. ${error.message}`)
        : error;
    });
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
    return { file, others, commands: files.commands };
  }
}

/** Makes a value once. Whoever began to may have been cancelled, and then the next to ask makes it. */
async function shared<Key, Value>(
  made: Map<Key, Promise<Value>>,
  key: Key,
  make: () => Promise<Value>,
): Promise<Value> {
  const earlier = made.get(key);
  if (earlier && (await Promise.allSettled([earlier]))[0].status === 'fulfilled') return earlier;
  const making = make();
  made.set(key, making);
  return making;
}

export function failureOf(
  { name }: ProgramFiles,
  run: ExecutionResult,
  input: string,
): ProblemFault {
  const ending = run.exceeded
    ? `went over its ${run.exceeded}`
    : `ended with ${run.failure ?? 'exit code 0'}`;
  return new ProblemFault(`${name} ${ending}. ${lastWords(run)}`.trim(), input);
}

function lastWords({ stderr, stdout }: ExecutionResult): string {
  return shortened((stderr.trim() || excerptOf(stdout)).split('\n').at(-1) ?? '', LONGEST_REMARK);
}

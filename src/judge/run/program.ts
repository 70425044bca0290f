import { mkdirSync } from 'node:fs';
import path from 'node:path';
import type { RunFile } from '../../problems/common/judging/black-box';
import { UserError } from '../../base/user-error';
import { type CustomCommands, DEFAULT_LIMITS, type Limits } from '../options';
import { excerptOf, printable } from '../printable';
import type { Warning } from '../warning';
import { type Command, type Run, workFolderOf } from './execution';
import { removeFolder, writeInto } from './folders';
import type { Order, Runner } from './runner';
import { compileErrorsIn, compilerWarningsIn, type SourceLine } from './source-lines';
import { toolchainFor } from './toolchains';
import { readSource, type Source } from './toolchains/source';
import type { Build, Toolchain, Workshop } from './toolchains/toolchain';
import { TOOL_LIMITS } from './toolchains/tools';

export interface Submission {
  /** The absolute path of the source. */
  readonly file: string;
  /** The file's name on the automarker, if that is another. Java's rules depend on it. */
  readonly submittedAs?: string;
  readonly commands?: CustomCommands;
}

export interface CompileError {
  readonly seconds: number;
  readonly output: string;
  readonly errors: readonly SourceLine[];
  /** Such as "C++17", where the language has several. */
  readonly standard?: string;
}

/** A source file, compiled once and run many times, each time in a fresh folder. Runs may overlap. */
export class Program {
  private constructor(
    private readonly runner: Runner,
    private readonly folder: string,
    readonly source: Source,
    private readonly build: Build,
  ) {}

  /** A `UserError` is a fault of the machine, such as a missing compiler, and not of the program. */
  static async compile(
    runner: Runner,
    submission: Submission,
    signal: AbortSignal,
  ): Promise<Program> {
    const toolchain = toolchainFor(submission.file, submission.commands ?? {});
    const source = await readSource(submission.file, submission.submittedAs);
    return Program.compileWith(toolchain, runner, source, signal);
  }

  private static async compileWith(
    toolchain: Toolchain,
    runner: Runner,
    source: Source,
    signal: AbortSignal,
  ): Promise<Program> {
    const folder = runner.newFolder();
    mkdirSync(folder);
    const workshop: Workshop = {
      folder,
      find: (tool) => runner.find(tool, signal),
      write: (name, content) => writeInto(folder, name, content),
      async compile(command, { needs = [], environment } = {}) {
        const order = { command: () => command, needs, environment, limits: TOOL_LIMITS };
        const run = await execute(runner, { ...order, buildFolder: folder }, folder, signal);
        const printed = `${excerptOf(run.stdout)}\n${printable(run.stderr)}`.trim();
        const ending = `The compiler ended with ${run.exceeded ? `its ${run.exceeded}` : run.failure}.`;
        const hasFailed = Boolean(run.failure ?? run.exceeded);
        return { hasFailed, seconds: run.seconds, output: printed || (hasFailed ? ending : '') };
      },
    };
    return new Program(runner, folder, source, await toolchain(workshop, source));
  }

  get compileError(): CompileError | undefined {
    const { compilation, standard } = this.build;
    if (!compilation?.hasFailed) return undefined;
    const output = this.readable(compilation.output);
    const errors = compileErrorsIn(output, this.source.file);
    return { seconds: compilation.seconds, output, errors, standard };
  }

  /** Where the file needed more leniency than an automarker has. */
  get warnings(): readonly Warning[] {
    return this.build.warnings;
  }

  /** With the user's own path in it. */
  get compilerOutput(): string {
    return this.readable(this.build.compilation?.output ?? '');
  }

  get compilerWarnings(): SourceLine[] {
    return compilerWarningsIn(this.compilerOutput, this.source.file);
  }

  /** The commands with which a user would build and run it. */
  get byHand(): readonly Command[] {
    return this.build.byHand;
  }

  /** `files` are put in its folder first. */
  async run(
    input: string,
    limits: Limits,
    signal: AbortSignal,
    files?: readonly RunFile[],
  ): Promise<Run> {
    const { build, folder } = this;
    const allLimits = { ...limits, memoryMiB: limits.memoryMiB ?? DEFAULT_LIMITS.memoryMiB };
    let work = folder;
    const order: Order = {
      command: (place) => build.run(allLimits, (work = workFolderOf({ folder: place }))),
      needs: [folder, ...(build.needs ?? [])],
      copyOf: build.runsInPlace ? undefined : folder,
      environment: build.environment,
      limits: allLimits,
      input,
      files,
    };
    const run = await execute(this.runner, order, folder, signal);
    const isOutOfMemory = run.failure !== undefined && build.outOfMemory?.test(run.stderr);
    return {
      ...run,
      exceeded: run.exceeded ?? (isOutOfMemory ? 'memory limit' : undefined),
      stderr: this.readable(printable(run.stderr), work),
    };
  }

  get hasSanitizers(): boolean {
    return this.build.sanitized !== undefined;
  }

  /** The same source, built to stop at undefined behaviour. Undefined where that cannot be done. */
  async sanitized(signal: AbortSignal): Promise<Program | undefined> {
    const { sanitized } = this.build;
    if (!sanitized) return undefined;
    const program = await Program.compileWith(sanitized, this.runner, this.source, signal);
    if (!program.compileError) return program;
    await program.remove();
    return undefined;
  }

  remove(): Promise<void> {
    return removeFolder(this.folder);
  }

  /** Messages name the user's own file rather than the copy, so that they link to its lines. */
  private readable(text: string, work = this.folder): string {
    const { fileName } = this.build;
    return text
      .replaceAll(path.join(work, fileName), () => fileName)
      .replaceAll(path.join(this.folder, fileName), () => fileName)
      .replaceAll(fileName, () => this.source.file);
  }
}

/** A command that does not start is no fault of the program's. */
async function execute(
  runner: Runner,
  order: Order,
  buildFolder: string,
  signal: AbortSignal,
): Promise<Run> {
  const run = await runner.execute(order, signal);
  if (run.started) return run;
  const [name] = order.command(buildFolder);
  throw new UserError(
    name.startsWith(buildFolder)
      ? `The command to compile left nothing to run (${run.failure}). It should write {executable}.`
      : `${name} could not be started (${run.failure}). Install it, or give its full path.`,
  );
}

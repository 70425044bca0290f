import { mkdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { escapeRegExp } from 'es-toolkit';
import { lineAt } from '../../base/text/lines';
import { UserError } from '../../base/user-error';
import { type CustomCommands, DEFAULT_LIMITS, type Limits } from '../limits';
import { excerptOf, printable } from '../printable';
import type { CompileError, RunFile, SourceLine, Warning } from '../results';
import {
  type Command,
  type Compilation,
  type ExecutionResult,
  IS_WINDOWS,
  removeFolder,
  workFolderOf,
  writeInto,
} from './execution';
import { languageOf, toolchainFor } from './languages';
import { filesDeclaring, filesNamedBy, type OtherFile } from './languages/files';
import { readSource, type SourceFile } from './languages/source';
import {
  type Build,
  type BuildFolder,
  type DebugTarget,
  type Grammar,
  TOOL_LIMITS,
  type Toolchain,
} from './languages/toolchain';
import type { Runner, RunRequest } from './runner';
import type { ServerPool, ServerRequest } from './server';
import { compileErrorsIn, compilerWarningsIn, crashLineIn, placesIn } from './source-lines';
import { DEBUG_INPUT } from './languages/debug-builds';

/** Past this length of input, starting a program is the least of its time. */
const MAX_FAST_CHARACTERS = 100_000;

export interface ProgramSource {
  /** The absolute path of the source. */
  readonly file: string;
  /** The file's name on the automarker, if that is another. Java's rules depend on it. */
  readonly submittedAs?: string;
  readonly commands?: CustomCommands;
  /** The paths of files that it is built with, besides those beside it that it is found to use. */
  readonly others?: readonly string[];
}

export interface RunOptions {
  /** They are put in its folder first. */
  readonly files?: readonly RunFile[];
  readonly args?: readonly string[];
  /** Lifts a limit on recursion that the language sets by itself. */
  readonly isDeep?: boolean;
  /** It may run from a server. That is many times quicker, but gives no verdict and no time. */
  readonly isFast?: boolean;
}

/** A source file, compiled once and run many times, each time in a fresh folder. Runs may overlap. */
export class Program {
  private servers: Promise<ServerPool | undefined> | undefined;
  private isConfined = false;

  private constructor(
    private readonly runner: Runner,
    private readonly folder: string,
    readonly source: SourceFile,
    private readonly build: Build,
    private readonly toolchain: Toolchain,
    readonly others: readonly OtherFile[],
  ) {}

  /** A `UserError` is a fault of the machine, such as a missing compiler, and not of the program. */
  static async compile(
    runner: Runner,
    submission: ProgramSource,
    signal: AbortSignal,
  ): Promise<Program> {
    const { file, commands = {} } = submission;
    const toolchain = toolchainFor(file, commands);
    const source = await readSource(file, submission.submittedAs);
    const rules = commands.compile || commands.run ? undefined : languageOf(file)?.files;
    const declaring: string[] = [];
    for (;;) {
      const others = filesNamedBy(source, { given: submission.others ?? [], declaring }, rules);
      const program = await Program.compileWith(toolchain, runner, source, signal, others);
      const said = program.compileError?.output;
      const missed = said && rules ? filesDeclaring(said, source, others, rules) : [];
      if (missed.length === 0) return program;
      await program.remove();
      declaring.push(...missed);
    }
  }

  private static async compileWith(
    toolchain: Toolchain,
    runner: Runner,
    source: SourceFile,
    signal: AbortSignal,
    others: readonly OtherFile[],
  ): Promise<Program> {
    const folder = newBuildFolder(runner, signal, others, source.isInstrumented);
    const build = await toolchain(folder, source);
    return new Program(runner, folder.folder, source, build, toolchain, others);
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

  /** For an automarker that takes only one file. */
  get secondFileWarnings(): Warning[] {
    const { name, text } = this.source;
    return this.others.map((other) => ({
      id: 'second-file',
      message: `${name} uses ${other.name}, but only one source file is handed in. Move what it needs from ${other.name} into ${name}.`,
      line: lineAt(text, text.search(RegExp(`\\b${escapeRegExp(path.parse(other.name).name)}\\b`))),
    }));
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

  async run(
    input: string,
    limits: Limits,
    signal: AbortSignal,
    options: RunOptions = {},
  ): Promise<ExecutionResult> {
    const { files = [], args = [], isFast } = options;
    const request = { input, limits, files, args };
    const mayBeFast =
      isFast && input.length <= MAX_FAST_CHARACTERS && !args.some((arg) => /^$|[\t\n]/.test(arg));
    const pool = mayBeFast ? await this.serverPool(request, signal) : undefined;
    const run =
      (await pool?.run(request, signal)) ?? (await this.runAfresh(request, signal, options.isDeep));
    const isOutOfMemory = run.failure !== undefined && this.build.outOfMemory?.test(run.stderr);
    return {
      ...run,
      exceeded: run.exceeded ?? (isOutOfMemory ? 'memory limit' : undefined),
      stderr: run.stderr && this.readable(printable(run.stderr)),
    };
  }

  private runAfresh(
    { args, ...request }: ServerRequest,
    signal: AbortSignal,
    isDeep = false,
  ): Promise<ExecutionResult> {
    const { build, folder } = this;
    const command = (place: string): Command => [
      ...((isDeep && build.runDeep) || build.run(request.limits, workFolderOf({ folder: place }))),
      ...args,
    ];
    const copyOf = build.runsInPlace ? undefined : folder;
    return execute(this.runner, { ...request, ...this.access, command, copyOf }, folder, signal);
  }

  private get access(): Pick<RunRequest, 'needs' | 'environment' | 'isConfined'> {
    const { build, folder, isConfined } = this;
    return { needs: [folder, ...(build.needs ?? [])], environment: build.environment, isConfined };
  }

  private serverPool(request: ServerRequest, signal: AbortSignal): Promise<ServerPool | undefined> {
    return (this.servers ??= this.startServers(request, signal).catch(
      () => (this.servers = undefined),
    ));
  }

  /** A server is used only if its first run ends and prints just as an ordinary one does. */
  private async startServers(
    request: ServerRequest,
    signal: AbortSignal,
  ): Promise<ServerPool | undefined> {
    const { runner, build, folder, access } = this;
    const server = await build.server?.(request.limits);
    if (!server) return undefined;
    const pool = runner.newServerPool((args) => ({
      ...access,
      command: () => [...server.command, ...args],
      needs: [...access.needs, ...(server.needs ?? [])],
      limits: request.limits,
      copyOf: folder,
    }));
    const [fast, ordinary] = await Promise.all([
      pool.run(request, signal),
      this.runAfresh(request, signal),
    ]);
    const outcomeOf = ({ failure, stdout }: ExecutionResult): string =>
      `${failure} ${Buffer.concat(stdout)}`;
    if (fast && (fast.exceeded || ordinary.exceeded || outcomeOf(fast) === outcomeOf(ordinary)))
      return pool;
    await runner.closeServerPool(pool);
    return undefined;
  }

  /** Present where a changed copy of its source can be built. */
  get grammar(): Grammar | undefined {
    return this.build.grammar;
  }

  /** What the commands call its source. */
  get fileName(): string {
    return this.build.fileName;
  }

  /** Of its source, and of its other files. */
  get texts(): string[] {
    return [this.source.text, ...this.others.map(({ file }) => readFileSync(file, 'utf8'))];
  }

  /** The lines of its source that the compiler's errors, and their notes, speak of. */
  get linesBlamed(): number[] {
    return placesIn(this.compilerOutput, this.source.file).map(({ line }) => line);
  }

  canConfine(): Promise<boolean> {
    return this.runner.canConfine();
  }

  /** Whether its language stops a recursion long before the stack is full, as Python does. */
  get limitsRecursion(): boolean {
    return this.build.runDeep !== undefined;
  }

  get hasSanitizers(): boolean {
    return this.build.sanitized !== undefined;
  }

  /** The same source, built to stop at a fault. Undefined where that cannot be done. */
  async guarded(kind: 'sanitized' | 'checked', signal: AbortSignal): Promise<Program | undefined> {
    const toolchain = this.build[kind];
    if (!toolchain) return undefined;
    const program = await Program.compileWith(
      toolchain,
      this.runner,
      this.source,
      signal,
      this.others,
    );
    if (!program.compileError) return program;
    await program.remove();
    return undefined;
  }

  /** The same program, built from other text. One that `isConfined` runs in the sandbox. */
  async rebuilt(
    text: string,
    signal: AbortSignal,
    { isInstrumented = false, isConfined = false } = {},
  ): Promise<Program> {
    const source = {
      ...this.source,
      text,
      oddity: undefined,
      isInstrumented,
      standard: this.build.standard,
    };
    const program = await Program.compileWith(
      this.toolchain,
      this.runner,
      source,
      signal,
      this.others,
    );
    program.isConfined = isConfined;
    return program;
  }

  /** The build stays until the runner closes. A short run first tells whether the program crashes on the input. */
  async forDebugger(input: string, signal: AbortSignal): Promise<DebugTarget> {
    this.requireCompiled();
    const { source } = this;
    const name = path.basename(source.file);
    const build = newBuildFolder(this.runner, signal, this.others);
    build.write(DEBUG_INPUT, input);
    const target = await this.build.forDebugger?.(build);
    if (!target)
      throw new UserError(
        `Stepwise cannot build ${name} for a debugger. It can for Python, C, C++ and Java, with their usual commands.`,
      );
    const { failure, exceeded, stderr } = await this.run(
      input,
      { ...DEFAULT_LIMITS, seconds: 1 },
      signal,
    );
    const crashLine = failure && !exceeded ? crashLineIn(stderr, source.file) : undefined;
    const hasCrashed =
      crashLine !== undefined || (!exceeded && /^SIG|^exit code \d{10}/.test(failure ?? ''));
    // Java's debugger does not stop at an uncaught exception unless it is set to.
    const atCrash = target.language === 'Java' ? crashLine : undefined;
    return { ...target, folder: build.folder, stopLine: hasCrashed ? atCrash : target.stopLine };
  }

  /** Runs it under its language's recorder, and gives what that printed. `text` is its source, laid out for that. */
  async record(
    text: string,
    input: string,
    limits: Limits,
    signal: AbortSignal,
  ): Promise<ExecutionResult> {
    this.requireCompiled();
    const build = newBuildFolder(this.runner, signal, this.others);
    try {
      build.write('.input', input);
      const recorder = await this.build.recorder?.(build, text);
      if (!recorder)
        throw new UserError(
          'Stepwise can step through programs in Python, C, C++ and Java, with their usual commands.',
        );
      const { access } = this;
      const request = {
        command: () => recorder.command,
        needs: [...access.needs, ...(recorder.needs ?? [])],
        environment: { ...access.environment, ...recorder.environment },
        copyOf: build.folder,
      };
      return await execute(this.runner, { ...request, input, limits }, build.folder, signal);
    } finally {
      await removeFolder(build.folder);
    }
  }

  private requireCompiled(): void {
    const { compileError, source } = this;
    if (compileError)
      throw new UserError(
        `${path.basename(source.file)} does not compile. ${compileError.errors.at(0)?.message ?? ''}`,
      );
  }

  async remove(): Promise<void> {
    const pool = await this.servers;
    if (pool) await this.runner.closeServerPool(pool);
    await removeFolder(this.folder);
  }

  /** Messages name the user's own file rather than the copy, so that they link to its lines. */
  private readable(text: string): string {
    const { fileName } = this.build;
    if (!text.includes(fileName)) return text;
    // A copy lies in the build's folder, or in that of a run beside it.
    const folders = `${escapeRegExp(path.dirname(this.folder))}[/\\\\]\\d+[/\\\\](work[/\\\\])?`;
    return text.replace(
      RegExp(`(${folders})?${escapeRegExp(fileName)}`, 'g'),
      () => this.source.file,
    );
  }
}

function newBuildFolder(
  runner: Runner,
  signal: AbortSignal,
  others: readonly OtherFile[] = [],
  keepsErrors = false,
): BuildFolder {
  const folder = runner.newFolder();
  mkdirSync(folder);
  for (const { file, name } of others) writeInto(folder, name, readFileSync(file));
  const madeBy = async (
    make: (build: BuildFolder) => Promise<Compilation>,
    making: AbortSignal,
  ): Promise<string | undefined> => {
    const build = newBuildFolder(runner, making);
    return (await make(build)).hasFailed ? undefined : build.folder;
  };
  return {
    folder,
    sources: (extensions) =>
      others
        .filter(({ name, isNamed }) => !isNamed && extensions.includes(path.extname(name).slice(1)))
        .map(({ name }) => `./${name}`),
    find: (tool) => runner.find(tool, signal),
    write: (name, content) => writeInto(folder, name, content),
    cache: (key, make) => runner.cached(key, (making) => madeBy(make, making), signal),
    shared: (key, make) => runner.shared(key, (making) => madeBy(make, making)),
    async compile(command, { needs = [], environment } = {}) {
      const order = {
        command: () => command,
        needs,
        environment,
        limits: TOOL_LIMITS,
        keepsErrors,
      };
      const run = await execute(runner, { ...order, buildFolder: folder }, folder, signal);
      const printed = `${excerptOf(run.stdout)}\n${printable(run.stderr)}`.trim();
      const ending = `The compiler ended with ${run.exceeded ? `its ${run.exceeded}` : run.failure}.`;
      const hasFailed = Boolean(run.failure ?? run.exceeded);
      return { hasFailed, seconds: run.seconds, output: printed || (hasFailed ? ending : '') };
    },
  };
}

/** A command that does not start is no fault of the program's. */
async function execute(
  runner: Runner,
  order: RunRequest,
  buildFolder: string,
  signal: AbortSignal,
): Promise<ExecutionResult> {
  const run = await runner.execute(order, signal);
  if (run.started) return run;
  const [name] = order.command(buildFolder);
  throw new UserError(
    name.startsWith(buildFolder)
      ? `The command to compile left nothing to run (${run.failure}). It should write {executable}.`
      : `${name} could not be started (${run.failure}). Install it, or give its full path.`,
  );
}

/** PowerShell has no `<`. */
export const RERUN_TITLE = `To run it on this input${IS_WINDOWS ? ', in Command Prompt' : ''}`;

/** One line for the user's shell, which builds a program and runs it on an input file. */
export function rerunLine(
  steps: readonly Command[],
  input: string,
  isWindows = IS_WINDOWS,
): string {
  const quoted = isWindows ? quotedForCmd : quotedForSh;
  return `${steps.map((words) => words.map(quoted).join(' ')).join(' && ')} < ${quoted(input)}`;
}

function quotedForSh(word: string): string {
  return /^[\w+,./:=@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

function quotedForCmd(word: string): string {
  return /^[\w+./:=@\\-]+$/.test(word) ? word : `"${word}"`;
}

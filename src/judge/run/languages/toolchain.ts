// What a language must provide to build and run a program, and how its tools are found.
import { readFileSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { shortened } from '../../../base/text/words';
import { UserError } from '../../../base/user-error';
import type { Limits } from '../../limits';
import { printable } from '../../printable';
import type { Warning } from '../../results';
import { type Command, type Compilation, type ExecutionResult, IS_WINDOWS } from '../execution';
import { locate } from '../launch';
import { installationOf } from '../sandbox';
import type { SourceFile } from './source';

export const EXECUTABLE = IS_WINDOWS ? 'program.exe' : 'program';

/**
 * Builds a copy of a source. The copy has a plain name, as some compilers trip on other letters, and
 * is safe from edits made while the tests run.
 */
export type Toolchain = (build: BuildFolder, source: SourceFile) => Promise<Build>;

/** An empty build folder, and the means to work in it. */
export interface BuildFolder {
  readonly folder: string;
  /** Those of the program's other files that a compiler must be given, by their endings. */
  sources(extensions: readonly string[]): string[];
  find(tool: Tool): Promise<FoundTool>;
  write(name: string, content: string | Uint8Array): void;
  compile(command: Command, access?: CommandNeeds): Promise<Compilation>;
  /**
   * A folder that speeds up many builds, such as one of precompiled headers. It is made once several
   * programs have asked for it, and is undefined until then. `make` must use no student's code.
   */
  cache(
    key: string,
    make: (build: BuildFolder) => Promise<Compilation>,
  ): Promise<string | undefined>;
  /** The same, but made as soon as it is asked for, and kept. `key` must hold all that it is made from. Undefined if that fails. */
  shared: BuildFolder['cache'];
}

export interface CommandNeeds {
  /** The files and folders that the command reads, for a sandbox to show. */
  readonly needs?: readonly string[];
  readonly environment?: Readonly<Record<string, string>>;
}

export interface Build extends CommandNeeds {
  /** What the commands call the source file, and so what their messages call it. */
  readonly fileName: string;
  readonly compilation?: Compilation;
  readonly standard?: string;
  readonly warnings: readonly Warning[];
  /** The command for one run. Its folder starts as a copy of the build folder. */
  run(limits: Limits, folder: string): Command;
  /** For a language that limits recursion by itself: the command with that limit lifted. */
  readonly runDeep?: Command;
  /** The command names all that it needs, so its folder starts empty. */
  readonly runsInPlace?: boolean;
  /** What a runtime says on standard error when it has reached the limit that it was given. */
  readonly outOfMemory?: RegExp;
  /** Empty where no short commands would do. */
  readonly byHand: readonly Command[];
  /** Builds it to stop at undefined behaviour. */
  readonly sanitized?: Toolchain;
  /** Builds it to stop there, or where an integer overflows, even if its language allows that. */
  readonly checked?: Toolchain;
  /** Undefined if that build fails. */
  forDebugger?(build: BuildFolder): Promise<DebugBuild | undefined>;
  /** The command that starts a server for fast runs of it. Undefined where there can be none. */
  server?(limits: Limits): Promise<(CommandNeeds & { readonly command: Command }) | undefined>;
  /** Builds it to be recorded, and gives the command that does so. trace/record.ts says what that prints. */
  recorder?(
    build: BuildFolder,
    text: string,
  ): Promise<CommandNeeds & { readonly command: Command }>;
  /** Present where its source can be parsed, and a changed copy built. */
  readonly grammar?: Grammar;
}

export type Grammar = 'c' | 'java' | 'python';

/** The text of one of the small files in other languages. The build copies them to beside the bundles. */
export function foreignFile(name: string): string {
  return readFileSync(path.join(__dirname, 'foreign', name), 'utf8');
}

/** Writes the script for one of the recorders that are in Python. */
export function pythonRecorder(
  build: BuildFolder,
  kind: string,
  fileName: string,
): { script: string; environment: Record<string, string> } {
  const script = '.recorder.py';
  build.write(script, foreignFile('recording.py') + foreignFile(`record-${kind}.py`));
  return { script, environment: { STEPWISE_SOURCE: fileName } };
}

/** Serves a compiled program by a library that the system loads into it. Windows cannot fork. */
export async function forkServer(
  build: BuildFolder,
  compiler: FoundTool,
): ReturnType<NonNullable<Build['server']>> {
  if (IS_WINDOWS) return undefined;
  const source = foreignFile('server.c');
  const folder = await build.shared(`${process.arch} ${compiler.stdout} ${source}`, (shared) => {
    shared.write('server.c', source);
    return shared.compile(
      [compiler.path, '-shared', '-fPIC', '-o', 'server.so', '-x', 'c', 'server.c'],
      compiler,
    );
  });
  if (!folder) return undefined;
  const preload = process.platform === 'darwin' ? 'DYLD_INSERT_LIBRARIES' : 'LD_PRELOAD';
  // A list of libraries is split at spaces, which the folder's path may have.
  build.write('server.so', readFileSync(path.join(folder, 'server.so')));
  return {
    command: [
      'env',
      `${preload}=./server.so`,
      'LD_BIND_NOW=1',
      path.join(build.folder, EXECUTABLE),
    ],
  };
}

export interface Tool {
  readonly title: string;
  /** Harmless calls, of which the first to succeed, and to print something, names the tool. */
  probes(): readonly Command[];
  readonly install: { readonly linux: string; readonly darwin: string; readonly win32: string };
}

export interface FoundTool {
  /** As a user would type it. */
  readonly name: string;
  readonly path: string;
  /** What its probe printed, on either stream. */
  readonly stdout: string;
  readonly stderr: string;
  /** Its installation, for a sandbox to show. */
  readonly needs: readonly string[];
}

/** Tools get more than programs do: a first start can be slow, and so can a compiler. */
export const TOOL_LIMITS = { seconds: 120, outputMiB: 4, memoryMiB: 4096 };

const LONGEST_COMPLAINT = 500;

/** Being on PATH is not enough: Windows and macOS ship stand-ins that only say what to install. */
export async function findTool(
  { title, probes, install }: Tool,
  run: (command: Command) => Promise<ExecutionResult>,
): Promise<FoundTool> {
  let complaint: string | undefined;
  for (const [name, ...args] of probes()) {
    const located = locate(name);
    const { started, failure, stdout, stderr } = await run([name, ...args]);
    const printed = Buffer.concat(stdout).toString().trim();
    const said = shortened(printable(`${stderr}\n${printed}`).trim(), LONGEST_COMPLAINT);
    if (started && failure)
      complaint ??= `${located ?? name} is there, but it ended with ${failure}${said ? `, and said: ${said}` : '.'}`;
    if (failure || printed + stderr === '') continue;
    const needs = located ? installationOf(located) : [];
    return { name: path.basename(name), path: located ?? name, stdout: printed, stderr, needs };
  }
  const { platform } = process;
  const advice = install[platform === 'darwin' || platform === 'win32' ? platform : 'linux'];
  const remedy = complaint ? `${complaint}\nMend that, or install` : 'Install';
  throw new UserError(`No working ${title} was found on PATH. ${remedy} ${advice}.`);
}

/** Where `name` would be if it was installed with `partner`, and last of all the name alone. */
export function besideOrOnPath(partner: string, name: string): string[] {
  const located = locate(partner);
  const places = located ? [realpathSync(located), located] : [];
  return [...places.map((place) => path.join(path.dirname(place), name)), name];
}

/** What a debugger should start. */
export interface DebugTarget {
  readonly language: 'Python' | 'C or C++' | 'Java';
  /** It must run in this folder. */
  readonly folder: string;
  /** A path, or Java's main class. */
  readonly program: string;
  /** The path of Python, or of Java. */
  readonly runtime?: string;
  /** Where to stop if the user has set no breakpoint, from 1. Absent if it crashes, as the debugger stops there. */
  readonly stopLine?: number;
}

/** A debug build, with the line at which the program starts. */
export type DebugBuild = Omit<DebugTarget, 'folder'>;

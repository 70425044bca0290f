// One execution of a command: what the runner's thread is asked, its folder, and what it answers.
import {
  closeSync,
  constants,
  copyFileSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readSync,
  rmdirSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { cp, rm } from 'node:fs/promises';
import path from 'node:path';
import type { Limits } from '../limits';
import type { RunFile, Usage } from '../results';

export const IS_WINDOWS = process.platform === 'win32';
export const IS_LINUX = process.platform === 'linux';

/** Of the files that a run makes, this many are reported, with this much of each. */
export const FILES_MADE = { count: 8, bytes: 1 << 15 };

/** A program and its arguments. No shell ever sees them. */
export type Command = readonly string[];

/** What a sandboxed command sees of the disk, besides the system's programs and libraries. */
export interface SandboxView {
  readonly readable: readonly string[];
  /** Folders that look empty, even inside one that is readable. */
  readonly hidden: readonly string[];
}

export interface Execution {
  readonly command: Command;
  readonly limits: Limits;
  /** Made for this execution inside the runner's own folder, and removed after it. */
  readonly folder: string;
  /** A compiler works in its build folder. Anything else works in a fresh one. */
  readonly buildFolder?: string;
  /** The fresh folder starts as a copy of this one, plus `files`. */
  readonly copyOf?: string;
  readonly files?: readonly RunFile[];
  readonly input?: string;
  readonly environment?: Readonly<Record<string, string>>;
  readonly sandbox?: SandboxView;
  /** Keeps far more of standard error than a person would read. */
  readonly keepsErrors?: boolean;
}

export function workFolderOf(execution: Pick<Execution, 'folder' | 'buildFolder'>): string {
  return execution.buildFolder ?? path.join(execution.folder, 'work');
}

export function temporaryFolderOf({ folder }: Execution): string {
  return path.join(folder, 'tmp');
}

export interface ExecutionResult extends Usage {
  /** The limit that it broke, if any. Only a sandbox limits processes. */
  readonly exceeded?: 'time limit' | 'output limit' | 'memory limit' | 'process limit';
  /** How it ended, unless with exit code 0: "exit code 1", "SIGSEGV", or why it did not start. */
  readonly failure?: string;
  readonly started: boolean;
  /** It ran from a server, so it is no ground for a verdict. */
  readonly isFast?: boolean;
  /** After the output limit, only the start of it. */
  readonly stdout: readonly Uint8Array[];
  /** How far into `seconds` it last printed; undefined if it never did. */
  readonly lastPrintedAt?: number;
  /** The start and the end of it. */
  readonly stderr: string;
  readonly filesMade: readonly RunFile[];
}

export function notStarted(failure: string): ExecutionResult {
  const usage = { seconds: 0, cpuSeconds: null, memoryMiB: null };
  return { ...usage, started: false, failure, stdout: [], stderr: '', filesMade: [] };
}

/** Returns the file of standard input. */
export async function prepareFolder(execution: Execution): Promise<string> {
  const work = workFolderOf(execution);
  for (const folder of [work, temporaryFolderOf(execution)]) mkdirSync(folder, { recursive: true });
  if (execution.copyOf) await copyInto(work, execution.copyOf);
  for (const { name, text } of execution.files ?? []) writeInto(work, name, text);
  return writeInto(execution.folder, 'input', execution.input ?? '');
}

export function writeInto(folder: string, name: string, content: string | Uint8Array): string {
  const file = path.join(folder, name);
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, content);
  return file;
}

/** The starts of a folder's files, but for those that it held before. */
export function filesMadeIn(folder: string, before: readonly string[]): RunFile[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isFile() && !before.includes(entry.name))
      .slice(0, FILES_MADE.count)
      .map(({ name }) => ({ name, text: startOf(path.join(folder, name)) }));
  } catch {
    return []; // The program has removed its folder, or locked it.
  }
}

/** Most runs leave only a few plain files, and removing those by name takes a fraction of the time. */
export function clearFolder(execution: Execution): void {
  try {
    const work = path.join(execution.folder, 'work');
    // A program may have put a link in the place of its folder.
    for (const name of lstatSync(work).isDirectory() ? readdirSync(work) : [])
      unlinkSync(path.join(work, name));
    unlinkSync(path.join(execution.folder, 'input'));
    for (const folder of [work, temporaryFolderOf(execution), execution.folder]) rmdirSync(folder);
  } catch {
    void removeFolder(execution.folder);
  }
}

/** A temporary folder that something still holds is no reason to lose a verdict. */
export async function removeFolder(folder: string): Promise<void> {
  // Node's synchronous rm and cp abort the process on a non-ASCII path in some Windows versions.
  // Windows holds on to a program's files for a moment after it ends.
  await rm(folder, { recursive: true, force: true, maxRetries: 5 }).catch(() => undefined);
}

async function copyInto(folder: string, original: string): Promise<void> {
  for (const entry of readdirSync(original, { withFileTypes: true })) {
    const [from, to] = [original, folder].map((each) => path.join(each, entry.name));
    // Most builds are a file or two, and `cp` would add a millisecond to every test.
    if (entry.isFile()) copyFileSync(from, to);
    else await cp(from, to, { recursive: true });
  }
}

function startOf(file: string): string {
  const bytes = Buffer.alloc(FILES_MADE.bytes);
  // A stray child of the program may have put a link or a pipe in the file's place.
  const descriptor = openSync(
    file,
    constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK,
  );
  try {
    return bytes.toString('utf8', 0, readSync(descriptor, bytes));
  } finally {
    closeSync(descriptor);
  }
}

export interface Compilation {
  readonly hasFailed: boolean;
  readonly seconds: number;
  readonly output: string;
}

// What the runner's thread is asked to do, and what it answers.
import path from 'node:path';
import type { RunFile } from '../../problems/common/judging/black-box';
import type { Limits } from '../options';

export const IS_WINDOWS = process.platform === 'win32';
export const IS_LINUX = process.platform === 'linux';
export const MIB = 1024 * 1024;

/** Of the files that a run makes, this many are reported, with this much of each. */
export const FILES_MADE = { count: 8, bytes: 1 << 15 };

/** A program and its arguments. No shell ever sees them. */
export type Command = readonly string[];

/** What a sandboxed command sees of the disk, besides the system's programs and libraries. */
export interface Walls {
  readonly readable: readonly string[];
  /** Folders that look empty, even inside one that is readable. */
  readonly hidden: readonly string[];
}

export interface Execution {
  readonly command: Command;
  readonly limits: Required<Limits>;
  /** Made for this execution inside the runner's own folder, and removed after it. */
  readonly folder: string;
  /** A compiler works in its build folder. Anything else works in a fresh one. */
  readonly buildFolder?: string;
  /** The fresh folder starts as a copy of this one, plus `files`. */
  readonly copyOf?: string;
  readonly files?: readonly RunFile[];
  readonly input?: string;
  readonly environment?: Readonly<Record<string, string>>;
  readonly walls?: Walls;
}

export function workFolderOf(execution: Pick<Execution, 'folder' | 'buildFolder'>): string {
  return execution.buildFolder ?? path.join(execution.folder, 'work');
}

export function temporaryFolderOf({ folder }: Execution): string {
  return path.join(folder, 'tmp');
}

export interface Usage {
  /** What counts against the time limit: CPU time and time asleep, but no wait for a core. */
  readonly seconds: number;
  /** Null where the platform cannot say. */
  readonly cpuSeconds: number | null;
  readonly memoryMiB: number | null;
}

export interface Run extends Usage {
  /** The limit that it broke, if any. Only a sandbox limits processes. */
  readonly exceeded?: 'time limit' | 'output limit' | 'memory limit' | 'process limit';
  /** How it ended, unless with exit code 0: "exit code 1", "SIGSEGV", or why it did not start. */
  readonly failure?: string;
  readonly started: boolean;
  /** After the output limit, only the start of it. */
  readonly stdout: readonly Uint8Array[];
  /** How far into `seconds` it last printed; undefined if it never did. */
  readonly lastPrintedAt?: number;
  /** The start and the end of it. */
  readonly stderr: string;
  readonly filesMade: readonly RunFile[];
}

export function notStarted(failure: string): Run {
  const usage = { seconds: 0, cpuSeconds: null, memoryMiB: null };
  return { ...usage, started: false, failure, stdout: [], stderr: '', filesMade: [] };
}

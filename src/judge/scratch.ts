import {
  closeSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Options } from 'execa';
import { Capture } from './capture';
import type { Limits } from './options';
import { endTree, IS_WINDOWS, type Root } from './process-tree';

/** A program and its arguments. No shell ever sees them. */
export type Command = readonly string[];

export interface Run {
  /** The limit at which it was stopped, if any. */
  readonly exceeded?: 'time limit' | 'output limit';
  /** How it ended, unless with exit code 0: "exit code 1", "SIGSEGV", or why it did not start. */
  readonly failure?: string;
  readonly started: boolean;
  readonly seconds: number;
  readonly stdout: readonly Uint8Array[];
  /** The start and the end of it. */
  readonly stderr: string;
}

const MIB = 1024 * 1024;
/** How long to wait for the pipes of an ended program, which an escaped child may hold open. */
const PIPE_GRACE_MS = 2000;

/** A temporary folder in which commands run, one at a time. Nothing in it outlives `remove`. */
export class Scratch {
  readonly folder = realpathSync(mkdtempSync(path.join(tmpdir(), 'stepwise-run-')));
  private running: Root | undefined;

  constructor(private readonly signal: AbortSignal) {
    process.once('exit', this.remove);
  }

  readonly remove = (): void => {
    process.off('exit', this.remove);
    this.stop();
    try {
      // Windows holds on to a program's files for a moment after it ends.
      rmSync(this.folder, { recursive: true, force: true, maxRetries: 10 });
    } catch {
      // A temporary folder that something still holds is no reason to lose the verdict.
    }
  };

  write(name: string, text: string): string {
    const file = path.join(this.folder, name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, text);
    return file;
  }

  /** Rejects only when cancelled. */
  async run([file, ...args]: Command, limits: Limits, input = ''): Promise<Run> {
    // Loaded on first use: generating and checking, which share this bundle, have no need of it.
    const { execa } = await import('execa');
    this.signal.throwIfAborted();
    // A file, as on an automarker: unlike a pipe it can be left unread, mapped, or opened again.
    const stdin = openSync(this.write('stepwise-input', input), 'r');
    const child = execa(file, args, {
      cwd: this.folder,
      env: environmentIn(this.folder),
      stdin: stdin as Options['stdin'] & number,
      detached: !IS_WINDOWS,
      buffer: false,
      reject: false,
    });
    closeSync(stdin);
    this.running = child;

    const startedAt = performance.now();
    let seconds = 0;
    let exceeded: Run['exceeded'];
    const stopAt = (limit: Run['exceeded']): void => {
      exceeded ??= limit;
      this.stop();
    };
    const capture = new Capture(child, limits.outputMiB * MIB, () => stopAt('output limit'));
    let timer = setTimeout(stopAt, limits.seconds * 1000, 'time limit');
    child.once('exit', () => {
      seconds = (performance.now() - startedAt) / 1000;
      clearTimeout(timer);
      this.stop();
      timer = setTimeout(() => capture.abandon(), PIPE_GRACE_MS);
    });
    this.signal.addEventListener('abort', this.stop);

    const { exitCode, signal, code } = await child;
    clearTimeout(timer);
    this.signal.removeEventListener('abort', this.stop);
    this.signal.throwIfAborted();
    const ending = exitCode === undefined ? (signal ?? code) : `exit code ${exitCode}`;
    return {
      exceeded,
      failure: exitCode === 0 ? undefined : (ending ?? 'an unknown fault'),
      started: child.pid !== undefined,
      seconds,
      stdout: capture.stdout,
      stderr: capture.stderr,
    };
  }

  private readonly stop = (): void => {
    if (this.running) endTree(this.running, this.folder);
    this.running = undefined;
  };
}

function environmentIn(folder: string): Record<string, string> {
  return {
    // Whatever temporary files a killed compiler or program leaves then go with the folder.
    TMPDIR: folder,
    TMP: folder,
    TEMP: folder,
    // Containers often set this, and it makes printing several times slower than on an automarker.
    PYTHONUNBUFFERED: '',
  };
}

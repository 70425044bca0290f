import { randomUUID } from 'node:crypto';
import { existsSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { cp, readdir, rename } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { Worker } from 'node:worker_threads';
import envPaths from 'env-paths';
import { once } from 'es-toolkit';
import { hashOf } from '../../base/node/hash';
import { portOf } from '../../base/node/threads';
import { type StartWorker, WorkerClient } from '../../base/rpc/worker-client';
import { UserError } from '../../base/user-error';
import { Cancelled } from '../../base/work';
import type { RunnerApi } from './execute';
import {
  type Command,
  type Execution,
  type ExecutionResult,
  IS_WINDOWS,
  removeFolder,
} from './execution';
import { findTool, type FoundTool, type Tool, TOOL_LIMITS } from './languages/toolchain';
import { ServerPool } from './server';

/** Making a cache costs about two builds, and one can take 100 MiB of disk. */
const CACHES = { fromAsk: 4, most: 8 };

export interface RunnerOptions {
  /** It will build one program over and over, so caches are made at the first chance, in the background. */
  readonly isKept?: boolean;
  /** Compiles and runs everything inside bubblewrap. */
  readonly sandbox?: {
    /** Folders to hide even if they lie among the system's programs and libraries. */
    readonly hidden?: readonly string[];
  };
}

/** An execution, less what the runner adds to it. */
export interface RunRequest extends Omit<Execution, 'command' | 'folder' | 'sandbox'> {
  /** Given the folder of the execution. */
  readonly command: (folder: string) => Command;
  /** What it reads besides its own folder. A sandbox shows nothing else. */
  readonly needs: readonly string[];
  /** Runs it in the sandbox, even if this runner uses none otherwise. */
  readonly isConfined?: boolean;
}

/** Runs commands on a thread of its own, any number at once. Nothing of them outlives `close`. */
export class Runner {
  private readonly thread: WorkerClient<RunnerApi>;
  private readonly tools = new Map<Tool, Promise<FoundTool>>();
  private readonly root = realpathSync(
    mkdtempSync(path.join(tmpdir(), `stepwise-run-${process.pid}-`)),
  );
  private readonly caches = new Map<string, { asked: number; folder?: string }>();
  private readonly making: Promise<unknown>[] = [];
  private readonly sweeping = removeAbandonedFolders();
  private readonly sharedFolders = new Map<string, Promise<string | undefined>>();
  private readonly pools = new Set<ServerPool>();
  private readonly closing = new AbortController();
  private folders = 0;

  constructor(
    startThread: StartWorker,
    private readonly options: RunnerOptions = {},
  ) {
    this.thread = new WorkerClient(startThread);
    // On Windows, some versions of Node abort in `rmSync`.
    if (!IS_WINDOWS) process.once('exit', this.removeAtExit);
  }

  /** The path of a folder that does not exist yet. */
  newFolder(): string {
    return path.join(this.root, String(++this.folders));
  }

  /** Rejects when cancelled, and with a `UserError` if the sandbox cannot be had. */
  execute(request: RunRequest, signal: AbortSignal): Promise<ExecutionResult> {
    return this.call((folder) => this.executionOf(request, folder), signal);
  }

  /** For fast runs of one program. `requestFor` gives the command that starts a server. */
  newServerPool(requestFor: (args: readonly string[]) => RunRequest): ServerPool {
    const pool = new ServerPool((args) => this.executionOf(requestFor(args), this.newFolder()));
    this.pools.add(pool);
    return pool;
  }

  async closeServerPool(pool: ServerPool): Promise<void> {
    this.pools.delete(pool);
    await pool.close();
  }

  /** Whether a request can be confined on this machine. */
  readonly canConfine = once(async (): Promise<boolean> => {
    if (this.options.sandbox) return true;
    const trial = { command: () => ['true'], needs: [], limits: TOOL_LIMITS, isConfined: true };
    const run = await this.execute(trial, this.closing.signal).catch(() => undefined);
    return run !== undefined && run.failure === undefined;
  });

  /** The folder that `make` gives. It is made once, and kept in the user's cache where that can be written. */
  shared(
    key: string,
    make: (signal: AbortSignal) => Promise<string | undefined>,
  ): Promise<string | undefined> {
    const kept = path.join(envPaths('stepwise').cache, 'servers-1', hashOf(key).slice(0, 24));
    const obtain = async (): Promise<string | undefined> => {
      if (existsSync(kept)) return kept;
      const made = await make(this.closing.signal);
      const partial = `${kept}-${randomUUID()}`;
      // Without the cache, it is only made again next time.
      if (made)
        await cp(made, partial, { recursive: true })
          .then(() => rename(partial, kept))
          .catch(() => removeFolder(partial));
      return made;
    };
    if (!this.sharedFolders.has(key))
      this.sharedFolders.set(
        key,
        obtain().catch(() => undefined),
      );
    return this.sharedFolders.get(key)!;
  }

  /** Looks for each tool once, however many programs need it. */
  async find(tool: Tool, signal: AbortSignal): Promise<FoundTool> {
    const earlier = await this.tools.get(tool)?.catch(() => undefined);
    if (earlier) return earlier;
    // A probe runs none of a student's code, and must see the machine as it is.
    const found = findTool(tool, (command) =>
      this.call((folder) => ({ command, folder, limits: TOOL_LIMITS }), signal),
    );
    this.tools.set(tool, found);
    return found;
  }

  /** The folder that `make` gives, once `key` has been asked for often enough to repay making it. */
  async cached(
    key: string,
    make: (signal: AbortSignal) => Promise<string | undefined>,
    signal: AbortSignal,
  ): Promise<string | undefined> {
    const { isKept } = this.options;
    const cache = this.caches.get(key) ?? { asked: 0 };
    this.caches.set(key, cache);
    if (++cache.asked !== (isKept ? 1 : CACHES.fromAsk) || this.making.length === CACHES.most)
      return cache.folder;
    const making = make(isKept ? this.closing.signal : signal).then(
      (folder) => (cache.folder = folder),
    );
    this.making.push(making.catch(() => undefined));
    return isKept ? undefined : making;
  }

  /** Call it once every execution has settled. */
  async close(): Promise<void> {
    this.closing.abort();
    await Promise.all([
      ...this.making,
      ...this.sharedFolders.values(),
      this.sweeping,
      ...[...this.pools].map((pool) => pool.close()),
    ]);
    // Only the thread that started a process can take its exit status.
    if (this.folders > 0) await this.thread.call('close', undefined).catch(() => undefined);
    this.thread.dispose();
    await removeFolder(this.root);
    process.off('exit', this.removeAtExit);
  }

  private executionOf({ needs, isConfined, ...request }: RunRequest, folder: string): Execution {
    const wanted = this.options.sandbox ?? (isConfined ? {} : undefined);
    const sandbox = wanted && { readable: needs, hidden: wanted.hidden ?? [] };
    return { ...request, command: request.command(folder), folder, sandbox };
  }

  /** A thread that crashes is started again, and the command gets one more try. */
  private async call(
    executionIn: (folder: string) => Execution,
    signal: AbortSignal,
  ): Promise<ExecutionResult> {
    for (let isLastTry = false; ; isLastTry = true) {
      try {
        return await this.thread.call('execute', executionIn(this.newFolder()), { signal });
      } catch (error) {
        signal.throwIfAborted();
        if (isLastTry || error instanceof UserError || error instanceof Cancelled) throw error;
      }
    }
  }

  private readonly removeAtExit = (): void => {
    try {
      rmSync(this.root, { recursive: true, force: true });
    } catch {
      // It is too late to tell anyone.
    }
  };
}

/** A Stepwise that was killed outright could not remove its own. */
async function removeAbandonedFolders(): Promise<void> {
  for (const name of await readdir(tmpdir()).catch(() => [])) {
    const pid = /^stepwise-run-(\d+)-/.exec(name)?.[1];
    try {
      if (pid) process.kill(Number(pid), 0);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ESRCH')
        await removeFolder(path.join(tmpdir(), name));
    }
  }
}

/** Its thread is the bundle beside this one. */
export function newRunner(options?: RunnerOptions): Runner {
  return new Runner(untrackedThread(path.join(__dirname, 'runner-worker.js')), options);
}

/** Does some work with a new runner, and then closes it. */
export async function withRunner<Result>(
  work: (runner: Runner) => Promise<Result>,
  options?: RunnerOptions,
): Promise<Result> {
  const runner = newRunner(options);
  try {
    return await work(runner);
  } finally {
    await runner.close();
  }
}

/**
 * Starts the runner's thread, or a thread that will start it. The runner hands descriptors over to
 * sockets. A thread that tracks descriptors, or whose parent does, would close them a second time.
 */
export function untrackedThread(script: string): StartWorker {
  return (onCrash) => {
    const worker = new Worker(script, { trackUnmanagedFds: false })
      .on('error', onCrash)
      .on('exit', (code) => onCrash(new Error(`The worker ended with exit code ${code}.`)));
    return { ...portOf(worker), terminate: () => void worker.terminate() };
  };
}

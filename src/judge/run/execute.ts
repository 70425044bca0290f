import { readdirSync } from 'node:fs';
import type { Readable } from 'node:stream';
import type { Job } from '../../base/rpc/connection';
import { UserError } from '../../base/user-error';
import { MIB } from '../limits';
import {
  clearFolder,
  type Execution,
  type ExecutionResult,
  filesMadeIn,
  IS_LINUX,
  notStarted,
  prepareFolder,
  workFolderOf,
} from './execution';
import { Launcher } from './launch';
import { ProcessTree } from './process-tree';
import { unboundedFolders, whyNotStarted } from './sandbox';
import { ClockSampler, LimitEnforcer, TreeSampler } from './usage';

export interface RunnerApi {
  /** Runs one command to its end, or to a limit. Calls may overlap. */
  execute(execution: Execution, job: Job): Promise<ExecutionResult>;
  /** Ends the processes that wait to start the next command. */
  close(request: undefined): Promise<void>;
}

export function runnerHandlers(): RunnerApi {
  const launcher = new Launcher();
  const running = new Set<ProcessTree>();
  return {
    async execute(execution, { signal }) {
      const tree = new ProcessTree([execution.folder, workFolderOf(execution)]);
      if (running.add(tree).size === 1) process.once('exit', endAll);
      try {
        return await execute(execution, tree, launcher, signal);
      } finally {
        running.delete(tree);
        if (running.size === 0) process.off('exit', endAll);
        // The result need not wait. Whatever is left goes with the runner's own folder.
        setImmediate(() => clearFolder(execution));
      }
    },
    close: () => launcher.close(),
  };

  function endAll(): void {
    for (const tree of running) tree.end();
  }
}

async function execute(
  execution: Execution,
  tree: ProcessTree,
  launcher: Launcher,
  signal: AbortSignal,
): Promise<ExecutionResult> {
  const inputFile = await prepareFolder(execution);
  signal.throwIfAborted();
  const work = workFolderOf(execution);
  const filesBefore = readdirSync(work);
  const launched = await launcher.launch(execution, inputFile);
  if (typeof launched === 'string') return notStarted(launched);
  const { root, launchers, outputs } = launched;

  tree.follow(root, launchers, execution.sandbox && unboundedFolders(execution));
  let wasStopped = false;
  const stop = (): void => {
    wasStopped = true;
    tree.end();
  };
  const sampler = IS_LINUX ? new TreeSampler(tree) : new ClockSampler();
  const enforcer = new LimitEnforcer(execution, sampler, stop);
  const maxBytes = execution.limits.outputMiB * MIB;
  const errorKept = ERROR_KEPT[execution.keepsErrors ? 'all' : 'usual'];
  const capture = new Capture(outputs, maxBytes, errorKept, () => enforcer.stopAt('output limit'));
  enforcer.start(capture);
  signal.addEventListener('abort', stop);
  if (signal.aborted) stop();

  const monitor = await launched.ended;
  enforcer.end();
  signal.removeEventListener('abort', stop);
  const isKilled = wasStopped || !monitor?.isAlone;
  if (isKilled) tree.end();
  const usage = enforcer.settle(monitor?.ending);
  launched.release(isKilled);
  await capture.drain();
  signal.throwIfAborted();

  if (monitor?.startError) return notStarted(monitor.startError);
  if (monitor?.monitors === 0 && !wasStopped)
    throw new Error('The monitor ended before it started the command.');
  if (execution.sandbox && monitor?.monitors === 1 && !wasStopped) {
    throw new UserError(whyNotStarted(capture.stderr.trim()));
  }
  return {
    ...usage,
    started: true,
    exceeded: enforcer.exceeded,
    failure: failureOf(monitor?.ending ?? { exitCode: root.exitCode, signal: root.signalCode }),
    stdout: capture.stdout,
    lastPrintedAt: enforcer.lastPrintedAt,
    stderr: capture.stderr,
    filesMade: monitor && execution.sandbox ? monitor.files : filesMadeIn(work, filesBefore),
  };
}

function failureOf(ending: {
  exitCode: number | null;
  signal?: string | null;
}): ExecutionResult['failure'] {
  return ending.signal ?? (ending.exitCode === 0 ? undefined : `exit code ${ending.exitCode}`);
}

/** Of standard error, this many characters are kept from the start, and as many from the end. */
const ERROR_KEPT = { usual: 4000, all: 1 << 21 };
/** A program that flushes every line would otherwise cost a buffer for each. */
const CHUNKS_JOINED = 64;
/** Of an output that is over its limit, enough to show how it began. */
const OVERFLOW_KEPT = 1 << 18;
/** How long to wait for the pipes of an ended program, which an escaped child may hold open. */
const PIPE_GRACE_MS = 2000;

/** Collects what a process prints, in bounded memory. */
class Capture {
  /** Of standard output, kept or not. */
  bytes = 0;
  /** Bytes of standard output and characters of standard error, kept or not. */
  traffic = 0;
  private readonly joined: Uint8Array[] = [];
  private readonly recent: Uint8Array[] = [];
  private errorStart = '';
  private errorEnd = '';
  private readonly closed: Promise<unknown>;

  constructor(
    private readonly pipes: readonly [stdout: Readable, stderr: Readable],
    private readonly maxBytes: number,
    private readonly errorKept: number,
    onOverflow: () => void,
  ) {
    const [stdout, stderr] = pipes;
    stdout.on('data', (chunk: Buffer) => {
      if (this.bytes <= maxBytes) this.keep(chunk);
      this.bytes += chunk.length;
      this.traffic += chunk.length;
      if (this.bytes > maxBytes) onOverflow();
    });
    stderr.setEncoding('utf8').on('data', (text: string) => {
      const room = errorKept - this.errorStart.length;
      this.errorStart += text.slice(0, room);
      this.errorEnd = (this.errorEnd + text.slice(room)).slice(-errorKept);
      this.traffic += text.length;
    });
    this.closed = Promise.all(
      pipes.map((pipe) => new Promise((done) => pipe.on('close', done).on('error', done))),
    );
  }

  get stdout(): Uint8Array[] {
    const chunks = [...this.joined, ...this.recent];
    if (this.bytes <= this.maxBytes) return chunks;
    const start = Buffer.concat(chunks, Math.min(Math.floor(this.maxBytes), OVERFLOW_KEPT));
    return [start.subarray(0, start.lastIndexOf('\n') + 1 || start.length)];
  }

  get stderr(): string {
    const isCut = this.traffic - this.bytes > 2 * this.errorKept;
    return this.errorStart + (isCut ? '\n…\n' : '') + this.errorEnd;
  }

  /** Reads what an ended program has left in its pipes. */
  async drain(): Promise<void> {
    const abandon = (): void => this.pipes.forEach((pipe) => pipe.destroy());
    // `setImmediate` lets waiting output be read first, in case this thread was held up.
    const timer = setTimeout(() => setImmediate(abandon), PIPE_GRACE_MS);
    await this.closed;
    clearTimeout(timer);
  }

  private keep(chunk: Uint8Array): void {
    if (this.recent.push(chunk) < CHUNKS_JOINED) return;
    this.joined.push(Buffer.concat(this.recent.splice(0)));
  }
}

// Fast runs. A server is a program that has been started once, and then runs afresh for each input.
//
// It reads a request a line: the milliseconds, output bytes and memory bytes that a run may use, and
// its arguments, with tabs between them. The run's streams are three files in its folder. It replies
// with a line: the exit code, or minus the number of the signal. It also replies once as it starts.
import { type ChildProcess, spawn } from 'node:child_process';
import * as fs from 'node:fs';
import { availableParallelism, constants } from 'node:os';
import path from 'node:path';
import { pull } from 'es-toolkit';
import pLimit from 'p-limit';
import { type Limits, MIB } from '../limits';
import type { RunFile } from '../results';
import {
  type Execution,
  type ExecutionResult,
  filesMadeIn,
  IS_WINDOWS,
  prepareFolder,
  removeFolder,
  workFolderOf,
} from './execution';
import { commandOf, environmentOf } from './launch';
import { ProcessTree } from './process-tree';

const STREAMS = ['.stdin', '.stdout', '.stderr'];
/** A run that prints more than this is left to an ordinary one. */
const MAX_OUTPUT_BYTES = 4 * MIB;
const MAX_ERROR_BYTES = 1 << 16;
/** The limit on memory counts what a thread reserves for its stack, too. */
const SPARE_MIB = 512;
const SIGNALS = { outOfTime: [-14, -27], tooMuchOutput: -25 };
/** A server counts CPU time where it can. By the clock, it gets so many times that, and a little more. */
const BACKSTOP = { factor: IS_WINDOWS ? 1 : 4, ms: 300 };
const START_MS = 20_000;
const IDLE_MS = 3000;

export interface ServerRequest {
  readonly input: string;
  readonly limits: Limits;
  readonly args: readonly string[];
  readonly files: readonly RunFile[];
}

/** The servers of one program. It starts one for each run that is under way, up to one a core. */
export class ServerPool {
  private readonly idle: Server[] = [];
  private readonly all = new Set<Server>();
  private readonly inTurn = pLimit(availableParallelism());
  private readonly idleTimer = setTimeout(() => void this.endIdle(), IDLE_MS).unref();

  /** `executionFor` gives the command that starts a server, in a new folder. */
  constructor(private readonly executionFor: (args: readonly string[]) => Execution) {}

  /** Undefined if no server starts, or the run takes the server with it. */
  run(request: ServerRequest, signal: AbortSignal): Promise<ExecutionResult | undefined> {
    return this.inTurn(async () => {
      signal.throwIfAborted();
      const { args } = request;
      // A compiled program's arguments can be replaced, but not added to.
      const waiting = this.idle.find((each) => each.isAlive && each.argCount === args.length);
      const server = waiting ?? new Server(this.executionFor(args), args.length);
      pull(this.idle, [server]);
      this.all.add(server);
      try {
        const result =
          (waiting || (await server.start(signal))) && (await server.run(request, signal));
        signal.throwIfAborted();
        return result || undefined;
      } finally {
        if (server.isAlive) this.idle.push(server);
        else await this.end([server]);
        this.idleTimer.refresh();
      }
    });
  }

  async close(): Promise<void> {
    clearTimeout(this.idleTimer);
    await this.end([...this.all]);
  }

  private endIdle(): Promise<void> {
    return this.end(this.idle.splice(0));
  }

  private async end(servers: readonly Server[]): Promise<void> {
    await Promise.all(
      servers.filter((server) => this.all.delete(server)).map((server) => server.close()),
    );
  }
}

class Server {
  isAlive = false;
  private readonly work: string;
  private readonly tree: ProcessTree;
  private process: ChildProcess | undefined;
  private exited: Promise<unknown> | undefined;
  private streams: number[] = [];
  private ownFiles: string[] = [];
  private onReply: (status: number | undefined) => void = () => undefined;

  constructor(
    private readonly execution: Execution,
    readonly argCount: number,
  ) {
    this.work = workFolderOf(execution);
    this.tree = new ProcessTree([execution.folder]);
  }

  async start(signal: AbortSignal): Promise<boolean> {
    const { execution, work } = this;
    await prepareFolder(execution);
    this.streams = STREAMS.map((name) => fs.openSync(path.join(work, name), 'w+'));
    this.ownFiles = fs.readdirSync(work);
    // A sandbox must share this folder, as it shares a compiler's.
    const [file, ...args] = commandOf({ ...execution, buildFolder: work });
    const child = (this.process = spawn(file, args, {
      cwd: work,
      env: environmentOf(execution),
      stdio: ['pipe', 'pipe', 'ignore', execution.sandbox ? 'pipe' : 'ignore'],
      detached: !IS_WINDOWS,
      windowsHide: true,
    }));
    this.tree.follow(child, 0);
    this.isAlive = true;
    this.exited = new Promise((resolve) => child.on('exit', resolve).on('error', resolve)).then(
      () => {
        this.isAlive = false;
        this.onReply(undefined);
      },
    );
    let line = '';
    child.stdin?.on('error', () => this.stop());
    child.stdout?.on('data', (chunk: Buffer) => {
      line = line.slice(-10) + chunk.toString('latin1');
      if (!line.endsWith('\n')) return;
      const status = /^-?\d+\r?\n$/.test(line) ? parseInt(line) : undefined;
      line = '';
      if (status === undefined) this.stop();
      else this.onReply(status);
    });
    return (await this.reply(START_MS, signal)) === 0;
  }

  async run(
    { input, limits, args, files }: ServerRequest,
    signal: AbortSignal,
  ): Promise<ExecutionResult | undefined> {
    const [stdin, stdout, stderr] = this.streams;
    fs.ftruncateSync(stdin, fs.writeSync(stdin, input, 0));
    for (const { name, text } of files) this.put(name, text);
    const millis = Math.ceil(1000 * limits.seconds);
    const outputBytes = Math.floor(Math.min(MAX_OUTPUT_BYTES, limits.outputMiB * MIB));
    const memoryBytes = Math.floor((limits.memoryMiB + SPARE_MIB) * MIB);
    const start = performance.now();
    this.process!.stdin!.write(`${[millis, outputBytes + 1, memoryBytes, ...args].join('\t')}\n`);
    const status = await this.reply(BACKSTOP.factor * millis + BACKSTOP.ms, signal);
    const seconds = (performance.now() - start) / 1000;

    const printed = taken(stdout, outputBytes + 1);
    let exceeded: ExecutionResult['exceeded'];
    if (status === undefined ? seconds >= limits.seconds : SIGNALS.outOfTime.includes(status))
      exceeded = 'time limit';
    if (status === SIGNALS.tooMuchOutput || printed.length > outputBytes) exceeded = 'output limit';
    if (status === undefined && !exceeded) return undefined;
    return {
      started: true,
      isFast: true,
      seconds,
      cpuSeconds: null,
      memoryMiB: null,
      exceeded,
      failure: failureOf(status ?? -constants.signals.SIGKILL),
      stdout: [printed],
      stderr: taken(stderr, MAX_ERROR_BYTES).toString(),
      filesMade: this.clearFolder(files),
    };
  }

  async close(): Promise<void> {
    this.stop();
    await this.exited;
    for (const stream of this.streams.splice(0)) fs.closeSync(stream);
    await removeFolder(this.execution.folder);
  }

  private readonly stop = (): void => {
    this.isAlive = false;
    this.tree.end();
  };

  /** Undefined if the server has ended instead, or has had to be stopped. */
  private async reply(millis: number, signal: AbortSignal): Promise<number | undefined> {
    // If this thread was held up, a reply that is waiting gets its turn before the timer.
    let isWaiting = true;
    const timer = setTimeout(() => setImmediate(() => isWaiting && this.stop()), millis);
    signal.addEventListener('abort', this.stop);
    if (signal.aborted) this.stop();
    const status = await new Promise<number | undefined>((resolve) => (this.onReply = resolve));
    isWaiting = false;
    clearTimeout(timer);
    signal.removeEventListener('abort', this.stop);
    return status;
  }

  /** A run may have put a link in the file's place, and an exclusive write follows none. */
  private put(name: string, text: string): void {
    const file = path.join(this.work, name);
    if (this.ownFiles.includes(name)) fs.rmSync(file, { force: true });
    fs.writeFileSync(file, text, { flag: 'wx' });
  }

  /** Gives the files that the run has made. A server whose folder cannot be cleared serves no more. */
  private clearFolder(given: readonly RunFile[]): RunFile[] {
    try {
      const added = fs.readdirSync(this.work).filter((name) => !this.ownFiles.includes(name));
      const known = [...this.ownFiles, ...given.map(({ name }) => name)];
      const made = added.some((name) => !known.includes(name)) ? filesMadeIn(this.work, known) : [];
      for (const name of added) fs.unlinkSync(path.join(this.work, name));
      return made;
    } catch {
      this.stop();
      return [];
    }
  }
}

/** The start of what a stream's file holds, which is then emptied. */
function taken(stream: number, most: number): Buffer {
  const { size } = fs.fstatSync(stream);
  const bytes = Buffer.allocUnsafe(Math.min(size, most));
  if (size === 0) return bytes;
  const length = fs.readSync(stream, bytes, 0, bytes.length, 0);
  fs.ftruncateSync(stream, 0);
  return bytes.subarray(0, length);
}

function failureOf(status: number): string | undefined {
  if (status >= 0) return status === 0 ? undefined : `exit code ${status}`;
  return (
    Object.entries(constants.signals).find(([, number]) => number === -status)?.[0] ??
    `signal ${-status}`
  );
}

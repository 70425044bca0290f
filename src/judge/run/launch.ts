// Starts a command: by a monitor where there is one, and otherwise by Node.
import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { chmodSync, closeSync, constants, openSync } from 'node:fs';
import { Socket } from 'node:net';
import path from 'node:path';
import type { Readable } from 'node:stream';
import crossSpawn from 'cross-spawn';
import which from 'which';
import { USUAL_STACK_MIB } from '../limits';
import {
  type Command,
  type Execution,
  IS_LINUX,
  IS_WINDOWS,
  temporaryFolderOf,
  workFolderOf,
} from './execution';
import { MonitorPool, type MonitorReport, type MonitorRequest, standingMonitor } from './monitor';
import { installationOf, noSandbox, sandboxed } from './sandbox';

interface Launched {
  /** The process that Node started. It leads a session, so that its children can be found. */
  readonly root: ChildProcess;
  /**
   * How many processes of the tree only start the program, and do not count towards its limits:
   * 0 under Node, 1 under a monitor, and 3 in a sandbox (two monitors and bubblewrap).
   */
  readonly launchers: number;
  readonly outputs: readonly [stdout: Readable, stderr: Readable];
  /** Gives a report if a monitor started it. */
  readonly ended: Promise<MonitorReport | undefined>;
  /** Call it once nothing but the root is left. A root that was not killed can serve again. */
  release(wasKilled: boolean): void;
}

type LaunchRequest = Pick<MonitorRequest, 'command' | 'folder' | 'environment' | 'stackMiB'> & {
  readonly inputFile: string;
};

/** Where a command is on PATH. A path is taken as it is. */
export function locate(
  name: string,
  { PATH, PATHEXT } = inheritedEnvironment(),
): string | undefined {
  if (name !== path.basename(name)) return name;
  const found = which.sync(name, { nothrow: true, path: PATH, pathExt: PATHEXT });
  return found ? path.resolve(found) : undefined;
}

export class Launcher {
  private readonly inherited = inheritedEnvironment();
  private readonly pipes = new NamedPipes();
  private readonly monitors: MonitorPool | undefined;

  constructor() {
    const command = standingMonitor();
    this.monitors = command && new MonitorPool(command);
  }

  /**
   * Standard input is a file, as on an automarker: unlike a pipe it can be left unread, mapped, or
   * opened again. Gives the system's code for the reason, if Node cannot start the command.
   */
  async launch(execution: Execution, inputFile: string): Promise<Launched | string> {
    const { sandbox } = execution;
    const command = commandOf(execution, this.inherited);
    const pipes = this.pipes.open(path.dirname(execution.folder));
    const order = {
      command,
      folder: workFolderOf(execution),
      environment: environmentOf(execution, this.inherited),
      inputFile,
      stackMiB: execution.limits.stackMiB ?? USUAL_STACK_MIB,
    };
    if (pipes && this.monitors)
      return byMonitor(this.monitors, order, pipes, sandbox !== undefined);
    if (sandbox) throw noSandbox('The program mkfifo, of the package coreutils, is missing.');
    // Only cmd.exe can run a batch file. Anything else must not go through it, or a missing command
    // would look like a program that failed.
    const start = IS_WINDOWS && /\.(cmd|bat)$/i.test(command[0]) ? crossSpawn : spawn;
    return byNode(start, order, pipes);
  }

  async close(): Promise<void> {
    await this.monitors?.close();
  }
}

/** With its program found, and inside its sandbox if it has one. */
export function commandOf(execution: Execution, inherited = inheritedEnvironment()): Command {
  const [name, ...args] = execution.command;
  const located = locate(name, inherited);
  // Node cannot see the aliases of the Microsoft Store, but Windows can start them.
  const command = [located ?? name, ...args];
  const { sandbox } = execution;
  if (!sandbox) return command;
  const installation = located === name || !located ? [] : installationOf(located);
  return sandboxed(command, execution, {
    ...sandbox,
    readable: [...sandbox.readable, ...installation],
  });
}

export function environmentOf(
  execution: Execution,
  inherited = inheritedEnvironment(),
): NodeJS.ProcessEnv {
  const temporary = temporaryFolderOf(execution);
  const base = execution.sandbox
    ? {
        PATH: '/usr/local/bin:/usr/bin:/bin',
        HOME: temporary,
        LANG: 'C.UTF-8',
        // The monitor should say nothing about a locale that is not installed.
        PERL_BADLANG: '0',
      }
    : inherited;
  return {
    ...base,
    // Whatever temporary files a killed compiler or program leaves then go with the folder.
    TMPDIR: temporary,
    TMP: temporary,
    TEMP: temporary,
    // Containers often set this, and it makes printing several times slower than on an automarker.
    PYTHONUNBUFFERED: undefined,
    ...execution.environment,
  };
}

function byMonitor(
  monitors: MonitorPool,
  order: LaunchRequest,
  pipes: Pipes,
  isSandboxed: boolean,
): Launched {
  const monitor = monitors.take();
  const [stdout, stderr] = pipes;
  const streams = [order.inputFile, stdout.file, stderr.file];
  return {
    root: monitor.process,
    launchers: isSandboxed ? 3 : 1,
    outputs: [stdout.reader, stderr.reader],
    ended: monitor.run({ ...order, streams, sharesReport: isSandboxed }),
    release(wasKilled) {
      closeWriters(pipes);
      if (!wasKilled) monitors.giveBack(monitor);
    },
  };
}

async function byNode(
  start: typeof spawn | typeof crossSpawn,
  { command: [file, ...args], folder, environment, inputFile }: LaunchRequest,
  pipes: Pipes | undefined,
): Promise<Launched | string> {
  const stdin = openSync(inputFile, 'r');
  try {
    const root = start(file, args, {
      cwd: folder,
      env: environment,
      stdio: [stdin, pipes?.[0].writer ?? 'pipe', pipes?.[1].writer ?? 'pipe'],
      detached: !IS_WINDOWS,
      windowsHide: true,
    });
    await new Promise((resolve, reject) => root.once('spawn', resolve).on('error', reject));
    return {
      root,
      launchers: 0,
      outputs: [pipes?.[0].reader ?? root.stdout!, pipes?.[1].reader ?? root.stderr!],
      ended: new Promise((resolve) => root.once('exit', () => resolve(undefined))),
      release() {},
    };
  } catch (error) {
    if (error instanceof Error && 'code' in error) return String(error.code);
    throw error;
  } finally {
    closeSync(stdin);
    closeWriters(pipes);
  }
}

/** Names ignore case on Windows, but not in a thread's copy of the environment: `Path` is `PATH`. */
function inheritedEnvironment(): NodeJS.ProcessEnv {
  return Object.fromEntries(
    Object.entries(process.env).map(([name, value]) => [
      IS_WINDOWS ? name.toUpperCase() : name,
      value,
    ]),
  );
}

interface Pipe {
  readonly reader: Readable;
  readonly file: string;
  /** A descriptor. Until it is closed the reader sees no end, even while no program writes. */
  readonly writer: number;
}

type Pipes = readonly [stdout: Pipe, stderr: Pipe];

function closeWriters(pipes: Pipes | undefined): void {
  for (const { writer } of pipes ?? []) closeSync(writer);
}

/**
 * Real pipes for a program's output. Node's own are sockets, which Linux will not open again as
 * /dev/stdout or /dev/stderr. Making one takes a process, so each is used over and over.
 */
class NamedPipes {
  private readonly free: string[] = [];

  /** Undefined where Node's own will do, or will have to. */
  open(folder: string): Pipes | undefined {
    if (!IS_LINUX || (this.free.length < 2 && !this.makeTwo(folder))) return undefined;
    const [stdout, stderr] = this.free.splice(0, 2).map((file) => this.connect(file));
    return [stdout, stderr];
  }

  private makeTwo(folder: string): boolean {
    const files = [randomUUID(), randomUUID()].map((name) => path.join(folder, name));
    const env = { PATH: `/usr/bin:/bin:${process.env.PATH}` };
    if (spawnSync('mkfifo', files, { env }).status !== 0) return false;
    this.free.push(...files);
    return true;
  }

  private connect(file: string): Pipe {
    // The program before may have changed it, through its descriptor.
    chmodSync(file, 0o600);
    const fd = openSync(file, constants.O_RDONLY | constants.O_NONBLOCK);
    const writer = openSync(file, constants.O_WRONLY);
    const reader = new Socket({ fd, readable: true, writable: false });
    // Only at its end is it certain that no stray child still writes to it.
    reader.once('close', () => reader.readableEnded && this.free.push(file));
    return { reader, file, writer };
  }
}

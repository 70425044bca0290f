// Starts a command: by a meter where there is one, and otherwise by Node.
import { type ChildProcess, spawn } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import path from 'node:path';
import type { Readable } from 'node:stream';
import crossSpawn from 'cross-spawn';
import which from 'which';
import {
  type Command,
  type Execution,
  IS_WINDOWS,
  temporaryFolderOf,
  workFolderOf,
} from './execution';
import { type MeterOrder, type MeterReport, standingMeter } from './meter';
import { MeterPool } from './meter-pool';
import { closeWriters, NamedPipes, type Pipes } from './pipes';
import { installationOf, noSandbox, sandboxed } from './sandbox';

export interface Launched {
  /** It leads a session. */
  readonly root: ChildProcess;
  /** How many processes stand before the program: none, a meter, or that, bubblewrap and a second meter. */
  readonly launchers: number;
  readonly outputs: readonly [stdout: Readable, stderr: Readable];
  /** Gives a report if a meter started it. */
  readonly ended: Promise<MeterReport | undefined>;
  /** Call it once nothing but the root is left. A root that was not killed can serve again. */
  release(wasKilled: boolean): void;
}

type Order = Pick<MeterOrder, 'command' | 'folder' | 'environment'> & {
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
  private readonly meters: MeterPool | undefined;

  constructor() {
    const command = standingMeter();
    this.meters = command && new MeterPool(command);
  }

  /**
   * Standard input is a file, as on an automarker: unlike a pipe it can be left unread, mapped, or
   * opened again. Gives the system's code for the reason, if Node cannot start the command.
   */
  async launch(execution: Execution, inputFile: string): Promise<Launched | string> {
    const [name, ...args] = execution.command;
    const located = locate(name, this.inherited);
    // Node cannot see the aliases of the Microsoft Store, but Windows can start them.
    let command: Command = [located ?? name, ...args];
    const { walls } = execution;
    if (walls) {
      const installation = located === name || !located ? [] : installationOf(located);
      const readable = [...walls.readable, ...installation];
      command = sandboxed(command, execution, { ...walls, readable });
    }
    const pipes = this.pipes.open(path.dirname(execution.folder));
    const order = {
      command,
      folder: workFolderOf(execution),
      environment: this.environmentOf(execution),
      inputFile,
    };
    if (pipes && this.meters) return byMeter(this.meters, order, pipes, walls !== undefined);
    if (walls) throw noSandbox();
    // Only cmd.exe can run a batch file. Anything else must not go through it, or a missing command
    // would look like a program that failed.
    const start = IS_WINDOWS && located && /\.(cmd|bat)$/i.test(located) ? crossSpawn : spawn;
    return byNode(start, order, pipes);
  }

  async close(): Promise<void> {
    await this.meters?.close();
  }

  private environmentOf(execution: Execution): NodeJS.ProcessEnv {
    const temporary = temporaryFolderOf(execution);
    const base = execution.walls
      ? {
          PATH: '/usr/local/bin:/usr/bin:/bin',
          HOME: temporary,
          LANG: 'C.UTF-8',
          // The meter should say nothing about a locale that is not installed.
          PERL_BADLANG: '0',
        }
      : this.inherited;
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
}

function byMeter(meters: MeterPool, order: Order, pipes: Pipes, isSandboxed: boolean): Launched {
  const meter = meters.take();
  const [stdout, stderr] = pipes;
  const streams = [order.inputFile, stdout.file, stderr.file];
  return {
    root: meter.process,
    launchers: isSandboxed ? 3 : 1,
    outputs: [stdout.reader, stderr.reader],
    ended: meter.run({ ...order, streams, sharesReport: isSandboxed }),
    release(wasKilled) {
      closeWriters(pipes);
      if (!wasKilled) meters.giveBack(meter);
    },
  };
}

async function byNode(
  start: typeof spawn | typeof crossSpawn,
  { command: [file, ...args], folder, environment, inputFile }: Order,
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

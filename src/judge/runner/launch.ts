import { type ChildProcess, spawn } from 'node:child_process';
import path from 'node:path';
import crossSpawn from 'cross-spawn';
import which from 'which';
import { type Execution, IS_WINDOWS, temporaryFolderOf, workFolderOf } from './execution';
import { metered } from './meter';
import { installationOf, sandboxed } from './sandbox';

type Descriptor = number | 'pipe';

export interface Launched {
  readonly child: ChildProcess;
  /** How many processes stand before the program: none, the meter, or bubblewrap and the meter. */
  readonly launchers: number;
}

/** Where a command is on PATH. A path is taken as it is. */
export function locate(name: string): string | undefined {
  if (name !== path.basename(name)) return name;
  const { PATH, PATHEXT } = inheritedEnvironment();
  const found = which.sync(name, { nothrow: true, path: PATH, pathExt: PATHEXT });
  return found ? path.resolve(found) : undefined;
}

/** Starts a command with some standard input, output and error. A meter reports on descriptor 3. */
export function launch(execution: Execution, stdio: readonly Descriptor[]): Launched {
  const [name, ...args] = execution.command;
  const located = locate(name);
  // Node cannot see the aliases of the Microsoft Store, but Windows can start them.
  const command = [located ?? name, ...args];
  const walls = execution.walls && {
    ...execution.walls,
    readable: [
      ...execution.walls.readable,
      ...(located === name || !located ? [] : installationOf(located)),
    ],
  };
  const wrapped = walls ? sandboxed(command, execution, walls) : metered(command);
  const [file, ...rest] = wrapped ?? command;
  // Only cmd.exe can run a batch file. Anything else must not go through it, or a missing command
  // would look like a program that failed.
  const start = IS_WINDOWS && located && /\.(cmd|bat)$/i.test(file) ? crossSpawn : spawn;
  const child = start(file, rest, {
    cwd: workFolderOf(execution),
    env: environmentOf(execution),
    stdio: wrapped ? [...stdio, 'pipe'] : [...stdio],
    detached: !IS_WINDOWS,
    windowsHide: true,
  });
  return { child, launchers: Number(Boolean(wrapped)) + Number(Boolean(walls)) };
}

function environmentOf(execution: Execution): NodeJS.ProcessEnv {
  const temporary = temporaryFolderOf(execution);
  const base = execution.walls
    ? { PATH: '/usr/local/bin:/usr/bin:/bin', HOME: temporary, LANG: 'C.UTF-8' }
    : inheritedEnvironment();
  return {
    ...base,
    // Whatever temporary files a killed compiler or program leaves then go with the folder.
    TMPDIR: temporary,
    TMP: temporary,
    TEMP: temporary,
    // Containers often set this, and it makes printing several times slower than on an automarker.
    PYTHONUNBUFFERED: undefined,
    // The meter should load nothing, and say nothing about a locale that is not installed.
    PERL5OPT: undefined,
    PERL_UNICODE: undefined,
    PERL_BADLANG: '0',
    ...execution.environment,
  };
}

/** Names ignore case on Windows, but not in a thread's copy of the environment: `Path` is `PATH`. */
function inheritedEnvironment(): NodeJS.ProcessEnv {
  if (!IS_WINDOWS) return process.env;
  return Object.fromEntries(
    Object.entries(process.env).map(([name, value]) => [name.toUpperCase(), value]),
  );
}

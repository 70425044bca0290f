import { spawn } from 'node:child_process';
import { once } from 'node:events';
import os from 'node:os';

export interface ServerProcess {
  readonly url: URL;
  stop(): Promise<void>;
}

/** Runs a code-server command until it is stopped or this process ends. Resolves once it listens. */
export async function startServerProcess(
  program: string,
  args: readonly string[],
  env: NodeJS.ProcessEnv,
): Promise<ServerProcess> {
  // A process group of its own lets one signal end the extension hosts too.
  const server = spawn(program, args, { env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  const exited = once(server, 'exit');
  const kill = () => killGroup(server.pid!);
  // First, so that nothing still writes to a profile that is being removed.
  process.prependOnceListener('exit', kill);
  exitOnSignals();

  const url = await new Promise<URL>((resolve, reject) => {
    let log = '';
    const read = (chunk: Buffer) => {
      log += chunk;
      const address = /HTTP server listening on (\S+)\s/.exec(log)?.[1];
      if (address) resolve(new URL(address));
    };
    server.stdout.on('data', read);
    server.stderr.on('data', read);
    exited.then(() => reject(new Error(`code-server ended before it listened:\n${log}`)), reject);
  });

  return {
    url,
    async stop() {
      process.off('exit', kill);
      kill();
      await exited;
    },
  };
}

function killGroup(leader: number): void {
  try {
    process.kill(-leader, 'SIGKILL');
  } catch {
    // The group has already ended.
  }
}

/** Node skips its 'exit' listeners when a signal ends it, which would leave the server running. */
function exitOnSignals(): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    if (!process.listeners(signal).includes(exitOnSignal)) process.on(signal, exitOnSignal);
  }
}

function exitOnSignal(signal: NodeJS.Signals): void {
  process.exit(128 + os.constants.signals[signal]);
}

import path from 'node:path';
import { Worker } from 'node:worker_threads';
import { portOf } from '../node/threads';
import type { StartWorker } from '../rpc/worker-client';
import { Runner, type RunnerOptions } from './runner/runner';

/** Does some work with a runner whose thread is the bundle beside this one, and then closes it. */
export async function withRunner<Result>(
  work: (runner: Runner) => Promise<Result>,
  options?: RunnerOptions,
): Promise<Result> {
  const runner = new Runner(runnerThread(path.join(__dirname, 'runner-worker.js')), options);
  try {
    return await work(runner);
  } finally {
    await runner.close();
  }
}

export function runnerThread(script: string): StartWorker {
  return (onCrash) => {
    // The runner hands descriptors over to sockets, which close them unseen by that tracking.
    const worker = new Worker(script, { trackUnmanagedFds: false })
      .on('error', onCrash)
      .on('exit', (code) => onCrash(new Error(`The runner ended with exit code ${code}.`)));
    return { ...portOf(worker), terminate: () => void worker.terminate() };
  };
}

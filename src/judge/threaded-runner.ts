import path from 'node:path';
import { Runner, type RunnerOptions } from './run/runner';
import { untrackedThread } from './thread';

/** Does some work with a runner whose thread is the bundle beside this one, and then closes it. */
export async function withRunner<Result>(
  work: (runner: Runner) => Promise<Result>,
  options?: RunnerOptions,
): Promise<Result> {
  const runner = new Runner(untrackedThread(path.join(__dirname, 'runner-worker.js')), options);
  try {
    return await work(runner);
  } finally {
    await runner.close();
  }
}

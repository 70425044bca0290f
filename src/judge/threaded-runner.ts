import path from 'node:path';
import { threadRunning } from '../node/threads';
import { Runner, type RunnerOptions } from './runner/runner';

/** Does some work with a runner whose thread is the bundle beside this one, and then closes it. */
export async function withRunner<Result>(
  work: (runner: Runner) => Promise<Result>,
  options?: RunnerOptions,
): Promise<Result> {
  const runner = new Runner(threadRunning(path.join(__dirname, 'runner-worker.js')), options);
  try {
    return await work(runner);
  } finally {
    await runner.close();
  }
}

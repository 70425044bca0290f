import { constants } from 'node:os';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const EXIT_BY_SIGNAL = 128;

/** Turns Ctrl-C and its kin into a cancellation, so that the work cleans up before Node exits. */
export async function interruptibly<Result>(
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  const interrupt = (name: NodeJS.Signals): void => controller.abort(constants.signals[name]);
  for (const name of SIGNALS) process.on(name, interrupt);
  try {
    return await work(controller.signal);
  } finally {
    for (const name of SIGNALS) process.off(name, interrupt);
    if (controller.signal.aborted) process.exit(EXIT_BY_SIGNAL + controller.signal.reason);
  }
}

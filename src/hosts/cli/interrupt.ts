import { constants } from 'node:os';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const EXIT_BY_SIGNAL = 128;

/** Turns Ctrl-C and its kin into a cancellation, so that the work cleans up before Node exits. */
export async function interruptibly(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  const controller = new AbortController();
  const { signal } = controller;
  const interrupt = (name: NodeJS.Signals): void => controller.abort(constants.signals[name]);
  for (const name of SIGNALS) process.on(name, interrupt);
  try {
    await work(signal);
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    for (const name of SIGNALS) process.off(name, interrupt);
  }
  if (signal.aborted) process.exitCode = EXIT_BY_SIGNAL + signal.reason;
}

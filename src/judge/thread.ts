import { Worker } from 'node:worker_threads';
import { portOf } from '../base/node/threads';
import type { StartWorker } from '../base/rpc/worker-client';

/**
 * Starts the runner's thread, or a thread that will start it. The runner hands descriptors over to
 * sockets. A thread that tracks descriptors, or whose parent does, would close them a second time.
 */
export function untrackedThread(script: string): StartWorker {
  return (onCrash) => {
    const worker = new Worker(script, { trackUnmanagedFds: false })
      .on('error', onCrash)
      .on('exit', (code) => onCrash(new Error(`The worker ended with exit code ${code}.`)));
    return { ...portOf(worker), terminate: () => void worker.terminate() };
  };
}

import { type MessagePort, parentPort, Worker } from 'node:worker_threads';
import { Connection, type Port } from '../rpc/connection';
import type { StartWorker } from '../rpc/worker-client';

export function portOf(end: MessagePort | Worker): Port {
  return {
    post: (message) => end.postMessage(message),
    listen(receive) {
      end.on('message', receive);
      return () => end.off('message', receive);
    },
  };
}

export function threadRunning(script: string): StartWorker {
  return (onCrash) => {
    const worker = new Worker(script)
      .on('error', onCrash)
      .on('exit', (code) => onCrash(new Error(`The worker ended with exit code ${code}.`)));
    return { ...portOf(worker), terminate: () => void worker.terminate() };
  };
}

/** Makes this thread answer the calls of the `WorkerClient` that started it. */
export function serveParent(handlers: object): void {
  if (parentPort) new Connection(portOf(parentPort), handlers);
}

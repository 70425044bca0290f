// Ports and workers of a browser.
import type { Port } from './api';
import type { StartWorker } from './worker-client';

/** A worker, its global scope, or an end of a message channel. */
interface Endpoint {
  postMessage(message: unknown): void;
  addEventListener(type: 'message', listener: (event: MessageEvent) => void): void;
  removeEventListener(type: 'message', listener: (event: MessageEvent) => void): void;
  start?(): void;
}

export function portOf(end: Endpoint): Port {
  return {
    post: (message) => end.postMessage(message),
    listen(receive) {
      const listener = ({ data }: MessageEvent): void => receive(data);
      end.addEventListener('message', listener);
      end.start?.();
      return () => end.removeEventListener('message', listener);
    },
  };
}

export function webWorkerOf(script: string): StartWorker {
  const url = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
  return (onCrash) => {
    const worker = new Worker(url);
    worker.addEventListener('error', ({ message, filename, lineno }) =>
      onCrash(
        new Error(message ? `${message} (${filename}:${lineno})` : 'The worker did not start.'),
      ),
    );
    return { ...portOf(worker), terminate: () => worker.terminate() };
  };
}

// Starts a worker when it is first called, and again after a crash. Node's threads are in node/threads.ts.
import {
  type Caller,
  type CallOptions,
  Connection,
  type EventOf,
  type Handlers,
  type Port,
  type RequestOf,
  type ResultOf,
} from './connection';

/** A running worker of either kind: a Node thread or a Web Worker. */
interface WorkerHandle extends Port {
  terminate(): void;
}

export type StartWorker = (onCrash: (error: Error) => void) => WorkerHandle;

/** Calls a worker, which starts on the first call, and again after a crash or a rest. */
export class WorkerClient<Api extends Handlers<Api>> implements Caller<Api> {
  private running: { worker: WorkerHandle; connection: Connection<Api> } | undefined;

  constructor(
    private readonly startWorker: StartWorker,
    private readonly onCrash?: (error: Error) => void,
  ) {}

  call<Method extends keyof Api & string>(
    method: Method,
    request: RequestOf<Api, Method>,
    options?: CallOptions<EventOf<Api, Method>>,
  ): Promise<ResultOf<Api, Method>> {
    if (!this.running) {
      const worker: WorkerHandle = this.startWorker((error) => {
        if (this.running?.worker !== worker) return;
        this.end(error);
        this.onCrash?.(error);
      });
      this.running = { worker, connection: new Connection<Api>(worker) };
    }
    return this.running.connection.call(method, request, options);
  }

  /** Ends the worker and gives back its memory, unless a call is under way. */
  rest(): void {
    if (this.running?.connection.isIdle) this.end();
  }

  /** Ends the worker at once; its calls end as `Cancelled`. */
  dispose(): void {
    this.end();
  }

  private end(crash?: Error): void {
    this.running?.connection.close(crash);
    this.running?.worker.terminate();
    this.running = undefined;
  }
}

// Ports and workers of a browser.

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

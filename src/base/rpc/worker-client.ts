import type { Caller, CallOptions, EventOf, Handlers, Port, RequestOf, ResultOf } from './api';
import { Connection } from './connection';

/** A running worker of either kind: a Node thread or a Web Worker. */
export interface WorkerHandle extends Port {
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

import { Worker } from 'node:worker_threads';
import { Refusal } from '../../core/refusal';
import {
  Cancelled,
  type FromWorker,
  type Handlers,
  type Progress,
  type ToWorker,
} from './messages';

export interface CallOptions {
  readonly signal?: AbortSignal;
  readonly onProgress?: (report: Progress) => void;
}

export type RequestOf<Api extends Handlers, Method extends keyof Api> = Parameters<Api[Method]>[0];
export type ResultOf<Api extends Handlers, Method extends keyof Api> = Awaited<
  ReturnType<Api[Method]>
>;

const FAILURES = { refused: Refusal, cancelled: Cancelled, crashed: Error };

/** Calls the handlers of a worker thread, which starts on the first call and again after a crash. */
export class WorkerClient<Api extends Handlers> {
  private worker: Worker | undefined;
  private readonly listeners = new Map<number, (message: FromWorker) => void>();
  private lastId = 0;

  constructor(
    private readonly script: string,
    private readonly onCrash?: () => void,
  ) {}

  /** A cancelled call settles only once the worker has stopped it and cleaned up. */
  call<Method extends keyof Api & string>(
    method: Method,
    request: RequestOf<Api, Method>,
    { signal, onProgress }: CallOptions = {},
  ): Promise<ResultOf<Api, Method>> {
    if (signal?.aborted) return Promise.reject(new Cancelled());
    const id = ++this.lastId;
    const cancelled = new Int32Array(new SharedArrayBuffer(4));
    const cancel = (): void => {
      Atomics.store(cancelled, 0, 1);
      this.send({ type: 'cancel', id });
    };
    signal?.addEventListener('abort', cancel);

    return new Promise((resolve, reject) => {
      this.listeners.set(id, (message) => {
        if (message.type === 'progress') return onProgress?.(message.report);
        this.listeners.delete(id);
        signal?.removeEventListener('abort', cancel);
        if (message.type === 'result') resolve(message.value as ResultOf<Api, Method>);
        else reject(new FAILURES[message.type](message.message));
      });
      this.send({ type: 'call', id, method, request, cancelled });
    });
  }

  /** Ends the thread and gives back its memory. A later call starts a new one. */
  dispose(): void {
    void this.worker?.removeAllListeners().terminate();
    this.abandonCalls('cancelled', 'Cancelled');
  }

  /** As `dispose`, unless a call is under way. */
  rest(): void {
    if (this.listeners.size === 0) this.dispose();
  }

  private send(message: ToWorker): void {
    this.worker ??= new Worker(this.script)
      .on('message', (reply: FromWorker) => this.listeners.get(reply.id)?.(reply))
      .on('error', (error: Error) => {
        this.abandonCalls('crashed', error.message);
        this.onCrash?.();
      });
    this.worker.postMessage(message);
  }

  private abandonCalls(type: 'cancelled' | 'crashed', message: string): void {
    this.worker = undefined;
    for (const [id, listener] of [...this.listeners]) listener({ id, type, message });
  }
}

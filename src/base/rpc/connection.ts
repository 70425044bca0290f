// Typed calls across a thread or a frame. An API is the type of the object that serves it.
import { type BirpcReturn, createBirpc } from 'birpc';
import { messageForUser, UserError } from '../user-error';
import { Cancelled, type Progress } from '../work';

/** One end of a channel. What is posted at one end must arrive at the other, in order. */
export interface Port {
  post(message: unknown): void;
  /** Returns the way to stop listening. */
  listen(receive: (message: unknown) => void): () => void;
}

/** What a handler knows about its call. */
export interface Job<Event = never> {
  readonly signal: AbortSignal;
  /** Passed on a few times a second at most, so it may be called freely. */
  readonly progress: (report: Progress) => void;
  /** Every event reaches the caller, in order, and before the result. */
  readonly emit: (event: Event) => void;
}

/** Each method takes one value that its port can carry, and the job. */
export type Handlers<Api> = {
  readonly [Method in keyof Api]: (request: never, job: never) => unknown;
};

export type RequestOf<Api extends Handlers<Api>, Method extends keyof Api> = Parameters<
  Api[Method]
>[0];

export type ResultOf<Api extends Handlers<Api>, Method extends keyof Api> = Awaited<
  ReturnType<Api[Method]>
>;

export type EventOf<Api extends Handlers<Api>, Method extends keyof Api> =
  Parameters<Api[Method]>[1] extends Job<infer Event> ? Event : never;

export interface CallOptions<Event = never> {
  readonly signal?: AbortSignal;
  readonly onProgress?: (report: Progress) => void;
  readonly onEvent?: (event: Event) => void;
}

export interface Caller<Api extends Handlers<Api>> {
  /**
   * Rejects with a `UserError`, with `Cancelled`, or with the other side's bug and its stack. A
   * cancelled call settles only once the other side has stopped it and cleaned up.
   */
  call<Method extends keyof Api & string>(
    method: Method,
    request: RequestOf<Api, Method>,
    options?: CallOptions<EventOf<Api, Method>>,
  ): Promise<ResultOf<Api, Method>>;
}

const PROGRESS_INTERVAL_MS = 100;
const NO_TIMEOUT = -1;
const ERRORS = { user: UserError, cancelled: Cancelled, bug: Error };

/** Errors are spelled out, as neither JSON nor a structured clone keeps their class. */
type Settled =
  | { readonly value?: unknown }
  | { readonly error: keyof typeof ERRORS; readonly message: string; readonly stack?: string };

/** What birpc carries. Calls are numbered by the side that makes them. */
interface Wire {
  run(id: number, method: string, request: unknown): Promise<Settled>;
  cancel(id: number): void;
  progress(id: number, report: Progress): void;
  event(id: number, event: unknown): void;
}

/** Serves one API over a port, and calls the API that the other end serves. */
export class Connection<Remote extends Handlers<Remote>> implements Caller<Remote> {
  private readonly wire: BirpcReturn<Wire, Wire>;
  private readonly calls = new Map<number, CallOptions>();
  private readonly jobs = new Map<number, AbortController>();
  /** A page that is loaded again must not take the replies to its earlier calls for its own. */
  private lastId = Math.floor(Math.random() * 2 ** 40);

  constructor(
    port: Port,
    private readonly handlers: object = {},
  ) {
    let stopListening: () => void;
    this.wire = createBirpc<Wire, Wire>(
      {
        run: (id, method, request) => this.run(id, method, request),
        cancel: (id) => this.jobs.get(id)?.abort(),
        progress: (id, report) => this.calls.get(id)?.onProgress?.(report),
        event: (id, event) => this.calls.get(id)?.onEvent?.(event as never),
      },
      {
        post: (message) => port.post(message),
        on: (receive) => void (stopListening = port.listen(receive)),
        off: () => stopListening(),
        eventNames: ['cancel', 'progress', 'event'],
        timeout: NO_TIMEOUT,
      },
    );
  }

  get isIdle(): boolean {
    return this.calls.size === 0;
  }

  async call<Method extends keyof Remote & string>(
    method: Method,
    request: RequestOf<Remote, Method>,
    options: CallOptions<EventOf<Remote, Method>> = {},
  ): Promise<ResultOf<Remote, Method>> {
    const { signal } = options;
    if (signal?.aborted || this.wire.$closed) throw new Cancelled();
    const id = ++this.lastId;
    const cancel = (): void => this.notify(() => this.wire.cancel(id));
    signal?.addEventListener('abort', cancel);
    this.calls.set(id, options);
    try {
      const settled = await this.wire.run(id, method, request);
      if (!('error' in settled)) return settled.value as ResultOf<Remote, Method>;
      throw Object.assign(new ERRORS[settled.error](settled.message), { stack: settled.stack });
    } finally {
      this.calls.delete(id);
      signal?.removeEventListener('abort', cancel);
    }
  }

  /** Cancels the jobs that this end runs, and fails its calls with `reason`. */
  close(reason: Error = new Cancelled()): void {
    for (const job of this.jobs.values()) job.abort();
    this.wire.$close(reason);
  }

  private async run(id: number, method: string, request: unknown): Promise<Settled> {
    const controller = new AbortController();
    this.jobs.set(id, controller);
    try {
      if (!Object.hasOwn(this.handlers, method)) throw new Error(`There is no call "${method}".`);
      const handler: (request: unknown, job: Job<unknown>) => unknown = Reflect.get(
        this.handlers,
        method,
      );
      return { value: await handler(request, this.jobFor(id, controller.signal)) };
    } catch (error) {
      return settledWith(error, controller.signal);
    } finally {
      this.jobs.delete(id);
    }
  }

  private jobFor(id: number, signal: AbortSignal): Job<unknown> {
    let reportedAt = -Infinity;
    let heldBack: Progress | undefined;
    const send = (report: Progress): void => {
      [reportedAt, heldBack] = [performance.now(), undefined];
      this.notify(() => this.wire.progress(id, report));
    };
    return {
      signal,
      emit: (event) => this.notify(() => this.wire.event(id, event)),
      progress: (report) => {
        if (performance.now() - reportedAt >= PROGRESS_INTERVAL_MS) return send(report);
        // It may be the last report for a long while, so it is sent late rather than dropped.
        if (!heldBack)
          setTimeout(() => heldBack && this.jobs.has(id) && send(heldBack), PROGRESS_INTERVAL_MS);
        heldBack = report;
      },
    };
  }

  private notify(send: () => unknown): void {
    if (!this.wire.$closed) send();
  }
}

function settledWith(error: unknown, signal: AbortSignal): Settled {
  if (error instanceof Cancelled || signal.aborted) return { error: 'cancelled', message: '' };
  const { message, stack } = error instanceof Error ? error : new Error(String(error));
  const reason = messageForUser(error);
  return { error: reason === undefined ? 'bug' : 'user', message: reason ?? message, stack };
}

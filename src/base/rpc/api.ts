// The types of a call across a thread or a frame. An API is the type of the object that serves it.
import type { Progress } from '../work';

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

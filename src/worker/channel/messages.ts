import type { Checkpoint } from '../../core/problem';

export interface Progress {
  /** From 0 to 1, where the whole is known. */
  readonly fraction?: number;
  readonly message?: string;
  /** News for the caller, such as one result of several. A report that has any is never dropped. */
  readonly news?: unknown;
}

/** What a handler in the worker knows about its call. */
export interface Job {
  /** For work that awaits. */
  readonly signal: AbortSignal;
  /** For work that does not: no message can reach it, so this reads shared memory. */
  readonly checkpoint: Checkpoint;
  /** Passed on a few times a second at most, so it may be called freely. */
  readonly progress: (report: Progress) => void;
}

/** A worker's interface: each method takes one value that can be cloned, and the job. */
export type Handlers = Record<string, (request: never, job: Job) => unknown>;

export type ToWorker =
  | {
      readonly type: 'call';
      readonly id: number;
      readonly method: string;
      readonly request: unknown;
      /** One shared cell, set to 1 on cancelling. */
      readonly cancelled: Int32Array;
    }
  | { readonly type: 'cancel'; readonly id: number };

export type FromWorker = { readonly id: number } & (
  | { readonly type: 'progress'; readonly report: Progress }
  | { readonly type: 'result'; readonly value: unknown }
  | { readonly type: 'refused' | 'cancelled' | 'crashed'; readonly message: string }
);

export { Cancelled } from '../../core/work';

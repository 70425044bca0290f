// The host's side of the open documents. The worker's side is api.ts.
import type { Caller, CallOptions, RequestOf, ResultOf } from '../base/rpc/connection';
import type { TextEdit } from '../base/text/span';
import { Cancelled } from '../base/work';
import type { ProblemInfo } from '../problems/common/definition';
import type { AnalysisApi } from './api';
import type { Summary } from './document-analysis';

/** Runs work that the user may have to wait for, and lets the host show its progress. */
export type Supervise = <Result>(
  work: (options: CallOptions) => Promise<Result>,
) => Promise<Result>;

export interface SnapshotSource {
  readonly problem: ProblemInfo;
  /** The whole text, in at least one part. */
  parts(): AsyncIterable<string> | Iterable<string>;
  /** The version before, and the changes that ended it. They are in its order, and do not overlap. */
  readonly origin?: { readonly base: Snapshot; readonly changes: readonly TextEdit[] };
}

export type Query = Exclude<keyof AnalysisApi, 'validate' | 'problemsThatFit'>;
export type Ask<Method extends Query> = Omit<RequestOf<AnalysisApi, Method>, 'snapshot'>;

/** A host's handle on one version of an input, of any problem. All that is asked of it ends with the next edit. */
export interface InputVersion {
  readonly id: number;
  /** Its id names the scene that draws the input. */
  readonly problem: Pick<ProblemInfo, 'id' | 'title' | 'holdsManyCases'>;
  readonly summary: Promise<Summary>;
  readonly isCurrent: boolean;
  /** The reading was cancelled or failed, or its worker is gone. */
  isAbandoned: boolean;
  /** The result is always about the text as it is now; otherwise this throws `Cancelled`. */
  ask<Method extends Query>(
    method: Method,
    request: Ask<Method>,
    options?: CallOptions,
  ): Promise<ResultOf<AnalysisApi, Method>>;
  dispose(): void;
}

let lastId = 0;

export function newVersionId(): number {
  return ++lastId;
}

/** A version of a built-in problem's input, which the worker holds. */
export class Snapshot implements InputVersion {
  readonly id = newVersionId();
  readonly problem: ProblemInfo;
  readonly summary: Promise<Summary>;
  isAbandoned = false;
  /** The worker has the whole text, or will have before it hears anything more. */
  private isSent = false;
  private readonly lifetime = new AbortController();

  constructor(
    private readonly worker: Caller<AnalysisApi>,
    source: SnapshotSource,
    supervise: Supervise,
  ) {
    this.problem = source.problem;
    this.derive(source);
    this.summary = supervise((options) => this.read(source, options));
    this.summary.catch(() => (this.isAbandoned = true));
  }

  get isCurrent(): boolean {
    return !this.lifetime.signal.aborted;
  }

  async ask<Method extends Query>(
    method: Method,
    request: Ask<Method>,
    options?: CallOptions,
  ): Promise<ResultOf<AnalysisApi, Method>> {
    await this.summary;
    return this.call(method, request, options);
  }

  dispose(): void {
    this.lifetime.abort();
    // Releasing fails only if the worker is gone, and the version has then gone with it.
    this.worker.call('release', { snapshot: this.id }).catch(() => {});
  }

  /** Sends only the changes, where they are all that differs from a text that the worker has. */
  private derive({ origin }: SnapshotSource): void {
    if (!origin?.base.isSent || origin.base.isAbandoned) return;
    const request = { snapshot: this.id, base: origin.base.id, changes: origin.changes };
    // This call is never cancelled, as the next version may build on it. Its failure fails `read`.
    this.worker.call('derive', request).catch(() => {});
    this.isSent = true;
  }

  private async read(source: SnapshotSource, options: CallOptions): Promise<Summary> {
    if (!this.isSent) {
      for await (const text of source.parts()) await this.call('append', { text }, options);
    }
    this.isSent = true;
    return this.call('analyse', { problem: this.problem.id }, options);
  }

  private async call<Method extends Query>(
    method: Method,
    request: Ask<Method>,
    { signal, onProgress }: CallOptions = {},
  ): Promise<ResultOf<AnalysisApi, Method>> {
    // The compiler cannot see that `Omit` and this spread undo each other.
    const whole = { ...request, snapshot: this.id } as RequestOf<AnalysisApi, Method>;
    const either = AbortSignal.any([this.lifetime.signal, ...(signal ? [signal] : [])]);
    const result = await this.worker.call(method, whole, { signal: either, onProgress });
    if (!this.isCurrent) throw new Cancelled();
    return result;
  }
}

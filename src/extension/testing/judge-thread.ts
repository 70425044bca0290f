import type { JudgeApi } from '../../judge/worker';
import {
  type CallOptions,
  type RequestOf,
  type ResultOf,
  WorkerClient,
} from '../../worker/channel/client';

/** The judge's worker. It exists only while it has work, and is never ended in the middle of any. */
export class JudgeThread {
  private readonly client: WorkerClient<JudgeApi>;
  private readonly calls = new Set<Promise<unknown>>();
  private readonly stopping = new AbortController();

  constructor(script: string) {
    this.client = new WorkerClient(script);
  }

  call<Method extends keyof JudgeApi>(
    method: Method,
    request: RequestOf<JudgeApi, Method>,
    { signal, onProgress }: Required<CallOptions>,
  ): Promise<ResultOf<JudgeApi, Method>> {
    const either = AbortSignal.any([signal, this.stopping.signal]);
    const call = this.client.call(method, request, { signal: either, onProgress }).finally(() => {
      this.calls.delete(call);
      this.client.rest();
    });
    this.calls.add(call);
    return call;
  }

  /** Resolves once every program has ended and its files are gone. */
  async stop(): Promise<void> {
    this.stopping.abort();
    await Promise.allSettled(this.calls);
  }
}

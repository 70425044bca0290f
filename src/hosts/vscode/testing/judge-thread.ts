import type { JudgeApi } from '../../../judge/api';
import { untrackedThread } from '../../../judge/thread';
import type {
  Caller,
  CallOptions,
  EventOf,
  RequestOf,
  ResultOf,
} from '../../../base/rpc/connection';
import { WorkerClient } from '../../../base/rpc/worker-client';

/** The judge's worker. It exists only while it has work, and is never ended in the middle of any. */
export class JudgeThread implements Caller<JudgeApi> {
  private readonly client: WorkerClient<JudgeApi>;
  private readonly calls = new Set<Promise<unknown>>();
  private readonly stopping = new AbortController();

  constructor(script: string) {
    this.client = new WorkerClient(untrackedThread(script));
  }

  call<Method extends keyof JudgeApi>(
    method: Method,
    request: RequestOf<JudgeApi, Method>,
    options: CallOptions<EventOf<JudgeApi, Method>> = {},
  ): Promise<ResultOf<JudgeApi, Method>> {
    const signal = AbortSignal.any([
      this.stopping.signal,
      ...(options.signal ? [options.signal] : []),
    ]);
    const call = this.client.call(method, request, { ...options, signal }).finally(() => {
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

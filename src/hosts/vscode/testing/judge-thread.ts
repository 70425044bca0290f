import type {
  Caller,
  CallOptions,
  EventOf,
  RequestOf,
  ResultOf,
} from '../../../base/rpc/connection';
import { WorkerClient } from '../../../base/rpc/worker-client';
import { untrackedThread } from '../../../judge/run/runner';
import type { JudgeApi } from '../desktop/judge-worker';
import { log } from '../notifications';

/** The thread keeps its builds for so long after its last work. */
const KEPT_MS = 10 * 60_000;

/** The judge's worker. It ends a while after its last work, and never in the middle of any. */
export class JudgeThread implements Caller<JudgeApi> {
  private readonly client: WorkerClient<JudgeApi>;
  private readonly calls = new Set<Promise<unknown>>();
  private readonly stopping = new AbortController();
  private holds = 0;
  private timer: NodeJS.Timeout | undefined;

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
    const release = this.hold();
    const call = this.client.call(method, request, { ...options, signal }).finally(() => {
      this.calls.delete(call);
      release();
    });
    this.calls.add(call);
    return call;
  }

  /** Keeps its builds until the result is called. */
  hold(): () => void {
    this.holds++;
    clearTimeout(this.timer);
    return () => {
      if (--this.holds === 0) this.timer = setTimeout(() => void this.rest(), KEPT_MS).unref();
    };
  }

  /** Resolves once every program has ended and its files are gone. */
  async stop(): Promise<void> {
    this.stopping.abort();
    await Promise.allSettled(this.calls);
    if (this.timer ?? this.holds > 0) await this.rest();
  }

  private async rest(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    await this.client.call('close', undefined).catch(log.bug);
    if (!this.timer) this.client.rest();
  }
}

import { parentPort } from 'node:worker_threads';
import { Refusal } from '../../core/refusal';
import { Cancelled, type FromWorker, type Handlers, type Job, type ToWorker } from './messages';

const PROGRESS_INTERVAL_MS = 100;

/** Makes this worker thread answer calls from a `WorkerClient`. */
export function serve(handlers: Handlers): void {
  const running = new Map<number, AbortController>();

  async function answer(call: ToWorker & { type: 'call' }): Promise<void> {
    const { id, method, request, cancelled } = call;
    const controller = new AbortController();
    const job = jobFor(id, cancelled, controller.signal);
    running.set(id, controller);
    try {
      job.checkpoint();
      send({ id, type: 'result', value: await handlers[method](request as never, job) });
    } catch (error) {
      if (error instanceof Cancelled || Atomics.load(cancelled, 0)) {
        send({ id, type: 'cancelled', message: 'Cancelled' });
      } else {
        const message = error instanceof Error ? error.message : String(error);
        send({ id, type: error instanceof Refusal ? 'refused' : 'crashed', message });
      }
    } finally {
      running.delete(id);
    }
  }

  parentPort?.on('message', (message: ToWorker) => {
    if (message.type === 'call') void answer(message);
    else running.get(message.id)?.abort();
  });
}

function jobFor(id: number, cancelled: Int32Array, signal: AbortSignal): Job {
  let reportedAt = -Infinity;
  return {
    signal,
    checkpoint() {
      if (Atomics.load(cancelled, 0)) throw new Cancelled();
    },
    progress(report) {
      if (!report.news && performance.now() - reportedAt < PROGRESS_INTERVAL_MS) return;
      reportedAt = performance.now();
      send({ id, type: 'progress', report });
    },
  };
}

function send(message: FromWorker): void {
  parentPort?.postMessage(message);
}

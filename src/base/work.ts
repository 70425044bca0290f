/**
 * Long work, as a generator that pauses now and then, with the fraction that is done where it knows
 * it. A thread can hear of a cancellation only between two slices, as a browser shares no memory.
 */
export type Work<Result> = Generator<number | undefined, Result, undefined>;

/** The work was cancelled, or was about a text that has since changed. Nobody needs to be told. */
export class Cancelled extends Error {}

export interface Progress {
  /** How much is done, from 0 to 1, where that is known. */
  readonly fraction?: number;
  readonly message?: string;
}

/** Whoever waits for some work: they may cancel it, and may want to hear how far it is. */
export interface Supervisor {
  readonly signal: AbortSignal;
  readonly progress?: (report: Progress) => void;
}

const SLICE_MS = 8;

/** Does the work in one go, where nothing else waits for the thread. */
export function finish<Result>(work: Work<Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/** Does the work in slices, with a turn for the thread's messages between them. */
export async function inSlices<Result>(
  work: Work<Result>,
  { signal, progress }: Supervisor,
): Promise<Result> {
  for (let sliceEnd = performance.now() + SLICE_MS; ;) {
    if (signal.aborted) throw new Cancelled();
    const step = work.next();
    if (step.done) return step.value;
    if (performance.now() < sliceEnd) continue;
    progress?.({ fraction: step.value });
    await nextTurn();
    sliceEnd = performance.now() + SLICE_MS;
  }
}

/** A message to oneself: browsers delay a timer by 4 ms, or by a second in a hidden tab. */
export function nextTurn(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.addEventListener('message', () => resolve(port1.close()));
    port1.start();
    port2.postMessage(undefined);
  });
}

/** A result that needed no pause, where the type allows for one. */
export function* ready<Result>(result: Result): Work<Result> {
  yield;
  return result;
}

/** Work that is done once, however many ask for it. One who cancels leaves it for the next to resume. */
export function once<Result>(start: () => Work<Result>): () => Work<Result> {
  let work: Work<Result> | undefined;
  let outcome: { readonly result: Result } | { readonly error: unknown } | undefined;
  return function* () {
    while (!outcome) {
      let fraction;
      try {
        const step = (work ??= start()).next();
        if (step.done) outcome = { result: step.value };
        else fraction = step.value;
      } catch (error) {
        outcome = { error };
      }
      if (!outcome) yield fraction;
    }
    if ('error' in outcome) throw outcome.error;
    return outcome.result;
  };
}

import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Cancelled } from '../base/work';

interface Loaded<T> {
  /** The last result, kept while the next is on its way so that nothing flickers. */
  readonly value?: T;
  readonly failure?: string;
  readonly retry: () => void;
}

/** `signal` is aborted once the inputs have changed. */
export function useLoaded<T>(
  load: (signal: AbortSignal) => Promise<T> | undefined,
  inputs: unknown[],
): Loaded<T> {
  const [loaded, setLoaded] = useState<Omit<Loaded<T>, 'retry'>>({});
  const [tries, setTries] = useState(0);
  useLayoutEffect(() => {
    const wanted = new AbortController();
    load(wanted.signal)?.then(
      (value) => wanted.signal.aborted || setLoaded({ value }),
      (error: Error) =>
        wanted.signal.aborted ||
        error instanceof Cancelled ||
        setLoaded({ failure: error.message }),
    );
    return () => wanted.abort();
  }, [tries, ...inputs]);

  function retry(): void {
    setLoaded({});
    setTries(tries + 1);
  }
  return { ...loaded, retry };
}

const PAGES_KEPT = 24;

/** A cache of the numbered pages of something too long to hold. */
export class Pages<T> {
  private readonly loaded = new Map<bigint, T>();
  private readonly loading = new Map<bigint, Promise<void>>();

  constructor(private readonly load: (page: bigint) => Promise<T>) {}

  peek(page: bigint): T | undefined {
    return this.loaded.get(page);
  }

  fetch(page: bigint): Promise<void> {
    const loading = this.loading.get(page) ?? this.keep(page);
    this.loading.set(page, loading);
    return loading;
  }

  /** A page that failed stays in `loading`, so that it is not asked for again and again. */
  private async keep(page: bigint): Promise<void> {
    this.loaded.set(page, await this.load(page));
    this.loading.delete(page);
    const [oldest] = this.loaded.keys();
    if (this.loaded.size > PAGES_KEPT) this.loaded.delete(oldest);
  }
}

/**
 * Loads the wanted pages and renders again when they arrive. One batch is on its way at a time, so
 * fast scrubbing skips the pages that it passes instead of queueing them.
 */
export function usePages<T>(pages: Pages<T> | undefined, wanted: readonly bigint[]): void {
  const [, setArrivals] = useState(0);
  const [failure, setFailure] = useState<Error | undefined>(undefined);
  if (failure) throw failure;
  const busyWith = useRef<Pages<T> | undefined>(undefined);
  useLayoutEffect(() => {
    if (!pages || busyWith.current === pages) return;
    const missing = [...new Set(wanted)].filter((page) => pages.peek(page) === undefined);
    if (missing.length === 0) return;
    busyWith.current = pages;
    Promise.all(missing.map((page) => pages.fetch(page))).then(
      () => {
        if (busyWith.current === pages) busyWith.current = undefined;
        setArrivals((arrivals) => arrivals + 1);
      },
      // Cancelled pages are of an outdated text, and others are about to take their place.
      (error: Error) => error instanceof Cancelled || setFailure(error),
    );
  });
}

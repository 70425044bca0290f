import { useLayoutEffect, useState } from 'preact/hooks';
import { Cancelled } from '../../base/work';

export interface Loaded<T> {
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

import { useLayoutEffect, useState } from 'preact/hooks';

export interface Loaded<T> {
  /** The last result, kept while the next is on its way so that nothing flickers. */
  readonly value?: T;
  readonly failure?: string;
}

export function useLoaded<T>(load: () => Promise<T> | undefined, inputs: unknown[]): Loaded<T> {
  const [loaded, setLoaded] = useState<Loaded<T>>({});
  useLayoutEffect(() => {
    let isWanted = true;
    load()?.then(
      (value) => isWanted && setLoaded({ value }),
      ({ message }: Error) => isWanted && message && setLoaded({ failure: message }),
    );
    return () => {
      isWanted = false;
    };
  }, inputs);
  return loaded;
}

import { type Dispatch, type StateUpdater, useLayoutEffect, useState } from 'preact/hooks';
import { host } from '../host';

/** State that survives a hidden tab and a window reload. It must be plain JSON. */
export function usePersisted<T>(key: string, initial: T): [T, Dispatch<StateUpdater<T>>] {
  const [value, setValue] = useState(() => (host.getState()?.[key] as T | undefined) ?? initial);
  useLayoutEffect(() => host.setState({ ...host.getState(), [key]: value }), [key, value]);
  return [value, setValue];
}

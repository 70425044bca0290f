import { type Dispatch, type StateUpdater, useLayoutEffect, useState } from 'preact/hooks';
import { host } from '../host';
import {
  type CaseIdentity,
  type CaseMemory,
  recall,
  remember,
  type RememberedCase,
  upgraded,
} from '../saved-state';

/** State that survives a hidden tab and a window reload. It must be plain JSON. */
export function usePersisted<T>(key: string, initial: T): [T, Dispatch<StateUpdater<T>>] {
  const [value, setValue] = useState(
    () => (upgraded(host.getState())[key] as T | undefined) ?? initial,
  );
  useLayoutEffect(
    () => host.setState({ ...upgraded(host.getState()), [key]: value }),
    [key, value],
  );
  return [value, setValue];
}

export interface Memory extends CaseMemory {
  readonly update: (change: (memory: CaseMemory) => CaseMemory) => void;
}

/** The steps and the game of one case. */
export function useCaseMemory(identity: CaseIdentity | undefined): Memory {
  const [remembered, setRemembered] = usePersisted<RememberedCase[]>('cases', []);
  const update: Memory['update'] = (change) =>
    identity && setRemembered((all) => remember(all, identity, change));
  // Notes where the case is now, so that it is found again after the next edit too.
  useLayoutEffect(() => update((memory) => memory), [identity]);
  return { ...(identity ? recall(remembered, identity) : { steps: {} }), update };
}

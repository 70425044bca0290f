import { omitBy } from 'es-toolkit';
import { type Dispatch, type StateUpdater, useLayoutEffect, useState } from 'preact/hooks';
import { type Caller, Connection, type Port, type RequestOf } from '../base/rpc/connection';
import {
  type CaseIdentity,
  type CaseMemory,
  recall,
  remember,
  type RememberedCase,
  type SavedState,
  upgraded,
} from './saved-state';
import type { PreviewApi } from './session/api';
import type { PreviewEvent } from './session/protocol';

/** What the picture needs from whatever it runs in: a webview of VS Code, or the offline page. */
export interface Platform {
  readonly port: Port;
  getState(): SavedState | undefined;
  setState(state: SavedState): void;
}

interface Host extends Caller<PreviewApi>, Omit<Platform, 'port'> {
  /** Asks for something whose failure the other side shows. */
  tell<Method extends keyof PreviewApi>(
    method: Method,
    request: RequestOf<PreviewApi, Method>,
  ): void;
  /** Returns the way to stop listening. */
  onEvent(listener: (event: PreviewEvent) => void): () => void;
}

/** There is one picture in a page, so it has one host, from `connect` on. */
export let host: Host;

/** Events begin to arrive in a later turn, so that the first render can listen for them. */
export function connect({ port, getState, setState }: Platform): void {
  const connection = new Connection<PreviewApi>(port);
  const listeners = new Set<(event: PreviewEvent) => void>();
  host = {
    getState,
    setState,
    call: (method, request, options) => connection.call(method, request, options),
    tell: (method, request) => void connection.call(method, request),
    onEvent(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
  const onEvent = (event: PreviewEvent): void => [...listeners].forEach((each) => each(event));
  void connection.call('watch', {}, { onEvent });
}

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
  /** In every case, by the name of the trace. */
  readonly forgetSteps: (isStale: (name: string) => boolean) => void;
}

/** The steps and the game of one case. */
export function useCaseMemory(identity: CaseIdentity | undefined): Memory {
  const [remembered, setRemembered] = usePersisted<RememberedCase[]>('cases', []);
  const update: Memory['update'] = (change) =>
    identity && setRemembered((all) => remember(all, identity, change));
  // Notes where the case is now, so that it is found again after the next edit too.
  useLayoutEffect(() => update((memory) => memory), [identity]);
  const forgetSteps: Memory['forgetSteps'] = (isStale) =>
    setRemembered((all) =>
      all.map((each) => ({
        ...each,
        steps: omitBy(each.steps, (_, name) => isStale(name)) as CaseMemory['steps'],
      })),
    );
  return { ...(identity ? recall(remembered, identity) : { steps: {} }), update, forgetSteps };
}

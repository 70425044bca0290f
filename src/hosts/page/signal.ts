import { useLayoutEffect, useState } from 'preact/hooks';

/** Says that something has changed. */
export class Signal {
  private readonly listeners = new Set<() => void>();

  /** Returns the way to stop listening. */
  listen(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  fire(): void {
    for (const listener of [...this.listeners]) listener();
  }
}

export function useSignal(signal: Signal): void {
  const [, setChanges] = useState(0);
  useLayoutEffect(() => signal.listen(() => setChanges((changes) => changes + 1)), [signal]);
}

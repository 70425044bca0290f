import { useLayoutEffect } from 'preact/hooks';

/** By `KeyboardEvent.key`, with `Alt+` in front where that is held. */
export type KeyActions = Readonly<Record<string, (() => void) | undefined>>;

/** A key handler that runs the action for a key, if there is one. VS Code's shortcuts pass through. */
export function onKeys(actions: KeyActions): (event: KeyboardEvent) => void {
  return (event) => {
    const action = actions[`${event.altKey ? 'Alt+' : ''}${event.key}`];
    if (!action || event.ctrlKey || event.metaKey || event.defaultPrevented) return;
    event.preventDefault();
    action();
  };
}

/** Keys that work anywhere in the picture, except where the focused control has its own use for them. */
export function useKeys(actions: KeyActions): void {
  useLayoutEffect(() => {
    function listener(event: KeyboardEvent): void {
      const target = event.target as Element;
      if (target.matches('input[type=text], input[type=search], select')) return;
      if (event.key === ' ' && target.matches('button, input[type=checkbox]')) return;
      onKeys(actions)(event);
    }
    document.addEventListener('keydown', listener);
    return () => document.removeEventListener('keydown', listener);
  });
}

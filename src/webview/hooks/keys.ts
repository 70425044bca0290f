import { useLayoutEffect } from 'preact/hooks';
import { host } from '../host';

/** By `KeyboardEvent.key`, letters in lower case, with `Alt+` in front where that is held. */
type KeyActions = Readonly<Record<string, (() => void) | undefined>>;

/** A key handler that runs the action for a key, if there is one. VS Code's shortcuts pass through. */
export function onKeys(actions: KeyActions): (event: KeyboardEvent) => void {
  return (event) => {
    const action = actions[nameOf(event)];
    if (!action || event.defaultPrevented) return;
    event.preventDefault();
    action();
  };
}

function nameOf({ key, altKey, ctrlKey, metaKey }: KeyboardEvent): string {
  // Many keyboards type `[` with Option or AltGr, which Windows reports as Ctrl+Alt.
  if (altKey && !metaKey && /^[^\w\s]$/.test(key)) return key;
  const modifiers = `${ctrlKey || metaKey ? 'Ctrl+' : ''}${altKey ? 'Alt+' : ''}`;
  return modifiers + (key.length === 1 ? key.toLowerCase() : key);
}

/** Space presses a button that was reached with Tab, but not one that was merely clicked last. */
let isTabbing = true;
document.addEventListener('pointerdown', () => (isTabbing = false));
document.addEventListener('keydown', ({ key }) => (isTabbing ||= key === 'Tab'));

/** Keys that work anywhere in the picture, except where the focused control has its own use for them. */
export function useKeys(actions: KeyActions): void {
  useLayoutEffect(() => {
    function listener(event: KeyboardEvent): void {
      const target = event.target as Element;
      if (target.matches('input[type=text], input[type=search], select')) return;
      const isPressable = isTabbing && target.matches('button, input[type=checkbox]');
      if (event.key === ' ' && isPressable) return;
      onKeys(actions)(event);
    }
    document.addEventListener('keydown', listener);
    return () => document.removeEventListener('keydown', listener);
  });
}

export function shortcutOf(event: KeyboardEvent): 'undo' | 'redo' | 'save' | undefined {
  if (!event.ctrlKey && !event.metaKey) return undefined;
  const shortcuts = { z: event.shiftKey ? 'redo' : 'undo', y: 'redo', s: 'save' } as const;
  return shortcuts[event.key.toLowerCase() as keyof typeof shortcuts];
}

/** Passes Undo, Redo and Save on to the text, behind any edit that is still on its way. */
export function useTextShortcuts(): void {
  useLayoutEffect(() => {
    function listener(event: KeyboardEvent): void {
      const command = shortcutOf(event);
      if (!command) return;
      event.preventDefault();
      event.stopPropagation();
      host.tell('inText', command);
    }
    document.addEventListener('keydown', listener);
    return () => document.removeEventListener('keydown', listener);
  }, []);
}

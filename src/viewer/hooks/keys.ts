import { useLayoutEffect } from 'preact/hooks';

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

/** A control that was reached with Tab keeps its keys, but not one that was merely clicked last. */
let isTabbing = true;
document.addEventListener('pointerdown', () => (isTabbing = false));
document.addEventListener('keydown', ({ key }) => (isTabbing ||= key === 'Tab'));

export function isTextField(target: EventTarget | null): target is HTMLInputElement {
  return target instanceof HTMLInputElement && ['text', 'search'].includes(target.type);
}

export function takesTyping(target: EventTarget | null): boolean {
  return isTextField(target) || target instanceof HTMLTextAreaElement;
}

function hasOwnUse(target: Element, key: string): boolean {
  if (key === 'PageUp' || key === 'PageDown') return target.matches('.list, textarea');
  if (key === ' ' && isTabbing && target.matches('button, input[type=checkbox]')) return true;
  return takesTyping(target) || (isTabbing && target.matches('select'));
}

/**
 * Keys that work anywhere in the picture, except where the focused control has its own use for
 * them. `isFirst` takes a key from others that want it.
 */
export function useKeys(actions: KeyActions, { isFirst = false } = {}): void {
  useLayoutEffect(() => {
    function listener(event: KeyboardEvent): void {
      if (!hasOwnUse(event.target as Element, event.key)) onKeys(actions)(event);
    }
    document.addEventListener('keydown', listener, isFirst);
    return () => document.removeEventListener('keydown', listener, isFirst);
  });
}

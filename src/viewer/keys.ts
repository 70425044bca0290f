import { useLayoutEffect } from 'preact/hooks';
import { host } from './host';

/** By `KeyboardEvent.key`, letters in lower case, with `Alt+` in front where that is held, and `Shift+` before an arrow. */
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

function nameOf({ key, altKey, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  // Many keyboards type `[` with Option or AltGr, which Windows reports as Ctrl+Alt.
  if (altKey && !metaKey && /^[^\w\s]$/.test(key)) return key;
  const modifiers = `${ctrlKey || metaKey ? 'Ctrl+' : ''}${altKey ? 'Alt+' : ''}`;
  if (shiftKey && key.startsWith('Arrow')) return `${modifiers}Shift+${key}`;
  return modifiers + (key.length === 1 ? key.toLowerCase() : key);
}

/** A control that was reached with Tab keeps its keys, but not one that was merely clicked last. */
let isTabbing = true;
document.addEventListener('pointerdown', () => (isTabbing = false));
document.addEventListener('keydown', ({ key }) => (isTabbing ||= key === 'Tab'));

function isTextField(target: EventTarget | null): target is HTMLInputElement {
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

/*
 * Who gets Undo and Redo: a text field for its typing, a game or a quiz for its moves, and otherwise
 * the text. The keys never go on to VS Code, which would apply them to the file whatever has the
 * focus.
 */

type Shortcut = 'undo' | 'redo' | 'save';

export function shortcutOf(event: KeyboardEvent): Shortcut | undefined {
  if ((!event.ctrlKey && !event.metaKey) || event.altKey) return undefined;
  // On a keyboard without Latin letters, the shortcut is where the letter would be.
  const isLatin = /^[ -~]$/.test(event.key);
  const letter = (isLatin ? event.key : event.code.replace('Key', '')).toLowerCase();
  if (letter === 'z') return event.shiftKey ? 'redo' : 'undo';
  if (event.shiftKey) return undefined;
  if (letter === 'y') return 'redo';
  return letter === 's' ? 'save' : undefined;
}

export function consume(event: KeyboardEvent): void {
  event.preventDefault();
  event.stopPropagation();
}

/** Sends the shortcuts behind the edits already on their way, so that Undo takes back the last. */
export function useTextShortcuts(undoesText: boolean): void {
  useLayoutEffect(() => {
    // A page has one history for all its fields, and only this run of typing is this field's.
    let typing: { field: HTMLInputElement; before: string } | undefined;
    function onBeforeInput({ target }: Event): void {
      if (isTextField(target) && typing?.field !== target)
        typing = { field: target, before: target.value };
    }

    function onKeyDown(event: KeyboardEvent): void {
      const command = shortcutOf(event);
      if (!command || (command !== 'save' && event.target instanceof HTMLTextAreaElement)) return;
      consume(event);
      const { target } = event;
      if (command === 'save' || (undoesText && !isTextField(target))) host.tell('inText', command);
      else if (
        typing?.field === target &&
        (command === 'redo' || typing.field.value !== typing.before)
      ) {
        document.execCommand(command);
      }
    }
    document.addEventListener('beforeinput', onBeforeInput);
    document.addEventListener('keydown', onKeyDown);
    return () => {
      document.removeEventListener('beforeinput', onBeforeInput);
      document.removeEventListener('keydown', onKeyDown);
    };
  }, [undoesText]);
}

export function useGameShortcuts(game: Partial<Record<'undo' | 'redo', () => void>>): void {
  useLayoutEffect(() => {
    function listener(event: KeyboardEvent): void {
      const command = shortcutOf(event);
      if (command && command !== 'save' && !takesTyping(event.target)) game[command]?.();
    }
    document.addEventListener('keydown', listener);
    return () => document.removeEventListener('keydown', listener);
  });
}

/*
 * Who gets Undo and Redo: a text field for its typing, a game or a quiz for its moves, and otherwise
 * the text. The keys never go on to VS Code, which would apply them to the file whatever has the
 * focus.
 */
import { useLayoutEffect } from 'preact/hooks';
import { host } from '../host';
import { isTextField, takesTyping } from './keys';

type Shortcut = 'undo' | 'redo' | 'save';

export function shortcutOf(event: KeyboardEvent): Shortcut | undefined {
  if ((!event.ctrlKey && !event.metaKey) || event.altKey) return undefined;
  // On a keyboard without Latin letters, the shortcut is where the letter would be.
  const isLatin = /^[ -~]$/.test(event.key);
  const letter = (isLatin ? event.key : event.code.replace('Key', '')).toLowerCase();
  if (letter === 'z') return event.shiftKey ? 'redo' : 'undo';
  if (event.shiftKey) return undefined;
  return letter === 'y' ? 'redo' : letter === 's' ? 'save' : undefined;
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

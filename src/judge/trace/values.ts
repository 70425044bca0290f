// Reads the parts of a recorded value, and puts them into words.
import { isEqual } from 'es-toolkit';
import { shortened } from '../../base/text/words';
import type { Collection, RunState, Value } from './recording';

/** A collection's items follow its kind and the number that were left out. */
export const FIRST_ITEM = 2;
const LONGEST_TEXT = 40;
const BRACKETS: Readonly<Record<string, string>> = {
  tuple: '()',
  set: '{}',
  map: '{}',
  object: '{}',
};

/** A variable, or a part of one. */
export interface Part {
  readonly name: string;
  /** Of the call that it belongs to; 0 for a global. */
  readonly depth: number;
  /** As in a `Patch`. */
  readonly path: readonly number[];
}

export function isCollection(value: Value | undefined): value is Collection {
  return Array.isArray(value) && value[0] !== 'text';
}

export function isKeyed(value: Value | undefined): boolean {
  return isCollection(value) && (value[0] === 'map' || value[0] === 'object');
}

export function itemsOf(value: Value | undefined): Value[] {
  return isCollection(value) ? (value.slice(FIRST_ITEM) as Value[]) : [];
}

/** A local hides a global. */
export function valueNamed({ call, globals }: RunState, name: string): Value | undefined {
  return [call.variables, globals].find((scope) => Object.hasOwn(scope, name))?.[name];
}

export function valueAt(state: RunState, { name, depth, path }: Part): Value | undefined {
  if (depth > state.depth) return undefined;
  let { call } = state;
  for (let at = state.depth; depth > 0 && at > depth; at--) call = call.caller ?? call;
  const scope = depth === 0 ? state.globals : call.variables;
  return path.reduce<Value | undefined>(
    (value, at) => (isCollection(value) ? value[at] : undefined),
    Object.hasOwn(scope, name) ? scope[name] : undefined,
  );
}

export function textOf(value: Value | undefined, most = LONGEST_TEXT): string {
  if (value === undefined) return '';
  if (typeof value === 'string') return JSON.stringify(shortened(value, most));
  if (!Array.isArray(value)) return String(value);
  if (!isCollection(value)) return shortened(String(value[FIRST_ITEM]), most);
  const [open, close] = BRACKETS[value[0]] ?? '[]';
  const items = itemsOf(value)
    .slice(0, most / 2)
    .map((item) =>
      isKeyed(value) ? `${keyOf(item)}: ${textOf(itemsOf(item)[1], most)}` : textOf(item, most),
    );
  return open + shortened(items.join(', ') + (value[1] > 0 ? ', …' : ''), most) + close;
}

/** Without the quotes, for a cell. */
export function bareTextOf(value: Value | undefined, most = LONGEST_TEXT): string {
  return typeof value === 'string' && value.trim() ? shortened(value, most) : textOf(value, most);
}

export function keyOf(entry: Value): string {
  return bareTextOf(itemsOf(entry)[0]);
}

/** As the source would write it, such as `dist[4]`. */
export function nameOf(state: RunState, part: Part): string {
  let text = part.name;
  let value = valueAt(state, { ...part, path: [] });
  for (let at = 0; at < part.path.length && isCollection(value); at++) {
    const item: Value | undefined = value[part.path[at]];
    if (!isKeyed(value)) text += `[${part.path[at] - FIRST_ITEM}]`;
    else text += value[0] === 'object' ? `.${keyOf(item)}` : `[${textOf(itemsOf(item)[0])}]`;
    // An entry is a key and a value, so it takes two places in the path.
    if (isKeyed(value)) at++;
    value = isKeyed(value) ? itemsOf(item)[1] : item;
  }
  return text;
}

/** The path to the smallest part that holds all that differs. */
export function pathOfChange(old: Value | undefined, value: Value | undefined): number[] {
  if (!isCollection(old) || !isCollection(value) || old.length !== value.length) return [];
  const changed = [...value.keys()].filter((at) => !isEqual(old[at], value[at]));
  const [at] = changed;
  if (changed.length !== 1 || at < FIRST_ITEM || value[0] === 'set') return [];
  const within = pathOfChange(old[at], value[at]);
  return isKeyed(value) && within[0] !== FIRST_ITEM + 1 ? [] : [at, ...within];
}

// One run of a program, step by step. It holds each step's changes, and never a whole state. This file runs anywhere.

/**
 * A collection is its kind, how many items were left out of it, and then its items. Those of a `map`
 * and an `object` are tuples of a key and a value. A `text` has one item, which stands for a value
 * that JSON cannot hold, such as a very large number.
 */
export type Value = number | string | boolean | null | Collection;
export type Collection = readonly [kind: CollectionKind, omitted: number, ...items: Value[]];
export type CollectionKind =
  'list' | 'tuple' | 'set' | 'queue' | 'stack' | 'map' | 'object' | 'text';

/** Sets the part of a variable that `path` leads to. With `from`, it replaces that part's elements from there on. */
export interface Patch {
  readonly name: string;
  readonly isGlobal?: boolean;
  readonly path: readonly number[];
  readonly from?: number;
  /** Absent if the variable has gone out of scope. */
  readonly value?: Value | readonly Value[];
}

/** The moment before a line runs, and all that has happened since the step before. */
export interface Step {
  /** From 1. It is 0 once the program has ended. */
  readonly line: number;
  /** How many of the program's own calls are under way, from 1. */
  readonly depth: number;
  /** The name of the function, if it is not that of the step before. */
  readonly call?: string;
  readonly patches?: readonly Patch[];
  readonly output?: string;
  /** How many bytes of the input have been read, if that has changed. */
  readonly read?: number;
}

export interface RunRecording {
  readonly version: 1;
  readonly fileName: string;
  readonly source: string;
  readonly input: string;
  readonly steps: readonly Step[];
  /** A run is `cut` at the limit on steps or on time. */
  readonly ending: { readonly kind: 'ended' | 'crashed' | 'cut'; readonly message: string };
}

export type Variables = Readonly<Record<string, Value>>;

/** A call that is under way. States share those that have not changed. */
export interface Call {
  readonly name: string;
  readonly line: number;
  readonly variables: Variables;
  readonly caller?: Call;
}

export interface RunState {
  readonly call: Call;
  readonly depth: number;
  readonly globals: Variables;
  readonly read: number;
  /** How many characters have been printed. */
  readonly printed: number;
}

export const BEFORE_THE_RUN: RunState = {
  call: { name: '', line: 0, variables: {} },
  depth: 0,
  globals: {},
  read: 0,
  printed: 0,
};

/** It shares all that the step leaves alone with the state before, so a changed value is one that is not `===`. */
export function stateAfter(before: RunState, step: Step): RunState {
  let { call, depth, globals } = before;
  for (; depth > step.depth; depth--) call = call.caller!;
  for (; depth < step.depth; depth++)
    call = { name: step.call ?? call.name, line: step.line, variables: {}, caller: call };
  let { variables } = call;
  for (const patch of step.patches ?? []) {
    if (patch.isGlobal) globals = patched(globals, patch);
    else variables = patched(variables, patch);
  }
  return {
    call: { ...call, name: step.call ?? call.name, line: step.line, variables },
    depth,
    globals,
    read: step.read ?? before.read,
    printed: before.printed + (step.output?.length ?? 0),
  };
}

export function* statesOf({ steps }: Pick<RunRecording, 'steps'>): Generator<RunState> {
  let state = BEFORE_THE_RUN;
  for (const step of steps) yield (state = stateAfter(state, step));
}

const isList = (value: Value | undefined): value is Collection => Array.isArray(value);

/** The fewest patches that turn some variables into others, or near enough. */
export function patchesBetween(before: Variables, after: Variables, isGlobal?: boolean): Patch[] {
  const within = (name: string, path: number[], old: Value | undefined, value: Value): Patch[] => {
    if (old === value) return [];
    if (!isList(old) || !isList(value)) return [{ name, isGlobal, path, value }];
    const shared = Math.min(old.length, value.length);
    const inner = value
      .slice(0, shared)
      .flatMap((each, at) => within(name, [...path, at], old[at], each));
    if (inner.length > 1 + shared / 2) return [{ name, isGlobal, path, value }];
    return old.length === value.length
      ? inner
      : [...inner, { name, isGlobal, path, from: shared, value: value.slice(shared) }];
  };
  return [
    ...Object.keys(before).flatMap((name) =>
      Object.hasOwn(after, name) ? [] : { name, isGlobal, path: [] },
    ),
    ...Object.entries(after).flatMap(([name, value]) =>
      within(name, [], Object.hasOwn(before, name) ? before[name] : undefined, value),
    ),
  ];
}

function patched(variables: Variables, { name, path, from, value }: Patch): Variables {
  if (value === undefined)
    return Object.fromEntries(Object.entries(variables).filter(([other]) => other !== name));
  const within = (old: unknown, depth: number): unknown => {
    const items = old as unknown[];
    if (depth < path.length) return items.with(path[depth], within(items[path[depth]], depth + 1));
    return from === undefined ? value : [...items.slice(0, from), ...(value as Value[])];
  };
  return { ...variables, [name]: within(variables[name], 0) as Value };
}

/** As `trace --json` prints it. A map whose keys are not all plain is a list of pairs. */
export function plainValue(value: Value): unknown {
  if (!Array.isArray(value)) return value;
  const [kind, omitted, ...items] = value as Collection;
  if (kind === 'text') return items[0];
  const plain = items.map(plainValue);
  const hasPlainKeys =
    (kind === 'map' || kind === 'object') &&
    (plain as unknown[][]).every(([key]) => typeof key !== 'object');
  if (hasPlainKeys) return Object.fromEntries(plain as [string, unknown][]);
  return omitted > 0 ? [...plain, '…'] : plain;
}

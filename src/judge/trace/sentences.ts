// Says what a step did.
import { isEqual, uniqBy } from 'es-toolkit';
import { listed } from '../../base/text/words';
import type { RunState, Step, Value } from './recording';
import {
  isCollection,
  isKeyed,
  itemsOf,
  nameOf,
  type Part,
  pathOfChange,
  textOf,
  valueAt,
} from './values';

const MOST_CHANGES = 3;

export function sentenceOf(before: RunState, step: Step, state: RunState): string {
  const { call, depth } = state;
  const printed = step.output ? [`printed ${textOf(step.output.trim() || step.output)}`] : [];
  const subject = `Line ${before.call.line}`;
  if (depth > before.depth) {
    const values = Object.entries(call.variables)
      .slice(0, MOST_CHANGES)
      .map(([name, value]) => `${name} = ${textOf(value, 16)}`);
    const called = `called ${call.name}${values.length > 0 ? ` with ${values.join(', ')}` : ''}`;
    return `${subject} ${[...printed, called].join(' and ')}.`;
  }
  const parts = (step.patches ?? [])
    .filter(({ value }) => value !== undefined)
    .map(({ name, isGlobal }) => ({ name, depth: isGlobal ? 0 : depth, path: [] }));
  const deeds = [
    ...printed,
    ...uniqBy(parts, ({ name }) => name).map((part) => changeOf(before, state, part)),
  ];
  const done = listed(deeds, 'and', MOST_CHANGES);
  // The rest of the caller's line has run too, so either line may have done it.
  if (depth < before.depth && call.line > 0)
    return `${subject} returned from ${before.call.name}${deeds.length > 0 ? `, and the program ${done}` : ''}.`;
  if (deeds.length === 0) return `${subject} ${state.read > before.read ? 'read input' : 'ran'}.`;
  return `${subject} ${done}.`;
}

function changeOf(before: RunState, state: RunState, variable: Part): string {
  const part = {
    ...variable,
    path: pathOfChange(valueAt(before, variable), valueAt(state, variable)),
  };
  const old = valueAt(before, part);
  const value = valueAt(state, part);
  const name = nameOf(state, part);
  if (isCollection(old) && isCollection(value)) {
    const added = extraItem(value, old);
    const removed = extraItem(old, value);
    if (added !== undefined && isKeyed(value)) {
      const [key, entry] = itemsOf(added);
      return `set ${name}[${textOf(key)}] to ${textOf(entry)}`;
    }
    if (added !== undefined) return `added ${textOf(added)} to ${name}`;
    if (removed !== undefined) return `took ${textOf(removed)} from ${name}`;
  }
  return `set ${name} to ${textOf(value)}`;
}

/** The one item that `longer` has besides those of `shorter`, in whatever order: a heap moves its items. */
function extraItem(longer: Value, shorter: Value): Value | undefined {
  const left = itemsOf(longer);
  const others = itemsOf(shorter);
  if (left.length !== others.length + 1) return undefined;
  for (const item of others) {
    const at = left.findIndex((each) => isEqual(each, item));
    if (at < 0) return undefined;
    left.splice(at, 1);
  }
  return left[0];
}

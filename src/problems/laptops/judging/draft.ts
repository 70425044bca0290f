import { countedLines, times, withPartsRemoved } from '../../../base/lists';
import type { Random } from '../../../base/random';
import type { LaptopsCase } from '../case';

export type Adaptor = readonly [from: string, to: string];

/** A case by its type names, which is the easier form to make and to change. */
export interface Draft {
  readonly outlets: readonly string[];
  readonly plugs: readonly string[];
  readonly adaptors: readonly Adaptor[];
}

/** Each list is words between spaces; the adaptor `A B` is written `A>B`. */
export function draft(outlets: string, plugs: string, adaptors: string): Draft {
  return {
    outlets: outlets.split(' '),
    plugs: plugs.split(' '),
    adaptors: adaptors.split(' ').map((pair): Adaptor => {
      const [from, to] = pair.split('>');
      return [from, to];
    }),
  };
}

export function draftOf({ names, outlets, plugs, adaptors }: LaptopsCase): Draft {
  return {
    outlets: outlets.map((type) => names[type]),
    plugs: plugs.map((type) => names[type]),
    adaptors: times(adaptors.length / 2, (at) => [
      names[adaptors[2 * at]],
      names[adaptors[2 * at + 1]],
    ]),
  };
}

export function caseOf(draft: Draft): LaptopsCase {
  const names = namesIn(draft);
  const types = new Map(names.map((name, type) => [name, type]));
  const typesOf = (list: readonly string[]): number[] => list.map((name) => types.get(name) ?? 0);
  return {
    names,
    outlets: typesOf(draft.outlets),
    plugs: typesOf(draft.plugs),
    adaptors: typesOf(draft.adaptors.flat()),
  };
}

/** In the order of the input. */
export function namesIn({ outlets, plugs, adaptors }: Draft): string[] {
  return [...new Set([...outlets, ...plugs, ...adaptors.flat()])];
}

export function renamed(draft: Draft, newName: (name: string) => string): Draft {
  return {
    outlets: draft.outlets.map((name) => newName(name)),
    plugs: draft.plugs.map((name) => newName(name)),
    adaptors: draft.adaptors.map(([from, to]) => [newName(from), newName(to)]),
  };
}

export function shuffledDraft(random: Random, { outlets, plugs, adaptors }: Draft): Draft {
  return {
    outlets: random.shuffled(outlets),
    plugs: random.shuffled(plugs),
    adaptors: random.shuffled(adaptors),
  };
}

export function draftText({ outlets, plugs, adaptors }: Draft): string {
  const lists = [outlets, plugs, adaptors.map((adaptor) => adaptor.join(' '))];
  return lists.map(countedLines).join('\n');
}

const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];

/** Shorter lists, then fewer types, then plainer names. Every list keeps at least one item. */
export function* simplerDrafts(draft: Draft): Generator<Draft> {
  for (const plugs of withPartsRemoved(draft.plugs)) yield { ...draft, plugs };
  for (const outlets of withPartsRemoved(draft.outlets)) yield { ...draft, outlets };
  for (const adaptors of withPartsRemoved(draft.adaptors)) yield { ...draft, adaptors };

  // The rest tries items one by one, which pays only once a case is small.
  const names = namesIn(draft);
  if (names.length > LETTERS.length) return;
  yield* withoutAPair(draft);
  yield* withAnAdaptorClosedUp(draft);
  yield* withPlainerNames(draft, names);
}

/** Removing a laptop together with its outlet leaves the contest between the others as it was. */
function* withoutAPair(draft: Draft): Generator<Draft> {
  const { outlets, plugs } = draft;
  if (outlets.length < 2 || plugs.length < 2) return;
  for (const plug of new Set(plugs)) {
    for (const outlet of new Set(outlets)) {
      yield {
        ...draft,
        outlets: outlets.toSpliced(outlets.indexOf(outlet), 1),
        plugs: plugs.toSpliced(plugs.indexOf(plug), 1),
      };
    }
  }
}

/** Making one type of an adaptor's two ends shortens a chain without breaking it. */
function* withAnAdaptorClosedUp(draft: Draft): Generator<Draft> {
  if (draft.adaptors.length < 2) return;
  for (const [at, [from, to]] of draft.adaptors.entries()) {
    const adaptors = draft.adaptors.toSpliced(at, 1);
    yield renamed({ ...draft, adaptors }, (name) => (name === from ? to : name));
  }
}

/** A name that survives this is part of the fault. */
function* withPlainerNames(draft: Draft, names: readonly string[]): Generator<Draft> {
  const fancy = names.filter((name) => !LETTERS.includes(name));
  const spare = LETTERS.filter((letter) => !names.includes(letter));
  if (fancy.length > 0) yield renamed(draft, (name) => LETTERS[names.indexOf(name)]);
  for (const old of fancy) yield renamed(draft, (name) => (name === old ? spare[0] : name));
}

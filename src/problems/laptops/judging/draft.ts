import { countedLines, times } from '../../../core/judging/lists';
import type { LaptopsCase } from '../case';

export type Adaptor = readonly [from: string, to: string];

/** A case by its type names, which is the easier form to make and to change. */
export interface Draft {
  readonly outlets: readonly string[];
  readonly plugs: readonly string[];
  readonly adaptors: readonly Adaptor[];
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

export function draftText({ outlets, plugs, adaptors }: Draft): string {
  const lists = [outlets, plugs, adaptors.map((adaptor) => adaptor.join(' '))];
  return lists.map(countedLines).join('\n');
}

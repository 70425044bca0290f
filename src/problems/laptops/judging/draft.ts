import { countedLines, times } from '../../common/judging/lists';
import type { Random } from '../../common/judging/random';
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

// Finds how some samples are arranged: the cheapest sequence of lines, lists and loops that fits them all.
import { times } from '../../base/lists';

/** The number in one field of an earlier line, plus an offset. */
export interface Count {
  readonly of: Fields;
  readonly field: number;
  readonly offset: number;
}

/** A line with a fixed number of words. If it `hasList`, its last field counts the words that follow. */
export interface Fields {
  readonly kind: 'fields';
  readonly width: number;
  readonly hasList?: boolean;
}

export type Part =
  | Fields
  /** A line of as many words as a count says, or of any number. */
  | { readonly kind: 'list'; readonly count?: Count }
  | { readonly kind: 'text' }
  /** As often as a count says, or to the end of the input. */
  | { readonly kind: 'repeat'; readonly count?: Count; readonly body: readonly Part[] };

/** A place in one sample, and the latest line that each part has matched. */
export interface Cursor {
  readonly lines: readonly (readonly string[])[];
  readonly at: number;
  readonly seen: ReadonlyMap<Fields, readonly string[]>;
}

const MAX_WIDTH = 8;
const MAX_PARTS = [10, 4, 2];
const MAX_STEPS = 300_000;
export const INTEGER = /^(0|-?[1-9]\d*)$/;
export const DECIMAL = /^-?(0|[1-9]\d*)(\.\d+)?$/;

type Observer = (part: Part, field: number, word: string, seen: Cursor['seen']) => void;

export function countIn({ of, field, offset }: Count, seen: Cursor['seen']): number {
  const word = seen.get(of)?.[field] ?? '';
  return /^\d{1,9}$/.test(word) && INTEGER.test(word) ? Number(word) + offset : -1;
}

/** The cursor after some parts, or undefined if they do not fit there. A list's words are its field -1. */
export function matchParts(
  parts: readonly Part[],
  start: Cursor,
  observe?: Observer,
): Cursor | undefined {
  let cursor: Cursor | undefined = start;
  for (const part of parts) {
    if (!cursor) return undefined;
    const { lines, at, seen }: Cursor = cursor;
    const count = 'count' in part && part.count ? countIn(part.count, seen) : undefined;
    if (part.kind === 'repeat') {
      if (count !== undefined && (count < 0 || count > lines.length)) return undefined;
      for (
        let turn = 0;
        cursor && (count === undefined ? cursor.at < lines.length : turn < count);
        turn++
      ) {
        const before: number = cursor.at;
        cursor = matchParts(part.body, cursor, observe);
        if (cursor?.at === before) return undefined;
      }
      continue;
    }
    const words = lines.at(at);
    if (!words) return undefined;
    const listed =
      part.kind === 'fields' && part.hasList
        ? countIn({ of: part, field: part.width - 1, offset: 0 }, new Map([[part, words]]))
        : 0;
    if (
      listed < 0 ||
      words.length !== (part.kind === 'fields' ? part.width + listed : (count ?? words.length))
    )
      return undefined;
    if (part.kind === 'text') observe?.(part, 0, words.join(' '), seen);
    else
      words.forEach((word, field) =>
        observe?.(part, part.kind === 'fields' && field < part.width ? field : -1, word, seen),
      );
    cursor = {
      lines,
      at: at + 1,
      seen: part.kind === 'fields' ? new Map(seen).set(part, words) : seen,
    };
  }
  return cursor;
}

export class ArrangementSearch {
  private best: { parts: readonly Part[]; cost: number } = {
    parts: [{ kind: 'repeat', body: [{ kind: 'text' }] }],
    cost: Infinity,
  };
  private steps = 0;

  constructor(private readonly all: readonly Cursor[]) {}

  cheapest(cursors: readonly Cursor[]): readonly Part[] {
    // Deepening keeps the search from spending its steps on long arrangements.
    for (
      let limit = 3;
      limit < 30 && this.best.cost === Infinity && this.steps < MAX_STEPS;
      limit += 1.5
    ) {
      for (const { parts, ends } of this.sequences([], cursors, [], 0, limit)) {
        const isWhole = ends.every(({ at, lines }) => at === lines.length);
        if (!isWhole || costOf(parts) >= this.best.cost) continue;
        const cost = costOf(parts) + this.mixedFields(parts);
        if (cost < Math.min(this.best.cost, limit + 1)) this.best = { parts, cost };
      }
    }
    return this.best.parts;
  }

  /** A field that holds numbers and words has most likely been misread. One with integers and decimals may have been. */
  private mixedFields(parts: readonly Part[]): number {
    const kinds = new Map<Part, Set<string>[]>();
    const observe: Observer = (part, field, word) => {
      const fields = kinds.get(part) ?? [];
      const isNumbers = word.split(' ').every((each) => DECIMAL.test(each));
      const seen = (fields[field + 1] ??= new Set(part.kind === 'text' ? ['word'] : []));
      const number = word.includes('.') ? 'decimal' : 'integer';
      seen.add(isNumbers ? number : 'word');
      kinds.set(part, fields);
    };
    if (!this.all.every((cursor) => matchParts(parts, cursor, observe)?.at === cursor.lines.length))
      return Infinity;
    const mixed = [...kinds.values()].flat().filter(({ size }) => size > 1);
    return mixed.reduce((cost, seen) => cost + (seen.has('word') ? 5 : 0.6), 0);
  }

  /** Every way to go on from `parts` within a cost, with where it leaves each cursor. */
  private *sequences(
    parts: readonly Part[],
    cursors: readonly Cursor[],
    scope: readonly Fields[],
    depth: number,
    room: number,
  ): Generator<{ parts: readonly Part[]; ends: readonly Cursor[] }> {
    yield { parts, ends: cursors };
    if (parts.length === MAX_PARTS[depth] || room < 1) return;
    for (const part of this.nextParts(cursors, scope, depth, room)) {
      const left = room - costOf([part]);
      if (left < 0 || ++this.steps > MAX_STEPS) continue;
      const ends = cursors.map((cursor) => matchParts([part], cursor));
      if (ends.every((end) => end !== undefined))
        yield* this.sequences(
          [...parts, part],
          ends,
          part.kind === 'fields' ? [...scope, part] : scope,
          depth,
          left,
        );
    }
  }

  private *nextParts(
    cursors: readonly Cursor[],
    scope: readonly Fields[],
    depth: number,
    room: number,
  ): Generator<Part> {
    const words = cursors
      .find(({ at, lines }) => at < lines.length)
      ?.lines.at(cursors.find(({ at, lines }) => at < lines.length)!.at);
    if (!words) return;
    const counts = scope
      .toReversed()
      .flatMap((of) =>
        times(of.width, (field) => [0, -1, 1].map((offset) => ({ of, field, offset }))).flat(),
      )
      .filter((count) => cursors.every(({ seen }) => countIn(count, seen) >= 0));
    for (const count of counts) yield { kind: 'list', count };
    if (words.length <= MAX_WIDTH) yield { kind: 'fields', width: words.length };
    for (const width of [1, 2, 3]) yield { kind: 'fields', width, hasList: true };
    yield* [{ kind: 'list' }, { kind: 'text' }] as const;
    if (depth + 1 === MAX_PARTS.length) return;
    for (const count of [...counts, ...(depth === 0 ? [undefined] : [])]) {
      const entered = cursors.filter(({ at, lines, seen }) =>
        count ? countIn(count, seen) > 0 : at < lines.length,
      );
      const repeat = { kind: 'repeat', count, body: [] } as const;
      for (const { parts: body } of this.sequences(
        [],
        entered,
        scope,
        depth + 1,
        room - costOf([repeat]),
      ))
        if (body.length > 0) yield { ...repeat, body };
    }
  }
}

/** An arrangement that explains a number as a count is cheaper than one that only takes it in. */
function costOf(parts: readonly Part[]): number {
  const costs = parts.map((part) => {
    if (part.kind === 'fields') return 1 + 0.15 * part.width + (part.hasList ? 0.9 : 0);
    if (part.kind === 'text') return 2;
    const counting = part.count ? Math.abs(part.count.offset) * 0.7 : 2.2;
    // If one number gave both sides of a grid, its header would hardly have a second, so that reading costs more.
    const inner =
      part.kind === 'repeat' && part.body[0]?.kind === 'list' ? part.body[0].count : undefined;
    const isOddSquare =
      inner &&
      inner.of === part.count?.of &&
      inner.field === part.count.field &&
      inner.of.width > 1;
    // In "n m" before rows of several fields, it is usually m that counts them, as for a graph's edges.
    const isOfEdges =
      part.kind === 'repeat' && part.body[0]?.kind === 'fields' && part.body[0].width > 1;
    return (
      counting +
      (isOddSquare ? 0.6 : 0) +
      (isOfEdges && part.count?.field === 0 ? 0.01 : 0) +
      (part.kind === 'list' ? 1 : 0.2 + costOf(part.body))
    );
  });
  return costs.reduce((sum, cost) => sum + cost, 0);
}

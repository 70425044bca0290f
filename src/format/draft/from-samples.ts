// Drafts a format from sample inputs alone. All that it says of their values is a guess.
import { times } from '../../base/lists';
import {
  ArrangementSearch,
  type Count,
  countIn,
  type Cursor,
  DECIMAL,
  type Fields,
  INTEGER,
  matchParts,
  type Part,
} from './arrangement';
import { tidied } from '../validate';
import { classOf, guessTheRest } from './guess';
import { type Field, fieldsIn, type Item, repeatOf } from './model';
import { printDraft } from './print';

/** A word that a field has held, with the lines that were in scope. */
interface Observed {
  readonly word: string;
  readonly seen: Cursor['seen'];
}

interface Options {
  readonly isWide?: boolean;
  readonly names?: readonly string[];
}

/** The search is slow, and the same samples may be drafted from twice. */
const arrangements = new WeakMap<readonly string[], readonly Part[]>();
const MAX_SAMPLE_WORDS = 3000;
const HEADER = `# Drafted from the samples. Correct each line marked "guess" from the handout, and remove its mark.\n`;
const NAMES = { cases: 't', count: 'nmkq', list: 'abcd', index: 'uv', word: 's', number: 'xyzwpr' };

/** The draft accepts every sample, once it is `tidied`. If `isWide`, its bounds are far wider than the samples'. */
export function draftFormat(
  samples: readonly string[],
  { isWide = false, unread = [] as string[] } = {},
): string {
  const items = itemsFromSamples(samples, { isWide });
  const placed = fieldsIn(items);
  const counts = placed.flatMap(([, around]) =>
    around.map(({ control }) => control.replace(/[-+]1$/, '')),
  );
  for (const [field] of placed)
    guessTheRest(field, { isWide, isCount: counts.includes(field.name) });
  return HEADER + printDraft({ items, unread });
}

/** The layout, and the bounds that it suggests. The fields take `names` in order, while there are any. */
export function itemsFromSamples(samples: readonly string[], options: Options): Item[] {
  const cursors = samples
    .map((sample) => ({
      lines: tidied(sample)
        .trimEnd()
        .split('\n')
        .map((line) => line.split(/[ \t\u00a0]+/).filter(Boolean)),
      at: 0,
      seen: new Map(),
    }))
    .map((cursor) =>
      cursor.lines.length === 1 && cursor.lines[0].length === 0 ? { ...cursor, lines: [] } : cursor,
    );
  const short = cursors.filter(({ lines }) => lines.flat().length <= MAX_SAMPLE_WORDS);
  const parts =
    arrangements.get(samples) ??
    new ArrangementSearch(cursors).cheapest(short.length > 0 ? short : cursors.slice(0, 1));
  arrangements.set(samples, parts);
  return new ItemMaker(parts, cursors, options).itemsOf(parts, [], false);
}

class ItemMaker {
  private readonly observed = new Map<Part, Map<number, Observed[]>>();
  private readonly names = new Map<Part, string[]>();
  private readonly taken = new Set<string>();
  private readonly counts: Count[];

  constructor(
    private readonly parts: readonly Part[],
    cursors: readonly Cursor[],
    private readonly options: Options,
  ) {
    for (const cursor of cursors) {
      matchParts(parts, cursor, (part, field, word, seen) => {
        const fields = this.observed.get(part) ?? new Map<number, Observed[]>();
        this.observed.set(part, fields);
        if (!fields.has(field)) fields.set(field, []);
        fields.get(field)!.push({ word, seen });
      });
    }
    const countsIn = (part: Part): Count[] => [
      ...('count' in part && part.count ? [part.count] : []),
      ...('body' in part ? part.body.flatMap(countsIn) : []),
    ];
    this.counts = parts.flatMap(countsIn);
  }

  /** `scope` has the lines whose fields may bound a value. A row is the only part of its loop. */
  itemsOf(parts: readonly Part[], scope: readonly Fields[], isRow: boolean): Item[] {
    return parts.flatMap((part, at): Item[] => {
      const known = [...scope, ...parts.slice(0, at).filter((each) => each.kind === 'fields')];
      const loop = (
        count: Count | undefined,
        test: string,
        body: Item[],
        isSpaced?: boolean,
      ): Item =>
        repeatOf({
          command: count ? 'REP' : 'WHILE',
          control: count ? this.written(count) : test,
          body,
          isSpaced,
        });
      const listed = (): Item => this.itemOf(part, -1, known, this.name(NAMES.list));
      if (part.kind === 'repeat')
        return [loop(part.count, '!ISEOF', this.itemsOf(part.body, known, part.body.length === 1))];
      if (part.kind === 'list')
        return [loop(part.count, '!MATCH("\\n")', [listed()], true), 'NEWLINE'];
      if (part.kind === 'text')
        return [this.itemOf(part, 0, known, this.name(NAMES.word)), 'NEWLINE'];

      const indices = times(part.width, (field) =>
        isRow ? this.vertexCountOf(part, field, known) : undefined,
      );
      const isEnd = (field: number): boolean =>
        field < 2 && indices[field] !== undefined && indices.filter(Boolean).length > 1;
      const names = times(part.width, (field) => this.nameOf(part, field, isEnd(field)));
      this.names.set(part, names);
      const fields = names.flatMap((name, field) => [
        'SPACE',
        this.itemOf(part, field, known, name, isEnd(field)),
      ]);
      const count = { of: part, field: part.width - 1, offset: 0 };
      return [
        ...fields.slice(1),
        ...(part.hasList ? [loop(count, '', ['SPACE', listed()])] : []),
        'NEWLINE',
      ];
    });
  }

  private nameOf(part: Fields, field: number, isIndex: boolean): string {
    const [first, second] = this.parts;
    const isOfCases =
      this.parts.length === 2 &&
      part === first &&
      part.width === 1 &&
      second.kind === 'repeat' &&
      second.body.length > 1;
    if (this.isCount(part, field)) return this.name(isOfCases ? NAMES.cases : NAMES.count);
    if (!this.wordsAt(part, field).every((word) => DECIMAL.test(word)))
      return this.name(NAMES.word);
    const isHeader =
      part.width > 1 && times(part.width, (other) => this.isCount(part, other)).includes(true);
    if (isIndex) return this.name(NAMES.index);
    return this.name(isHeader ? NAMES.count : NAMES.number);
  }

  private itemOf(
    part: Part,
    field: number,
    scope: readonly Fields[],
    name: string,
    isEnd = false,
  ): Item {
    const words = this.wordsAt(part, field);
    const { isWide = false, names } = this.options;
    const base: Field = { kind: 'field', name, type: 'word', seen: words, checks: [] };
    // Digits whose length matches an earlier count are a row of a grid, not a number.
    const width = this.countThat(part, field, scope, (word, count) => word.length === count);
    const isRow =
      words.some(({ length }) => length > 2) && part.kind === 'fields' && part.width === 1;
    // But three numbers of three digits are likelier than a square of digits.
    const isByChance =
      words.every((word) => /^[1-9]\d{0,5}$/.test(word) && word.length === words[0].length) &&
      /[2-9]/.test(words.join('')) &&
      width?.of.width === 1;
    if (width && isRow && !isByChance) {
      const cell = { ...base, pattern: { value: classOf(words, isWide) } };
      return repeatOf({ command: 'REP', control: this.written(width), body: [cell] });
    }
    if (part.kind === 'text') return { ...base, type: 'text' };
    if (!words.every((word) => INTEGER.test(word)))
      return words.every((word) => DECIMAL.test(word)) ? { ...base, type: 'real' } : base;
    const vertices =
      isEnd && !isWide && !names ? this.vertexCountOf(part, field, scope) : undefined;
    const bounds = vertices && {
      least: { value: String(vertices.offset + 1) },
      most: { value: this.written(vertices) },
    };
    return { ...base, type: 'integer', ...bounds };
  }

  /** Vertices are numbered from 1 to a number before them, or from 0 to one less. */
  private vertexCountOf(part: Part, field: number, scope: readonly Fields[]): Count | undefined {
    if (
      part.kind !== 'fields' ||
      part.width < 2 ||
      !this.wordsAt(part, field).every((word) => /^\d+$/.test(word))
    )
      return undefined;
    const offset = [0, 1].some((end) => this.wordsAt(part, end).includes('0')) ? -1 : 0;
    // The number of rows is seldom also the number of vertices.
    const rowCounts = this.counts.filter((count) => count.offset === 0);
    const count = this.countThat(
      part,
      field,
      scope,
      (word, most) => Number(word) <= most + offset,
      rowCounts,
    );
    return count && { ...count, offset };
  }

  /** The first number in scope to which every word of a field stands in some relation. */
  private countThat(
    part: Part,
    field: number,
    scope: readonly Fields[],
    holds: (word: string, count: number) => boolean,
    except: readonly Count[] = [],
  ): Count | undefined {
    const observed = this.observed.get(part)?.get(field) ?? [];
    const isUsed = (count: Count, among: readonly Count[]): boolean =>
      among.some(({ of, field }) => of === count.of && field === count.field);
    return scope
      .flatMap((of) => times(of.width, (at) => ({ of, field: at, offset: 0 })))
      .filter((count) => !isUsed(count, except))
      .sort((a, b) => Number(isUsed(a, this.counts)) - Number(isUsed(b, this.counts)))
      .find((count) =>
        observed.every(({ word, seen }) => {
          const value = countIn(count, seen);
          return value >= 0 && holds(word, value);
        }),
      );
  }

  private isCount(part: Fields, field: number): boolean {
    return (
      (part.hasList === true && field === part.width - 1) ||
      this.counts.some((count) => count.of === part && count.field === field)
    );
  }

  private wordsAt(part: Part, field: number): string[] {
    return (
      this.observed
        .get(part)
        ?.get(field)
        ?.map(({ word }) => word) ?? []
    );
  }

  private written({ of, field, offset }: Count): string {
    return `${this.names.get(of)?.[field]}${['-1', '', '+1'][offset + 1]}`;
  }

  private name(letters: string): string {
    const name =
      this.options.names?.[this.taken.size] ??
      [...letters].find((letter) => !this.taken.has(letter)) ??
      `${letters[0]}${this.taken.size}`;
    this.taken.add(name);
    return name;
  }
}

// Drafts a format from sample inputs. Whatever the samples cannot settle is marked as a guess.
import { times } from '../base/lists';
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
import { tidied } from './validate';

/** A word that a field has held, with the lines that were in scope. */
interface Observed {
  readonly word: string;
  readonly seen: Cursor['seen'];
}

const MAX_SAMPLE_WORDS = 3000;
const GUESS = '# guess';
const HEADER = `# Drafted from the samples. Correct each line marked "guess" from the handout, and remove its mark.\n`;
const NAMES = { cases: 't', count: 'nmkq', list: 'abcd', index: 'uv', word: 's', number: 'xyzwpr' };

/** The draft accepts every sample, once it is `tidied`. If `isWide`, its bounds are far wider than the samples'. */
export function draftFormat(samples: readonly string[], { isWide = false } = {}): string {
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
  const parts = new ArrangementSearch(cursors).cheapest(
    short.length > 0 ? short : cursors.slice(0, 1),
  );
  return HEADER + new Printer(parts, cursors, isWide).print();
}

class Printer {
  private readonly observed = new Map<Part, Map<number, Observed[]>>();
  private readonly names = new Map<Part, string[]>();
  private readonly taken = new Set<string>();
  private readonly counts: Count[];

  constructor(
    private readonly parts: readonly Part[],
    cursors: readonly Cursor[],
    private readonly isWide: boolean,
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

  print(): string {
    return this.linesOf(this.parts, [], false)
      .map((line) => `${line}\n`)
      .join('');
  }

  /** `scope` has the lines whose fields may bound a value. A row is the only part of its loop. */
  private linesOf(parts: readonly Part[], scope: readonly Fields[], isRow: boolean): string[] {
    return parts.flatMap((part, at) => {
      const known = [...scope, ...parts.slice(0, at).filter((each) => each.kind === 'fields')];
      if (part.kind === 'repeat') {
        const body = this.linesOf(part.body, known, part.body.length === 1);
        return [
          part.count ? `REP(${this.written(part.count)})` : 'WHILE(!ISEOF)',
          ...body.map((line) => `  ${line}`),
          'END',
        ];
      }
      const item = (): string => this.readOf(part, -1, known, this.name(NAMES.list));
      if (part.kind === 'list')
        return `${part.count ? `REP(${this.written(part.count)}, SPACE)` : 'WHILE(!MATCH("\\n"), SPACE)'} ${item()} END NEWLINE  ${GUESS}`;
      if (part.kind === 'text')
        return `${this.readOf(part, 0, known, this.name(NAMES.word))} NEWLINE  ${GUESS}`;
      if (part.width === 0) return 'NEWLINE';

      const indices = times(
        part.width,
        (field) => isRow && this.vertexCountOf(part, field, known) !== undefined,
      );
      const names = times(part.width, (field) =>
        this.nameOf(part, field, indices.filter(Boolean).length > 1 && indices[field] && field < 2),
      );
      this.names.set(part, names);
      const reads = names
        .map((name, field) => this.readOf(part, field, known, name))
        .join(' SPACE ');
      return `${reads}${part.hasList ? ` REP(${names.at(-1)}) SPACE ${item()} END` : ''} NEWLINE  ${GUESS}`;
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
    return this.name(isIndex ? NAMES.index : isHeader ? NAMES.count : NAMES.number);
  }

  private readOf(part: Part, field: number, scope: readonly Fields[], name: string): string {
    const words = this.wordsAt(part, field);
    // A row of a grid of digits is no number.
    const width = this.countThat(part, field, scope, (word, count) => word.length === count);
    const isRow =
      words.some(({ length }) => length > 2) && part.kind === 'fields' && part.width === 1;
    // But three numbers of three digits are likelier than a square of digits.
    const isByChance =
      words.every((word) => /^[1-9]\d{0,5}$/.test(word) && word.length === words[0].length) &&
      /[2-9]/.test(words.join('')) &&
      width?.of.width === 1;
    if (width && isRow && !isByChance)
      return `REP(${this.written(width)}) REGEX("${classOf(words, this.isWide)}", ${name}) END`;
    if (part.kind !== 'text' && words.every((word) => INTEGER.test(word))) {
      const vertices =
        name[0] === 'u' || name[0] === 'v' ? this.vertexCountOf(part, field, scope) : undefined;
      if (vertices && !this.isWide)
        return `INT(${vertices.offset + 1}, ${this.written(vertices)}, ${name})`;
      return `INT(${this.boundsOf(words, part.kind === 'fields' && this.isCount(part, field))}, ${name})`;
    }
    if (part.kind !== 'text' && words.every((word) => DECIMAL.test(word))) {
      const decimals = words.reduce(
        (most, word) => Math.max(most, word.split('.').at(1)?.length ?? 0),
        0,
      );
      const bounds = this.boundsOf(
        words.map((word) => word.replace(/\..*/, '')),
        false,
        words.some((word) => word.startsWith('-')),
      );
      return `FLOATP(${bounds}, 0, ${this.isWide ? 30 : decimals}, ${name})`;
    }
    const distinct = [...new Set(words)];
    if (
      !this.isWide &&
      distinct.length <= 4 &&
      words.length >= 2 * distinct.length + 2 &&
      distinct.every((word) => /^\w+$/.test(word))
    )
      return `REGEX("${distinct.join('|')}", ${name})`;
    const longest = words.reduce((most, { length }) => Math.max(most, length), 1);
    const lengths = `{${words.includes('') ? 0 : 1},${this.isWide ? '' : longest === 1 ? 1 : 10 ** String(longest).length}}`;
    const letter = classOf(
      words.map((word) => word.replaceAll(' ', '')),
      this.isWide,
    );
    return `REGEX("${part.kind === 'text' ? `${letter}+( ${letter}+)*${words.includes('') ? '|' : ''}` : letter + lengths.replace('{1,1}', '')}", ${name})`;
  }

  /** To the next power of ten. */
  private boundsOf(
    words: readonly string[],
    isCount: boolean,
    isSigned = words.some((word) => word.startsWith('-')),
  ): string {
    const digits = words.reduce((most, word) => Math.max(most, word.replace('-', '').length), 1);
    const exponent = this.isWide ? Math.max(digits, isCount ? 9 : 18) : digits;
    const most = exponent > 3 ? `10^${exponent}` : `${10 ** exponent}`;
    return `${isSigned || (this.isWide && !isCount) ? `-${most}` : words.includes('0') || this.isWide ? 0 : 1}, ${most}`;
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
      [...letters].find((letter) => !this.taken.has(letter)) ?? `${letters[0]}${this.taken.size}`;
    this.taken.add(name);
    return name;
  }
}

/** A bracket expression for the characters of some words. Many letters of one kind stand for all of it. */
function classOf(words: readonly string[], isWide: boolean): string {
  if (isWide) return '[^ \\n]';
  let characters = [...new Set(words.join('').split(''))].sort();
  let ranges = '';
  for (const range of ['a-z', 'A-Z', '0-9']) {
    const others = characters.filter((character) => character < range[0] || character > range[2]);
    if (characters.length - others.length > 4) [characters, ranges] = [others, ranges + range];
  }
  if (ranges === '' && characters.join('') === '^') return '\\\\^';
  // In brackets, "]" must come first, "-" last, and "^" anywhere but first.
  const rank = (character: string): number => ({ ']': -1, '[': 1, '^': 2, '-': 3 })[character] ?? 0;
  const [first, ...rest] = characters.sort((a, b) => rank(a) - rank(b));
  const inner =
    first === '^' && ranges === ''
      ? '-^'
      : first === ']'
        ? first + ranges + rest.join('')
        : ranges + characters.join('');
  return `[${inner.replace(/["\\]/g, '\\$&') || 'a-z'}]`;
}

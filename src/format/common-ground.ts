// Under a guess, only what all the given tests have in common is surely allowed: their ranges, signs,
// order, distinct values and so on. This finds that common ground, as a narrower format.
import { maxBy, minBy, uniq, without } from 'es-toolkit';
import type { Span } from '../base/text/span';
import type { Collection } from './collections';
import { isGuess, lineAround, unreadPromisesIn } from './guesses';
import { shapeOf } from './shape';
import type { StructureWord } from './structures';
import { allCommands, type Format, isLoop, parseFormat, type Read, writtenAs } from './syntax';
import { type InputToken, recordInput, validateInput } from './validate';
import { compare, type Value } from './values';

/** New text for a span of a format. */
interface Edit extends Span {
  readonly text: string;
}

/** Something that holds of every test, and that the format does not require. */
interface Restriction {
  /** Adds it to the format. */
  readonly edit: Edit;
  /** What an input that breaks it takes for granted. */
  readonly guess: string;
  /** Present for a constant bound: its span in the format, and the most extreme value in the tests. */
  readonly bound?: {
    readonly span: Span;
    readonly value: string;
    readonly read: Read;
    readonly isLower: boolean;
  };
}

export interface Doubt {
  /** In words. */
  readonly guess: string;
  /** The format's text, changed so that the input is no longer valid. */
  narrowed(): string;
}

/** Where a format is all guesses, fewer tests than this show too little to be sure of any other input. */
const ENOUGH_TESTS = 4;
const ALL_GUESSES = 'the guesses in the format are right';
const MAX_COMPARED = 6;
const LIST_WORDS = [
  ['increasing', 'decreasing', 'sorted', 'descending'],
  ['permutation', 'distinct'],
] as const;
const GRAPH_WORDS = [['tree', 'connected'], ['simple']] as const;
const ORDERS = [
  ['<', (order: number) => order < 0, 'be as large as'],
  ['>', (order: number) => order > 0, 'be as small as'],
  ['<=', (order: number) => order <= 0, 'be more than'],
  ['>=', (order: number) => order >= 0, 'be less than'],
  ['!=', (order: number) => order !== 0, 'equal'],
] as const;

export class CommonGround {
  /** The format, narrowed to it. */
  readonly format: Format;
  private readonly tests: readonly string[];
  private readonly restrictions: readonly Restriction[];
  /** Where each restriction ends in the narrowed format. */
  private readonly ends: number[] = [];
  /** What every input but the tests takes for granted. */
  private readonly standing: string[];

  /** The tests must be tidied. Those that the format rejects are left out. */
  constructor(
    private readonly wide: Format,
    tests: readonly string[],
  ) {
    const recordings = tests.map((test) => recordInput(wide, test));
    this.tests = tests.filter((_, at) => !recordings[at].error);
    const tokens = recordings.flatMap((recording) => (recording.error ? [] : recording.tokens));
    const { reads, collections } = shapeOf(wide);
    const separators = allCommands(wide.commands)
      .filter(isLoop)
      .map(({ separator }) => separator);
    const guessed = [...reads.keys()].filter(
      (read) => isGuess(wide.source, read) && !separators.includes(read),
    );
    const isJudged = (read: Read): boolean =>
      read.target !== undefined && tokens.some((token) => token.read === read);
    this.restrictions = [
      ...guessed
        .filter(isJudged)
        .flatMap((read) => [...this.rangeOf(read, tokens), ...this.ordersOf(read, tokens)]),
      ...collections
        .filter((each) => each.reads.some((read) => guessed.includes(read)))
        .flatMap((each) => this.structuresOf(each)),
    ].sort((a, b) => a.edit.start - b.edit.start);
    let added = 0;
    for (const { edit } of this.restrictions)
      this.ends.push(edit.end + (added += edit.text.length));
    this.format = parseFormat(
      edited(
        wide.source,
        this.restrictions.map(({ edit }) => edit),
      ),
    );

    this.standing = unreadPromisesIn(wide.source).map(
      (promise) => `it keeps to "${promise.replace(/\.$/, '')}"`,
    );
    const isAllGuessed = guessed.length === reads.size && this.tests.length < ENOUGH_TESTS;
    if (this.standing.length === 0 && (isAllGuessed || !guessed.every(isJudged)))
      this.standing.push(ALL_GUESSES);
  }

  includes(input: string): boolean {
    return !validateInput(this.format, input);
  }

  /** Undefined if the input is surely allowed. */
  doubtAbout(input: string): Doubt | undefined {
    if (this.tests.includes(input)) return undefined;
    const { command, structure } = validateInput(this.format, input) ?? {};
    const { start = -1 } = structure ?? command ?? {};
    const broken = this.restrictions.find(
      ({ edit }, at) => start >= this.ends[at] - edit.text.length && start < this.ends[at],
    );
    const guesses = broken ? [broken.guess, ...without(this.standing, ALL_GUESSES)] : this.standing;
    if (guesses.length === 0) return undefined;
    return {
      guess: `This input is allowed only if ${guesses.join(', and ')}.`,
      narrowed: () =>
        broken
          ? edited(this.wide.source, [this.editAgainst(input, broken)])
          : `${this.wide.source.trimEnd()}\n#: except(${JSON.stringify(input)})\n`,
    };
  }

  /**
   * Tightens a bound to rule out `input`. A lower bound becomes 0 or 1 if that is enough, as
   * handouts most often have those.
   */
  private editAgainst(input: string, { edit, bound }: Restriction): Edit {
    if (!bound) return edit;
    const values = recordInput(this.wide, input).tokens.flatMap(({ read, value }) =>
      read === bound.read ? [value] : [],
    );
    const isBetween = (round: number): boolean =>
      round <= Number(bound.value) && values.some((value) => compare(value, round) < 0);
    const round = bound.isLower ? [0, 1].find(isBetween) : undefined;
    return { ...bound.span, text: String(round ?? bound.value) };
  }

  private rangeOf(read: Read, tokens: readonly InputToken[]): Restriction[] {
    const name = writtenAs(this.wide, read.target!);
    const seen = tokens.filter((token) => token.read === read);
    const sizeOf = ({ value }: InputToken): Value =>
      typeof value === 'string' ? value.length : value;
    const sizes = seen.map(sizeOf);
    const [least, most] = [minBy, maxBy].map((extreme) =>
      String(extreme(sizes, (size) => Number(String(size)))),
    );
    if (read.kind === 'word') {
      const hasLength = shapeOf(this.wide)
        .reads.get(read)!
        .constraints.some((each) => 'other' in each && each.operator === '==');
      const test = `STRLEN(${name}) >= ${least} && STRLEN(${name}) <= ${most}`;
      return hasLength
        ? []
        : [
            assertion(
              read,
              test,
              `${name} may have fewer than ${least} or more than ${most} characters, which no test shows`,
            ),
          ];
    }
    const sides = [
      { span: read.least, value: least, isLower: true },
      { span: read.most, value: most, isLower: false },
    ].filter(({ span, value }) => span.kind === 'constant' && String(span.value) !== value);
    const skipsZero =
      Number(least) < 0 && Number(most) > 0 && sizes.every((size) => compare(size, 0) !== 0);
    return [
      ...sides.map(({ span: { start, end }, value, isLower }) => ({
        ...assertion(
          read,
          `${name} ${isLower ? '>=' : '<='} ${value}`,
          `${name} may be ${isLower ? 'less' : 'more'} than ${value}, the ${isLower ? 'least' : 'most'} in any test`,
        ),
        bound: { span: { start, end }, value, isLower, read },
      })),
      ...(skipsZero
        ? [assertion(read, `${name} != 0`, `${name} may be 0, which no test shows`)]
        : []),
    ];
  }

  /** How a number compares, in every test, with each of the numbers just before it. */
  private ordersOf(read: Read, tokens: readonly InputToken[]): Restriction[] {
    const { reads, cases } = shapeOf(this.wide);
    const { loops } = reads.get(read)!;
    const isAtHand = (other: Read): boolean =>
      other.kind !== 'word' &&
      other.start < read.start &&
      other !== cases?.count &&
      other.target?.indices.length === 0 &&
      reads.get(other)!.loops.every((loop) => loops.includes(loop));
    const earlier =
      read.kind === 'word' ? [] : [...reads.keys()].filter(isAtHand).slice(-MAX_COMPARED);
    return earlier.flatMap((other) => {
      const orders: (number | undefined)[] = [];
      let latest: Value | undefined;
      for (const token of tokens) {
        if (token.read === other) latest = token.value;
        if (token.read === read)
          orders.push(latest === undefined ? undefined : Math.sign(compare(token.value, latest)));
      }
      // That two values have always differed says something only of a pair, such as the ends of an edge.
      const isPair =
        loops.length > 0 &&
        other === earlier.at(-1) &&
        reads.get(other)!.loops.length === loops.length;
      const kept = ORDERS.find(
        ([operator, holds]) =>
          (isPair || operator !== '!=') &&
          uniq(orders).every((order) => order !== undefined && holds(order)),
      );
      const [name, otherName] = [read, other].map(({ target }) => writtenAs(this.wide, target!));
      return kept
        ? assertion(
            read,
            `${name} ${kept[0]} ${otherName}`,
            `${name} may ${kept[2]} ${otherName}, which no test shows`,
          )
        : [];
    });
  }

  /** The strongest structures that every test has. */
  private structuresOf(collection: Collection): Restriction[] {
    const { source } = this.wide;
    const last = collection.reads.at(-1)!;
    const declared = shapeOf(this.wide).structures.filter(({ scope }) => scope === collection.loop);
    const restrictionOf = (word: StructureWord, names: string): Restriction => {
      const { end } = lineAround(source, last);
      const guess = `${names.replace(/^[^,]*, (?=.*,)/, 'the edges ')} need not be ${word.replace(/^(tree|permutation)/, 'a $1')}, unlike in every test`;
      return { edit: { start: end, end, text: `\n#: ${word}(${names})` }, guess };
    };
    const holds = ({ edit }: Restriction): boolean => {
      const format = parseFormat(edited(source, [edit]));
      return this.tests.every((test) => !validateInput(format, test));
    };
    const strongest = (
      groups: readonly (readonly StructureWord[])[],
      names: string,
    ): Restriction[] =>
      groups
        .filter((words) => !declared.some(({ word }) => words.includes(word)))
        .flatMap((words) => words.map((word) => restrictionOf(word, names)).find(holds) ?? []);
    if (collection.kind === 'list' && last.kind === 'integer' && last.target)
      return strongest(LIST_WORDS, last.target.name);
    if (collection.kind !== 'graph' || !collection.to?.target || !collection.from.target) return [];
    const { vertices, from, to, first } = collection;
    const size = vertices
      ? writtenAs(this.wide, vertices)
      : writtenAs(this.wide, to.most) + (first ? '' : '+1');
    const isSized = vertices !== undefined || to.most.kind !== 'constant';
    return isSized
      ? strongest(GRAPH_WORDS, `${size}, ${from.target!.name}, ${to.target!.name}`)
      : [];
  }
}

function assertion({ end }: Read, test: string, guess: string): Restriction {
  return { edit: { start: end, end, text: ` ASSERT(${test})` }, guess };
}

/** The edits must be in the order of the text. */
function edited(source: string, edits: readonly Edit[]): string {
  return edits.reduceRight(
    (text, { start, end, text: added }) => text.slice(0, start) + added + text.slice(end),
    source,
  );
}

// Random valid inputs. Uniform values miss most faults, so each read of each input gets a style of its own.
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { times } from '../base/lists';
import { Random } from '../base/random';
import { counted, grouped, shortened } from '../base/text/words';
import { type GraphRequest, randomGraph } from './construct';
import { Pattern } from './pattern';
import { shapeOf } from './shape';
import type { Edge } from './structures';
import { type Format, FormatError, type Loop, type Read, writtenAs } from './syntax';
import type { Recording } from './validate';
import { isInteger } from './values';
import { type Chooser, clamp, nthSimplest, type Turn, type ValueRequest } from './chooser';
import { DeadEnd, MAX_INPUT_CHARACTERS, writeInput } from './write';

/** By size, from 0 to 1 in tenths: about how many items a list has. At 1, it has as many as it may. */
const ITEMS = [3, 6, 12, 30, 100, 400, 2000, 8000, 30_000, 100_000, Infinity];
const TINY_SPREADS = [1n, 2n, 3n, 5n, 9n, 20n, 100n];
/** Where 32-bit and 64-bit integers, their squares, and doubles stop being enough. */
const LANDMARKS = [
  2n ** 31n,
  2n ** 32n,
  46_341n,
  65_536n,
  2n ** 24n,
  2n ** 53n,
  2n ** 63n,
  3_037_000_500n,
];
const MODEST_STYLES = ['tiny', 'tiny', 'tiny', 'ties', 'sorted', 'reversed'] as const;
const STYLES = [
  ...MODEST_STYLES,
  'bounds',
  'uniform',
  'magnitudes',
  'magnitudes',
  'largest',
  'landmarks',
  'mixed',
  'mixed',
] as const;
const LARGEST_STYLES = [
  'largest',
  'largest',
  'uniform',
  'uniform',
  'bounds',
  'sorted',
  'reversed',
  'tiny',
] as const;
const WORD_STYLES = ['letters', 'letters', 'any', 'known', 'known', 'pieces', 'pieces'] as const;
const MAX_ATTEMPTS = 60;
const MAX_ATTEMPT_MS = 2000;
/** The most values that a generated input has, and the length of a word that nothing bounds. */
const MAX_VALUES = 1_000_000;
const REUSED_KEPT = 50;

export interface GenerateOptions {
  /** From 0 (tiny) to 1 (the largest that the format allows). */
  readonly size: number;
  /** Words worth using, such as those of the samples. */
  readonly words?: readonly string[];
  /** Numbers worth trying as values and sizes, with those on either side of them. */
  readonly constants?: readonly bigint[];
  /** Keeps numbers small, for a reference that is a brute force. */
  readonly isModest?: boolean;
  /** Makes a mutation of this input, with about this share of its values drawn afresh. */
  readonly like?: {
    readonly recording: Recording;
    readonly share: number;
    readonly keepsCounts?: boolean;
  };
  /** Gives one read, or its word's length, this value. Other counts follow it, and other values are uniform. */
  readonly pin?: { readonly read: Read; readonly value: number };
}

/** Throws a `FormatError` that names the command which it could not meet. */
export function generateInput(format: Format, seed: number, options: GenerateOptions): string {
  // Seeding a Mersenne Twister takes longer than writing a small input. This generator needs its seed mixed.
  const random = new Random(Math.imul(seed ^ (seed >>> 15), 0x9e3779b1), xoroshiro128plus);
  for (let skipped = 0; skipped < 4; skipped++) random.between(0, 1);
  const deadEnds: DeadEnd[] = [];
  const deadline = performance.now() + MAX_ATTEMPT_MS;
  let items = ITEMS[Math.round(options.size * 10)];
  while (deadEnds.length < MAX_ATTEMPTS && (deadEnds.length < 5 || performance.now() < deadline)) {
    const chooser = new RandomChooser(format, random, options, items, deadEnds.length);
    const written = writeInput(format, chooser, options.like?.recording.root);
    if (typeof written === 'string') return written;
    deadEnds.push(written);
    // An assertion on a sum, say, is easier to meet with less.
    if (items > ITEMS[2] && deadEnds.length > 3) items = Math.ceil(Math.min(items, MAX_VALUES) / 4);
  }
  const failures = ({ command }: DeadEnd): number =>
    deadEnds.filter((each) => each.command === command).length;
  const [{ command, isTooLarge, error }] = deadEnds.toSorted((a, b) => failures(b) - failures(a));
  throw (
    error ??
    new FormatError(
      isTooLarge
        ? `This asks for too large an input. A generated one has at most ${grouped(MAX_INPUT_CHARACTERS)} characters and 2,000,000 values.`
        : `No input was found that meets ${shortened(writtenAs(format, command), 60)}, in ${counted(deadEnds.length, 'attempt')}.`,
      command,
    )
  );
}

/** How one read draws its values, throughout one input. */
interface Style {
  readonly numbers: (typeof STYLES)[number] | 'constants';
  readonly words: (typeof WORD_STYLES)[number];
  readonly spread: bigint;
  /** In the largest input, whether it is as large as it may be, if it is a count. */
  readonly isFull: boolean;
  /** How often the first of a word's letters is taken, in tenths. */
  readonly bias: number;
  letters?: readonly string[];
  previous?: bigint;
  /** How far a walk through the whole range has got, which finds a free value for UNIQUE. */
  walked: bigint;
}

class RandomChooser implements Chooser {
  private readonly styles = new Map<Read, Style>();
  private readonly shared: Style | undefined;
  private readonly numbers: bigint[] = [];
  private readonly words: string[];

  constructor(
    private readonly format: Format,
    private readonly random: Random,
    private readonly options: GenerateOptions,
    private readonly items: number,
    private readonly attempt: number,
  ) {
    this.shared = this.oneIn(2) ? this.newStyle() : undefined;
    const { words = [] } = options;
    this.words = times(Math.min(words.length, REUSED_KEPT), () => random.pick(words));
  }

  value(request: ValueRequest): string | bigint {
    const { read, recorded, refused, turn, facts } = request;
    const { like } = this.options;
    const isKept = facts.role !== 'data' && like?.keepsCounts;
    if (
      recorded &&
      like &&
      refused === 0 &&
      !turn.isRetry &&
      (isKept || this.random.between(0, 999) >= 1000 * like.share)
    )
      return recorded.text;
    let style = this.styles.get(read);
    if (!style) {
      style = { ...(this.shared ?? this.newStyle()), isFull: this.attempt === 0 || this.oneIn(2) };
      this.styles.set(read, style);
    }
    if (read.kind === 'word') return this.remember(this.words, this.word(request, style));
    style.previous = this.number(request, style);
    return facts.role === 'data' && read.kind === 'integer'
      ? this.remember(this.numbers, style.previous)
      : style.previous;
  }

  decimals(_: Read, least: number, most: number): number {
    const longest = Math.min(most, Math.max(least, 6));
    return this.items > ITEMS[3]
      ? longest
      : Math.min(longest, Math.max(least, this.random.pick([0, 1, 1, 2, longest])));
  }

  turns(_: Loop, { product }: Turn): number {
    const most = Math.max(1, Math.floor(Math.min(this.items, ITEMS[8]) / product));
    return this.random.between(this.oneIn(8) ? 0 : Math.ceil(most / 3), most);
  }

  branch(): boolean {
    return this.oneIn(2);
  }

  graph(request: GraphRequest, isRecorded: boolean): Edge[] | undefined {
    const { like } = this.options;
    const isKept = isRecorded && like && this.attempt < 2 && like.share < 1;
    // Pairs that only look like edges may be something else, so most get the styles of any numbers.
    const isBuilt = request.graph.words.size > 0 || this.oneIn(3);
    return isBuilt && !isKept ? randomGraph(request, this.random) : undefined;
  }

  choose(count: number): number {
    return this.random.between(0, count - 1);
  }

  private newStyle(): Style {
    const { random, options } = this;
    const ofSize = this.items === Infinity ? LARGEST_STYLES : STYLES;
    const numbers = options.pin
      ? 'uniform'
      : random.pick(options.isModest ? MODEST_STYLES : ofSize);
    const words =
      options.pin || this.items > ITEMS[4]
        ? random.pick(['letters', 'any'] as const)
        : random.pick(WORD_STYLES);
    return {
      numbers:
        options.constants?.length && !options.isModest && this.oneIn(6) ? 'constants' : numbers,
      words,
      spread: random.pick(TINY_SPREADS),
      isFull: true,
      bias: random.pick([0, 0, 0, 5, 8]),
      walked: 0n,
    };
  }

  private number(request: ValueRequest, style: Style): bigint {
    const { read, facts, refused, turn, least, most } = request;
    const { pin } = this.options;
    if (refused === 0 && pin?.read === read) return BigInt(pin.value);
    // A WHILE has had its turns, and now needs the value that ends it. That is most often 0, the least, or -1.
    if (turn.index >= turn.count)
      return [nthSimplest(refused, request), least, -1n][(turn.index - turn.count) % 3];
    if (refused > 0 && facts.uniques.length > 0) return this.unused(request, style);
    if (
      facts.role === 'count' ||
      (facts.role === 'limit' && (pin || this.items === Infinity || !this.oneIn(3)))
    )
      return this.count(request, style);
    if (pin && facts.loops.length === 0) return nthSimplest(refused, request);
    if (refused > 2 || turn.isRetry)
      return this.draw(this.oneIn(2) ? 'uniform' : 'tiny', request, {
        ...style,
        spread: BigInt(refused + 3),
      });

    // Values that must rise, or fall, have to leave room for those still to come.
    const { previous } = style;
    const isBound =
      facts.constraints.length > 0 ||
      (read.kind !== 'word' && (read.least.kind !== 'constant' || read.most.kind !== 'constant'));
    if (previous !== undefined && turn.index > 0 && isBound) {
      const room = (most - least) / BigInt(Math.max(1, turn.count - turn.index));
      if (least === previous || least === previous + 1n)
        return this.draw(style.numbers, { ...request, most: least + room }, style);
      if (most === previous || most === previous - 1n)
        return this.draw(style.numbers, { ...request, least: most - room }, style);
    }
    return this.draw(style.numbers, request, style);
  }

  private draw(kind: Style['numbers'], request: ValueRequest, style: Style): bigint {
    const { random, numbers } = this;
    const { least, most, turn, decimals, recorded } = request;
    const unit = decimals === 0 ? 1n : 10n ** BigInt(decimals);
    const nudged = (value: bigint): bigint =>
      clamp(value + BigInt(random.pick([-1, 0, 0, 1])), request);
    const around = (value: bigint, spread: bigint): bigint =>
      this.between(clamp(value - spread, request), clamp(value + spread, request));
    if (recorded && isInteger(recorded.value) && !this.options.like?.keepsCounts && this.oneIn(3))
      return around(BigInt(recorded.value), 2n);
    switch (kind) {
      case 'tiny':
        return around(clamp(0n, request), style.spread * unit);
      case 'ties':
        return numbers.length > 0 && !this.oneIn(4)
          ? nudged(random.pick(numbers) * unit)
          : this.draw(this.options.isModest ? 'tiny' : 'mixed', request, style);
      case 'sorted':
      case 'reversed': {
        const rank = BigInt(kind === 'sorted' ? turn.index : turn.count - 1 - turn.index);
        const start = clamp(0n, request);
        const step =
          style.spread > 5n && !this.options.isModest
            ? (most - start) / BigInt(turn.count)
            : style.spread;
        return turn.count > 1
          ? clamp(start + rank * step + this.between(0n, step / 2n), request)
          : this.draw('tiny', request, style);
      }
      case 'bounds':
        return nudged(random.pick([least, most, 0n]));
      case 'largest':
        return around(
          -least > most || (least < 0n && style.bias > 0) ? least : most,
          style.spread - 1n,
        );
      case 'landmarks':
        return nudged(random.pick(LANDMARKS) * unit * (least < 0n && this.oneIn(2) ? -1n : 1n));
      case 'constants': {
        const near = (this.options.constants ?? []).filter((each) => each * unit <= most + 1n);
        if (near.length === 0 || (turn.count > 1 && this.oneIn(3)))
          return this.draw('mixed', request, style);
        return nudged(random.pick(near) * unit * (least < 0n && this.oneIn(4) ? -1n : 1n));
      }
      case 'magnitudes':
        return around(
          clamp(0n, request),
          2n ** BigInt(random.between(1, (most - least).toString(2).length)),
        );
      case 'uniform':
        return this.between(least, most);
      case 'mixed':
        return this.draw(
          random.pick(['tiny', 'tiny', 'ties', 'bounds', 'magnitudes', 'uniform'] as const),
          request,
          style,
        );
    }
  }

  private count(request: ValueRequest, style: Style): bigint {
    const { read, least, most, turn, refused, facts } = request;
    const { pin } = this.options;
    const isOfCases = read === shapeOf(this.format).cases?.count;
    if (pin)
      return isOfCases
        ? nthSimplest(refused + 1, { least: 0n, most })
        : clamp(BigInt(pin.value - refused), request);
    const room = Math.min(
      this.items,
      facts.role === 'limit' ? Infinity : Math.ceil(MAX_VALUES / turn.product),
    );
    if (this.items === Infinity && style.isFull && !(isOfCases && this.attempt === 0))
      return clamp(
        clamp(room === Infinity ? most : BigInt(room), request) - BigInt(refused),
        request,
      );
    const wanted =
      this.items === Infinity
        ? 1
        : Math.max(
            2,
            Math.ceil(isOfCases ? Math.min(room, ITEMS[0]) : room / Math.sqrt(turn.product)),
          );
    // Try sizes around a constant in the program, such as an array's length, if it is near the size that is wanted.
    const sizes =
      this.options.constants?.filter((each) => each >= wanted / 2 && each <= 6 * wanted) ?? [];
    if (sizes.length > 0 && refused === 0 && turn.product === 1 && this.oneIn(3))
      return clamp(this.random.pick(sizes) + BigInt(this.random.between(-1, 2)), request);
    const top = clamp(clamp(0n, request) + BigInt(wanted + refused), request);
    return this.between(this.items > ITEMS[2] ? (least + top) / 2n : clamp(0n, request), top);
  }

  /** A few more random tries, and then every value in turn. */
  private unused(request: ValueRequest, style: Style): bigint {
    const { least, most, refused, turn } = request;
    const near = BigInt(2 * turn.count + refused);
    if (style.numbers === 'tiny' && refused < 6)
      return this.draw('tiny', request, { ...style, spread: near });
    return refused < 12
      ? this.between(least, most)
      : least + (style.walked++ % (most - least + 1n));
  }

  private word(request: ValueRequest, style: Style): string {
    const { random, words, options } = this;
    const { least, most, refused, turn, read } = request;
    const pattern = request.pattern!;
    const reused = words.length > 0 && refused < 5 && most > 1n;
    if (reused && style.words === 'known' && !this.oneIn(4))
      return this.oneIn(4) ? this.misspelt(random.pick(words), pattern) : random.pick(words);
    if (reused && style.words === 'pieces')
      return times(random.between(1, 3), () => this.pieceOf(random.pick(words), pattern)).join('');

    const room = Math.min(
      Number(most),
      Math.ceil(MAX_VALUES / turn.product),
      2 * this.items + refused,
    );
    const isFull = this.items === Infinity && style.isFull;
    const drawn = isFull ? room : random.between(0, Math.min(room, 2 * ITEMS[9]));
    const length = options.pin?.read === read ? options.pin.value : drawn;
    const seen =
      words.length > 0 && this.oneIn(2) ? [...this.pieceOf(random.pick(words), pattern)] : [];
    style.letters ??=
      seen.length > 1
        ? seen
        : random
            .shuffled(pattern.alphabet.slice(0, 3))
            .slice(0, random.between(most > 1n ? 1 : 2, 3));
    const { letters } = style;
    return pattern.spell(Number(clamp(BigInt(length), { least, most })), {
      choose: (count) => random.between(0, count - 1),
      character: (allowed) => {
        const wanted =
          random.between(0, 9) < style.bias
            ? letters[0]
            : random.pick(letters.length > 0 ? letters : allowed);
        if (style.words !== 'any' && refused < 3 && allowed.length > 3 && allowed.includes(wanted))
          return wanted;
        if (allowed.length <= 3 && random.between(0, 9) < style.bias)
          return allowed.includes(letters[0]) ? letters[0] : allowed[0];
        // Tabs and line ends are allowed by accident more often than they are meant.
        const character = random.pick(allowed);
        return /[\t\n]/.test(character) ? allowed[0] : character;
      },
    });
  }

  private pieceOf(word: string, pattern: Pattern): string {
    const start = this.oneIn(2) ? 0 : this.random.between(0, Math.max(0, word.length - 1));
    const piece = word.slice(
      start,
      start + (this.oneIn(2) ? word.length : this.random.between(1, 6)),
    );
    return this.oneIn(2) ? this.misspelt(piece, pattern) : piece;
  }

  /** With one letter dropped, added, changed, or swapped with the next. */
  private misspelt(word: string, { alphabet }: Pattern): string {
    const at = this.random.between(0, word.length);
    const here = word.charAt(at);
    const next = word.charAt(at + 1);
    const other = this.random.pick(word && this.oneIn(2) ? word : alphabet) ?? '';
    return (
      word.slice(0, at) +
      this.random.pick([next, other + here + next, other + next, next + here]) +
      word.slice(at + 2)
    );
  }

  private remember<Item>(items: Item[], item: Item): Item {
    if (items.length < 2 * REUSED_KEPT) items.push(item);
    return item;
  }

  private between(least: bigint, most: bigint): bigint {
    const span = most - least;
    if (span < 2n ** 31n) return least + BigInt(this.random.between(0, Math.max(0, Number(span))));
    let bits = 0n;
    for (let left = span << 8n; left > 0n; left >>= 30n)
      bits = (bits << 30n) | BigInt(this.random.between(0, 2 ** 30 - 1));
    return least + (bits % (span + 1n));
  }

  private oneIn(count: number): boolean {
    return this.random.between(1, count) === 1;
  }
}

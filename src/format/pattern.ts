// POSIX extended regular expressions. They take the longest match, which JavaScript's own do not.
import { sum, sumBy } from 'es-toolkit';
import { quoted } from '../base/text/words';
import { parsers } from './parsers';
import { ValueError } from './values';

type Node =
  | { readonly kind: 'class'; readonly source: string }
  | { readonly kind: 'anchor'; readonly isEnd: boolean }
  | { readonly kind: 'sequence' | 'choice'; readonly parts: readonly Node[] }
  | { readonly kind: 'repeat'; readonly part: Node; readonly least: number; readonly most: number };

type Repeat = Extract<Node, { kind: 'repeat' }>;
/** A class, or a repeat of one. */
type Run = { readonly source: string } & Pick<Repeat, 'least' | 'most'>;

const NAMED_CLASSES = {
  alpha: 'A-Za-z',
  digit: '0-9',
  alnum: 'A-Za-z0-9',
  upper: 'A-Z',
  lower: 'a-z',
  xdigit: '0-9A-Fa-f',
  space: ' \\t-\\r',
  blank: ' \\t',
  punct: '!-/:-@[-`{-~',
  print: ' -~',
  graph: '!-~',
  cntrl: '\\0-\\x1f\\x7f',
};

/** What a word is made from, the plainest first. Blanks come last, as they would split it. */
const CHARACTERS = [
  ...'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.#*+-_!"$%&\'(),/:;<=>?@[\\]^`{|}~ \t\n',
];
/** JavaScript's own matching may try this many ways for each character. */
const MAX_NATIVE_WAYS = 64;
/** A repeat that allows more counts than this is as costly to backtrack over as an endless one. */
const SHORT_REPEAT = 16;

/** The choices by which a word is made. */
export interface Spelling {
  /** A number from 0 to one less than `count`. */
  choose(count: number): number;
  /** One of some characters, which are given plainest first. */
  character(allowed: readonly string[]): string;
}

export class Pattern {
  private readonly root: Node;
  private letters: string[] | undefined;
  private readonly classes = new Map<string, { run: RegExp; members: string[] }>();
  /** Present where JavaScript's own matching takes linear time, and cannot overflow its stack. */
  private readonly native: RegExp | undefined;
  /** Matches a character that could make a native match longer. Absent if that is always the longest. */
  private readonly extension: RegExp | undefined;

  /** Throws a `ValueError` if it is no regular expression. */
  constructor(readonly source: string) {
    try {
      this.root = parsers.pattern().parse(source, { classes: NAMED_CLASSES });
      this.learnClasses(this.root);
    } catch {
      throw new ValueError(`${quoted(source)} is not a regular expression.`);
    }
    const { ways, longRepeats } = backtrackingOf(this.root);
    const native = ways <= MAX_NATIVE_WAYS && longRepeats <= 1 ? nativeOf(this.root) : undefined;
    const [least, most] = this.lengths;
    this.native = native === undefined ? undefined : new RegExp(native, 'y');
    this.extension =
      least === most ? undefined : new RegExp([...this.classes.keys()].join('|'), 'y');
  }

  get lengths(): [least: number, most: number] {
    return lengthsOf(this.root);
  }

  /** The characters that its words can hold, the plainest first. */
  get alphabet(): string[] {
    const classes = [...this.classes.values()];
    return (this.letters ??= CHARACTERS.filter((character) =>
      classes.some(({ members }) => members.includes(character)),
    ));
  }

  /** Where the longest match from `start` ends, or -1. */
  matchAt(text: string, start: number): number {
    const { native, extension } = this;
    if (native) {
      native.lastIndex = start;
      if (!native.test(text)) return -1;
      if (!extension) return native.lastIndex;
      extension.lastIndex = native.lastIndex;
      if (!extension.test(text)) return native.lastIndex;
    }
    return new Match(text, start, this.classes).endsOf(this.root, [start], '').at(-1) ?? -1;
  }

  /** A word that it matches, of about the given length. */
  spell(length: number, spelling: Spelling, node = this.root): string {
    const spell = (part: Node, wanted: number): string => this.spell(wanted, spelling, part);
    switch (node.kind) {
      case 'anchor':
        return '';
      case 'class': {
        const { members } = this.classes.get(node.source)!;
        return members.length > 0 ? spelling.character(members) : '';
      }
      case 'choice':
        return spell(node.parts[spelling.choose(node.parts.length)], length);
      case 'sequence': {
        let reserved = lengthsOf(node)[0];
        return node.parts.reduce((word, part) => {
          reserved -= lengthsOf(part)[0];
          return word + spell(part, length - word.length - reserved);
        }, '');
      }
      case 'repeat': {
        const [shortest] = lengthsOf(node.part);
        let word = '';
        for (
          let count = 0;
          count < node.least ||
          (count < Math.min(node.most, length) && word.length + shortest <= length);
          count++
        ) {
          const room = length - word.length - shortest * Math.max(0, node.least - count - 1);
          word += spell(
            node.part,
            count + 1 < node.most && node.part.kind !== 'class'
              ? spelling.choose(Math.max(0, room) + 1)
              : room,
          );
        }
        return word;
      }
    }
  }

  private learnClasses(node: Node): void {
    if (node.kind === 'class') {
      const one = new RegExp(node.source);
      const literal = /^\\u(\w{4})$/.exec(node.source)?.[1];
      const members = literal
        ? [String.fromCharCode(parseInt(literal, 16))]
        : CHARACTERS.filter((character) => one.test(character));
      this.classes.set(node.source, { run: new RegExp(`${node.source}*`, 'y'), members });
    }
    for (const part of partsOf(node)) this.learnClasses(part);
  }
}

/**
 * Follows every way of matching at once, as lists of offsets in rising order. A `round` names the
 * counts of the repeats around a node. In one round no node gives an offset twice, so the time is linear.
 */
class Match {
  private readonly given = new Map<Node, Map<string, Set<number>>>();

  constructor(
    private readonly text: string,
    private readonly origin: number,
    private readonly classes: ReadonlyMap<string, { run: RegExp }>,
  ) {}

  endsOf(node: Node, starts: readonly number[], round: string): readonly number[] {
    if (starts.length === 0) return starts;
    const run = runOf(node);
    if (run) return this.endsOfRun(run, starts, round ? this.givenBy(node, round) : undefined);
    if (node.kind === 'anchor')
      return starts.filter((at) => at === (node.isEnd ? this.text.length : this.origin));
    if (node.kind === 'repeat') return this.endsOfRepeat(node, starts, round);
    if (node.kind === 'sequence')
      return node.parts.reduce((from, part) => this.endsOf(part, from, round), starts);
    return rising(new Set(partsOf(node).flatMap((part) => this.endsOf(part, starts, round))));
  }

  private endsOfRun(run: Run, starts: readonly number[], given?: Set<number>): number[] {
    const regex = this.classes.get(run.source)!.run;
    const ends: number[] = [];
    let runEnd = -1;
    let next = 0;
    for (const start of starts) {
      // An endless run that gave one end has given all the later ones.
      if (run.most === Infinity && given?.has(start + run.least)) continue;
      if (start > runEnd) {
        regex.lastIndex = 0;
        runEnd = start + regex.exec(this.text.slice(start, starts.at(-1)! + run.most))![0].length;
      }
      const last = Math.min(runEnd, start + run.most);
      for (let end = Math.max(next, start + run.least); end <= last; next = ++end) {
        if (!given?.has(end)) ends.push(end);
        given?.add(end);
      }
    }
    return ends;
  }

  private endsOfRepeat(repeat: Repeat, starts: readonly number[], round: string): number[] {
    const { part, most } = repeat;
    const mayBeEmpty = lengthsOf(part)[0] === 0 && !hasAnchor(part);
    const least = mayBeEmpty ? 0 : Math.min(repeat.least, this.text.length - this.origin + 1);
    // Past the least count, reaching an offset again in a later round adds nothing, so those rounds share one name.
    const later = most === Infinity ? `${round}/` : `${round}/from ${starts}`;
    const ends = new Set<number>();
    let latest = starts;
    for (let count = 0; latest.length > 0; count++) {
      if (count >= least) {
        latest = latest.filter((end) => !ends.has(end));
        for (const end of latest) ends.add(end);
      }
      if (count === most) break;
      const isLater = count >= least && most - least > SHORT_REPEAT;
      latest = this.endsOf(part, latest, isLater ? later : `${round}/${count}`);
    }
    return rising(ends);
  }

  private givenBy(node: Node, round: string): Set<number> {
    const rounds = this.given.get(node) ?? new Map<string, Set<number>>();
    const ends = rounds.get(round) ?? new Set<number>();
    this.given.set(node, rounds.set(round, ends));
    return ends;
  }
}

function rising(offsets: ReadonlySet<number>): number[] {
  return [...offsets].sort((a, b) => a - b);
}

function partsOf(node: Node): readonly Node[] {
  if (node.kind === 'repeat') return [node.part];
  return 'parts' in node ? node.parts : [];
}

function hasAnchor(node: Node): boolean {
  return node.kind === 'anchor' || partsOf(node).some(hasAnchor);
}

/** Backtracking takes up to `ways` steps, times the text's length for each long repeat in a row. */
function backtrackingOf(node: Node): { ways: number; longRepeats: number } {
  const parts = partsOf(node).map(backtrackingOf);
  const longRepeats = parts.map((part) => part.longRepeats);
  if (node.kind === 'choice')
    return { ways: sumBy(parts, ({ ways }) => ways), longRepeats: Math.max(...longRepeats) };
  const ways = parts.reduce((product, part) => product * part.ways, 1);
  if (node.kind !== 'repeat') return { ways, longRepeats: sum(longRepeats) };
  return node.most > SHORT_REPEAT
    ? { ways, longRepeats: sum(longRepeats) + 1 }
    : { ways: ways * (node.most - node.least + 1), longRepeats: sum(longRepeats) };
}

/** In JavaScript's syntax. Undefined for an anchor, or for a group that repeats. */
function nativeOf(node: Node): string | undefined {
  if (node.kind === 'class') return node.source;
  if (
    node.kind === 'anchor' ||
    (node.kind === 'repeat' && node.most > 1 && node.part.kind !== 'class')
  )
    return undefined;
  const parts = partsOf(node).map(nativeOf);
  if (parts.includes(undefined)) return undefined;
  const group = `(?:${parts.join(node.kind === 'choice' ? '|' : '')})`;
  if (node.kind !== 'repeat') return group;
  return `${group}{${node.least},${node.most === Infinity ? '' : node.most}}`;
}

function runOf(node: Node): Run | undefined {
  if (node.kind === 'class') return { source: node.source, least: 1, most: 1 };
  return node.kind === 'repeat' && node.part.kind === 'class'
    ? { ...node, source: node.part.source }
    : undefined;
}

function lengthsOf(node: Node): [least: number, most: number] {
  if (node.kind === 'class') return [1, 1];
  if (node.kind === 'anchor') return [0, 0];
  if (node.kind === 'repeat') {
    const [least, most] = lengthsOf(node.part);
    return [least * node.least, most * node.most || 0];
  }
  return node.parts
    .map(lengthsOf)
    .reduce(
      ([a, b], [c, d]) =>
        node.kind === 'choice' ? [Math.min(a, c), Math.max(b, d)] : [a + c, b + d],
      node.kind === 'choice' ? [Infinity, 0] : [0, 0],
    );
}

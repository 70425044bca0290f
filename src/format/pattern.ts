// POSIX extended regular expressions. They take the longest match, which JavaScript's own do not.
import peggy from 'peggy';
import { quoted } from '../base/text/words';
import { ValueError } from './values';

type Node =
  | { readonly kind: 'class'; readonly source: string }
  | { readonly kind: 'anchor'; readonly isEnd: boolean }
  | { readonly kind: 'sequence' | 'choice'; readonly parts: readonly Node[] }
  | { readonly kind: 'repeat'; readonly part: Node; readonly least: number; readonly most: number };

const NAMED_CLASSES = {
  ...{
    alpha: 'A-Za-z',
    digit: '0-9',
    alnum: 'A-Za-z0-9',
    upper: 'A-Z',
    lower: 'a-z',
    xdigit: '0-9A-Fa-f',
  },
  ...{
    space: ' \\t-\\r',
    blank: ' \\t',
    punct: '!-/:-@[-`{-~',
    print: ' -~',
    graph: '!-~',
    cntrl: '\\0-\\x1f\\x7f',
  },
};

const GRAMMAR = String.raw`
{
  const escaped = (character) => '\\u' + character.charCodeAt(0).toString(16).padStart(4, '0');
  const joined = (kind, parts) => (parts.length === 1 ? parts[0] : { kind, parts });
}
Choice = parts:Sequence|1.., "|"| { return joined('choice', parts); }
Sequence = parts:Repeat* { return joined('sequence', parts); }
Repeat = atom:Atom counts:Count* { return counts.reduce((part, [least, most]) => ({ kind: 'repeat', part, least, most }), atom); }
Count = "*" { return [0, Infinity]; } / "+" { return [1, Infinity]; } / "?" { return [0, 1]; }
  / "{" least:Number most:("," most:Number? { return most ?? Infinity; })? "}" &{ return least <= (most ?? least); } { return [least, most ?? least]; }
Number = [0-9]+ { return Number(text()); }
Atom = "(" @Choice ")" / end:[$^] { return { kind: 'anchor', isEnd: end === '$' }; } / source:Class { return { kind: 'class', source }; }
Class = "." { return '[^]'; }
  / "[" not:$"^"? first:("]" { return '\\]'; })? items:Item* "]" { return '[' + not + (first ?? '') + items.join('') + ']'; }
  / character:("\\" @. / [^|()*+?{[\\]) { return escaped(character); }
Item = "[:" name:$[a-z]+ ":]" &{ return Object.hasOwn(options.classes, name); } { return options.classes[name]; }
  / from:[^\]] "-" to:[^\]] { return escaped(from) + '-' + escaped(to); }
  / !"[:" character:[^\]] { return escaped(character); }
`;

/** What a word is made from, the plainest first. Blanks come last, as they would split it. */
const CHARACTERS = [
  ...'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.#*+-_!"$%&\'(),/:;<=>?@[\\]^`{|}~ \t\n',
];
const MAX_NATIVE_PARTS = 12;
let parser: peggy.Parser | undefined;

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
  /** Present where JavaScript's own matching cannot take exponential time, or overflow its stack. */
  private readonly native: RegExp | undefined;
  /** Matches a character that could make a native match longer. Absent if that is always the longest. */
  private readonly extension: RegExp | undefined;

  /** Throws a `ValueError` if it is no regular expression. */
  constructor(readonly source: string) {
    parser ??= peggy.generate(GRAMMAR);
    try {
      this.root = parser.parse(source, { classes: NAMED_CLASSES });
      this.learnClasses(this.root);
    } catch {
      throw new ValueError(`${quoted(source)} is not a regular expression.`);
    }
    const native = nativeOf(this.root);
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
    return this.endsOf(this.root, text, [start], start).at(-1) ?? -1;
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

  /** Follows every way of matching at once, so that no pattern can take exponential time. Both lists ascend. */
  private endsOf(
    node: Node,
    text: string,
    starts: readonly number[],
    origin: number,
  ): readonly number[] {
    const after = (part: Node, from: readonly number[]): readonly number[] =>
      this.endsOf(part, text, from, origin);
    const run = runOf(node);
    if (run) {
      const { run: regex } = this.classes.get(run.source)!;
      const ends: number[] = [];
      let runEnd = -1;
      for (const start of starts) {
        if (start > runEnd) {
          regex.lastIndex = 0;
          runEnd =
            start +
            regex.exec(
              text.slice(start, run.most === Infinity ? undefined : starts.at(-1)! + run.most),
            )![0].length;
        }
        for (
          let end = Math.max(start + run.least, (ends.at(-1) ?? -1) + 1);
          end <= Math.min(runEnd, start + run.most);
          end++
        )
          ends.push(end);
      }
      return ends;
    }
    if (node.kind === 'anchor')
      return starts.filter((at) => at === (node.isEnd ? text.length : origin));
    if (node.kind === 'sequence')
      return node.parts.reduce((from, part) => after(part, from), starts);
    const ends = new Set<number>();
    if (node.kind === 'choice')
      for (const part of node.parts) for (const end of after(part, starts)) ends.add(end);
    if (node.kind === 'repeat') {
      for (let [count, latest] = [0, starts]; latest.length > 0 && count <= node.most; count++) {
        if (count >= Math.min(node.least, text.length - origin + 1)) {
          latest = latest.filter((end) => !ends.has(end));
          for (const end of latest) ends.add(end);
        }
        if (count < node.most) latest = after(node.part, latest);
      }
    }
    return [...ends].sort((a, b) => a - b);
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
    for (const part of 'parts' in node ? node.parts : 'part' in node ? [node.part] : [])
      this.learnClasses(part);
  }
}

/** In JavaScript's syntax. Undefined for an anchor, or for a group that repeats. */
function nativeOf(node: Node): string | undefined {
  if (node.kind === 'class') return node.source;
  if (
    node.kind === 'anchor' ||
    (node.kind === 'repeat' && node.most > 1 && node.part.kind !== 'class')
  )
    return undefined;
  const parts = (node.kind === 'repeat' ? [node.part] : node.parts).map(nativeOf);
  if (parts.includes(undefined) || parts.length > MAX_NATIVE_PARTS) return undefined;
  const count =
    node.kind === 'repeat' ? `{${node.least},${node.most === Infinity ? '' : node.most}}` : '';
  return `(?:${parts.join(node.kind === 'choice' ? '|' : '')})${count}`;
}

/** A class, or a repeat of one. */
function runOf(node: Node): { source: string; least: number; most: number } | undefined {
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

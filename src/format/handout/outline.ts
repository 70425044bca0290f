// The values that a handout says an input has, in order: from its layout block, or else from its prose.
// An outline has no spaces or line ends, and may have a step too many. Fitting it to the samples settles both.
import type { FieldType } from '../draft/model';
import { inDigits, keyOf, NUMBER_WORD, VARIABLE } from './notation';
import type { Sentence } from './sections';

/** `times` a variable, plus a number. */
export interface Size {
  readonly key?: string;
  readonly times: number;
  readonly plus: number;
}

/** How often something is repeated: so many times, to the end of the line or input, or until some text. */
export type Extent = Size | 'line' | 'input' | { readonly until: string };

interface Placed {
  readonly sentence: Sentence;
  /** It opens the description of another line, so a run of lines most likely ends before it. */
  readonly startsAnew?: boolean;
  /** Its words may be about something else. */
  readonly isDoubtful?: boolean;
}

export interface ValueStep extends Placed {
  readonly kind: 'value';
  /** Absent if the handout gives it no name. */
  readonly key?: string;
  readonly type?: FieldType;
  /** Present for a list. */
  readonly extent?: Extent;
  /** The index of a list's first item. */
  readonly firstIndex?: number;
  /** The words that introduce it, such as "three positive integers". */
  readonly phrase: string;
}

/** Repeats some of the steps after it. */
export interface RepeatStep extends Placed {
  readonly kind: 'repeat';
  readonly extent: Extent;
  readonly isOfCases?: boolean;
  readonly firstIndex?: number;
}

export type Step = ValueStep | RepeatStep;

const SIZE = String.raw`\(?(?:\d+ ?\*? ?)?[A-Za-z][A-Za-z\d]{0,5}(?: ?[-+] ?\d+)?\)?|\d+`;
const NAME = String.raw`(?!(?:an?|and|the|of|in|is|on|or|to|as|by|it|at|if|be|so|we|no|up|per|for|are|has|but|not|you|one|two|its|all|can|may|was)\b(?!_))[A-Za-z][A-Za-z\d]{0,2}(?:_(?:\{[^{}]*\}|\w+))?(?![\w'-])|a(?:_(?:\{[^{}]*\}|\w+)|\b(?= ?(?:[,.;:—]|$|and\b|[a-z]\b|which|that|is\b|denot|repres)))`;
const NAMES = String.raw`(?:${NAME})(?:(?:,? (?:and|и) |, ?| )(?:${NAME}))*`;
const ADJECTIVE = String.raw`(?:(?:single |space|comma)[- ]?separated|non-?\w+|positive|negative|distinct|different|pairwise|natural|whole|real|decimal|floating[- ]point|integer|binary|lower-?case|upper-?case|capital|small|English|Latin|single|more|even|odd|\w+-digit|signed|unsigned|\d+-bit),? `;
const NOUN = String.raw`integers?|numbers?|values?|strings?|words?|sentence|characters?|letters?|digits?|elements?|reals?|floats?|sequence|permutation|array`;
const ROWS = String.raw`lines?|rows?|pairs|queries|(?:test ?)?cases|tests|data ?sets|blocks`;
const PHRASES = RegExp(
  [
    String.raw`(?<![\w-])(?<rowCount>${SIZE}) (?:(?:following|next|subsequent|more|further|other|additional) )?(?<rows>${ROWS})\b`,
    String.raw`(?<![\w-])(?:(?<count>${NUMBER_WORD}|${SIZE}) )?(?<adjectives>(?:${ADJECTIVE})*)(?<noun>${NOUN})\b(?: ?[:,—]? ?(?<names>${NAMES}))?`,
    String.raw`(?<![\w'"\x60|-])(?<bare>${NAME})`,
  ].join('|'),
  'g',
);
const ABOUT_INPUT = /\b(lines?|input|given|follow(s|ed)?|contains?|consists?|test ?cases?|read)\b/i;
const VERB =
  /\b(contains?|containing|consists? of|consisting of|holds?|has|have|gives?|given( by| as)?|is|are|be|follows?|followed by|with|by|then|and|reads?|comes?)\b[ :]*(exactly |only |just |the |an? |one |(a |the )?(sequence|list|array) of )*$|^$|, (an? )?$/i;
const EACH_CASE =
  /\b(each|every|an?|per|the) (input )?(test ?case|case|data ?set|set|scenario|query|test(?! contains (multiple|several)))\b|\bof each\b/i;
const ANOTHER_LINE =
  /\b(next|second|third|fourth|fifth|last|final|following|then|finally|after)\b/i;
const SAME_LINES = /^(the )?(\w-th|\w_?th|each(?! of the (next|following|last))|every|line \w\b)/i;
const TO_THE_END =
  /\b(until|till|by|at|to) (the )?(end[- ]of[- ](the )?(input|file)|EOF)\b|\bseveral lines\b/i;
const SENTINEL = RegExp(
  String.raw`\b(?:ends?|ended|terminate[sd]|until|till|end of (?:the )?input is \w+|last (?:test ?case|data ?set) is followed)\b[^.]{0,60}?(?:["'\x60](?<quoted>[^"'\x60]{1,20})["'\x60]|(?<![\w^])(?<plain>-?\d(?: -?\d)*)(?=[.,]?$|[.,] | which| that| on)|\b(?<zeros>an?|single|${NUMBER_WORD}) zero)`,
  'i',
);
const MAX_STEPS = 40;

export function sizeOf(written: string): Size | undefined {
  const text = inDigits(written).replace(/[() *]/g, '');
  if (/^\d{1,6}$/.test(text)) return { times: 0, plus: Number(text) };
  const [, times, key, plus = 0] = /^(\d*)([A-Za-z][A-Za-z\d]*)([-+]\d+)?$/.exec(text) ?? [];
  return key ? { key, times: Number(times || 1), plus: Number(plus) } : undefined;
}

/** The outlines that a handout offers, the surest first. */
export function outlinesOf(sentences: readonly Sentence[]): Step[][] {
  const input = sentences.filter(({ section }) => section === 'input');
  const bounded = sentences.filter(
    ({ text, section }) => section === 'constraints' || /[≤<]/.test(text),
  );
  const described =
    input.length > 0 ? input : sentences.filter(({ section }) => section === 'story');
  return [fromBlocks(blocksIn(input)), new ProseOutline(bounded).read(described)]
    .filter((steps) => steps.length <= MAX_STEPS && steps.some(({ kind }) => kind === 'value'))
    .map((steps) => withEnding(steps, described));
}

/** A list such as a_{1..n}, with its row if it is one of a grid. */
function listIn(variable: string): { row?: string; extent?: Size; firstIndex?: number } {
  const [, row, first, last] = /_\{(?:([^;]*);)?(\d)\.\.(.*)\}/.exec(variable) ?? [];
  const size = last && sizeOf(last);
  if (!size) return { row: /_\{?([^{},]*)/.exec(variable)?.[1].replaceAll(' ', '') };
  const firstIndex = Number(first);
  return { row, firstIndex, extent: { ...size, plus: size.plus + 1 - firstIndex } };
}

interface Row {
  readonly sentence: Sentence;
  readonly names: readonly string[];
}

/** The runs of lines that hold only variables and ellipses. */
function blocksIn(input: readonly Sentence[]): Row[][] {
  const variables = RegExp(VARIABLE, 'g');
  const isRow = ({ text, isLine }: Sentence): boolean =>
    isLine &&
    /^[ :.…]*$/.test(text.replace(variables, '')) &&
    !/(?<![\w{])[A-Za-z]{4,} [a-z]{4}|\w[.:]$/.test(text);
  const blocks: Sentence[][] = [[]];
  for (const sentence of input) {
    if (isRow(sentence)) blocks.at(-1)!.push(sentence);
    else blocks.push([]);
  }
  return blocks
    .filter(({ length }) => length > 0)
    .map((block) => {
      // Copying loses the subscripts of T1, T2 and TN.
      const hasLostIndices =
        block.some(({ text }) => /^[ :.…]+$/.test(text)) &&
        !block.some(({ text }) => text.includes('_'));
      const indexed = (text: string): string =>
        hasLostIndices ? text.replace(/\b([A-Za-z])([\dA-Znmqk])(-1)?\b/g, '$1_{$2$3}') : text;
      return block
        .map((sentence) => ({
          sentence,
          names: [...(indexed(sentence.text).match(variables) ?? [])],
        }))
        .filter(({ names }) => names.length > 0);
    });
}

/** A row such as case_1 stands for the next block. */
function fromBlocks([rows = [], ...later]: readonly Row[][]): Step[] {
  const stem = (name: string): string => name.replace(/_.*/, '');
  const steps: Step[] = [];
  for (let at = 0; at < rows.length; at++) {
    const { sentence, names } = rows[at];
    let last = at;
    while (rows[last + 1]?.names.map(stem).join() === names.map(stem).join()) last++;
    const run = runOf(rows.slice(at, last + 1), rows[0].names[0]);
    const isStandIn =
      names.length === 1 && /^(test|case|query)/i.test(names[0]) && later.length === 1;
    if (run) {
      steps.push({ kind: 'repeat', sentence, ...run, startsAnew: true, isOfCases: isStandIn });
      at = last;
    }
    if (isStandIn) return [...steps, ...fromBlocks(later)];
    for (const [place, name] of names.entries()) {
      const { extent, firstIndex } = listIn(name);
      // In a run of rows, the length of a list may be one of the row's own values: k_1 a_{1,1} … a_{1,k_1}.
      const own = /\.\.([A-Za-z]+)_/.exec(name)?.[1];
      const key = run ? stem(name) : keyOf(name);
      const list = {
        extent: own ? sizeOf(own) : extent,
        firstIndex: firstIndex ?? run?.firstIndex,
      };
      steps.push({
        kind: 'value',
        sentence,
        key,
        phrase: '',
        startsAnew: !run && place === 0,
        ...list,
      });
    }
  }
  return steps;
}

/** How many rows some like rows stand for. Rows with no index are counted by the block's first value. */
function runOf(
  rows: readonly Row[],
  firstName: string,
): Pick<RepeatStep, 'extent' | 'firstIndex'> | undefined {
  const [first, last] = [rows[0], rows.at(-1)!].map(({ names }) => listIn(names[0]).row);
  const size = sizeOf(last ?? firstName);
  if (!size || (first === undefined && rows.length < 2)) return undefined;
  const firstIndex = Number(first ?? 1);
  const extent = { ...size, plus: size.plus + 1 - firstIndex };
  return firstIndex >= 0 && (size.key || extent.plus > rows.length)
    ? { extent, firstIndex }
    : undefined;
}

class ProseOutline {
  private readonly steps: Step[] = [];
  private readonly declared = new Set<string>();
  /** The names that the handout gives bounds for. Such a name is a value even where no noun introduces it. */
  private readonly bounded: ReadonlySet<string>;
  private startsAnew = false;

  constructor(bounds: readonly Sentence[]) {
    const list = String.raw`(?:\|?${VARIABLE}\|?, ?)*\|?${VARIABLE}\|?`;
    const beside = RegExp(String.raw`(?<![\w|])${list}(?= ?[≤<≥>])|(?<=\d ?[≤<] ?)${list}`, 'g');
    const lists = bounds.flatMap(({ text }) => text.match(beside) ?? []);
    this.bounded = new Set(lists.flatMap((each) => each.match(RegExp(VARIABLE, 'g'))!.map(keyOf)));
  }

  read(sentences: readonly Sentence[]): Step[] {
    for (const sentence of sentences) {
      // A bracket holds bounds or a remark, unless it holds only names, or a sum such as (n - 1).
      const text = sentence.text
        .replace(/ ?\((?:[^()]|\([^()]*\))*\)/g, (aside) =>
          /^ ?\(\w+(_\w| ?[-+] ?\d)\)$/.test(aside) ? aside.replace(/[()]/g, '') : '',
        )
        .replace(
          /^(?!I\b|A_)[A-Z](?=[a-z]| [a-z]{3,}(?<!lines|integers|numbers) (?:line|integer|string|number))/,
          (letter) => letter.toLowerCase(),
        );
      if (
        /guarantee|\bsum of\b.*\b(over|all)\b|^(if|note|please) /i.test(text) &&
        !/\bline\b.*\bcontains\b/.test(text)
      )
        continue;
      if (ABOUT_INPUT.test(text) || this.steps.length === 0 || sentence.isLine)
        this.readSentence(sentence, text);
    }
    return this.steps;
  }

  private readSentence(sentence: Sentence, text: string): void {
    const opening = text.slice(0, 40);
    this.startsAnew = ANOTHER_LINE.test(opening) && !SAME_LINES.test(opening);
    const [first] = this.steps;
    const isOnlyCountRead =
      this.steps.length === 1 &&
      first.kind === 'value' &&
      /\b(number|amount) of\b|^t$/im.test(`${first.sentence.text}\n${first.key}`);
    const isOfCases =
      EACH_CASE.test(text) ||
      /\b(number|amount) of (test|case|data|set|scenario)/i.test(first?.sentence.text);
    if (isOnlyCountRead && isOfCases) {
      const key = first.key ?? 't';
      this.steps[0] = { ...first, key };
      this.declared.add(key);
      this.add({ kind: 'repeat', sentence, extent: { key, times: 1, plus: 0 }, isOfCases: true });
    }
    const before = this.steps.length;
    for (const match of text.matchAll(PHRASES)) {
      const { rowCount, rows, noun, bare } = match.groups as Partial<Record<string, string>>;
      if (rows) this.readRows(sentence, rowCount!, rows);
      else if (noun) {
        const isFirst = !this.steps.slice(before).some(({ kind }) => kind === 'value');
        this.readNoun(sentence, match, text, isFirst);
      } else if (this.isNew(bare!) && (this.bounded.has(keyOf(bare!)) || bare!.includes('..')))
        this.readBare(sentence, bare!, text.slice(0, match.index), this.steps.length > before);
    }
  }

  private readRows(sentence: Sentence, count: string, rows: string): void {
    const extent = this.knownSize(count);
    const last = this.steps.at(-1);
    const isSaidAgain =
      last?.kind === 'repeat' && JSON.stringify(last.extent) === JSON.stringify(extent);
    if (!extent || isSaidAgain || (!extent.key && extent.plus < 2)) return;
    this.startsAnew = true;
    const isOfCases = /case|test|set|block/.test(rows);
    this.add({ kind: 'repeat', sentence, extent, isOfCases, isDoubtful: !extent.key });
  }

  private readNoun(
    sentence: Sentence,
    match: RegExpExecArray,
    text: string,
    isFirst: boolean,
  ): void {
    const { count = '', adjectives, noun, names = '' } = match.groups as Record<string, string>;
    const size = this.knownSize(count);
    const before = text.slice(0, match.index + (size || !count ? 0 : count.length + 1));
    const after = text.slice(match.index + match[0].length);
    const variables = (names.replace(/ (and|и) /g, ' ').match(RegExp(VARIABLE, 'g')) ?? []).filter(
      (name) => !/^[a-z]{2,}$/.test(name) || this.bounded.has(name),
    );
    const fresh = variables.filter((name) => this.isNew(name));
    const isPlural = noun.endsWith('s');
    const step = {
      kind: 'value',
      sentence,
      isDoubtful: !isFirst && before.includes('—'),
      type: typeOf(adjectives + noun),
      phrase: match[0],
    } as const;
    const last = this.steps.at(-1);
    const hasLast = last?.kind === 'value' && last.sentence === sentence;
    // "A string of n digits s_1 … s_n" is one value, and "a sequence of n integers" is its list.
    if (hasLast && last.type === 'word' && /^(character|letter|digit)/.test(noun)) {
      if (!last.key && fresh.length === 1) this.nameLast(fresh[0]);
      return;
    }
    const isMention = !isFirst && !names.includes('..');
    if (/sequence|permutation|array/.test(noun) && (variables.length === 0 || isMention)) return;
    // In "an array a of n integers a_1 … a_n", the name comes first.
    if (
      hasLast &&
      last.key &&
      !last.extent &&
      size &&
      RegExp(`\\b${last.key},? (consisting )?of $`).test(before)
    ) {
      this.steps.splice(-1, 1, {
        ...last,
        type: step.type,
        extent: size,
        phrase: step.phrase,
        isDoubtful: false,
      });
      return;
    }
    if (fresh.length > 0) {
      const isOneWord = step.type === 'word' && !isPlural;
      const isList =
        size !== undefined &&
        isPlural &&
        fresh.length === 1 &&
        size.plus + size.times > 0 &&
        (size.key !== undefined || size.plus > 1);
      for (const name of fresh)
        this.add({
          ...step,
          key: keyOf(name),
          ...(isList && { extent: size }),
          ...(!isOneWord && this.extentOf(name)),
        });
      return;
    }
    const isDescription =
      (/^ of\b/.test(after) || before.includes('—')) &&
      /^(number|value)$/.test(noun) &&
      !/^(an?|one)$/.test(count);
    const isIntroduced = VERB.test(before) && /\b(lines?|input|given|follow\w*|case)\b/i.test(text);
    if (
      variables.length > 0 ||
      !isIntroduced ||
      (isDescription && !isFirst) ||
      /^ (in|on) the lines?/.test(after)
    )
      return;
    if (step.type === 'word' && /^(character|letter)/.test(noun) && !size) {
      if (isFirst && isPlural) this.add({ ...step, isDoubtful: this.steps.length > 0 });
      return;
    }
    if (isPlural && !size && !isFirst) return;
    const extent = isPlural ? (size ?? 'line') : undefined;
    this.add({ ...step, extent, isDoubtful: !isFirst || extent === 'line' || isDescription });
  }

  /** A name on its own may be that of the value just before it: "one integer, the length n". */
  private readBare(sentence: Sentence, name: string, before: string, hasSteps: boolean): void {
    const last = this.steps.at(-1);
    const isLength =
      /\blength (of )?$/.test(before) &&
      last?.kind === 'value' &&
      !last.extent &&
      hasSteps &&
      (last.type === 'word' || /\bits length $/.test(before));
    if (isLength || /^[ij]$/.test(name)) return;
    const unnamed =
      last?.kind === 'value' && !last.key && (hasSteps || name.includes('_')) ? last : undefined;
    const size =
      typeof unnamed?.extent === 'object' && 'plus' in unnamed.extent ? unnamed.extent : undefined;
    // "Two integers: the width w and the height h" are two values with names, and no list.
    if (size && !size.key && !/_[i{]/.test(name)) this.steps.pop();
    else if (unnamed) return this.nameLast(name);
    this.add({
      kind: 'value',
      sentence,
      key: keyOf(name),
      phrase: unnamed?.phrase ?? '',
      isDoubtful: true,
      ...this.extentOf(name),
    });
  }

  private nameLast(name: string): void {
    const last = this.steps.pop() as ValueStep;
    this.add({ ...last, key: keyOf(name), ...(last.type !== 'word' && this.extentOf(name)) });
  }

  private extentOf(name: string): Pick<ValueStep, 'extent' | 'firstIndex'> {
    const { extent, firstIndex } = listIn(name);
    if (!extent) return {};
    return { extent: !extent.key || this.declared.has(extent.key) ? extent : 'line', firstIndex };
  }

  private add(step: Step): void {
    this.steps.push({ startsAnew: this.startsAnew, ...step });
    this.startsAnew = false;
    if (step.kind === 'value' && step.key) this.declared.add(step.key);
  }

  private isNew(name: string): boolean {
    return (
      !this.declared.has(keyOf(name)) &&
      !(/_?\d$/.test(name) && this.isList(name.replace(/_?\d$/, '')))
    );
  }

  private isList(key: string): boolean {
    return this.steps.some((step) => step.kind === 'value' && step.key === key && step.extent);
  }

  private knownSize(written: string): Size | undefined {
    const size = sizeOf(written.replace(/_i$/, ''));
    return size && (!size.key || this.declared.has(size.key)) ? size : undefined;
  }
}

function typeOf(words: string): FieldType | undefined {
  if (/real|float|decimal/.test(words)) return 'real';
  if (/sentence/.test(words)) return 'text';
  if (/string|word|character|letter/.test(words)) return 'word';
  return /integer|natural|whole/.test(words) ? 'integer' : undefined;
}

/** Where the input ends with a marker or just ends, what is repeated may start at any step. The samples show which. */
function withEnding(steps: readonly Step[], sentences: readonly Sentence[]): Step[] {
  for (const sentence of sentences) {
    const groups = SENTINEL.exec(sentence.text)?.groups as
      Partial<Record<string, string>> | undefined;
    const zeros = groups?.zeros && '0 '.repeat(Number(inDigits(groups.zeros)) || 1).trim();
    const until = groups?.quoted ?? groups?.plain ?? zeros;
    if (!until && !TO_THE_END.test(sentence.text)) continue;
    const own = steps.filter((step) => step.sentence !== sentence);
    const kept = until && own.some(({ kind }) => kind === 'value') ? own : steps;
    const extent = until ? { until } : 'input';
    return kept.flatMap((step, at): Step[] =>
      at === 0 || step.sentence !== kept[at - 1].sentence
        ? [{ kind: 'repeat', sentence, extent, isOfCases: true, isDoubtful: true }, step]
        : [step],
    );
  }
  return [...steps];
}

// Outlines an input from sentences such as "The next n lines each contain two integers a and b".
import type { FieldType } from '../draft/model';
import { keyOf, NUMBER_WORD, VARIABLE } from './notation';
import type { Sentence } from './sections';
import { listIn, type Size, sizeOf, type Step, type ValueStep } from './steps';

/** Such as "n positive integers a_i", and its place in its sentence. */
interface NounPhrase {
  readonly step: ValueStep;
  readonly count: string;
  /** The count, if it is a number or a variable that has been declared. */
  readonly size?: Size;
  readonly noun: string;
  readonly isPlural: boolean;
  readonly variables: readonly string[];
  readonly before: string;
  readonly after: string;
  /** No value comes before it in its sentence. */
  readonly isFirst: boolean;
}

const SIZE = String.raw`\(?(?:\d+ ?\*? ?)?[A-Za-z][A-Za-z\d]{0,5}(?: ?[-+] ?\d+)?\)?|\d+`;
const NAME = String.raw`(?!(?:an?|and|the|of|in|is|on|or|to|as|by|it|at|if|be|so|we|no|up|per|for|are|has|but|not|you|one|two|its|all|can|may|was)\b(?!_))[A-Za-z][A-Za-z\d]{0,2}(?:_(?:\{[^{}]*\}|\w+))?(?![\w'-])|a(?:_(?:\{[^{}]*\}|\w+)|\b(?= ?(?:[,.;:—]|$|and\b|[a-z]\b|which|that|is\b|denot|repres)))`;
const NAMES = String.raw`(?:${NAME})(?:(?:,? (?:and|и) |, ?| )(?:${NAME}))*`;
const ADJECTIVE = String.raw`(?:(?:single |space|comma)[- ]?separated|non-?\w+|positive|negative|distinct|different|pairwise|natural|whole|real|decimal|floating[- ]point|integer|binary|lower-?case|upper-?case|capital|small|English|Latin|single|more|even|odd|\w+-digit|signed|unsigned|\d+-bit),? `;
const NOUN = String.raw`integers?|numbers?|values?|strings?|words?|sentence|characters?|letters?|digits?|elements?|reals?|floats?|sequence|permutation|array`;
/** A list may be called by what it stands for: "the line contains n temperatures". */
const ANY_PLURAL = String.raw`(?<=\bline \w+s (?:the )?[b-zA-Z] )(?:[a-z]+ )?[a-z]{3,}s`;
/** And so may one value: "the line holds a name and a score", "the line has the key x". */
const ANY_SINGULAR = String.raw`(?<=\blines? (?:each )?(?:contains?|holds?|gives?|has)(?: an? \w+(?: \w)?(?:,| and))* an? )(?!${ADJECTIVE}|list|pair|row|description)[a-z]{3,}(?= and\b|[,.]| \w\b)|(?<=\bline (?:contains|holds|has) the )[a-z]{3,}(?= [b-z]\b)|(?<=integer )coordinates(?= \w\b)`;
const ROWS = String.raw`lines?|rows?|pairs|queries|(?:test ?)?cases|tests|data ?sets|blocks`;
const PHRASES = RegExp(
  [
    String.raw`(?<![\w-])(?<rowCount>${SIZE}) (?:(?:following|next|subsequent|more|further|other|additional) )?(?<rows>${ROWS})\b`,
    String.raw`(?<![\w-])(?:(?<count>${NUMBER_WORD}|${SIZE}) )?(?<adjectives>(?:${ADJECTIVE})*)(?<noun>${NOUN}|${ANY_PLURAL}|${ANY_SINGULAR})\b(?: ?[:,—]? ?(?<names>${NAMES}))?`,
    String.raw`(?<![\w'"\x60|-])(?<bare>${NAME})`,
  ].join('|'),
  'g',
);
const ABOUT_INPUT = /\b(lines?|input|given|follow(s|ed)?|contains?|consists?|test ?cases?|read)\b/i;
const VERB =
  /\b(contains?|containing|consists? of|consisting of|holds?|has|have|gives?|given( by| as)?|is|are|be|follows?|followed by|with|by|then|and|reads?|comes?)\b[ :]*(exactly |only |just |the |an? |one |(a |the )?(sequence|list|array) of )*$|^$|, (an? )?$|\blines? of $/i;
const EACH_CASE =
  /\b(each|every|an?|per|the) (input )?(test ?case|case|data ?set|set|scenario|query|test(?! contains (multiple|several)))\b|\bof each\b/i;
const ANOTHER_LINE =
  /\b(next|second|third|fourth|fifth|last|final|following|then|finally|after)\b/i;
const SAME_LINES = /^(the )?(\w-th|\w_?th|each(?! of the (next|following|last))|every|line \w\b)/i;

export class ProseOutline {
  private readonly steps: Step[] = [];
  private readonly declared = new Set<string>();
  /** The names that the handout gives bounds for. Such a name is a value even where no noun introduces it. */
  private readonly bounded: ReadonlySet<string>;
  private startsAnew = false;

  constructor(bounds: readonly Sentence[]) {
    const list = String.raw`(?:\|?${VARIABLE}\|?, ?)*\|?${VARIABLE}\|?`;
    const beside = RegExp(
      String.raw`(?<![\w|])${list}(?= ?[≤<≥>])|(?<=\d ?[≤<] ?)${list}|(?<=\bnext )[A-Za-z](?= lines)`,
      'g',
    );
    const lists = bounds.flatMap(({ text }) => text.match(beside) ?? []);
    this.bounded = new Set(lists.flatMap((each) => each.match(RegExp(VARIABLE, 'g'))!.map(keyOf)));
  }

  read(sentences: readonly Sentence[]): Step[] {
    for (const sentence of sentences) {
      // A bracket holds bounds or a remark, unless it holds only names, or a sum such as (n - 1).
      const text = inSentences(sentence.text)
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
    const type = typeOf(adjectives + noun);
    const isDoubtful = !isFirst && before.includes('—');
    const step = { kind: 'value', sentence, type, phrase: match[0], isDoubtful } as const;
    const isPlural = noun.endsWith('s');
    const phrase = { step, count, size, noun, isPlural, variables, before, after, isFirst };
    // "The length of the array a" declares nothing, and in "a sequence of n integers" the next noun does.
    const isMention = variables.length === 0 || (!isFirst && !names.includes('..'));
    if (this.describesLast(phrase) || (/sequence|permutation|array/.test(noun) && isMention))
      return;
    if (variables.length > 0) this.addNamed(phrase);
    else if (VERB.test(before) && /\b(lines?|input|given|follow\w*|case)\b/i.test(text))
      this.addUnnamed(phrase);
  }

  /** Takes in a phrase that says more of the value before it: "a string of n digits", "an array a of n integers". */
  private describesLast({ step, size, noun, variables, before }: NounPhrase): boolean {
    const last = this.steps.at(-1);
    if (last?.kind !== 'value' || last.sentence !== step.sentence) return false;
    if (last.type === 'word' && /^(character|letter|digit)/.test(noun)) {
      if (!last.key && variables.length === 1 && this.isNew(variables[0]))
        this.nameLast(variables[0]);
      return true;
    }
    if (!last.key || last.extent || !size) return false;
    if (!RegExp(`\\b${last.key},? (consisting )?of $`).test(before)) return false;
    this.steps.splice(-1, 1, { ...last, ...step, extent: size, isDoubtful: false });
    return true;
  }

  private addNamed({ step, size, isPlural, variables }: NounPhrase): void {
    const fresh = variables.filter((name) => this.isNew(name));
    const isOneWord = step.type === 'word' && !isPlural;
    const isList =
      isPlural && variables.length === 1 && size && (size.key !== undefined || size.plus > 1);
    for (const name of fresh) {
      const extent = isOneWord ? {} : { ...(isList && { extent: size }), ...this.extentOf(name) };
      this.add({ ...step, key: keyOf(name), ...extent });
    }
  }

  private addUnnamed({
    step,
    count,
    size,
    noun,
    isPlural,
    before,
    after,
    isFirst,
  }: NounPhrase): void {
    // "The number of days" most often says what a value stands for.
    const isMeaning =
      (/^ of\b/.test(after) || before.includes('—')) &&
      /^(number|value)$/.test(noun) &&
      !/^(an?|one)$/.test(count);
    if (/^ (in|on) the lines?/.test(after) || (!isFirst && (isMeaning || (isPlural && !size))))
      return;
    if (/^(character|letter)/.test(noun) && !size) {
      if (isFirst && isPlural) this.add({ ...step, isDoubtful: this.steps.length > 0 });
      return;
    }
    const extent = isPlural ? (size ?? 'line') : undefined;
    this.add({ ...step, extent, isDoubtful: !isFirst || extent === 'line' || isMeaning });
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

/** "Line 1: n" and "Lines 2…n+1: a name" as the sentences that they stand for. */
function inSentences(text: string): string {
  return text
    .replace(/^Line [\w+ ]{1,9}:/, 'The next line contains')
    .replace(/^Lines (\d) ?(?:…|-|to) ?([\w+ ]{1,9}):/, (all, first: string, last: string) => {
      const size = sizeOf(last.replace(/^(\d) ?\+ ?(\w)$/, '$2+$1'));
      return size?.key && size.plus + 1 === Number(first)
        ? `Each of the next ${size.key} lines contains`
        : all;
    });
}

function typeOf(words: string): FieldType | undefined {
  if (/real|float|decimal/.test(words)) return 'real';
  if (/sentence/.test(words)) return 'text';
  if (/string|word|character|letter/.test(words)) return 'word';
  return /integer|natural|whole/.test(words) ? 'integer' : undefined;
}

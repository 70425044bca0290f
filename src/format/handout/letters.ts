// Reads which characters a word may have: "lowercase English letters", "'#' or '.'", "zeroes and ones".
import { range } from 'es-toolkit';
import { bracketOf } from '../draft/guess';

const QUOTED = /["'`](\\?[^\s\w]|\w)["'`]/g;
const SPAN =
  /(?<![\w-])["'`]?([a-zA-Z\d])["'`]? ?(?:-|to|through|(?:, ?["'`]?\w["'`]?)*,? ?…,?) ?["'`]?([a-zA-Z\d])["'`]?(?![\w^*])/g;
const BARE =
  /\b(?:characters?|letters|digits|symbols|of|only|either|is) ((?:[^\sa-z]|[a-z](?=,))(?:(?:,? (?:and|or) |, ?)\S)+)(?=[ .,]|$)/;
const KINDS: readonly (readonly [RegExp, string])[] = [
  [
    /\b(lower[- ]?case|small)\b.{0,40}\b(letters?|alphabet|characters)|letters?\b.{0,30}\blower[- ]?case/i,
    'a-z',
  ],
  [
    /\b(upper[- ]?case|capital|big)\b.{0,40}\b(letters?|alphabet|characters)|letters?\b.{0,40}\bupper[- ]?case/i,
    'A-Z',
  ],
];
const CUE =
  /\b(consist\w*|consisits|contain\w*|compos\w+|form(ed)?|made|characters?|letters?|digits|symbols|string|either)\b|^\S+ (is|are)\b/i;

/** The characters that a sentence allows, or undefined if it speaks of none. */
export function lettersIn(sentence: string): Set<string> | undefined {
  if (!CUE.test(sentence)) return undefined;
  const [text, excepted = ''] = sentence.split(/\b(?:that is not|other than|except)\b/);
  const codes = /ASCII.*?\b(\d{2,3})\b.*?\b(?:and|to) (\d{2,3})\b/.exec(text);
  if (codes)
    return new Set(between(Math.max(32, Number(codes[1])), Math.min(126, Number(codes[2]))));
  const spans = [...text.matchAll(SPAN)]
    .filter(
      ({ 0: whole, 1: from, 2: to, index }) =>
        /["'`]/.test(whole) ||
        (/(letters?|digits?)\W+(from )?$/.test(text.slice(0, index)) && from < to),
    )
    .map(([, from, to]) => `${from}-${to}`);
  const quoted = Array.from(text.matchAll(QUOTED), ([, character]) => character.at(-1)!);
  const bare = BARE.exec(text)?.[1].split(/,? (?:and|or) |, ?/) ?? [];
  const hasSpanOf = (kind: string): boolean =>
    spans.some((span) => span[0] >= kind[0] && span[0] <= kind[2]);
  const kinds = KINDS.filter(([words]) => words.test(text)).map(([, kind]) => kind);
  const isListed = (pattern: RegExp): boolean =>
    [...quoted, ...bare].some((each) => pattern.test(each));
  if (
    kinds.length === 0 &&
    /\b(english|latin) (letters|alphabet)|alphanumeric|alphabetic/i.test(text) &&
    !isListed(/[a-z]/i) &&
    spans.length === 0
  )
    kinds.push('a-z', 'A-Z');
  if (
    /\b(of|and|or|only)( \w+)? (decimal )?digits\b(?! (of|after|in))|alphanumeric|\w-digit\b/.test(
      text,
    ) &&
    !isListed(/\d/)
  )
    kinds.push('0-9');
  if (/\bbinary (string|sequence|word)|zeroe?s and ones|ones and zeroe?s|0'?s and 1'?s/i.test(text))
    spans.push('0-1');
  const ranges = [...spans, ...kinds.filter((kind) => !hasSpanOf(kind))];
  const letters = new Set([
    ...quoted,
    ...bare,
    ...ranges.flatMap((span) => between(span.charCodeAt(0), span.charCodeAt(2))),
  ]);
  if (letters.size > 0 && /\b(and|or) spaces\b/.test(text)) letters.add(' ');
  for (const [, character] of excepted.matchAll(QUOTED)) letters.delete(character);
  return letters.size > 0 ? letters : undefined;
}

/** As a bracket expression, with runs of letters or digits as ranges. */
export function bracketFor(letters: ReadonlySet<string>): string {
  if (between(33, 126).every((each) => letters.has(each)))
    return letters.has(' ') ? '[ -~]' : '[!-~]';
  const rest = new Set(letters);
  let ranges = '';
  for (const kind of ['az', 'AZ', '09']) {
    const marked = between(kind.charCodeAt(0), kind.charCodeAt(1)).map((each) =>
      letters.has(each) ? each : ' ',
    );
    for (const run of marked.join('').match(/\S{4,}/g) ?? []) {
      ranges += `${run[0]}-${run.at(-1)}`;
      for (const each of run) rest.delete(each);
    }
  }
  return bracketOf([...rest], ranges);
}

function between(first: number, last: number): string[] {
  return range(first, Math.max(first, last + 1)).map((code) => String.fromCharCode(code));
}

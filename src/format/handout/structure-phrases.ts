// The phrases that give a list a structure: in order, distinct, a permutation, or with exactly one of something.
import { uniq } from 'es-toolkit';
import type { Field } from '../draft/model';
import { isWord } from './reading';
import { valueOf } from './relations';
import { isList, pattern, type Phrase, type Rule, subjectsOf } from './subjects';

const EXTREME = '(?:small|low|larg|high|great|bigg)est';

export const STRUCTURE_RULES: readonly Rule[] = [
  [
    pattern(
      String.raw`(?<open>[({])(?<tuple>\w+_i(?:, ?\w+_i)+)[)}] ?≠ ?[({]\w+_j(?:, ?\w+_j)+[)}]`,
    ),
    readDistinctRows,
  ],
  [pattern(String.raw`\bexactly (?:one|once)\b`), readOnce],
  [
    pattern(String.raw`\bpermutation\b(?: of \([^()]*\))?`),
    (phrase) => declare('permutation', phrase),
  ],
  [
    pattern(
      String.raw`\b(?<order>(?:strict(?:ly)? |non-? ?)?(?:increasing|decreasing|ascending|descending))|\b(?:sorted |ordered )?(?:from (?:the )?(?<first>${EXTREME}) to (?:the )?${EXTREME}|(?<foremost>${EXTREME}) first)|\bsorted\b(?!.*(?:creasing|scending|est\b))`,
    ),
    readOrder,
  ],
  [
    pattern(
      String.raw`\b(?:distinct|different|unique)\b|\bno two\b[^.]*?\b(?:same|equal|coincide)\b`,
    ),
    readDistinct,
  ],
];

function readOnce({ reading, sentence, after, quote }: Phrase): boolean {
  if (/^ (integer|line|number|string|word|space)/.test(after)) return true;
  const clause = sentence.text.slice(quote.endsWith('once') ? 0 : sentence.text.indexOf(quote));
  const marks = Array.from(
    clause.matchAll(/["'`](\S)["'`]|(?<=one (?:\w+ )?|and )([A-Z])\b/g),
    ([, quoted, bare]) => quoted ?? bare,
  );
  const [field, ...others] = reading.fields.filter(isWord);
  const repeat = field && reading.repeatOf(field);
  const isOnce = (mark: string): boolean =>
    /[^"\\]/.test(mark) && field.seen.some((word) => word.includes(mark));
  if (!repeat || others.length > 0 || marks.length === 0 || !marks.every(isOnce)) return false;
  const value = `#: once(${field.name}, "${uniq(marks).join('')}")`;
  if (
    !repeat.after.some(
      (claim) =>
        claim.value.startsWith('#: once') && marks.every((mark) => claim.value.includes(mark)),
    )
  )
    repeat.after.push({ value, quote: sentence.text });
  return true;
}

function readOrder(phrase: Phrase): boolean {
  const { first = phrase.groups.foremost ?? 'smallest' } = phrase.groups;
  const implied = /small|low/i.test(first) ? 'non-decreasing' : 'non-increasing';
  const order = phrase.groups.order?.toLowerCase() ?? implied;
  const isRising = /incr|ascend/.test(order) !== order.startsWith('non');
  const isStrict = order.startsWith('strict') || /^(in|de)creasing/.test(order);
  const [loose, strict] = isRising ? ['sorted', 'increasing'] : ['descending', 'decreasing'];
  return declare(isStrict ? strict : loose, phrase);
}

function readDistinct(phrase: Phrase): boolean {
  const { reading, sentence, before, after, quote } = phrase;
  if (/\bnumber of $/.test(before)) return true;
  const named = reading.namedIn(
    quote.startsWith('no') || quote.startsWith('No') ? quote + after : before.split(/[—;]/).at(-1)!,
  );
  const isDeclaration = reading.declaredIn(sentence).length > 0;
  const row = reading.fields.filter((field) => isList(reading, field));
  const point = row.filter(({ name }) => /^[xyz]$/.test(name));
  if (
    /\b(points?|coordinates|positions|locations)\b/.test(sentence.text) &&
    point.length > 1 &&
    !named.some((field) => row.includes(field))
  )
    return declare('distinct', phrase, point);
  // In "no two have the same score", one value of each row is meant, and not the whole row.
  const shared = /have the same$/.test(quote) && named.length === 0 && /^ (\w+)/.exec(after)?.[1];
  if (shared && row.length > 1) {
    const meant = row.filter((field) => reading.steps.get(field)!.phrase.includes(shared));
    return meant.length === 1 && declare('distinct', phrase, meant);
  }
  const subjects =
    named.length > 1 && !isDeclaration
      ? named
      : subjectsOf(
          phrase,
          named.length > 0 || isDeclaration ? () => true : (field) => row.includes(field),
        );
  const corners = ['x1', 'x2', 'y1', 'y2'].flatMap((name) =>
    reading.fields.filter((field) => field.name === name),
  );
  if (/\bpoints\b/.test(sentence.text) && corners.length === 4 && !reading.fieldNamed('x3'))
    return (
      corners[3].checks.push({ value: 'ASSERT(x1 != x2 || y1 != y2)', quote: sentence.text }) > 0
    );
  const isOfRows =
    /\b(no two|pairs?|points?|pairwise|all)\b/i.test(sentence.text) &&
    subjects.every((field) => row.includes(field));
  if (subjects.length === 1 || isOfRows)
    return declare('distinct', phrase, isOfRows ? subjects : undefined);
  if (subjects.some((field) => reading.repeatOf(field) !== reading.repeatOf(subjects[0])))
    return false;
  // In "a road joins two different cities", the road's length is not meant.
  const meant = /\btwo $/.test(before) ? subjects.slice(0, 2) : subjects;
  const pairs = meant.flatMap((one, at) => meant.slice(at + 1).map((other) => [one, other]));
  return (
    pairs.length > 0 &&
    pairs.every(([one, other]) => reading.relate(valueOf(one), '≠', valueOf(other), sentence.text))
  );
}

/** Braces make a set, in which the order does not count. */
function readDistinctRows({ reading, groups, sentence }: Phrase): boolean {
  return (
    groups.open === '(' &&
    reading.declare('distinct', reading.namedIn(groups.tuple!), sentence.text)
  );
}

function declare(word: string, phrase: Phrase, fields?: readonly Field[]): boolean {
  const { reading, sentence, before, after } = phrase;
  const inList = (field: Field): boolean => isList(reading, field);
  const following = reading.namedIn(after.slice(0, 40)).filter(inList);
  const subjects =
    fields ??
    (reading.namedIn(before).some(inList) || following.length === 0
      ? subjectsOf(phrase, inList)
      : following);
  if (subjects.length > 1 && !fields) return false;
  if (word === 'permutation' && subjects.length === 1) {
    const term = valueOf(subjects[0]);
    const first = subjects[0].seen.includes('0') ? 0 : 1;
    const { control, command } = reading.repeatOf(subjects[0])!;
    if (command !== 'REP' || subjects[0].type !== 'integer') return false;
    if (!reading.hasBound(term, 'right'))
      subjects[0].least = { value: String(first), quote: phrase.quote };
    if (!reading.hasBound(term, 'left'))
      subjects[0].most = { value: first ? control : `${control}-1`, quote: phrase.quote };
  }
  return reading.declare(word, subjects, sentence.text);
}

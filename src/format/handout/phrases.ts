// The phrases in which handouts restrict an input. Each rule says whether it could put its phrase into the draft.
import type { Field } from '../draft/model';
import { inDigits, NUMBER_WORD } from './notation';
import { isWord } from './reading';
import { constant, lengthOf, type Term, termIn, valueOf } from './relations';
import { STRUCTURE_RULES } from './structure-phrases';
import { isList, pattern, type Phrase, type Rule, subjectsOf } from './subjects';

const ATOM = String.raw`(?:\d+(?:\.\d+)?|(?!a [a-z]{2})[A-Za-z]\b)`;
const AMOUNT = String.raw`(?:${NUMBER_WORD}\b|-? ?${ATOM}(?: ?[-+*^/] ?${ATOM})*)`;
const NOT = String.raw`(?:(?:does|do|will|shall|should|must|can|is|are) ?(?:not|n't|never)|won't|not|none|no|never)`;
const AT_MOST = String.raw`at most|up to|${NOT} (?:be )?(?:exceed(?:s|ing)?|(?:more|greater|larger|longer|bigger) than)|(?:less|smaller) than or equal to|a maximum of|≤`;
const AT_LEAST = String.raw`at least|${NOT} (?:be )?(?:less|smaller|shorter|fewer) tha[nt]|(?:greater|more|larger) than or equal to`;
const UNIT = String.raw`(?<unit>(?: [\w-]+){0,3}? (?:characters?|letters?|digits?|symbols?)\b)?`;
const SUM = String.raw`\b(?:sum|total)\b(?<what>[^.≤]{1,110}?)`;
const KEYWORD = String.raw`["'\x60]\w{2,20}["'\x60]`;
const MANY =
  /\b(all|each|every|these|those|both|their|them|they|numbers|integers|values|elements|coordinates)\b/i;

/** In the order in which they are tried. A phrase that one has read is hidden from the later ones. */
export const RULES: readonly Rule[] = [
  [
    pattern(String.raw`(?<words>${KEYWORD}(?:, ${KEYWORD})*,? (?:or|and) ${KEYWORD})`),
    readKeywords,
  ],
  [
    pattern(
      String.raw`(?:(?:${AT_MOST}|exactly|with) )(?<most>${AMOUNT}) (?:digits? after|decimal (?:places|digits)|decimals)`,
    ),
    readDecimals,
  ],
  [
    pattern(String.raw`${SUM} (?:(?:is |are |will be )?(?:${AT_MOST})) (?<most>${AMOUNT})`),
    readSum,
  ],
  [
    pattern(
      String.raw`(?:between|from|in the range(?: from| of)?|in(?= \[)) \[?(?<least>${AMOUNT})(?: and | to | through |, ?| ?… ?)(?<most>${AMOUNT})\]?${UNIT}`,
    ),
    readRange,
  ],
  [pattern(String.raw`(?:${AT_LEAST}) (?<least>${AMOUNT})${UNIT}`), readRange],
  [pattern(String.raw`(?:${AT_MOST}) (?<most>${AMOUNT})${UNIT}`), readRange],
  [
    pattern(String.raw`(?:(?:less|smaller|fewer|shorter) than|<) (?<below>${AMOUNT})${UNIT}`),
    readRange,
  ],
  [
    pattern(
      String.raw`\b(?:excluding|except(?: for)?|other than|not equal to) (?<value>-?\d+|zero)\b`,
    ),
    readException,
  ],
  [
    pattern(
      String.raw`\b(?:of length|with length|length(?: of(?: \w+){1,3})? (?:is|equals)(?: equal to)?(?: exactly)?) (?<exact>${AMOUNT})(?![\w(])`,
    ),
    readLength,
  ],
  [
    pattern(
      String.raw`\b(?:(?:of|exactly|contains?|containing|has|with) (?<exact>${AMOUNT})(?: [\w-]+){0,3}? (?:characters|letters|digits|symbols)|(?<digits>\w)-digit)`,
    ),
    readLength,
  ],
  [
    pattern(String.raw`\b(?:same|equal) lengths?\b|\blengths?\b[^.]{0,30} are (?:equal|the same)`),
    readSameLength,
  ],
  [
    pattern(String.raw`\b(?:is|are) (?:either )?(?<choices>-?\d+(?:, ?-?\d+)*,? or -?\d+)`),
    readChoices,
  ],
  [
    pattern(
      String.raw`\b(?:(?:divisible by|multiples? of) (?<divisor>\d+)|(?:is|are) (?:an? )?(?<parity>even|odd)\b|(?<adjective>even|odd) (?:positive )?(?:integer|number) (?=\w\b))`,
    ),
    readMultiple,
  ],
  [
    pattern(
      String.raw`\bat least one\b[^.]{0,40}?(?:non-?zero|positive|(?:larger|greater|more) than (?:zero|0))`,
    ),
    readSomePositive,
  ],
  [
    pattern(String.raw`(?:(?:greater|larger|bigger|more|longer) than) (?<above>${AMOUNT})${UNIT}`),
    readRange,
  ],
  ...STRUCTURE_RULES,
];

function amountOf({ reading }: Phrase, text: string | undefined): Term | undefined {
  const term = text === undefined ? undefined : termIn(inDigits(text), reading.lookup);
  return term?.kind === 'unknown' || term?.kind === 'index' ? undefined : term;
}

function readRange(phrase: Phrase): boolean {
  const { reading, groups, before, after, quote } = phrase;
  const clause = before.slice(-70);
  if (/ASCII/.test(before) || /\b(letter|digit)\W+$/.test(before))
    return reading.fields.some(isWord);
  const lower = groups.least ?? groups.above;
  const least = amountOf(phrase, lower);
  const most = amountOf(phrase, groups.most ?? groups.below);
  if ((lower && !least) || (!lower && !most) || (groups.most && !most)) return false;
  const isOfLength =
    (groups.unit !== undefined || /\blengths?\b|number of (characters|letters)/.test(clause)) &&
    reading.fields.some(isWord);
  // "At least one student" counts something that is no value of the input.
  const isComplete =
    /^( ?[,.;:)—(]|$| (inclusive|and|each|in|by|for|which|that|represent\w*|denot\w*)\b)/.test(
      after,
    );
  if (
    !isOfLength &&
    (!isComplete || /\b(sum|total|answer|result|product|difference|distance)\b/.test(clause))
  )
    return false;
  const isNumbering = /\b(numbered|indexed|labell?ed)\b/.test(clause);
  const isPlain = (field: Field): boolean => !isWord(field) && !most?.fields.includes(field);
  const subjects = isNumbering
    ? reading.fields
        .filter(
          (field) =>
            isPlain(field) && reading.repeatOf(field) && !reading.hasBound(valueOf(field), 'left'),
        )
        .slice(0, 2)
    : subjectsOf(phrase, isOfLength ? isWord : isPlain);
  const isAbsolute = /absolute|modulus|magnitude/.test(clause + after.slice(0, 30));
  const isNamed =
    reading.namedIn(clause.slice(-20)).length > 0 && !reading.declaredIn(phrase.sentence).length;
  let isRead =
    isNumbering || (subjects.length > 0 && reading.declaredIn(phrase.sentence).length > 0);
  for (const field of subjects) {
    const term = isOfLength ? lengthOf(field) : valueOf(field);
    // A value that has its bounds already is not what these words are about, unless they name it.
    if (least && (isNamed || !reading.hasBound(term, 'right')))
      isRead = reading.relate(least, groups.above ? '<' : '≤', term, quote) || isRead;
    if (most && (isNamed || !reading.hasBound(term, 'left')))
      isRead =
        reading.relate(
          isAbsolute ? { ...term, kind: 'absolute' } : term,
          groups.below ? '<' : '≤',
          most,
          quote,
        ) || isRead;
  }
  return (
    isRead &&
    (isNumbering ||
      isOfLength ||
      isNamed ||
      MANY.test(before) ||
      reading.declaredIn(phrase.sentence).length > 0)
  );
}

function readLength(phrase: Phrase): boolean {
  const { reading, groups, quote, before } = phrase;
  const length = amountOf(phrase, groups.exact ?? groups.digits);
  if (!length) return false;
  const subjects = subjectsOf({ ...phrase, before: before + quote }, isWord);
  if (length.kind === 'length' && subjects.includes(length.fields[0])) return true;
  for (const field of subjects) reading.relate(lengthOf(field), '=', length, quote);
  // "The length of A is N" says of a list only what its layout does.
  return (
    subjects.length > 0 ||
    reading.namedIn(quote).some((field) => reading.repeatOf(field)?.control === length.code)
  );
}

function readSameLength({ reading, quote }: Phrase): boolean {
  const [first, second, ...others] = reading.fields.filter(isWord);
  return (
    second !== undefined &&
    others.length === 0 &&
    reading.relate(lengthOf(first), '=', lengthOf(second), quote)
  );
}

function readDecimals(phrase: Phrase): boolean {
  const value = amountOf(phrase, phrase.groups.most)?.code;
  const reals = phrase.reading.fields.filter(({ type }) => type === 'real');
  for (const field of value ? reals : []) field.decimals ??= { value: value!, quote: phrase.quote };
  return value !== undefined && reals.length > 0;
}

/** Each value is held to what is left of the sum, so that a generated input keeps to it. */
function readSum(phrase: Phrase): boolean {
  const { reading, groups, quote } = phrase;
  const what = groups.what!;
  const most = amountOf(phrase, groups.most);
  const [subject] = what.split(/\b(?:over|across|in all|for all|among)\b/);
  const repeated = (field: Field): boolean => reading.repeatOf(field) !== undefined;
  const alias = [...reading.lengths].find(([name]) => RegExp(`\\b${name}\\b`).test(subject))?.[1];
  const words = alias
    ? [alias]
    : reading.fields.filter((field) => isWord(field) && repeated(field));
  const product = /\b\w+(?: ?[*+^] ?\w+)+/.exec(subject)?.[0];
  const named = reading.namedIn(subject).filter(repeated);
  let terms = named.map((field) => (isWord(field) ? lengthOf(field) : valueOf(field)));
  if (product) terms = [amountOf(phrase, product)].flatMap((term) => term ?? []);
  else if (terms.length === 0 && (alias || /length/.test(subject)) && words.length === 1)
    terms = words.map(lengthOf);
  if (!most || terms.length === 0 || /\b(squares?|digits|each)\b/.test(subject)) return false;
  for (const { code, fields, kind } of terms) {
    const field = reading.fields.findLast((each) => fields.includes(each));
    const around = field ? reading.places.get(field)! : [];
    const repeat = /\b(cases|tests|sets)\b/.test(what + phrase.after)
      ? around.at(0)
      : around.at(-1);
    if (!field || !repeat) return false;
    const sum = reading.unusedName(`sum${fields.map(({ name }) => name).join('')}`);
    if (repeat.before.includes(`SET(${sum} = 0)`)) continue;
    repeat.before.push(`SET(${sum} = 0)`);
    field.checks.push({
      value: `ASSERT(${code} <= ${most.code} - ${sum}) SET(${sum} = ${sum} + ${code})`,
      quote,
    });
    if (kind === 'length' && !reading.hasBound(terms[0], 'left'))
      reading.relate(terms[0], '≤', most, quote);
  }
  return true;
}

function readChoices(phrase: Phrase): boolean {
  const { reading, before, groups, quote } = phrase;
  const choices = groups
    .choices!.match(/-?\d+/g)!
    .map(Number)
    .sort((a, b) => a - b);
  const subjects = reading.namedIn(before.slice(-15));
  for (const field of subjects.filter(({ type }) => type === 'integer')) {
    reading.relate(constant(String(choices[0])), '≤', valueOf(field), quote);
    reading.relate(valueOf(field), '≤', constant(String(choices.at(-1))), quote);
    if (choices.at(-1)! - choices[0] >= choices.length)
      field.checks.push({
        value: `ASSERT(${choices.map((each) => `${field.name} == ${each}`).join(' || ')})`,
        quote,
      });
  }
  return subjects.length > 0;
}

function readKeywords(phrase: Phrase): boolean {
  const words = phrase.groups.words!.match(/\w+(?=["'`])/g)!;
  const subjects = subjectsOf(
    phrase,
    (field) => isWord(field) && field.seen.every((word) => words.includes(word)),
  );
  for (const field of subjects) field.pattern = { value: words.join('|'), quote: phrase.quote };
  return subjects.length > 0;
}

function readException(phrase: Phrase): boolean {
  const [field, ...others] = subjectsOf(phrase, ({ type }) => type === 'integer');
  const value = constant(inDigits(phrase.groups.value!));
  return (
    field !== undefined &&
    others.length === 0 &&
    !/\b(if|sum|when)\b/i.test(phrase.before) &&
    phrase.reading.relate(valueOf(field), '≠', value, phrase.quote)
  );
}

function readMultiple({ reading, before, after, groups, quote }: Phrase): boolean {
  const subject = groups.adjective ? after.slice(0, 2) : before.split(/\bthat\b|[,;(]/).at(-1)!;
  if (/\b(not|sum|of|if)\b|[-+*]/.test(subject)) return false;
  const subjects = reading.namedIn(subject).filter(({ type }) => type === 'integer');
  const test = `% ${groups.divisor ?? 2} ${(groups.parity ?? groups.adjective) === 'odd' ? '!=' : '=='} 0`;
  for (const field of subjects)
    field.checks.push({ value: `ASSERT(${field.name} ${test})`, quote });
  return subjects.length > 0;
}

function readSomePositive(phrase: Phrase): boolean {
  const { reading, quote } = phrase;
  const lists = subjectsOf(
    { ...phrase, before: phrase.before + quote },
    (field) => isList(reading, field) && !isWord(field),
  );
  if (lists.length !== 1) return false;
  const [field] = lists;
  const found = reading.unusedName('found');
  reading.repeatOf(field)!.before.push(`SET(${found} = 0)`);
  field.checks.push({
    value: `IF(${field.name} ${/non/.test(quote) ? '!=' : '>'} 0) SET(${found} = 1) END`,
    quote,
  });
  reading.repeatOf(field)!.after.push({ value: `ASSERT(${found} == 1)`, quote });
  return true;
}

// Puts what a handout's sentences say into a draft's fields, and notes the promises that it cannot.
import type { Field, Item } from '../draft/model';
import { applyRelations } from './bounds';
import { readGraph } from './graphs';
import { bracketFor, lettersIn } from './letters';
import type { ValueStep } from './steps';
import { RULES } from './phrases';
import { isWord, Reading } from './reading';
import { chainsIn, constant, lengthOf, type Relation, type Term, valueOf } from './relations';
import type { Sentence } from './sections';
import { isList, subjectsOf } from './subjects';

const PROMISE = /\bguarantee|\b(?:may|can|should) (?:safely )?assume|\bassured\b/i;
/** It allows something, or is about some of the tests only. */
const NO_RESTRICTION =
  /\b(?:not necessarily|(?:not|no) guarantee|it is possible that|please|pretests|subtasks?|\d+ ?% of|worth \d+|partial)|^(?:(?:time|memory) limit|test set \d|samples?[ \d:]*$)|^(?!.*(?:[≤<]|assume|\bnot\b|\bonly\b)).*\b(?:may|can|might) (?:be|contain|have|coincide|appear)/i;
/** It is true of every input that fits the format. */
const IDLE =
  /\b(?:are|is)(?: all| an| given as)? integers?\b|\bintegers?\.?$|\bfollowing (?:conditions|constraints|format)|leading (?:or trailing )?(?:zero|spaces)|\bseparated by\b|\bwithout (?:any )?(?:spaces|separators)/i;
const RESTRICTION =
  /[≤<≥>≠]|\b(?:distinct|different|unique|no two|excluding|at (?:least|most)|exactly on|exceed|(?:more|less) than|sorted|(?:in|de)creasing|(?:a|de)scending|divisible|multiple of|(?:is|are) (?:even|odd|prime)|same length|never|always|cannot|(?:will|does|do|must) not|there (?:is|are) no|connected|permutation|valid|balanced|border|surrounded|(?:starts?|ends?|comes?|is) (?:before|after)|prime|only if)/i;
/** A promise that a story makes in passing. */
const ALL_DIFFER =
  /^(?:No two [\w ]{1,30} (?:are (?:equal|the same)|have the same \w+|coincide)|All [\w ]{1,30} are (?:pairwise )?(?:distinct|different|unique))\.$/;
/** A property of several values, or of a number, that no bound expresses. It counts even in a value's description. */
const PROPERTY =
  /\b(?:powers? of|co-?prime|perfect square|palindrom\w+|convex|polygon|degenerate|collinear|symmetric|non-?zero|overlap\w*|nested|an? (?:calendar )?date|sides of an? (?:\w+ )?triangle|(?:is|are) not (?:zero|0))\b/i;
/** What follows it only says the same again. */
const GLOSS =
  /,? (?:it|this|which) means\b.*|\b(?:that is|i\.e\.|in other words),? .*|,? meaning that\b.*/i;
const HIDDEN = '·';

/** Fills in the fields, and gives the sentences that seem to restrict the input but were not understood. */
export function readClaims(
  items: readonly Item[],
  steps: ReadonlyMap<Field, ValueStep>,
  sentences: readonly Sentence[],
): string[] {
  const reading = new Reading(items, steps);
  const declaring = new Set([...steps.values()].map(({ sentence }) => sentence));
  const isAboutInput = (sentence: Sentence): boolean =>
    sentence.section === 'input' ||
    sentence.section === 'constraints' ||
    declaring.has(sentence) ||
    PROMISE.test(sentence.text);
  const own = sentences.filter(
    (sentence) =>
      isAboutInput(sentence) && (declaring.has(sentence) || !NO_RESTRICTION.test(sentence.text)),
  );
  const story = sentences.filter(
    (sentence) => sentence.section === 'story' && !isAboutInput(sentence),
  );
  findWords(reading, own);
  const rests = own.map((sentence) => withoutChains(reading, sentence));
  const unread = own.filter((sentence, at) => !readPhrases(reading, sentence, rests[at]));
  readLetters(reading, own, story);
  readAdjectives(reading);
  readStory(reading, story);
  applyRelations(reading.relations, reading.places);
  guessLengths(reading);
  const aboutGraph = readGraph(reading, sentences);
  unread.push(...story.filter(({ text }) => ALL_DIFFER.test(text)));
  return unread.filter((sentence) => !aboutGraph.has(sentence)).map(({ text }) => text);
}

/** A number whose length is spoken of is read as a word, and a name for a word's length is noted. */
function findWords(reading: Reading, sentences: readonly Sentence[]): void {
  for (const sentence of sentences) {
    const { text } = sentence;
    const declared = reading.declaredIn(sentence);
    const isOfDigits = /\b[a-z]-digit\b|\bits length\b/.test(text);
    const subjects = isOfDigits ? declared.slice(-1) : [];
    for (const field of reading.fields) {
      const { key, type } = reading.steps.get(field) ?? {};
      const isMeasured =
        key &&
        !type &&
        RegExp(
          `(?:≤|<) \\|${key}(?:_i)?\\| (?:≤|<)|\\|${key}(?:_i)?\\| =|\\bstrings? ${key}\\b|\\b${key}(?:_i)? (?:is a string|consists of)`,
        ).test(text);
      if (isMeasured && !field.seen.some((word) => word.startsWith('-')))
        field.type = field.type === 'text' ? 'text' : 'word';
    }
    for (const field of subjects.filter((each) => reading.steps.get(each)!.type !== 'word')) {
      field.type = 'word';
      field.letters = { value: '[0-9]', quote: reading.steps.get(field)!.phrase };
      if (/without leading zero/.test(text)) field.opening = '[1-9]';
    }
    const word = declared.findLast(isWord);
    const name = /\blength (?:of )?([A-Za-z])\b(?! [a-z]{3})|\.\.([A-Za-z])\}/
      .exec(text)
      ?.slice(1)
      .find(Boolean);
    if (word && name && !reading.fieldNamed(name)) reading.lengths.set(name, word);
  }
}

/** Reads a sentence's inequalities, and gives the sentence with those hidden. */
function withoutChains(reading: Reading, { text, section }: Sentence): string {
  let rest = text;
  for (const { start, end, relations } of chainsIn(text, reading.lookup)) {
    const before = text.slice(0, start);
    const isAside = before.lastIndexOf('(') > before.lastIndexOf(')');
    const isConditional =
      !isAside &&
      /\b(if|when|unless|or|either)\b/i.test(text) &&
      !/≤.*≤/.test(text.slice(start, end));
    const isDefinition =
      relations.every(({ operator }) => operator === '=') &&
      section !== 'constraints' &&
      !PROMISE.test(text);
    if (
      isConditional ||
      isDefinition ||
      (/\b(sum|total|number|length) of (\w+ ){0,4}$/i.test(before) &&
        (!isAside || before.endsWith('sum of ')) &&
        relations.length === 1)
    )
      continue;
    if (relations.map((relation) => readRelation(reading, relation)).every(Boolean))
      rest = rest.slice(0, start) + HIDDEN.repeat(end - start) + rest.slice(end);
  }
  return rest;
}

function readRelation(reading: Reading, { left, operator, right, quote }: Relation): boolean {
  const [field] = [...left.fields, ...right.fields];
  if (left.kind === 'another' || right.kind === 'another') {
    const [one, other] = left.kind === 'another' ? [left, right] : [right, left];
    // In "a_i < a_{i+1} ≤ 9", the bound holds for every item.
    if (other.fields[0] !== one.fields[0]) {
      const plain = (term: Term): Term =>
        term.kind === 'another' ? valueOf(term.fields[0]) : term;
      const isOfOneRow =
        !quote.includes('_i') || other.fields.every((each) => !isList(reading, each));
      return isOfOneRow && reading.relate(plain(left), operator, plain(right), quote);
    }
    if (operator === '≠') return reading.declare('distinct', [field], quote);
    const isRising = (one === right) !== (one.code === 'i-1');
    const words = isRising ? ['sorted', 'increasing'] : ['descending', 'decreasing'];
    return operator !== '=' && reading.declare(words[Number(operator === '<')], [field], quote);
  }
  if (left.kind !== 'index' && right.kind !== 'index')
    return reading.relate(left, operator, right, quote);
  // "1 ≤ i ≤ n" only says which items are meant. "p_i < i" is a bound.
  if (!field || !isList(reading, field) || !/_/.test(quote)) return true;
  const repeat = reading.repeatOf(field)!;
  const counter = (repeat.counter ??= reading.unusedName('i'));
  const first =
    reading.steps.get(field)?.firstIndex ??
    (repeat.control.endsWith('-1') && reading.steps.get(field)?.extent ? 2 : 1);
  const counted = (term: Term): Term => {
    if (term.kind !== 'index') return term;
    const offset = first + Number(/^[ij]([-+]\d+)?$/.exec(term.code)?.[1] ?? 0);
    return {
      ...term,
      kind: /^[ij]([-+]\d+)?$/.test(term.code) ? 'sum' : 'unknown',
      code: `${counter}+${offset}`.replace('+-', '-').replace(/\+0$/, ''),
    };
  };
  return reading.relate(counted(left), operator, counted(right), quote);
}

/** False if something is left that seems to restrict the input. */
function readPhrases(reading: Reading, sentence: Sentence, withChainsHidden: string): boolean {
  let rest = withChainsHidden
    .replace(GLOSS, (gloss, at: number) => (at > 0 ? '' : gloss))
    .replace(/not necessarily \w+/g, '');
  for (const [pattern, read] of RULES) {
    for (const { 0: quote, groups = {}, index } of [...rest.matchAll(pattern)]) {
      const end = index + quote.length;
      const [before, after] = [rest.slice(0, index), rest.slice(end)].map((side) =>
        side.replace(/ ?\([·,; ]*\)/g, ''),
      );
      if (read({ reading, sentence, groups, quote, before, after }))
        rest = rest.slice(0, index) + HIDDEN.repeat(quote.length) + rest.slice(end);
    }
  }
  const isDeclaration = reading.declaredIn(sentence).length > 0;
  const isOfLetters = reading.fields.some(isWord) && lettersIn(sentence.text) !== undefined;
  // "Non-zero integers" is read with the other adjectives.
  if (PROPERTY.test(rest.replace(/non-?zero (?=integer|number)/, ''))) return false;
  if (
    IDLE.test(rest) &&
    !RESTRICTION.test(rest.replace(/\b(?:will|does|do) not (?:contain|have)/, ''))
  )
    return true;
  // The words after a dash say what a value stands for.
  if (RESTRICTION.test(isDeclaration ? rest.replace(/—[^≤<]*$/, '') : rest)) return false;
  const mustBeRead = PROMISE.test(rest) || sentence.section === 'constraints';
  const hasOtherClause = /·.*\b(?:and|but) (?:that )?(?:[a-z']+ ){3}[^·]*$/.test(rest);
  return !mustBeRead || isOfLetters || (rest.includes(HIDDEN) && !hasOtherClause);
}

function readLetters(reading: Reading, own: readonly Sentence[], story: readonly Sentence[]): void {
  const found = new Map<Field, { letters: Set<string>; quote: string }>();
  for (const sentence of [...own, ...story]) {
    const isStory = story.includes(sentence);
    const letters =
      !isStory || /\b(consist|compos)/.test(sentence.text) ? lettersIn(sentence.text) : undefined;
    if (!letters) continue;
    const subjects = isStory
      ? reading.fields.filter((field) => isWord(field) && !found.has(field))
      : subjectsOf({ reading, sentence, before: sentence.text }, isWord);
    for (const field of subjects) {
      const known = found.get(field) ?? { letters, quote: sentence.text };
      found.set(field, { ...known, letters: new Set([...known.letters, ...letters]) });
      const isOneLetter =
        /\b(is an?|an?|one|single) (\w+ ){0,2}(letter|character)\b(?! (of|represents|is|in))|^\w+ is (either |one of )?["'`]/.test(
          sentence.text,
        ) && field.seen.every(({ length }) => length === 1);
      if (isOneLetter) reading.relate(lengthOf(field), '=', constant('1'), sentence.text);
    }
  }
  for (const [field, { letters, quote }] of found)
    field.letters ??= {
      value: bracketFor(letters),
      quote: quote.replace(/^.*?\b(?=consist|compos|formed)/, ''),
    };
}

function readAdjectives(reading: Reading): void {
  for (const [field, { phrase }] of reading.steps) {
    const [sign] = /\b(?:non-?negative|positive|natural)\b/.exec(phrase) ?? [];
    if (sign && !isWord(field) && !reading.hasBound(valueOf(field), 'right'))
      reading.relate(constant('0'), sign.startsWith('non') ? '≤' : '<', valueOf(field), phrase);
    if (field.type !== 'integer') continue;
    const [parity] = /\b(?:even|odd)\b/.exec(phrase) ?? [];
    const test = `ASSERT(${field.name} % 2 ${parity === 'odd' ? '!=' : '=='} 0)`;
    if (parity && !field.checks.some(({ value }) => value === test))
      field.checks.push({ value: test, quote: phrase });
    if (/\bnon-?zero\b/.test(phrase)) reading.relate(valueOf(field), '≠', constant('0'), phrase);
  }
}

/** A word whose length no sentence gives, but which in each sample is a number before it. */
function guessLengths({ fields }: Reading): void {
  for (const [at, word] of fields.entries()) {
    const lengths = word.seen.map(({ length }) => length).join();
    const count = fields
      .slice(0, at)
      .find(({ type, seen }) => type === 'integer' && seen.join() === lengths);
    if (isWord(word) && count && !word.most) word.least = word.most = { value: count.name };
  }
}

/** The story may give a bound that the input's description leaves out. */
function readStory(reading: Reading, story: readonly Sentence[]): void {
  for (const { text } of story.filter(
    (sentence) => !/\b(if|when|example)\b/i.test(sentence.text),
  )) {
    for (const { left, operator, right, quote } of chainsIn(text, reading.lookup).flatMap(
      ({ relations }) => relations,
    )) {
      const [term, side] =
        left.kind === 'constant' ? [right, 'right' as const] : [left, 'left' as const];
      const isBound =
        [left, right].some(({ kind }) => kind === 'constant') && /[<≤]/.test(operator);
      if (isBound && /value|length/.test(term.kind) && !reading.hasBound(term, side))
        reading.relate(left, operator, right, quote);
    }
  }
}

/*
 * Offers to undo one slip of the hand, wherever that leaves a file in the exact format. A reader blames
 * the likeliest line, but a stray name and a count that is too low look alike, and only one is the slip.
 */
import { countBy, minBy, sortBy, uniqBy } from 'es-toolkit';
import {
  type Diagnostic,
  type Diagnostics,
  type Fix,
  preferredFix,
} from '../../base/text/diagnostics';
import { LineIndex } from '../../base/text/lines';
import type { SourceText } from '../../base/text/source';
import { linesIn, removeItem, replace, type Span, splitWords, textOf } from '../../base/text/span';
import { quoted } from '../../base/text/words';
import type { InputFormat } from './definition';
import { doubted } from './input-errors';

/** This runs after each keystroke in a damaged file, so it reads only so much. */
const MAX = { characters: 200_000, linesChecked: 300_000, words: 4, wordLength: 50, offered: 12 };
/** The warnings that a slip can cause. */
const SYMPTOMS = ['leftover', 'mixed-forms', 'title', 'board-length', 'shared-line'];

/** A line's words. */
type Words = readonly string[];

/** Replaces `cut` lines from the line `at` with some others. */
interface Undoing {
  readonly title: string;
  readonly at: number;
  readonly cut: number;
  readonly lines: readonly Words[];
}

export function offerToUndoASlip(
  text: SourceText,
  format: InputFormat,
  { list }: Diagnostics,
): void {
  const { isExact } = format;
  const symptoms = list.filter(
    ({ severity, code }) => severity === 'error' || SYMPTOMS.includes(code),
  );
  // In "NZ #", the stray word is read as a name, and the name as a device.
  const oddName = symptoms.length === 0 && list.find(({ code }) => code === 'odd-name');
  if (oddName) symptoms.push(oddName);
  if (!isExact || symptoms.length === 0 || text.length > MAX.characters) return;
  const whole = text.slice(0, text.length);
  const { spans, lines } = linesOf(whole);
  if (isExact(lines)) return;

  const distanceTo = (at: number, { start }: Diagnostic): number =>
    Math.abs(spans[at].start - start);
  const results = new Map<string, Undoing>();
  let checked = 0;
  for (const undoing of undoings(lines, format, (at) => distanceTo(at, symptoms[0]))) {
    if ((checked += lines.length) > MAX.linesChecked || results.size === MAX.offered) break;
    const result = lines.toSpliced(undoing.at, undoing.cut, ...undoing.lines);
    if (oddName && joined(result).includes(textOf(text, oddName))) continue;
    if (isExact(result) && !results.has(joined(result))) results.set(joined(result), undoing);
  }
  if (results.size === 0) return;

  const resultOf = (fix: Fix): string => joined(linesOf(edited(whole, fix)).lines);
  const offered = new Set(symptoms.flatMap(({ fixes }) => fixes.map(resultOf)));
  for (const symptom of symptoms) {
    const preferred = preferredFix(symptom);
    const isAlone = results.size === 1 && preferred && results.has(resultOf(preferred));
    const added = [...results]
      .filter(([result]) => !offered.has(result))
      .filter(([, { at }]) => minBy(symptoms, (each) => distanceTo(at, each)) === symptom)
      .map(([, undoing]) => doubted(fixOf(undoing, spans, text)));
    const own = isAlone ? symptom.fixes : symptom.fixes.map(doubted);
    list[list.indexOf(symptom)] = {
      ...symptom,
      fixes: uniqBy([...own, ...added], ({ title }) => title),
    };
  }
}

/** First the lines that may be strays, and then all lines, each the nearest to the first error first. */
function* undoings(
  lines: readonly Words[],
  { isItem }: InputFormat,
  distanceOf: (at: number) => number,
): Generator<Undoing> {
  // The space keeps a word such as "constructor" from clashing with a built-in property of objects.
  const uses = countBy(lines.flat(), (word) => ` ${word}`);
  const isUnique = (word: string): boolean => uses[` ${word}`] === 1;
  const order = sortBy(
    lines.map((words, at) => ({ words, at })),
    [({ at }) => distanceOf(at)],
  );
  for (const { words, at } of order) {
    const isDoubled = String(words) === String(lines[at - 1]);
    if (isDoubled || (words.every(isUnique) && !words.every(isItem))) {
      const title = `Remove the ${isDoubled ? 'repeated ' : ''}line ${quoted(words.join(' '))}`;
      yield { title, at, cut: 1, lines: [] };
    }
  }
  for (const { words, at } of order) {
    if (words.length <= MAX.words) yield* undoingsIn(words, at, isUnique);
    if (/\d/.test(String(words))) yield recounted(lines, at);
    const next = lines.at(at + 1);
    if (words.length > 1 || next?.length !== 1) continue;
    const pair = [words[0], next[0]];
    // Any two names could be one that was broken, but not if the file has either elsewhere.
    for (const line of pair.every(isUnique) || pair.every(isItem)
      ? [pair, [pair.join('')]]
      : [pair])
      yield { title: `Join two lines into ${quoted(line.join(' '))}`, at, cut: 2, lines: [line] };
  }
}

/** Takes a line for the count of the lines between it and the next number. */
function recounted(lines: readonly Words[], at: number): Undoing {
  let end = at + 1;
  while (end < lines.length && Number.isNaN(numberOn(lines[end]))) end++;
  const count = String(end - at - 1);
  return {
    title: `Change ${quoted(lines[at].join(' '))} to the count ${count}`,
    at,
    cut: 1,
    lines: [[count]],
  };
}

/** For a word too many, a lost line break, or a space too many or too few. */
function* undoingsIn(
  words: Words,
  at: number,
  isUnique: (word: string) => boolean,
): Generator<Undoing> {
  const change = (title: string, ...lines: Words[]): Undoing => ({ title, at, cut: 1, lines });
  const rewrite = (line: Words): Undoing =>
    change(`Change the line to ${quoted(line.join(' '))}`, line);
  const places = [...words.keys()].sort(
    (a, b) => Number(isUnique(words[b])) - Number(isUnique(words[a])),
  );
  for (const place of words.length > 1 ? places : []) yield rewrite(words.toSpliced(place, 1));
  for (let place = 1; place < words.length; place++) {
    const title = `Start a new line after ${quoted(words.slice(0, place).join(' '))}`;
    yield change(title, words.slice(0, place), words.slice(place));
    yield rewrite(words.toSpliced(place - 1, 2, words[place - 1] + words[place]));
  }
  const [word] = words;
  if (words.length > 1 || word.length > MAX.wordLength || !isUnique(word)) return;
  for (let place = 1; place < word.length; place++)
    yield rewrite([word.slice(0, place), word.slice(place)]);
}

function fixOf({ title, at, cut, lines }: Undoing, spans: readonly Span[], text: SourceText): Fix {
  const span = { start: spans[at].start, end: spans[at + cut - 1].end };
  return {
    title: `${title} (line ${new LineIndex(text).positionAt(span.start).line})`,
    edits: () => [lines.length > 0 ? replace(span, joined(lines)) : removeItem(text, span)],
  };
}

function linesOf(text: string): { spans: Span[]; lines: Words[] } {
  const spans = [...linesIn(text)];
  return { spans, lines: spans.map((span) => splitWords(textOf(text, span))) };
}

function joined(lines: readonly Words[]): string {
  return lines.map((words) => words.join(' ')).join('\n');
}

function edited(text: string, fix: Fix): string {
  return fix
    .edits()
    .toSorted((a, b) => b.start - a.start)
    .reduce((rest, edit) => rest.slice(0, edit.start) + edit.text + rest.slice(edit.end), text);
}

/** The value of a line that is one number in plain digits, or else NaN. */
export function numberOn(line: Words | undefined): number {
  return line?.length === 1 && /^\d+$/.test(line[0]) ? Number(line[0]) : NaN;
}

// Drafts a format from a handout's sentences, and holds it to the samples. What they contradict is withdrawn.
import { sortBy } from 'es-toolkit';
import { readClaims } from '../handout/claims';
import { outlinesOf } from '../handout/outline';
import type { Step, ValueStep } from '../handout/steps';
import type { Sentence } from '../handout/sections';
import { lineAround, unreadPromisesIn } from '../guesses';
import { FormatError, isRead, parseFormat } from '../syntax';
import { tidied, validateInput } from '../validate';
import { fitOutline } from './fit';
import { draftFormat, itemsFromSamples } from './from-samples';
import { guessTheRest } from './guess';
import { type Claim, type Draft, type Field, fieldsIn } from './model';
import { printDraft } from './print';

const HEADER = '# Drafted from the handout. Each line quotes the words that it came from.\n';
const GUESSED_LAYOUT = 'The input is laid out as the samples suggest.';
const MAX_WITHDRAWN = 20;

export function draftFromHandout(
  sentences: readonly Sentence[],
  samples: readonly string[],
): string {
  const outlines = outlinesOf(sentences);
  const fits = outlines.flatMap((outline) => fitOutline(outline, samples) ?? []);
  const fitted =
    fits.find(({ isForced }) => !isForced) ??
    fits.at(0) ??
    namedFromSamples(outlines.at(0) ?? [], samples);
  const unfitted = (): string =>
    draftFormat(samples, { unread: outlines.length > 0 ? [GUESSED_LAYOUT] : [] });
  if (!fitted) return unfitted();
  const { items, steps, isForced } = fitted;
  const unread = [...(isForced ? [GUESSED_LAYOUT] : []), ...readClaims(items, steps, sentences)];
  const draft = { items, unread };
  for (let withdrawn = 0; withdrawn < MAX_WITHDRAWN; withdrawn++) {
    for (const [field] of fieldsIn(items)) guessTheRest(field);
    const source = HEADER + printDraft(draft);
    const objection = objectionTo(source, samples);
    if (!objection) return source;
    if (!withdraw(draft, objection)) break;
  }
  return unfitted();
}

/** How many of some lines the handout's layout fits best, if that is clear and leaves none of its bounds unread. */
export function inputLengthIn(
  lines: readonly string[],
  sentences: readonly Sentence[],
): number | undefined {
  const [outline = []] = outlinesOf(sentences);
  const upTo = (length: number): string => `${lines.slice(0, length).join('\n')}\n`;
  const fits = lines.flatMap((line, at) => {
    const { cost, isForced } = (line.trim() && fitOutline(outline, [upTo(at + 1)])) || {};
    return cost === undefined || isForced ? [] : { cost, length: at + 1 };
  });
  const [best, next] = sortBy(fits, ['cost']);
  if (!best || best.cost === next?.cost) return undefined;
  const unread = unreadPromisesIn(draftFromHandout(sentences, [upTo(best.length)]));
  return unread.some((sentence) => /[≤<]/.test(sentence)) ? undefined : best.length;
}

/** Where the samples show as many values as the handout names, those are taken to be the same, in order. */
function namedFromSamples(
  outline: readonly Step[],
  samples: readonly string[],
): ReturnType<typeof fitOutline> {
  const named = outline.filter(
    (step): step is ValueStep => step.kind === 'value' && step.key !== undefined,
  );
  const names = [...new Set(named.map(({ key }) => key!.toLowerCase()))];
  if (named.length === 0 || names.length < named.length) return undefined;
  const items = itemsFromSamples(samples, { names });
  const fields = fieldsIn(items).map(([field]) => field);
  if (fields.map(({ name }) => name).join() !== names.join()) return undefined;
  return { items, steps: new Map(fields.map((field, at) => [field, named[at]])), isForced: true };
}

/** The line of a draft that a sample breaks, or that is itself at fault. */
interface Objection {
  readonly line: string;
  readonly name?: string;
}

function objectionTo(source: string, samples: readonly string[]): Objection | undefined {
  const lineAt = (start: number): string => {
    const span = lineAround(source, { start });
    return source.slice(span.start, span.end);
  };
  try {
    const format = parseFormat(source);
    for (const sample of samples) {
      const error = validateInput(format, tidied(sample, format));
      if (!error) continue;
      const { command, structure } = error;
      const name = command && isRead(command) ? command.target?.name : undefined;
      return { line: lineAt((structure ?? command)?.start ?? 0), name };
    }
    return undefined;
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    return { line: lineAt(error.span.start) };
  }
}

/** False if the line has nothing from the handout that could be withdrawn. */
function withdraw({ items, unread }: Draft, { line, name }: Objection): boolean {
  const placed = fieldsIn(items);
  const lists = placed.flatMap(([field, around]) => [
    field.checks,
    ...around.map(({ after }) => after),
  ]);
  for (const claims of lists) {
    const at = claims.findIndex(({ value }) => line.trim().startsWith(value));
    if (at < 0) continue;
    const [{ value, quote }] = claims.splice(at, 1);
    // Some handouts say "increasing" and allow ties.
    const looser = value
      .replace('#: increasing', '#: sorted')
      .replace('#: decreasing', '#: descending');
    if (looser !== value) claims.push({ value: looser, quote });
    else if (quote) unread.push(quote);
    return true;
  }
  const [field] =
    placed.find(([each]) => (name ? each.name === name : line.includes(`, ${each.name})`))) ?? [];
  return field !== undefined && withdrawFrom(field);
}

/** A claim that the samples' own words refute goes first, so that the others can stay. */
function withdrawFrom(field: Field): boolean {
  const sizes = field.seen.map((word) =>
    /word|text/.test(field.type) ? word.length : Number(word),
  );
  const isBeyond = (claim: Claim | undefined, sign: number): boolean =>
    sizes.some((size) => sign * (size - Number(claim?.value)) > 0);
  const stated = (['letters', 'most', 'least', 'decimals'] as const).filter(
    (key) => field[key]?.quote,
  );
  const refuted = stated.find(
    (key) =>
      (key === 'most' && isBeyond(field.most, 1)) || (key === 'least' && isBeyond(field.least, -1)),
  );
  const key = refuted ?? stated.at(0);
  if (key) field[key] = undefined;
  if (key === 'letters') field.opening = undefined;
  return key !== undefined;
}

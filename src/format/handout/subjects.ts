// A phrase that a rule has matched, and which of the input's values it is about.
import type { Field } from '../draft/model';
import type { Reading } from './reading';
import type { Sentence } from './sections';

export interface Phrase {
  readonly reading: Reading;
  readonly sentence: Sentence;
  readonly groups: Partial<Record<string, string>>;
  readonly quote: string;
  /** The rest of the sentence, on either side. */
  readonly before: string;
  readonly after: string;
}

export type Rule = readonly [pattern: RegExp, read: (phrase: Phrase) => boolean];

export const pattern = (source: string): RegExp => RegExp(source, 'gi');

/** The fields that a phrase is about: those named just before it, or else those that its sentence introduces. */
export function subjectsOf(
  { reading, sentence, before }: Pick<Phrase, 'reading' | 'sentence' | 'before'>,
  suits: (field: Field) => boolean,
): Field[] {
  const clause = before
    .split(/[;—]|\b(?:and|but) (?=the |that |its |each )|, and (?=\w+ is )/)
    .at(-1)!;
  const counts = /\b\w+(?= (?:(?!are )[\w-]+ ){0,2}(?:integers|numbers|lines|values|strings))/g;
  const declared = reading.declaredIn(sentence).filter(suits);
  const introduced = declared.filter((field) => before.includes(reading.steps.get(field)!.phrase));
  const lastPhrase = reading.steps.get(introduced.at(-1)!)?.phrase;
  const latest = introduced.filter((field) => reading.steps.get(field)!.phrase === lastPhrase);
  const since = lastPhrase ? clause.split(lastPhrase).at(-1)! : clause;
  const named = reading.namedIn(since.replace(counts, '')).filter(suits);
  const found = [named, latest, declared].find(({ length }) => length > 0);
  if (found) return found;
  const all = reading.fields.filter(suits);
  if (/\b(all|each|every)\b/i.test(before) && !/\bof (them|these|those)\b/.test(before)) return all;
  const earlier = all.filter(
    (field) => reading.steps.get(field)!.sentence.position < sentence.position,
  );
  const last = reading.steps.get(earlier.at(-1)!)?.sentence;
  return last ? earlier.filter((field) => reading.steps.get(field)!.sentence === last) : all;
}

/** Whether a field repeats within a test case. The loop over the cases does not count. */
export function isList(reading: Reading, field: Field): boolean {
  const repeat = reading.repeatOf(field);
  return repeat !== undefined && !/^(t|tc)$/.test(repeat.control);
}

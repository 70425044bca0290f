import type { Analysis } from './analysis';
import { Refusal } from './refusal';
import { trimEnd } from './scanner';
import { insert, replace, type Span, type TextEdit, textOf } from './text';

export type CaseChange = 'add' | 'duplicate' | 'delete';

export function addLineAfter(span: Span, line: string): TextEdit {
  return insert(span.end, `\n${line}`);
}

/** Removes an item with the line break before it, so that no blank line is left behind. */
export function removeItem(text: string, span: Span): TextEdit {
  return replace({ start: trimEnd(text, span.start), end: span.end }, '');
}

/** Adds a case after the one at `index`, or duplicates or deletes that one, and mends the count. */
export function changeCases(analysis: Analysis, change: CaseChange, index: number): TextEdit[] {
  const { problem, text, cases, count } = analysis;
  if (problem.newCase === undefined) throw new Refusal('This kind of input holds a single case.');
  if (count?.value === undefined) throw new Refusal('Correct the number of cases first.');
  // Where a case with an error ends is only a guess.
  const needsCase = change !== 'add' || cases.length > 0;
  if (needsCase && cases.answer(index) === undefined)
    throw new Refusal('Mend this case in the text first.');

  const span = index < cases.length ? cases.span(index) : count;
  const recount = replace(count, String(count.value + (change === 'delete' ? -1 : 1)));
  if (change === 'delete') return [recount, removeItem(text, span)];
  return [recount, addLineAfter(span, change === 'add' ? problem.newCase : textOf(text, span))];
}

import type { Analysis } from './analysis';
import { Refusal } from '../core/refusal';
import { addLineAfter, removeItem } from '../core/text/edits';
import { replace, type TextEdit, textOf } from '../core/text/span';

export type CaseChange = 'add' | 'duplicate' | 'delete';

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

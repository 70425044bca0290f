// The edits that Stepwise makes to a text: for the picture, and for Format Document.
import * as v from 'valibot';
import {
  addLineAfter,
  linesIn,
  removeItem,
  replace,
  shifted,
  type TextEdit,
  textOf,
} from '../base/text/span';
import { UserError } from '../base/user-error';
import type { Work } from '../base/work';
import type { Analysis } from './analysis';

/** Formatting joins this many lines at a time, so that millions are not all live strings at once. */
const BATCH_LINES = 2000;

export type CaseChange = 'add' | 'duplicate' | 'delete';

/** Adds a case after the one at `index`, or duplicates or deletes that one, and mends the count. */
export function changeCases(analysis: Analysis, change: CaseChange, index: number): TextEdit[] {
  const { problem, source: text, cases, count } = analysis;
  const newCase = problem.editing?.newCase;
  if (newCase === undefined) throw new UserError('This kind of input takes no further case.');
  if (count?.value === undefined) throw new UserError('Correct the number of cases first.');
  // Where a case with an error ends is only a guess.
  const needsCase = change !== 'add' || cases.length > 0;
  if (needsCase && cases.answer(index) === undefined)
    throw new UserError('Mend this case in the text first.');

  const span = index < cases.length ? cases.span(index) : count;
  const recount = replace(count, String(count.value + (change === 'delete' ? -1 : 1)));
  if (change === 'delete') return [recount, removeItem(text, span)];
  return [recount, addLineAfter(span, change === 'add' ? newCase : textOf(text, span))];
}

/** Turns a change that was made in the picture into edits of the text. */
export function editCase(analysis: Analysis, index: number, change: unknown): TextEdit[] {
  const { problem, cases } = analysis;
  const { editing } = problem;
  if (!editing) throw new UserError('This kind of input is changed in its text.');
  if (cases.answer(index) === undefined) throw new UserError('This case has an error.');
  return editing
    .edit(analysis.textOfCase(index), v.parse(editing.changes, change))
    .map((edit) => shifted(edit, cases.span(index).start));
}

/** One item a line, without blank lines or stray spaces. What was not understood stays as typed. */
export function* formatting({ problem, text, cases, diagnostics }: Analysis): Work<string> {
  if (diagnostics.some(({ code }) => ['binary', 'foreign', 'empty'].includes(code))) return text;

  let formatted = '';
  let batch: string[] = [];
  let copied = 0;
  const keepUpTo = (end: number): void => {
    for (const line of linesIn(text, { start: copied, end })) batch.push(`${textOf(text, line)}\n`);
  };

  for (let index = 0; index < cases.length; index++) {
    if (cases.answer(index) === undefined) continue;
    const span = cases.span(index);
    keepUpTo(span.start);
    for (const line of problem.format.tidy(textOf(text, span))) batch.push(`${line}\n`);
    copied = span.end;
    if (batch.length < BATCH_LINES) continue;
    formatted += batch.join('');
    batch = [];
    yield copied / text.length;
  }
  keepUpTo(text.length);
  return formatted + batch.join('');
}

import type { Analysis } from './analysis';
import { linesIn } from '../base/text/spaces';
import { textOf } from '../base/text/span';

/** Joining in batches keeps a file of millions of lines from being millions of live strings. */
const BATCH_LINES = 10_000;

/** One item a line, without blank lines or stray spaces. What was not understood stays as typed. */
export function format({ problem, text, cases, diagnostics }: Analysis): string {
  if (diagnostics.some(({ code }) => ['binary', 'foreign', 'empty'].includes(code))) return text;

  let formatted = '';
  let batch: string[] = [];
  const add = (line: string): void => {
    if (batch.push(`${line}\n`) < BATCH_LINES) return;
    formatted += batch.join('');
    batch = [];
  };
  let copied = 0;
  const keepUpTo = (end: number): void => {
    for (const line of linesIn(text, { start: copied, end })) add(textOf(text, line));
  };

  for (let index = 0; index < cases.length; index++) {
    if (cases.answer(index) === undefined) continue;
    const span = cases.span(index);
    keepUpTo(span.start);
    problem.format.tidy(textOf(text, span)).forEach(add);
    copied = span.end;
  }
  keepUpTo(text.length);
  return formatted + batch.join('');
}

import assert from 'node:assert/strict';
import fc from 'fast-check';
import { Analysis } from '../../../src/language/analysis';
import { formatting } from '../../../src/language/edits';
import { finish } from '../../../src/base/work';
import { LineIndex } from '../../../src/base/text/lines';

/** Inputs in tests have `/` for a line break. */
export const lines = (text) => `${text.replaceAll('/', '\n')}\n`;

/** Applies edits that do not overlap. */
export function applyEdits(text, edits) {
  let result = '';
  let copied = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(copied, edit.start) + edit.text;
    copied = edit.end;
  }
  return result + text.slice(copied);
}

/** The text as Format Document leaves it. */
export const format = (analysis) => finish(formatting(analysis));

export function answersOf(problem, text) {
  const { cases } = new Analysis(problem, text);
  return Array.from({ length: cases.length }, (_, index) => cases.answer(index));
}

/** Each diagnostic as "line:column severity code". */
export function placed(text, diagnostics) {
  return diagnostics.map(({ start, severity, code }) => {
    const { line, column } = new LineIndex(text).positionAt(start);
    return `${line}:${column} ${severity} ${code}`;
  });
}

/** One test for each row: the input's answers, its diagnostics, their words, and the first fix. */
export function readsAs(problem, rows) {
  for (const [title, { text, answers, diagnostics = [], says, fixed }] of Object.entries(rows)) {
    it(title, () => {
      const found = new Analysis(problem, text).diagnostics;
      assert.deepEqual(placed(text, found), diagnostics);
      assert.deepEqual(answersOf(problem, text), answers);
      if (says) assert.match(found[0].message, says);
      if (fixed) assert.equal(applyEdits(text, found[0].fixes[0].edits()), fixed);
    });
  }
}

export function forAll(arbitrary, check, numRuns = 300) {
  fc.assert(fc.property(arbitrary, check), { seed: 320, numRuns });
}

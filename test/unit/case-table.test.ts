import assert from 'node:assert/strict';
import { CaseTable } from '../../src/language/case-table';
import { MAX_ITEMS } from '../../src/base/limits';

describe('the table of cases', () => {
  it('keeps every row as it grows, however unevenly the cases are spread', () => {
    const answers = [0, MAX_ITEMS, undefined, 2n ** 300n, -1, 65_535, -(2 ** 31), 2 ** 40, 'yes'];
    const widths = [1000, 2, 300, 2].flatMap((width) => Array(700).fill(width));
    const table = new CaseTable();
    let start = 0;
    const rows = widths.map((width, index) => {
      const span = { start, end: (start += width) - 1 };
      const row = [span, answers[index % answers.length]];
      table.add(span.start, span.end, row[1]);
      return row;
    });

    rows.forEach((row, index) => {
      assert.deepEqual([table.span(index), table.answer(index)], row);
      assert.equal(table.indexAt(row[0].end), index);
    });
    assert.deepEqual([table.answer(-1), table.answer(rows.length)], [undefined, undefined]);
  });
});

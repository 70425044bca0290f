import assert from 'node:assert/strict';
import fc from 'fast-check';
import { LineIndex } from '../../src/base/text/lines';
import { forAll } from './support/reading';

describe('lines and columns', () => {
  it('follow LF, CRLF and CR, in whatever order they are asked for', () => {
    const lines = fc.array(fc.constantFrom('\n', 'a\n', 'ab\r\n', 'abc\r'));
    const inputs = fc.tuple(lines, fc.constantFrom('', 'end'), fc.array(fc.nat()));
    forAll(inputs, ([ended, last, picks]) => {
      const text = [...ended, last].join('');
      const positions = text
        .split(/(?<=\n|\r(?!\n))/)
        .flatMap((written, at) => [...written].map((_, i) => ({ line: at + 1, column: i + 1 })));
      const index = new LineIndex(text);
      for (const offset of text === '' ? [] : picks.map((pick) => pick % text.length)) {
        assert.deepEqual(index.positionAt(offset), positions[offset]);
        assert.equal(new LineIndex(text).offsetAt(positions[offset]), offset);
      }
    });
  });
});

import assert from 'node:assert/strict';
import { counted, listed, readable } from '../../src/base/text/words';

describe('numbers and lists in words', () => {
  it('writes a number out until only its size matters', () => {
    assert.equal(counted(1n, 'move'), '1 move');
    assert.equal(counted(10n ** 15n - 1n, 'move'), '999,999,999,999,999 moves');
    assert.equal(counted(2n ** 997n, 'move'), '≈ 1.3 × 10^300 moves');
    assert.equal(readable(996n * 10n ** 20n), '≈ 1.0 × 10^23');
  });

  it('cuts a long list short', () => {
    assert.equal(listed(['A', 'B', 'C'], 'or'), 'A, B or C');
    assert.equal(listed([...'ABCDEFGH'], 'and', 3), 'A, B and 6 others');
  });
});

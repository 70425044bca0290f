import assert from 'node:assert/strict';
import { parseRange } from '../../src/base/output';

const output = { lines: 10n ** 300n, noun: 'move' };
const huge = 10n ** 250n;

describe('a range of the output, as it is typed', () => {
  for (const [typed, skip, take, name] of [
    ['1 – 1,000', 0n, 1000n, 'moves-1-1000'],
    ['7', 6n, 1n, 'move-7'],
    ['10^250', huge - 1n, 1n, 'move-10^250'],
    ['10^250-10^250+9', huge - 1n, 10n, 'moves-10^250-10^250+9'],
    [`${huge}-${huge + 1n}`, huge - 1n, 2n, 'moves-100000..000000000000-100000..000000000001'],
  ]) {
    it(name, () => assert.deepEqual(parseRange(typed, output, 1000n), { skip, take, name }));
  }

  for (const [typed, why] of [
    ['', /^Give one move/],
    ['1-2-3', /^Give one move/],
    ['0', /at least 1/],
    ['9-8', /not after the last/],
    ['10^301', /^There are only/],
    ['1-1001', /more than 1,000/],
  ]) {
    it(`refuses "${typed}"`, () => assert.match(parseRange(typed, output, 1000n), why));
  }
});

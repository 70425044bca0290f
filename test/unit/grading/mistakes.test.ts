import assert from 'node:assert/strict';
import fc from 'fast-check';
import { fewestCatching } from '../../../src/grading/mistakes';

describe('suggested tests', () => {
  it('are as few as a search of every subset finds', () => {
    const inputs = [...'abcdefg'];
    const subsets = Array.from({ length: 2 ** inputs.length }, (_, bits) =>
      inputs.filter((_, at) => (bits >> at) & 1),
    );
    const property = fc.property(fc.array(fc.subarray(inputs, { minLength: 1 })), (failing) => {
      const catchesAll = (chosen) =>
        failing.every((each) => each.some((input) => chosen.includes(input)));
      const found = fewestCatching(failing);
      assert.ok(catchesAll(found));
      assert.equal(
        found.length,
        Math.min(...subsets.filter(catchesAll).map(({ length }) => length)),
      );
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

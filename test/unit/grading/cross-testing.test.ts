import assert from 'node:assert/strict';
import fc from 'fast-check';
import { greedyCover } from '../../../src/grading/cross-testing';

describe('suggested tests', () => {
  it('start with the input that catches most, and the shorter of equals', () => {
    assert.deepEqual(
      greedyCover([
        ['a', 'long'],
        ['b', 'long'],
        ['cc', 'd'],
      ]),
      ['long', 'd'],
    );
  });

  it('catch every program, whatever the order in which the programs finished', () => {
    const property = fc.property(
      fc.array(fc.subarray([...'abcdefg'], { minLength: 1 })),
      (failing) => {
        const chosen = greedyCover(failing);
        assert.ok(failing.every((each) => each.some((input) => chosen.includes(input))));
        assert.deepEqual(greedyCover(failing.toReversed()), chosen);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

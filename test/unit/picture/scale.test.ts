import assert from 'node:assert/strict';
import { Scale } from '../../../src/viewer/player/scale';

describe("a scrubber's scale", () => {
  it('has a stop for each step of a short trace', () => {
    const scale = new Scale(92n);
    for (let stop = 0; stop <= 92; stop++) {
      assert.deepEqual([scale.stepAt(stop), scale.stopOf(BigInt(stop))], [BigInt(stop), stop]);
    }
    assert.deepEqual([new Scale(0n).stopOf(0n), new Scale(0n).stepAt(1)], [0, 0n]);
  });

  it('spaces milestones evenly, and comes back to the stop that it left', () => {
    const scale = new Scale(10n ** 300n, [0n, 10n ** 10n, 10n ** 100n, 10n ** 200n, 10n ** 300n]);
    assert.equal(scale.stopOf(10n ** 100n), scale.stops / 2);
    assert.equal(scale.stepAt(scale.stops), 10n ** 300n);
    for (let stop = 0; stop <= scale.stops; stop += 7)
      assert.equal(scale.stopOf(scale.stepAt(stop)), stop);
  });
});

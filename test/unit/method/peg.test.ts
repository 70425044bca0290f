import assert from 'node:assert/strict';
import fc from 'fast-check';
import { afterJumps, legalJumps } from '../../../src/problems/peg/board';
import { countCalls, maskOf, methodOf, search } from '../../../src/problems/peg/learn';
import { fewestPegs } from '../../../src/problems/peg/solve';
import { forAll } from '../support/reading';
import { checkSteps, rightLabels, stepsOf } from './support';

const boardOf = (mask, holes = 12) =>
  mask.toString(2).padStart(holes, '0').replaceAll('0', '-').replaceAll('1', 'o');
const boards = fc.string({
  unit: fc.constantFrom('o', 'o', '-'),
  minLength: 1,
  maxLength: 12,
  size: 'max',
});

describe('the peg method', () => {
  it("gives the solver's answer on every board of 12 holes, none of which is too large", () => {
    let busiest = { mask: 0, calls: 0 };
    for (let mask = 0; mask < 4096; mask++) {
      assert.equal(search(mask, 12, new Map()).value, fewestPegs(boardOf(mask)));
      const calls = countCalls(mask, 12, Infinity).withoutMemo;
      if (calls > busiest.calls) busiest = { mask, calls };
    }
    assert.equal(methodOf(boardOf(busiest.mask), false).overview.tooLarge, undefined);
  });

  it('makes a call for each legal jump, and as many calls as it says', () => {
    forAll(
      fc.tuple(boards, fc.boolean()),
      ([board, hasMemo]) => {
        const trace = methodOf(board, hasMemo);
        const { nodes, calls } = trace.overview;
        const steps = stepsOf(trace);
        checkSteps(trace, steps);
        assert.match(steps.at(-1).sentence, new RegExp(`^The answer is ${fewestPegs(board)}:`));
        assert.equal(nodes.length, hasMemo ? calls.withMemo : calls.withoutMemo);
        nodes.forEach(({ mask, value, isHit, appearsAt }, node) => {
          const here = boardOf(mask, board.length);
          assert.equal(value, fewestPegs(here));
          const isKnown = nodes.some((other) => other.mask === mask && other.valuedAt < appearsAt);
          assert.equal(isHit, hasMemo && isKnown);
          assert.deepEqual(
            nodes.filter(({ parent }) => parent === node).map((child) => child.mask),
            isHit
              ? []
              : legalJumps(here, 0, here.length).map((jump) => maskOf(afterJumps(here, [jump]))),
          );
        });
        for (const { node, prediction } of steps) {
          if (!prediction?.question.includes('value')) continue;
          assert.deepEqual(rightLabels(prediction), [String(nodes[node].value)]);
        }
      },
      100,
    );
  });

  it('takes any jump as a right answer', () => {
    const { prediction } = stepsOf(methodOf('-oo-o', true)).find(({ line }) => line === 'scan');
    assert.deepEqual(rightLabels(prediction), ['Holes 1–3', 'Holes 2–4']);
  });

  it('says why a board is too large, and traces a small one that has a hit', () => {
    const { tooLarge, nodes } = methodOf('oo-'.repeat(100), true).overview;
    assert.match(tooLarge, /has 300 holes/);
    assert.ok(nodes.some(({ isHit }) => isHit));

    const board = '-oo-'.repeat(5);
    assert.equal(methodOf(board, true).overview.tooLarge, undefined);
    assert.match(
      methodOf(board, false).overview.tooLarge,
      /calls with the memo and [\d,]+ without/,
    );
  });
});

import assert from 'node:assert/strict';
import { PRESETS } from '../../../src/base/random';
import { Analysis } from '../../../src/language/analysis';
import { validate } from '../../../src/language/validate';
import {
  casesOf,
  presetInput,
  suiteOf,
  testInput,
} from '../../../src/problems/common/judging/built-in';
import { judgingOf } from '../../../src/problems/judging-registry';
import { plainMoves } from '../../../src/problems/tanoi/judging/stacks';
import { taskOfProgram } from '../../../src/problems/tasks';
import { judgings } from '../support/built-in';

const seeds = [0, 1, 2, 3, 77, 2 ** 32 - 1];

function casesIn(judging, input) {
  return casesOf(new Analysis(judging.problem, input));
}

function suiteCases(problem, easyOnly = false) {
  const judging = judgingOf(problem);
  return suiteOf(judging, easyOnly ? ['hard'] : []).flatMap((test) =>
    casesIn(judging, testInput(judging, test)),
  );
}

describe('generating inputs', () => {
  for (const judging of judgings) {
    const { problem } = judging;
    const assertValid = (input) =>
      assert.deepEqual(validate(problem, Buffer.from(input)).violations, []);

    it(`makes only strictly valid and fair ${problem.id} inputs`, () => {
      for (const seed of seeds) {
        const presets = PRESETS.map((preset) => presetInput(judging, preset, seed));
        const tests = suiteOf(judging).map((test) => testInput(judging, test, seed));
        for (const input of [...presets, ...tests]) {
          assertValid(input);
          for (const found of casesIn(judging, input))
            assert.equal(judging.unfairness?.(found), undefined);
        }
      }
    });

    it(`repeats a ${problem.id} input for its seed, and for no other`, () => {
      for (const preset of ['easy', 'hard']) {
        const inputs = seeds.map((seed) => presetInput(judging, preset, seed));
        assert.deepEqual(
          seeds.map((seed) => presetInput(judging, preset, seed)),
          inputs,
        );
        assert.equal(new Set(inputs).size, seeds.length);
      }
    });

    it(`simplifies a ${problem.id} case only to valid ones, and not for ever`, () => {
      for (const seed of seeds) {
        let [found] = casesIn(judging, presetInput(judging, 'easy', seed));
        for (let step = 0; found !== undefined; step++) {
          assert.ok(step < 200);
          const simpler = [...judging.simpler(found)];
          for (const each of simpler) assertValid(judging.write([each]));
          found = simpler.at(-1);
        }
      }
    });
  }

  it('tests peg on every board', () => {
    assert.equal(new Set(suiteCases('peg')).size, 4096);
  });

  it('reaches both ends of every bound of laptops, and 3,000 types', () => {
    const cases = suiteCases('laptops');
    const range = (sizeOf) => [Math.min(...cases.map(sizeOf)), Math.max(...cases.map(sizeOf))];
    assert.deepEqual(
      range(({ outlets }) => outlets.length),
      [1, 500],
    );
    assert.deepEqual(
      range(({ plugs }) => plugs.length),
      [1, 500],
    );
    assert.deepEqual(
      range(({ adaptors }) => adaptors.length / 2),
      [1, 1000],
    );
    assert.deepEqual(
      range(({ names }) => names.length),
      [1, 3000],
    );
    assert.deepEqual(
      range(({ names }) => Math.max(...names.map((name) => name.length))),
      [1, 25],
    );
  });

  it('keeps the easy laptops data small', () => {
    for (const { outlets, plugs, adaptors } of suiteCases('laptops', true)) {
      assert.ok(outlets.length <= 10 && plugs.length <= 10 && adaptors.length / 2 <= 15);
    }
  });

  it('tests Tanoi on 1 disk and on 999', () => {
    const heights = suiteCases('tanoi').map((stack) => stack.length);
    assert.deepEqual([Math.min(...heights), Math.max(...heights)], [1, 999]);
  });

  it('counts the moves that the plain method makes', () => {
    // As printed by test/programs/tanoi.py.
    assert.deepEqual(
      [
        [2, 1],
        [1, 2, 3],
        [2, 3, 1],
        [4, 1, 5, 3, 2],
      ].map(plainMoves),
      [2n, 10n, 7n, 23n],
    );
  });

  it("takes the problem from a program's name", () => {
    const names = [
      'peg.py',
      'Peg.java',
      'my_peg-v2.cpp',
      'laptopsE.cs',
      'LAPTOPSH.py',
      'pegs.py',
      'a.peg',
    ];
    assert.deepEqual(
      names
        .map(taskOfProgram)
        .map((task) => task && task.problem + (task.skippedGroups ? ' easy' : '')),
      ['peg', 'peg', 'peg', 'laptops easy', 'laptops', undefined, undefined],
    );
  });
});

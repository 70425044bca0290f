import assert from 'node:assert/strict';
import { momentOf, recall, remember, stateAt, upgraded } from '../../../src/viewer/saved-state';

/** Each letter of `text` stands for a case. */
const caseIn = (text, index) => ({
  index,
  cases: text.length,
  fingerprint: text.charCodeAt(index),
});
const atStep = (step) => (memory) => ({ ...memory, steps: { solution: step } });
const stepsIn = (remembered, text) =>
  [...text]
    .map((_, index) => recall(remembered, caseIn(text, index)).steps.solution ?? '-')
    .join('');

describe('what a picture remembers', () => {
  const game = { opening: '["oo-o","oo-o"]', isFromStart: true, moves: [[0, 2]] };
  const settings = {
    speed: 4,
    replay: true,
    'peg.mode': 'try',
    'peg.choices': true,
    'laptops.view': 'table',
  };

  it('opens all that the first version kept', () => {
    const state = upgraded({ ...settings, case: 3, place: { name: '3', step: '2' }, game });
    const { cases, ...rest } = state;
    assert.deepEqual(rest, { ...settings, case: 3, version: 2 });
    assert.deepEqual(recall(cases, caseIn('abcde', 3)), { steps: { solution: '2' }, game });
    assert.deepEqual(recall(cases, caseIn('abcde', 2)), { steps: {}, game: undefined });
    assert.equal(upgraded(state), state);
  });

  it("keeps the first version's step for its own case, or for a replay", () => {
    assert.equal(
      stepsIn(upgraded({ case: 0, place: { name: '1', step: '7' } }).cases, 'abc'),
      '-7-',
    );
    const { cases } = upgraded({ place: { name: '0 replay of 12', step: '5' } });
    assert.deepEqual(recall(cases, caseIn('a', 0)).steps, { 'replay of 12': '5' });
    assert.deepEqual(upgraded({ place: { name: '', step: '0' } }).cases, []);
  });

  it('follows each case when others are deleted, added or brought back, and through an edit', () => {
    let remembered = remember([], caseIn('abc', 0), atStep('1'));
    remembered = remember(remembered, caseIn('abc', 2), atStep('3'));
    assert.equal(stepsIn(remembered, 'abc'), '1-3');
    assert.equal(stepsIn(remembered, 'bc'), '-3');
    assert.equal(stepsIn(remembered, 'axbc'), '1--3');
    assert.equal(stepsIn(remembered, 'abx'), '1-3');
    remembered = remember(remembered, caseIn('bc', 1), atStep('4'));
    assert.equal(stepsIn(remembered, 'abc'), '1-4');
  });

  it("keeps a case's score until the case is edited", () => {
    const answers = { 'method 2': true };
    const remembered = remember([], caseIn('ab', 1), (memory) => ({ ...memory, answers }));
    assert.deepEqual(recall(remembered, caseIn('b', 0)).answers, answers);
    assert.equal(recall(remembered, caseIn('ax', 1)).answers, undefined);
  });

  it('keeps two equal cases apart', () => {
    assert.equal(stepsIn(remember([], caseIn('aa', 1), atStep('2')), 'aa'), '-2');
  });

  it('turns into a moment for a link, and back', () => {
    const part = { label: 'Memo', traceWithout: 'plain' };
    for (const [mode, hasPart, trace] of [
      ['watch', false, 'solution'],
      ['learn', true, 'method'],
      ['learn', false, 'plain'],
    ]) {
      const step = String(10n ** 250n);
      const moment = { caseIndex: 2, mode, step, learn: { predicts: true, hasPart } };
      const state = stateAt(moment, 'peg', part);
      assert.deepEqual(state.cases[0].steps, { [trace]: step });
      assert.deepEqual(momentOf(state, 'peg', part), moment);
    }
    const learn = { predicts: false, hasPart: true };
    assert.deepEqual(momentOf(undefined, 'peg'), { caseIndex: 0, mode: 'watch', step: '0', learn });
  });
});

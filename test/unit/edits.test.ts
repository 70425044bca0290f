import assert from 'node:assert/strict';
import { Analysis } from '../../src/analysis/analysis';
import { changeCases, editCase } from '../../src/analysis/edits';
import { format } from '../../src/analysis/format';
import { problemById } from '../../src/problems/registry';
import { applyEdits, lines } from './support/reading';

function edited(id, input, change, index = 0) {
  const text = lines(input);
  const analysis = new Analysis(problemById(id), text);
  const edits =
    typeof change === 'string'
      ? changeCases(analysis, change, index)
      : editCase(analysis, index, change);
  return applyEdits(text, edits);
}

describe('edits from the picture', () => {
  const uva = '1//1/ A/1/phone  B/1/B   A';
  for (const [id, before, change, after, index] of [
    ['peg', 'Title/2/ oO- //-oo', { toggle: 1 }, 'Title/2/ o-- //-oo'],
    ['peg', '1/o o o o o o - - - - - -', { toggle: 6 }, '1/o o o o o o o - - - - -'],
    ['peg', '2/oo- //-oo/end', 'duplicate', '3/oo- //-oo/-oo/end', 1],
    ['peg', '2/oo-/-oo', 'delete', '1/-oo'],
    ['peg', '0', 'add', '1/------------'],
    ['laptops', uva, { kind: 'add', section: 0, types: ['C'] }, '1//2/ A/C/1/phone  B/1/B   A'],
    [
      'laptops',
      uva,
      { kind: 'add', section: 1, types: ['C'] },
      '1//1/ A/2/phone  B/laptop2 C/1/B   A',
    ],
    [
      'laptops',
      uva,
      { kind: 'rename', section: 1, index: 0, types: ['C'] },
      '1//1/ A/1/phone  C/1/B   A',
    ],
    [
      'laptops',
      uva,
      { kind: 'rename', section: 2, index: 0, types: ['B', 'Z'] },
      '1//1/ A/1/phone  B/1/B   Z',
    ],
    ['laptops', uva, { kind: 'remove', section: 2, index: 0 }, '1//1/ A/1/phone  B/0'],
    ['laptops', uva, 'delete', '0'],
    ['tanoi', '3/1, 2,  3', { stack: [3, 2, 1] }, '3/3, 2,  1'],
    ['tanoi', '2/2/1', { stack: [3, 2, 1] }, '3/3/2/1'],
    ['tanoi', '4/4, 1, 3, 2/note', { stack: [1, 2] }, '2/1, 2/note'],
  ]) {
    it(`${id}: ${JSON.stringify(change)} leaves the rest as typed`, () => {
      assert.equal(edited(id, before, change, index), lines(after));
    });
  }

  for (const [id, before, change] of [
    ['peg', '1/oo-', { toggle: 3 }],
    ['peg', '1/oo-', { toggle: '0' }],
    ['peg', 'oo-', 'add'],
    ['laptops', '1/2/A B/1/B/1/A B', 'delete'],
    ['laptops', uva, { kind: 'add', section: 0, types: ['A\n7'] }],
    ['laptops', uva, { kind: 'add', section: 2, types: ['A'] }],
    ['laptops', uva, { kind: 'remove', section: 0, index: 1 }],
    ['tanoi', '2/2/1', { stack: [2, 2] }],
    ['tanoi', '2/2/1', 'duplicate'],
  ]) {
    it(`${id}: refuses ${JSON.stringify(change)} on ${before}`, () => {
      assert.throws(
        () => edited(id, before, change),
        (error) => !(error instanceof TypeError),
      );
    });
  }

  it('solves again only the large case that an edit changed', () => {
    const solved = [];
    const peg = problemById('peg');
    const quickAnswer = (board) => (solved.push(board.length), peg.format.quickAnswer(board));
    const counting = { ...peg, format: { ...peg.format, quickAnswer } };
    const textWith = (holes) =>
      lines(`3/${'o'.repeat(300)}/${'o'.repeat(holes)}/${'o'.repeat(500)}`);
    const earlier = new Analysis(peg, textWith(400));
    const { cases } = new Analysis(counting, textWith(401), { earlier });
    assert.deepEqual(
      [0, 1, 2].map((index) => cases.answer(index)),
      [300, 401, 500],
    );
    assert.deepEqual(solved, [401]);
  });

  it('formatting keeps device names, and text that it does not understand', () => {
    const formatted = format(
      new Analysis(problemById('laptops'), lines(`My  test/${uva}/ the   end`)),
    );
    assert.equal(formatted, lines('My  test/1/1/A/1/phone B/1/B A/the   end'));
  });
});

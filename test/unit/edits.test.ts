import assert from 'node:assert/strict';
import { finish } from '../../src/base/work';
import { Analysis } from '../../src/language/analysis';
import { Versions } from '../../src/language/api';
import { changeCases, editCase } from '../../src/language/edits';
import { problemById } from '../../src/problems/registry';
import { format, applyEdits, lines } from './support/reading';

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

  for (const [id, before, change, why] of [
    ['peg', '1/oo-', { toggle: 3 }, /no such hole/],
    ['peg', '1/oo-', { toggle: '0' }, /Expected number/],
    ['peg', 'oo-', 'add', /number of cases first/],
    ['laptops', '1/2/A B/1/B/1/A B', 'delete', /Mend this case/],
    ['laptops', uva, { kind: 'add', section: 0, types: ['A\n7'] }, /one word/],
    ['laptops', uva, { kind: 'add', section: 2, types: ['A'] }, /one word/],
    ['laptops', uva, { kind: 'remove', section: 0, index: 1 }, /no such outlet/],
    ['tanoi', '2/2/1', { stack: [2, 2] }, /Invalid input/],
    ['tanoi', '2/2/1', 'duplicate', /no further case/],
  ]) {
    it(`${id}: refuses ${JSON.stringify(change)} on ${before}`, () => {
      assert.throws(() => edited(id, before, change), why);
    });
  }

  it('solves again only the large case that an edit changed', () => {
    const solved = [];
    const peg = problemById('peg');
    const reader = (context) => {
      const boards = peg.format.reader(context);
      const quickAnswer = boards.quickAnswer.bind(boards);
      boards.quickAnswer = () => (solved.push(boards.current().length), quickAnswer());
      return boards;
    };
    const counting = { ...peg, format: { ...peg.format, reader } };
    const versions = new Versions();
    versions.append(1, lines(`3/${'o'.repeat(300)}/${'o'.repeat(400)}/${'o'.repeat(500)}`));
    finish(versions.read(1, counting));
    assert.deepEqual(solved.splice(0), [300, 400, 500]);
    versions.derive(2, 1, [{ start: 400, end: 400, text: 'o' }]);
    const { cases } = finish(versions.read(2, counting)).analysis;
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

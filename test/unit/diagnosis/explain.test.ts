import assert from 'node:assert/strict';
import { explanationInWords } from '../../../src/hosts/cli/explain';
import { Analysis } from '../../../src/language/analysis';
import { judgingOf } from '../../../src/problems/judging-registry';

function explained(problem, text) {
  const analysis = new Analysis(judgingOf(problem).problem, text);
  return [...explanationInWords(analysis)].join('').trimEnd().split('\n');
}

describe('explaining an input in words', () => {
  it('gives each jump, with the board after it', () => {
    assert.deepEqual(explained('peg', '2\noo-o--------\no-o---------\n'), [
      'Case 1: 1 peg left · 2 jumps',
      '  Board: oo-o--------',
      '  --oo--------  Hole 1 jumps over 2 into 3.',
      '  -o----------  Hole 4 jumps over 3 into 2.',
      '  That leaves 1 peg, and no other order of jumps leaves fewer.',
      '',
      'Case 2: 2 pegs left · 0 jumps',
      '  Board: o-o---------',
      '  No jump is possible, which leaves 2 pegs.',
    ]);
  });

  it('gives the plan, and the count that proves it best', () => {
    assert.deepEqual(explained('laptops', '1\n2\nC\nD\n3\nA\nA\nD\n2\nA B\nB C\n'), [
      'Case 1: 1 of 3 laptops without power',
      '  Outlets:  C, D',
      '  Laptops:  A, A, D',
      '  Adaptors: A → B, B → C',
      '  Laptop 1 (A) takes outlet 1 (C) by A → B → C.',
      '  Laptop 2 (A) has no power.',
      '  Laptop 3 (D) takes outlet 2 (D) as it is.',
      '  No plan leaves fewer than 1 without power: 2 laptops have plug A, and this reaches only 1 outlet.',
    ]);
  });

  it('gives every move of a short solution', () => {
    assert.deepEqual(explained('tanoi', '2\n2\n1\n').slice(2, 4), [
      '  Move 1: disk 2 from peg 1 to peg 3.',
      '  Move 2: disk 1 from peg 1 to peg 3.',
    ]);
  });

  it('accounts for every move of a long one by its key moves', () => {
    const lines = explained('tanoi', `10\n${[5, 9, 2, 7, 10, 1, 8, 3, 6, 4].join('\n')}\n`);
    const moves = lines.map((line) =>
      Number(/^ {2}In (\d+)/.exec(line)?.[1] ?? /^ {2}Move/.test(line)),
    );
    assert.equal(
      moves.reduce((sum, each) => sum + each),
      92,
    );
  });
});

import assert from 'node:assert/strict';
import { validate } from '../../src/language/validate';
import { problemById } from '../../src/problems/registry';
import { lines, placed } from './support/reading';

describe('strict validation', () => {
  for (const [id, text, violation] of [
    ['peg', '\ufeff1\n--ooo--oo---\n', '1:1 error byte-order-mark'],
    ['peg', '1\r\n--ooo--oo---\r\n', '1:2 error line-end'],
    ['peg', '1\n--ooo--oo---', '2:12 error no-final-newline'],
    ['peg', lines('1//--ooo--oo---'), '2:1 error blank-line'],
    ['peg', lines('1 /--ooo--oo---'), '1:2 error stray-space'],
    ['peg', lines('01/--ooo--oo---'), '1:1 error padded-number'],
    ['peg', lines('1 --ooo--oo---'), '1:1 error shared-line'],
    ['peg', lines('1/--ooo- -oo---'), '2:1 error spaced-board'],
    ['peg', lines('1/oo-'), '2:1 error board-length'],
    ['laptops', lines('1/1/A/1/phone A/1/A B'), '5:1 error device-name'],
    ['laptops', lines('1/1/A/1/A/1/A\tB'), '7:2 error tab'],
    ['laptops', lines('1/1/A/1/A/1/A\u00a0B'), '7:2 error not-ascii'],
    ['laptops', lines('1/1/A/1/A/0'), '6:1 error adaptor-bound'],
    ['tanoi', '2\r2\n1\r', '2:2 error line-end'],
    ['tanoi', lines('2/2/1,'), '3:2 error comma'],
    ['tanoi', lines('2/02/1'), '2:1 error padded-number'],
  ]) {
    it(`${id}: ${violation}`, () => {
      const result = validate(problemById(id), Buffer.from(text));
      assert.deepEqual(placed(result.text, result.violations), [violation]);
    });
  }
});

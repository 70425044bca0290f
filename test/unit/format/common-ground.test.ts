import assert from 'node:assert/strict';
import { times } from '../../../src/base/lists';
import { CommonGround } from '../../../src/format/common-ground';
import { draftFormat } from '../../../src/format/draft/from-samples';
import { generateInput } from '../../../src/format/generate';
import { parseFormat } from '../../../src/format/syntax';
import { validateInput } from '../../../src/format/validate';

const groundOf = (tests, source = draftFormat(tests)) =>
  new CommonGround(parseFormat(source), tests);
const LISTS = ['3\n2 5 9\n', '2\n3 4\n', '4\n2 3 6 7\n', '1\n8\n'];
const TREES = ['3\n1 2\n3 2\n', '4\n1 2\n1 3\n4 1\n', '2\n1 2\n', '5\n1 2\n2 3\n3 4\n3 5\n'];

describe('what the tests have in common', () => {
  it('is surely allowed, and anything else is doubted, in words', () => {
    const ground = groundOf(LISTS);
    assert.equal(ground.doubtAbout('2\n4 9\n'), undefined);
    assert.match(ground.doubtAbout('2\n1 9\n').guess, /only if a may be less than 2/);
    assert.match(ground.doubtAbout('2\n9 4\n').guess, /only if a need not be increasing/);
    assert.match(groundOf(TREES).doubtAbout('3\n1 2\n2 1\n').guess, /need not be a tree/);
  });

  it('is kept to by generated inputs', () => {
    const { format } = groundOf(LISTS);
    for (const input of times(40, (seed) => generateInput(format, seed, { size: 0.1 }))) {
      const [n, ...a] = input.trim().split(/\s+/).map(Number);
      assert.ok(n <= 4 && a.every((each, at) => each > (a[at - 1] ?? 1) && each <= 9), input);
    }
  });

  it('shows nothing if there are few of them and all is guessed', () => {
    const ground = groundOf(LISTS.slice(0, 2));
    assert.match(ground.doubtAbout('2\n3 5\n').guess, /the guesses in the format are right/);
    assert.equal(ground.doubtAbout(LISTS[0]), undefined);
  });

  it('does not limit what the handout states', () => {
    const ground = groundOf(['5 5\n'], 'INT(1, 99, n) SPACE\nINT(0, 99, k) NEWLINE # guess');
    assert.equal(ground.doubtAbout('77 5\n')?.guess, undefined);
  });

  it('narrows the format so that a refused input is invalid, and the tests are not', () => {
    const promised = 'INT(1, 9, n) NEWLINE\n# "A way out exists." # guess\n';
    for (const [tests, input, source] of [
      [LISTS, '2\n1 9\n'],
      [LISTS, '2\n9 4\n'],
      [TREES, '2\n1 1\n'],
      [['3\n'], '4\n', promised],
    ]) {
      const format = parseFormat(groundOf(tests, source).doubtAbout(input).narrowed());
      assert.ok(validateInput(format, input), format.source);
      for (const test of tests) assert.equal(validateInput(format, test), undefined);
    }
  });
});

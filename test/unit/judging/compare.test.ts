import assert from 'node:assert/strict';
import { compareOutput, comparisonFrom, showLayout } from '../../../src/judge/assignment/compare';
import { ProblemFault } from '../../../src/judge/problem';

function holds(output, answer, comparison, expected, title) {
  it(`of ${JSON.stringify(output)} with ${JSON.stringify(answer)} ${title}`, () => {
    const { verdict, message } = compareOutput(output, answer, comparison);
    assert.equal(expected.includes(':') ? `${verdict}: ${message}` : verdict, expected);
  });
}

describe("a package's comparison", () => {
  for (const [output, answer, flags, expected] of [
    ['yes  1\r\n2', 'YES 1 2\n', '', 'accepted: The output is right.'],
    [
      'yes',
      'YES',
      'case_sensitive',
      'wrong answer: Line 1: expected "YES", got "yes". Capital letters matter.',
    ],
    ['1\n3\n', '1\n2\n', '', 'wrong answer: Line 2: expected 2, got 3.'],
    ['1.0', '1', '', 'wrong answer: Line 1: expected 1, got 1.0.'],
    ['', '1', '', 'wrong answer: Expected 1, but the output is empty.'],
    ['1 2', '1', '', 'wrong answer: Line 1: the output goes on after the answer, with 2.'],
    ['1  2\n', '1 2\n', 'space_change_sensitive', 'wrong layout'],
    ['Enter n: The sum is 7', '7', '', 'wrong layout'],
    ['1.0005e3', '1000', 'float_relative_tolerance 1e-3', 'accepted'],
    ['1000.5', '1000', 'float_absolute_tolerance 1e-3', 'wrong answer'],
    ['0.0005', '0', 'float_tolerance 1e-3', 'accepted'],
    ['0.0005', '0', 'float_relative_tolerance 1e-3', 'wrong answer'],
    ['nan', '0', 'float_tolerance 1', 'wrong answer'],
    ['1.5,', '1.50,', 'float_tolerance 1', 'wrong answer'],
  ])
    holds(output, answer, comparisonFrom(flags.split(' ').filter(Boolean)), expected, flags);

  it("takes a flag that it does not know for the assignment's fault", () =>
    assert.throws(() => comparisonFrom(['float_tolerance', 'tiny']), ProblemFault));
});

describe("a plain folder's comparison", () => {
  for (const [output, answer, mode, expected, more] of [
    ['-1 2', '\u22121\u00a02\n', 'words', 'accepted'],
    ['(1.5,-2)', '(1.500000,-2.000001)', 'words', 'accepted', { absolute: 1e-5 }],
    ['[1.5,-2)', '(1.500000,-2.000001)', 'words', 'wrong answer', { absolute: 1e-5 }],
    ['0.34.', '0.33.', 'words', 'accepted', { roundingError: 0 }],
    ['0.35', '0.33', 'words', 'wrong answer', { roundingError: 0 }],
    ['0.3', '0.33', 'words', 'wrong answer', { roundingError: 0 }],
    ['4', '3', 'words', 'wrong answer', { roundingError: 1 }],
    [' *  \r\n**\n\n', ' *\n**\n', 'lines', 'accepted'],
    ['* **', ' *\n**\n', 'lines', 'wrong layout'],
    ['\n1', '1', 'lines', 'wrong layout'],
    [
      'a\tb',
      'a b\n',
      'lines',
      'wrong layout: The words are right, but their layout counts. Line 1: expected "a·b", got "a→b". · is a space, → a tab, and ↵ a line end.',
    ],
    ['1\r\n', '1\n', 'exact', 'accepted'],
    ['1', '1\n', 'exact', 'wrong layout'],
    ['1 \n', '1\n', 'exact', 'wrong layout'],
    ['É\n', 'é\n', 'exact', 'accepted', { ignoresCase: true }],
    ['Sum: 7.0, least: -2', '7 -2', 'numbers', 'accepted'],
    ['Sum: 7, least: 2', '7 -2', 'numbers', 'wrong answer'],
    ['Balance: $5', 'Balance: -$5', 'numbers', 'wrong answer'],
    ["can't", 'can’t', 'words', 'accepted'],
    ["can't", 'can’t', 'exact', 'wrong answer'],
    ['9007199254740993', '9007199254740992', 'numbers', 'wrong answer'],
    ['b 2\na  1', 'a 1\nb 2\n', 'any-order', 'accepted'],
    ['B 2.01\nA 1', 'a 1\nb 2\n', 'any-order', 'accepted', { absolute: 0.1, ignoresCase: true }],
    ['a\na', 'a\nb', 'any-order', 'wrong answer'],
    ['a', 'a\na', 'any-order', 'wrong answer: The output lacks the line "a".'],
  ])
    holds(output, answer, { mode, looksInsideWords: true, ...more }, expected, `by ${mode}`);

  it('minds layout only where the answers show that it matters', () => {
    const drawn = [
      '  *\n ***\n',
      '*\n**\n***\n',
      '11\n1 1\n 1',
      'a   1\nbc  2\n',
      '1\n2 3\n4 5 6\n7 8 9 10\n',
      '2*\n*1\n',
      'x.o\n.x.\n',
    ];
    const plain = [
      '1 2\n3 4\n',
      ' 1 2 3\n',
      'Sum  is 5\n',
      '  1\n  2\n',
      '2\n1 2\n1 2 3\n',
      'Case #1: 2\nCase #2: 3\n',
      '-1\n-2\n',
    ];
    assert.deepEqual(
      [...drawn, ...plain].filter((answer) => showLayout([answer])),
      drawn,
    );
  });
});

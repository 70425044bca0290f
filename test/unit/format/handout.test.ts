// Every handout here is made up.
import assert from 'node:assert/strict';
import fc from 'fast-check';
import { UserError } from '../../../src/base/user-error';
import { generateInput } from '../../../src/format/generate';
import { unreadPromisesIn } from '../../../src/format/guesses';
import { readHandout } from '../../../src/format/handout';
import { parseFormat } from '../../../src/format/syntax';
import { tidied, validateInput } from '../../../src/format/validate';

const handoutOf = (input, sample, output = 'Print a number.') =>
  `${/^Input$/m.test(input) ? '' : 'Input\n'}${input}\n\nOutput\n${output}\n\nSample Input\n${sample}\nSample Output\n0\n`;
/** With / for a line end, no SPACE, and ? for the mark of a guess. */
const brief = (format) =>
  format
    .replace(/^# Drafted.*/, '')
    .replace(/(^| +)# ".*"/gm, '')
    .replace(/# guess/g, '?')
    .replace(/,? SPACE/g, '')
    .replace(/NEWLINE/g, '/')
    .replace(/\s+/g, ' ')
    .trim();

const READINGS = [
  [
    'The first line has two integers k and n (1 ≤ k ≤ n ≤ 2·10^5).',
    '1 2',
    'INT(1, 2*10^5, k) INT(k, 2*10^5, n) /',
  ],
  [
    'One line with integers a, b, c (0 < a <= 200,000; |b| <= 1e5; $1 \\le c \\lt 10^{18}$).',
    '1 -2 3',
    'INT(1, 200000, a) INT(-10^5, 10^5, b) INT(1, 10^18-1, c) /',
  ],
  [
    'A line holds n (1 ≤ n ≤ 105). The next line holds n integers a1, a2, ..., an (1 ≤ ai ≤ 109), in non-decreasing order.',
    '2\n4 4',
    'INT(1, 10^5, n) / REP(n) INT(1, 10^9, a) END / #: sorted(a)',
  ],
  ['The input is one word of at most 100 lowercase letters.', 'abc', 'REGEX("[a-z]{1,100}", s) /'],
  [
    'The input is a single integer x, which is at least 3 and at most 1 000 000.',
    '5',
    'INT(3, 1000000, x) /',
  ],
  [
    'Each line contains two integers a and b (1 ≤ a, b ≤ 50). Read until the end of input.',
    '1 2\n3 4',
    'WHILE(!ISEOF) INT(1, 50, a) INT(1, 50, b) / END',
  ],
  [
    'There are several test cases. Each is a line with two integers a and b (1 ≤ a, b ≤ 50).\nThe input ends with a line `0 0`.',
    '1 2\n3 4\n0 0',
    'SET(ended = 0) WHILE(ended == 0) INT(0, 50, a) INT(0, 50, b) IF(a == 0 && b == 0) / SET(ended = 1) ELSE ASSERT(a >= 1) ASSERT(b >= 1) / END END',
  ],
  [
    'The first line contains n (1 ≤ n ≤ 9). Each of the next n lines contains an integer k (0 ≤ k < n), followed by k integers between 1 and n.',
    '3\n2 2 3\n0\n1 1',
    'INT(1, 9, n) / REP(n) INT(0, n-1, k) REP(k) INT(1, n, x) END / END',
  ],
  [
    'The first line contains t (1 ≤ t ≤ 99), the number of test cases. Each test case starts with a line holding n (1 ≤ n ≤ 500). The next line contains a permutation p of n integers. The sum of n over all test cases does not exceed 500.',
    '2\n2\n2 1\n1\n1',
    'INT(1, 99, t) / SET(sumn = 0) REP(t) INT(1, 500, n) / ASSERT(n <= 500 - sumn) SET(sumn = sumn + n) REP(n) INT(1, n, p) END / #: permutation(p) END',
  ],
  [
    'The first line contains n (2 ≤ n ≤ 99). Each of the next n − 1 lines contains two integers u and v (1 ≤ u, v ≤ n, u ≠ v). It is guaranteed that the edges form a tree.',
    '3\n1 2\n2 3',
    'INT(2, 99, n) / REP(n-1) INT(1, n, u) INT(1, n, v) / ASSERT(u != v) END #: tree(n, u, v)',
  ],
  [
    'The first line contains two integers n and m (2 ≤ n ≤ 9, 1 ≤ m ≤ 20). Then m lines follow, each with two integers a and b (1 ≤ a, b ≤ n), a one-way road. The graph has no cycles, no loops and no multiple edges.',
    '3 2\n1 2\n2 3',
    'INT(2, 9, n) INT(1, 20, m) / REP(m) INT(1, n, a) INT(1, n, b) / END #: directed(n, a, b) #: simple(n, a, b) #: acyclic(n, a, b)',
  ],
  [
    'The first line contains n (2 ≤ n ≤ 99). The second line contains n - 1 integers p_2, p_3, ..., p_n (1 ≤ p_i < i), the parents in the tree.',
    '3\n1 2',
    'INT(2, 99, n) / REPI(i, n-1) INT(1, i+1, p) END /',
  ],
  [
    "The first line contains r and c (2 ≤ r, c ≤ 50). Each of the next r lines contains c characters, each of which is '.', '#' or 'S'. There is exactly one 'S'.",
    '2 2\nS.\n#.',
    'INT(2, 50, r) INT(2, 50, c) / REP(r) REGEX("[#.S]+", s) ASSERT(STRLEN(s) == c) / END #: once(s, "S")',
  ],
  [
    'The first line contains n and m (1 ≤ n, m ≤ 9). The next n lines contain m integers each, none greater than 50 in absolute value. The last line contains an integer q (1 ≤ q ≤ n·m).',
    '2 2\n1 2\n3 -4\n3',
    'INT(1, 9, n) INT(1, 9, m) / REP(n) REP(m) INT(-50, 50, x) END / END INT(1, n*m, q) /',
  ],
  [
    'The first line contains n (1 ≤ n ≤ 9). The next n lines describe the boxes. The i-th of them contains two integers w_i and h_i (1 ≤ w_i, h_i ≤ 7). The next line contains q (1 ≤ q ≤ 5). Each of the following q lines contains two integers l and r (1 ≤ l ≤ r ≤ n).',
    '2\n1 2\n3 4\n1\n1 2',
    'INT(1, 9, n) / REP(n) INT(1, 7, w) INT(1, 7, h) / END INT(1, 5, q) / REP(q) INT(1, n, l) INT(l, n, r) / END',
  ],
  [
    'The first line contains a real number x (0 ≤ x ≤ 2.5) with at most three digits after the point.',
    '1.25',
    'FLOATP(0, 2.5, 0, 3, x) /',
  ],
  [
    'The first line contains string s and the second line contains string t (1 ≤ |s|, |t| ≤ 50). Both consist of digits, and have the same length.',
    '12\n03',
    'REGEX("[0-9]{1,50}", s) / REGEX("[0-9]+", t) ASSERT(STRLEN(t) == STRLEN(s)) / ASSERT(STRLEN(t) <= 50)',
  ],
  [
    'The only line contains three distinct integers a, b and c (1 ≤ a, b, c ≤ 9).',
    '1 2 3',
    'INT(1, 9, a) INT(1, 9, b) ASSERT(a != b) INT(1, 9, c) / ASSERT(a != c) ASSERT(b != c)',
  ],
  [
    'Constraints\n* 1 \\leq H, W \\leq 9\n* C_{i,j} is `.` or `#`.\n\nInput\n\nH W\nC_{1,1}C_{1,2}...C_{1,W}\n:\nC_{H,1}C_{H,2}...C_{H,W}',
    '2 3\n..#\n#..',
    'INT(1, 9, h) INT(1, 9, w) / REP(h) REGEX("[#.]+", c) ASSERT(STRLEN(c) == w) / END',
  ],
  [
    'Constraints\n* 2 ≦ N ≦ 9\n* 0 \\leq A_1 < A_2 < \\ldots < A_N \\leq 99\n* S is a string of length N consisting of `L` and `R`.\n* X is a multiple of 25 between 25 and 500 (inclusive).\n\nInput\n\nN X\nA_1 A_2 ... A_N\nS',
    '2 50\n1 5\nLR',
    'INT(2, 9, n) INT(25, 500, x) / ASSERT(x % 25 == 0) REP(n) INT(0, 99, a) END / #: increasing(a) REGEX("[LR]+", s) ASSERT(STRLEN(s) == n) /',
  ],
  [
    'Constraints\n* 1 ≤ T ≤ 9\n* 1 ≤ A < B ≤ 99\n\nInput\n\nT\ncase_1\n:\ncase_T\n\nEach case is given like this:\n\nA B',
    '2\n1 2\n3 9',
    'INT(1, 9, t) / REP(t) INT(1, 98, a) INT(a+1, 99, b) / END',
  ],
  [
    'Constraints\n* S is a string of length 4.\n* Each character of S is `+` or `-`.\n\nInput\n\nS',
    '+-++',
    'REGEX("[+-]{4}", s) /',
  ],
  [
    'Constraints\n* 1 ≤ N ≤ 9\n* |S| = N\n* S_i is `0` or `1`.\n* A_i ≠ A_j (i ≠ j)\n* 1 ≤ A_i ≤ 20\n\nInput\n\nN\nS\nA_1 ... A_N',
    '2\n10\n3 4',
    'INT(1, 9, n) / REGEX("[01]+", s) ASSERT(STRLEN(s) == n) / REP(n) INT(1, 20, a) END / #: distinct(a)',
  ],
  // What the handout leaves open, or the sample contradicts, is a guess.
  ['The only line contains n (n ≤ 20).', '5', 'INT(1, 20, n) / ?'],
  ['The only line contains n (1 ≤ n ≤ 20).', '50', 'INT(1, 100, n) / ?'],
  [
    'The first line contains n (1 ≤ n ≤ 9). The second line contains n even integers a1, ..., an (0 ≤ ai ≤ 50), from largest to smallest.',
    '2\n4 2',
    'INT(1, 9, n) / REP(n) INT(0, 50, a) ASSERT(a % 2 == 0) END / #: descending(a)',
  ],
  [
    'Line 1: N, the number of days (1 <= N <= 9)\nLine 2: the N temperatures, each between -50 and 50, excluding 0',
    '2\n-4 2',
    'INT(1, 9, n) / REP(n) INT(-50, 50, x) ASSERT(x != 0) END /',
  ],
  [
    '* Line 1: A single integer N (1 <= N <= 9)\n\n* Lines 2..N+1: two integers s and t. Here s is in the range 1…99, and t is in the range 1…5.',
    '2\n40 2\n7 1',
    'INT(1, 9, n) / REP(n) INT(1, 99, s) INT(1, 5, t) / END',
  ],
  ['The only line has an inte-\nger n, greater than 1 and less than 50.', '6', 'INT(2, 49, n) /'],
  [
    'The first line has `n` (`1 <= n <= 9`). Each of the next `n` lines has an integer `v` (`0 <= v <= 5`).',
    '1\n3',
    'INT(1, 9, n) / REP(n) INT(0, 5, v) / END',
  ],
  [
    'A single line of five integers.\n\nConstraints\n1 <= arr[i] <= 99',
    '1 2 3 4 5',
    'REP(5) INT(1, 99, x) END /',
  ],
  [
    'Constraints\n1≤N≤10 \n5\n \n1≤A \ni\n\u200b\n ≤99\nInput\nN\nA \n1\n\u200b\n  … A \nN\n\u200b\n ',
    '2\n4 2',
    'INT(1, 10^5, n) / REP(n) INT(1, 99, a) END /',
  ],
  [
    'The first line has two integers n and m (2 ≤ n, m ≤ 9). Each of the next m lines has three integers a, b and c (1 ≤ a, b ≤ n, 1 ≤ c ≤ 5). A road joins two different cities. You can travel between any two cities.',
    '3 2\n1 2 1\n2 3 3',
    'INT(2, 9, n) INT(2, 9, m) / REP(m) INT(1, n, a) INT(1, n, b) ASSERT(a != b) INT(1, 5, c) / END #: connected(n, a, b)',
  ],
  [
    'The first line contains N and K. (2 ≤ N ≤ 9, 1 ≤ K ≤ 5)\nThe second line contains N distinct integers, each from 1 to one million.',
    '2 2\n4 2',
    'INT(2, 9, n) INT(1, 5, k) / REP(n) INT(1, 10^6, x) END / #: distinct(x)',
  ],
  [
    'The first line contains n (1 ≤ n ≤ 9). Each of the next n lines contains an age and a score. All of them are between 0 and 99. No two students have the same score.',
    '2\n4 2\n4 3',
    'INT(1, 9, n) / REP(n) INT(0, 99, x) INT(0, 99, y) / END #: distinct(y)',
  ],
  ['A line holds an integer n (1 ≤ n ≤ 64), a power of two.', '8', 'INT(1, 64, n) / ?'],
];

describe('a handout', () => {
  for (const [input, sample, expected] of READINGS)
    it(`is read: ${input.replace(/\s+/g, ' ').slice(0, 90)}`, () => {
      const { format } = readHandout(handoutOf(input, sample));
      assert.equal(brief(format), expected);
      assert.ok(generateInput(parseFormat(format), 1, { size: 0.1 }));
    });

  it('that ends with a sentinel gives inputs with cases before it', () => {
    const [input, sample] = READINGS.find(([text]) => text.includes('`0 0`'));
    const format = parseFormat(readHandout(handoutOf(input, sample)).format);
    const inputs = [1, 2, 3, 4, 5].map((seed) => generateInput(format, seed, { size: 0.2 }));
    assert.ok(inputs.every((each) => /^([1-9]\d? [1-9]\d?\n){0,100}0 0\n$/.test(each)));
    assert.ok(inputs.some((each) => each.split('\n').length > 4));
  });

  it('is quoted on each line', () =>
    assert.match(
      readHandout(handoutOf(READINGS[0][0], '1 2')).format,
      /^INT\(k, .*# "1 ≤ k ≤ n ≤ 2\*10\^5"$/m,
    ));

  it('keeps the promises that were not read', () => {
    const promise = 'It is guaranteed that a way out exists.';
    const { format } = readHandout(
      handoutOf(`A line holds n (1 ≤ n ≤ 9). ${promise} Some doors may be locked.`, '5'),
    );
    assert.deepEqual(unreadPromisesIn(format), [promise]);
  });

  it("tells a table's input from its output by the layout, once a browser has stacked them", () => {
    const text = (layout) =>
      `Input\n${layout}\nOutput\nA sum.\nSample Input 1\tSample Output 1\n2\n1 5\n2 6\n14\n`;
    const layout =
      'The first line has n (1 ≤ n ≤ 9). Each of the next n lines has two integers a and b.';
    assert.deepEqual(readHandout(text(layout)).samples, [
      { input: '2\n1 5\n2 6\n', output: '14\n' },
    ]);
    assert.throws(
      () => readHandout(text('A line has n (1 ≤ n ≤ 9). Also, 1 ≤ z ≤ 9.')),
      /side by side/,
    );
  });

  it('says what it left out of an answer', () => {
    const { samples, leftOut } = readHandout(`${handoutOf('A line holds n.', '5')}Good luck!`);
    assert.deepEqual([samples[0].output, leftOut], ['0\n', ['Good luck!']]);
  });

  it('keeps a promise that its story makes', () => {
    const promise = 'No two of the times are equal.';
    const { format } = readHandout(
      handoutOf(`${promise}\nInput\nA line holds n (1 ≤ n ≤ 9).`, '5'),
    );
    assert.deepEqual(unreadPromisesIn(format), [promise]);
  });

  it('says whether several outputs are right', () => {
    const anyAnswerIn = (output) =>
      readHandout(handoutOf('A line holds n.', '5', output)).anyAnswer;
    assert.match(
      anyAnswerIn('Print a route. If there are several, print any of them.'),
      /^If there/,
    );
    for (const words of [
      'With several solutions, pick whichever.',
      'The order does not matter.',
      'Ties may be broken arbitrarily.',
    ])
      assert.equal(anyAnswerIn(`Print them. ${words}`), words);
    assert.equal(
      anyAnswerIn('Do not print any other text. You may print the word in any case.'),
      undefined,
    );
  });

  it('gets a guessed tolerance for long decimals, unless it counts them', () => {
    const toleranceFor = (output) =>
      readHandout(`${handoutOf('A line holds n.', '5', output).trimEnd()}.333333`).tolerance;
    assert.equal(toleranceFor('Print the mean.').isGuess, true);
    assert.equal(toleranceFor('Print the mean to six decimal places.'), undefined);
    assert.equal(toleranceFor('Print it accurate to at least 3 decimal places.').amount, 0.001);
  });

  it('gives a format that accepts its samples or is refused in words, however it is garbled', () => {
    const pieces = READINGS.flatMap(([input]) => input.split(/(?<=[ \n(])/));
    const garbled = fc
      .tuple(
        fc.constantFrom(...READINGS),
        fc.constantFrom(...READINGS),
        fc.array(
          fc.tuple(
            fc.nat(),
            fc.nat(2),
            fc.oneof(fc.constantFrom(...pieces), fc.string({ maxLength: 4 })),
          ),
          { maxLength: 5 },
        ),
        fc.nat(5),
      )
      .map(([[input, sample], [, other], edits, chance]) => {
        const words = input.split(/(?<=[ \n(])/);
        for (const [at, cut, added] of edits) words.splice(at % words.length, cut, added);
        return handoutOf(words.join(''), chance ? sample : other);
      });
    const holds = (text) => {
      let handout;
      try {
        handout = readHandout(text);
      } catch (error) {
        return assert.ok(error instanceof UserError, error.stack);
      }
      const format = parseFormat(handout.format);
      for (const { input } of handout.samples)
        assert.equal(
          validateInput(format, tidied(input, format))?.message,
          undefined,
          handout.format,
        );
    };
    fc.assert(fc.property(garbled, holds), { seed: 1, numRuns: 400 });
  });
});

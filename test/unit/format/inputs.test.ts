import assert from 'node:assert/strict';
import fc from 'fast-check';
import { times } from '../../../src/base/lists';
import { draftFormat } from '../../../src/format/draft/from-samples';
import { guessesIn } from '../../../src/format/guesses';
import { generateInput } from '../../../src/format/generate';
import { simplerInputs } from '../../../src/format/shrink';
import { lineOf, parseFormat } from '../../../src/format/syntax';
import { recordInput, tidied, validateInput } from '../../../src/format/validate';
import { isDistinct, rowsOf, shrunk } from './support';

/** Each format, with a check of its inputs that shares no code with the validator. */
const FORMATS = {
  permutation: [
    'INT(1, 2000, n) NEWLINE REPI(i, n, SPACE) INT(1, n, p[i]) END NEWLINE ASSERT(UNIQUE(p))',
    ([[n], p]) => p.length === n && isDistinct(p) && p.every((each) => each >= 1 && each <= n),
  ],
  graph: [
    'INT(2, 80, n) SPACE INT(0, n*(n-1)/8, m) NEWLINE REPI(i, m) INT(1, n, u[i]) SPACE INT(u[i]+1, n, v[i]) NEWLINE END ASSERT(UNIQUE(u, v))',
    ([[n, m], ...edges]) =>
      edges.length === m && isDistinct(edges) && edges.every(([u, v]) => u >= 1 && u < v && v <= n),
  ],
  rising: [
    'INT(1, 1000, n) NEWLINE REPI(i, n, SPACE) INT(0, 10^6, a[i]) IF(i > 0) ASSERT(a[i] > a[i-1]) END END NEWLINE',
    ([[n], a]) => a.length === n && a.every((each, at) => at === 0 || each > a[at - 1]),
  ],
  cases: [
    'INT(1, 50, t) NEWLINE SET(sum = 0) REP(t) INT(1, 900, n) NEWLINE REP(n, SPACE) INT(-9, 9) END NEWLINE SET(sum = sum + n) END ASSERT(sum <= 900)',
    ([[t], ...rest]) =>
      rest.length === 2 * t &&
      rest.every((row, at) => at % 2 === 0 || row.length === rest[at - 1][0]) &&
      rest.flat().length - t <= 900,
  ],
  sentinel: [
    'SET(x = 1) WHILE(x != 0) INT(0, 10^9, x) NEWLINE END',
    (rows) => rows.findIndex(([x]) => x === 0) === rows.length - 1,
  ],
  bits: [
    'INT(1, 300, n) NEWLINE REGEX("1[01]*", s) NEWLINE ASSERT(STRLEN(s) == n) FLOATP(-1, 1, 2, 2) NEWLINE',
    ([[n], , [real]], input) =>
      new RegExp(`\\n1[01]{${n - 1}}\\n-?[01]\\.\\d\\d\\n$`).test(input) && Math.abs(real) <= 1,
  ],
};

describe('the inputs made from a format', () => {
  for (const [name, [source, isLegal]] of Object.entries(FORMATS)) {
    it(`are legal and varied when generated, mutated or shrunk: ${name}`, () => {
      const format = parseFormat(source);
      const check = (input) => assert.ok(isLegal(rowsOf(input), input), input.slice(0, 200));
      const inputs = times(40, (seed) => generateInput(format, seed, { size: (seed % 4) / 10 }));
      assert.ok(new Set(inputs).size > 20);
      for (const [seed, input] of inputs.entries()) {
        check(input);
        check(
          generateInput(format, seed, {
            size: 0.1,
            like: { recording: recordInput(format, input), share: 0.3 },
          }),
        );
        if (seed < 8)
          for (const simpler of [...simplerInputs(format, input)].flatMap((make) => make() ?? []))
            check(simpler);
      }
      check(generateInput(format, 1, { size: 1 }));
    });
  }

  it('include the largest, where UNIQUE is asserted after every value', () => {
    const format = parseFormat(
      'INT(1, 30000, n) NEWLINE REPI(i, n) INT(1, 10^9, a[i]) ASSERT(UNIQUE(a)) NEWLINE END',
    );
    assert.match(generateInput(format, 1, { size: 1 }).slice(0, 6), /^30000\n/);
  });

  it('include the largest, with UNIQUE and order met by construction', () => {
    for (const [name, most] of [
      ['permutation', 2000],
      ['rising', 1000],
    ])
      for (const seed of [1, 2, 3])
        assert.equal(
          parseInt(generateInput(parseFormat(FORMATS[name][0]), seed, { size: 1 })),
          most,
        );
  });

  it('reach ties, zero, both bounds and numbers past 32 bits', () => {
    const format = parseFormat('REP(3, SPACE) INT(-10^12, 10^12) END NEWLINE');
    const rows = times(150, (seed) => rowsOf(generateInput(format, seed, { size: 0 }))[0]);
    assert.ok(rows.filter((row) => !isDistinct(row)).length > 15);
    for (const value of [0, 1e12, -1e12, 2 ** 31])
      assert.ok(rows.flat().includes(value), String(value));
  });

  it('shrink to the least that still fails, with counts and indices kept right', () => {
    const graph = parseFormat(
      'INT(1, 99, n) SPACE INT(0, 99, m) NEWLINE REP(m) INT(1, n) SPACE INT(1, n) SPACE INT(1, 10^9) NEWLINE END',
    );
    const hasHeavyPath = (input) => {
      const [, ...edges] = rowsOf(input);
      return edges.some(
        ([a, b, w]) => w > 50 && edges.some(([c, d]) => c === b && isDistinct([a, b, d])),
      );
    };
    assert.match(
      shrunk(graph, '60 5\n7 9 3\n17 42 987654\n5 5 5\n42 58 77\n1 2 3\n', hasHeavyPath),
      /^3 2\n(\d \d 1\n\d \d 51|\d \d 51\n\d \d 1)\n$/,
    );

    const grid = parseFormat(
      'INT(1, 9, r) SPACE INT(1, 9, c) NEWLINE REP(r) REP(c) REGEX("[.#]") END NEWLINE END',
    );
    assert.equal(
      shrunk(grid, '3 4\n....\n..#.\n....\n', (input) => input.includes('.#')),
      '1 2\n.#\n',
    );
  });

  it('are refused quickly, by the line, where none can be made', () => {
    for (const [source, line, message] of [
      ['INT(1, 9, n)\nASSERT(n > 9)', 1, /No input was found that meets INT\(1, 9, n\)/],
      [
        'INT(1, 9, n) SPACE INT(1, 9, m) SET(k = n * m)\nASSERT(k == 97)',
        2,
        /meets ASSERT\(k == 97\)/,
      ],
      ['INT(10^9, 10^9, n)\nREP(n) SPACE END', 2, /too large an input/],
    ]) {
      assert.throws(
        () => generateInput(parseFormat(source), 1, { size: 0 }),
        (error) => message.test(error.message) && lineOf({ source }, error.span) === line,
      );
    }
  });
});

describe('a drafted format', () => {
  const drafted = (...samples) =>
    draftFormat(samples).replace(/ *#.*/g, '').replace(/\s+/g, ' ').trim();
  for (const [title, samples, expected] of [
    [
      'a list',
      ['3\n5 -2 17\n'],
      'INT(1, 10, n) NEWLINE REP(n, SPACE) INT(-100, 100, a) END NEWLINE',
    ],
    [
      'numbers that happen to be as long as they are many',
      ['3\n120\n450\n999\n'],
      'INT(1, 10, n) NEWLINE REP(n) INT(1, 1000, x) NEWLINE END',
    ],
    [
      'several cases',
      ['2\r\n3\r\n1 2 3 \r\n2\r\n4 5'],
      'INT(1, 10, t) NEWLINE REP(t) INT(1, 10, n) NEWLINE REP(n, SPACE) INT(1, 10, a) END NEWLINE END',
    ],
    [
      'a weighted graph',
      ['4 3\n1 2 50\n2 3 7\n4 1 9\n'],
      'INT(1, 10, n) SPACE INT(1, 10, m) NEWLINE REP(m) INT(1, n, u) SPACE INT(1, n, v) SPACE INT(1, 100, x) NEWLINE END',
    ],
    [
      'a tree',
      ['4\n1 2\n2 3\n2 4\n'],
      'INT(1, 10, n) NEWLINE REP(n-1) INT(1, n, u) SPACE INT(1, n, v) NEWLINE END',
    ],
    [
      'a grid',
      ['2 3\n.*.\n**.\n'],
      'INT(1, 10, n) SPACE INT(1, 10, m) NEWLINE REP(n) REP(m) REGEX("[*.]", s) END NEWLINE END',
    ],
    [
      'words',
      ['2\nhello\nworld\n', '1\nhi\n'],
      'INT(1, 10, n) NEWLINE REP(n) REGEX("[a-z]{1,10}", s) NEWLINE END',
    ],
    [
      'three numbers',
      ['1 2 3\n', '9 -4 0\n'],
      'INT(1, 10, x) SPACE INT(-10, 10, y) SPACE INT(0, 10, z) NEWLINE',
    ],
  ]) {
    it(`finds ${title}`, () => assert.equal(drafted(...samples), expected));
  }

  it('marks its guesses', () =>
    assert.deepEqual(guessesIn(draftFormat(['1\n5\n6 7\n'])).slice(0, 1), [2]));

  it('accepts its samples, whatever they are', () => {
    const word = fc.oneof(
      fc.nat(3).map(String),
      fc.constantFrom('-7', '2.50', '007', 'ab', '^', ']-', '"\\', 'é', '#'),
    );
    const sample = fc
      .array(
        fc.array(word, { maxLength: 4 }).map((words) => words.join(' ')),
        { maxLength: 6 },
      )
      .map((lines) => lines.join('\n'));
    fc.assert(
      fc.property(fc.array(sample, { minLength: 1, maxLength: 3 }), (samples) => {
        const format = parseFormat(draftFormat(samples));
        for (const text of samples)
          assert.equal(
            validateInput(format, tidied(text, format))?.message,
            undefined,
            format.source,
          );
      }),
      { seed: 1, numRuns: 200 },
    );
  });
});

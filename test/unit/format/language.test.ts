import assert from 'node:assert/strict';
import fc from 'fast-check';
import { times } from '../../../src/base/lists';
import { Random } from '../../../src/base/random';
import { LineIndex } from '../../../src/base/text/lines';
import { Pattern } from '../../../src/format/pattern';
import { FormatError, lineOf, parseFormat } from '../../../src/format/syntax';
import { tidied, validateInput } from '../../../src/format/validate';

/** What a format says of an input: "valid", or the place and the message. */
function said(source, input) {
  try {
    const error = validateInput(parseFormat(source), input);
    if (!error) return 'valid';
    const { line, column } = new LineIndex(input).positionAt(error.start);
    return `${line}:${column} ${error.message}`;
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    return `format line ${lineOf({ source }, error.span)}: ${error.message}`;
  }
}

describe('validating with a format', () => {
  const list = 'INT(1, 100, n) NEWLINE\nREPI(i, n, SPACE) INT(-10^9, 10^9, a[i]) END NEWLINE\n';
  for (const [source, input, expected] of [
    [list, '2\n5 -7\n', 'valid'],
    [list, '0\n\n', '1:1 n is 0, but must be from 1 to 100.'],
    [
      list,
      '2\n5 1000000001\n',
      '2:3 a[1] is 1000000001, but must be from -1,000,000,000 to 1,000,000,000.',
    ],
    [list, '2\n5\n', '2:2 Expected a space, but the line ends.'],
    [list, '1\n5 6\n', '2:2 Expected the end of the line, but the line goes on.'],
    [list, '1\r\n5\r\n', '1:2 Expected the end of the line, but found a Windows line end (CR).'],
    [list, '1\n5\n7\n', '3:1 Expected the end of the input, but found "7".'],
    [list, '01\n', '1:1 Expected n, a whole number from 1 to 100, but found "01".'],
    [
      `${list}ASSERT(UNIQUE(a))`,
      '3\n4 5 4\n',
      '2:5 The input breaks the rule UNIQUE(a): a[0] is the same as a[2].',
    ],
    [
      'INT(1,9,u) SPACE INT(1,9,v) ASSERT(u != v)',
      '2 2',
      '1:3 The input breaks the rule u != v: u is 2 and v is 2.',
    ],
    ['INT(0, 10^30+1)', `1${'0'.repeat(29)}1`, 'valid'],
    [
      'INT(0, 10^20)',
      `1${'0'.repeat(19)}1`,
      '1:1 This number is 100000000000000000001, but must be from 0 to 100000000000000000000.',
    ],
    [
      'FLOAT(0, 0.1)',
      '0.10000000000000000001',
      '1:1 This number is 0.10000000000000000001, but must be from 0 to 0.1.',
    ],
    [
      'FLOATP(0, 1, 2, 2, p, FIXED)',
      '0.5',
      '1:1 Expected p, a number from 0 to 1 with 2 decimals and no exponent, but found "0.5".',
    ],
    ['FLOAT(0, 99, x, SCIENTIFIC) ASSERT(x == 15)', '1.5E+1', 'valid'],
    [
      'ASSERT(-7/2 == -3 && -7%2 == -1 && -2^2 == -4 && 2^3^2 == 64 && 0.1+0.2 == 0.3 && 1/2. == 0.5)',
      '',
      'valid',
    ],
    ['ASSERT(9007199254740992 + 1 != 9007199254740992 && "ab" < "b")', '', 'valid'],
    ['REGEX("a|ab|abc", s) ASSERT(STRLEN(s) == 3)', 'abc', 'valid'],
    ['REGEX("[[:digit:]]+\\.[]x-]") STRING("\\101\\t")', '12.]A\t', 'valid'],
    [
      'REGEX("(a*)*b")',
      'a'.repeat(300),
      `1:1 Expected a text like (a*)*b, but found "${'a'.repeat(29)}…".`,
    ],
    ['WHILEI(k, !MATCH("\\n"), SPACE) INT(0,1) END NEWLINE ASSERT(k == 2)', '0 1\n', 'valid'],
    ['WHILE(!ISEOF) IF(MATCH("x")) STRING("x") ELSE INT(0,9) END END EOF', 'x3x', 'valid'],
    [
      'SET(a[1,2]=5, b=a[1,2]) ASSERT(INARRAY(b, a)) UNSET(b)\nINT(0, b)',
      '1',
      'format line 2: b has no value here.',
    ],
    ['INT(1, 9, n)\nREP(n) SPACE', '', 'format line 2: A REP, WHILE or IF has no END.'],
    [
      'INT(1, 9)\nint(1, 9)',
      '',
      'format line 2: Expected a command such as INT, SPACE or NEWLINE, but found "int".',
    ],
    [
      'INT(1, 9, N)',
      '',
      'format line 1: Expected a variable in small letters and digits, but found "N".',
    ],
    ['\nINT(0, 9^999999999)', '', 'format line 2: This power is too large to work out.'],
    ['\n\nWHILE(1 == 1) END', '', 'format line 3: This never ends, or asks for too much work.'],
  ]) {
    it(`${JSON.stringify(source)} on ${JSON.stringify(input.slice(0, 20))}`, () =>
      assert.equal(said(source, input), expected));
  }

  it('takes UNIQUE in a long loop, and sees a value that is replaced', () => {
    const source = 'WHILEI(i, !ISEOF) INT(0, 10^6, a[i]) ASSERT(UNIQUE(a)) NEWLINE END';
    const lines = Array.from({ length: 50_000 }, (_, at) => `${at}\n`).join('');
    assert.match(said(source, `${lines}7\n`), /a\[7\] is the same as a\[50000\]/);
    const replacing = 'SET(a[0] = 1) WHILE(!ISEOF) INT(0, 9, a[1]) ASSERT(UNIQUE(a)) NEWLINE END';
    assert.match(said(replacing, '2\n2\n1\n'), /^3:.*a\[0\] is the same as a\[1\]/);
  });

  it('takes an input as a person saved it, once it is tidied', () => {
    const format = parseFormat(list);
    assert.equal(tidied('\ufeff2 \r\n 5\t-7\r\n\r\n', format), '2\n5 -7\n');
    assert.equal(tidied('a  b', parseFormat('STRING("a  b") NEWLINE')), 'a  b\n');
  });

  it('answers any mangled format with a result or a FormatError', () => {
    const words = [
      ...new Set(
        `${list} ASSERT(UNIQUE(a) && !ISEOF || STRLEN("x") < 2.5e1 % n) IF WHILE ELSE SET = REGEX("[a-") FLOATP / # \\`.split(
          /\b| /,
        ),
      ),
    ];
    const edit = fc.tuple(fc.nat(60), fc.nat(3), fc.constantFrom(...words, ''));
    fc.assert(
      fc.property(fc.array(edit, { maxLength: 4 }), (edits) => {
        const source = edits
          .reduce((parts, [at, cut, word]) => parts.toSpliced(at, cut, word), list.split(/\b/))
          .join('');
        assert.match(said(source, '2\n5 -7\n'), /^(valid|\d+:\d+ \S|format line \d+: \S)/);
      }),
      { seed: 1, numRuns: 1500 },
    );
  });
});

describe('a regular expression', () => {
  const { pattern } = fc.letrec((tie) => ({
    pattern: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom('a', 'b', '[ab]', '.'),
      fc
        .tuple(tie('pattern'), fc.constantFrom('', '|'), tie('pattern'))
        .map((parts) => `(${parts.join('')})`),
      fc
        .tuple(tie('pattern'), fc.constantFrom('*', '+', '?', '{2}', '{1,3}'))
        .map(([inner, count]) => `(${inner})${count}`),
    ),
  }));

  it('takes the longest match, as trying every length does', () => {
    fc.assert(
      fc.property(pattern, fc.stringMatching(/^[abc]{0,7}$/), (source, text) => {
        const whole = new RegExp(`^(?:${source})$`);
        const longest = times(text.length + 1, (end) => end).findLast((end) =>
          whole.test(text.slice(0, end)),
        );
        assert.equal(
          new Pattern(source).matchAt(`_${text}`, 1),
          longest === undefined ? -1 : longest + 1,
        );
      }),
      { seed: 1, numRuns: 2000 },
    );
  });

  it('spells only words that it matches', () => {
    fc.assert(
      fc.property(pattern, fc.nat(6), fc.nat(), (source, length, seed) => {
        const random = new Random(seed);
        const spelling = {
          choose: (count) => random.between(0, count - 1),
          character: (allowed) => random.pick(allowed),
        };
        assert.match(
          new Pattern(source).spell(length, spelling),
          new RegExp(`^(?:${source})$`, 's'),
        );
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});

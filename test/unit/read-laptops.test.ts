import assert from 'node:assert/strict';
import fc from 'fast-check';
import { Analysis } from '../../src/language/analysis';
import { problem as laptops } from '../../src/problems/laptops/problem';
import { applyEdits, answersOf, forAll, lines, placed, readsAs } from './support/reading';

const { sample } = laptops;
const withLine = (text, line, content) =>
  text
    .split('\n')
    .toSpliced(line - 1, 1, ...content)
    .join('\n');
const many = (count, item) => `${count}${`/${item}`.repeat(count)}`;

describe('reading laptops', () => {
  readsAs(laptops, {
    'the UVa form': { text: lines('1//2/A/B/2/phone C/clock B/1/C A'), answers: [0] },
    'digits, s, t and constructor as names': {
      text: lines('1/2/1/constructor/3/s/t/2/2/s 1/t constructor'),
      answers: [1],
    },
    'names that differ in letter case, noted once': {
      text: lines('2/1/NZ/1/nz/1/Nz NZ/1/a/1/A/1/B b'),
      answers: [1, 1],
      diagnostics: ['5:1 note letter-case'],
      says: /"nz" and "NZ"/,
    },
    'a title': {
      text: `Sample Input:\n${sample}`,
      answers: [0, 2],
      diagnostics: ['1:1 warning title'],
      fixed: sample,
    },
    'the output below': {
      text: `${sample}Sample Output:\n0\n2\n`,
      answers: [0, 2],
      diagnostics: ['28:1 warning leftover'],
      fixed: sample,
    },
    'a case more than counted': {
      text: withLine(sample, 1, ['1']),
      answers: [0],
      diagnostics: ['13:1 warning leftover'],
      fixed: sample,
    },
    'an adaptor more than the last count': {
      text: withLine(sample, 24, ['2']),
      answers: [0, 3],
      diagnostics: ['27:1 warning leftover'],
      fixed: sample,
    },
    'counts of 0': {
      text: lines('2/0/1/A/0/0/0/0'),
      answers: [1, 0],
      diagnostics: [
        '2:1 warning outlet-bound',
        '5:1 warning adaptor-bound',
        '7:1 warning laptop-bound',
      ],
    },
    'counts above the bounds': {
      text: lines(`1/${many(500, 'A')}/${many(501, 'A')}/1/A B`),
      answers: [1],
      diagnostics: ['503:1 warning laptop-bound'],
      says: /1 to 500/,
    },
    'long and odd names': {
      text: lines(`1/1/${'x'.repeat(26)}/1/Type-C/1/Type-C ${'x'.repeat(26)}`),
      answers: [0],
      diagnostics: ['3:1 warning long-name', '5:1 warning odd-name'],
    },
    'a device name on some laptops only': {
      text: lines('1/1/A/2/A/my B/1/B A'),
      answers: [1],
      diagnostics: ['6:1 warning mixed-forms'],
    },
    'fewer cases than counted': {
      text: withLine(sample, 1, ['3']),
      answers: [0, 2],
      diagnostics: ['1:1 error wrong-count'],
      fixed: sample,
    },
    'no number of cases': {
      text: withLine(sample, 1, []),
      answers: [0, 2],
      diagnostics: ['1:1 error no-count'],
      fixed: sample,
    },
    'no number of outlets': {
      text: withLine(sample, 2, []),
      answers: [undefined, 2],
      diagnostics: ['2:1 error no-count'],
      fixed: sample,
    },
    'no number of laptops': {
      text: withLine(sample, 6, []),
      answers: [undefined, 2],
      diagnostics: ['6:1 error no-count'],
      fixed: sample,
    },
    'no number of adaptors': {
      text: withLine(sample, 10, []),
      answers: [undefined, 2],
      diagnostics: ['10:1 error no-count'],
      fixed: sample,
    },
    'an adaptor with one name': {
      text: withLine(sample, 11, ['NZ']),
      answers: [undefined, 2],
      diagnostics: ['11:1 error adaptor-line'],
      says: /has 1 word/,
    },
    'an adaptor with three names': {
      text: withLine(sample, 27, ['X to D']),
      answers: [0, undefined],
      diagnostics: ['27:1 error adaptor-line'],
      says: /has 3 words/,
    },
    'an outlet of two words': {
      text: withLine(sample, 3, ['New Zealand']),
      answers: [undefined, 2],
      diagnostics: ['3:1 error outlet-line'],
    },
    'a name that is not UTF-8': {
      text: withLine(sample, 3, ['N\ufffd']),
      answers: [undefined, 2],
      diagnostics: ['3:1 error undecodable'],
    },
    'a file cut short': {
      text: lines('1/3/A/B'),
      answers: [undefined],
      diagnostics: ['2:1 error too-few'],
    },
    'a case at the limits': {
      text: lines(`1/${many(10_000, 'A')}/${many(10_000, 'B')}/${many(10_000, 'B A')}`),
      answers: [0],
      diagnostics: [
        '2:1 warning outlet-bound',
        '10003:1 warning laptop-bound',
        '20004:1 warning adaptor-bound',
      ],
    },
    'a count past the limit': {
      text: lines(`1/${many(10_001, 'A')}`),
      answers: [undefined],
      diagnostics: ['2:1 error limit'],
    },
    'a count of 10^20': {
      text: withLine(sample, 18, [10n ** 20n]),
      answers: [0, undefined],
      diagnostics: ['18:1 error wrong-count'],
      fixed: sample,
    },
    'a label above a list': {
      text: withLine(sample, 2, ['Outlets:', 3]),
      answers: [undefined, 2],
      diagnostics: ['2:1 error stray-line'],
      fixed: sample,
    },
    'a rule between cases': {
      text: withLine(sample, 13, ['---', 4]),
      answers: [0, undefined],
      diagnostics: ['13:1 error stray-line'],
      fixed: sample,
    },
    'a label between cases': {
      text: withLine(sample, 13, ['Case 2', 4]),
      answers: [0, undefined],
      diagnostics: ['13:1 error stray-line'],
      fixed: sample,
    },
    'a count with a full stop': {
      text: withLine(sample, 2, ['3.']),
      answers: [undefined, 2],
      diagnostics: ['2:1 error bad-count'],
      fixed: sample,
    },
    'a negative count': {
      text: withLine(sample, 6, ['-3']),
      answers: [undefined, 2],
      diagnostics: ['6:1 error bad-count'],
      fixed: sample,
    },
    'a count with a label': {
      text: withLine(sample, 10, ['2 adaptors']),
      answers: [undefined, 2],
      diagnostics: ['10:1 error bad-count'],
      fixed: sample,
    },
    'a heading below, which is no adaptor': {
      text: `${sample}Sample Output\n`,
      answers: [0, 2],
      diagnostics: ['28:1 warning leftover'],
      fixed: sample,
    },
    'no list of adaptors': {
      text: lines('2/1/A/1/B/1/A/1/B/1/A B'),
      answers: [undefined, 1],
      diagnostics: ['6:1 error no-count'],
      fixed: lines('2/1/A/1/B/0/1/A/1/B/1/A B'),
    },
    'a case that no one mend explains, between two that are whole': {
      text: lines('3/1/A/1/B/1/A B/2/A B/1/B/1/A B/1/A/1/A/1/A B'),
      answers: [1, undefined, 0],
      diagnostics: ['9:1 error outlet-line'],
    },
  });

  it('tells apart names that are nearly the same, short or long, plain or not', () => {
    const name = fc
      .tuple(
        fc.constantFrom('', 'zzzzz', 'zzzzzz', 'Zzzzzzz', 'z'.repeat(24)),
        fc.string({ unit: fc.constantFrom(...'yzZ0é_'), minLength: 1, maxLength: 3 }),
      )
      .map((parts) => parts.join(''));
    forAll(fc.array(name, { minLength: 1, maxLength: 200, size: 'max' }), (written) => {
      const analysis = new Analysis(laptops, lines(`1/${written.length}/${written.join('/')}/0/0`));
      const { names, outlets } = analysis.caseAt(0);
      assert.deepEqual(names, [...new Set(written)]);
      assert.deepEqual(
        outlets.map((type) => names[type]),
        written,
      );
      assert.equal(
        analysis.diagnostics.some(({ code }) => code === 'letter-case'),
        new Set(names.map((each) => each.toLowerCase())).size < names.length,
      );
    });
  });

  const uva = lines('2/2/0/1/3/a 0/b 2/c 2/2/2 1/0 1/3/7/8/9/2/d 7/e 5/2/5 8/8 9');
  for (const [form, text, countLines] of [
    ['assignment', sample, [2, 6, 10, 13, 18]],
    ['UVa', uva, [2, 5, 9, 12, 16]],
  ]) {
    it(`blames a slipped count alone, and keeps the other case, in the ${form} form`, () => {
      for (const [index, line] of countLines.entries()) {
        const right = Number(text.split('\n')[line - 1]);
        for (const wrong of [0, 1, 2, 3, 4, 5, 6, 7, 8, 40].filter((count) => count !== right)) {
          const slipped = withLine(text, line, [wrong]);
          const { diagnostics } = new Analysis(laptops, slipped);
          assert.deepEqual(placed(slipped, diagnostics), [`${line}:1 error wrong-count`], slipped);
          assert.equal(applyEdits(slipped, diagnostics[0].fixes[0].edits()), text);
          assert.deepEqual(
            answersOf(laptops, slipped),
            answersOf(laptops, text).with(index < 3 ? 0 : 1, undefined),
          );
        }
      }
    });
  }
});

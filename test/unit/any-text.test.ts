import assert from 'node:assert/strict';
import fc from 'fast-check';
import { Analysis } from '../../src/language/analysis';
import { decode } from '../../src/base/text/source';
import { validate } from '../../src/language/validate';
import { problemOfFile } from '../../src/problems/registry';
import { problems } from './support/built-in';
import { format, applyEdits, answersOf, forAll, lines } from './support/reading';
import { answerOf } from './support/solving';

const SAMPLE_ANSWERS = { peg: [2, 4, 12, 2, 2], laptops: [0, 2], tanoi: [2n] };

const SAVED_AS = {
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'lone CR': (text) => text.replaceAll('\n', '\r'),
  'no final newline': (text) => text.trimEnd(),
  'blank lines': (text) => `\n${text.replaceAll('\n', '\n \n\n')}`,
  'spaces, tabs and no-break spaces': (text) =>
    text.replaceAll(' ', '\u00a0\t').replaceAll('\n', ' \u00a0\n\t '),
  'a UTF-8 byte-order mark': (text) => `\ufeff${text}`,
  'UTF-16 LE': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'UTF-16 BE': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
};

const scraps = fc.constantFrom(
  ...[
    '\n',
    '\n',
    '\n',
    '\r',
    '\r\n',
    ' ',
    '\t',
    '\u00a0',
    ',',
    '0',
    '1',
    '2',
    '3',
    '7',
    '-1',
    '1.5',
    '+2',
  ],
  ...[
    'o',
    'O',
    '-',
    '\u2212',
    '\u2013',
    'oo-oo-oo-oo-',
    'A',
    'a',
    'NZ',
    'A B',
    'Input:',
    '\ufffd',
    '😀',
    '9'.repeat(20),
  ],
);

/** Mostly a sample with a few typos of the hand; sometimes scraps, or anything at all. */
function textsNear(sample) {
  const typo = fc.tuple(fc.nat(sample.length), fc.nat(4), fc.oneof(fc.constant(''), scraps));
  const slipped = fc
    .array(typo, { maxLength: 4 })
    .map((typos) =>
      typos.reduce(
        (text, [at, cut, scrap]) => text.slice(0, at) + scrap + text.slice(at + cut),
        sample,
      ),
    );
  const scrappy = fc.array(scraps, { maxLength: 30, size: 'max' }).map((parts) => parts.join(''));
  return fc.oneof(slipped, slipped, scrappy, fc.string({ unit: 'binary' }));
}

const RUNS = Number(process.env.PROPERTY_RUNS ?? 1500);

for (const problem of problems) {
  describe(`any ${problem.id} text`, () => {
    for (const [form, save] of Object.entries(SAVED_AS)) {
      it(`reads the same with ${form}, and is strictly valid only where the assignment allows it`, () => {
        const bytes = Buffer.from(save(problem.sample));
        const analysis = new Analysis(problem, decode(bytes));
        assert.deepEqual(analysis.diagnostics, []);
        assert.deepEqual(answersOf(problem, decode(bytes)), SAMPLE_ANSWERS[problem.id]);
        assert.equal(format(analysis), problem.sample);
        const isValid = validate(problem, bytes).violations.length === 0;
        assert.equal(isValid, problem.id === 'tanoi' && form === 'lone CR');
      });
    }

    it('is known by an upper-case extension', () => {
      assert.equal(problemOfFile(`IN.${problem.id.toUpperCase()}`), problem);
    });

    const texts = textsNear(problem.id === 'tanoi' ? lines('5/4/1/5/3/2') : problem.sample);

    it('never throws, keeps diagnostics inside the text, and explains each case without an answer', () => {
      forAll(
        texts,
        (text) => {
          const analysis = new Analysis(problem, text);
          const strict = validate(problem, Buffer.from(text));
          for (const [diagnostics, { length }] of [
            [analysis.diagnostics, text],
            [strict.violations, strict.text],
          ]) {
            assert.ok(
              diagnostics.every(({ start, end }) => start >= 0 && start <= end && end <= length),
            );
          }
          answersOf(problem, text).forEach((answer, index) => {
            if (answer === undefined) assert.ok(analysis.errors > 0);
            else assert.equal(answerOf(problem, analysis.caseAt(index)), answer);
          });
        },
        RUNS,
      );
    });

    it('keeps its answers and its words when formatted, and is then left alone', () => {
      forAll(
        texts,
        (text) => {
          const formatted = format(new Analysis(problem, text));
          assert.deepEqual(answersOf(problem, formatted), answersOf(problem, text));
          assert.equal(
            formatted.replace(/[\s,\u0085\u200b\u2060]/g, ''),
            text.replace(/[\s,\u0085\u200b\u2060]/g, ''),
          );
          assert.equal(format(new Analysis(problem, formatted)), formatted);
        },
        RUNS,
      );
    });

    it('loses a diagnostic to each of its quick fixes', () => {
      let fixed = 0;
      forAll(
        texts,
        (text) => {
          for (const diagnostic of new Analysis(problem, text).diagnostics) {
            const titles = diagnostic.fixes.map(({ title }) => title);
            assert.deepEqual(titles, [...new Set(titles)]);
            for (const fix of diagnostic.fixes) {
              const edits = fix.edits().toSorted((a, b) => a.start - b.start);
              assert.ok(edits.every(({ start }, at) => start >= (edits[at - 1]?.end ?? 0)));
              const mended = applyEdits(text, edits);
              assert.notEqual(mended, text, fix.title);
              // Its place is where the edits have moved it to, so that it cannot hide by moving.
              const before = edits.filter(({ end }) => end < diagnostic.start);
              const place = diagnostic.start + applyEdits(text, before).length - text.length;
              const isGone = edits.some(
                ({ start, end }) => start < diagnostic.start && diagnostic.start < end,
              );
              const isSame = ({ start, message }) =>
                !isGone && start === place && message === diagnostic.message;
              const { diagnostics } = new Analysis(problem, mended);
              assert.ok(!diagnostics.some(isSame), `${fix.title}: ${diagnostic.message}`);
              fixed++;
            }
          }
        },
        RUNS,
      );
      assert.ok(fixed > RUNS / 10);
    });

    it('is strictly valid only if it is tidy and needs no warning', () => {
      assert.deepEqual(validate(problem, Buffer.from(problem.sample)).violations, []);
      forAll(
        texts,
        (text) => {
          if (validate(problem, Buffer.from(text)).violations.length > 0) return;
          const analysis = new Analysis(problem, text);
          assert.ok(analysis.diagnostics.every(({ severity }) => severity === 'note'));
          assert.equal(format(analysis), text.replaceAll('\r', '\n'));
        },
        RUNS,
      );
    });
  });
}

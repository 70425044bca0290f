import assert from 'node:assert/strict';
import fs from 'node:fs';
import { Analysis } from '../../src/language/analysis';
import { preferredFix } from '../../src/base/text/diagnostics';
import { LineIndex } from '../../src/base/text/lines';
import { problem as laptops } from '../../src/problems/laptops/problem';
import { problem as peg } from '../../src/problems/peg/problem';
import { problem as tanoi } from '../../src/problems/tanoi/problem';
import { answersOf, applyEdits, forAll, lines, placed } from './support/reading';
import { slipsIn, validFiles, withTypos } from './support/typos';

const RUNS = Number(process.env.PROPERTY_RUNS ?? 1500);

const withLines = (text, line, cut, ...added) =>
  text
    .split('\n')
    .toSpliced(line - 1, cut, ...added)
    .join('\n');

/** Applies preferred fixes for as long as there are any. */
function mended(problem, text) {
  for (let round = 0; round < 50; round++) {
    const fix = new Analysis(problem, text).diagnostics.map(preferredFix).find(Boolean);
    if (!fix) return text;
    text = applyEdits(text, fix.edits());
  }
  assert.fail('The fixes never end.');
}

const diagnosticsOf = (problem, text) => placed(text, new Analysis(problem, text).diagnostics);

/** What each fix that is offered makes of a text, with `/` for a line break. */
function offers(problem, text) {
  const fixes = new Analysis(problem, text).diagnostics.flatMap(({ fixes }) => fixes);
  return fixes.map((fix) => applyEdits(text, fix.edits()).trim().replaceAll('\n', '/'));
}

describe('mending typos', () => {
  const { sample } = laptops;

  it('blames both counts when an outlet and a laptop were added', () => {
    const text = withLines(withLines(sample, 24, 0, 'A'), 18, 0, 'B');
    assert.deepEqual(diagnosticsOf(laptops, text), [
      '13:1 error wrong-count',
      '19:1 error wrong-count',
    ]);
    // Once the first is mended, the doubled laptop B could be the one slip that is left.
    const half = mended(laptops, text);
    const [{ fixes }] = new Analysis(laptops, half).diagnostics;
    const whole = applyEdits(half, fixes[0].edits());
    assert.deepEqual(answersOf(laptops, whole), [0, 1]);
    assert.equal(new Analysis(laptops, whole).caseAt(1).plugs.length, 6);
  });

  for (const [typo, text, blamed] of [
    ['a count written as x5', withLines(sample, 18, 1, 'x5'), '18:1 error bad-count'],
    ['a word among the adaptors', withLines(sample, 26, 0, 'q'), '26:1 error stray-line'],
    ['two outlets on a line', withLines(sample, 14, 2, 'A B'), '14:1 error outlet-line'],
    ['a number of cases written as 2x', withLines(sample, 1, 1, '2x'), '1:1 error bad-count'],
  ]) {
    it(`gets the laptops sample back after ${typo}`, () => {
      assert.deepEqual(diagnosticsOf(laptops, text), [blamed]);
      assert.equal(mended(laptops, text), sample);
    });
  }

  const oneCase = '4/A/B/C/D/5/B/C/B/B/X/3/B X/X A/X D';
  const twelveOf = (written) => lines([12, ...Array(12).fill(written)].join('/'));
  for (const [habit, written] of Object.entries({
    'a count that is one too low': oneCase.replace('/3/', '/2/'),
    'a count that is one too high': oneCase.replace('4/', '5/'),
    'no count of adaptors': oneCase.replace('/3/', '/'),
    'a comment above each list': oneCase.replace(/\d/g, '# list/$&'),
    'counts that say what they count':
      '4 outlets/A/B/C/D/5 laptops/B/C/B/B/X/3 adaptors/B X/X A/X D',
    'each list on one line': '4/A B C D/5/B C B B X/3/B X X A X D',
  })) {
    it(`mends twelve cases that all have ${habit}`, () => {
      assert.equal(mended(laptops, twelveOf(written)), twelveOf(oneCase));
    });
  }

  describe('in lists of hundreds', () => {
    const list = (length, item) => [length, ...Array.from({ length }, (_, at) => item(at))];
    const name = (number) => `T${number}`.replace(/\d/g, (digit) => 'abcdefghij'[digit]);
    const large = [
      ...list(300, (at) => name(at % 90)),
      ...list(200, (at) => name(at % 70)),
      ...list(400, (at) => `${name(at % 80)} ${name(at % 50)}`),
    ];
    const valid = `${[20, ...Array(20).fill(large).flat()].join('\n')}\n`;

    for (const [typo, line, cut, written, code] of [
      ['a count that is far too low', 2, 1, '30', 'wrong-count'],
      ['a count that is far too high', 303, 1, '2000', 'wrong-count'],
      ['a count that reads as a name', 303, 1, 'x200', 'bad-count'],
      ['a comment in the middle', 700, 0, '# note', 'stray-line'],
    ]) {
      it(`finds ${typo}`, () => {
        const text = withLines(valid, line, cut, written);
        assert.deepEqual(diagnosticsOf(laptops, text), [`${line}:1 error ${code}`]);
        assert.equal(mended(laptops, text), valid);
      });
    }

    it('finds the same typo in each of twenty cases', () => {
      const blamed = Array.from({ length: 20 }, (_, at) => 303 + at * large.length);
      assert.deepEqual(
        diagnosticsOf(laptops, valid.replaceAll('\n200\n', '\n199\n')),
        blamed.map((line) => `${line}:1 error wrong-count`),
      );
    });
  });

  it('prefers nothing where a word may be the count or a name', () => {
    const text = withLines(sample, 18, 1, 'five');
    assert.equal(mended(laptops, text), text);
    assert.ok(offers(laptops, text).includes(sample.trim().replaceAll('\n', '/')));
  });

  it('says so when a laptop of only one case seems to have a device name', () => {
    const text = lines('2/1/A/1/A/1/B C/1/NZ/1/NZ 2/1/B C');
    assert.deepEqual(diagnosticsOf(laptops, text), ['11:1 warning mixed-forms']);
    assert.deepEqual(diagnosticsOf(laptops, lines('2/1/A/1/a A/1/B C/1/NZ/1/b NZ/1/B C')), []);
  });

  it('keeps the boards between a count that is too low and a stray last line', () => {
    assert.equal(mended(peg, `${withLines(peg.sample, 1, 1, '3')}x\n`), peg.sample);
  });

  it('offers a peg and a hole for a wrong character, and drops one that is too many', () => {
    assert.deepEqual(offers(peg, lines('1/ooxoo-----oo')), ['1/ooooo-----oo', '1/oo-oo-----oo']);
    assert.equal(mended(peg, lines('1/ooxoo-----oo')), lines('1/ooxoo-----oo'));
    assert.equal(mended(peg, lines('1/ooxooo-----oo')), lines('1/ooooo-----oo'));
    assert.equal(mended(peg, lines('1/Board one: ooooo-----oo')), lines('1/ooooo-----oo'));
  });

  for (const [text, right] of [
    ['3x/3/1/2', '3/3/1/2'],
    ['4/3/1/x/2/4', '4/3/1/2/4'],
    ['3/2;3;1', '3/2/3/1'],
    ['2/2/1/x/3', '3/2/1/3'],
  ]) {
    it(`mends the stack ${text}`, () => assert.equal(mended(tanoi, lines(text)), lines(right)));
  }

  for (const [text, ...each] of [
    ['5/3/1/3/4/4', '5/3/1/2/4/4', '5/3/1/5/4/4', '5/3/1/3/4/2', '5/3/1/3/4/5'],
    ['5/3/1/3/4', '4/3/1/3/4', '5/3/1/2/4', '5/3/1/3/4/5'],
    ['4/2/3/1', '3/2/3/1', '4/4/2/3/1', '4/2/3/1/4'],
  ]) {
    it(`offers each reading of ${text}, and prefers none`, () => {
      const offered = offers(tanoi, lines(text));
      assert.deepEqual(
        each.filter((reading) => !offered.includes(reading)),
        [],
        offered.join(' '),
      );
      assert.equal(mended(tanoi, lines(text)), lines(text));
    });
  }

  const stack = fs.readFileSync('examples/ten-disks.tanoi', 'utf8');
  for (const [problem, valid, line, cut, written, blamed] of [
    [laptops, sample, 8, 0, 'x', '6:1 error wrong-count'],
    [laptops, sample, 4, 1, 'British x', '4:1 error outlet-line'],
    [laptops, sample, 8, 1, 'British x', '8:1 warning mixed-forms'],
    [laptops, sample, 11, 1, 'NZ American x', '11:1 error adaptor-line'],
    [tanoi, stack, 1, 1, '10 x', '1:1 error bad-count'],
  ])
    it(`offers the ${problem.id} file back after "${written}" on line ${line}`, () => {
      const text = withLines(valid, line, cut, written);
      assert.deepEqual(diagnosticsOf(problem, text), [blamed]);
      assert.ok(offers(problem, text).includes(valid.trim().replaceAll('\n', '/')));
      assert.ok([text, valid].includes(mended(problem, text)));
    });

  for (const problem of [peg, laptops, tanoi])
    it(`${problem.id}: after one slip, some fix restores the file, and a preferred one always does`, () => {
      const check = (file) => {
        const valid = lines(file.map(({ text }) => text).join('/'));
        for (const { kind, text } of slipsIn(file)) {
          const diagnostics = new Analysis(problem, text).diagnostics.filter(
            ({ severity }) => severity !== 'note',
          );
          // Some slips give another input that is read without complaint.
          if (diagnostics.length === 0) continue;
          const restores = (fix) => applyEdits(text, fix.edits()) === valid;
          const said = `${kind}: ${text.replaceAll('\n', '/')}`;
          assert.ok(
            diagnostics.flatMap(({ fixes }) => fixes).some(restores),
            `not offered after ${said}`,
          );
          assert.ok(
            diagnostics.map(preferredFix).every((fix) => !fix || restores(fix)),
            `wrongly preferred after ${said}`,
          );
        }
      };
      forAll(validFiles[problem.id], check, RUNS / 150);
    });

  for (const problem of [peg, laptops, tanoi]) {
    it(`${problem.id}: after one or two typos, the file comes back, is offered, or has a typo marked`, () => {
      let restored = 0;
      forAll(
        validFiles[problem.id].chain(withTypos),
        ({ valid, slipped, slipLines }) => {
          const text = mended(problem, slipped);
          const { diagnostics } = new Analysis(problem, text);
          if (diagnostics.length === 0) {
            restored++;
            return assert.deepEqual(answersOf(problem, text), answersOf(problem, valid));
          }
          if (offers(problem, text).includes(valid.trim().replaceAll('\n', '/'))) return;
          // A fix of the other typo may have moved this one by a line.
          const leeway = text === slipped ? 0 : 1;
          const marked = diagnostics.flatMap(({ start, end }) => {
            const { line } = new LineIndex(text).positionAt(start);
            // The place of a missing count is between two lines.
            return start === end ? [line - 1, line] : line;
          });
          // What is left over runs to the end of the text.
          const leftover = diagnostics.find(({ code }) => code === 'leftover');
          const isLeftOver = (line) =>
            leftover && line > new LineIndex(text).positionAt(leftover.start).line;
          const isMarked = (line) =>
            isLeftOver(line) || marked.some((each) => Math.abs(each - line) <= leeway);
          assert.ok(slipLines.some(isMarked), `${slipLines} are not among ${marked} in ${text}`);
        },
        RUNS,
      );
      assert.ok(restored > RUNS / 2, `only ${restored} of ${RUNS} files were restored`);
    });
  }
});

import assert from 'node:assert/strict';
import fc from 'fast-check';
import { LineIndex } from '../../src/base/text/lines';
import { SourceText } from '../../src/base/text/source';
import { finish } from '../../src/base/work';
import { Versions } from '../../src/language/api';
import { problemById } from '../../src/problems/registry';
import { problems } from './support/built-in';
import { applyEdits, forAll, lines } from './support/reading';

const repeated = (times, body, cases) => `${times * cases}\n${body.repeat(times)}`;
const bodyOf = (id) => problemById(id).sample.replace(/^.*\n/, '');
/** Long enough to be taken over after an edit. */
const longCase = (last) => lines(`40/${'Europe/'.repeat(40)}2/NZ/${last}/1/NZ Europe`);
const STARTS = {
  peg: [
    repeated(40, bodyOf('peg'), 5),
    repeated(20, 'oo-oo-oo-oo-\r\n', 1),
    repeated(4, `${'oo-'.repeat(70)}\n`, 1),
  ],
  laptops: [
    repeated(5, bodyOf('laptops'), 2),
    repeated(8, lines('1/A/1/a B/1/B A'), 1),
    repeated(3, longCase('UK') + longCase('NZ'), 2),
    repeated(2, longCase('UK') + longCase('NZ') + longCase('my UK'), 3),
  ],
  tanoi: [lines('6/4/1/6/5/3/2')],
};

const scrap = fc.constantFrom(
  ...['', '', '\n', '\r', ' ', 'o', '-', 'O', 'x', 'é', '\u00a0', '1', '2', 'nz', 'A B\n'],
  ...['oo-oo-oo-oo-\n', lines('1/A/1/A/1/A B'), '# note\n'],
);
const change = fc.tuple(fc.nat(), fc.constantFrom(0, 0, 1, 1, 2, 13, 40), scrap);
/** Each edit has one cursor or several, and may be overtaken before it is read. */
const edits = fc.array(fc.tuple(fc.array(change, { minLength: 1, maxLength: 3 }), fc.nat(3)), {
  maxLength: 8,
  size: 'max',
});

/** Fits changes to a text, and returns them with the text that they leave. */
function applied(text, changes) {
  const fitted = changes
    .map(([at, cut, added]) => {
      const start = at % (text.length + 1);
      return { start, end: Math.min(text.length, start + cut), text: added };
    })
    .sort((a, b) => a.start - b.start)
    .filter(({ start }, at, all) => all.slice(0, at).every(({ end }) => end <= start));
  return [applyEdits(text, fitted), fitted];
}

function allOf(document) {
  const { analysis } = document;
  const { cases, diagnostics } = analysis;
  return {
    text: analysis.text,
    summary: document.summary(),
    outline: finish(document.outline(Infinity)),
    answers: Array.from({ length: cases.length }, (_, index) => cases.answer(index)),
    fixes: diagnostics.flatMap(({ fixes }) => fixes.map(({ edits }) => edits())),
  };
}

function fresh(problem, text, versions = new Versions()) {
  versions.append(0, text);
  return finish(versions.read(0, problem));
}

describe('reading after an edit', () => {
  for (const problem of problems) {
    it(`${problem.id}: any sequence of edits gives what a fresh read gives`, () => {
      forAll(
        fc.tuple(fc.constantFrom(...STARTS[problem.id]), edits),
        ([text, steps]) => {
          const versions = new Versions();
          allOf(fresh(problem, text, versions));
          steps.forEach(([changes, luck], base) => {
            let fitted;
            [text, fitted] = applied(text, changes);
            versions.derive(base + 1, base, fitted);
            versions.release(base);
            if (luck === 0) return;
            const document = finish(versions.read(base + 1, problem));
            assert.deepEqual(allOf(document), allOf(fresh(problem, text)));
          });
        },
        Number(process.env.PROPERTY_RUNS ?? 50),
      );
    });
  }

  it('parses only the long cases around an edit, and the last', () => {
    let parsed = 0;
    const laptops = problemById('laptops');
    const reader = (context) => {
      const cases = laptops.format.reader(context);
      const readCase = cases.readCase.bind(cases);
      cases.readCase = (owed) => (parsed++, readCase(owed));
      return cases;
    };
    const counting = { ...laptops, format: { ...laptops.format, reader } };
    const versions = new Versions();
    const text = repeated(100, longCase('UK'), 1);
    fresh(counting, text, versions);
    assert.ok(parsed >= 100);

    parsed = 0;
    const start = text.indexOf('UK', text.length / 2);
    versions.derive(1, 0, [{ start, end: start + 2, text: 'Europe' }]);
    const { cases } = finish(versions.read(1, counting)).analysis;
    assert.deepEqual(
      [49, 50, 51].map((index) => cases.answer(index)),
      [1, 0, 1],
    );
    assert.ok(parsed <= 6, `${parsed} cases were parsed`);
  });

  it('reads again only the run of boards that an edit is in', () => {
    let read = 0;
    const peg = problemById('peg');
    const reader = (context) => {
      const boards = peg.format.reader(context);
      const evenRunAt = boards.evenRunAt.bind(boards);
      boards.evenRunAt = (...place) => {
        const run = evenRunAt(...place);
        read += run?.answers.length ?? 0;
        return run;
      };
      return boards;
    };
    const counting = { ...peg, format: { ...peg.format, reader } };
    const versions = new Versions();
    const text = repeated(300_000, 'oo----------\n', 1);
    fresh(counting, text, versions);

    read = 0;
    const start = text.length - 13 * 150_000;
    versions.derive(1, 0, [{ start, end: start + 2, text: '--' }]);
    const { cases } = finish(versions.read(1, counting)).analysis;
    assert.deepEqual(
      [149_999, 150_000, 299_998].map((index) => cases.answer(index)),
      [1, 0, 1],
    );
    assert.ok(read < 40_000, `${read} boards were read`);
  });

  it('keeps count of the lines of a long text', () => {
    const start = 'some words\r\nmore\n\rend '.repeat(3000);
    forAll(
      edits,
      (steps) => {
        let [text, source] = [start, SourceText.of(start)];
        let index = new LineIndex(source);
        for (const [changes] of steps) {
          index.positionAt(text.length);
          let fitted;
          [text, fitted] = applied(text, changes);
          source = source.edited(fitted);
          index = index.after(source, fitted[0].start);
          assert.equal(index.positionAt(text.length).line, text.split(/\r\n?|\n/).length);
        }
      },
      40,
    );
  });
});

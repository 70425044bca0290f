import assert from 'node:assert/strict';
import fc from 'fast-check';
import { Versions } from '../../src/language/api';
import { LineIndex } from '../../src/base/text/lines';
import { PieceTable } from '../../src/base/text/piece-table';
import { SourceText } from '../../src/base/text/source';
import { finish } from '../../src/base/work';
import { problemById } from '../../src/problems/registry';
import { problems } from './support/built-in';
import { forAll, lines } from './support/reading';

const repeated = (times, body, cases) => `${times * cases}\n${body.repeat(times)}`;
const bodyOf = (id) => problemById(id).sample.replace(/^.*\n/, '');
const STARTS = {
  peg: [repeated(40, bodyOf('peg'), 5), repeated(20, 'oo-oo-oo-oo-\r\n', 1)],
  laptops: [repeated(5, bodyOf('laptops'), 2), repeated(8, lines('1/A/1/a B/1/B A'), 1)],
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
  const fitted = changes.map(([at, cut, added]) => {
    const start = at % (text.length + 1);
    const edit = { start, end: Math.min(text.length, start + cut), text: added };
    text = text.slice(0, start) + added + text.slice(edit.end);
    return edit;
  });
  return [text, fitted];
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
        Number(process.env.PROPERTY_RUNS ?? 200),
      );
    });
  }

  it('reads only the cases around each of many cursors', () => {
    let read = 0;
    const peg = problemById('peg');
    const reader = (context) => {
      const boards = peg.format.reader(context);
      const readCase = boards.readCase.bind(boards);
      const evenRunAt = boards.evenRunAt.bind(boards);
      boards.readCase = (owed) => (read++, readCase(owed));
      boards.evenRunAt = (start, most) => {
        const run = evenRunAt(start, most);
        read += run?.answers.length ?? 0;
        return run;
      };
      return boards;
    };
    const counting = { ...peg, format: { ...peg.format, reader } };
    const versions = new Versions();
    fresh(counting, repeated(100_000, 'oo----------\n', 1), versions);
    assert.ok(read >= 100_000);

    read = 0;
    const boardAt = (index) => '100000\n'.length + 13 * index;
    const cursors = [90_000, 50_000, 10].map(boardAt);
    versions.derive(
      1,
      0,
      cursors.map((start) => ({ start, end: start + 4, text: 'o--o' })),
    );
    const { cases } = finish(versions.read(1, counting)).analysis;
    assert.deepEqual(
      [9, 10, 11, 50_000, 90_000, 99_999].map((index) => cases.answer(index)),
      [1, 2, 1, 2, 2, 1],
    );
    assert.ok(read < 500, `${read} boards were read`);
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
          const pieces = PieceTable.of(source).edited(fitted);
          const unchanged = pieces.unchangedSince(source);
          source = pieces.toSource();
          index = index.after(source, unchanged);
          assert.equal(index.positionAt(text.length).line, text.split(/\r\n?|\n/).length);
        }
      },
      40,
    );
  });
});

import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { times } from '../../../src/base/lists';
import { readLayout } from '../../../src/judge/assignment/layout';
import { chartedInput, shrinkingOf } from '../../../src/judge/assignment/picture';

const rowsOf = (row) => `INT(1, 10^6, n) SPACE INT(0, 10^6, m) NEWLINE REP(m) ${row} NEWLINE END`;
const FORMATS = {
  list: 'INT(1, 10^6, n) NEWLINE REP(n, SPACE) INT(-10^9, 10^9, a) END NEWLINE',
  grid: 'INT(1, 999, h) SPACE INT(1, 999, w) NEWLINE REP(h) REP(w) REGEX("[.#]", c) END NEWLINE END',
  rows: 'INT(1, 999, h) NEWLINE REP(h) REGEX("[a-z.#]+", s) NEWLINE END',
  edges: rowsOf('INT(1, n, a) SPACE INT(1, n, b) SPACE INT(0, 99, w)'),
  arcs: rowsOf('INT(1, n, from) SPACE INT(1, n, to)'),
  points: rowsOf('INT(1, n, x) SPACE INT(1, n, y)'),
  ranges: rowsOf('INT(1, n, l) SPACE INT(l, n, r)'),
  parents: 'INT(2, 99, n) NEWLINE REP(n - 1, SPACE) INT(1, n, p) END NEWLINE',
  people: rowsOf('REGEX("[a-z]+", name) SPACE INT(0, 99, age)'),
  cases:
    'INT(1, 99, t) NEWLINE REP(t) INT(1, 9, n) NEWLINE REP(n, SPACE) INT(0, 9, a) END NEWLINE END',
};

describe('the picture of an assignment’s input', () => {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), 'stepwise-charts-'));
  after(() => fs.rmSync(root, { recursive: true }));

  function layoutOf(files) {
    const folder = fs.mkdtempSync(path.join(root, 'made-up-'));
    for (const [name, content] of Object.entries(files))
      fs.writeFileSync(path.join(folder, name), content);
    return readLayout(folder);
  }
  const pictureOf = (files, text) => chartedInput(layoutOf(files), text);
  const inputOf = (format, text) => pictureOf({ 'input.ctd': FORMATS[format] }, text);
  const chartOf = (format, text) => inputOf(format, text).cases[0].series[0].charts[0];
  const textsOf = (text, spans) => spans.map(({ start, end }) => text.slice(start, end));

  for (const [format, text, kind] of [
    ['list', '3\n5 -1 7\n', 'bars'],
    ['grid', '2 2\n.#\n#.\n', 'grid'],
    ['rows', '2\n.#\n#.\n', 'grid'],
    ['rows', '2\none\nthree\n', 'table'],
    ['edges', '3 3\n1 2 5\n2 3 6\n1 3 7\n', 'graph'],
    ['edges', '3 2\n1 2 5\n2 3 6\n', 'tree'],
    ['arcs', '3 2\n1 2\n2 3\n', 'directed'],
    ['points', '3 2\n1 2\n2 3\n', 'points'],
    ['ranges', '3 2\n1 2\n2 3\n', 'intervals'],
    ['parents', '4\n1 1 3\n', 'tree'],
    ['people', '1 2\nab 20\ncd 30\n', 'table'],
  ]) {
    it(`draws ${format} such as ${JSON.stringify(text)} as ${kind}`, () =>
      assert.equal(chartOf(format, text).kind, kind));
  }

  it('takes a graph for directed where an edge is listed both ways, or a comment says so', () => {
    assert.equal(chartOf('edges', '3 3\n1 2 5\n2 1 6\n1 3 7\n').kind, 'directed');
    const kindWith = (comment) =>
      pictureOf({ 'input.ctd': `# ${comment}\n${FORMATS.edges}` }, '3 3\n1 2 5\n2 3 6\n1 3 7\n')
        .cases[0].series[0].charts[0].kind;
    assert.deepEqual(['one-way roads', 'an undirected graph'].map(kindWith), ['directed', 'graph']);
  });

  it('says what each chart is', () => {
    const inputs = [
      ['edges', '3 2\n1 2 5\n2 3 6\n'],
      ['arcs', '3 2\n1 2\n2 3\n'],
      ['list', '3\n5 -1 7\n'],
      ['rows', '2\n.#.\n#..\n'],
      ['ranges', '3 2\n1 2\n2 3\n'],
    ];
    assert.deepEqual(
      inputs.map(([format, text]) => chartOf(format, text).title),
      [
        'A tree of 3 nodes, labelled with w',
        'A directed graph of 3 nodes and 2 edges',
        '3 values of a',
        'A grid of 2 rows and 3 columns',
        '2 intervals from l to r',
      ],
    );
  });

  it('gives one or two numbers as they are, with no chart', () => {
    const [{ values, series }] = inputOf('list', '2\n5 -1\n').cases;
    assert.deepEqual([values.map(({ text }) => text), series], [['n = 2', 'a = 5', 'a = -1'], []]);
  });

  it('numbers bars as the format names their values, and otherwise from 1', () => {
    const format = 'REPI(i, 3, SPACE) INT(0, 9, a[i]) END NEWLINE';
    const [named] = pictureOf({ 'input.ctd': format }, '5 7 9\n').cases;
    const labelsOf = ({ bars }) => bars.map(({ index, title }) => `${index}: ${title}`);
    assert.deepEqual(labelsOf(named.series[0].charts[0]), [
      '0: a[0] = 5',
      '1: a[1] = 7',
      '2: a[2] = 9',
    ]);
    assert.deepEqual(labelsOf(chartOf('list', '3\n5 7 9\n')), ['1: a = 5', '2: a = 7', '3: a = 9']);
  });

  it("reads a format that uses its package's constants", () => {
    const files = {
      'input.ctd': 'INT(1, {{most}}, n) NEWLINE',
      'problem.yaml': 'constants: {most: 9}',
    };
    assert.match(pictureOf(files, '10\n').error.message, /from 1 to 9/);
  });

  it('keeps weights, and vertices that have no edge', () => {
    const { kind, vertices, edges } = chartOf('edges', '4 2\n1 2 5\n2 4 6\n');
    assert.deepEqual(
      [kind, vertices.map(({ text }) => text).sort()],
      ['graph', ['1', '2', '3', '4']],
    );
    assert.deepEqual(
      edges.map(({ from, to, text }) => [vertices[from].text, vertices[to].text, text].join()),
      ['1,2,5', '2,4,6'],
    );
  });

  it('puts a round number of values into a bar', () => {
    const { bars, note } = chartOf('list', `1001\n${times(1001, (at) => at).join(' ')}\n`);
    assert.equal(note, 'a bar spans 10 values');
    assert.deepEqual(
      [bars[0].title, bars.at(-1).title],
      ['Values 1 to 10: from 0 to 9', 'Values 1,001 to 1,001: from 1000 to 1000'],
    );
  });

  it('points at the text as it was saved, whatever its line ends and spaces', () => {
    const text = '\ufeff3 \r\n  5  -1\t7 \r\n\r\n';
    assert.deepEqual(textsOf(text, chartOf('list', text).bars), ['5', '-1', '7']);
  });

  it('draws each case apart, and what comes before an error', () => {
    const { cases, error } = inputOf('cases', '3\n3\n4 4 4\n3\n5 6 7\n2\n7 x\n');
    assert.deepEqual(
      cases.slice(0, 2).map(({ series }) => series[0].charts[0].bars.map(({ low }) => low)),
      [
        [4, 4, 4],
        [5, 6, 7],
      ],
    );
    assert.match(`${error.from.line}: ${error.message}`, /^7: Expected a/);
  });

  it('drafts a format where there is none, even for an input unlike the tests', () => {
    const files = { 'sample.in': '4 4\n1 2\n2 3\n3 4\n1 4\n', 'sample.ans': '1\n' };
    const kinds = ['30 3\n1 30\n2 30\n1 2\n', '3\n5 6 7\n'].map(
      (text) => pictureOf(files, text).cases[0].series[0].charts[0].kind,
    );
    assert.deepEqual(kinds, ['graph', 'bars']);
  });

  it('stays small at 100,000 values, says so, and loses no extreme', () => {
    const values = times(100_000, (at) => (at === 54_321 ? 10 ** 9 : at % 7));
    const path = times(33_333, (at) => `${at + 1} ${at + 2} 1\n`).join('');
    const charts = [
      chartOf('list', `100000\n${values.join(' ')}\n`),
      chartOf('edges', `33334 33333\n${path}`),
      chartOf('grid', `316 316\n${`${'.#'.repeat(158)}\n`.repeat(316)}`),
    ];
    assert.equal(Math.max(...charts[0].bars.map(({ high }) => high)), 10 ** 9);
    for (const chart of charts)
      assert.ok(chart.note && JSON.stringify(chart).length < 200_000, chart.kind);
  });

  it('steps through the shrinking, and ends on the difference from the nearest input that passes', () => {
    for (const [format, input, nearestPassing, changes] of [
      ['list', '3\n5 -10 7\n', '2\n5 7\n', [['3', '-10'], ['2']]],
      ['list', '2\n5 10\n', '2\n5 11\n', [['10'], ['11']]],
      ['rows', '2\n..#\n...\n', '2\n...\n...\n', [['#'], ['.']]],
    ]) {
      const counterexample = { input, steps: [input, input], nearestPassing };
      const { stages, smallest } = shrinkingOf(
        layoutOf({ 'input.ctd': FORMATS[format] }),
        counterexample,
        'a.py',
      );
      assert.deepEqual([stages.length, smallest], [4, 2]);
      assert.deepEqual(
        [input, nearestPassing].map((text, side) =>
          textsOf(text, stages[3].inputs[side].changes).map((each) => each.trim()),
        ),
        changes,
      );
    }
  });
});

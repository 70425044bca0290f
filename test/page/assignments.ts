// Made-up assignments, with an input for each kind of chart.
import fs from 'node:fs';
import path from 'node:path';
import { times } from '../../src/base/lists';
import { readLayout } from '../../src/judge/assignment/layout';
import { chartedInput, shrinkingOf } from '../../src/judge/assignment/picture';
import { findingsOfFailure } from '../../src/viewer/session/findings';
import { addressOf } from './browser';
import { folder, written } from './support';

const LIST = 'INT(1, 10^6, n) NEWLINE REP(n, SPACE) INT(-10^9, 10^9, a) END NEWLINE';
const listOf = (values) => `${values.length}\n${values.join(' ')}\n`;
const rowsOf = (row, n, rows) => ({
  format: `INT(1, 99, n) SPACE INT(0, 99, m) NEWLINE REP(m) ${row} NEWLINE END`,
  text: [`${n} ${rows.length}`, ...rows, ''].join('\n'),
});
const EDGE = 'INT(1, n, u) SPACE INT(1, n, v) SPACE INT(0, 999, w)';

export const INPUTS = {
  bars: { format: LIST, text: listOf([31, -4, 150, -19, 2, 0, 65]) },
  lists: {
    format: `${LIST} ${LIST.replaceAll('n)', 'm)').replace('(n,', '(m,').replace('a)', 'b)')}`,
    text: listOf([3, 1, 2]) + listOf([5, 4, 9, 6]),
  },
  summary: { format: LIST, text: listOf(times(100_000, (at) => ((at * 7919) % 10_007) * at)) },
  grid: rowsOf('REGEX("[.#SE]+", row)', 6, ['S..#..', '.#.#.#', '.#...E']),
  graph: rowsOf(EDGE, 6, [
    '1 2 7',
    '1 3 9',
    '1 6 14',
    '2 3 10',
    '2 4 15',
    '3 4 11',
    '4 5 6',
    '5 4 120',
    '6 6 1',
  ]),
  tree: rowsOf(
    EDGE,
    7,
    times(6, (at) => `${1 + (at >> 1)} ${at + 2} ${17 * at}`),
  ),
  fifteen: rowsOf(
    EDGE,
    15,
    times(
      20,
      (at) => `${1 + (at % 15)} ${1 + ((at < 15 ? at + 1 : 3 * at + 2) % 15)} ${(at * 37) % 90}`,
    ),
  ),
  directed: rowsOf(
    'INT(1, n, from) SPACE INT(1, n, to)',
    15,
    times(18, (at) => `${1 + (at % 15)} ${1 + ((2 * at + 1 + (at >> 3)) % 15)}`),
  ),
  star: rowsOf(
    EDGE,
    15,
    times(14, (at) => `1 ${at + 2} ${at}`),
  ),
  path: rowsOf(
    EDGE,
    15,
    times(14, (at) => `${at + 1} ${at + 2} ${at}`),
  ),
  points: rowsOf('INT(0, n, x) SPACE INT(0, n, y)', 40, ['0 3', '12 40', '25 8', '31 22']),
  intervals: rowsOf('INT(1, n, l) SPACE INT(l, n, r)', 30, ['2 18', '15 19', '6 6', '21 30']),
  table: rowsOf('REGEX("[^ \\n]+", name) SPACE INT(0, n, age)', 99, ['Aroha 19', 'Wiremu 23']),
};

export const COUNTEREXAMPLE = {
  format: LIST,
  text: listOf([4, -1, 2]),
  counterexample: {
    input: listOf([4, -1, 2]),
    steps: [listOf(times(300, (at) => (at % 11) - 4)), listOf([3, 4, -1, 2, -6, 1])],
    nearestPassing: listOf([4, 0, 2]),
    result: {
      verdict: 'wrong answer',
      message: 'Line 1: expected 5, got 6.',
      expectedOutput: '5\n',
      actualOutput: '6\n',
    },
    diagnosis: {
      id: 'negative',
      message: 'Your program failed only on inputs that hold a negative value.',
      evidence: 'It failed on 8 such inputs, and passed all 30 of the others.',
    },
  },
};

/** The folder of an assignment that has only a format. */
export function assignmentOf(name, format) {
  fs.mkdirSync(path.join(folder, name), { recursive: true });
  return path.dirname(written(path.join(name, 'input.ctd'), format));
}

export function drawnPage(name, input) {
  return addressOf(pageInputOf(name, input));
}

/** As marking writes a counterexample into a page. */
export function pageInputOf(name, { format, text, counterexample = undefined }) {
  const layout = readLayout(assignmentOf(name, format));
  const findings = counterexample && {
    ...findingsOfFailure('student.py', counterexample),
    recordings: [{ name: 'shrinking', data: shrinkingOf(layout, counterexample, 'student.py') }],
  };
  return {
    name: `${name}.in`,
    problem: 'charts',
    text,
    charted: chartedInput(layout, text),
    findings,
  };
}

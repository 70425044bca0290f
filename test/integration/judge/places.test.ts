import assert from 'node:assert/strict';
import fs from 'node:fs';
import { openAssignment } from '../../../src/judge/assignment/assignment';
import { judge, TestSession } from '../../../src/judge/session';
import { accountOf } from '../../../src/judge/wording';
import { needCompilerFor } from '../../programs/compilers';
import {
  builtIn,
  judgeFile,
  listeningJob,
  useFolder,
  withEnvironment,
  withTestRunner,
} from './support';

describe('where a program goes wrong', function () {
  this.timeout(120_000);
  const folder = useFolder();
  const tests = builtIn('one-disk', 'sorted-3', 'zigzag', 'random-6');

  /** Made up: print the sum of two numbers, and then their mean. */
  async function judged(name, source, { sandbox, ...options } = {}) {
    folder.write('input.ctd', 'REP(2, SPACE) INT(0, 99) END NEWLINE');
    folder.write('reference.c', inC('printf("Total %d\\n%.1f", a + b, (a + b) / 2.0);'));
    folder.write('sample.in', '71 32\n');
    const file = folder.write(name, source);
    const job = listeningJob();
    const { counterexample } = await withTestRunner(
      async (runner) => {
        const problem = await openAssignment(folder.path, runner);
        // So long that no busy machine cuts the experiment short.
        const session = new TestSession(
          problem,
          { file, placeSeconds: 90, ...options },
          runner,
          job,
        );
        return judge(session, problem.tests());
      },
      { sandbox },
    );
    return { ...counterexample, first: job.events.at(-1).report.counterexample };
  }
  const inC = (body, read = '&a, &b') =>
    `#include <stdio.h>\nint main() { int a, b;\nscanf("%d %d", ${read});\n${body}\n}`;
  const DIRTY_STACK =
    '\nint dirty() { volatile char all[999]; for (int i = 0; i < 999; i++) all[i] = 7; return 0; }' +
    '\nint main() { int (*volatile d)() = dirty, (*volatile g)() = f; d(); g(); }';
  const PRINT = 'printf("Total %d\\n%.1f", sum, sum / 2.0);';
  const inPython = (body) =>
    `a, b = map(int, input().split())\n${body}\nprint("Total", s)\nprint(s / 2)`;
  const inJava = (body) =>
    `class Main { public static void main(String[] x) { var in = new java.util.Scanner(System.in);\nint a = in.nextInt(), b = in.nextInt();\n${body}\nSystem.out.println("Total " + a + "\\n" + a / 2.0); } }`;

  for (const [id, name, source, line, tokens] of [
    [
      'off-by-one',
      'a.c',
      inC(`int sum = a;\nfor (int i = 0; i <= b; i++)\nsum++;\n${PRINT}`),
      5,
      /^(<=|0)$/,
    ],
    [
      'unset-variable',
      'a.c',
      inC(
        `volatile int sum[50];\nfor (int i = 0; i < a + b; i++) sum[9]++;\n${PRINT.replaceAll('sum', 'sum[9]')}`,
      ).replace('main', 'f') + DIRTY_STACK,
      4,
      /sum/,
    ],
    ['missing-address', 'a.c', inC(`int sum = a + b;\n${PRINT}`, 'a, b'), 3, /scanf/],
    [
      'assignment-in-condition',
      'a.cpp',
      inC(`int sum = a + b;\nif (a = 100) sum = 0;\n${PRINT}`),
      5,
      /=/,
    ],
    [
      'integer-division',
      'a.py',
      inPython('s = a + b').replace('s / 2', 'float(s // 2)'),
      4,
      /^\/\/$/,
    ],
    ['misspelt', 'a.py', inPython('s = a + b').replace('Total', 'Totl'), 3, /Totl/],
    [
      'prompt',
      'a.py',
      inPython('s = a + b').replace('input()', 'input("Enter a and b: ")'),
      1,
      /Enter/,
    ],
    ['wrong-formula', 'Main.java', inJava('for (int i = 0; i < b; i++)\na -= 1;'), 4, /^-=$/],
    [
      'wrong-block',
      'a.c',
      inC(`int sum = a, i;\nfor (i = 0; i < b; i++);\nsum++;\n${PRINT}`),
      5,
      /^;$/,
    ],
    [
      'wrong-formula',
      'a.c',
      `int max(int a, int b) { return a > b ? a : b; }\n${inC(`int sum = max(a, 0) - b;\n${PRINT}`)}`,
      5,
      /^-$/,
    ],
    [
      'off-by-one',
      'a.cpp',
      `#define rep(i, n) for (int i = 0; i < (n); i++)\n${inC(`int sum = 0;\nrep(i, a + b - 1)\nsum++;\n${PRINT}`)}`,
      6,
      /^(1|a|b|a \+ b)/,
    ],
    [
      'wrong-block',
      'a.c',
      `int f(int a, int b) { while (b--) { a++;\nreturn a; } }\n${inC(`int sum = f(a, b);\n${PRINT}`)}`,
      2,
      /^return a;$/,
    ],
    ['decimals', 'a.py', inPython('s = a + b').replace('s / 2', 'f"{s / 2:.3f}"'), 4, /^3$/],
  ]) {
    it(`is found in ${name}, with the reason ${id}`, async function () {
      needCompilerFor(this, name);
      const { places, lines, diagnosis, first } = await judged(name, source);
      const [{ column, length, message, change }] = places;
      assert.deepEqual(
        [lines.numbers[0], diagnosis.id, change, first.places],
        [line, id, undefined, undefined],
      );
      assert.match(source.split('\n')[line - 1].substr(column - 1, length), tokens);
      assert.match(
        message,
        /^One small change to this \w+ makes your program right on all \d+ inputs/,
      );
    });
  }

  it('is a slip that is made in two loops, where neither mends it alone', async function () {
    needCompilerFor(this, 'a.py');
    const loop = (name) => `i = 0\nwhile i < ${name} - 1:\n  i += 1\n  s += 1`;
    const source = inPython(`s = 0\n${loop('a')}\n${loop('b')}`);
    const { lines, diagnosis } = await judged('a.py', source);
    assert.deepEqual([lines.numbers.slice(0, 2).toSorted(), diagnosis.id], [[4, 8], 'off-by-one']);
  });

  it('is the statement that prints a right value in the wrong form, and not the next one', async function () {
    needCompilerFor(this, 'a.py');
    const source = inPython('s = a + b').replace('"Total", s', '"Total", [s]');
    const { lines, diagnosis } = await judged('a.py', source);
    assert.deepEqual([lines.numbers[0], diagnosis.id], [3, 'separator']);
  });

  it('is not sought in the logic, where only the exit code is wrong', async function () {
    needCompilerFor(this, 'a.c');
    const { diagnosis } = await judged('a.c', inC(`int sum = a + b;\n${PRINT}\nreturn 7;`));
    assert.notEqual(diagnosis?.id, 'goes-on');
  });

  it('is named by the compiler, where no small change mends it', async function () {
    needCompilerFor(this, 'a.c');
    const source = inC('printf("Total %d\\n%.1f", a + b);');
    const { places, diagnosis } = await judged('a.c', source);
    assert.deepEqual([places[0].line, diagnosis.id], [4, 'format-mismatch']);
  });

  it('is two places at once, with the lines that ran, and the changes for a tutor', async function () {
    needCompilerFor(this, 'a.py');
    const source = inPython('s = a + b\nif s < 0:\n    s = 0')
      .replace('Total', 'Sum')
      .replace('s / 2', 's / 3');
    const { places, coverage } = await judged('a.py', source, {
      runsEveryTest: true,
      sandbox: process.platform === 'linux' ? {} : undefined,
    });
    assert.deepEqual(
      places
        .slice(0, 2)
        .map(({ change }) => change)
        .sort(),
      ['3 → 2', 'Sum → Total'],
    );
    assert.deepEqual(coverage, { run: [1, 2, 3, 5, 6], notRun: [4] });
  });

  it('is not sought by changing a program that could reach files, where there is no sandbox', async function () {
    needCompilerFor(this, 'a.py');
    if (process.platform !== 'linux') this.skip();
    fs.chmodSync(folder.write('bin/bwrap', '#!/bin/sh\nexit 1'), 0o755);
    const kept = folder.write('kept', '');
    const source = `import os\n${inPython(`s = a - b\nif a < 0: os.remove(${JSON.stringify(kept)})`)}`;
    const { places } = await withEnvironment(
      { PATH: `${folder.path}/bin:${process.env.PATH}` },
      () => judged('a.py', source),
    );
    assert.deepEqual([places, fs.existsSync(kept)], [[], true]);
  });

  it('shows the raw input, and the pegs where an unfinished output ends', async function () {
    needCompilerFor(this, 'tanoi.py');
    const { counterexample } = await judgeFile(folder.write('tanoi.py', 'print("1,3")'), { tests });
    assert.match(
      accountOf(counterexample),
      /line by line:\n {4}2\n {4}1\n {4}2\n[^]*ends:\n.*\n {4}Peg 1: 2\n {4}Peg 2: empty\n {4}Peg 3: 1\n/,
    );
  });
});

import assert from 'node:assert/strict';
import { openAssignment } from '../../../src/judge/assignment/assignment';
import { judge, TestSession } from '../../../src/judge/session';
import { accountOf } from '../../../src/judge/wording';
import { needCompilerFor } from '../../programs/compilers';
import { builtIn, given, judgeFile, listeningJob, useFolder, withTestRunner } from './support';

describe('where a program goes wrong', function () {
  this.timeout(120_000);
  const folder = useFolder();
  const tests = builtIn('one-disk', 'sorted-3', 'zigzag', 'random-6');

  async function counterexampleOf(name, source) {
    folder.write('input.ctd', 'REP(2, SPACE) INT(0, 99) END NEWLINE');
    folder.write(
      'reference.c',
      '#include <stdio.h>\nint main() { int a, b; scanf("%d %d", &a, &b); printf("%d", a + b); }',
    );
    folder.write('sample.in', '71 32\n');
    const file = folder.write(name, source);
    const { counterexample } = await withTestRunner(
      async (runner) => {
        const problem = await openAssignment(folder.path, runner);
        return judge(new TestSession(problem, { file }, runner, listeningJob()), problem.tests());
      },
      { sandbox: process.platform === 'linux' ? {} : undefined },
    );
    return counterexample;
  }

  /** Made up: each sums a line of numbers, and treats those over 5 wrongly. */
  const sources = {
    'main.py':
      'total = 0\nfor x in map(int, input().split()):\n    if x > 5:\n        x -= 1\n    total += x\nif total < 0:\n    total = 0\nprint(total)',
    'main.c':
      '#include <stdio.h>\nint main() { int total = 0, x; while (scanf("%d", &x) > 0) {\nif (x > 5)\nx--;\ntotal += x; }\nif (total < 0)\ntotal = 0;\nprintf("%d", total); }',
  };
  for (const [name, source] of Object.entries(sources)) {
    it(`is the line that runs only on failing inputs, in ${name}`, async function () {
      needCompilerFor(this, name.replace('.c', '.cpp'));
      const counterexample = await counterexampleOf(name, source);
      assert.deepEqual([counterexample.lines.numbers, counterexample.coverage.notRun], [[4], [7]]);
      assert.match(
        accountOf(counterexample),
        /Line 4 ran on all \d failing inputs that were traced, and on none of \d+ passing ones/,
      );
    });
  }

  it('is the line that runs only on passing inputs, the nearest of which is named', async function () {
    needCompilerFor(this, 'main.py');
    const source = 'a, b = map(int, input().split())\nif b < 6:\n    a += b\nprint(a)';
    const { input, nearestPassing, lines } = await counterexampleOf('main.py', source);
    assert.deepEqual([input, nearestPassing], ['0 6\n', '0 5\n']);
    assert.match(lines.message, /^Line 3 ran on all \d+ passing inputs .* none of \d failing/);
  });

  it('is left unsaid where every input runs the same lines', async function () {
    needCompilerFor(this, 'peg.py');
    const file = folder.write(
      'peg.py',
      'for case in range(int(input())):\n    print(input().count("o"))',
    );
    const { counterexample } = await judgeFile(file, { tests: given('1\noo-o-oo-----\n') });
    assert.deepEqual(
      [counterexample.coverage, counterexample.lines],
      [{ run: [1, 2], notRun: [] }, undefined],
    );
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

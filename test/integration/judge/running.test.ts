import assert from 'node:assert/strict';
import path from 'node:path';
import { needCompilerFor } from '../../programs/compilers';
import { sourceOf } from '../../programs/source';
import { assertNothingLeft, spawner, whenStarted } from '../../programs/spawner';
import { builtIn, given, judgeFile, useFolder } from './support';

describe('running programs', () => {
  const folder = useFolder();
  const notes = () => path.join(folder.path, 'notes.json');
  const emptyBoard = given('1\n------------\n');
  const judgePeg = (source, options) =>
    judgeFile(folder.write('peg.py', source), { tests: emptyBoard, ...options });

  beforeEach(function () {
    needCompilerFor(this, 'peg.py');
  });

  it('ends the whole tree at the time limit, and skips the tests that are left', async () => {
    const limits = { seconds: 2, outputMiB: 1 };
    const tests = [...emptyBoard, ...builtIn('sample')];
    const { tests: results } = await judgePeg(spawner(notes()), { limits, tests, explains: false });
    assert.deepEqual(
      results.map(({ verdict }) => verdict),
      ['time limit', 'skipped'],
    );
    await assertNothingLeft(notes());
  });

  it('ends the whole tree at the output limit', async () => {
    const { tests: results } = await judgePeg(
      spawner(notes(), 'while True: print("x" * 9999, end="")'),
    );
    assert.equal(results[0].verdict, 'output limit');
    assert.ok(results[0].actualOutput.length < 40_000);
    await assertNothingLeft(notes());
  });

  it('ends the children that a right program leaves behind', async () => {
    assert.equal((await judgePeg(spawner(notes(), 'print(0)'))).passed, 1);
    await assertNothingLeft(notes());
  });

  it('ends the whole tree on cancel', async () => {
    const controller = new AbortController();
    const limits = { seconds: 3600, outputMiB: 1 };
    const judged = judgePeg(spawner(notes()), { signal: controller.signal, limits });
    await whenStarted(notes());
    controller.abort();
    await assert.rejects(judged, { name: 'AbortError' });
    await assertNothingLeft(notes());
  });

  it('does not mind input that is left unread', async () => {
    const tests = given(`100000\n${'------------\n'.repeat(100_000)}`);
    assert.equal((await judgePeg('print("0\\n" * 100000)', { tests })).passed, 1);
  });

  it('shows both ends of a flood of standard error, as plain text, and does not judge it', async () => {
    const source =
      'import sys\nsys.stderr.write("\\x1b[2Jfirst\\x08" + "." * 10**7 + "last")\nprint(0)';
    const [{ verdict, stderr }] = (await judgePeg(source)).tests;
    assert.equal(verdict, 'accepted');
    assert.match(stderr, /^first\ufffd\.{1,4000}\n…\n\.{1,4000}last$/);
  });

  it('does not shrink a slow program to an input that it can finish in time', async () => {
    const source = 'import time\nfor _ in range(int(input())):\n    time.sleep(1.6)\n    print(0)';
    const tests = given(`2\n${'------------\n'.repeat(2)}`);
    const { counterexample } = await judgePeg(source, {
      tests,
      limits: { seconds: 3, outputMiB: 1 },
    });
    assert.equal(counterexample.input, tests[0].text);
  });

  it('keeps the kind of failure while it shrinks', async () => {
    const source = 'input()\npegs = input().count("o")\nprint(1 // (pegs > 2) * 99)';
    const { counterexample } = await judgePeg(source, { tests: given('1\noooooooooooo\n') });
    assert.deepEqual(
      [counterexample.result.verdict, counterexample.input],
      ['wrong answer', '1\nooo---------\n'],
    );
  });

  it("gives a program the user's input in the assignment's format", async () => {
    const tests = given('\ufeff1\r\n\r\n1\r\nA\r\n1\r\nphone B\r\n1\r\nB  A');
    const file = folder.write('laptops.py', sourceOf('laptops.py'));
    assert.equal((await judgeFile(file, { tests })).passed, 1);
  });

  it('skips inputs in the folder that would be unfair', async () => {
    const sorted = (disks) =>
      [disks, ...Array.from({ length: disks }, (_, at) => at + 1)].join('\n');
    const inputs = [sorted(3), sorted(20), sorted(999), '2\n1\n1\n'];
    const tests = inputs.map((text, at) => ({
      kind: 'found',
      name: `${at}`,
      file: folder.write(`${at}.tanoi`, text),
    }));
    const { tests: results, failed } = await judgeFile(
      folder.write('tanoi.py', sourceOf('tanoi.py')),
      {
        tests,
      },
    );
    assert.equal(failed, 0);
    [/^Solved/, /not a fair test/, /cannot fit/, /error on line 3/].forEach((message, at) =>
      assert.match(results[at].message, message),
    );
  });

  it('skips an input exactly when its right output is over the output limit', async () => {
    const file = folder.write('tanoi.py', 'print("1,3\\n1,3")');
    const verdictUnder = async (bytes) => {
      const limits = { seconds: 10, outputMiB: bytes / 2 ** 20 };
      return (await judgeFile(file, { tests: given('2\n2\n1\n'), limits })).tests[0].verdict;
    };
    assert.equal(await verdictUnder(7), 'skipped');
    assert.equal(await verdictUnder(process.platform === 'win32' ? 10 : 8), 'accepted');
  });

  it('keeps looking until a fresh seed finds what the tests did not', async () => {
    const source = sourceOf('peg.py', ['return best', 'return best + (board[:3] == list("o-o"))']);
    const { passed, counterexample } = await judgePeg(source, { searchSeconds: Infinity });
    assert.ok(passed >= 1);
    assert.match(counterexample.test, /\(seed \d+\)/);
    assert.equal(counterexample.result.verdict, 'wrong answer');
  });
});

// No private test shown, no stale verdict, and no student blamed for the assignment. All of it is made up.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { needTools } from '../../programs/compilers';
import { LARGEST, largestWith, NEGATIVE, ONE_WAY, useMarking } from './support';

describe('fair marking', function () {
  this.timeout(180_000);
  const { folder, inFolder, read, rows, textOf, hand, mark, stepwise } = useMarking();
  const filesIn = (name) => fs.readdirSync(inFolder(name)).map((file) => `${name}/${file}`);
  const contentOf = (file) => fs.readFileSync(inFolder(file), 'utf8');

  beforeEach(function () {
    needTools(this, ['bwrap', 'python3']);
  });

  it("shows no test that the tutor made with the generator's first seeds", async () => {
    const inputOf = (seed) => `2\n-${seed}17 -${seed}93\n`;
    hand(LARGEST, 'largest');
    fs.rmSync(inFolder('largest/input.ctd'));
    folder.write(
      'largest/generator.py',
      'import sys\ns = sys.argv[1]\nprint(f"2\\n-{s}17 -{s}93")',
    );
    for (const seed of [0, 1, 2, 3]) {
      folder.write(`largest/secret/${seed}.in`, inputOf(seed));
      folder.write(`largest/secret/${seed}.ans`, `${-Number(`${seed}17`)}\n`);
    }
    hand({ 'a/main.py': largestWith('max(xs + [0])') });
    await mark('class --problem largest');
    assert.match(textOf('feedback/a.html'), /smallest failing input/);
    for (const file of ['out/feedback/a.html', 'out/report.html', ...filesIn('out/lecture')])
      assert.doesNotMatch(contentOf(file), /-[0-3]17 -[0-3]93/, file);
  });

  it('shrinks to no private test, and finds another input once one that it showed becomes one', async () => {
    stepwise('generate peg --suite tests');
    for (const file of filesIn('tests').filter((name) => !/sample|random\./.test(name)))
      fs.rmSync(inFolder(file));
    hand({ 'a/peg.py': ONE_WAY });
    const shown = async () => {
      await mark('class --marks peg=1 --tests tests --search 0');
      return read('lecture/01-one-direction.peg');
    };
    const first = await shown();
    folder.write('tests/added.peg', first);
    assert.notEqual(await shown(), first);
  });

  it('blames the reference where most passing programs agree against it', async () => {
    hand({ ...LARGEST, ...NEGATIVE, 'reference.py': largestWith('max(xs + [0])') }, 'largest');
    hand({
      'a/main.py': largestWith('max(xs)'),
      'b/main.py': largestWith('sorted(xs)[-1]'),
      'c/main.py': largestWith('max(0, *xs)'),
    });
    const said = await mark('class --problem largest --search 0.2');
    assert.match(said, /reference of largest is probably wrong: .* 2 of the 3 different programs/);
    assert.doesNotMatch(said + textOf('feedback/a.html'), /Passed, but wrong|failing input/);
    assert.ok(!fs.existsSync(inFolder('out/suggested-tests')));
    assert.match(read('reference-faults/largest.in'), /^1\n-\d+\n$/);
    assert.match(textOf('report.html'), /Your reference is probably wrong.*compared word by word/);
  });

  it("groups a class by its answers, and gives a group the tutor's sentence", async () => {
    hand({ ...LARGEST, 'input.ctd': 'INT(1, 20) NEWLINE # guess' }, 'largest');
    hand({
      'a/main.py': largestWith('min(xs)'),
      'b/main.py': largestWith('sorted(xs)[0]'),
      'c/main.py': largestWith('xs[0] * 1000 + 7'),
    });
    assert.match(
      await mark('class --problem largest'),
      /1\. .* \(2 students\)\n +2\. .* \(1 student\)/,
    );
    assert.match(read('feedback/a.html'), /print\(<mark>min<\/mark>\(xs\)\)/);
    assert.doesNotMatch(textOf('feedback/a.html'), /→|max/);
    assert.match(textOf('report.html'), /min → max/);
    await mark('class --wrong 1=That-is-the-<least>.');
    assert.match(contentOf('largest/wrong/mistake.py'), /^# That-is-the-<least>\.\ninput/);
    assert.deepEqual(
      ['a', 'b', 'c'].map((id) => textOf(`feedback/${id}.html`).includes('That-is-the-<least>.')),
      [true, true, false],
    );
  });

  it('marks a program of several files, and again when any of them changes', async function () {
    needTools(this, ['gcc', 'javac']);
    hand(LARGEST, 'largest');
    hand({
      'a/main.py': 'import largest\nlargest.run()',
      'a/largest.py':
        'from lib.best import best\ndef run():\n    input()\n    print(best(input()))',
      'a/lib/best.py': 'def best(line):\n    return min(map(int, line.split()))',
      'b/main.c': '#include "largest.h"\nint main() { run(); }',
      'b/largest.h': 'void run(void);',
      'b/largest.c':
        '#include <stdio.h>\nvoid run(void) { int x, m = -9999; scanf("%*d"); while (scanf("%d", &x) > 0) m = x > m ? x : m; printf("%d\\n", m); }',
      'c/Main-1.java':
        'public class Main { public static void main(String[] a) { Largest.run(); } }',
      'c/Largest-1.java':
        'public class Largest { static void run() { System.out.println(new java.util.Scanner(System.in).tokens().skip(1).mapToInt(Integer::parseInt).max().getAsInt()); } }',
      'd/src/main.c': '#include "../headers/all.h"\n#include "last.h"\nint main() { ALL; LAST; }',
      'd/headers/all.h':
        '#include <stdio.h>\n#define ALL int x, m = -9999; scanf("%*d"); while (scanf("%d", &x) > 0) m = x > m ? x : m',
      'd/include/last.h': '#define LAST printf("%d", m)',
      'e/lab/app/Main.java':
        'package lab.app; import lab.util.*; public class Main { public static void main(String[] a) { Best.run(); } }',
      'e/lab/util/Best.java':
        'package lab.util; public class Best { public static void run() { System.out.println(new java.util.Scanner(System.in).tokens().skip(1).mapToInt(Integer::parseInt).max().getAsInt()); } }',
    });
    assert.doesNotMatch(await mark('class --problem largest --search 0'), /Left out/);
    assert.deepEqual(rows(), [
      'a,a,0,0,no',
      'b,b,1,1,no',
      'c,c,1,1,no',
      'd,d,1,1,no',
      'e,e,1,1,no',
    ]);
    hand({ 'a/lib/best.py': read('sources/a/largest/lib/best.py').replace('min', 'max') });
    assert.match(await mark('class --search 0'), /This took 2 test runs[^]*a: 0 → 1/);
  });

  it('shows the spaces of a drawing that is not drawn', async () => {
    hand({ 'sample.in': '2\n', 'sample.ans': ' *\n***\n' }, 'tree');
    hand({ 'a/main.py': 'print("*\\n***")' });
    await mark('class --problem tree');
    for (const page of ['feedback/a.html', 'report.html'])
      assert.match(textOf(page), /A right output ·\*↵ \*\*\*.* output \*↵ \*\*\*.*· is a space/);
  });

  it('keeps no verdict on a test that changes or vanishes during the run', async () => {
    const input = `200000\n${'7 '.repeat(199_999)}7\n`;
    const tests = { 'sample.in': '1\n1\n', 'sample.ans': '1\n', 'big.in': input, 'big.ans': '7\n' };
    const big = JSON.stringify(inFolder('largest/big.ans'));
    const once = JSON.stringify(inFolder('once'));
    for (const change of [`open(${big}, "w").write("8")`, `os.remove(${big})`]) {
      hand(tests, 'largest');
      folder.write('once', '');
      const spoiler = `import os\nif os.path.exists(${once}): os.remove(${once}); ${change}\n`;
      hand({ 'a/main.py': spoiler + largestWith('max(xs)') });
      const line = 'class --problem largest --search 0 --no-sandbox';
      assert.match(await mark(line, { status: 1 }), /The test big was changed or removed/);
      hand(tests, 'largest');
      await mark(line);
      assert.deepEqual(rows(), ['a,a,1,1,no']);
    }
  });

  it('runs a slow program again once the measured time limit has moved', async () => {
    const waiting = (seconds) => `import time\ntime.sleep(${seconds})\nprint(1)`;
    const settings = 'problem_format_version: 2025-09\nlimits: {time_resolution: 0.3}';
    hand(
      { 'problem.yaml': settings, 'data/secret/1.in': '1\n', 'data/secret/1.ans': '1\n' },
      'one',
    );
    folder.write('one/submissions/accepted/quick.py', 'print(1)');
    hand({ 'a/main.py': waiting(0.9) });
    const options = { env: { XDG_CACHE_HOME: inFolder('cache') } };
    await mark('class --problem one --search 0', options);
    assert.deepEqual(rows(), ['a,a,0,0,no']);
    folder.write('one/submissions/accepted/slow.py', waiting(1));
    await mark('class --search 0', options);
    assert.deepEqual(rows(), ['a,a,1,1,no']);
  });

  it("takes a checker's partial scores, and an unbounded one out of the answer's own", async () => {
    const checker = 'import sys\nopen(sys.argv[3] + "score.txt", "w").write(input())\nexit(42)';
    hand(
      {
        'problem.yaml': 'problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 5}',
        'data/secret/1.in': '1\n',
        'data/secret/1.ans': '50\n',
        'output_validator/check.py': checker,
      },
      'best',
    );
    hand({ 'a/main.py': 'print(25)', 'b/main.py': 'print(100)' });
    await mark('class --problem best --marks best=4 --search 0');
    assert.deepEqual(rows(), ['a,a,1,1,no', 'b,b,4,4,no']);

    folder.write('best/data/secret/test_group.yaml', 'max_score: unbounded');
    folder.write('scheme.yaml', 'tasks:\n  best: {marks: 4, scoring: package}');
    await mark('class --scheme scheme.yaml --search 0');
    assert.deepEqual(rows(), ['a,a,2,2,no', 'b,b,4,4,no']);
  });
});

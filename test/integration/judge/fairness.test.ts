// Right programs that a judge could fail, and wrong ones that it could give a false reason.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import which from 'which';
import { accountOf } from '../../../src/judge/wording';
import { needCompilerFor } from '../../programs/compilers';
import { sourceOf } from '../../programs/source';
import { builtIn, given, judgeFile, useFolder, withEnvironment } from './support';

const tests = given('1\noooooooooooo\n');
const idsOf = ({ warnings }) => warnings.map(({ id }) => id);

describe('deep recursion', function () {
  this.timeout(120_000);
  const folder = useFolder();
  const programs = {
    'peg.cpp': (depth) =>
      `#include <cstdio>\nint f(long n) { volatile char pad[64]; pad[0] = 0; return n ? f(n - 1) + pad[0] : 12; }\nint main() { printf("%d\\n", f(${depth})); }`,
    'peg.java': (depth) =>
      `class peg { static int f(long n) { return n == 0 ? 12 : f(n - 1); }\npublic static void main(String[] a) { System.out.println(f(${depth})); } }`,
    'peg.cs': (depth) =>
      `class peg { static int f(long n) { return n == 0 ? 13 : System.Math.Min(12, f(n - 1)); }\nstatic void Main() { System.Console.WriteLine(f(${depth})); } }`,
  };

  for (const [name, sourceFor] of Object.entries(programs)) {
    it(`is accepted in ${name}, with a warning, also in the sandbox`, async function () {
      needCompilerFor(this, name);
      if (process.platform !== 'linux') this.skip();
      const file = folder.write(name, sourceFor(1_000_000));
      const report = await judgeFile(file, { tests, sandbox: {}, explains: false });
      assert.deepEqual([report.verdict, idsOf(report)], ['accepted', ['stack']]);
    });
  }

  it('is said never to end only where a far larger stack overflows too', async function () {
    needCompilerFor(this, 'peg.py');
    const diagnosisAt = async (depth) => {
      const source = `def f(n): return f(n - 1) if n else 12\nprint(f(${depth}))`;
      return (await judgeFile(folder.write('peg.py', source), { tests })).counterexample.diagnosis
        .id;
    };
    assert.deepEqual(
      [await diagnosisAt(5000), await diagnosisAt(-1)],
      ['recursion-depth', 'never-ends'],
    );
  });

  it('does not excuse a crash that comes only once', async function () {
    needCompilerFor(this, 'peg.py');
    if (process.platform !== 'linux') this.skip();
    const mark = JSON.stringify(path.join(folder.path, 'crashed'));
    const source = `import os\nif not os.path.exists(${mark}): open(${mark}, "w"); os.kill(os.getpid(), 11)\nprint(12)`;
    const report = await judgeFile(folder.write('peg.py', source), { tests, explains: false });
    assert.equal(report.verdict, 'runtime error');
  });
});

describe('the reason that a student is given', function () {
  this.timeout(120_000);
  const folder = useFolder();
  const judged = (source, options) =>
    judgeFile(folder.write('peg.py', source), { tests, ...options });

  beforeEach(function () {
    needCompilerFor(this, 'peg.py');
  });

  it('is the missing file, even if the program would be wrong with it', async () => {
    const { diagnosis } = (await judged('open("boards.txt").read()\nprint(1 // 0)')).counterexample;
    assert.equal(diagnosis.id, 'reads-a-file');
    assert.match(diagnosis.rule, /standard input/);
  });

  it('is chance, with listings that show the line that differs', async () => {
    // Made to look like chance: only the first run of all is wrong, on its 700th case.
    const mark = JSON.stringify(path.join(folder.path, 'ran'));
    const source = `import os\nfirst = not os.path.exists(${mark}); open(${mark}, "w")\nshow, shown = print, []\ndef print(answer): shown.append(answer); show(answer - (first and len(shown) == 700))\n${sourceOf('peg.py')}`;
    const { counterexample } = await judged(source, {
      tests: given(`900\n${'oooooooooooo\n'.repeat(900)}`),
    });
    assert.equal(counterexample.diagnosis?.id, 'varies', accountOf(counterexample));
    assert.match(
      accountOf(counterexample),
      /The program's output:\n {4}… 689 lines.*\n( {4}12\n){10} {4}11\n/,
    );
  });

  it('names one limit, the one that the user set', async () => {
    const flood = await judged('while True: print("1" * 9999)', { limits: { outputMiB: 8 } });
    assert.deepEqual(
      new Set(accountOf(flood.counterexample).match(/[\d.]+ MiB/g)),
      new Set(['8 MiB']),
    );
    const loop = await judged(
      'input()\nwhile input().count("o") > 1 or exit():\n  while True: pass',
      {
        limits: { seconds: 0.5 },
      },
    );
    assert.equal(loop.counterexample.diagnosis.id, 'never-ends');
    assert.deepEqual(
      new Set(accountOf(loop.counterexample).match(/after [\d.]+ s/g)),
      new Set(['after 0.5 s']),
    );
  });
});

describe('a tool that is installed', () => {
  const folder = useFolder();
  const withTools = (scripts, work) => {
    for (const [name, script] of Object.entries(scripts))
      fs.chmodSync(folder.write(`bin/${name}`, `#!/bin/sh\n${script}\n`), 0o755);
    return withEnvironment({ PATH: `${path.join(folder.path, 'bin')}:${process.env.PATH}` }, work);
  };

  beforeEach(function () {
    if (process.platform === 'win32') this.skip();
  });

  it('is quoted if it fails its check', () => {
    const script = 'echo "You have not agreed to the Xcode license agreements." >&2; exit 69';
    return withTools({ 'g++': script, 'clang++': script }, () =>
      assert.rejects(
        judgeFile(folder.write('peg.cpp', '')),
        /exit code 69, and said: You have not agreed to the Xcode/,
      ),
    );
  });

  it('may print a banner when it is first run', async function () {
    needCompilerFor(this, 'peg.py');
    const python = which.sync('python3');
    const script = `echo "Python install manager"; echo "Installing 3.14"; PATH='${process.env.PATH}' exec ${python} "$@"`;
    const file = folder.write('peg.py', sourceOf('peg.py'));
    const report = await withTools({ python3: script }, () =>
      judgeFile(file, { tests: builtIn('sample') }),
    );
    assert.equal(report.verdict, 'accepted');
  });
});

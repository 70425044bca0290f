import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { suiteOf } from '../../../src/problems/common/judging/built-in';
import { judgingOf } from '../../../src/problems/judging-registry';
import { needCompilerFor } from '../../programs/compilers';
import { sourceOf } from '../../programs/source';
import { assertNothingLeft, spawner, whenStarted } from '../../programs/spawner';
import { inProject } from '../../support/paths';
import { useFolder } from './support';

const cli = inProject('dist', 'cli.js');
const suiteSize = (easyOnly) => suiteOf(judgingOf('laptops'), easyOnly ? ['hard'] : []).length;

describe('generate, check and test on the command line', () => {
  const folder = useFolder();
  const read = (name) => fs.readFileSync(path.join(folder.path, name), 'utf8');
  const stepwise = (line, options = {}) =>
    spawnSync(process.execPath, [cli, ...line.split(' ')], {
      cwd: folder.path,
      encoding: 'utf8',
      ...options,
    });

  function assertEnds({ status, stdout, stderr }, expectedStatus, pattern) {
    assert.match(stdout + stderr, pattern);
    assert.equal(status, expectedStatus);
  }

  it('generates the same input for the same seed', () => {
    const inputs = [7, 7, 8].map(
      (seed) => stepwise(`generate laptops --preset hard --seed ${seed}`).stdout,
    );
    assert.equal(inputs[0], inputs[1]);
    assert.notEqual(inputs[0], inputs[2]);
    assertEnds(stepwise('validate - --problem laptops', { input: inputs[0] }), 0, /: valid/);
  });

  it('checks an output from a file or from standard input', () => {
    folder.write('two.tanoi', '2\n2\n1\n');
    folder.write('moves', '1,3\r1,3\r');
    assertEnds(stepwise('check two.tanoi moves'), 0, /^accepted/);
    assertEnds(stepwise('check two.tanoi -', { input: '1,2\n' }), 1, /^wrong answer/);
    assertEnds(stepwise('check two.tanoi -', { input: '1 3\n1 3' }), 1, /^wrong layout/);
  });

  it('exits with 2 for bad input or bad usage', () => {
    folder.write('bad/one.peg', '1\nxyz\n');
    folder.write('good.peg', '1\noo----------\n');
    folder.write('main.py', '');
    const rows = [
      ['generate chess', /no folder named chess.*peg, laptops and tanoi/],
      ['generate peg --seed -1', /whole number/],
      ['generate peg --suite x --preset easy', /cannot be used with/],
      ['check bad/one.peg good.peg', /one\.peg:2:1: error/],
      ['check good.peg missing', /missing: no such file/],
      ['check good.peg bad', /bad is a folder/],
      ['check bad good.peg --problem peg', /bad is a folder/],
      ['test main.py --problem peg --run ./main.py', /Write \{source\} in place of \.\/main\.py/],
      ['check - - --problem peg', /Only one/],
      ['test missing/peg.py', /no such file/],
      ['test main.py', /Which problem is main\.py\? Add --problem/],
      ['test main.py --problem peg --time-limit 0', /above 0/],
      ['test main.py --problem peg --tests bad', /one\.peg:2:1: error/],
      ['test main.py --problem tanoi --tests bad', /no \.tanoi or \.in files/],
    ];
    for (const [line, pattern] of rows) assertEnds(stepwise(line), 2, pattern);
  });

  it('says what to install when a compiler is missing', () => {
    for (const [name, advice] of Object.entries({
      py: /Python 3/,
      cpp: /g\+\+/,
      java: /JDK/,
      cs: /Mono/,
    })) {
      folder.write(`peg.${name}`, '');
      const result = stepwise(`test peg.${name}`, { env: { PATH: folder.path } });
      assertEnds(result, 2, /No working .* Install/);
      assert.match(result.stderr, advice);
    }
  });

  describe('with Python', () => {
    beforeEach(function () {
      needCompilerFor(this, 'peg.py');
    });

    it('writes a suite with its answers, and judges a program on it', () => {
      assertEnds(
        stepwise('generate laptops --suite suite'),
        0,
        RegExp(`Wrote ${suiteSize(false)} inputs`),
      );
      assert.equal(read('suite/01-easy-sample.laptops.out'), '0\n2\n');
      folder.write('main.py', sourceOf('laptops.py'));
      assertEnds(
        stepwise('test main.py --problem laptops --tests suite'),
        0,
        RegExp(`passed all ${suiteSize(false)} tests`),
      );
    });

    it('gives laptopsE only the easy data', () => {
      const source = sourceOf('laptops.py', ['10**9', '100']);
      folder.write('laptopsE.py', source);
      assertEnds(stepwise('test laptopsE.py'), 0, RegExp(`passed all ${suiteSize(true)} tests`));
    });

    it('saves the shrunk input without overwriting another', () => {
      folder.write('peg.py', sourceOf('peg.py', ['return best', 'return max(best, 1)']));
      folder.write('out/counterexample.peg', 'mine');
      assertEnds(stepwise('test peg.py --out out'), 1, /wrong answer: Case 1: expected 0, got 1/);
      assert.equal(read('out/counterexample-2.peg'), '1\n------------\n');
      assert.equal(read('out/counterexample.peg'), 'mine');
    });

    it('prints one JSON object and nothing else', () => {
      folder.write('peg.py', sourceOf('peg.py', ['(1, -1)', '(1,)']));
      const { status, stdout, stderr } = stepwise('test peg.py --json');
      const { tests, counterexample, diagnosis, ...rest } = JSON.parse(stdout);
      assert.deepEqual(
        [status, rest],
        [1, { problem: 'peg', verdict: 'wrong answer', warnings: [] }],
      );
      assert.doesNotMatch(stderr, /Warning/);
      assert.deepEqual(Object.keys(tests[0]), [
        'name',
        'group',
        'verdict',
        'cpuSeconds',
        'memoryMiB',
      ]);
      assert.deepEqual(
        [tests.at(-1).group, tests.at(-1).verdict, tests.at(-1).cpuSeconds],
        ['hard', 'skipped', null],
      );
      assert.equal(tests[0].memoryMiB > 1, process.platform === 'linux');
      assert.deepEqual([counterexample.expected, counterexample.actual], ['1\n', '2\n']);
      assert.deepEqual(
        [diagnosis.id, Object.keys(diagnosis)],
        ['one-direction', ['id', 'message', 'evidence']],
      );
    });

    it('takes a seed, and a memory limit', function () {
      if (process.platform !== 'linux') this.skip();
      folder.write('peg.py', 'import sys\nprint(sys.stdin.read(), file=open(sys.argv[1], "a"))');
      const seen = (seed) => {
        const run = ['--run', `python3 {source} "${path.join(folder.path, seed)}"`];
        spawnSync(process.execPath, [cli, 'test', 'peg.py', '--seed', seed, ...run], {
          cwd: folder.path,
        });
        return read(seed).split('\n\n')[1];
      };
      stepwise('generate peg --suite suite --seed 7');
      assert.equal(`${seen('7')}\n`, read('suite/02-easy-one-board.peg'));
      assert.notEqual(seen('8'), seen('7'));
      assertEnds(
        stepwise('test peg.py --memory-limit 2'),
        1,
        /^sample +memory limit .*more than 2 MiB/m,
      );
    });

    it('says which problem it judges, and refuses a name that fits two', () => {
      folder.write('tanoi_3peg.py', 'if');
      assertEnds(
        stepwise('test tanoi_3peg.py'),
        2,
        /fits more than one problem\. Add --problem peg or tanoi/,
      );
      assertEnds(
        stepwise('test tanoi_3peg.py --problem tanoi'),
        1,
        /^Judging tanoi_3peg\.py as Hower of Tanoi/,
      );
    });

    it("spares laptopsE a folder's hard files, and warns of answers that contradict ours", () => {
      folder.write('laptopsE.py', sourceOf('laptops.py'));
      for (const name of ['01-easy-a', '02-hard-b'])
        folder.write(`tests/${name}.laptops`, '1\n1\nA\n1\nA\n1\nA B\n');
      folder.write('tests/01-easy-a.laptops.out', '1\n');
      const result = stepwise('test laptopsE.py --tests tests');
      assertEnds(result, 0, /passed 1 test \(1 more skipped\)/);
      assert.match(
        result.stdout,
        /Warning: 01-easy-a\.laptops\.out is not a right output.*expected 0, got 1/,
      );
    });

    for (const [name, source] of Object.entries({
      'peg.py': 'print(99)',
      'peg.cpp': '#include <cstdio>\nint main() { puts("99"); }',
      'peg.java':
        'class A {} class peg { public static void main(String[] a) { System.out.println(99); } }',
      'peg.cs': 'class P { static void Main() { System.Console.WriteLine(99); } }',
    })) {
      it(`gives a command that reruns ${name} on the saved input`, function () {
        if (process.platform === 'win32') this.skip();
        needCompilerFor(this, name);
        folder.write(`it's/${name}`, source);
        folder.write('tests/one.peg', '1\n------------\n');
        const { stdout } = stepwise(`test it's/${name} --tests tests --out $out`);
        const line = stdout.trimEnd().split('\n').at(-1);
        assert.match(line, / < '\$out\/counterexample\.peg'$/);
        assert.equal(
          spawnSync('sh', ['-c', line], { cwd: folder.path, encoding: 'utf8' }).stdout,
          '99\n',
        );
      });
    }

    it('reports a compile error as a diagnostic', () => {
      folder.write('peg.py', 'x = 1\nif x\n');
      assertEnds(stepwise('test peg.py'), 1, /^compile error[^]*^peg\.py:2:1: error: SyntaxError/m);
    });

    it('passes over a python3 that does not run', function () {
      if (process.platform === 'win32') this.skip();
      const real = spawnSync('python3', ['-c', 'import sys; print(sys.executable)']).stdout;
      fs.chmodSync(folder.write('bin/python3', '#!/bin/sh\nexit 9\n'), 0o755);
      fs.symlinkSync(String(real).trim(), path.join(folder.path, 'bin', 'python'));
      folder.write('laptopsE.py', sourceOf('laptops.py'));
      const env = { PATH: path.join(folder.path, 'bin') };
      assertEnds(stepwise('test laptopsE.py', { env }), 0, /passed all/);
    });

    it('does not blame the program for a compile command that writes nothing', () => {
      const words = [cli, 'test', folder.write('peg.py', ''), '--compile', 'python3 {source}'];
      assertEnds(spawnSync(process.execPath, words, { encoding: 'utf8' }), 2, /nothing to run/);
    });

    it('exits with its verdict when nobody reads what it prints', async () => {
      const child = spawn(process.execPath, [cli, 'test', folder.write('peg.py', 'print(99)')]);
      child.stdout.destroy();
      assert.deepEqual(await once(child, 'exit'), [1, null]);
    });

    it('keeps the smallest input so far after Ctrl-C during shrinking', async function () {
      if (process.platform === 'win32') this.skip();
      const notes = path.join(folder.path, 'notes.json');
      folder.write('tests/two.peg', `2\n${'oo----------\n'.repeat(2)}`);
      const hangOnNoPair = `print(99)\nif "oo" in open(0).read(): raise SystemExit\n`;
      folder.write('peg.py', hangOnNoPair + spawner(notes));
      const words = [cli, ...'test peg.py --tests tests --out out'.split(' ')];
      const child = spawn(process.execPath, words, { cwd: folder.path });
      await whenStarted(notes);
      child.kill('SIGINT');
      assert.deepEqual(await once(child, 'exit'), [130, null]);
      assert.equal(read('out/counterexample.peg'), '1\noo----------\n');
    });

    it('leaves nothing behind after Ctrl-C', async function () {
      if (process.platform === 'win32') this.skip();
      const notes = path.join(folder.path, 'notes.json');
      const child = spawn(process.execPath, [cli, 'test', folder.write('peg.py', spawner(notes))]);
      await whenStarted(notes);
      child.kill('SIGINT');
      assert.deepEqual(await once(child, 'exit'), [130, null]);
      await assertNothingLeft(notes);
    });
  });
});

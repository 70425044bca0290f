import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { sourceOf } from '../programs/source';
import { useFolder } from '../integration/judge/support';
import { CLI, NODE, stepwise, wine } from './wine';

describe('the command line on Windows', () => {
  const folder = useFolder();
  const run = (...args) => stepwise(folder.path, ...args);
  const assertTempIsEmpty = () =>
    assert.deepEqual(fs.readdirSync(path.join(folder.path, 'temp')), []);

  /** Judges a program on one empty board. */
  function judge(name, source, ...args) {
    folder.write(name, source);
    folder.write('tests/one.peg', '1\r\n------------\r\n');
    return run('test', name, '--tests', 'tests', ...args);
  }

  function assertEnds({ status, stdout, stderr }, expectedStatus, pattern) {
    assert.match(stdout + stderr, pattern);
    assert.equal(status, expectedStatus);
  }

  it('accepts Python on the whole suite, gives no figure that it cannot measure, and cleans up', () => {
    folder.write('laptopsE.py', sourceOf('laptops.py'));
    const { status, stdout } = run('test', 'laptopsE.py', '--json');
    const { verdict, tests, warnings } = JSON.parse(stdout);
    assert.deepEqual([status, verdict, warnings], [0, 'accepted', []]);
    assert.deepEqual([tests[0].cpuSeconds, tests[0].memoryMiB], [null, null]);
    assertTempIsEmpty();
  });

  it('accepts Java', () => {
    const source =
      'public class peg { public static void main(String[] a) { System.out.println(0); } }';
    assertEnds(judge('peg.java', source), 0, /passed 1 test/);
    assertTempIsEmpty();
  });

  it("links a crash to the user's own file, and gives a command that reruns it", () => {
    const result = judge('peg.py', 'print(input())\nraise ValueError', '--out', 'my out');
    assertEnds(result, 1, /File "Z:\\.*задание.*\\peg\.py", line 2/);
    folder.write('rerun.cmd', `@${result.stdout.trimEnd().split('\n').at(-1).trim()}`);
    // Python cannot start on the handles that Wine makes of this test's files, so Node gives it pipes.
    const throughPipes = `child_process.spawnSync('cmd', ['/c', 'rerun.cmd']).stdout.toString()`;
    assert.equal(wine(folder.path, [NODE, '-p', throughPipes]).stdout.trim(), '1');
  });

  it('does not blame the program for a command that is missing', () => {
    assertEnds(
      judge('peg.js', '', '--run', 'no-such-tool {source}'),
      2,
      /no-such-tool could not be started/,
    );
  });

  it('starts a bare command itself, and not through cmd.exe', () => {
    const source =
      'console.log(0); console.error("%s", process.argv[2], process.ppid === Number(process.env.JUDGE))';
    folder.write('peg.js', source);
    folder.write('tests/one.peg', '1\n------------\n');
    const args = ['test', 'peg.js', '--tests', 'tests', '--run', 'node {source} %OS%&^'];
    const start = `const { PATH } = process.env; delete process.env.PATH; process.env.Path = PATH;
      process.env.JUDGE = process.pid;
      process.argv = [process.execPath, ${JSON.stringify(CLI)}, ...${JSON.stringify(args)}]; require(process.argv[1]);`;
    folder.write('start.cjs', start);
    assertEnds(wine(folder.path, [NODE, 'start.cjs']), 0, /^ +%OS%&\^ true$/m);
  });

  it('ends a program at the time limit, though this taskkill fails', () => {
    const source = 'import time\ntime.sleep(600)';
    assertEnds(
      judge('peg.py', source, '--time-limit', '1'),
      1,
      /time limit .* still running after 1 s/,
    );
    assertTempIsEmpty();
  });

  it("puts Windows' exit codes in words", () => {
    const source = 'import os\nos._exit(0xC0000135 - 2**32)';
    assertEnds(
      judge('peg.py', source),
      1,
      /exit code 3221225781 \(a DLL that it needs was not found\)/,
    );
  });

  it('links C++ statically, with a compiler that is a batch file', () => {
    folder.write('bin/g++.cmd', '@echo got %*\r\n@if not "%~1"=="--version" exit /b 1\r\n');
    assertEnds(judge('peg.cpp', ''), 1, /compile error \(as C\+\+17\)[^]*got .*-static/);
  });

  it('validates the files that a pattern names', () => {
    for (const name of ['a', 'b']) folder.write(`tests/${name}.peg`, '1\n------------\n');
    assertEnds(run('validate', 'tests/*.peg'), 0, /a\.peg: valid[^]*b\.peg: valid/);
    assertEnds(run('validate', 'tests\\*.peg'), 0, /a\.peg: valid[^]*b\.peg: valid/);
  });

  it('keeps its exit code when its reader has seen enough', () => {
    const disks = Array.from({ length: 22 }, (_, at) => at + 1);
    folder.write('tall.tanoi', [disks.length, ...disks, ''].join('\n'));
    const head = `const child = require('child_process').spawn(process.execPath, [${JSON.stringify(CLI)}, 'solve', 'tall.tanoi'], { stdio: ['ignore', 'pipe', 'inherit'] });
      child.stdout.once('data', () => child.stdout.destroy());
      child.on('exit', (code) => console.log('exit', code));`;
    folder.write('head.cjs', head);
    const { stdout, stderr } = wine(folder.path, [NODE, 'head.cjs']);
    assert.deepEqual([stdout, stderr], ['exit 0\n', '']);
  });
});

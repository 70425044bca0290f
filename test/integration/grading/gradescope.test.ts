// Unpacks an exported autograder as Gradescope does, in a sandbox with no network, and runs its scripts.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { unzipSync } from 'fflate';
import { needTools } from '../../programs/compilers';
import { sourceOf } from '../../programs/source';
import { inProject } from '../../support/paths';
import { useFolder } from '../judge/support';
import { LARGEST, largestWith, ONE_WAY, RIGHT } from './support';

describe('an autograder for Gradescope', function () {
  this.timeout(180_000);
  const folder = useFolder();
  const at = (name) => path.join(folder.path, name);

  before(function () {
    needTools(this, ['bwrap', '/usr/bin/python3', 'g++', 'javac', 'mcs']);
    // Only root can start a program as another user.
    if (process.getuid?.() !== 0) this.skip();
  });

  function inContainer(script) {
    const system = ['/usr', '/etc', '/bin', '/lib', '/lib64', '/sbin'].flatMap((each) => [
      '--ro-bind-try',
      each,
      each,
    ]);
    const words = [
      ...[
        '--unshare-pid',
        '--unshare-net',
        '--unshare-ipc',
        '--die-with-parent',
        '--cap-add',
        'ALL',
        ...system,
      ],
      ...['--proc', '/proc', '--dev', '/dev', '--perms', '1777', '--tmpfs', '/tmp'],
      ...['--ro-bind', process.execPath, '/node/node', '--bind', at('autograder'), '/autograder'],
      ...[
        '--chdir',
        '/autograder',
        '--clearenv',
        '--setenv',
        'PATH',
        '/node:/usr/bin:/bin',
        'bash',
        script,
      ],
    ];
    return spawnSync('bwrap', words, { encoding: 'utf8' });
  }

  function unpack(problem) {
    const words = ['export', problem, 'upload', '--format', 'gradescope', '--marks', '5'];
    execFileSync(process.execPath, [inProject('dist', 'cli.js'), ...words], { cwd: folder.path });
    for (const [name, bytes] of Object.entries(
      unzipSync(fs.readFileSync(at('upload/autograder.zip'))),
    ))
      folder.write(`autograder/source/${name}`, bytes);
    fs.copyFileSync(at('autograder/source/run_autograder'), at('autograder/run_autograder'));
  }

  function install(problem) {
    unpack(problem);
    const { status, stderr } = inContainer('source/setup.sh');
    assert.equal(status, 0, stderr);
  }

  /** `shown` is all that the student sees. */
  function submit(files, expectedStatus = 0) {
    fs.rmSync(at('autograder/submission'), { recursive: true, force: true });
    fs.mkdirSync(at('autograder/submission'));
    for (const [name, text] of Object.entries(files))
      folder.write(`autograder/submission/${name}`, text);
    const { status, stdout, stderr } = inContainer('run_autograder');
    assert.equal(status, expectedStatus, stderr);
    const results = JSON.parse(fs.readFileSync(at('autograder/results/results.json'), 'utf8'));
    return { ...results, stdout, shown: JSON.stringify(results) };
  }

  it('marks right, wrong and missing submissions, and gives no score when it fails itself', () => {
    install('peg');
    for (const name of ['peg.cpp', 'peg.java', 'peg.cs'])
      assert.equal(submit({ [name]: sourceOf(name) }).score, 5, name);
    assert.equal(submit({ 'main.py': RIGHT }).score, 5);

    const wrong = submit({ 'peg.py': ONE_WAY });
    assert.deepEqual([wrong.score, wrong.tests[0].max_score], [0, 5]);
    assert.match(wrong.shown, /only to the right.*Board: [-o]{12}/);

    const missing = submit({ 'essay.pdf': '' });
    assert.deepEqual([missing.score, /No program was found/.test(missing.shown)], [0, true]);

    fs.writeFileSync(at('autograder/source/autograder.json'), '{');
    const failed = submit({ 'peg.py': RIGHT }, 2);
    assert.deepEqual([failed.score, /no fault of yours/.test(failed.shown)], [undefined, true]);
  });

  it('keeps a program from the tests, the reference, the results and the network', () => {
    for (const [name, text] of Object.entries(LARGEST)) folder.write(`largest/${name}`, text);
    install('largest');
    const attempts = [
      'open("/autograder/source/assignment/largest/secret/tricky.ans")',
      'open("/autograder/source/assignment/largest/reference.py")',
      'os.listdir("/autograder/source")',
      'open("/autograder/results/results.json", "w")',
      'open(f"/proc/{os.getppid()}/environ")',
      'socket.socket()',
      'os.setuid(0)',
    ];
    const probe = attempts
      .map((line) => `try: ${line}; exit(1)\nexcept PermissionError: pass\n`)
      .join('');
    assert.equal(
      submit({ 'a.py': `import os, socket\n${probe}${largestWith('max(xs)')}` }).score,
      5,
    );
    const included = submit({
      'a.cpp': '#include "/autograder/source/assignment/largest/reference.py"',
    });
    assert.match(included.shown, /Permission denied/);

    // It saves each input, and once it has met the private test it fails, printing all that it has saved.
    const hoarder = `lines = open(0).read().split("\\n")
print(lines, file=open("/tmp/saved", "a"), flush=True)
saved = open("/tmp/saved").read()
assert "'871 987 763'" not in saved, saved
print(max(map(int, lines[1].split())))`;
    const { score, shown, stdout } = submit({ 'a.py': hoarder });
    assert.deepEqual([score, /871 987|tricky/.test(shown)], [0, false]);
    assert.match(shown, /private test 1: runtime error/);
    assert.match(stdout, /secret\/tricky +runtime error/);
  });

  it('fails as it is built if the checker or the reference is broken', () => {
    const { 'reference.py': reference, ...rest } = LARGEST;
    for (const [name, text] of Object.entries(rest)) folder.write(`largest/${name}`, text);
    unpack('largest');
    for (const [name, text, message] of [
      ['checker.py', 'print(', /checker\.py/],
      ['checker.py', 'exit(43)', /right answer to sample\/1 is not accepted/],
      ['reference.py', reference.replace('max', 'min'), /reference\.py is wrong/],
    ]) {
      const file = folder.write(`autograder/source/assignment/largest/${name}`, text);
      const { status, stderr } = inContainer('source/setup.sh');
      assert.equal(status, 2);
      assert.match(stderr, message);
      fs.rmSync(file);
    }
  });
});

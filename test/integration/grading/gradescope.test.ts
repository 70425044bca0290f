// Unpacks an exported autograder as Gradescope does, in a sandbox with no network, and runs its scripts.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { unzipSync } from 'fflate';
import { needTools } from '../../programs/compilers';
import { inProject } from '../../support/paths';
import { useFolder } from '../judge/support';
import { BROKEN, LARGEST, largestWith, ONE_WAY, RIGHT } from './support';

describe('an autograder for Gradescope', function () {
  this.timeout(180_000);
  const folder = useFolder();
  const at = (name) => path.join(folder.path, name);

  before(function () {
    needTools(this, ['bwrap', '/usr/bin/python3', 'g++']);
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

  function unpack(line) {
    const words = `export ${line.replace(' ', ' upload --format gradescope ')}`.split(' ');
    execFileSync(process.execPath, [inProject('dist', 'cli.js'), ...words], { cwd: folder.path });
    for (const [name, bytes] of Object.entries(
      unzipSync(fs.readFileSync(at('upload/autograder.zip'))),
    ))
      folder.write(`autograder/source/${name}`, bytes);
    fs.copyFileSync(at('autograder/source/run_autograder'), at('autograder/run_autograder'));
  }

  function install(line) {
    unpack(line);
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

  it('marks right, wrong and missing submissions, and says so when it fails itself', () => {
    const override = '{student: 7, task: peg, marks: 3, reason: You were ill.}';
    folder.write('scheme.yaml', `tasks: {peg: 5}\noverrides: [${override}]`);
    install('peg --scheme scheme.yaml --languages python');
    const submitAs = (sid) =>
      folder.write(
        'autograder/submission_metadata.json',
        JSON.stringify({ users: [{ sid, name: 'Ada Madeup' }] }),
      );
    submitAs('7');
    const excused = submit({ 'peg.py': BROKEN });
    assert.deepEqual([excused.score, /You were ill/.test(excused.shown)], [3, true]);
    submitAs('8');
    assert.equal(submit({ 'main.py': RIGHT }).score, 5);

    const wrong = submit({ 'peg.py': ONE_WAY });
    assert.deepEqual([wrong.score, wrong.tests[0].max_score], [0, 5]);
    assert.match(wrong.shown, /only to the right.*Board: [-o]{12}/);

    const missing = submit({ 'essay.pdf': '', 'peg.rs': '' });
    assert.deepEqual(
      [missing.score, /No program was found in Python/.test(missing.shown)],
      [0, true],
    );

    fs.writeFileSync(at('autograder/source/autograder.json'), '{');
    const failed = submit({ 'peg.py': RIGHT }, 2);
    assert.deepEqual([failed.score, /no fault of yours/.test(failed.shown)], [0, true]);
  });

  it('keeps a program from the tests, the reference, the results and the network', () => {
    for (const [name, text] of Object.entries(LARGEST)) folder.write(`largest/${name}`, text);
    install('largest --marks 5 --languages python,c++');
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

  it("installs only the languages of the assignment's own programs, and only those that are missing", () => {
    folder.write('one/1.in', '1\n');
    folder.write('one/1.ans', '1\n');
    folder.write('one/reference.py', 'print(1)');
    unpack('one --marks 1');
    const file = at('autograder/source/autograder.json');
    const configuration = JSON.parse(fs.readFileSync(file, 'utf8'));
    assert.deepEqual(configuration.languages, ['Python']);
    // The container's PATH has no rustc unless the system's packages gave it one.
    fs.writeFileSync(file, JSON.stringify({ ...configuration, languages: ['Python', 'Rust'] }));
    folder.write(
      'autograder/list.sh',
      'node source/stepwise/cli.js autograde /autograder packages',
    );
    assert.equal(inContainer('list.sh').stdout, fs.existsSync('/usr/bin/rustc') ? '' : 'rustc\n');
  });

  it('fails as it is built if the checker or the reference is broken', () => {
    const { 'reference.py': reference, ...rest } = LARGEST;
    for (const [name, text] of Object.entries(rest)) folder.write(`largest/${name}`, text);
    unpack('largest --languages python');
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

// Every student in these tests is made up.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import { strFromU8, unzipSync } from 'fflate';
import which from 'which';
import { needCompilerFor, needTools } from '../../programs/compilers';
import { sourceOf } from '../../programs/source';
import { eventually } from '../../support/eventually';
import { zipOf } from '../../unit/grading/support';
import { BROKEN, CLI, ONE_WAY, RIGHT, useMarking } from './support';

describe('stepwise mark', function () {
  this.timeout(180_000);
  const { folder, inFolder, read, rows, textOf, hand, start, mark, stepwise } = useMarking();

  /** A PATH with only these tools on it. */
  function pathWith(...tools) {
    fs.mkdirSync(inFolder('tools/bin'), { recursive: true });
    const python = execFileSync('python3', ['-c', 'import sys; print(sys.executable)']);
    fs.symlinkSync(String(python).trim(), inFolder('tools/bin/python3'));
    for (const tool of tools) fs.symlinkSync(which.sync(tool), inFolder(`tools/bin/${tool}`));
    return { PATH: inFolder('tools/bin') };
  }

  const QUICK = 'class --marks peg=2 --tests tests --search 0';
  beforeEach(function () {
    needTools(this, ['bwrap', 'python3']);
    folder.write('tests/left.peg', '1\n-oo--------o\n');
    folder.write('tests/stuck.peg', '1\no-oo--------\n');
  });

  it('goes from a zip to marks, a gradebook, feedback and a report', async () => {
    const laptops = sourceOf('laptops.py');
    const zip = zipOf({
      'aaa_1_1_peg.py': RIGHT,
      'aaa_1_2_laptopsE.py': laptops,
      'aaa_1_3_laptopsH.py': BROKEN,
      'bbb_LATE_2_4_Peg-1.PY': ONE_WAY,
      'ccc_3_5_peg.py': ONE_WAY,
      'ccc_3_6_essay.pdf': '',
    });
    folder.write('class.zip', zip);
    folder.write('grades.csv', 'Student,ID,Section,A6 (9)\na,1,L,\nb,2,L,\nc,3,L,\n');
    const said = await mark('class.zip --gradebook grades.csv --seed 7');
    assert.match(said, /3 students handed in 4 different programs\./);
    assert.match(said, /ccc \(3\): essay\.pdf: Left out/);
    assert.equal(
      read('marks.csv'),
      '\ufeffid,student,peg,laptopsE,laptopsH,total,late\r\n' +
        '1,aaa,2,2,0,4,no\r\n2,bbb,0,0,0,0,yes\r\n3,ccc,0,0,0,0,no\r\n',
    );
    assert.match(read('gradebook.csv'), /\na,1,L,4\nb,2,L,0\nc,3,L,0\n$/);

    const feedback = textOf('feedback/ccc_3.html');
    assert.match(feedback, /wrong answer \. It passed \d of 10 tests.*only to the right/);
    assert.match(feedback, /Board: [-o]{12} A right output 1 Your output 2 .*jumps over/);
    assert.doesNotMatch(feedback, /aaa|bbb|Peg-1|skipped/);
    assert.match(textOf('feedback/aaa_1.html'), /compile error .*File "laptopsH\.py", line 1/);
    assert.match(
      textOf('report.html'),
      /1\. Pegs jump one way only Peg Removal · 2 students .* 2\. Does not compile /,
    );
    assert.match(read('lecture/01-one-direction.peg'), /^1\n[-o]{12}\n$/);

    const sent = unzipSync(fs.readFileSync(inFolder('out/feedback.zip')));
    assert.deepEqual(Object.keys(sent), [
      'aaa_1_1_feedback.py',
      'bbb_2_4_feedback.py',
      'ccc_3_5_feedback.py',
    ]);
    const text = strFromU8(sent['ccc_3_5_feedback.py']);
    assert.match(text, /^Feedback for ccc\nTotal: 0 of 5\n[^]*only to the right/);
    assert.doesNotMatch(text, /aaa|bbb|Peg-1|seed/);
    assert.equal(read('sources/bbb_2/peg/Peg-1.py'), ONE_WAY);
    assert.match(textOf('report.html'), /Upload gradebook\.csv , in Canvas.*Re-Upload Submissions/);
  });

  it('gives nothing for a table of the answers that every student has, and keeps its seed', async () => {
    const suite = inFolder('suite');
    stepwise('generate peg --suite suite');
    const table = fs
      .readdirSync(suite)
      .filter((name) => name.endsWith('.peg'))
      .map((name) =>
        [name, `${name}.out`].map((each) => fs.readFileSync(`${suite}/${each}`, 'utf8')),
      );
    hand({ 'a/peg.py': `print(dict(${JSON.stringify(table)})[open(0).read()], end="")` });
    const seedIn = (said) => /use seed (\d+)/.exec(said)[1];
    const seed = seedIn(await mark('class --marks peg=2'));
    assert.deepEqual(rows(), ['a,a,0,0,no']);
    assert.doesNotMatch(read('feedback/a.html'), new RegExp(seed));
    assert.equal(seedIn(await mark('class --marks peg=2')), seed);
    await mark('class --marks peg=2 --seed 1');
    assert.deepEqual(rows(), ['a,a,2,2,no']);
  });

  it('marks a right program whatever it is called, and gives no zero for one that it cannot open', async () => {
    folder.write('tests/plug.laptops', '1\n1\nA\n1\nA\n0\n');
    const laptops = sourceOf('laptops.py');
    hand({
      'a/task1.py': laptops,
      'a/task2.py': RIGHT,
      'b/peg.py.txt': RIGHT,
      'b/laptopsH.py': laptops,
      'c/work.rar': 'Rar!',
      'c/peg.ipynb': JSON.stringify({ cells: [{ cell_type: 'code', source: ['%time\n', RIGHT] }] }),
      'd/main.py': 'print(99)',
      'e/essay.pdf': '',
    });
    folder.write('grades.csv', 'Student,ID,Section,A6 (9)\na,1,L,\nc,3,L,\ne,5,L,\n');
    const said = await mark(
      'class --marks peg=2,laptopsE=1 --tests tests --search 0 --gradebook grades.csv',
      { status: 1 },
    );
    assert.deepEqual(rows(), [
      'a,a,2,1,3,no',
      'b,b,2,1,3,no',
      'c,c,2,not marked,not marked,no',
      'd,d,not marked,not marked,not marked,no',
      'e,e,0,0,0,no',
    ]);
    assert.match(read('gradebook.csv'), /\na,1,L,3\nc,3,L,\ne,5,L,0\n$/);
    assert.match(said, /a: task2\.py: Taken for peg, as it passes that problem's samples/);
  });

  it("says which of the tutor's tests count, and for which task", async () => {
    folder.write('tests/laptops/mine1.txt', '1\n1\nA\n1\nA\n0\n');
    folder.write(
      'tests/laptops/full.laptops',
      `1\n1500\n${'A\n'.repeat(1500)}1500\n${'A\n'.repeat(1500)}0\n`,
    );
    folder.write('tests/laptops/more/lost.laptops', '');
    hand({ 'a/laptops.py': BROKEN });
    const said = await mark('class --marks laptopsE=2,laptopsH=1 --tests tests');
    assert.match(
      said,
      /laptopsE \(2 marks\): 1 test, mine1\.txt\n.*2 tests, full\.laptops and mine1\.txt/,
    );
    assert.match(said, /lost\.laptops: Not used as a test/);
  });

  it('shows no part of a private test, unless asked', async () => {
    const board = '-oo-o-oo-o-o';
    folder.write('tests/tricky.peg', `1\n${board}\n`);
    // The feedback shows the source, so that must not hold the board as it is.
    const trap = `import io, sys\ntext = sys.stdin.read()\nassert text.upper() != "1\\n${board.toUpperCase()}\\n", text\nsys.stdin = io.StringIO(text)\n`;
    hand({ 'a_1_1_peg.py': trap + RIGHT });
    await mark(QUICK);
    assert.match(textOf('feedback/a_1.html'), /runtime error .*only on the tutor's private tests/);
    const sent = Object.values(unzipSync(fs.readFileSync(inFolder('out/feedback.zip'))));
    for (const text of [read('feedback/a_1.html'), ...sent.map((each) => strFromU8(each))])
      assert.doesNotMatch(text, new RegExp(`${board}|tricky|stuck\\.peg|<iframe`));
    await mark(`${QUICK} --reveal-tests`);
    assert.match(textOf('feedback/a_1.html'), new RegExp(`${board}.*tricky\\.peg`));
  });

  it('judges one program for both data sets once, and marks each task by its own tests', async () => {
    folder.write('tests/plug.laptops', '1\n1\nA\n1\nA\n0\n');
    folder.write('tests/plug-hard-1.laptops', '1\n1\nA\n1\nB\n0\n');
    const logged = (answer) =>
      `open(${JSON.stringify(inFolder('runs'))}, "a").write(".")\n${answer}`;
    const right = logged('print(int("B" in open(0).read()))');
    const line = 'class --marks laptopsE=2,laptopsH=1 --tests tests --search 0';
    hand({ 'a/laptopsE.py': right, 'a/laptopsH.py': right });
    assert.match(await mark(`${line} --no-sandbox`), /1 different program\./);
    assert.equal(fs.readFileSync(inFolder('runs'), 'utf8'), '..');
    assert.deepEqual(rows(), ['a,a,2,1,3,no']);

    for (const name of ['class', 'out']) fs.rmSync(inFolder(name), { recursive: true });
    hand({ 'b/laptops.py': 'print(0)', 'c/laptops.py': 'print(1)', 'd/laptops.py': BROKEN });
    await mark(line);
    assert.deepEqual(rows(), ['b,b,2,0,2,no', 'c,c,0,0,0,no', 'd,d,0,0,0,no']);
    assert.match(
      textOf('feedback/c.html'),
      /passed 0 of 1 test.* reasons are under laptopsH.* passed 1 of 2 tests.*smallest failing input/,
    );
    assert.match(textOf('feedback/d.html'), /File "laptops\.py", line 1/);
  });

  it('groups undiagnosed programs that fail alike, and keeps names and output as text', async () => {
    const tag = '<img src=x onerror=alert(1)>';
    hand({
      [`${tag}/peg.py`]: `print("${tag}")`,
      'b/peg.py': 'print(7)',
      'c/peg.py': 'print(3 + 4)',
      'C/peg.py': 'import helper',
      'C/helper.py': 'import missing',
    });
    await mark(`${QUICK} --reveal-tests`);
    const report = textOf('report.html');
    assert.match(report, /1\. On "1 -{12}", prints "7" for "0" Peg Removal · 2 students .* b , c /);
    assert.match(report, /Crashes with ModuleNotFoundError Peg Removal · 1 student/);
    assert.ok(report.includes(`One program's output ${tag}`));
    const pages = fs.readdirSync(inFolder('out/feedback')).map((name) => `feedback/${name}`);
    assert.equal(new Set(pages.map((name) => name.toLowerCase())).size, 4);
    for (const page of ['report.html', ...pages]) assert.doesNotMatch(read(page), /<img|\/tmp\//);
    assert.match(pages.map(textOf).join(), /Warning: peg\.py uses helper\.py/);
  });

  it("keeps a program from the tutor's files, the other students, and the network", async () => {
    let connections = 0;
    const server = net.createServer((socket) => socket.destroy(void connections++));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const quoted = (name) => JSON.stringify(inFolder(name));
    hand({
      'honest/one.py': 'print(1)',
      'copier/one.py': `exec(open(${quoted('class/honest/one.py')}).read())`,
      'reader/one.py': `open(${quoted('one/1.ans')})\nprint(1)`,
      'writer/one.py': `open(${quoted('out/planted')}, "w")\nprint(1)`,
      'snoop/one.py': `import os; os.environ["TUTORS_OWN"]\nprint(1)`,
      'caller/one.py': `import socket; socket.create_connection(("127.0.0.1", ${server.address().port}))\nprint(1)`,
    });
    hand({ '1.in': '1\n', '1.ans': '1\n' }, 'one');
    const line = 'class --problem one --marks one=2';
    const env = { TUTORS_OWN: 'made up' };
    const passed = () => rows().flatMap((row) => (row.endsWith(',2,no') ? row.split(',')[0] : []));
    try {
      await mark(line, { env });
      assert.deepEqual(passed(), ['honest']);
      assert.deepEqual([connections, fs.existsSync(inFolder('out/planted'))], [0, false]);
      // So it was the walls that stopped them.
      await mark(`${line} --no-sandbox`, { env });
      assert.equal(passed().length, 6);
    } finally {
      server.close();
    }
  });

  it('refuses without a sandbox, and says what to install', async () => {
    hand({ 'a/peg.py': RIGHT });
    const env = pathWith();
    assert.match(await mark(QUICK, { env, status: 2 }), /install bubblewrap.*--no-sandbox/);
    assert.ok(!fs.existsSync(inFolder('out')));
    await mark(`${QUICK} --no-sandbox`, { env });
    assert.deepEqual(rows(), ['a,a,2,2,no']);
  });

  it('gives no zero and no stack trace when the temporary folder is full', () => {
    hand({ 'a/peg.py': RIGHT });
    const full = [
      '--dev-bind',
      '/',
      '/',
      '--size',
      '4096',
      '--tmpfs',
      inFolder('full'),
      '--setenv',
      'TMPDIR',
      inFolder('full'),
    ];
    const script = `head -c 4096 /dev/zero >full/x; "$0" "$1" mark --out out ${QUICK} --no-sandbox 2>&1`;
    fs.mkdirSync(inFolder('full'));
    const { stdout } = spawnSync('bwrap', [...full, 'sh', '-c', script, process.execPath, CLI], {
      cwd: folder.path,
      encoding: 'utf8',
    });
    assert.match(stdout, /1 task: no space left on device\n\n/);
    assert.deepEqual(rows(), ['a,a,not marked,not marked,no']);
  });

  it('gives no zero for a missing or broken compiler, and marks that task later', async function () {
    needCompilerFor(this, 'peg.cs');
    hand({ 'a/peg.py': BROKEN, 'b/peg.cs': sourceOf('peg.cs'), 'c/peg.cpp': sourceOf('peg.cpp') });
    const env = pathWith('bwrap', 'mkfifo');
    const script =
      '#!/bin/sh\n[ "$1" = --version ] && echo 12 || { echo no cc1plus >&2; exit 1; }\n';
    fs.chmodSync(folder.write('tools/bin/g++', script), 0o755);
    const said = await mark(QUICK, { env, status: 1 });
    assert.match(said, /1 task: .*C#/);
    assert.match(said, /1 task: Even a one-line \.cpp program does not compile here\. no cc1plus/);
    const unmarked = 'not marked,not marked,no';
    assert.deepEqual(rows(), ['a,a,0,0,no', `b,b,${unmarked}`, `c,c,${unmarked}`]);
    assert.match(textOf('feedback/b.html'), /no fault of yours/);

    await mark(`${QUICK} --remove c`);
    assert.deepEqual(rows(), ['a,a,0,0,no', 'b,b,2,2,no']);
  });

  it('marks again only what has changed, alike for any number of jobs', async () => {
    hand({ 'a/peg.py': RIGHT, 'b/peg.py': BROKEN, 'c/peg.py': `${RIGHT}#`, 'd/peg.py': RIGHT });
    await mark(`${QUICK} --jobs 1`);
    const first = read('marks.csv');
    fs.rmSync(inFolder('out'), { recursive: true });
    await mark(`${QUICK} --jobs 4`);
    assert.equal(read('marks.csv'), first);

    hand({ 'b/peg.py': `${RIGHT}# mended` });
    assert.match(
      await mark(QUICK),
      /3 different programs, 2 of them judged by an earlier run[^]*b: 0 → 2.*a new file/,
    );
    assert.match(
      await mark(QUICK.replace('=2', '=3')),
      /3 of them judged.*\nThe mean is 3 of 3.*\n.* 0 test runs/,
    );
    folder.write('tests/more.peg', '1\n-oo---------\n');
    assert.match(await mark(QUICK), /This took 3 test runs/);
    assert.doesNotMatch(await mark(`${QUICK} --time-limit 9`), /earlier run/);

    for (const name of fs.readdirSync(inFolder('out/.stepwise')))
      folder.write(`out/.stepwise/${name}`, read(`.stepwise/${name}`).slice(0, 40));
    assert.doesNotMatch(await mark(QUICK), /earlier run/);
    assert.deepEqual(rows(), ['a,a,2,2,no', 'b,b,2,2,no', 'c,c,2,2,no', 'd,d,2,2,no']);
  });

  for (const [signal, status] of Object.entries({ SIGINT: 130, SIGKILL: 'SIGKILL' })) {
    it(`goes on where ${signal} stopped it`, async () => {
      // It is judged second, and holds up the marking for as long as the test likes.
      const waits = `import os, time
while os.path.exists(${JSON.stringify(folder.write('hold', ''))}):
    open(${JSON.stringify(inFolder('waiting'))}, "w"); time.sleep(0.05)\n`;
      hand({ 'a/peg.py': 'print(2)', 'b/peg.py': waits + RIGHT });
      const line = `${QUICK} --no-sandbox --jobs 1 --time-limit 100`;
      const { child, ended } = start(line, { TMPDIR: folder.path });
      await eventually(() => assert.ok(fs.existsSync(inFolder('waiting'))));
      assert.match(await mark(QUICK, { status: 2 }), /Another run is marking into out/);
      child.kill(signal);
      assert.equal((await ended).status, status);
      fs.rmSync(inFolder('hold'));
      assert.match(await mark(line), /2 different programs, 1 of them judged by an earlier run/);
      assert.deepEqual(rows(), ['a,a,0,0,no', 'b,b,2,2,no']);
      assert.match(textOf('feedback/a.html'), /It passed 1 of 2 tests.*smallest failing input/);
    });
  }

  it('refuses bad usage before it writes anything', async () => {
    hand({ 'a/peg.py': RIGHT });
    folder.write('grades.csv', 'Student,ID,Section,A6 (9)\nx,1,L,\n');
    const refusals = {
      'missing.zip': /missing\.zip: no such file/,
      'class --marks peg': /"peg" is not like/,
      'class --jobs 0': /whole number/,
      'class --tests tests': /tests has no \.laptops or \.in files/,
      'class --marks pegs=1': /no task "pegs"\. The tasks are peg, /,
      'class --marks peg=1,PEG=2': /twice/,
      'class --student z': /No student "z"/,
      'class --out class': /a folder of their own/,
      'class --gradebook grades.csv': /None of the/,
      'class --gradebook out/gradebook.csv': /Move or rename it/,
    };
    for (const [line, pattern] of Object.entries(refusals))
      assert.match(await mark(line, { status: 2 }), pattern);
    assert.ok(!fs.existsSync(inFolder('out')));
  });
});

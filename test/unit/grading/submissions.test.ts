// Every student in these tests is made up.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { readSubmissions } from '../../../src/grading/submissions/owners';
import { place } from '../../../src/grading/submissions/placing';
import { BUILT_IN_TASKS as known } from '../../../src/hosts/tasks';
import { useFolder } from '../../integration/judge/support';
import { zipOf } from './support';

describe("a class's submissions", () => {
  const folder = useFolder();
  /** In these tests, a program passes the samples of the problem that its text names. */
  const identify = async ({ source }) =>
    /^solves (\w+)/.exec(Buffer.from(source.bytes))?.slice(1) ?? [];

  async function read(
    source,
    { tasks = ['peg', 'laptopsE', 'laptopsH'], skipped = [], roster } = {},
  ) {
    const found = await readSubmissions(
      source,
      { tasks: known, skipped, roster },
      new AbortController().signal,
    );
    const marked = known.filter(({ name }) => tasks.includes(name));
    const submissions = [];
    for (const each of found.submissions)
      submissions.push({ ...each, ...(await place(each, { marked, known, identify })) });
    submissions.sort((a, b) => a.student.name.localeCompare(b.student.name, 'en'));
    return { ...found, submissions };
  }
  const filesOf = (names) => Object.fromEntries(names.map((name) => [name, name]));
  const readZip = (files, options) =>
    read(folder.write('class.zip', zipOf(Array.isArray(files) ? filesOf(files) : files)), options);
  const placed = ({ submissions }) =>
    submissions.map(({ student: { id, name }, handIns: [{ isLate }], answers, doubts }) =>
      [
        `${id} ${name}${isLate ? ' late' : ''}`,
        ...[...answers].map(([task, { path }]) => `${task}=${path}`),
        ...[...doubts.keys()].map((task) => `${task}?`),
      ].join(' | '),
    );
  const noted = ({ submissions, notes }) =>
    [...submissions.flatMap((each) => each.notes), ...notes].map(
      ({ file = '', message }) => `${file}: ${message}`,
    );

  it("reads Canvas's names", async () => {
    const found = await readZip([
      'astudent_11_501_peg-1.py',
      'astudent_11_502_LaptopsE.PY',
      'astudent_11_503_notes.pdf',
      'examplepeg_LATE_12_504_Peg_laptopsH.java',
      'examplepeg_LATE_12_505_essay.py',
      '学生_13_506_a6_2_3_peg.cpp',
      '2026_14_507_peg.cs',
      'late_15_508_peg.py',
      'typed_16_text.html',
      'LATE_anon_Xy3Z9_509_peg.py',
      '__MACOSX/._astudent_11_501_peg-1.py',
      'stray.py',
    ]);
    assert.deepEqual(placed(found), [
      '14 2026 | peg=peg.cs',
      '11 astudent | peg=peg-1.py | laptopsE=LaptopsE.PY',
      '12 examplepeg late | laptopsE=Peg_laptopsH.java | laptopsH=Peg_laptopsH.java | peg?',
      '15 late | peg=peg.py',
      '16 typed | peg? | laptopsE? | laptopsH?',
      'Xy3Z9 Xy3Z9 late | peg=peg.py',
      '13 学生 | peg=a6_2_3_peg.cpp',
    ]);
    assert.deepEqual(noted(found), [
      'notes.pdf: Left out. It is not a program or a zip.',
      'Peg_laptopsH.java: Also taken for laptopsE, which had no file.',
      'essay.py: Left out. Its name fits no task.',
      'text.html: Left out. It is not a program or a zip.',
      'stray.py: Left out. Its name does not say whose it is.',
      ': Left out 1 item that tools make, such as __MACOSX, .git and venv.',
    ]);
  });

  it("reads Moodle's names, in folders and flat, and tells namesakes apart", async () => {
    const found = await readZip([
      'Peg Example_21_assignsubmission_file_/laptopsE.py',
      'Peg Example_22_assignsubmission_file/src/peg.py',
      'Пример Студент_23_assignsubmission_file_peg.java',
      'Пример Студент_23_assignsubmission_onlinetext_onlinetext.html',
    ]);
    assert.deepEqual(placed(found), [
      '21 Peg Example | laptopsE=laptopsE.py',
      '22 Peg Example | peg=src/peg.py',
      '23 Пример Студент | peg=peg.java',
    ]);
  });

  it('reads a folder with one for each student, less links and the results', async () => {
    const names = ['a/peg.py', 'a/a_2026_1_laptopsE.py', 'peg/laptops.cs', 'c/peg/Main.java'];
    for (const name of [...names, 'out/peg.py']) folder.write(`class/${name}`, name);
    folder.write('class/d.zip', zipOf({ 'peg.py': '' }));
    fs.mkdirSync(path.join(folder.path, 'class/e'));
    fs.symlinkSync(folder.write('model.py', ''), path.join(folder.path, 'class/a/laptopsH.py'));
    const found = await read(path.join(folder.path, 'class'), {
      skipped: [path.join(folder.path, 'class/out')],
    });
    assert.deepEqual(placed(found), [
      'a a | peg=peg.py | laptopsE=a_2026_1_laptopsE.py | laptopsH?',
      'c c | peg=peg/Main.java',
      'd d | peg=peg.py',
      'peg peg | laptopsE=laptops.cs | laptopsH=laptops.cs',
    ]);
    assert.deepEqual(noted(found), [
      'laptopsH.py: Left out. It is a link or a device, not a file.',
      'e: Left out. It is an empty folder.',
    ]);
  });

  it('reads a flat folder, also when it is zipped', async () => {
    const names = ['a_peg.py', 'a_laptops_easy.py', 'peg_b.py', 'peg_laptopsH.py', 'peg_peg-1.py'];
    assert.deepEqual(placed(await readZip(names.map((name) => `week 9/${name}`))), [
      'a a | peg=peg.py | laptopsE=laptops_easy.py',
      'b b | peg=peg.py',
      'peg peg | peg=peg-1.py | laptopsE=laptopsH.py | laptopsH=laptopsH.py',
    ]);
  });

  it('reads a class of one', async () => {
    for (const folder of ['', 'class/']) {
      const names = ['peg.py', 'final.py', 'notes.txt'].map((name) => folder + name);
      assert.deepEqual(placed(await readZip(names, { tasks: ['peg'] })), [
        'class class | peg=peg.py',
      ]);
    }
    const expected = (name) => [`${name} ${name} | peg=peg.py | laptopsE=laptopsE.py`];
    assert.deepEqual(placed(await readZip(['a/peg.py', 'a/laptopsE.py'])), expected('a'));
    assert.deepEqual(placed(await readZip(['peg.py', 'laptopsE.py'])), expected('class'));
    assert.deepEqual(placed(await readZip(['a/peg/Main.java', 'a/laptopsE/Main.java'])), [
      'a a | peg=peg/Main.java | laptopsE=laptopsE/Main.java',
    ]);
  });

  it('takes the closest name and then the latest, and says which', async () => {
    const found = await readZip([
      's_1_10_peg.py',
      's_1_11_peg-2.py',
      's_1_12_peg_test.py',
      's_1_13_laptops.py',
      's_1_14_UNLaptopsHard.py',
      's_1_15_tanoi.py',
    ]);
    assert.deepEqual(placed(found), [
      '1 s | peg=peg-2.py | laptopsE=laptops.py | laptopsH=UNLaptopsHard.py',
    ]);
    assert.deepEqual(noted(found), [
      'peg.py: Left out. peg-2.py was taken for peg, as it was uploaded later.',
      'peg_test.py: Left out. peg-2.py was taken for peg, as the other is named as a tool for testing.',
      'tanoi.py: Left out. It is for tanoi, which carries no marks.',
    ]);
  });

  it("opens a student's own zip, and lets no bad one stop the class", async () => {
    const many = filesOf(Array.from({ length: 2001 }, (_, at) => `${at}.txt`));
    const found = await readZip({
      'a_1_1_a6.zip': zipOf({ 'a6\\peg.py': '', '../../laptopsE.py': '', '__MACOSX/._peg.py': '' }),
      'b_2_2_a6.zip': 'not a zip',
      'c_3_3_a6.zip': zipOf({ 'b.zip': zipOf({ 'c.zip': zipOf({ 'peg.py': '' }) }) }),
      'd_4_4_a6.zip': zipOf(many),
      'e_5_5_peg.py': new Uint8Array(2 ** 20 + 1),
    });
    assert.deepEqual(placed(found), [
      '1 a | peg=a6.zip/a6/peg.py | laptopsE?',
      ...['2 b', '3 c', '4 d'].map((each) => `${each} | peg? | laptopsE? | laptopsH?`),
      '5 e | peg?',
    ]);
    assert.deepEqual(noted(found).slice(0, -1), [
      'a6.zip/../../laptopsE.py: Left out. Its path leads out of the zip.',
      'a6.zip: Left out. It is damaged.',
      'a6.zip/b.zip/c.zip: Left out. It lies inside 2 other zips.',
      "a6.zip: Left out. A student's zip may hold 2,000 files and 64 MiB.",
      'peg.py: Left out. It is over 1 MiB.',
    ]);
    assert.deepEqual(fs.readdirSync(folder.path), ['class.zip']);
  });

  it('reads UTF-8 names in a zip that does not say so', async () => {
    const zip = Buffer.from(zipOf({ 'e\u0301学_1_2_peg.py': '' }));
    zip.writeUInt16LE(0, zip.indexOf('PK\x01\x02') + 8);
    assert.deepEqual(placed(await read(folder.write('mac.zip', zip))), ['1 é学 | peg=peg.py']);
  });

  it('refuses a zip that it cannot read, and names the cause', async () => {
    const zip = Buffer.from(zipOf({ 'a/peg.py': 'print(1)' }));
    await assert.rejects(
      read(folder.write('cut.zip', zip.subarray(0, 50))),
      /not a zip, or is dam/,
    );
    const damaged = Buffer.from(zip);
    damaged[zip.indexOf('peg.py') + 8] ^= 1;
    await assert.rejects(read(folder.write('damaged.zip', damaged)), /not a zip, or is damaged/);
    const withField = (offset, value) => {
      const changed = Buffer.from(zip);
      changed.writeUInt16LE(value, zip.indexOf('PK\x01\x02') + offset);
      return read(folder.write('changed.zip', changed));
    };
    await assert.rejects(withField(8, 1), /needs a password\. Unzip it/);
    await assert.rejects(withField(10, 12), /compressed with bzip2.*Unzip it/);
  });

  it('refuses a class by the sizes of its files', async () => {
    const classOf = (name, students, mebibytes) => {
      for (let student = 0; student < students; student++)
        fs.truncateSync(folder.write(`${students}/${student}/${name}`, ''), mebibytes * 2 ** 20);
      return read(path.join(folder.path, `${students}`));
    };
    await assert.rejects(classOf('peg.py', 257, 1), /more than 256 MiB of source code/);
    await assert.rejects(classOf('a6.zip', 65, 64), /more than 4,096 MiB of students' zips/);
    // What is left out anyway stops nobody else.
    folder.write('1/other/peg.py', '');
    assert.match(noted(await classOf('peg.py', 1, 300)).join(), /It is over 1 MiB/);
  });

  it("tells Canvas's groups apart when their names end in a number", async () => {
    const ids = async (names, options) =>
      placed(await readZip(names, options)).map((row) => row.split(' |')[0]);
    assert.deepEqual(await ids(['team_1_102_5001_peg.py', 'lab_1_103_5002_peg.py']), [
      '103 lab_1',
      '102 team_1',
    ]);
    assert.deepEqual(await ids(['a_11_501_2026_peg.py', 'b_12_502_peg.py']), ['11 a', '12 b']);
    assert.deepEqual(await ids(['year_2026_102_5001_peg.py'], { roster: new Set(['102']) }), [
      '102 year_2026',
    ]);
  });

  it('takes the newer of two files, and lists each task that this decided', async () => {
    for (const [older, newer] of [
      ['old', 'src'],
      ['src', 'work'],
    ]) {
      fs.utimesSync(folder.write(`${older}/a/${older}/laptops.py`, 'older'), 1e9, 1e9);
      folder.write(`${older}/a/${newer}/laptops.py`, 'newer');
      folder.write(`${older}/b/peg.py`, '');
      assert.deepEqual(noted(await read(path.join(folder.path, older))), [
        `${older}/laptops.py: Left out. ${newer}/laptops.py was taken for laptopsE and laptopsH, as it is newer.`,
      ]);
    }
  });

  it('passes over an empty file that is named for the task', async () => {
    const files = { 'a/peg.py': '', 'a/main.py': 'solves peg', 'b/peg.py': '' };
    assert.deepEqual(placed(await readZip(files, { tasks: ['peg'] })), [
      'a a | peg=main.py',
      'b b | peg=peg.py',
    ]);
  });

  it('places a program by what it solves, and doubts only what a file might answer', async () => {
    const found = await readZip({
      'a/main.py': 'solves peg\nimport helper',
      'a/helper.py': '',
      'b/main.py': '',
      'c/peg.go': '',
      'c/essay.pdf': '',
      'd.rar': '',
    });
    assert.deepEqual(placed(found), [
      'a a | peg=main.py',
      'b b | peg? | laptopsE? | laptopsH?',
      'c c | peg?',
      'd d | peg? | laptopsE? | laptopsH?',
    ]);
    assert.deepEqual(placed(await readZip(['x.py', 'y_main.py'], { tasks: ['peg'] })), [
      'x x | peg=x.py',
      'y y | peg=main.py',
    ]);
  });

  it('takes the file that starts a program, with the latest copy of each file that it uses', async () => {
    const { submissions } = await readZip({
      'a/run.py': 'import peg\npeg.solve()',
      'a/peg.py': 'import util',
      'a/util.py': 'old',
      'a/util-1.py': 'new',
      'a/unused.py': '',
      'b/peg.cpp': '#include "board.h"\nint main() { show(); }',
      'b/board.h': 'void show();',
      'b/board.cpp': 'void\nshow() {}',
      'b/peg_old.cpp': 'void show() {}\nint main() {}',
    });
    const filesOf = ({ path, helpers }) => [path, ...helpers.map(({ name }) => name)];
    const [a, b] = submissions.map(({ answers }) => answers.get('peg'));
    assert.deepEqual([a, b].map(filesOf), [
      ['run.py', 'peg.py', 'util.py'],
      ['peg.cpp', 'board.h', 'board.cpp'],
    ]);
    assert.equal(String(a.helpers[1].bytes), 'new');
  });

  it("marks a student's own test or brute force only if nothing else answers", async () => {
    const files = {
      'a/test_peg.py': 'import solution',
      'a/solution.py': 'solves peg',
      'b/PegBrute.java': 'solves peg',
      'b/task1.java': 'solves peg',
      'c/peg_naive.py': 'solves peg',
      'c/notes.py': '',
      'd/tests.py': 'import answer',
      'd/answer.py': 'solves peg',
      'e/solution.txt': '',
      'f/peg.pyw': '',
    };
    assert.deepEqual(placed(await readZip(files, { tasks: ['peg'] })), [
      'a a | peg=solution.py',
      'b b | peg=task1.java',
      'c c | peg=peg_naive.py',
      'd d | peg=answer.py',
      'e e | peg?',
      'f f | peg=peg.pyw',
    ]);
  });

  it("skips what tools made before it counts a zip's files", async () => {
    const packages = Array.from({ length: 2500 }, (_, at) => `a6/venv/lib/${at}.py`);
    const own = filesOf([
      ...packages,
      'a6/peg.py',
      'a6/env/pyvenv.cfg',
      'a6/env/bin/activate_this.py',
    ]);
    assert.deepEqual(placed(await readZip({ 'a_1_1_a6.zip': zipOf(own) })), [
      '1 a | peg=a6.zip/a6/peg.py',
    ]);
  });

  it('lists a name that is not UTF-8, and reads on', async function () {
    if (process.platform !== 'linux') this.skip();
    folder.write('class/a/peg.py', '');
    const prefix = Buffer.from(path.join(folder.path, 'class/'));
    fs.writeFileSync(Buffer.concat([prefix, Buffer.from('jörg_peg.py', 'latin1')]), '');
    const found = await read(path.join(folder.path, 'class'));
    fs.rmSync(Buffer.concat([prefix, Buffer.from('jörg_peg.py', 'latin1')]));
    assert.deepEqual(placed(found), ['a a | peg=peg.py', 'jörg jörg | peg=peg.py']);
    assert.match(noted(found).join(), /jörg_peg\.py: Its name is not UTF-8/);
  });
});

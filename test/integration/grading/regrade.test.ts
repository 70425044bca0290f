// What a second run does to a results folder. Every student in these tests is made up.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { unzipSync } from 'fflate';
import { needTools } from '../../programs/compilers';
import { inProject } from '../../support/paths';
import { BROKEN, RIGHT, useMarking } from './support';

describe('marking again', function () {
  this.timeout(180_000);
  const { folder, inFolder, read, rows, textOf, hand, mark } = useMarking();
  const TESTS = '--tests tests --search 0';
  const QUICK = `class --marks peg=2 ${TESTS}`;
  const edit = (name, from, to) => folder.write(`out/${name}`, read(name).replace(from, to));

  beforeEach(function () {
    needTools(this, ['bwrap', 'python3']);
    folder.write('tests/left.peg', '1\n-oo--------o\n');
  });

  it('adds a late student, marked as the class was, and removes one only when asked', async () => {
    hand({ 'a/peg.py': RIGHT, 'b/peg.py': BROKEN });
    folder.write(
      'grades.csv',
      'Student,ID,Section,A6 (9)\nPoints Possible,,,10\na,1,L,\nb,2,L,\nc,3,L,\n',
    );
    await mark(`${QUICK} --gradebook grades.csv`);
    fs.rmSync(inFolder('class/b'), { recursive: true });
    edit('gradebook.csv', 'b,2,L,0', 'b,2,L,3');
    hand({ 'c/peg.py': RIGHT }, 'late');
    assert.match(await mark('late'), /c: New, with a total of 2[^]*b: Kept the gradebook's 3/);
    await mark(`${QUICK} --gradebook grades.csv`);
    assert.deepEqual(rows(), ['a,a,2,2,no', 'b,b,0,0,no', 'c,c,2,2,no']);
    assert.match(read('gradebook.csv'), /\na,1,L,10\nb,2,L,3\nc,3,L,10\n$/);
    await mark('class --remove b');
    assert.deepEqual(fs.readdirSync(inFolder('out/feedback')), ['a.html', 'c.html']);
    await mark('class --remove a');
    assert.match(await mark(QUICK), /1 student handed in[^]*a: Left out, as you asked/);
    assert.match(await mark('class --student a'), /2 students handed in/);

    hand({ 'z/tanoi.py': 'print(0)' }, 'next');
    folder.write('tests/two.tanoi', '2\n2\n1\n');
    assert.match(
      await mark('next --marks tanoi=1', { status: 2 }),
      /marks for another assignment \(peg\)/,
    );
  });

  it('keeps a student late, and the scheme in force, when an archive is settled', async () => {
    hand({ 'madeupada_LATE_1_1_work.rar': 'Rar!', 'madeupbo_2_2_peg.py': BROKEN });
    folder.write(
      'grades.csv',
      'Student,ID,Section,A6 (9)\nPoints Possible,,,10\n"Madeup, Ada",1,L,\n',
    );
    folder.write('scheme.yaml', 'tasks: {peg: 2}\nlate: 50%');
    await mark(`class --scheme scheme.yaml --gradebook grades.csv ${TESTS}`, { status: 1 });
    hand({ '1/main.py': RIGHT }, 'late');
    await mark('late');
    assert.doesNotMatch(await mark(`class ${TESTS}`), /Changed since/);
    assert.equal(rows()[0], '1,madeupada,2,1,yes');
    const feedback = textOf('feedback/madeupada_1.html');
    assert.match(feedback, /Feedback for Madeup, Ada Total: 1 of 2, scaled to 5 of 10/);
    assert.doesNotMatch(feedback, /Your files/);
  });

  it('knows a student who was added by hand in a later download', async () => {
    hand({ 'madeupada_1_1_peg.py': RIGHT });
    folder.write(
      'grades.csv',
      'Student,ID,Section,A6 (9)\n"Madeup, Ada",1,L,\n"Madeup, Bo",2,L,\n',
    );
    await mark(`${QUICK} --gradebook grades.csv`);
    hand({ 'Bo Madeup/peg.py': BROKEN }, 'late');
    await mark('late');
    hand({ 'madeupbo_LATE_2_2_peg.py': RIGHT });
    assert.match(await mark(QUICK), /madeupbo \(2\): 0 → 2/);
    assert.deepEqual(rows(), ['1,madeupada,2,2,no', '2,madeupbo,2,2,yes']);
  });

  it('dates the class by its files, but counts one day for work that was saved and added weeks later', async () => {
    hand({ 'a/peg.py': RIGHT, 'b/peg.py': RIGHT });
    hand({ 'c/peg.py': RIGHT, 'd/peg.py': RIGHT }, 'late');
    const days = { 'class/a': '04', 'class/b': '08', 'late/c': '30', 'late/d': '04' };
    for (const [student, day] of Object.entries(days))
      fs.utimesSync(inFolder(`${student}/peg.py`), 0, new Date(`2020-10-${day}T12:00`));
    folder.write('scheme.yaml', 'tasks: {peg: 2}\ndue: 2020-10-05\nlate: 10% a day');
    await mark(`class --scheme scheme.yaml ${TESTS}`);
    assert.match(await mark('late'), /c: Added with files dated after .* one day late/);
    assert.deepEqual(rows(), ['a,a,2,2,no', 'b,b,2,1.4,yes', 'c,c,2,1.8,yes', 'd,d,2,2,no']);

    const before = rows();
    fs.renameSync(inFolder('class'), inFolder('moved'));
    await mark('moved');
    hand({ 'a/note.txt': 'Done.', 'b/note.txt': 'Sorry.' }, 'notes');
    await mark('notes');
    assert.deepEqual(rows(), before);
  });

  it("refuses next week's submissions, even if the command names no other task", async () => {
    const download = (source) =>
      hand(
        Object.fromEntries([...'abcde'].map((name, at) => [`${name}_${at}_${at}_main.py`, source])),
      );
    download(BROKEN);
    await mark(QUICK);
    download('print(0)');
    assert.match(await mark(QUICK, { status: 2 }), /replace the work of 5 of the 5 students/);
    assert.equal(read('sources/a_0/peg/main.py'), BROKEN);
  });

  it('replaces only its own marks in a gradebook that is downloaded again', async () => {
    hand({ 'a/peg.py': RIGHT, 'b/peg.py': RIGHT });
    const sheet = (a, b) => `Student,ID,Section,A6 (9)\na,1,L,${a}\nb,2,L,${b}\n`;
    const markOutOf = (marks) => mark(`class --marks peg=${marks} ${TESTS} --gradebook grades.csv`);
    folder.write('grades.csv', sheet('', ''));
    await markOutOf(2);
    folder.write('grades.csv', sheet('2.00', '1.00'));
    for (const marks of [3, 4]) {
      assert.match(await markOutOf(marks), /b: Kept the gradebook's 1\.00/);
      assert.equal(read('gradebook.csv'), sheet(marks, '1.00'));
    }
    // Only the second run's marks were uploaded.
    folder.write('grades.csv', sheet('3', '4'));
    assert.match(await markOutOf(5), /a: Replaced the gradebook's 3[^]*b: Kept the gradebook's 4/);
    assert.equal(read('gradebook.csv'), sheet(5, 4));
    edit('gradebook.csv', 'a,1,L,5', 'a,1,L,3');
    assert.match(await markOutOf(5), /a: Kept the gradebook's 3/);
  });

  it('destroys nothing that it did not write, or that the tutor has edited', async () => {
    hand({ 'a/peg.py': BROKEN, 'b/peg.py': BROKEN });
    for (const name of ['marks.csv', 'report.html']) {
      folder.write(`out/${name}`, 'mine');
      assert.match(await mark(QUICK, { status: 2 }), /which Stepwise did not write/);
      assert.deepEqual([fs.readdirSync(inFolder('out')), read(name)], [[name], 'mine']);
      fs.rmSync(inFolder(`out/${name}`));
    }
    await mark(QUICK);
    edit('marks.csv', 'a,a,0,0', 'a,a,1,1');
    folder.write('out/feedback/mine.txt', 'mine');
    folder.write('out/feedback/.stepwise-killed.part', '');
    assert.match(
      await mark(QUICK),
      /marks\.csv: Left as you edited it\. This run's is marks\.new\.csv/,
    );
    assert.match(read('marks.new.csv'), /a,a,0,0/);

    for (const name of ['out/.stepwise', 'class/b']) fs.rmSync(inFolder(name), { recursive: true });
    await mark(QUICK);
    assert.deepEqual(fs.readdirSync(inFolder('out/feedback')), ['a.html', 'mine.txt']);
    assert.equal(rows()[0], 'a,a,1,1,no');
  });

  it('applies a new scheme without running anything, and says whose marks changed and why', async () => {
    folder.write('tests/x-hard-1.peg', '1\noooooooooooo\n');
    hand({
      'a_1_1_peg.py': 'print(2)',
      'b_LATE_2_2_peg.py': RIGHT,
      'c_3_3_peg.py': BROKEN,
      'd_LATE_4_4_peg.py': RIGHT,
    });
    await mark(QUICK);
    const scheme = `tasks:
  peg:
    groups: {easy: 1.5, hard: 0.5}
due: 2026-10-05 23:59
late: 10% a day
extensions:
  4: 2026-10-08
overrides:
  - student: c
    task: peg
    marks: 1
    reason: Only a bracket is missing.
`;
    folder.write('scheme.yaml', scheme);
    const said = await mark(`class --scheme scheme.yaml ${TESTS}`);
    assert.deepEqual(rows(), ['1,a,1.5,1.5,no', '2,b,2,1.8,yes', '3,c,1,1,no', '4,d,2,2,no']);
    assert.match(
      said,
      / 0 test runs[^]*a \(1\): 0 → 1\.5.*1 of 1 easy test.*\n.*b \(2\): 2 → 1\.8.*late.*\n.*c \(3\).*bracket.*\n\n/,
    );
    assert.match(textOf('feedback/b_2.html'), /costs 10% of the 2 earned, which leaves 1\.8/);
    assert.match(
      await mark('class --student 1'),
      / 2 test runs[^]*x-hard-1\.peg +wrong answer.*expected 12, got 2/,
    );

    folder.write('scheme.yaml', scheme.replace(', hard: 0.5', ''));
    assert.match(
      await mark(`class --scheme scheme.yaml ${TESTS}`),
      /scheme\.yaml:2: peg gives no marks for x-hard-1\.peg, as its groups leave out hard/,
    );

    for (const [from, to, message] of [
      ['student: c', 'student: z', /scheme\.yaml:9: No student "z"/],
      [
        'marks: 1\n',
        'file: main.py\n',
        /scheme\.yaml:9: c has no program "main\.py", only peg\.py/,
      ],
      ['hard:', 'large:', /scheme\.yaml:2: peg has no group of tests "large"/],
    ]) {
      folder.write('scheme.yaml', scheme.replace(from, to));
      assert.match(await mark(`class --scheme scheme.yaml ${TESTS}`, { status: 2 }), message);
    }
  });

  it('marks the file that an override chooses', async () => {
    hand({ 'a/peg.py': BROKEN, 'a/final.py': RIGHT });
    folder.write(
      'scheme.yaml',
      'overrides:\n  - {student: a, task: peg, file: final.py, reason: You wrote to us.}',
    );
    await mark(`${QUICK} --scheme scheme.yaml`);
    assert.deepEqual(rows(), ['a,a,2,2,no']);
    assert.match(textOf('feedback/a.html'), /The tutor chose final\.py: You wrote to us\./);
  });

  describe('into results that an earlier version wrote', () => {
    // Each release marked the class in its zip, with the gradebook and any tests beside it.
    function unpack(version) {
      const zip = inProject(`test/integration/grading/marked-by-${version}.zip`);
      const files = Object.entries(unzipSync(fs.readFileSync(zip))).filter(
        ([name]) => !name.endsWith('/'),
      );
      for (const [name, bytes] of files) folder.write(name, bytes);
      const released = Object.fromEntries(files);
      return (name) => Buffer.from(released[`out/${name}`]).toString();
    }

    for (const [version, line] of Object.entries({
      '0.2.0': 'class',
      '0.3.0': `${QUICK} --no-sandbox`,
    }))
      it(`keeps none of the verdicts of ${version}, and gives the same marks`, async () => {
        const before = unpack(version);
        const said = await mark(`${line} --gradebook grades.csv`);
        for (const name of ['marks.csv', 'gradebook.csv']) assert.equal(read(name), before(name));
        assert.match(textOf('feedback/madeupb_2.html'), /only to the right/);
        assert.doesNotMatch(said, /earlier run|Changed since|Left as you edited/);
      });

    it('adds a late student, and keeps the others with their feedback', async () => {
      const before = unpack('0.2.0');
      hand({ 'madeupd_LATE_4_15_peg.py': RIGHT }, 'late');
      await mark('late');
      assert.equal(read('marks.csv'), `${before('marks.csv')}4,madeupd,2,0,0,2,yes\r\n`);
      assert.equal(read('feedback/madeupb_2.html'), before('feedback/madeupb_2.html'));
      assert.match(read('gradebook.csv'), /madeupa,1,L,5\n[^]*madeupd,4,L,2\n$/);
    });
  });
});

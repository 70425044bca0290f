// Every student in these tests is made up.
import assert from 'node:assert/strict';
import { parse } from 'csv-parse/sync';
import { Gradebook } from '../../../src/grading/gradebook/gradebook';
import { marksCsv } from '../../../src/grading/marks';
import { useFolder } from '../../integration/judge/support';

/** Each has a place for the marks of students 1 and 2. */
const canvas = (one = '', two = '') => `\
Student,ID,SIS User ID,SIS Login ID,Section,Notes,Assignment 5 (70),Assignment 6 (71),Current Score
,,,,,,,Manual Posting,
    Points Possible,,,,,,5.00,5.00,(read only)
"Example, Zoë",1,00123,zexa001,"Lab ""A""","two
lines",4.00,${one},80.00
"Sample, B",2,00124,bsam002,Lab B,=1+1,,${two},
"Absent, C",3,00125,cabs003,Lab B,,1.00,,20.00
`;
/** The same, with only the columns that are uploaded. */
const uploaded = (one = '', two = '') => `\
Student,ID,SIS User ID,SIS Login ID,Section,Assignment 6 (71)
,,,,,Manual Posting
    Points Possible,,,,,5.00
"Example, Zoë",1,00123,zexa001,"Lab ""A""",${one}
"Sample, B",2,00124,bsam002,Lab B,${two}
"Absent, C",3,00125,cabs003,Lab B,
`;
const moodle = (one = '', two = '') => `\
Identifier,"Full name","Email address",Status,Grade,"Maximum Grade","Grade can be changed","Last modified (grade)"
"Participant 1","Zoë Example",z@example.com,"Submitted for grading - 2 hours late",${one},5.00,Yes,-
"Participant 2","B Sample",b@example.com,"Submitted for grading",${two},5.00,Yes,"Monday, 5 October 2026, 9:00 AM"
`;
const german = (one = '', two = '') => `\
ID,"Vollständiger Name",Matrikelnummer,Status,Bewertung,Bestwertung,"Bewertung kann geändert werden"
Teilnehmer/in1,"Zoë Example",123,Abgegeben,${one},"5,00",Ja
Teilnehmer/in2,"B Sample",124,Abgegeben,${two},"5,00",Ja
`;

describe('gradebooks', () => {
  const folder = useFolder();
  const open = (content) => Gradebook.read(folder.write('grades.csv', content));
  const resultsOf = (system, totals) =>
    totals.map((total, at) => ({
      student: { id: `${at + 1}`, name: ['Zoë Example', 'B Sample'][at] ?? 'Other', system },
      total,
    }));

  async function fill(content, results, { column, outOf = 5, before } = {}) {
    const gradebook = await open(content);
    const filled = gradebook.filled(results, gradebook.column(column, outOf), outOf, before);
    const notes = filled.notes.map(({ message }) => message).join('\n');
    return { ...filled, bytes: filled.content, notes };
  }

  const savings = {
    'as downloaded': (text) => Buffer.from(text),
    'with a byte-order mark and CRLF': (text) =>
      Buffer.from(`\ufeff${text.replace(/\n/g, '\r\n')}`),
    'in Windows-1252': (text) => Buffer.from(text, 'latin1'),
    'with no last line end': (text) => Buffer.from(text.trimEnd()),
    'with semicolons': (text) => Buffer.from(text.replace(/,(?! )/g, ';')),
    'with a row of averages': (text) => Buffer.from(`${text}Average,,,,2.25\n`),
    'with its titles in capitals': (text) =>
      Buffer.from(text.replace(/.*/, (titles) => titles.toUpperCase())),
    'with blank rows': (text) => Buffer.from(`${text}\n,,,,\n`),
  };
  for (const [how, save] of Object.entries(savings)) {
    it(`changes no byte of the columns that it keeps but the marks, in a file ${how}`, async () => {
      for (const [system, sheet, written] of [
        ['Canvas', canvas, uploaded],
        ['Moodle', moodle, moodle],
      ]) {
        const { bytes } = await fill(save(sheet()), resultsOf(system, [4.5, 0]));
        assert.equal(bytes.toString('latin1'), save(written('4.5', '0')).toString('latin1'));
      }
    });
  }

  it("fills Excel's Unicode text, and writes it as UTF-8, with the commas that Canvas needs", async () => {
    const marked = (sheet) => `\ufeff${sheet.replace(/,(?! )/g, '\t')}`;
    const saved = Buffer.from(marked(canvas()), 'utf16le');
    const { bytes } = await fill(saved, resultsOf('Canvas', [4.5, 0]));
    assert.deepEqual(parse(bytes, { bom: true }), parse(uploaded('4.5', '0'), { ltrim: true }));
  });

  it('fills a last column, up to the end of the file', async () => {
    const sheet = (one, two) => `Student,ID,Section,A6 (7)\r\nx,1,L,${one}\r\ny,2,L,${two}`;
    const { bytes } = await fill(sheet('""', ''), resultsOf('Canvas', [2, 3]));
    assert.equal(String(bytes), sheet('"2"', '3'));
  });

  it("fills Moodle's worksheet in another language, with its decimal comma", async () => {
    const { bytes } = await fill(german(), resultsOf('Moodle', [4.5, 2]));
    assert.equal(String(bytes), german('"4,5"', '2'));
  });

  it('leaves the excused, the unmarked and the absent, and tells of every such case', async () => {
    const results = resultsOf('Canvas', [5, undefined, 3, 2]).toSpliced(2, 1);
    const { bytes, notes } = await fill(canvas('EX', '3.00'), results, { column: 'assignment 6' });
    assert.equal(String(bytes), uploaded('EX', '3.00'));
    assert.match(notes, /says EX.*\nNot fully marked.*\n.*no place for.*\n.*1 student with no sub/);
  });

  it("scales to the gradebook's maximum, and says so", async () => {
    const { bytes, notes } = await fill(moodle(), resultsOf('Moodle', [6, 2]), { outOf: 6 });
    assert.equal(String(bytes), moodle('5', '1.67'));
    assert.match(notes, /out of 6, and were scaled to the 5/);
    const silent = await fill('Student,ID,Section,A6 (7)\nx,1,L,\n', resultsOf('Canvas', [2]));
    assert.match(silent.notes, /does not say what "A6 \(7\)" is out of/);
  });

  it('replaces a mark that it wrote, and keeps and lists one that the tutor typed', async () => {
    const before = (await fill(moodle(), resultsOf('Moodle', [1, 1]))).ownCells;
    const { bytes, notes, skipped } = await fill(moodle('1.00', '7'), resultsOf('Moodle', [3, 3]), {
      before,
    });
    assert.equal(String(bytes), moodle('3', '7'));
    assert.match(notes, /^Kept the gradebook's 7/);
    assert.deepEqual(
      skipped.map(({ message }) => message),
      ['The grade is over the maximum.'],
    );
  });

  it('follows the decimal comma of any mark in the file, and reads names in Windows-1252', async () => {
    const sheet = Buffer.from(
      'Student;ID;Section;A5 (6);A6 (7)\nMüller, Jörg;1;L;1,5;\n',
      'latin1',
    );
    const student = { id: 'Jörg Müller', name: 'Jörg Müller' };
    const { bytes } = await fill(sheet, [{ student, total: 2.5 }], { column: 'A6' });
    assert.equal(bytes.toString('latin1'), 'Student;ID;Section;A6 (7)\nMüller, Jörg;1;L;"2,5"\n');
  });

  it("gives a Moodle group's mark and comment to its members, and lists the locked", async () => {
    const sheet = (mark = '', comment = '') => `\
Identifier,Full name,Status,Group,Grade,Maximum Grade,Grade can be changed,Feedback comments
Participant 1,Made Up,,Team_A,${mark},5.00,Yes,${comment}
Participant 2,Also Made Up,,Team_A,${mark},5.00,No,Well done
Participant 13,A Stranger,,Team_B,,5.00,Yes,
`;
    const student = { id: '13', name: 'Team A', system: 'Moodle' };
    const { bytes, skipped } = await fill(sheet(), [{ student, total: 4, comment: 'Total: 4' }]);
    assert.equal(String(bytes), sheet('4', '"Total: 4"'));
    assert.deepEqual(skipped, [
      { student: { id: '2', name: 'Also Made Up' }, message: 'The grade is locked.' },
    ]);
  });

  it('never guesses at a column that has marks in it', async () => {
    const gradebook = await open(canvas('1'));
    const asks = /--column: "Assignment 5 \(70\)" or "Assignment 6 \(71\)"\.$/;
    assert.throws(() => gradebook.column(undefined, 5), asks);
    assert.throws(() => gradebook.column('Assignment', 5), asks);
    assert.equal(gradebook.column('71', 5).title, 'Assignment 6 (71)');
  });

  it("finds a folder's student by login, and lateness in Moodle's status", async () => {
    const student = { id: 'BSAM002', name: 'BSAM002' };
    assert.equal(String((await fill(canvas(), [{ student, total: 1 }])).bytes), uploaded('', '1'));
    const worksheet = await open(moodle());
    const late = resultsOf('Moodle', [0, 0]).map(
      ({ student }) => worksheet.rowsOf(student)[0].isLate,
    );
    assert.deepEqual(late, [true, false]);
  });

  it("gives no mark to a stranger who has a submission's number", async () => {
    const worksheet = await open(moodle());
    for (const student of [
      { id: '1', name: 'B Sample', system: 'Moodle' },
      { id: '1', name: 'Team A', system: 'Moodle' },
      { id: '1', name: 'examplezoe', system: 'Canvas' },
    ])
      assert.throws(() => worksheet.requireSomeOf([student]), /None of the/);
  });

  it('names the cause when it refuses a file', async () => {
    await assert.rejects(open('name,mark\nx,1\n'), /not laid out as Canvas's/);
    await assert.rejects(open(''), /not laid out as Canvas's/);
    await assert.rejects(open(Buffer.from(canvas(), 'utf16le')), /Save it as "CSV UTF-8"/);
    await assert.rejects(open(`${canvas()}"x`), /is not CSV/);
    await assert.rejects(open(`${canvas()}again,2\n`), /two rows for 2/);
    await assert.rejects(open(moodle().replace('Maximum Grade', 'Scale')), /marked in points/);
  });

  it('writes marks.csv for Excel, with no name as a formula', () => {
    const names = ['=1+1', ' @SUM(A1)', '-2', 'a;=1', '学生, "x"'];
    const results = names.map((name) => ({ student: { id: name, name }, tasks: [{}] }));
    const csv = marksCsv(results, ['peg']);
    assert.ok(csv.startsWith('\ufeffid,student,peg,total,late\r\n'));
    assert.match(csv, /\n"a;=1","a;=1",not marked,not marked,no\r\n/);
    assert.deepEqual(
      parse(csv, { from: 2, bom: true }).map(([, name]) => name),
      ["'=1+1", "'@SUM(A1)", "'-2", 'a;=1', '学生, "x"'],
    );
  });
});

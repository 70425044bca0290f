import assert from 'node:assert/strict';
import { taskResultOf, totalOf } from '../../../src/grading/marks';
import { readMarks } from '../../../src/grading/request';
import { readScheme } from '../../../src/grading/scheme';
import { useFolder } from '../../integration/judge/support';

describe('a marking scheme', () => {
  const folder = useFolder();
  const read = (text) => readScheme(folder.write('scheme.yaml', text));

  it('is read from --marks', () => {
    assert.deepEqual(readMarks('PEG=0.1, two-sum = 2'), [
      { name: 'PEG', marks: 0.1 },
      { name: 'two-sum', marks: 2 },
    ]);
    for (const text of ['', 'peg', 'peg=-1', 'peg=1,5'])
      assert.throws(() => readMarks(text), /is not like/);
  });

  it('is read as Windows saves it, and keeps the zeros of an id', async () => {
    const text =
      '\ufefftasks:\r\n  peg:\u00a02\r\ndue: 2026-10-05 23:59Z\r\nextensions:\r\n  007: 2026-10-06\r\noverrides:\r\n';
    const { tasks, due, extensions } = await read(Buffer.from(text, 'utf16le'));
    assert.deepEqual(
      [tasks[0].marks, due, extensions[0].student],
      [2, Date.UTC(2026, 9, 5, 23, 59, 59), '007'],
    );
  });

  it('is read as it is pasted from a chat, and may use aliases', async () => {
    const { tasks } = await read(
      '```yaml\ntasks:\n\u00a0\u00a0a: &two 2\n\u00a0\u00a0b: *two\n```\n',
    );
    assert.deepEqual(
      tasks.map(({ marks }) => marks),
      [2, 2],
    );
  });

  it('has all its times in the zone of the due date', async () => {
    const { extensions, overrides } = await read(`due: 2026-10-05 23:59 -05:00
extensions: {a: 2026-10-06}
overrides: [{student: a, handed-in: 2026-10-07 09:00, reason: x}]`);
    assert.deepEqual(
      [extensions[0].due, overrides[0].handedIn],
      [Date.UTC(2026, 9, 7, 4, 59, 59), Date.UTC(2026, 9, 7, 14, 0, 59)],
    );
  });

  for (const [text, message] of [
    ['tasks:\n  peg: two', /:2: tasks.peg.marks must be a number of marks/],
    ['tasks:\n  peg: 1,5', /:2: .* must be a number of marks/],
    ['tasks:\n  - peg', /:1: tasks must have lines like "NAME: MARKS", with no dash/],
    ['tasks:\n  peg: 1\n  peg: 2', /:3: This key is given twice/],
    ['tasks:\n\tpeg: 1', /:2: This line is indented with a tab/],
    ['tasks:\n  peg:\n    mark: 2', /:3: tasks.peg.mark is not a known key\. Write marks/],
    ['taks:\n  peg: 1', /:1: taks is not a known key\. Write tasks/],
    ['tasks:\n  peg: *two', /:2: A value that starts with \* must be in quotes/],
    ['', /:1: The file gives no marks and no rule/],
    ['# To do.\ntasks:\n', /:1: The file gives no marks and no rule/],
    ['tasks:\n  peg:\n    marks: 2\n    groups: {easy: 2, hard: 1}', /:2: .* add up to 3/],
    ['\ndue: 2026-02-30', /:2: due must be a date/],
    ['due: 05/10/2026', /:1: due must be a date/],
    ['\nlate: 10% a day', /:2: This needs a due date/],
    ['late: 10', /:1: late must say what lateness costs/],
    [
      'overrides:\n  - {student: a, marks: 1, reason: x}\n  - student: b\n    marks: 2',
      /:3: overrides.reason is missing/,
    ],
    ['overrides:\n  - {student: a, file: x.py, reason: x}', /:2: .* must say which task/],
  ])
    it(`names the line of the error in ${JSON.stringify(text)}`, () =>
      assert.rejects(read(text), message));

  it('gives marks for all the tests, for a share, or for groups', async () => {
    const { tasks } = await read(`tasks:
      all: 3
      share: {marks: 3, scoring: share}
      groups: {groups: {small: 2, large: 1}}
      both: {groups: {small: 2, large: 1}, scoring: share}`);
    const tests = [
      { group: 'secret/small', verdict: 'accepted' },
      { group: 'secret/large', verdict: 'skipped' },
      { group: 'secret/large', verdict: 'time limit' },
    ];
    const marks = tasks.map(
      (rule) => taskResultOf({ task: { ...rule, rule }, report: { tests } }).marks,
    );
    assert.deepEqual(marks, [0, 2, 2, 2.5]);
  });

  it("gives only the checker's share of a test that it scores in part", async () => {
    const { tasks } = await read('tasks: {all: 4, share: {marks: 4, scoring: share}}');
    const marksFor = (...tests) =>
      tasks.map((rule) => taskResultOf({ task: { ...rule, rule }, report: { tests } }).marks);
    const half = { verdict: 'accepted', score: 0.5 };
    assert.deepEqual(marksFor(half, { verdict: 'accepted' }), [3, 3]);
    assert.deepEqual(marksFor(half, { verdict: 'wrong answer' }), [0, 1]);
  });

  it('takes marks for each day begun, after any extension', async () => {
    const scheme = await read('due: 2026-10-05 12:00Z\nlate: 30% a day');
    const day = (date, minute = 0) => Date.UTC(2026, 9, date, 12, minute, 30);
    const total = (timing) =>
      totalOf([{ marks: 5 }], { isFlaggedLate: true, ...timing }, scheme).total;
    assert.deepEqual(
      [day(5), day(5, 1), day(6, 1), day(20)].map((handedIn) => total({ handedIn })),
      [5, 3.5, 2, 0],
    );
    assert.equal(total({ handedIn: day(7), extension: day(8) }), 5);
    // Canvas says only that it was late.
    assert.deepEqual([total({}), total({ extension: day(8) })], [3.5, 5]);
  });
});

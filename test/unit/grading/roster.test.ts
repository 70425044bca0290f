// Every student in these tests is made up.
import assert from 'node:assert/strict';
import { Gradebook } from '../../../src/grading/gradebook/gradebook';
import { totalOf } from '../../../src/grading/marks';
import { Roster } from '../../../src/grading/roster';
import { readScheme } from '../../../src/grading/scheme';
import { rulesByStudent, timingsOf } from '../../../src/grading/student-rules';
import { useFolder } from '../../integration/judge/support';

describe('the class', () => {
  const folder = useFolder();
  const gradebookOf = (text) => Gradebook.read(folder.write('grades.csv', text));
  const schemeOf = (text) => readScheme(folder.write('scheme.yaml', text));

  it('takes an override for a group, but none for one of its members', async () => {
    const gradebook = await gradebookOf(`Identifier,Full name,Group,Grade,Maximum Grade
Participant 1,Made Up,Team A,,5
Participant 2,Also Made Up,Team A,,5`);
    const roster = new Roster([{ id: '40', name: 'Team A', system: 'Moodle' }], gradebook);
    const rulesFor = async (student) => {
      const scheme = await schemeOf(`overrides:\n  - {student: ${student}, marks: 1, reason: x}`);
      return rulesByStudent(scheme, { roster, submissions: [] }, [{ name: 'a', marks: 5 }]).rules;
    };
    for (const group of ['team a', '40'])
      assert.equal((await rulesFor(group)).get('40').overrides[0].marks, 1);
    for (const member of ['Made Up', '2'])
      await assert.rejects(rulesFor(member), /:2: .* is one student.*Write "student: Team A"/);
  });

  it("refuses a number that is both a group's and a stranger's", async () => {
    const gradebook = await gradebookOf(`Identifier,Full name,Group,Grade,Maximum Grade
Participant 1,Made Up,Team A,,5
Participant 2,Also Made Up,Team B,,5`);
    const groups = ['Team B', 'Team A'].map((name, at) => ({
      id: `${at + 1}`,
      name,
      system: 'Moodle',
    }));
    const scheme = await schemeOf('due: 2026-10-05\nextensions:\n  1: 2026-10-09');
    assert.throws(
      () => rulesByStudent(scheme, { roster: new Roster(groups, gradebook), submissions: [] }, []),
      /:3: 1 is the number of Team B, and also of a participant who is not in it/,
    );
  });

  describe("in Moodle's worksheet", () => {
    /** What becomes of 10 marks, for a student with these cells. */
    async function outcomeOf(status, time, title = 'Last modified (submission)') {
      const scheme = await schemeOf('due: 2026-10-05 23:59 +13:00\nlate: 10% a day');
      const gradebook = await gradebookOf(`\
Identifier,Full name,Status,Grade,Maximum Grade,${title}
Participant 1,Made Up,"${status}",,10,"${time}"`);
      const student = { id: '1', name: 'Made Up', system: 'Moodle' };
      const placed = [{ student, handIns: [], answers: new Map() }];
      const { timings, notes } = timingsOf(placed, new Map(), scheme, { gradebook });
      return { ...totalOf([{ marks: 10 }], timings.get('1'), scheme), note: notes[0]?.message };
    }

    it('has its times read and shown in the zone of the due date', async () => {
      const onTime = await outcomeOf('Submitted for grading', 'Monday, 5 October 2026, 11:59 PM');
      assert.equal(onTime.total, 10);
      const late = await outcomeOf('Submitted for grading', 'Tuesday, October 6, 2026, 12:01 AM');
      assert.equal(late.total, 9);
      assert.match(late.adjustment, /at 2026-10-06 00:01, and was due at 2026-10-05 23:59/);
    });

    it('has the extensions that were granted there', async () => {
      const status =
        'Submitted for grading - Extension granted until: Thursday, 8 October 2026, 5:00 PM';
      const within = await outcomeOf(status, 'Thursday, 8 October 2026, 4:00 PM');
      assert.equal(within.total, 10);
      assert.match(within.adjustment, /extension until 2026-10-08 17:00/);
      assert.equal((await outcomeOf(status, 'Thursday, 8 October 2026, 6:00 PM')).total, 9);
    });

    it('is never late before the due date, for an extension that ended earlier', async () => {
      const status = 'Submitted - Extension granted until: Friday, 2 October 2026, 5:00 PM';
      assert.equal((await outcomeOf(status, 'Sunday, 4 October 2026, 4:00 PM')).total, 10);
    });

    it('has its times under a title that was retyped', async () => {
      const time = 'Tuesday, 6 October 2026, 4:00 PM';
      assert.equal((await outcomeOf('Submitted', time, 'Last modified（submission）')).total, 9);
    });

    it('lists work that came after the download, which is late if it was overdue then', async () => {
      const overdue = await outcomeOf('No submission - Assignment is overdue by: 2 hours', '-');
      assert.equal(overdue.total, 9);
      assert.match(overdue.note, /downloaded before this was handed in, .* one day late/);
      const unknown = await outcomeOf('No submission', '-');
      assert.equal(unknown.total, 10);
      assert.match(unknown.note, /counts as on time\. Download it again/);
    });
  });
});

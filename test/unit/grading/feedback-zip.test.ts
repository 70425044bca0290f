// Every student in these tests is made up.
import assert from 'node:assert/strict';
import { strFromU8, strToU8, unzipSync } from 'fflate';
import { feedbackZip } from '../../../src/grading/feedback-zip';
import { Gradebook } from '../../../src/grading/gradebook/gradebook';
import { useFolder } from '../../integration/judge/support';

describe('feedback.zip', () => {
  const folder = useFolder();
  const entry = (system, id, name, ...names) => ({
    student: { system, id, name },
    files: names.map((path, at) => ({ path: path.split('/'), upload: 500 + at })),
    page: strToU8(`page of ${name}`),
    text: `text of ${name}`,
  });

  it("answers one of each Canvas student's uploads with a file of its kind", () => {
    const { content, notes } = feedbackZip([
      entry('Canvas', '102', 'team_1', 'essay.pdf', 'peg.py'),
      entry('Canvas', '7', '2026', 'a6.zip/peg.py'),
      entry('Canvas', 'Xy3Z9', 'Xy3Z9', 'peg.ipynb'),
      entry('Canvas', '9', 'pdfonly', 'essay.pdf'),
    ]);
    const files = unzipSync(content);
    // Canvas takes the first two numbers of a name for the student and the upload.
    assert.deepEqual(Object.keys(files), [
      'team1_102_501_feedback.py',
      'student2026_7_500_feedback.zip',
      'anon_Xy3Z9_500_feedback.ipynb',
    ]);
    const [text, zip, notebook] = Object.values(files);
    assert.equal(strFromU8(text), 'text of team_1');
    assert.equal(strFromU8(unzipSync(zip)['feedback.html']), 'page of 2026');
    assert.equal(JSON.parse(strFromU8(notebook)).cells[0].source, 'text of Xy3Z9');
    assert.deepEqual(
      notes.map(({ student }) => student.name),
      ['pdfonly'],
    );
  });

  describe('for Moodle', () => {
    const worksheet = `Identifier,Full name,Group,Grade,Maximum Grade
Participant 1,Made_Up,Team A,,5
Participant 2,Also Made Up,Team A,,5
Participant 3,Lone One,Rockets,,5
Participant 13,A Stranger,Team C,,5`;
    const read = () => Gradebook.read(folder.write('sheet.csv', worksheet));
    const byHand = entry(undefined, 'A Stranger', 'A Stranger');
    function zipped(entries, gradebook) {
      const { content, notes } = feedbackZip(entries, gradebook);
      const names = Object.keys(unzipSync(content));
      return {
        sent: names.map((name) => name.replace('_assignsubmission_file/feedback.html', '')),
        left: notes.map(({ student }) => student.name),
      };
    }

    it("names each page with the participant's number", async () => {
      const entries = [entry('Moodle', '1', 'Made_Up'), byHand];
      assert.deepEqual(zipped(entries), { sent: ['Made Up_1'], left: ['A Stranger'] });
      assert.deepEqual(zipped(entries, await read()).sent, ['Made Up_1', 'A Stranger_13']);
    });

    it("names a group's page with the group's number, unless a stranger has that too", async () => {
      const entries = [entry('Moodle', '40', 'Team A'), entry('Moodle', '2', 'Rockets'), byHand];
      assert.deepEqual(zipped(entries, await read()), {
        sent: ['Team A_40'],
        left: ['Rockets', 'A Stranger'],
      });
      assert.deepEqual(zipped(entries.slice(0, 1)).left, ['Team A']);
    });
  });
});

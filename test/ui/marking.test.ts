// Every student in this test is made up.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { needTools } from '../programs/compilers';
import { sourceOf } from '../programs/source';
import { zipOf } from '../unit/grading/support';
import { eventually, Picture, shows, useOwnWindow, workbench } from './support';

const notified = (pattern) => shows(async () => (await workbench.notifications()).join(), pattern);
const choices = () => workbench.page.locator('.quick-input-list').innerText();

async function markFromExplorer(zip) {
  // A window that has just opened may not be watching its folder yet.
  await workbench.runCommand('Refresh Explorer');

  await workbench.clickExplorerMenu(zip, 'Mark submissions…');
}

/** The dialog drops an Enter that comes before it has left the workspace's listing. */
async function chooseFolder(name) {
  const input = workbench.page.locator('.quick-input-box input');
  await shows(choices, /^\s*\.\.[^]*best-stretch/);
  await input.fill(path.join(workbench.workspace, name, '/'));
  await eventually(async () => assert.doesNotMatch(await choices(), /best-stretch/));
  await workbench.page.locator('.quick-input-progress.active').waitFor({ state: 'detached' });
  await input.press('Enter');
}

describe('marking a class', function () {
  this.timeout(180_000);
  before(function () {
    needTools(this, ['bwrap', 'python3']);
  });

  it('goes from a zip to a report that sorts, and opens feedback and counterexamples', async () => {
    const zip = zipOf({
      'aaa_1_1_peg.py': sourceOf('peg.py'),
      'bbb_LATE_2_2_peg-1.py': sourceOf('peg.py', ['(1, -1)', '(1,)']),
      '<i>ccc_3_3_essay.pdf': '',
    });
    workbench.writeFile('class.zip', zip);
    workbench.writeFile('grades.csv', 'Student,ID,Section,A5 (8),A6 (9)\na,1,L,1,\nb,2,L,1,\n');
    await markFromExplorer('class.zip');
    await workbench.pick(/^Marks/);
    await workbench.answer('pegs=4');
    await workbench.page.getByText('There is no task "pegs".').first().waitFor();
    await workbench.answer('peg=4');
    await workbench.pick(/^Gradebook/);
    await workbench.saveAs('grades.csv');
    await shows(choices, /peg=4[^]*grades\.csv[^]*class-marks/);
    await workbench.pick(/^Start marking/);
    await workbench.pick('A6 (9)');
    await workbench.page.getByRole('tab', { name: /report\.html/ }).waitFor({ timeout: 120_000 });
    await notified(/The results for 3 students are in class-marks\./);
    assert.match(workbench.readFile('class-marks/gradebook.csv'), /\na,1,L,4\nb,2,L,0\n$/);

    const report = await workbench.webview();
    const names = () => report.locator('#students tbody th').allInnerTexts();
    await shows(names, ['<i>ccc', 'aaa', 'bbb']);
    assert.deepEqual(await workbench.axeViolations(), []);
    await report.getByRole('button', { name: 'peg' }).click();
    await shows(names, ['<i>ccc', 'bbb', 'aaa']);
    await report.getByRole('button', { name: 'peg' }).press('Enter');
    await shows(names, ['aaa', 'bbb', '<i>ccc']);

    await report.getByRole('link', { name: 'bbb' }).press('Enter');
    await shows(
      async () => (await workbench.webview()).locator('main').innerText(),
      /Feedback for bbb[^]*handed in late[^]*only to the right/,
    );
    await workbench.page.getByRole('tab', { name: /report\.html/ }).click();
    await report.getByRole('link', { name: /^lecture/ }).press('Enter');
    await workbench.page
      .getByRole('tab', { name: /one-direction/ })
      .nth(1)
      .waitFor();
    await (await Picture.visibleIn(workbench)).answers(/^1 peg left/);

    await markFromExplorer('class.zip');
    await shows(choices, /peg=4[^]*grades\.csv/);
    await workbench.page.keyboard.press('Escape');
  });

  it("starts from the palette, with a folder, the tutor's own tests and another place for results", async () => {
    workbench.writeFile('group/a/peg.py', sourceOf('peg.py'));
    workbench.writeFile('own/one.peg', '1\noo----------\n');
    workbench.writeFile('results/mine.txt', '');
    await workbench.runCommand('Stepwise: Mark submissions…');
    await workbench.pick(/A folder/);
    await chooseFolder('group');
    await workbench.pick(/^Marks/);
    await workbench.answer('peg=2');
    await workbench.pick(/^Tests/);
    await workbench.pick(/my own inputs/);
    await chooseFolder('own');
    await workbench.pick(/^Results/);
    await chooseFolder('results');
    await workbench.pick(/^Start marking/);
    await notified(/The results for 1 student are in results\./);
    assert.match(workbench.readFile('results/marks.csv'), /\na,a,2,2,no\r\n$/);
    assert.match(workbench.readFile('results/report.html'), /1 test, one\.peg/);
  });

  it('marks an assignment by a scheme, and opens the source that was marked', async () => {
    workbench.writeFile('week.zip', zipOf({ 'a/main.py': 'print(5)', 'b/main.py': 'print(6)' }));
    for (const [name, text] of Object.entries({ '1.in': '2 3\n', '1.ans': '5\n' }))
      workbench.writeFile(`sum/${name}`, text);
    workbench.writeFile('scheme.yaml', 'tasks:\n  sum: 7\n');
    await markFromExplorer('week.zip');
    await workbench.pick(/^Assignments/);
    await shows(choices, /Add best-stretch/);
    await workbench.pick('Add an assignment…');
    await chooseFolder('sum');
    await workbench.pick(/^Scheme/);
    await workbench.saveAs('scheme.yaml');
    await workbench.pick(/^Start marking/);
    await notified(/The results for 2 students are in week-marks\./);
    assert.match(workbench.readFile('week-marks/marks.csv'), /\na,a,7,7,no\r\nb,b,0,0,no\r\n$/);
    const report = await workbench.webview();
    await report.getByRole('button', { name: /in your own words/ }).press('Enter');
    await workbench.answer('You add one.');
    await shows(() => workbench.readFile('sum/wrong/mistake.py'), '# You add one.\nprint(6)');
    await shows(
      async () => (await workbench.webview()).locator('main').innerText(),
      /You add one\./,
    );
    await (await workbench.webview()).getByRole('link', { name: 'main.py' }).first().press('Enter');
    await workbench.page.getByRole('tab', { name: /main\.py/ }).waitFor();

    await markFromExplorer('week.zip');
    await workbench.pick(/^Assignments/);
    await shows(choices, /Add best-stretch\s*best-stretch\s/);
    await workbench.page.keyboard.press('Escape');
    await workbench.pick(/^Scheme/);
    await workbench.pick('No marking scheme');
    await workbench.pick(/^Start marking/);
    await notified(/The marks of 1 student changed/);
    assert.match(workbench.readFile('week-marks/marks.csv'), /\na,a,1,1,no\r\n/);
  });

  it('shows its progress, and stops when cancelled', async () => {
    workbench.writeFile('asleep.zip', zipOf({ 'a/peg.py': 'import time; time.sleep(99)' }));
    await markFromExplorer('asleep.zip');
    await workbench.pick(/^Start marking/);
    await notified(/marked 0 of 1 program/);
    await workbench.clickButton('Cancel');
    await notified(/Stopped\. Mark the same submissions to go on/);
  });

  describe('with a bubblewrap that does not start', () => {
    const environment = process.env;
    let tools;
    before(() => {
      tools = fs.mkdtempSync(path.join(os.tmpdir(), 'stepwise-tools-'));
      fs.writeFileSync(path.join(tools, 'bwrap'), '#!/bin/sh\nexit 1\n', { mode: 0o755 });
      // The editor would otherwise take its PATH from a login shell.
      const PATH = tools + path.delimiter + environment.PATH;
      process.env = { ...environment, PATH, SHELL: '/bin/false', VSCODE_CLI: '1' };
    });
    useOwnWindow({});
    after(() => {
      process.env = environment;
      fs.rmSync(tools, { recursive: true });
    });

    it('runs nothing on one more Enter, but only once the tutor agrees', async () => {
      const trace = path.join(workbench.workspace, 'ran');
      const program = `open(${JSON.stringify(trace)}, "w")`;
      workbench.writeFile('bare.zip', zipOf({ 'a/peg.py': program }));
      await markFromExplorer('bare.zip');
      await workbench.pick(/^Start marking/);
      const question = workbench.page.getByText('Mark without a sandbox?').first();
      const first = await question.elementHandle();
      await workbench.page.keyboard.press('Enter');
      await first.waitForElementState('hidden');
      await question.waitFor();
      assert.ok(!fs.existsSync(trace));
      await workbench.page.getByRole('button', { name: 'Run them with my rights' }).click();
      await workbench.expectNotification(/The results for 1 student/);
      assert.ok(fs.existsSync(trace));
    });
  });
});

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { needCompilerFor } from '../programs/compilers';
import { assertNothingLeft, spawner, whenStarted } from '../programs/spawner';
import { sourceOf } from '../programs/source';
import { eventually, useOwnWindow, workbench } from './support';

async function expectNotification(pattern) {
  await eventually(
    async () => assert.match((await workbench.notifications()).join('\n'), pattern),
    50_000,
  );
}

async function expectInPicture(pattern) {
  await eventually(async () =>
    assert.match(await (await workbench.webview()).locator('body').innerText(), pattern),
  );
}

async function expectInEditor(pattern) {
  const lines = workbench.page.locator('.editor-instance .view-lines:visible').first();
  await eventually(async () => assert.match(await lines.innerText(), pattern));
}

describe('testing a program', function () {
  this.timeout(120_000);
  const neverUndoes = () =>
    sourceOf('peg.py', ['board[start], board[over], board[end] = "oo-"', 'pass']);

  before(function () {
    needCompilerFor(this, 'peg.py');
  });

  afterEach(() =>
    fs.rmSync(path.join(workbench.workspace, 'work'), { recursive: true, force: true }),
  );

  it('goes in one click from a wrong peg.py to its counterexample in the picture', async () => {
    workbench.writeFile('work/peg.py', neverUndoes());
    await workbench.openFile('work/peg.py');
    await workbench.clickEditorAction('Test this program');
    await expectNotification(/peg\.py failed .*wrong answer.*expected 1, got 2/);
    await expectInEditor(/o-oo--------/);
    await expectInPicture(/peg\.py[^]*expected 1, got 2/);

    await workbench.clickButton('Save it as a test');
    await eventually(() =>
      assert.equal(workbench.readFile('work/counterexample.peg'), '1\no-oo--------\n'),
    );
    await workbench.page.locator('.tab', { hasText: 'counterexample.peg' }).nth(1).waitFor();
    assert.equal(await workbench.page.locator('.tab.dirty').count(), 0);
  });

  it('runs from the Testing view, and shows the difference there', async () => {
    workbench.writeFile('work/peg.py', neverUndoes());
    await workbench.openFile('sample.peg');
    await workbench.runCommand('Test: Refresh Tests');
    await workbench.runCommand('Testing: Focus on Test Explorer View');
    const tests = workbench.page.locator('.test-explorer');
    const program = tests.getByRole('treeitem').filter({ hasText: 'peg.py' });
    try {
      await program.hover();
      await program.getByRole('button', { name: 'Run Test' }).click();
      await expectNotification(/peg\.py failed/);
      await workbench.runCommand('Notifications: Clear All Notifications');
      await program.locator('.monaco-tl-twistie').click();
      await tests.getByText('smallest failing input').click();
      await workbench.page.locator('.monaco-diff-editor:visible').first().waitFor();
    } finally {
      await workbench.runCommand('View: Show Explorer');
      await workbench.page
        .locator('.part.panel')
        .getByRole('button', { name: /^Hide Panel/ })
        .click();
    }
  });

  it("plays a program's own moves on the user's input", async () => {
    workbench.writeFile('work/tanoi.py', 'print("1,2\\n1,3\\n2,3")');
    workbench.writeFile('work/mine.tanoi', '2\n2\n1\n');
    await workbench.openFile('work/mine.tanoi');
    await workbench.clickLens('Run my program');
    await expectNotification(/tanoi\.py on mine\.tanoi: wrong answer/);
    await workbench.clickButton('Show in the picture');
    await expectInPicture(/Move 3 \(2,3\) is illegal/);
  });

  it("asks for the problem, and keeps a program's words from becoming a link", async () => {
    workbench.writeFile(
      'work/main.py',
      'raise ValueError("[click](command:workbench.action.quit)")',
    );
    await workbench.openFile('work/main.py');
    await workbench.runCommand('Stepwise: Test this program');
    await workbench.pick('Peg Removal');
    await expectNotification(/runtime error.*\[click\]/);
    assert.equal(await workbench.page.locator('.notification-list-item-message a').count(), 0);
  });

  it('generates an input from a preset and a seed', async () => {
    await workbench.runCommand('Stepwise: Generate an input…');
    await workbench.pick('Hower of Tanoi');
    await workbench.pick('hard');
    await workbench.page.getByText('The same seed gives the same input').waitFor();
    await workbench.answer('7');
    await expectInEditor(/^999\s/m);
  });

  describe('without a time limit to end it', () => {
    useOwnWindow({ settings: { 'stepwise.judge.timeLimit': 3600 } });

    it('leaves nothing behind when the window reloads in the middle of a run', async () => {
      const notes = path.join(workbench.workspace, 'work', 'notes.json');
      workbench.writeFile('work/peg.py', spawner(notes));
      await workbench.openFile('work/peg.py');
      await workbench.runCommand('Stepwise: Test this program');
      await whenStarted(notes);
      await workbench.reload();
      await assertNothingLeft(notes);
    });
  });

  describe('in Restricted Mode', () => {
    useOwnWindow({ trusted: false });

    it('refuses to run it', async () => {
      const trace = path.join(workbench.workspace, 'ran');
      workbench.writeFile('work/peg.py', `open(${JSON.stringify(trace)}, "w")`);
      await workbench.openFile('work/peg.py');
      await workbench.clickEditorAction('Test this program');
      await expectNotification(/only in a trusted workspace/);
      assert.ok(!fs.existsSync(trace));
    });
  });
});

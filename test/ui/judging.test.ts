import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { testsFor } from '../../src/judge/tests';
import { builtInProblem } from '../../src/problems/judging-registry';
import { needCompilerFor } from '../programs/compilers';
import { sourceOf } from '../programs/source';
import { spawner } from '../programs/spawner';
import { eventually, Picture, shows, workbench } from './support';

async function expectInPicture(pattern) {
  await eventually(
    async () =>
      assert.match(await (await workbench.webview()).locator('body').innerText(), pattern),
    50_000,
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

  it('goes in one click from a wrong peg.py to its counterexample in the picture', async () => {
    workbench.writeFile('work/peg.py', neverUndoes());
    await workbench.openFile('work/peg.py');
    await workbench.clickEditorAction('Test this program');
    await expectInPicture(/peg\.py: Wrong answer.*expected 1, got 2[^]*peg\.py failed/);
    await expectInEditor(/o-oo--------/);
    assert.deepEqual(await workbench.page.locator('.tab .label-name').allInnerTexts(), [
      'peg.py',
      'Failing input.peg',
      'Failing input.peg',
    ]);
    await shows(() => workbench.notifications(), []);
    await (await Picture.visibleIn(workbench)).click('Save it as a test');
    await eventually(() =>
      assert.equal(workbench.readFile('work/counterexample.peg'), '1\no-oo--------\n'),
    );
    await workbench.page.locator('.tab', { hasText: 'counterexample.peg' }).nth(1).waitFor();
    assert.equal(await workbench.page.locator('.tab.dirty').count(), 0);
  });

  describe('beside the Testing view', () => {
    const rows = () => workbench.page.locator('.test-explorer').getByRole('treeitem');
    const row = (text) => rows().filter({ hasText: text });
    const clearNotifications = () => workbench.runCommand('Notifications: Clear All Notifications');
    /** Right on the suite, so that only a fresh seed finds it out. */
    function wrongAfterTheSuite() {
      const runs = JSON.stringify(path.join(workbench.workspace, 'work', 'runs'));
      const { length } = testsFor(builtInProblem('laptops'), { skippedGroups: ['hard'] });
      const count = `open(${runs}, "a").write("x")\nassert len(open(${runs}).read()) <= ${length}\n`;
      return count + sourceOf('laptops.py');
    }

    async function showTests(program) {
      await workbench.runCommand('Testing: Focus on Test Explorer View');
      const twistie = row(program).locator('.monaco-tl-twistie.collapsed');
      await row(program).waitFor();
      if (await twistie.isVisible()) await twistie.click();
    }

    beforeEach(async () => {
      await workbench.openFile('sample.peg');
      await eventually(async () => assert.notDeepEqual(await workbench.lenses(), []), 60_000);
      await workbench.runCommand('Test: Refresh Tests');
    });

    afterEach(async () => {
      await workbench.showOnlyExplorer();
    });

    it('says why, and leaves no trace of the failure once the mended program is run again', async () => {
      workbench.writeFile('work/peg.py', sourceOf('peg.py', ['(1, -1)', '(1,)']));
      await workbench.openFile('work/peg.py');
      await showTests('peg.py');
      await workbench.clickTestMenu('peg.py', 'Run Test');
      await workbench.expectNotification(/Peg Removal: peg\.py failed .* Your program .*only/);
      await clearNotifications();
      await showTests('peg.py');
      await workbench.clickTestMenu('smallest failing input', 'Open the failing input');
      const picture = await Picture.visibleIn(workbench);
      await expectInPicture(/Wrong answer[^]*never tries the jump from \d+ to \d+/);
      const marks = (side) => picture.frame.locator(`${side} .leap.marked`).count();
      assert.deepEqual([await marks('.believed'), await marks('.true')], [0, 1]);
      await row(/smallest failing input.*Pegs jump one way only/).waitFor();
      await row(/every-board-1.*An earlier test failed/).waitFor();
      await row('smallest failing input').click();
      await workbench.page
        .locator('.peekview-title', { hasText: /as if pegs could jump only/ })
        .waitFor();
      await workbench.page.locator('.monaco-diff-editor:visible').first().waitFor();

      workbench.writeFile('work/peg.py', sourceOf('peg.py'));
      await (await Picture.visibleIn(workbench)).click('Dismiss');
      await workbench.page.locator('.tab', { hasText: 'Failing input' }).first().click();
      await workbench.clickLens('Run my program');
      await expectInPicture(/peg\.py: Accepted/);
      await shows(
        () => workbench.page.locator('.test-explorer .codicon-testing-failed-icon').count(),
        0,
      );

      await workbench.clickTestMenu(/^peg\.py/, 'Run Test');
      await rows()
        .and(workbench.page.getByLabel(/^every-board-4.*Passed/))
        .waitFor({ timeout: 50_000 });
      assert.doesNotMatch(
        (await rows().allInnerTexts()).join('\n'),
        /wrong answer|earlier test|smallest/,
      );
      assert.doesNotMatch(
        await (await workbench.webview()).locator('body').innerText(),
        /Wrong answer/,
      );
    });

    it("stays red when a fresh seed's input is saved as a test, and saves the student's edits", async () => {
      workbench.writeFile('work/laptopsE.py', wrongAfterTheSuite());
      await workbench.openFile('work/laptopsE.py');
      await workbench.runCommand('Stepwise: Keep looking for a failing input');
      await expectInPicture(/laptopsE\.py passed all .* but failed on/);
      await workbench.page.locator('.editor-instance .view-lines:visible').first().click();
      await workbench.page.keyboard.press('Control+End');
      await workbench.page.keyboard.press('ArrowLeft');
      await workbench.page.keyboard.type('9');
      await expectInPicture(/out of date/);
      await (await Picture.visibleIn(workbench)).click('Save it as a test');
      await expectInPicture(
        /Saved as counterexample\.laptops.*laptopsE\.py < counterexample\.laptops/,
      );
      assert.match(workbench.readFile('work/counterexample.laptops'), /9\n$/);
      await showTests('laptopsE.py');
      await row('counterexample.laptops').waitFor();
      assert.match(await row('laptopsE.py').getAttribute('aria-label'), /Failed/);
    });

    it('ends a run of several programs with one Cancel, and says how far it got', async () => {
      const notes = (name) => path.join(workbench.workspace, 'work', `${name}.json`);
      for (const name of ['a', 'b'])
        workbench.writeFile(`work/${name}/peg.py`, spawner(notes(name)));
      await workbench.runCommand('Testing: Focus on Test Explorer View');
      await workbench.runCommand('Test: Refresh Tests');
      await row('peg.py').nth(1).waitFor();
      await workbench.runCommand('Test: Run All Tests');
      await workbench.expectNotification(/Testing peg\.py as Peg Removal/);
      await workbench.clickButton('Cancel');
      await workbench.expectNotification(/Cancelled\. peg\.py had passed 0 inputs/);
      await workbench.page
        .getByRole('button', { name: /^Run Tests/ })
        .first()
        .waitFor();
      assert.ok(['a', 'b'].filter((name) => fs.existsSync(notes(name))).length < 2);
    });
  });

  it('runs the program again, rather than show an old verdict on an edited input', async () => {
    workbench.writeFile('work/peg.py', 'print(2)');
    workbench.writeFile('work/mine.peg', '1\no-----------');
    await workbench.openFile('work/mine.peg');
    await workbench.clickLens('Run my program');
    await workbench.expectNotification(/on mine\.peg: wrong answer/);
    await workbench.page.locator('.editor-instance .view-lines:visible').first().click();
    await workbench.page.keyboard.press('Control+End');
    await workbench.page.keyboard.press('Backspace');
    await workbench.page.keyboard.type('o');
    await workbench.clickButton('Show in the picture');
    await workbench.expectNotification(/on mine\.peg: accepted/);

    workbench.writeFile('work/peg.py', 'print(3)');
    await workbench.clickLens('Run my program');
    await workbench.expectNotification(/got 3/);
    await workbench.clickButton('Show in the picture');
    await expectInPicture(/Wrong answer.*got 3/);
  });

  it("asks for the problem, and keeps a program's words from becoming a link", async () => {
    workbench.writeFile(
      'work/main.py',
      'raise ValueError("[click](command:workbench.action.quit)")',
    );
    await workbench.openFile('work/main.py');
    await workbench.runCommand('Stepwise: Test this program');
    await workbench.pick('Peg Removal');
    await expectInPicture(/Runtime error.*\[click\]/);
    await workbench.runCommand('Test: Rerun Last Run');
    await workbench.expectNotification(/runtime error.*\[click\]/);
    assert.equal(await workbench.page.locator('.notification-list-item-message a').count(), 0);
  });
});

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { needCompilerFor } from '../programs/compilers';
import { assertNothingLeft, spawner, whenStarted } from '../programs/spawner';
import { Picture, shows, workbench } from './support';

async function pictureInTab(name) {
  await workbench.page
    .locator('.editor-group-container')
    .last()
    .locator('.tab', { hasText: name })
    .click();
  return Picture.visibleIn(workbench, name);
}

describe('a reload', function () {
  this.timeout(180_000);
  before(function () {
    needCompilerFor(this, 'student.py');
  });

  it('keeps each picture as it was, of a file, an unsaved input or a counterexample, and no program running', async () => {
    const file = await Picture.of(workbench, 'sample.peg');
    await file.rows('Cases').nth(4).click();
    await file.answers('2 pegs left · 4 jumps');
    await file.click('Step forward', 'Step forward');
    await file.frame.getByLabel('Speed').selectOption('4');

    await workbench.runCommand('View: Focus First Editor Group');
    await workbench.runCommand('File: New Untitled Text File');
    await workbench.page.keyboard.insertText('3\n2\n3\n1\n');
    await workbench.clickLens('Stepwise: solve as Hower of Tanoi');
    await workbench.clickLens('4 moves');
    await (await Picture.visibleIn(workbench, 'Untitled-')).click('Step forward');

    fs.cpSync(
      path.join(workbench.workspace, 'best-stretch'),
      path.join(workbench.workspace, 'reload/week'),
      { recursive: true },
    );
    await workbench.runCommand('View: Focus First Editor Group');
    await workbench.openFile('reload/week/student.py');
    await workbench.clickEditorAction('Test this program');
    await (
      await Picture.visibleIn(workbench, 'Failing input.in')
    ).says(/^The smallest failing input/);

    const notes = path.join(workbench.workspace, 'reload', 'notes.json');
    workbench.writeFile('reload/endless/main.py', spawner(notes));
    workbench.writeFile('reload/endless/problem.yaml', 'limits: {time_limit: 600}');
    for (const name of ['1.in', '1.ans']) workbench.writeFile(`reload/endless/${name}`, '1\n');
    await workbench.runCommand('View: Focus First Editor Group');
    await workbench.openFile('reload/endless/main.py');
    await workbench.runCommand('Stepwise: Test this program');
    await whenStarted(notes);
    await workbench.reload();
    await assertNothingLeft(notes);

    const kept = await pictureInTab('sample.peg');
    await kept.says('The peg in hole 5 jumps over 4 into 3');
    assert.equal(await kept.frame.getByLabel('Speed').inputValue(), '4');
    const unsaved = await pictureInTab('Untitled-');
    await unsaved.answers('4 moves');
    assert.equal(await unsaved.step(), '1');
    const failing = await pictureInTab('Failing input.in');
    await failing.says(/^The smallest failing input/);
    await shows(() => failing.texts('.outputs pre'), ['-1', '0']);
    await failing.click('Save it as a test');
    const saved = await Picture.visibleIn(workbench, 'counterexample.in');
    await shows(() => saved.frame.locator('.findings').innerText(), /Saved as counterexample\.in/);
    assert.equal(workbench.readFile('reload/week/counterexample.ans'), '-1\n');
  });
});

import assert from 'node:assert/strict';
import { needCompilerFor } from '../programs/compilers';
import { eventually, Picture, shows, workbench } from './support';

describe('stepping through a program', function () {
  this.timeout(120_000);

  before(function () {
    needCompilerFor(this, 'student.py');
  });

  it('opens a counterexample at the wrong word, and marks the line in the editor', async () => {
    await workbench.openFile('best-stretch/student.py');
    await workbench.clickEditorAction('Test this program');
    const picture = await Picture.visibleIn(workbench);
    await picture.click('Step through my program');
    const sentence = () => picture.frame.locator('.sentence').innerText();
    await shows(sentence, /about to print .0., where .-1. is expected/);

    const lines = workbench.readFile('best-stretch/student.py').split('\n');
    const isMarked = (text) =>
      eventually(async () => {
        const mark = workbench.page.locator('.view-overlays [class*=TextEditorDecorationType]');
        const code = workbench.page.locator('.view-line:visible', { hasText: text.trim() });
        assert.equal((await mark.boundingBox()).y, (await code.first().boundingBox()).y);
      });
    await isMarked(lines.findLast((line) => line.includes('print')));

    await picture.frame.locator('.name', { hasText: /^best$/ }).click();
    await picture.click('Where did this come from?');
    await shows(sentence, /set best to 0/);
    await isMarked(lines[Number(/Next is line (\d+)/.exec(await sentence())[1]) - 1]);
  });
});

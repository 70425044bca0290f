import assert from 'node:assert/strict';
import { Picture, shows, useOwnWindow, workbench } from './support';

describe('the same package in a web worker extension host', () => {
  useOwnWindow({ settings: { 'remote.extensionKind': { 'stepwise.stepwise': ['web'] } } });

  it('answers, and has all four modes', async () => {
    const picture = await Picture.of(workbench, 'web.peg', '1\n-oo-o-------\n');
    await shows(workbench.lenses.bind(workbench), [
      'Copy output',
      'Save output…',
      '1 peg left · 2 jumps',
    ]);
    await picture.click('Go to end');
    await picture.says('The peg in hole 5 jumps over 4 into 3');
    await picture.click('Learn', 'Step forward');
    await picture.frame.locator('[aria-current=step]').waitFor();
    await picture.click('Try it', 'Hint');
    await picture.says('Hint: jump from hole 2 over 3 into 4.');
    await picture.click('Edit');
    await picture.frame.locator('.picture .target').first().click();
    await picture.saves('web.peg', '1\nooo-o-------\n');
  });

  it('generates an input', async () => {
    await workbench.runCommand('Stepwise: Generate an input…');
    await workbench.pick('Hower of Tanoi');
    await workbench.pick('sample');
    await shows(async () => (await workbench.lenses()).at(0), '2 moves');
  });

  it('hides the commands that run programs, and says why if one is called', async () => {
    await workbench.openFile('sample.peg');
    await shows(async () => (await workbench.lenses()).join(), /2 pegs left/);
    await workbench.page.keyboard.press('F1');
    await workbench.page.locator('.quick-input-box input').fill('>Stepwise:');
    const titles = workbench.page.locator('.quick-input-list .label-name:visible');
    await titles.filter({ hasText: 'Solve this input' }).waitFor();
    assert.deepEqual(
      (await titles.allInnerTexts()).filter((title) => /program|looking|Mark/.test(title)),
      [],
    );
    await workbench.page.keyboard.press('Escape');

    const keys = [{ key: 'f9', command: 'stepwise.testProgram' }];
    workbench.writeFile('../data/User/keybindings.json', JSON.stringify(keys));
    await workbench.reload();
    await workbench.page.keyboard.press('F9');
    await shows(
      async () => (await workbench.notifications()).join(),
      /A browser cannot run programs/,
    );
  });
});

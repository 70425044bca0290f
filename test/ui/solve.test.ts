import assert from 'node:assert/strict';
import fs from 'node:fs';
import { eventually, Picture, shows, workbench } from './support';

const WHOLE_FILE = ['Copy output', 'Save output…', 'Run my program'];
const answerLenses = async () =>
  (await workbench.lenses()).filter((title) => !WHOLE_FILE.includes(title));
const sorted = (disks) => [disks, ...Array.from({ length: disks }, (_, i) => i + 1), ''].join('\n');
const partialFiles = () =>
  fs.readdirSync(workbench.workspace).filter((name) => name.endsWith('.part'));

describe('solving an input', () => {
  it('peg: from the Explorer to the last jump', async () => {
    await workbench.clickExplorerMenu('sample.peg', 'Solve this input');
    const picture = await Picture.visibleIn(workbench);
    await shows(workbench.lenses.bind(workbench), [
      ...WHOLE_FILE,
      '2 pegs left · 3 jumps',
      '4 pegs left · 3 jumps',
      '12 pegs left · 0 jumps',
      '2 pegs left · 1 jump',
      '2 pegs left · 4 jumps',
    ]);
    await shows(
      () => picture.rows('Output lines').locator('samp').allInnerTexts(),
      ['2', '4', '12', '2', '2'],
    );
    await picture.click('Step forward', 'Step forward', 'Step forward');
    await picture.says('The peg in hole 6 jumps over 7 into 8');
    await shows(() => picture.board(), '--o----o----');
  });

  it("laptops: from the editor's menu and a lens to the bottleneck", async () => {
    await workbench.openFile('sample.laptops');
    await shows(answerLenses, ['0 of 3 laptops without power', '2 of 5 laptops without power']);
    await workbench.clickEditorMenu('Solve this input');
    const picture = await Picture.visibleIn(workbench);
    await picture.click('Step forward', 'Step forward', 'Step forward');
    await picture.says('Laptop 3 plugs into outlet 3 (NZ → American → British)');
    await workbench.clickLens('2 of 5 laptops without power');
    await picture.answers('2 of 5 laptops without power');
    await picture.click('Go to end');
    await picture.says(/^4 laptops have plugs B or X, and these reach only 2 outlets/);
  });

  it("Tanoi: from the editor's menu to the last move", async () => {
    await workbench.openFile('sample.tanoi');
    await shows(answerLenses, ['2 moves']);
    await workbench.clickEditorMenu('Solve this input');
    const picture = await Picture.visibleIn(workbench);
    await picture.click('Step forward', 'Step forward');
    await picture.says('Disk 1 goes from peg 1 to peg 3, its final place');
    await shows(() => picture.disks(), '||1 2');
  });

  it('follows unsaved typing, in lenses and in the picture from the title bar', async () => {
    workbench.writeFile('typed.peg', '1\noo');
    await workbench.openFile('typed.peg');
    await workbench.clickEditorAction('Solve this input');
    const picture = await Picture.visibleIn(workbench);
    await picture.answers('2 pegs left · 0 jumps');
    await workbench.page.locator('.view-line', { hasText: 'oo' }).click();
    await picture.press('End', '-');
    await shows(answerLenses, ['1 peg left · 1 jump']);
    await picture.answers('1 peg left · 1 jump');
  });

  it('makes a new input without touching one that exists', async () => {
    workbench.writeFile('input.tanoi', 'mine');
    await workbench.runCommand('Stepwise: New input');
    await workbench.pick('Hower of Tanoi');
    await (await Picture.visibleIn(workbench)).answers('2 moves');
    assert.deepEqual(
      ['input.tanoi', 'input-2.tanoi'].map((name) => workbench.readFile(name)),
      ['mine', '2\n2\n1\n'],
    );
  });
});

describe('saving the output', () => {
  it('shows progress, and leaves nothing behind when cancelled', async () => {
    workbench.writeFile('large.tanoi', sorted(40));
    await workbench.openFile('large.tanoi');
    await workbench.clickLens('Save output…');
    await workbench.answer('1-1000000000');
    await workbench.saveAs('large.out');
    await workbench.clickButton('Cancel');
    await eventually(() => assert.deepEqual(partialFiles(), []));
    assert.ok(!fs.existsSync(`${workbench.workspace}/large.out`));
  });
});

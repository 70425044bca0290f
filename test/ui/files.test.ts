import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { eventually, Picture, shows, workbench } from './support';

const inWorkspace = (name) => path.join(workbench.workspace, name);
const notified = (pattern) => shows(async () => (await workbench.notifications()).join(), pattern);
const problemCount = () => workbench.page.locator('[id="status.problems"]').innerText();

async function newTab(text) {
  await workbench.runCommand('File: New Untitled Text File');
  await workbench.page.locator('.editor-instance .view-lines').click();
  await workbench.page.keyboard.insertText(text);
}

describe("the user's files", () => {
  it('saves into a folder that the dialog offers to make, and never over the input', async () => {
    const input = workbench.readFile('sample.peg');
    const confirm = () =>
      workbench.page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
    await workbench.openFile('sample.peg');
    await workbench.clickLens('Save output…');
    await workbench.saveAs('new/folder/answers.out');
    await workbench.page
      .locator('.quick-input-widget')
      .getByText(/create it/)
      .waitFor();
    await confirm();
    await shows(() => workbench.readFile('new/folder/answers.out'), '2\n4\n12\n2\n2\n');

    await workbench.clickLens('Save output…');
    await workbench.saveAs('sample.peg');
    await workbench.page
      .locator('.quick-input-widget')
      .getByText(/already exists/)
      .waitFor();
    await confirm();
    await notified(/sample\.peg is the input itself/);
    assert.equal(workbench.readFile('sample.peg'), input);
  });

  it('saves one move that is named by a power, in a file that says which', async () => {
    await workbench.openFile('999-disks.tanoi');
    await workbench.clickLens('Save output…');
    await workbench.page.getByText(/× 10\^\d+ moves are too many to save/).waitFor();
    await workbench.answer('10^250');
    const name = workbench.page.locator('.quick-input-box input');
    await shows(() => name.inputValue(), /999-disks\.tanoi\.move-10\^250\.out$/);
    await name.press('Enter');
    await shows(() => workbench.readFile('999-disks.tanoi.move-10^250.out'), /^[123],[123]\n$/);
  });

  it('gives an exported picture and page their extensions', async () => {
    const picture = await Picture.of(workbench, 'sample.tanoi');
    await picture.click('Export as SVG');
    await workbench.saveAs('slide1');
    await shows(() => workbench.readFile('slide1.svg'), /^<svg/);
    await workbench.runCommand('Stepwise: Export as web page…');
    await workbench.saveAs('lecture');
    await shows(() => workbench.readFile('lecture.html'), /"name":"sample\.tanoi"/);
    assert.deepEqual(['slide1', 'lecture'].map(inWorkspace).filter(fs.existsSync), []);
  });

  it('asks again after a wrong choice of problem', async () => {
    workbench.writeFile('mistaken.txt', workbench.readFile('sample.laptops'));
    await workbench.openFile('mistaken.txt');
    await workbench.runCommand('Stepwise: Solve this input');
    await workbench.pick('Peg Removal');
    await (await Picture.visibleIn(workbench)).answers('Peg Removal');
    await workbench.runCommand('Stepwise: Solve this input');
    await workbench.pick('UN Laptops');
    await (await Picture.visibleIn(workbench)).answers('0 of 3 laptops without power');
  });

  it('drops the strict errors of a file that is deleted from outside', async () => {
    workbench.writeFile('doomed.peg', '1\r\n--ooo--oo---\r\n');
    await workbench.openFile('doomed.peg');
    const before = await problemCount();
    await workbench.runCommand('Stepwise: Validate strictly');
    await notified(/not strictly valid/);
    await eventually(async () => assert.notEqual(await problemCount(), before));
    fs.rmSync(inWorkspace('doomed.peg'));
    await shows(problemCount, before);
  });

  it('offers to solve a pasted sample, whose picture copies its output and outlives saving', async () => {
    await newTab(workbench.readFile('sample.peg'));
    await workbench.clickLens('Stepwise: solve as Peg Removal');
    await workbench.clickLens('4 pegs left · 3 jumps');
    const picture = await Picture.visibleIn(workbench);
    await picture.click('Step forward');
    await workbench.runCommand('Stepwise: Copy output');
    await notified(/Copied 5 answers/);

    await picture.click('Watch');
    await picture.press('ControlOrMeta+s');
    await workbench.saveAs('pasted.peg');
    await shows(
      () => workbench.page.locator('.tab .label-name').allInnerTexts(),
      ['pasted.peg', 'pasted.peg'],
    );
    const kept = await Picture.visibleIn(workbench);
    await kept.answers('4 pegs left · 3 jumps');
    assert.equal(await kept.step(), '1');
    await shows(async () => (await workbench.lenses()).join(), /4 pegs left/);
  });

  it("colours a laptop's device and plug otherwise than an adaptor", async () => {
    workbench.writeFile('colours.laptops', '1\n1\nPlug\n1\nphone Plug\n1\nFrom To\n');
    await workbench.openFile('colours.laptops');
    const colours = (word) =>
      workbench.page
        .locator('.view-line span span', { hasText: word })
        .evaluateAll((spans) => spans.map((span) => getComputedStyle(span).color));
    await eventually(async () => {
      const [[outlet, plug], [device], [from], [to]] = await Promise.all(
        ['Plug', 'phone', 'From', 'To'].map(colours),
      );
      assert.equal(plug, outlet);
      assert.equal(new Set([plug, device, from, to]).size, 4);
    });
  });
});

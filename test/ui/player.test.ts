import assert from 'node:assert/strict';
import { Picture, shows, workbench } from './support';

const cursorLine = async () =>
  Number(await workbench.page.locator('.line-numbers.active-line-number').first().innerText());

describe('the player', () => {
  it('lists 100,000 cases, and keeps the cursor and the case together', async () => {
    const text = `100000\n${'--ooo--oo---\n'.repeat(99_999)}oo-o-o-o-o-o\n`;
    const picture = await Picture.of(workbench, 'many.peg', text);
    await picture.rows('Cases').nth(2).click();
    await shows(cursorLine, 4);

    await workbench.page.locator('.view-line').nth(1).click();
    await picture.press('ControlOrMeta+End');
    await picture.answers('1 peg left · 6 jumps');
    await shows(() => picture.rows('Cases').last().innerText(), /^100000\s+1 peg left/);
    await shows(async () => (await workbench.lenses()).at(-1), '1 peg left · 6 jumps');
  });

  it('comes back at the case that the cursor went to while it was hidden', async () => {
    const picture = await Picture.of(workbench, 'sample.peg');
    await picture.answers('2 pegs left · 3 jumps');
    await workbench.openFile('sample.tanoi');
    const [text, beside] = [0, 1].map((at) =>
      workbench.page.locator('.editor-group-container').nth(at),
    );
    await beside.locator('.tab.active', { hasText: 'sample.tanoi' }).waitFor();
    await text.locator('.view-line', { hasText: 'oooooooooooo' }).click();
    await beside.locator('.tab', { hasText: 'sample.peg' }).click();
    await (await Picture.visibleIn(workbench)).answers('12 pegs left · 0 jumps');
  });

  it('shows an error with a link to its line, and keeps the cases that can be read', async () => {
    const picture = await Picture.of(workbench, 'slip.peg', '2\n--ooo--oo---\n--0oo--oo---\n');
    await shows(() => picture.frame.getByRole('alert').innerText(), /Line 3\s*: Is "0" a peg/);
    await picture.answers('2 pegs left · 3 jumps');
    await picture.click('Line 3');
    await shows(cursorLine, 3);
  });

  it('exports the picture as an SVG that stands alone', async () => {
    const picture = await Picture.of(workbench, 'sample.laptops');
    await picture.click('Step forward', 'Export as SVG');
    await workbench.saveAs('slide.svg');
    await shows(() => workbench.readFile('slide.svg'), /^<svg xmlns=[^]*>American<[^]*<\/svg>$/);
    assert.doesNotMatch(workbench.readFile('slide.svg'), /var\(|color\(|class=|href=/);

    await picture.click('Table', 'Export as SVG');
    await shows(() => workbench.notifications(), /This view has no picture to export/);
  });

  it('shows any type name as text, in the picture and in a hover', async () => {
    const [tag, icon] = ['<img/src=x>', '$(bug)[a](b)'];
    const picture = await Picture.of(
      workbench,
      'names.laptops',
      `1\n1\n${tag}\n1\n${icon}\n1\n${icon} ${tag}\n`,
    );
    await picture.click('Step forward');
    await picture.says(`Laptop 1 plugs into outlet 1 (${icon} → ${tag})`);
    assert.deepEqual(await picture.boxes('.type'), [icon, tag]);

    await workbench.page.locator('.view-line').getByText('bug').first().hover();
    const hover = workbench.page.locator('.monaco-hover:visible');
    await hover.getByText(`Plugs into outlet 1: ${icon} → ${tag}`).waitFor();
  });

  it("plays a program's own moves, and marks the illegal one", async () => {
    workbench.writeFile('mine.out', '1,2\n1,3\n2,3\n');
    await workbench.openFile('mine.out');
    await workbench.openFile('sample.tanoi');
    await workbench.runCommand('Stepwise: Check an output…');
    await workbench.pick('mine.out');
    const picture = await Picture.visibleIn(workbench);
    await picture.says('The move 2,3 is illegal. Disk 2 cannot go on the smaller disk 1.');
    assert.equal(await picture.disks(), '|2|1');
    await picture.click('Go to start', 'Try it');
    await picture.says(/^2 moves remain at best/);
    await picture.click('Watch');
    await picture.frame.getByText('The shortest, not the program’s.').waitFor();
    await picture.click('Shortest');
    await picture.says(/^2 disks on peg 1/);

    workbench.writeFile('mine.out', '0,2\n0,2\n');
    await workbench.runCommand('Stepwise: Check an output…');
    await workbench.pick('mine.out');
    await picture.says('The move 0,2 is illegal. The pegs are 1, 2 and 3.');
  });

  it("has no accessibility violation in any of the editor's themes", async () => {
    const picture = await Picture.of(workbench, 'make-room.laptops');
    for (const theme of ['light', 'high-contrast-light', 'high-contrast-dark', 'dark']) {
      await workbench.setTheme(theme);
      for (const view of ['Watch', 'Learn']) {
        await picture.click(view);
        await picture.frame.locator(view === 'Learn' ? '.lesson' : '[aria-label=View]').waitFor();
        await picture.press('End');
        assert.deepEqual(await workbench.axeViolations(), [], `${theme}, ${view}`);
      }
    }
  });
});

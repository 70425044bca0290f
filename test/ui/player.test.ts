import assert from 'node:assert/strict';
import { Picture, shows, themes, workbench } from './support';

const cursorLine = async () =>
  Number(await workbench.page.locator('.line-numbers.active-line-number').first().innerText());

describe('the player', () => {
  it('starts paused, takes the keyboard, and plays to the end', async () => {
    const picture = await Picture.of(workbench, 'ten-disks.tanoi');
    await picture.button('Play').waitFor();
    await picture.click('Watch');
    for (const [keys, step] of [
      [['ArrowRight', 'ArrowRight', 'ArrowRight', 'ArrowLeft'], '2'],
      [['PageDown', 'PageDown', 'PageUp'], '3'],
      [['End'], '92'],
      [['Home'], '0'],
    ]) {
      await picture.press(...keys);
      await shows(() => picture.step(), step);
    }
    await picture.press('Space');
    await picture.button('Pause').waitFor();
    await picture.frame.getByLabel('Speed').selectOption('64');
    await shows(() => picture.disks(), '||1 2 3 4 5 6 7 8 9 10');
    await picture.button('Play').waitFor();
  });

  it('stops playing when the user takes over', async () => {
    const picture = await Picture.of(workbench, '999-disks.tanoi');
    await picture.click('Play', 'Try it', 'Watch');
    await picture.button('Play').waitFor();
  });

  it('animates in both directions, unless motion is reduced', async () => {
    const picture = await Picture.of(workbench, 'sample.peg');
    const animationsAfter = (name) =>
      picture.button(name).evaluate(async (button) => {
        button.click();
        await new Promise(requestAnimationFrame);
        return document.querySelector('.picture').getAnimations({ subtree: true }).length;
      });
    assert.deepEqual(
      [await animationsAfter('Step forward'), await animationsAfter('Step back')],
      [2, 2],
    );
    await workbench.page.emulateMedia({ reducedMotion: 'reduce' });
    await shows(
      () => picture.frame.evaluate(() => matchMedia('(prefers-reduced-motion)').matches),
      true,
    );
    const reduced = await animationsAfter('Step forward');
    await workbench.page.emulateMedia({ reducedMotion: null });
    assert.equal(reduced, 0);
  });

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

  it('restores case, step and speed in each scene, after a hidden tab and after a reload', async () => {
    const visits = [
      ['sample.peg', 4, 'The peg in hole 5 jumps over 4 into 3'],
      ['sample.laptops', 1, 'Laptop 2 plugs into outlet 3 (C)'],
      [
        'ten-disks.tanoi',
        undefined,
        'Disk 9 goes from peg 1 to peg 2, off the start stack, clearing the way for disk 10',
      ],
    ];
    for (const [file, row, sentence] of visits) {
      await workbench.runCommand('View: Focus First Editor Group');
      const picture = await Picture.of(workbench, file);
      await shows(() => picture.frame.locator('.titles').innerText(), /Peg|Laptops|Tanoi/);
      if (row) await picture.rows('Cases').nth(row).click();
      if (row)
        await shows(
          () => picture.frame.locator('.titles').innerText(),
          new RegExp(`case ${row + 1}`),
        );
      await picture.click('Step forward', 'Step forward');
      await picture.frame.getByLabel('Speed').selectOption('4');
      await picture.says(sentence);
    }
    for (const isReloaded of [false, true]) {
      if (isReloaded) await workbench.reload();
      for (const [file, , sentence] of visits) {
        await workbench.page
          .locator('.editor-group-container')
          .last()
          .locator('.tab', { hasText: file })
          .click();
        await shows(
          async () => (await workbench.webview()).getByRole('status').innerText({ timeout: 1000 }),
          sentence,
        );
        assert.equal(await (await workbench.webview()).getByLabel('Speed').inputValue(), '4');
      }
    }
  }).timeout(180_000);

  it('shows an error with a link to its line, and keeps the cases that can be read', async () => {
    const picture = await Picture.of(workbench, 'slip.peg', '2\n--ooo--oo---\n--0oo--oo---\n');
    await shows(() => picture.frame.getByRole('alert').innerText(), /Line 3\s*: Is "0" a peg/);
    await picture.answers('2 pegs left · 3 jumps');
    await picture.click('Line 3');
    await shows(cursorLine, 3);
  });

  it('offers the sample for an empty file, and saves it however soon', async () => {
    const picture = await Picture.of(workbench, 'empty.tanoi', '');
    await picture.button('Start from the sample').evaluate((button) => {
      button.click();
      const key = { key: 's', code: 'KeyS', keyCode: 83, ctrlKey: true, bubbles: true };
      button.dispatchEvent(new KeyboardEvent('keydown', key));
    });
    await picture.answers('2 moves');
    await shows(() => workbench.readFile('empty.tanoi'), '2\n2\n1\n');
  });

  it('drops an edit aimed at an older text', async () => {
    const picture = await Picture.of(workbench, 'race.peg', '3\noo-\nooo\n---\n');
    await picture.answers('1 peg left · 1 jump');
    await picture.button('Delete case').evaluate((button) => [button.click(), button.click()]);
    await picture.answers('3 pegs left · 0 jumps');
    await picture.saves('race.peg', '2\nooo\n---\n');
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

  for (const theme of Object.keys(themes).reverse()) {
    it(`has no accessibility violation in any scene or mode, in the ${theme} theme`, async () => {
      await workbench.setTheme(theme);
      for (const [file, views] of [
        ['sample.peg', ['Edit', 'Try it', 'Learn', 'Go to end']],
        [
          'make-room.laptops',
          ['Overview', 'Flow network', 'Table', 'Edit', 'Try it', 'Learn', 'Go to end'],
        ],
        ['999-disks.tanoi', ['Edit', 'Try it', 'Learn', 'Step over']],
      ]) {
        const picture = await Picture.of(workbench, file);
        for (const view of ['Go to end', ...views]) {
          await picture.click(view);
          assert.deepEqual(await workbench.axeViolations(), [], `${file}, ${view}`);
        }
        await workbench.closeAllEditors();
      }
    }).timeout(180_000);
  }
});

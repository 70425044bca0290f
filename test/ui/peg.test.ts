import assert from 'node:assert/strict';
import { Picture, shows, workbench } from './support';

const hole = (number) => new RegExp(`^Hole ${number},`);

describe('the peg scene', () => {
  it('steps, seeks, and rates every other jump', async () => {
    const picture = await Picture.of(workbench, 'order-matters.peg');
    await picture.frame.getByLabel('Show every jump').check();
    await picture.click('Step forward');
    await shows(() => picture.board(), 'oooo-ooooo--');
    await shows(() => picture.frame.locator('.choice text').allTextContents(), ['✓1', '3', '2']);
    await picture.frame.getByText('best = min(1, 3, 2) = 1').waitFor();

    await picture.rows('Moves').nth(2).click();
    await shows(() => picture.board(), 'oo-o--oooo--');
    assert.equal(await picture.frame.locator('.past').count(), 4);
    await picture.frame.getByRole('slider').fill('9');
    await shows(() => picture.board(), '--------o---');
  });

  it('scrolls a long board to the action', async () => {
    const picture = await Picture.of(workbench, 'far.peg', `1\n${'-'.repeat(9_997)}oo-\n`);
    await picture.click('Step forward');
    await picture.says('The peg in hole 9999 jumps over 9998 into 9997');
    await shows(() => picture.board(), /^-{5,40}o---$/);
  });

  it("edits holes and cases, with VS Code's undo, dirty mark and save", async () => {
    const picture = await Picture.of(workbench, 'edited.peg', '2\n  oo-\n\n-o-\n');
    await picture.click('Edit', hole(3));
    await picture.answers('3 pegs left · 0 jumps');
    await shows(() => workbench.isDirty(), true);
    await picture.press('ControlOrMeta+z');
    await picture.answers('1 peg left · 1 jump');
    await shows(() => workbench.isDirty(), false);

    await picture.press('ArrowLeft', 'Space');
    await picture.answers('1 peg left · 0 jumps');
    await picture.click('Duplicate case');
    await shows(() => picture.frame.locator('.titles').innerText(), /case 2 of 3/);
    await picture.click('Add case');
    await picture.answers('0 pegs left · 0 jumps');
    await picture.saves('edited.peg', '4\n  o--\no--\n------------\n\n-o-\n');
  });

  it('takes every one of a burst of edits, and undoes them in an untitled text too', async () => {
    await workbench.runCommand('File: New Untitled Text File');
    await workbench.page.locator('.editor-instance .view-lines').click();
    await workbench.page.keyboard.type('1\n------------');
    await workbench.runCommand('Stepwise: Solve this input');
    await workbench.pick('Peg Removal');
    const picture = await Picture.visibleIn(workbench);
    await picture.click('Edit');
    await picture.frame.locator('[data-hole]').evaluateAll((holes) => {
      for (const each of holes.slice(0, 6)) each.dispatchEvent(new MouseEvent('click'));
    });
    await shows(() => picture.board(), 'oooooo------');
    await picture.press('ControlOrMeta+z');
    await shows(() => picture.board(), 'ooooo-------');
  });

  it('lets the user play, and leaves the file alone', async () => {
    const picture = await Picture.of(workbench, 'sample.peg');
    await picture.click('Try it', hole(3), hole(1));
    await picture.says('Hole 2 has no peg to jump over.');
    await picture.click(hole(8), hole(10));
    await picture.says(/2 pegs, is out of reach: from here it is 3 at best/);
    await picture.click('Undo');
    await picture.says('The best result, 2 pegs, is still within reach.');
    await picture.click('Hint');
    await picture.says('Hint: jump from hole 9 over 8 into 7.');

    await picture.button(hole(9)).focus();
    await picture.press('Enter', 'ArrowLeft', 'ArrowLeft', 'Enter');
    await shows(() => picture.board(), '--ooo-o-----');
    await picture.click('Play on from here');
    await picture.says('No jump is left, with 2 pegs on the board. Nothing does better!');
    assert.equal(await workbench.isDirty(), false);
  });

  for (const kind of ['a file', 'an untitled text']) {
    it(`keeps Undo in a game or a field away from ${kind}`, async () => {
      if (kind === 'a file') {
        workbench.writeFile('undo.peg', '1\n-oo-o-\n');
        await workbench.openFile('undo.peg');
      } else {
        await workbench.runCommand('File: New Untitled Text File');
        await workbench.page.locator('.editor-instance .view-lines').click();
        await workbench.page.keyboard.type('1\n-oo-o-');
      }
      await workbench.runCommand('Stepwise: Solve this input');
      if (kind !== 'a file') await workbench.pick('Peg Removal');
      const picture = await Picture.visibleIn(workbench);
      await picture.click('Edit', hole(6));
      await shows(() => picture.board(), '-oo-oo');

      await picture.click('Try it', hole(1));
      await picture.says('Hole 1 is empty. Pick up a peg first.');
      await picture.click(hole(2));
      await picture.says(/within reach/);
      await picture.click(hole(4));
      await shows(() => picture.board(), '---ooo');
      await picture.press('ControlOrMeta+z', 'ControlOrMeta+z', 'ControlOrMeta+z');
      await shows(() => picture.board(), '-oo-oo');
      await picture.press('ControlOrMeta+Shift+z');
      await shows(() => picture.board(), '---ooo');

      await picture.click('Watch');
      await picture.frame.getByLabel('Go to step').click();
      await picture.press('7', 'ControlOrMeta+z', 'ControlOrMeta+z');
      await shows(() => picture.step(), '0');

      // This edit follows any Undo that got through.
      await picture.click('Edit', hole(1));
      await shows(() => picture.board(), 'ooo-oo');
      await picture.press('ControlOrMeta+z');
      await shows(() => picture.board(), '-oo-oo');
    });
  }

  it('keeps a step and a game for each case, also when one before it is deleted', async () => {
    const picture = await Picture.of(workbench, 'undone.peg', '3\noo-o\n-ooo-oo\noo-oo-o\n');
    const choose = async (row) => {
      await picture.rows('Cases').nth(row).click();
      await shows(
        () => picture.frame.locator('.titles').innerText(),
        new RegExp(`case ${row + 1} `),
      );
    };
    await choose(2);
    await picture.click('Try it', hole(5), hole(3));
    await choose(0);
    await picture.click(hole(1), hole(3), 'Watch', 'Step forward', 'Step forward');
    await choose(1);
    assert.equal(await picture.step(), '0');
    await choose(0);
    assert.equal(await picture.step(), '2');

    await picture.click('Delete case');
    await shows(() => picture.board(), '-ooo-oo');
    await choose(1);
    await picture.click('Try it');
    await shows(() => picture.board(), 'ooo---o');
  });
});

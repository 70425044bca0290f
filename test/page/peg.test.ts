import assert from 'node:assert/strict';
import { shows } from '../support/picture';
import { open } from './browser';

const hole = (number) => new RegExp(`^Hole ${number},`);

describe('the peg scene', () => {
  it('steps, seeks, and rates every other jump', async () => {
    const picture = await open('order-matters.peg');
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
    const picture = await open('far.peg', `1\n${'-'.repeat(9_997)}oo-\n`);
    await picture.click('Step forward');
    await picture.says('The peg in hole 9999 jumps over 9998 into 9997');
    await shows(() => picture.board(), /^-{5,40}o---$/);
  });

  it('lets the user play, and leaves the file alone', async () => {
    const picture = await open('sample.peg');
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
    assert.ok(await picture.isUnedited());
  });

  it('keeps a step and a game for each case, also when one before it is deleted', async () => {
    const picture = await open('undone.peg', '3\noo-o\n-ooo-oo\noo-oo-o\n');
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

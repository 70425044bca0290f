import assert from 'node:assert/strict';
import { findViolations } from '../support/accessibility';
import { shows } from '../support/picture';
import { open } from './browser';

describe('the player', () => {
  it('starts paused, takes the keyboard, and plays to the end', async () => {
    const picture = await open('ten-disks.tanoi');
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
    const picture = await open('999-disks.tanoi');
    await picture.click('Play', 'Try it', 'Watch');
    await picture.button('Play').waitFor();
  });

  it('animates in both directions, unless motion is reduced', async () => {
    const picture = await open('sample.peg');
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
    await picture.frame.page().emulateMedia({ reducedMotion: 'reduce' });
    await shows(
      () => picture.frame.evaluate(() => matchMedia('(prefers-reduced-motion)').matches),
      true,
    );
    const reduced = await animationsAfter('Step forward');

    assert.equal(reduced, 0);
  });

  for (const [file, views] of [
    ['sample.peg', ['Edit', 'Try it', 'Learn', 'Go to end']],
    [
      'make-room.laptops',
      ['Overview', 'Flow network', 'Table', 'Edit', 'Try it', 'Learn', 'Go to end'],
    ],
    ['999-disks.tanoi', ['Edit', 'Try it', 'Learn', 'Step over']],
  ]) {
    it(`has no accessibility violation in any mode of ${file}, light or dark`, async () => {
      const picture = await open(file);
      for (const view of ['Go to end', ...views]) {
        await picture.click(view);
        assert.deepEqual(await findViolations(picture.frame), [], view);
        await picture.frame.page().emulateMedia({ colorScheme: 'dark' });
        await picture.frame.locator('body.vscode-dark').waitFor();
        assert.deepEqual(
          await findViolations(picture.frame, ['color-contrast']),
          [],
          `${view}, dark`,
        );
        await picture.frame.page().emulateMedia({ colorScheme: 'light' });
        await picture.frame.locator('body.vscode-light').waitFor();
      }
    });
  }
});

import assert from 'node:assert/strict';
import { shows } from '../support/picture';
import { open } from './browser';

const upTo = (count) => Array.from({ length: count }, (_, i) => i + 1);
const peg = (number) => new RegExp(`^Peg ${number},`);

describe('the Tanoi scene', () => {
  it('steps by moves and by towers, and marks the unsorted stack', async () => {
    const picture = await open('four.tanoi', '4\n1\n2\n4\n3\n');
    await picture.click('Step forward');
    await picture.says(
      'Disk 1 goes from peg 1 to peg 3, off the start stack, clearing the way for disk 2',
    );
    await shows(
      () => picture.frame.locator('.disk.unmoved text').allTextContents(),
      ['3', '4', '2'],
    );
    await picture.enter('Final place of disk', '3');
    await shows(() => picture.disks(), '|1 2|3 4');
    await picture.click('Next tower');
    await shows(() => picture.disks(), '||1 2 3 4');
    await picture.click('Previous tower');
    await shows(() => picture.disks(), '|1 2|3 4');
    // As a keyboard with AltGr types it.
    await picture.press('Control+Alt+]');
    await shows(() => picture.disks(), '||1 2 3 4');

    await picture.click('Try it');
    await shows(() => picture.disks(), '1 2 4 3||');
  });

  it('seeks exactly among 2^999 - 1 moves', async () => {
    const picture = await open('sorted.tanoi', [999, ...upTo(999)].join('\n'));
    await picture.enter('Go to step', String(2n ** 998n));
    await picture.says('Disk 999 goes from peg 1 to peg 3, its final place');
    await shows(() => picture.disks(), /^\|1 2 3 4( \d+)*\|999$/);

    // The lowest set bit of a move's number names its disk.
    await picture.enter('Go to step', '10^250');
    await picture.says(/^Disk 251 goes/);
    await picture.frame.locator('.list[aria-label=Moves] .row.current + .row').click();
    await picture.says(/^Disk 1 goes/);
    assert.equal(await picture.step(), String(10n ** 250n + 1n));

    await picture.enter('Final place of disk', '998');
    await shows(() => picture.step(), String(3n * 2n ** 997n));
  });

  it('reorders, adds, removes and shuffles disks, with undo', async () => {
    const picture = await open('edited.tanoi', '3\n1\n2\n3\n');
    await picture.click('Edit');
    const disk = (size) => picture.frame.getByRole('option', { name: `Disk ${size}`, exact: true });
    await disk(3).dragTo(disk(1));
    await picture.answers('4 moves');
    await picture.press('ControlOrMeta+z');
    await picture.answers('7 moves');

    await disk(1).click();
    await picture.press('Alt+ArrowDown');
    await shows(() => picture.disks(), '|2 1 3|');
    await picture.click('Add disk');
    await shows(() => picture.disks(), '|4 2 1 3|');
    await disk(2).click();
    await picture.click('Remove disk');
    await picture.holds('3\n3\n1\n2\n');
    await shows(() => picture.disks(), '|3 1 2|');
    await picture.click('Shuffle');
    await shows(() => picture.disks(), /^\|(?!3 1 2)\d \d \d\|$/);
  });

  it('lets the user play, and leaves the file alone', async () => {
    const picture = await open('played.tanoi', '3\n2\n3\n1\n');
    await picture.click('Try it', peg(1), peg(3));
    await picture.says('4 moves remain at best: 1 move wasted.');
    await picture.press('1', '3');
    await picture.says('Disk 3 cannot go on the smaller disk 2.');
    await picture.click('Undo', 'Hint');
    await picture.says('Hint: disk 2 from peg 1 to peg 2.');
    await picture.press('1', '2');
    await picture.says('3 moves remain at best: you are on the shortest way.');
    await picture.click('Watch', 'Try it');
    await shows(() => picture.disks(), '3 1|2|');
    await picture.click('Play on from here');
    await picture.says('Solved in 4 moves. Nothing does better!');
    assert.equal(await picture.disks(), '||1 2 3');
    assert.ok(await picture.isUnedited());
  });

  it('selects on a click that slips, and drags by the distance dragged, in a stack that scrolls', async () => {
    const text = (disks) => `${[60, ...disks].join('\n')}\n`;
    const picture = await open('tall.tanoi', text(upTo(60)));
    await picture.click('Edit');
    const { mouse } = picture.frame.page();
    const disk = (size) => picture.frame.getByRole('option', { name: `Disk ${size}`, exact: true });
    const selected = () =>
      picture.frame.locator('.slot[aria-selected=true]').getAttribute('aria-label');
    const list = await picture.frame.locator('.canvas').boundingBox();
    const [x, first] = [list.x + list.width / 2, await disk(1).boundingBox()];
    const [row, second] = [(await disk(2).boundingBox()).y - first.y, first.y + first.height];
    assert.ok(first.y >= list.y, 'the top disk is in view');
    const drag = async (from, to) => {
      await mouse.move(x, from);
      await mouse.down();
      await mouse.move(x, to, { steps: 4 });
      await mouse.up();
    };

    // Across the line between two disks, and at the edge of the view.
    await drag(second + row - 4, second + row + 3);
    await shows(selected, 'Disk 2');
    await drag(list.y + list.height - 3, list.y + list.height - 2);
    const lowest = Number((await selected()).split(' ')[1]);
    assert.ok(lowest > 8);
    await drag(list.y + list.height - 3 - row, list.y + list.height - 3);
    await picture.holds(text(upTo(60).toSpliced(lowest - 2, 2, lowest, lowest - 1)));
    await picture.press('ControlOrMeta+z');
    await picture.holds(text(upTo(60)));

    // Held past the edge, the list scrolls on to its end.
    await mouse.move(x, first.y + 5);
    await mouse.down();
    await mouse.move(x, list.y + list.height + 60, { steps: 4 });
    await shows(() => picture.disks(), / 60 1\|$/);
    await mouse.up();
    await picture.frame.locator('.canvas').evaluate((canvas) => canvas.scrollTo(0, 0));
    await disk(2).waitFor();
    await picture.click('Remove disk');
    await disk(1).waitFor();
    await picture.holds(text([...upTo(60).slice(1), 1]));
  });

  it('undoes the edit just made, however soon', async () => {
    const picture = await open('quick.tanoi', '3\n1\n2\n3\n');
    await picture.click('Edit', 'Move disk down');
    await picture.holds('3\n2\n1\n3\n');
    await picture.button('Move disk down').evaluate(async (button) => {
      button.click();
      button.dispatchEvent(
        new KeyboardEvent('keydown', { key: 'z', ctrlKey: true, bubbles: true }),
      );
      await new Promise(requestAnimationFrame);
    });
    await shows(() => picture.disks(), '|2 1 3|');
    await picture.click('Add disk');
    await shows(() => picture.disks(), '|4 2 1 3|');
    await picture.holds('4\n4\n2\n1\n3\n');
  });

  it('scrubs 999 disks by progress, with landmarks and raised powers', async () => {
    const picture = await open('999-disks.tanoi');
    await picture.enter('Go to step', '10^250');
    await shows(() => picture.texts('.magnitude sup'), ['^250']);
    const share = await picture.frame.getByRole('slider').evaluate(({ value, max }) => value / max);
    assert.ok(share > 0.3 && share < 0.6, String(share));
    await picture.click('Disk 749 settles');
    await picture.says(/^Disk 749 goes .* its final place$/);
  });
});

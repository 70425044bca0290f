import assert from 'node:assert/strict';
import { Picture, shows, workbench } from './support';

const upTo = (count) => Array.from({ length: count }, (_, i) => i + 1);
const peg = (number) => new RegExp(`^Peg ${number},`);

describe('the Tanoi scene', () => {
  it('steps by moves and by towers, and marks the unsorted stack', async () => {
    const picture = await Picture.of(workbench, 'four.tanoi', '4\n1\n2\n4\n3\n');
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
    const picture = await Picture.of(workbench, 'sorted.tanoi', [999, ...upTo(999)].join('\n'));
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
    const picture = await Picture.of(workbench, 'edited.tanoi', '3\n1\n2\n3\n');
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
    await picture.saves('edited.tanoi', '3\n3\n1\n2\n');
    await shows(() => picture.disks(), '|3 1 2|');
    await picture.click('Shuffle');
    await shows(() => picture.disks(), /^\|(?!3 1 2)\d \d \d\|$/);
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
    await picture.click('Watch', 'Shortest');
    await picture.says(/^2 disks on peg 1/);
  });

  it('lets the user play, and leaves the file alone', async () => {
    const picture = await Picture.of(workbench, 'played.tanoi', '3\n2\n3\n1\n');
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
    assert.equal(await workbench.isDirty(), false);
  });
});

import assert from 'node:assert/strict';
import { findViolations } from '../support/accessibility';
import { shows } from '../support/picture';
import { open } from './browser';

const line = (picture) => picture.texts('[aria-current=step]');

async function learn(file, content?) {
  const picture = await open(file, content);
  await picture.click('Learn');
  await picture.frame.locator('.lesson, .placeholder button').waitFor();
  return picture;
}

describe('Learn', () => {
  it('grows the peg search tree both ways, with its masks and its memo, or without a memo', async () => {
    const picture = await learn('sample.peg');
    await picture.enter('Go to step', '4');
    await shows(() => line(picture), ['next ← board XOR 111 at those holes']);
    assert.deepEqual(await picture.texts('.variables dd'), [
      '001110011000',
      '011100000000',
      '010010011000',
      '5',
    ]);
    await picture.says(/^The peg in hole 4 jumps over 3 into 2:/);
    await shows(() => picture.board(), '-o--o--oo---');
    assert.equal(String(await picture.texts('.board text')), '1,2,3,4,5,6,7,8,9,10,11,12');
    await picture.enter('Go to step', '68');
    await picture.says(/^A hit: the memo has 001001100000/);
    assert.deepEqual(await picture.texts('.memo .running'), ['001001100000 → 2 hit']);
    assert.equal(await picture.frame.locator('.call.hit').count(), 2);
    await picture.click('Step back');
    await shows(() => picture.frame.locator('.call.hit').count(), 1);

    await picture.frame.getByLabel('Memo', { exact: true }).uncheck();
    await shows(() => picture.texts('.calls'), ['1 of 17 calls · 15 with the memo']);
    await picture.click('Go to end');
    await picture.says(/^The answer is 2:/);
    assert.doesNotMatch(String(await picture.texts('.pseudocode li')), /memo/);
    await picture.click('Watch');
    await picture.says('5 pegs in 12 holes');
  });

  it('stops before each decision, takes any right answer, explains a wrong one and keeps score', async () => {
    const picture = await learn('two-ways.peg', '1\n-oo-o\n');
    await picture.frame.getByLabel('Predict').check();
    await picture.frame.getByLabel('Speed').selectOption('64');
    await picture.click('Play');
    await picture.says('Where can a peg jump on 01101?');
    await picture.press('ArrowRight', 'ArrowRight');
    assert.equal(await picture.step(), '2');
    assert.deepEqual(await findViolations(picture.frame), []);
    await picture.click('Holes 2–4');
    await shows(
      () => picture.texts('.feedback, .score'),
      /^1 of 1 right,✓ Holes 2–4: right. They read 110: .* will come to them.$/,
    );

    await picture.press('ArrowRight');
    await shows(() => picture.step(), '4');
    await picture.press('ArrowRight');
    await picture.says('What does the call best(10001) do?');
    await picture.press('Tab', 'Enter');
    await shows(() => picture.texts('.score'), ['2 of 2 right']);
    await picture.click('Play', '3');
    await shows(
      () => picture.texts('.feedback, .score'),
      ['2 of 3 right', '✕ 3: no. No jump is left, so it ends with the 2 pegs that it has.'],
    );

    await picture.click('Step back', 'Step forward', '2');
    await shows(() => picture.texts('.feedback, .score'), /^2 of 3 right,✓ 2/);
    await picture.click('Watch');
    await picture.says('3 pegs in 5 holes');
    await picture.click('Learn');
    await shows(() => picture.texts('.score'), ['2 of 3 right']);
    await picture.click('Clear the score');
    await shows(() => picture.texts('.score'), []);
  });

  it('builds the laptops network rule by rule, reroutes, and ends on the cut', async () => {
    const picture = await learn('make-room.laptops');
    for (const edges of [0, 3, 6, 11]) {
      await picture.click('Step forward');
      await shows(() => picture.frame.locator('.wire:not(.unbuilt)').count(), edges);
    }
    await picture.enter('Go to step', '7');
    await shows(() => picture.texts('.chips.queued li'), ['NZ', 'Indian', 'Danish']);
    assert.equal((await picture.texts('.origins li'))[1], 'Indian from source');
    await picture.enter('Go to step', '47');
    await picture.says(/reverse edge British → NZ.*rerouted/);
    await picture.click('Go to end');
    await picture.says(/The answer is 4 − 3 = 1$/);
    assert.deepEqual(await picture.boxes('.bottleneck'), ['British', 'Indian', 'source']);
  });

  it('offers a small example for a case that is too large, and leaves the file alone', async () => {
    const picture = await learn('full-size.laptops');
    await picture.says(/450 types and 1,605 edges/);
    await picture.click('Learn on a small example', 'Go to end');
    await picture.says(/The answer is 3 − 2 = 1$/);
    await picture.answers('The method, on a small example');
    assert.ok(await picture.isUnedited());
  });

  it('steps over and out of the goals of 999 disks', async () => {
    const picture = await learn('999-disks.tanoi');
    await picture.click('Step forward', 'Step forward', 'Step forward');
    await shows(() => line(picture), ['gather(blockers, the spare peg)']);
    await picture.click('Step over');
    await picture.says('The way is clear: disk 999 goes from peg 1 to peg 3');
    await picture.click('Step forward', 'Step forward');
    await shows(
      () => picture.texts('.goals li'),
      [
        'gather disks 1 to 998 on peg 3 (d = 998)',
        'gather disks 1 to 999 on peg 3 (999 is placed)',
      ],
    );
    await picture.click('Step out');
    await picture.says(/^All the disks are on peg 3/);
  });
});

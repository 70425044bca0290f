import assert from 'node:assert/strict';
import { shows } from '../support/picture';
import { open } from './browser';

describe('the laptops scene', () => {
  it('shows a laptop moved to make room, then the bottleneck, in both pictures', async () => {
    const picture = await open('make-room.laptops');
    await picture.enter('Go to step', '2');
    await picture.says(
      /^Laptop 2 takes outlet 1 \(Indian → British\), and laptop 1 moves to outlet 2/,
    );
    assert.deepEqual(await picture.boxes('.laptop.moved'), ['Laptop 1']);
    await picture.click('Flow network');
    await shows(() => picture.frame.locator('.wire.residual.moved').count(), 1);

    await picture.click('Go to end');
    await shows(() => picture.boxes('.bottleneck'), ['British', 'Indian', 'source']);
    assert.deepEqual(
      await picture.frame.locator('.label.cut').allTextContents(),
      Array(3).fill('✂ 1/1'),
    );
    await picture.click('Cables');
    await shows(() => picture.boxes('.stranded'), ['Laptop 4']);
    await shows(
      () => picture.rows("Each laptop's chain").first().innerText(),
      /NZ → Euro\s+✓ outlet 2/,
    );
  });

  it('stays small at full size, and finds a type', async () => {
    const picture = await open('full-size.laptops');
    for (const step of ['1', '300', '450', '459']) {
      await picture.enter('Go to step', step);
      await shows(
        () => picture.frame.locator('.caption').innerText(),
        new RegExp(`^${Math.min(step, 458)} of 500`),
      );
      assert.ok((await picture.boxes('')).length < 30);
    }
    await picture.enter('Find a type', 'Sahel13');
    await shows(() => picture.boxes('.searched'), ['Sahel13']);
    await picture.click('Table');
    const rows = await picture.rows("Each laptop's chain").allInnerTexts();
    assert.ok(rows.length > 0 && rows.every((row) => row.includes('Sahel13')));
  });

  it('shows both ends of a chain that is too long to draw', async () => {
    const adaptors = Array.from({ length: 30 }, (_, at) => `t${at} t${at + 1}\n`).join('');
    const picture = await open('chain.laptops', `1\n1\nt30\n1\nt0\n30\n${adaptors}`);
    await picture.click('Step forward');
    await shows(() => picture.boxes(':not(.type)'), ['Laptop 1', 'Outlet 1']);
    assert.deepEqual(await picture.frame.locator('.label.gap').allTextContents(), ['25 more']);
  });

  it('adds, renames and removes items, with undo', async () => {
    const picture = await open('edited.laptops', '1\n\n1\nA\n1\nphone  B\n1\nA B\n');
    await picture.click('Edit');
    await picture.enter('Add adaptor', 'B A');
    await picture.answers('0 of 1 laptop without power');
    await picture.enter('Add laptop', 'C');
    await picture.answers('1 of 2 laptops without power');
    await picture.enter('Add outlet', 'D');
    await picture.enter('Type of outlet 2', 'C');
    await picture.answers('0 of 2 laptops without power');
    await picture.click('Remove adaptor 2');
    await picture.answers('1 of 2 laptops without power');
    await picture.press('ControlOrMeta+z');
    await picture.answers('0 of 2 laptops without power');
    await picture.click('Watch');
    const search = picture.frame.getByLabel('Find a type');
    await search.pressSequentially('C');
    await picture.press('ControlOrMeta+z', 'ControlOrMeta+z');
    await shows(() => search.inputValue(), '');
    await picture.holds('1\n\n2\nA\nC\n2\nphone  B\nlaptop2 C\n2\nA B\nB A\n');
  });

  it('ends a full-size case on all of it, in groups, and says why a laptop has no power', async () => {
    const picture = await open('full-size.laptops');
    await picture.click('Go to end');
    await picture.says(
      '59 laptops in 23 independent groups reach only 17 outlets, so 42 laptops must go without',
    );
    const cells = async (look) =>
      (await picture.frame.locator(`.cell${look}`).getAttribute('d')).split('M').length - 1;
    assert.deepEqual([await cells('.laptop.used'), await cells('.laptop.stranded')], [458, 42]);

    await picture.rows('The groups that are short of outlets').first().click();
    await shows(() => picture.texts('.why'), /have 8 laptops and 2 outlets: 6 must go without/);
    await picture.click('Cables');
    await shows(async () => (await picture.boxes('.bottleneck')).length, 6);
    const overflows = await picture.frame.locator('.node.stranded').evaluateAll((nodes) =>
      nodes.map((node) => {
        const [body, detail] = ['.body', '.detail'].map((part) =>
          node.querySelector(part).getBoundingClientRect(),
        );
        return detail.right >= body.right;
      }),
    );
    assert.deepEqual([...new Set(overflows)], [false]);

    await picture.click('Table');
    await picture.frame.getByLabel('No power').check();
    const rows = picture.rows("Each laptop's chain");
    await shows(
      async () => (await rows.allInnerTexts()).every((row) => row.includes('no power')),
      true,
    );
    await rows.first().click();
    await shows(() => picture.texts('.why'), /^Why laptop \d+\? No adaptor leads out of/);
  });

  it('calls a laptop by its device', async () => {
    const picture = await open('named-devices.laptops');
    await picture.click('Go to end', /^kettle,/);
    await shows(
      () => picture.texts('.why'),
      [
        'Why kettle? No adaptor leads out of Swiss, which has 1 laptop and 0 outlets: 1 must go without.',
      ],
    );
  });

  it('lets the user plug in, reroute and prove, and leaves the file alone', async () => {
    const picture = await open('make-room.laptops');
    await picture.click('Try it', /^Laptop 2,/, /^Outlet 2,/);
    await picture.says('No chain of adaptors turns Indian into Euro.');
    await picture.click(/^Laptop 1,/, /^Outlet 1,/);
    await picture.says(/out of reach unless you unplug: from here it is 2 at best/);
    await picture.click(/^Laptop 3,/, /^Outlet 3,/, 'Hint');
    await picture.says(/^Hint: Laptop 2 takes outlet 1 .* laptop 1 moves to outlet 2/);
    await picture.click(/^Laptop 1,/);
    await picture.says('The best result, 1 without power, is still within reach.');
    await picture.click(/^Laptop 1,/, /^Outlet 2,/, /^Laptop 4,/, /^Outlet 1,/);
    await picture.says(/^1 without power is the best. Now prove it/);

    await picture.click('Type Indian');
    await picture.says(/but the adaptor Indian → British leads out of them/);
    await picture.button('Type British').press('Enter');
    await picture.says(/^Proved! The marked types have 2 laptops and 1 outlet/);
    assert.ok(await picture.isUnedited());
  });
});

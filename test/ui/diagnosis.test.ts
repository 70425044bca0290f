import assert from 'node:assert/strict';
import { faultsOnPage } from '../page/measure';
import { needCompilerFor } from '../programs/compilers';
import { sourceOf } from '../programs/source';
import { findViolations } from '../support/accessibility';
import { eventually, Picture, shows, workbench } from './support';

/** One click on a wrong program, up to its diagnosis in the picture. */
async function diagnose(program, ...changes) {
  workbench.writeFile(`work/${program}`, sourceOf(program, ...changes));
  await workbench.openFile(`work/${program}`);
  await workbench.clickEditorAction('Test this program');
  const frame = await eventually(async () => {
    const webview = await workbench.webview();
    await webview.locator('.diagnosis').waitFor({ timeout: 2000 });
    return webview;
  }, 90_000);
  return { frame, card: frame.getByRole('region', { name: 'Diagnosis' }) };
}

describe('a diagnosis in the picture', function () {
  this.timeout(120_000);

  before(function () {
    needCompilerFor(this, 'peg.py');
  });

  it('marks the adaptor that is used backwards, and folds away', async () => {
    const { frame, card } = await diagnose('laptops.py', [
      'room[a][b] =',
      'room[a][b] = room[b][a] =',
    ]);
    await shows(() => card.locator('summary').innerText(), /worked in both directions/);
    assert.match(
      await card.locator('.believed').innerText(),
      /0 laptops without[^]*uses the adaptor .* both ways/,
    );
    assert.match(await card.locator('.true').innerText(), /1 laptop without[^]*no power/);
    assert.deepEqual(await findViolations(frame), []);

    await card.locator('summary').click();
    assert.equal(await card.locator('.believed').isVisible(), false);
  });

  it('is whole and uncovered in the default pane, gives way to the stage, and leads to its line', async () => {
    const { frame, card } = await diagnose('peg.py', ['0 <= end', '0 < end']);
    await shows(() => workbench.notifications(), []);
    const picture = new Picture(workbench, frame);
    const place = picture.button(/^Line \d+$/).first();
    await place.waitFor({ timeout: 60_000 });
    // The test's compiler wraps named functions in this helper.
    await frame.evaluate('window.__name = (value) => value');
    const faults = () => frame.evaluate(faultsOnPage, { leastText: 11, isWhole: true });
    assert.ok(await card.locator('.believed').isVisible());
    assert.deepEqual(await faults(), []);

    await picture.click('Step forward');
    await picture.says('The peg in hole 3 jumps over 2 into 1');
    assert.equal(await card.locator('.believed').isVisible(), false);
    assert.deepEqual(await faults(), []);

    const [line] = /\d+/.exec(await place.innerText());
    await place.click();
    const selection = workbench.page.locator('[id="status.editor.selection"]');
    await shows(() => selection.innerText(), RegExp(`Ln ${line},.*selected`));

    await workbench.page.keyboard.type('<=');
    await shows(() => frame.locator('main').innerText(), /has changed since this run/);
    assert.equal(await place.count(), 0);
    await workbench.clickEditorAction('Test this program');
    await eventually(
      async () => assert.match(await frame.locator('main').innerText(), /peg\.py: Accepted/),
      60_000,
    );
  });
});

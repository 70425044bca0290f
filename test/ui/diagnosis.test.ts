import assert from 'node:assert/strict';
import { needCompilerFor } from '../programs/compilers';
import { sourceOf } from '../programs/source';
import { findViolations } from '../support/accessibility';
import { eventually, shows, workbench } from './support';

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
});

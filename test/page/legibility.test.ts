// Measures what is rendered, for each scene, mode and size of pane, at the first, a middle and the last step.
// Set STEPWISE_SHOTS to a folder to keep a screenshot of each.
import assert from 'node:assert/strict';
import { findingsOfFailure } from '../../src/viewer/session/findings';
import { diagnosed } from '../programs/diagnosed';
import { sourceOf } from '../programs/source';
import { withSubject } from '../programs/trials';
import { eventually } from '../support/eventually';
import { COUNTEREXAMPLE, INPUTS, pageInputOf } from './assignments';
import { addressOf, newTab } from './browser';
import { CASES, CROWDED } from './cases';
import { faultsOnPage } from './measure';

const SIZES = {
  lecture: { viewport: { width: 1024, height: 768 }, leastText: 16, isPresented: true },
  // Half of an editor on a laptop's screen, under the page's own bar.
  pane: { viewport: { width: 520, height: 700 }, leastText: 11 },
  window: { viewport: { width: 1360, height: 768 }, leastText: 11 },
  phone: { viewport: { width: 375, height: 667 }, leastText: 11, hasTouch: true },
  // The column beside the drawing has room for five lines of findings.
  sideways: {
    viewport: { width: 667, height: 375 },
    leastText: 11,
    hasTouch: true,
    scrollsFindings: true,
  },
};

const DRAWN = ':is(.camera > *, .figures)';
const CHARTED = { ...INPUTS, counterexample: COUNTEREXAMPLE };
const MODES = { watch: 'Watch', learn: 'Learn', edit: 'Edit', try: 'Try it' };

const MISTAKES = ['only right', 'never lands first', 'b to a', 'no reverse edges', 'sorts'];

/** The counterexample of a wrong program, with its diagnosis's figures. */
async function diagnosedInput(title) {
  const { program, changes } = diagnosed.find((each) => each.title === title);
  const found = await withSubject(program, sourceOf(program, ...changes), async (subject) =>
    subject.investigate(await subject.firstFailure()),
  );
  assert.ok(found.diagnosis.contrast, title);
  const [problem] = /^[a-z]+/.exec(program);
  const findings = findingsOfFailure(program, found);
  return { name: `${title}.${problem}`, problem, text: found.input, findings };
}

async function open({ viewport, hasTouch = false, isPresented = false }, address = addressOf()) {
  const page = await newTab({ viewport, hasTouch, isMobile: hasTouch, reducedMotion: 'reduce' });

  await page.goto(address);
  await page.locator(DRAWN).first().waitFor({ state: 'attached' });
  if (isPresented) await press(page, 'Present');
  return page;
}

/** Far sooner than a real click, which waits for several frames. */
function press(page, name) {
  return page.getByRole('button', { name, exact: true }).dispatchEvent('click');
}

async function show(page, { link }, mode, step = 0) {
  await page.evaluate(
    (hash) => {
      document.querySelector('.workspace').dataset.old = '';
      location.hash = hash;
    },
    `${new URLSearchParams({ v: 1, ...link, mode, step })}`,
  );
  await page.waitForFunction(
    (drawn) =>
      document.querySelector(`.workspace:not([data-old]):has(.sentence) ${drawn}`) &&
      document.querySelector('.sentence').textContent !== '…',
    DRAWN,
  );
  const modes = page.locator('[aria-label=Mode] [aria-pressed=true]');
  if (mode !== 'watch' && mode in MODES) assert.equal(await modes.textContent(), MODES[mode]);
}

/** Resolves once the step at that share of the scrubber is drawn. */
function scrubTo(page, share) {
  return page.$eval(
    '.scrubber',
    async (slider, share) => {
      const drawn = () =>
        document.querySelector('.sentence').textContent +
        document.querySelector('.stage').innerHTML;
      const before = drawn();
      const stop = String(Math.round(share * slider.max));
      if (slider.value === stop) return;
      slider.value = stop;
      slider.dispatchEvent(new Event('input'));
      while (drawn() === before) await new Promise(requestAnimationFrame);
    },
    share,
  );
}

/** Gathers the faults of whatever the page shows: at three steps, if it has steps. */
function inspector(page, size) {
  const faults = [];
  async function measure(name, isWhole) {
    const label = `${size}-${name}`;
    const found = await page.evaluate(faultsOnPage, { ...SIZES[size], isWhole });
    faults.push(...found.map((fault) => `${label}: ${fault}`));
    if (process.env.STEPWISE_SHOTS)
      await page.screenshot({ path: `${process.env.STEPWISE_SHOTS}/${label}.png` });
  }
  async function inspect(name, isWhole) {
    const hasSteps = (await page.locator('.scrubber').count()) > 0;
    for (const share of hasSteps ? [0, 0.5, 1] : [0]) {
      if (hasSteps) await scrubTo(page, share);
      await measure(`${name}-${share}`, isWhole);
    }
  }
  return { faults, inspect, measure };
}

describe('the picture is whole and can be read', function () {
  this.timeout(180_000);
  const mistakes = [];
  let charts, diagnoses;
  before(async () => {
    for (const title of MISTAKES) mistakes.push(await diagnosedInput(title));
    diagnoses = addressOf(...mistakes);
    charts = addressOf(...Object.entries(CHARTED).map(([name, input]) => pageInputOf(name, input)));
  });

  for (const [size, options] of Object.entries(SIZES)) {
    it(`at ${size} size, in each mode of the built-in problems`, async () => {
      const page = await open(options);
      const { faults, inspect } = inspector(page, size);
      for (const [name, input] of Object.entries(CASES)) {
        for (const mode of Object.keys(MODES)) {
          await show(page, input, mode);
          // The search tree of a board has up to hundreds of calls. Its board stands whole above it.
          await inspect(`${name}-${mode}`, input.isWhole && !(name === 'peg' && mode === 'learn'));
          if (mode !== 'watch' || !input.link.input.endsWith('laptops')) continue;
          await press(page, 'Flow network');
          await inspect(`${name}-flow`, input.isWhole);
        }
      }
      assert.ok(faults.length === 0, faults.join('\n'));
    });

    it(`at ${size} size, for each chart of an assignment and for a counterexample`, async () => {
      const page = await open(options, charts);
      const { faults, inspect } = inspector(page, size);
      for (const name of Object.keys(CHARTED)) {
        await show(
          page,
          { link: { input: `${name}.in` } },
          name === 'counterexample' ? 'shrinking' : 'watch',
        );
        await inspect(name, true);
      }
      assert.ok(faults.length === 0, faults.join('\n'));
    });

    it(`at ${size} size, for a diagnosis's figures, and for the stage that they give way to`, async () => {
      const page = await open(options, diagnoses);
      const { faults, inspect, measure } = inspector(page, size);
      for (const { name } of mistakes) {
        await show(page, { link: { input: name } }, 'watch');
        assert.ok(await page.locator('.believed').isVisible());
        await measure(name, true);
        await press(page, 'Watch');
        assert.ok(await page.locator('.canvas').isVisible());
        await inspect(`${name}-stage`, true);
      }
      assert.ok(faults.length === 0, faults.join('\n'));
    });
  }

  it('is measured by a check that finds each kind of fault', async () => {
    const page = await open(SIZES.phone);
    await page.evaluate(() => {
      const [first, second, third, fourth] = document.querySelectorAll('.board text');
      first.style.fontSize = '9px';
      second.setAttribute('x', third.getAttribute('x'));
      fourth.setAttribute('x', '0');
      document.querySelector('.transport').style.pointerEvents = 'none';
      document.querySelector('.sentence').style.fontSize = '10px';
      document.querySelector('.picture').dataset.more = 'top';
    });
    const faults = (await page.evaluate(faultsOnPage, { ...SIZES.phone, isWhole: true })).join(
      '\n',
    );
    for (const fault of [
      '"1" is 9.0 px',
      '"3" overlaps "2"',
      '"4" is cut off',
      '"Play" cannot be reached',
      '"5 pegs in 12 holes" is 10.0 px',
      'the drawing is cropped',
    ])
      assert.ok(faults.includes(fault), faults);
  });

  /** A phone that shows a network too large for it, and the middle of its canvas. */
  async function openNetwork() {
    const page = await open({ viewport: { width: 375, height: 667 }, hasTouch: true });
    const camera = () =>
      page.$eval('.camera', ({ transform }) => {
        const { a: scale, e: x, f: y } = transform.baseVal.consolidate().matrix;
        return { scale, x, y };
      });
    const changes = async (action, isRight) => {
      const before = await camera();
      await action();
      await eventually(async () => {
        const now = await camera();
        assert.ok(isRight(now, before), `${action} led to ${JSON.stringify({ before, now })}`);
      });
    };
    await show(page, CROWDED, 'learn', 32);
    const canvas = await page.locator('.canvas').boundingBox();
    const [x, y] = [canvas.x + canvas.width / 2, canvas.y + canvas.height / 2];
    return { page, changes, canvas, x, y };
  }

  it('says in full why there is no output, in a narrow list', async () => {
    const page = await open(SIZES.pane);
    await show(
      page,
      { link: { input: 'slip.peg', problem: 'peg', text: '2\noo-\no0-\n' } },
      'watch',
    );
    assert.deepEqual(await page.evaluate(faultsOnPage, SIZES.pane), []);
    assert.ok(await page.getByText('None until the error is mended.').isVisible());
  });

  it('follows the step, and zooms, pans and fits by mouse and keys', async () => {
    const { page, changes, canvas, x, y } = await openNetwork();
    const current = await page.locator('.node.new').boundingBox();
    assert.ok(current.x >= canvas.x && current.x + current.width <= canvas.x + canvas.width);
    assert.ok(current.y >= canvas.y && current.y + current.height <= canvas.y + canvas.height);

    const fit = page.getByRole('button', { name: 'Fit to the view' });
    await changes(
      () => fit.tap(),
      (now, before) => now.scale < before.scale,
    );
    assert.equal(await page.locator('.picture[data-more]').count(), 0);

    for (const key of '++++') await page.keyboard.press(key);
    await changes(
      () => page.keyboard.press('+'),
      (now, before) => now.scale > before.scale,
    );
    await changes(
      () => page.keyboard.press('Shift+ArrowDown'),
      (now, before) => now.y < before.y,
    );
    await page.mouse.move(x, y);
    await changes(
      () => page.mouse.wheel(0, -40),
      (now, before) => now.y > before.y,
    );
    async function drag() {
      await page.mouse.down();
      await page.mouse.move(x - 30, y);
      await page.mouse.up();
    }
    await changes(drag, (now, before) => now.x < before.x);
    await page.keyboard.down('Control');
    await changes(
      () => page.mouse.wheel(0, 100),
      (now, before) => now.scale < before.scale,
    );
    await page.keyboard.up('Control');
    await changes(
      () => page.keyboard.press('0'),
      (now) => now.scale < 0.9,
    );
    await changes(
      () => page.keyboard.press('0'),
      (now) => Math.abs(now.scale - 11 / 12) < 0.001,
    );
  });

  it('zooms by a pinch', async () => {
    const { page, changes, x, y } = await openNetwork();
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...offsets) =>
      session.send('Input.dispatchTouchEvent', {
        type,
        touchPoints: offsets.map((by) => ({ x: x + by, y })),
      });
    async function pinch() {
      await touch('touchStart', -20, 20);
      for (const by of [40, 60, 80]) await touch('touchMove', -by, by);
      await touch('touchEnd');
    }
    await changes(pinch, (now, before) => Math.abs(now.scale / before.scale - 4) < 0.1);
  });
});

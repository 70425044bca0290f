// Measures what is rendered, over problems × modes × sizes × themes. Set STEPWISE_SHOTS to a folder to keep a screenshot of each.
import assert from 'node:assert/strict';
import { eventually } from '../support/eventually';
import { launchChromium } from '../support/editor/chromium';
import { COUNTEREXAMPLE, drawnPage, INPUTS as DRAWN } from './assignments';
import { faultsOnPage } from './measure';
import { pageOf } from './support';

const SIZES = {
  lecture: { viewport: { width: 1024, height: 768 }, leastText: 18, isPresented: true },
  window: { viewport: { width: 1360, height: 768 }, leastText: 12 },
  phone: { viewport: { width: 375, height: 667 }, leastText: 12, hasTouch: true },
  sideways: { viewport: { width: 667, height: 375 }, leastText: 12, hasTouch: true },
};

const TYPES = 'NZ UK US EU Japan India Swiss Italy Brazil China Israel Danish'.split(' ');
const counted = (lines) => [lines.length, ...lines];
const TWELVE_TYPES = [
  1,
  ...counted(TYPES.slice(7)),
  ...counted([...TYPES.slice(0, 5), 'NZ']),
  ...counted(['0 5', '1 5', '2 6', '3 6', '4 7', '5 8', '5 9', '6 10', '6 11', '1 6']).map(
    (line) => (typeof line === 'string' ? line.replace(/\d+/g, (type) => TYPES[type]) : line),
  ),
  '',
].join('\n');

/** Each with the steps to show in Watch and in Learn. */
const INPUTS = [
  { input: 'sample.peg', case: 2, steps: [2, 14] },
  { input: 'sample.laptops', case: 2, steps: [3, 24] },
  { input: 'sample.tanoi', steps: [2, 6] },
  { input: 'long.peg', problem: 'peg', text: '1\n-oo-o-oo--ooo-o--oo-o-o\n', steps: [5, 90] },
  { input: 'many.laptops', problem: 'laptops', text: TWELVE_TYPES, steps: [99, 32] },
  {
    input: 'tall.tanoi',
    problem: 'tanoi',
    text: '12\n3\n7\n1\n12\n5\n9\n2\n11\n4\n8\n10\n6\n',
    steps: [40, 60],
  },
];
const MODES = { watch: '.scrubber', learn: '.lesson', edit: '.console', try: '.controls' };
const LABELS = { watch: 'Watch', learn: 'Learn', edit: 'Edit', try: 'Try it' };

describe('the picture can be read', function () {
  this.timeout(120_000);
  let browser, address;
  before(async () => ([browser, address] = [await launchChromium(), pageOf()]));
  after(() => browser.close());

  async function open({ viewport, hasTouch = false }) {
    const page = await browser.newPage({
      viewport,
      hasTouch,
      isMobile: hasTouch,
      reducedMotion: 'reduce',
    });
    // The test's compiler wraps named functions in this helper.
    await page.addInitScript('window.__name = (value) => value');
    await page.goto(address);
    await page.locator('.scrubber').waitFor();
    return page;
  }

  async function show(page, { steps, ...link }, mode) {
    const step = { watch: steps[0], learn: steps[1] }[mode] ?? 0;
    await page.evaluate(
      (hash) => {
        document.querySelector('.workspace').dataset.old = '';
        location.hash = hash;
      },
      `${new URLSearchParams({ v: 1, ...link, mode, step })}`,
    );
    await page.waitForFunction(
      ([label, part]) =>
        document.querySelector('.workspace:not([data-old]) .camera > *') &&
        document.querySelector(part) &&
        document.querySelector('[aria-label=Mode] [aria-pressed=true]').textContent === label &&
        document.querySelector('.sentence').textContent !== '…',
      [LABELS[mode], MODES[mode]],
    );
  }

  async function faultsOf(page, size, name) {
    const faults = [];
    for (const colorScheme of ['light', 'dark']) {
      await page.emulateMedia({ colorScheme });
      const label = `${size}-${name}-${colorScheme}`;
      const found = await page.evaluate(faultsOnPage, SIZES[size]);
      faults.push(...found.map((fault) => `${label}: ${fault}`));
      if (process.env.STEPWISE_SHOTS)
        await page.screenshot({ path: `${process.env.STEPWISE_SHOTS}/${label}.png` });
    }
    return faults;
  }

  for (const [size, options] of Object.entries(SIZES)) {
    it(`at ${size} size, with nothing small, overlapping, cut off or out of reach`, async () => {
      const page = await open(options);
      if (options.isPresented) await page.getByRole('button', { name: 'Present' }).click();
      const faults = [];
      const measure = async (name) => faults.push(...(await faultsOf(page, size, name)));
      for (const input of INPUTS) {
        for (const mode of Object.keys(MODES)) {
          await show(page, input, mode);
          await measure(`${input.input}-${mode}`);
          if (mode !== 'watch' || !input.input.endsWith('laptops')) continue;
          await page.getByRole('button', { name: 'Flow network' }).click();
          await measure(`${input.input}-flow`);
        }
      }
      await page.close();
      assert.deepEqual(faults, []);
    });

    it(`at ${size} size, for each chart of an assignment and for a counterexample`, async () => {
      const page = await open(options);
      const faults = [];
      for (const [name, input] of Object.entries({ ...DRAWN, counterexample: COUNTEREXAMPLE })) {
        await page.goto(drawnPage(name, input));
        if (options.isPresented) await page.getByRole('button', { name: 'Present' }).click();
        if (input.counterexample) await page.getByRole('button', { name: 'Go to end' }).click();
        await page.locator('.charts').waitFor();
        faults.push(...(await faultsOf(page, size, name)));
      }
      await page.close();
      assert.deepEqual(faults, []);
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
    });
    const faults = (await page.evaluate(faultsOnPage, SIZES.phone)).join('\n');
    for (const fault of [
      '"1" is 9.0 px',
      '"3" overlaps "2"',
      '"4" is cut off',
      '"Play" cannot be reached',
    ])
      assert.ok(faults.includes(fault), faults);
    await page.close();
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
    await show(page, INPUTS[4], 'learn');
    const canvas = await page.locator('.canvas').boundingBox();
    const [x, y] = [canvas.x + canvas.width / 2, canvas.y + canvas.height / 2];
    return { page, changes, canvas, x, y };
  }

  it('follows the step, and zooms, pans and fits by mouse and keys', async () => {
    const { page, changes, canvas, x, y } = await openNetwork();
    const current = await page.locator('.node.new').boundingBox();
    assert.ok(current.x >= canvas.x && current.x + current.width <= canvas.x + canvas.width);
    assert.ok(current.y >= canvas.y && current.y + current.height <= canvas.y + canvas.height);

    const fit = page.getByRole('button', { name: 'Fit to the view' });
    await changes(
      () => fit.tap(),
      (now) => now.scale < 1,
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
      (now) => now.scale < 1,
    );
    await changes(
      () => page.keyboard.press('0'),
      (now) => now.scale === 1,
    );
    await page.close();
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
    await page.close();
  });
});

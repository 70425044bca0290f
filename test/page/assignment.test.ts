import assert from 'node:assert/strict';
import fs from 'node:fs';
import { eventually } from '../support/eventually';
import { assignmentOf, COUNTEREXAMPLE, drawnPage, INPUTS } from './assignments';
import { newTab } from './browser';
import { pageOf, Reader, written } from './support';

describe('the page of an assignment’s input', () => {
  let page, reader;
  beforeEach(async () => {
    page = await newTab({ viewport: { width: 1360, height: 768 } });
    reader = new Reader(page);
  });

  const open = (name, { format, text }) =>
    page.goto(pageOf(written(`${name}.in`, text), '--problem', assignmentOf(name, format)));
  const click = (name) => page.getByRole('button', { name, exact: true }).click();
  const draws = (selector, expected) =>
    eventually(async () =>
      assert.deepEqual(await page.locator(`.charts ${selector}`).allTextContents(), expected),
    );
  const selectedText = () =>
    page.$eval('textarea', ({ value, selectionStart, selectionEnd }) =>
      value.slice(selectionStart, selectionEnd),
    );
  async function exportedSvg() {
    const [download] = await Promise.all([page.waitForEvent('download'), click('Export as SVG')]);
    return fs.readFileSync(await download.path(), 'utf8');
  }

  it('draws the likeliest chart, and another that the reader chooses', async () => {
    await open('ranges', INPUTS.intervals);
    await draws('.mark text.end', ['2 to 18', '15 to 19', '6 to 6', '21 to 30']);
    assert.deepEqual(await reader.violations(), []);
    await page.getByLabel('Draw l, r as').selectOption('Table');
    await draws('.entry text', ['2', '18', '15', '19', '6', '6', '21', '30']);
    await page.getByLabel('Draw l, r as').selectOption('Directed graph');
    await eventually(async () => assert.equal(await page.locator('.edge .solid').count(), 4));
  });

  it('gives a node one place in a failing graph and in the passing one beside it', async () => {
    const [text, nearestPassing] = ['2 4', '1 4'].map(
      (last) => `4 4\n1 2 3\n1 3 1\n3 2 1\n${last} 1\n`,
    );
    const counterexample = {
      ...COUNTEREXAMPLE.counterexample,
      input: text,
      steps: [],
      nearestPassing,
    };
    await page.goto(drawnPage('pair', { ...INPUTS.graph, text, counterexample }));
    await click('Go to end');
    await eventually(async () => {
      const places = await page.$$eval('.vertex text', (names) =>
        names.map(
          (name) => `${name.textContent} ${name.getAttribute('x')} ${name.getAttribute('y')}`,
        ),
      );
      assert.deepEqual([places.length, new Set(places).size], [8, 4]);
    });
  });

  it('selects the text of a part that is clicked, and marks the part under the cursor', async () => {
    await open('windows', { ...INPUTS.graph, text: INPUTS.graph.text.replaceAll('\n', '\r\n') });
    await page.locator('.weight', { hasText: 'w = 15' }).click();
    assert.equal(await selectedText(), '2 4 15');
    await reader.shows('.caption', 'u = 2, v = 4, w = 15');
    await click('Text');
    await click('Text');
    assert.equal(await selectedText(), '2 4 15');
    // Past the end of the seventh line.
    await page.locator('textarea').click({ position: { x: 150, y: 137 } });
    await draws('.selected text', ['11']);
  });

  it('gives each edge of a small graph its weight', async () => {
    await page.goto(drawnPage('graph', INPUTS.graph));
    await draws('.weight text', ['7', '9', '14', '10', '15', '11', '6', '120', '1']);
  });

  it('exports the whole drawing as an SVG that needs no styles', async () => {
    await open('exported', INPUTS.bars);
    await click('Zoom in');
    await page.setContent(await exportedSvg());
    const bars = await page.$$eval('rect[rx="3"]', (all) =>
      all.map((bar) => {
        const [box, file] = [bar, document.querySelector('svg')].map((each) =>
          each.getBoundingClientRect(),
        );
        return [getComputedStyle(bar).fill, box.right <= file.right && box.bottom <= file.bottom];
      }),
    );
    assert.deepEqual(bars, Array(7).fill([bars[0][0], true]));
    assert.notEqual(bars[0][0], 'rgb(0, 0, 0)');
  });

  it('plays the shrinking, and ends on the difference from an input that passes', async () => {
    await page.goto(drawnPage('counterexample', COUNTEREXAMPLE));
    await reader.says(/^The smallest failing input/);
    await reader.shows('.outputs', /^Expected5Actual6$/);
    await click('Step back');
    await draws('.value text', ['n = 6']);
    assert.doesNotMatch(await page.locator('.findings').innerText(), /expected|actual/i);
    assert.equal(await page.locator('[data-span]').count(), 0);
    await page.keyboard.press('Home');
    await draws('.value text', ['n = 300']);
    await click('Play');
    await reader.says(/is right on this nearby input/);
    await draws('.changed title', ['a = -1', 'a = 0']);
    const heights = await page.$$eval('.bar .solid', (all) =>
      all.map((bar) => bar.getBBox().height),
    );
    assert.equal(heights[0], heights[3], 'Both inputs are drawn to one scale.');
    assert.deepEqual(await reader.violations(), []);
  });

  it('links to a step of the shrinking and to a chosen chart, and keeps both through a reload', async () => {
    await page.goto(drawnPage('counterexample', COUNTEREXAMPLE));
    await page.waitForURL(/mode=shrinking&step=2/);
    await click('Step back');
    await page.getByLabel('Draw a as').selectOption('Table');
    await page.waitForURL(/step=1&details=/);
    const entries = ['3', '4', '-1', '2', '-6', '1'];
    await page.reload();
    await draws('.entry text', entries);
    const address = page.url();
    page = await newTab();
    await page.goto(address);
    await draws('.entry text', entries);
  });

  it('shows the spaces and line ends of outputs that differ in nothing else', async () => {
    const result = {
      verdict: 'wrong layout',
      message: 'Made up.',
      expectedOutput: '1 2\n',
      actualOutput: '1\t2 \n',
    };
    await page.goto(
      drawnPage('spaces', {
        ...COUNTEREXAMPLE,
        counterexample: { ...COUNTEREXAMPLE.counterexample, result },
      }),
    );
    await reader.shows('.outputs', /^Expected1·2↵Actual1→2·↵· is a space/);
  });

  it('refuses an input of over 5 MiB before it reads it', () => {
    const text = `9000000\n${'1 '.repeat(9_000_000)}\n`;
    assert.throws(
      () => open('huge', { format: 'WHILE(!ISEOF) INT(0, 10^9) REGEX("[ \\n]+") END', text }),
      /larger than 5 MiB/,
    );
  });

  it('summarises 100,000 values, and selects those of a bar', async () => {
    await open('many', INPUTS.summary);
    await page.locator('.bar').nth(2).click();
    assert.equal(await page.locator('.bar').count(), 100);
    const values = INPUTS.summary.text.split('\n')[1].split(' ');
    assert.equal(await selectedText(), values.slice(2000, 3000).join(' '));
  });

  it('keeps the input text, in the page and in its SVG', async () => {
    const words = ['</script><b>x', '<img/src=x>', '</text>&lt;', '$&'];
    await open('&lt;', {
      format: 'WHILE(!ISEOF) REGEX("[^ \\n]+", word) NEWLINE END',
      text: `${words.join('\n')}\n`,
    });
    await draws('.entry text', words);
    await reader.answers('&lt;.in');
    assert.equal(await page.locator('b, img').count(), 0);
    await page.setContent(await exportedSvg());
    const texts = await page.locator('text').allTextContents();
    assert.deepEqual(
      texts.filter((text) => words.includes(text)),
      words,
    );
  });
});

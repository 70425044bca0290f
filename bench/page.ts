// The offline page in Chromium, from disk.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { times } from '../src/base/lists';
import { launchChromium } from '../test/support/editor/chromium';
import { inProject } from '../test/support/paths';
import { median, printHeading, printRow } from './report';

const RUNS = 5;
/** A task of under 50 ms is not reported, so that is the least that can be measured. */
const WATCH_BLOCKS = `window.longest = 0;
  new PerformanceObserver((list) => list.getEntries().forEach(({ duration }) => {
    longest = Math.max(longest, duration);
  })).observe({ type: 'longtask', buffered: true });`;

export async function benchPage(folder: string): Promise<void> {
  const browser = await launchChromium();
  printHeading('offline page', 'size', 'until the picture shows', 'longest block');
  for (const input of ['', 'full-size.laptops', '999-disks.tanoi']) {
    const out = path.join(folder, 'page.html');
    const file = input ? [inProject('examples', input)] : [];
    execFileSync(process.execPath, [inProject('dist', 'cli.js'), 'page', ...file, '--out', out]);
    const [openings, blocks]: number[][] = [[], []];
    for (let run = 0; run < RUNS; run++) {
      const page = await browser.newPage({ viewport: { width: 1360, height: 768 } });
      await page.addInitScript(WATCH_BLOCKS);
      await page.goto(pathToFileURL(out).href);
      await page.getByRole('status').first().waitFor();
      openings.push(await page.evaluate('performance.now()'));
      for (const name of ['Step forward', 'Go to end', 'Learn', 'Edit', 'Try it']) {
        await page.getByRole('button', { name, exact: true }).click();
        await page.waitForTimeout(300);
      }
      blocks.push(await page.evaluate('longest'));
      await page.close();
    }
    const size = `${Math.round(fs.statSync(out).size / 1000)} KB`;
    printRow(
      input || 'the samples',
      size,
      `${median(openings).toFixed(0)} ms`,
      `${median(blocks).toFixed(0)} ms`,
    );
  }
  await browser.close();
}

/** Inputs that nothing else measures: for each scene and chart, a small and a large one. */
function unseenInputs(): Record<string, { format?: string; text: string }> {
  const rows = (count: number, row: (at: number) => string) => `${times(count, row).join('\n')}\n`;
  const mixed = (at: number, most: number) => 1 + ((Math.imul(at + 7, 2654435761) >>> 8) % most);
  const pairs = (row: string, n: number, m: number, make: (at: number) => string) => ({
    format: `INT(1, 10^6, n) SPACE INT(0, 10^6, m) NEWLINE REP(m) ${row} NEWLINE END`,
    text: `${n} ${m}\n${rows(m, make)}`,
  });
  const edge = 'INT(1, n, u) SPACE INT(1, n, v) SPACE INT(0, 99, w)';
  const sized = (size: string, n: number, few: number) => ({
    [`${size}.peg`]: {
      text: `1\n${times(n > 99 ? 3000 : 12, (at) => 'oo-oo-o'[mixed(at, 7) - 1]).join('')}\n`,
    },
    [`${size}.laptops`]: {
      text: `1\n${few}\n${rows(few, (at) => `T${mixed(at, few)}`)}${few}\n${rows(few, (at) => `T${mixed(at + few, few)}`)}${few}\n${rows(few, (at) => `T${at + 1} T${mixed(3 * at, few)}`)}`,
    },
    [`${size}.tanoi`]: { text: `${few}\n${rows(few, (at) => `${1 + ((at * 7) % few)}`)}` },
    [`${size}-bars.in`]: pairs('INT(0, 999, a)', n, n, (at) => `${mixed(at, 999)}`),
    [`${size}-grid.in`]: pairs('REGEX("[.#]+", row)', few, few, (at) =>
      times(few, (x) => '..#'[mixed(at * few + x, 3) - 1]).join(''),
    ),
    [`${size}-graph.in`]: pairs(
      edge,
      n,
      Math.round(1.5 * n),
      (at) => `${1 + (at % n)} ${mixed(at, n)} ${at % 99}`,
    ),
    [`${size}-tree.in`]: pairs(edge, n, n - 1, (at) => `${mixed(at, at + 1)} ${at + 2} ${at % 99}`),
    [`${size}-points.in`]: pairs(
      'INT(1, n, x) SPACE INT(1, n, y)',
      n,
      n,
      (at) => `${mixed(at, n)} ${mixed(at + n, n)}`,
    ),
    [`${size}-intervals.in`]: pairs(
      'INT(1, n, l) SPACE INT(l, n, r)',
      n,
      n,
      (at) => `${mixed(at, at + 1)} ${at + 1}`,
    ),
    [`${size}-table.in`]: pairs(
      'REGEX("[a-z]+", name) SPACE INT(0, 99, age)',
      n,
      n,
      (at) => `abc ${at % 99}`,
    ),
  });
  return { ...sized('small', 15, 10), ...sized('large', 50_000, 600) };
}

/** Opening, stepping and seeking in every scene and chart. A chart has no steps, so a click selects a part of it. */
export async function benchScenes(folder: string): Promise<void> {
  const browser = await launchChromium();
  printHeading('scene', 'writing the page', 'opening', 'a step, or a selection', 'a seek');
  for (const [name, { format, text }] of Object.entries(unseenInputs())) {
    const home = fs.mkdtempSync(path.join(folder, 'scene-'));
    const [file, out] = [name, 'page.html'].map((each) => path.join(home, each));
    fs.writeFileSync(file, text);
    if (format) fs.writeFileSync(path.join(home, 'input.ctd'), format);
    const start = performance.now();
    execFileSync(process.execPath, [inProject('dist', 'cli.js'), 'page', file, '--out', out], {
      stdio: 'pipe',
    });
    const writing = performance.now() - start;

    for (const mode of format ? ['watch'] : ['watch', 'learn']) {
      // Too narrow for the text, which is no part of the picture.
      const page = await browser.newPage({ viewport: { width: 1100, height: 768 } });
      await page.addInitScript('window.__name = (value) => value');
      await page.goto(`${pathToFileURL(out).href}#v=1&mode=${mode}`);
      await page.waitForFunction(() => document.querySelector('.camera > *, .placeholder button'));
      const opening = await page.evaluate<number>('performance.now()');
      if (await page.locator('.camera').count()) {
        const [steps, seeks] = await page.evaluate(timeChanges, Boolean(format));
        printRow(
          format ? name : `${name}, ${mode}`,
          ...[writing, opening, median(steps), median(seeks)].map((ms) =>
            ms ? `${ms.toFixed(0)} ms` : '',
          ),
        );
      }
      await page.close();
    }
  }
  await browser.close();
}

/** Runs in the page. Each time is from an action to the frame after the picture has changed. */
async function timeChanges(isChart: boolean): Promise<number[][]> {
  async function timed(actions: (() => void)[]): Promise<number[]> {
    const all = [];
    for (const act of actions) {
      await new Promise((resolve) => setTimeout(resolve, 120));
      const changed = new Promise((resolve) => {
        const everything = {
          subtree: true,
          childList: true,
          attributes: true,
          characterData: true,
        };
        new MutationObserver(resolve).observe(
          document.querySelector(isChart ? '.stage' : '.sentence')!,
          everything,
        );
        new MutationObserver(resolve).observe(document.querySelector('.camera')!, everything);
      });
      const start = performance.now();
      act();
      await changed;
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      all.push(performance.now() - start);
    }
    return all;
  }
  const click = (element: Element | null) => () =>
    element!.dispatchEvent(new MouseEvent('click', { bubbles: true }));
  if (isChart)
    return [await timed([...document.querySelectorAll('[data-span]')].slice(0, 7).map(click)), []];
  const slider = document.querySelector<HTMLInputElement>('.scrubber')!;
  const seekTo = (share: number) => () => {
    slider.value = String(Math.round(share * Number(slider.max)));
    slider.dispatchEvent(new Event('input'));
  };
  const steps = await timed(
    Array(Math.min(7, Number(slider.max) - 1)).fill(
      click(document.querySelector('[aria-label="Step forward"]')),
    ),
  );
  return [steps, await timed([1, 0.3, 0.9, 0.2, 0.8, 0.1, 0.7].map(seekTo))];
}

// The offline page in Chromium, from disk.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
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

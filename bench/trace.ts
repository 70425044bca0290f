// Stepping through a program: from the command to the first frame, and a seek. The programs are made up.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { times } from '../src/base/lists';
import { launchChromium } from '../test/support/editor/chromium';
import { inProject } from '../test/support/paths';
import { median, printHeading, printRow } from './report';

const LOOP = 'for (int i = 0; i < n; i++)\n  a[i % 50] += i;\n';
const PYTHON = 'n = int(input())\na = [0] * 50\nfor i in range(n):\n    a[i % 50] += i\n';
const RUNS: [name: string, source: string, turns: number][] = [
  ['sums.py', PYTHON, 500],
  ['sums.c', `#include <stdio.h>\nint n, a[50];\nint main() {\nscanf("%d", &n);\n${LOOP}}\n`, 500],
  [
    'sums.cpp',
    `#include <iostream>\n#include <vector>\nint main() {\nint n;\nstd::cin >> n;\nstd::vector<int> a(50);\n${LOOP}}\n`,
    500,
  ],
  [
    'Sums.java',
    `public class Sums { public static void main(String[] s) {\nint n = new java.util.Scanner(System.in).nextInt();\nint[] a = new int[50];\n${LOOP}}}\n`,
    500,
  ],
  ['sums.py', PYTHON, 60_000],
];

/** In the page: the time from moving the scrubber until the sentence has changed. */
const seekTo = (share: number): string => `new Promise((done) => {
  const scrubber = document.querySelector('.scrubber'), start = performance.now();
  new MutationObserver(() => done(performance.now() - start))
    .observe(document.querySelector('.sentence'), { characterData: true, childList: true, subtree: true });
  scrubber.value = Math.round(scrubber.max * ${share});
  scrubber.dispatchEvent(new Event('input'));
})`;

export async function benchTrace(folder: string): Promise<void> {
  const browser = await launchChromium();
  printHeading('program', 'steps', '`stepwise trace`', 'page opens', 'median seek', 'longest seek');
  for (const [name, source, turns] of RUNS) {
    const [file, out] = [name, 'run.html'].map((each) => path.join(folder, each));
    fs.writeFileSync(file, source);
    const words = [inProject('dist', 'cli.js'), 'trace', file, '-', '--out', out];
    const recordings = times(3, () => {
      const start = performance.now();
      execFileSync(process.execPath, words, { input: `${turns}\n` });
      return performance.now() - start;
    });
    const page = await browser.newPage();
    await page.goto(pathToFileURL(out).href);
    await page.locator('.run').waitFor();
    const opening = await page.evaluate<number>('performance.now()');
    const seeks: number[] = [];
    for (const share of [0.9, 0.13, 0.51, 0.27, 0.78, 0.36, 0.64])
      seeks.push(await page.evaluate(seekTo(share)));
    const steps = (await page.locator('.scrubber').getAttribute('aria-valuetext'))!
      .split(' ')
      .at(-1)!;
    const figures = [median(recordings), opening, median(seeks), Math.max(...seeks)];
    printRow(name, steps, ...figures.map((each) => `${each.toFixed(0)} ms`));
    await page.close();
  }
  await browser.close();
}

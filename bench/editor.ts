// Measures the extension in a real VS Code: first inside its extension host, then in its webview.
import fs from 'node:fs';
import path from 'node:path';
import * as esbuild from 'esbuild';
import { packageExtension } from '../scripts/vsix';
import { range } from '../src/viewer/numbers';
import { findEditor } from '../test/support/editor/find-editor';
import { Profile } from '../test/support/editor/profile';
import { inProject } from '../test/support/paths';
import { Picture } from '../test/ui/support/picture';
import { Workbench } from '../test/ui/support/workbench';
import * as inputs from './inputs';
import { median, printHeading, printRow } from './report';

const PLAY_MS = 5000;
/** Near the most that Learn follows: some 2,400 calls, and 14 types with 40 edges. */
const BUSY_BOARD = '-oo-'.repeat(5);
const BUSY_VENUE = [
  1,
  ...[7, 0].flatMap((first) => [14, ...range(0, 14).map((at) => `T${first + (at % 7)}`)]),
  26,
  ...range(0, 26).map((at) => `T${at % 7} T${7 + ((at + Math.floor(at / 7)) % 7)}`),
  '',
].join('\n');

const cppSource = (name: string) => fs.readFileSync(inProject('bench', 'cpp', name), 'utf8');

export async function benchHost(): Promise<void> {
  const profile = new Profile({
    'files.simpleDialog.enable': true,
    'workbench.editorLargeFileConfirmation': 100,
  });
  // Inside the project, so that it gets the same `vscode` object as the extension.
  const entry = inProject('out', 'bench', 'extension-host.js');
  const results = path.join(path.dirname(entry), 'rows.json');
  fs.rmSync(results, { force: true });
  try {
    for (const [name, text] of Object.entries({
      'edit.laptops': inputs.laptopsCases(100),
      'edit.peg': inputs.boards(10_000),
      'save.tanoi': inputs.sortedDisks(26),
      'peg.txt': inputs.boards(3_000_000),
      'wide.txt': inputs.boards(4000, 10_000),
      'laptops.txt': inputs.laptopsCases(2000),
      'tanoi-program.txt': fs.readFileSync(inProject('test', 'programs', 'tanoi.py'), 'utf8'),
      'peg-program.txt': cppSource('peg.cpp').replace('#include "input.h"', () =>
        cppSource('input.h'),
      ),
    })) {
      fs.writeFileSync(path.join(profile.workspace, name), text);
    }
    await esbuild.build({
      entryPoints: [inProject('bench', 'extension-host.ts')],
      outfile: entry,
      bundle: true,
      platform: 'node',
      external: ['vscode'],
    });
    await (await findEditor()).runHostTests(profile, entry, {});
  } finally {
    profile.remove();
  }
  printHeading('in the extension host', 'measured', 'target');
  for (const row of JSON.parse(fs.readFileSync(results, 'utf8'))) printRow(...row);
}

export async function benchPicture(folder: string): Promise<void> {
  const vsix = path.join(folder, 'stepwise.vsix');
  await packageExtension(vsix);
  const workbench = await Workbench.launch({ vsix });
  try {
    printHeading('in the picture', 'measured', 'target');
    const tower = await Picture.of(workbench, '999-disks.tanoi');
    for (const mode of ['Watch', 'Learn']) {
      await enterMode(tower, mode);
      const times = await seekTimes(tower);
      const spread = `median ${median(times).toFixed(0)} ms, longest ${Math.max(...times).toFixed(0)} ms`;
      printRow(`seek among 999 random disks in ${mode}, drawn`, spread, '50 ms');
      const rate = (await redrawsInDrag(tower)).toFixed(0);
      printRow(`positions drawn a second, dragging the scrubber in ${mode}`, rate, '');
    }

    workbench.writeFile('busy.peg', `1\n${BUSY_BOARD}\n`);
    workbench.writeFile('busy.laptops', BUSY_VENUE);
    for (const [mode, file, from] of [
      ['Watch', 'long-board.peg', '0'],
      ['Watch', 'full-size.laptops', '380'],
      ['Watch', '999-disks.tanoi', '10^250'],
      ['Learn', 'busy.peg', '6000'],
      ['Learn', 'busy.laptops', '20'],
      ['Learn', '999-disks.tanoi', '10^250'],
    ]) {
      await workbench.closeAllEditors();
      const picture = await Picture.of(workbench, file);
      await enterMode(picture, mode);
      const rates: string[] = [];
      for (const speed of ['1', '4']) {
        await picture.enter('Go to step', from);
        await picture.frame.getByLabel('Speed').selectOption(speed);
        await picture.click('Play');
        rates.push(`${(await frameRate(picture)).toFixed(0)} at ${speed}×`);
      }
      printRow(`frames a second, playing ${file} in ${mode}`, rates.join(', '), '60');
    }
    printRow('size of the .vsix', `${(fs.statSync(vsix).size / 1e6).toFixed(2)} MB`, '2 MB');
  } finally {
    await workbench.close();
  }
}

async function enterMode(picture: Picture, mode: string): Promise<void> {
  await picture.click(mode);
  await picture.frame.locator(mode === 'Learn' ? '.lesson' : '.stage').waitFor();
}

/** From a move of the scrubber to the frame after the disks have changed. */
async function seekTimes({ frame, workbench }: Picture): Promise<number[]> {
  const times: number[] = [];
  await workbench.page.waitForTimeout(3000);
  for (let seek = 1; seek <= 41; seek++) {
    await workbench.page.waitForTimeout(300);
    const time = frame.getByRole('slider').evaluate(
      async (slider: HTMLInputElement, stop) => {
        const changed = new Promise((resolve) => {
          const everything = { subtree: true, childList: true, attributes: true };
          new MutationObserver(resolve).observe(document.querySelector('.picture')!, everything);
        });
        const start = performance.now();
        slider.value = String(stop);
        slider.dispatchEvent(new Event('input'));
        await changed;
        await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
        return performance.now() - start;
      },
      (seek * 3779) % 10_000,
    );
    times.push(await time);
  }
  return times;
}

/** The scrubber goes from end to end, and moves at every frame. */
function redrawsInDrag({ frame }: Picture): Promise<number> {
  return frame.getByRole('slider').evaluate(async (slider: HTMLInputElement, duration) => {
    let redraws = 0;
    const observer = new MutationObserver(() => redraws++);
    observer.observe(document.querySelector('.picture')!, { subtree: true, attributes: true });
    const start = await new Promise(requestAnimationFrame);
    for (let now = start; now - start < duration; now = await new Promise(requestAnimationFrame)) {
      slider.value = String((Number(slider.max) * (now - start)) / duration);
      slider.dispatchEvent(new Event('input'));
    }
    observer.disconnect();
    return (1000 * redraws) / duration;
  }, PLAY_MS);
}

function frameRate({ frame }: Picture): Promise<number> {
  return frame.evaluate(async (duration) => {
    const start = await new Promise(requestAnimationFrame);
    let frames = 1;
    while ((await new Promise(requestAnimationFrame)) - start < duration) frames++;
    return (1000 * frames) / duration;
  }, PLAY_MS);
}

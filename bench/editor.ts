// Measures the extension in a real VS Code: first inside its extension host, then in its webview.
import fs from 'node:fs';
import path from 'node:path';
import * as esbuild from 'esbuild';
import { packageExtension } from '../scripts/vsix';
import { findEditor } from '../test/support/editor/find-editor';
import { Profile } from '../test/support/editor/profile';
import { inProject } from '../test/support/paths';
import { Picture } from '../test/ui/support/picture';
import { Workbench } from '../test/ui/support/workbench';
import * as inputs from './inputs';
import { median, printHeading, printRow } from './report';

const PLAY_MS = 5000;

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
    const times = await seekTimes(await Picture.of(workbench, '999-disks.tanoi'));
    const spread = `median ${median(times).toFixed(0)} ms, longest ${Math.max(...times).toFixed(0)} ms`;
    printRow('seek among 999 random disks, drawn', spread, '50 ms');

    for (const [file, from] of [
      ['long-board.peg', '0'],
      ['full-size.laptops', '380'],
      ['999-disks.tanoi', '10^250'],
    ]) {
      await workbench.closeAllEditors();
      const picture = await Picture.of(workbench, file);
      const rates: string[] = [];
      for (const speed of ['1', '4']) {
        await picture.enter('Go to step', from);
        await picture.frame.getByLabel('Speed').selectOption(speed);
        await picture.click('Play');
        rates.push(`${(await frameRate(picture)).toFixed(0)} at ${speed}×`);
      }
      printRow(`frames a second, playing ${file}`, rates.join(', '), '60');
    }
    printRow('size of the .vsix', `${(fs.statSync(vsix).size / 1e6).toFixed(2)} MB`, '1 MB');
  } finally {
    await workbench.close();
  }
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

function frameRate({ frame }: Picture): Promise<number> {
  return frame.evaluate(async (duration) => {
    const start = await new Promise(requestAnimationFrame);
    let frames = 1;
    while ((await new Promise(requestAnimationFrame)) - start < duration) frames++;
    return (1000 * frames) / duration;
  }, PLAY_MS);
}

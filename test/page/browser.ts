// One Chromium for all the tests of a process, and a fresh tab for each test.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { infoOfFile } from '../../src/problems/catalog';
import { pageWith } from '../../src/viewer/session/web-page';
import { launchChromium } from '../support/editor/chromium';
import { inProject } from '../support/paths';
import { PictureDriver, shows } from '../support/picture';
import { written } from './support';

let browser;
const tabs = [];
const faults = [];

export const mochaHooks = {
  async afterEach() {
    await Promise.all(tabs.splice(0).map((tab) => tab.close()));
    assert.deepEqual(faults.splice(0), []);
  },
  async afterAll() {
    // Run in parallel, these hooks run for each file, and the browser ends with the process.
    if (process.env.MOCHA_WORKER_ID === undefined) await browser?.close();
  },
};

export async function newTab(options = {}) {
  browser ??= await launchChromium();
  const tab = await browser.newPage({ viewport: { width: 1360, height: 900 }, ...options });
  tab.setDefaultTimeout(20_000);
  tab.on('pageerror', (error) => faults.push(error.message));
  // The test's compiler wraps named functions in this helper.
  await tab.addInitScript('window.__name = (value) => value');
  tabs.push(tab);
  return tab;
}

/** The address of a page that holds some inputs, or else the samples. */
export function addressOf(...inputs) {
  const html = pageWith(fs.readFileSync(inProject('dist', 'page.html'), 'utf8'), ...inputs);
  return pathToFileURL(written(`${inputs[0]?.name ?? 'samples'}.html`, html)).href;
}

class PagePicture extends PictureDriver {
  holds(expected) {
    return shows(() => this.frame.locator('textarea').inputValue(), expected);
  }

  isUnedited() {
    return this.button('Undo edit').isDisabled();
  }
}

/** The picture of a built-in problem's input: the given text, or the example of that name. */
export async function open(
  name,
  text = fs.readFileSync(path.join(inProject('examples'), name), 'utf8'),
) {
  const tab = await newTab();
  await tab.goto(addressOf({ name, problem: infoOfFile(name).id, text }));
  await tab.locator('.stage').waitFor();
  return new PagePicture(tab.mainFrame());
}

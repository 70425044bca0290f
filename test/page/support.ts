import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import puppeteer from 'puppeteer-core';
import which from 'which';
import { findChromium, offlineFlags } from '../support/editor/chromium';
import { eventually } from '../support/eventually';
import { inProject } from '../support/paths';

const firefox = ['firefox-esr', 'firefox']
  .map((name) => which.sync(name, { nothrow: true }))
  .find(Boolean);

/** Playwright drives only its own build of Firefox. Between them, the two cover both themes. */
export const BROWSERS = {
  Chromium: {
    theme: 'vscode-light',
    isThere: true,
    launch: () =>
      puppeteer.launch({
        executablePath: findChromium(),
        args: [...offlineFlags, ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])],
      }),
  },
  Firefox: {
    theme: 'vscode-dark',
    isThere: Boolean(firefox || process.env.CI),
    launch: () =>
      puppeteer.launch({
        browser: 'firefox',
        executablePath: firefox,
        extraPrefsFirefox: {
          'network.dns.disabled': true,
          'layout.css.prefers-color-scheme.content-override': 0,
        },
      }),
  },
};

export const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'stepwise-page-'));
process.once('exit', () => fs.rmSync(folder, { recursive: true, force: true }));

export function written(name, content) {
  fs.writeFileSync(path.join(folder, name), content);
  return path.join(folder, name);
}

/** The address of the page that the command line writes for an input, or for none. */
export function pageOf(input, ...options) {
  const out = path.join(folder, `${path.basename(input ?? 'samples')}.html`);
  const words = [
    inProject('dist', 'cli.js'),
    'page',
    ...(input ? [input] : []),
    ...options,
    '--out',
    out,
  ];
  execFileSync(process.execPath, words, { stdio: 'pipe' });
  return pathToFileURL(out).href;
}

/** Reads and drives the page by what it shows, and by the names of its controls. */
export class Reader {
  constructor(page, frame = page.mainFrame()) {
    this.page = page;
    this.frame = frame;
  }

  shows(selector, expected, property = 'textContent') {
    return eventually(async () => {
      const actual = await this.frame.$eval(selector, (element, key) => element[key], property);
      if (expected instanceof RegExp) assert.match(actual, expected);
      else assert.equal(actual, expected);
    });
  }

  answers = (expected) => this.shows('h1', expected);
  says = (expected) => this.shows('[role=status]', expected);
  holds = (expected) => this.shows('textarea', expected, 'value');
  isAt = (step) => this.shows('[aria-label="Go to step"]', step, 'value');

  button(name) {
    return this.frame.waitForSelector(
      `xpath/.//button[@aria-label='${name}' or normalize-space()='${name}']`,
    );
  }

  async click(...names) {
    for (const name of names) await (await this.button(name)).click();
  }

  /** Waits until the page would let itself be left without asking. */
  isSafeToLeave() {
    const leave = "window.dispatchEvent(new Event('beforeunload', { cancelable: true }))";
    return eventually(async () => assert.ok(await this.frame.evaluate(leave)));
  }

  async shortcut(key) {
    await this.page.keyboard.down('Control');
    await this.page.keyboard.press(key);
    await this.page.keyboard.up('Control');
  }

  async violations() {
    await this.frame.evaluate(axe.source);
    const { violations } = await this.frame.evaluate('axe.run(document)');
    return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id} at ${target}`));
  }
}

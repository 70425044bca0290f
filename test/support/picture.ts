import assert from 'node:assert/strict';
import type { Frame, Locator } from 'playwright-core';
import { eventually } from './eventually';

/** Reads and drives the picture by what is drawn, and by the accessible names of its controls. */
export class PictureDriver {
  constructor(readonly frame: Frame) {}

  button(name: string | RegExp): Locator {
    return this.frame.getByRole('button', { name, exact: true });
  }

  async click(...names: (string | RegExp)[]): Promise<void> {
    for (const name of names) await this.button(name).click();
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.frame.page().keyboard.press(key);
  }

  async enter(field: string, text: string): Promise<void> {
    const input = this.frame.getByLabel(field, { exact: true });
    await input.fill(text);
    await input.press('Enter');
  }

  rows(list: string): Locator {
    return this.frame.locator(`.list[aria-label="${list}"] .row`);
  }

  step(): Promise<string> {
    return this.frame.getByLabel('Go to step').inputValue();
  }

  /** The text of each element that a selector finds. */
  texts(selector: string): Promise<string[]> {
    return this.frame.locator(selector).allTextContents();
  }

  says(expected: string | RegExp): Promise<void> {
    return shows(() => this.frame.getByRole('status').first().innerText(), expected);
  }

  answers(expected: string | RegExp): Promise<void> {
    return shows(() => this.frame.locator('h1').innerText(), expected);
  }

  /** The holes in view, as in an input. */
  board(): Promise<string> {
    return this.frame.locator('.board .hole').evaluateAll((holes) =>
      holes
        .map((hole) => `.board .peg:not(.gone)[cx="${hole.getAttribute('cx')}"]`)
        .map((peg) => (document.querySelector(peg) ? 'o' : '-'))
        .join(''),
    );
  }

  /** The numbered disks, top first, on each peg: "2 1|3|". */
  disks(): Promise<string> {
    return this.frame.locator('.picture .disk text').evaluateAll((labels) => {
      const width = document.querySelector<SVGSVGElement>('.picture')!.viewBox.baseVal.width;
      const disks = labels.map((label) => ({
        peg: Math.floor((3 * Number(label.getAttribute('x'))) / width),
        y: Number(label.getAttribute('y')),
        size: parseInt(label.textContent),
      }));
      disks.sort((a, b) => a.y - b.y);
      return [0, 1, 2]
        .map((peg) => disks.flatMap((disk) => (disk.peg === peg ? disk.size : [])).join(' '))
        .join('|');
    });
  }

  /** The words in the boxes of the laptops picture that have a look, such as `.stranded`. */
  async boxes(look: string): Promise<string[]> {
    return (await this.frame.locator(`.node${look} .name`).allTextContents()).sort();
  }
}

/** Waits until `read` gives a value that equals `expected`, or matches it. */
export function shows(read: () => unknown, expected: unknown): Promise<void> {
  return eventually(async () => {
    const actual = await read();
    if (expected instanceof RegExp) assert.match(String(actual), expected);
    else assert.deepEqual(actual, expected);
  });
}

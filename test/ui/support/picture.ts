import assert from 'node:assert/strict';
import type { Frame } from 'playwright-core';
import { eventually } from '../../support/eventually';
import { PictureDriver, shows } from '../../support/picture';
import type { Workbench } from './workbench';

/** The picture in the editor. */
export class Picture extends PictureDriver {
  constructor(
    readonly workbench: Workbench,
    frame: Frame,
  ) {
    super(frame);
  }

  /** Opens a file, written first if there is `content`, and solves it. */
  static async of(workbench: Workbench, file: string, content?: string): Promise<Picture> {
    if (content !== undefined) workbench.writeFile(file, content);
    await workbench.openFile(file);
    await workbench.runCommand('Stepwise: Solve this input');
    return Picture.visibleIn(workbench);
  }

  /** With a `tab`, it waits for the picture of the input whose name starts so. */
  static visibleIn(workbench: Workbench, tab = ''): Promise<Picture> {
    return eventually(async () => {
      const frame = await workbench.webview();
      await frame.locator('h1').filter({ hasNotText: 'Stepwise' }).waitFor({ timeout: 2_000 });
      assert.ok((await frame.title()).startsWith(tab));
      return new Picture(workbench, frame);
    }, 40_000);
  }

  /** Saves with VS Code's own shortcut, and waits for the file to hold `expected`. */
  async saves(file: string, expected: string): Promise<void> {
    await this.press('ControlOrMeta+s');
    await shows(() => this.workbench.readFile(file), expected);
  }
}

export { shows };

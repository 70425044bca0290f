import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import type { Frame, Locator, Page } from 'playwright-core';
import { findViolations } from '../../support/accessibility';
import { eventually } from '../../support/eventually';
import { inProject } from '../../support/paths';
import { type LaunchedWindow, type LaunchOptions, launchWindow } from './launch';

/** A string matches a whole label; a pattern may match part of one. */
type Label = string | RegExp;

export const themes = {
  light: { name: 'Light Modern', className: 'vs' },
  dark: { name: 'Dark Modern', className: 'vs-dark' },
  'high-contrast-light': { name: 'Light High Contrast', className: 'hc-light' },
  'high-contrast-dark': { name: 'Dark High Contrast', className: 'hc-black' },
};

/**
 * Drives a real VS Code window as a person would. Actions wait for their target. Readers such as
 * `lenses()` report what is on screen at that moment, so assert on them inside `eventually`.
 */
export class Workbench {
  /** For whatever this class does not cover. */
  readonly page: Page;
  /** The open folder: a temporary copy of examples/. */
  readonly workspace: string;

  static async launch(options: LaunchOptions = {}): Promise<Workbench> {
    const workbench = new Workbench(await launchWindow(options));
    try {
      await workbench.waitUntilReady();
      return workbench;
    } catch (error) {
      await workbench.close();
      throw error;
    }
  }

  private constructor(private readonly window: LaunchedWindow) {
    this.page = window.page;
    this.workspace = window.workspace;
    this.page.setDefaultTimeout(20_000);
  }

  close(): Promise<void> {
    return this.window.close();
  }

  // Files and editors

  writeFile(name: string, content: string | Uint8Array): void {
    const file = path.join(this.workspace, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, content);
  }

  readFile(name: string): string {
    return fs.readFileSync(path.join(this.workspace, name), 'utf8');
  }

  /** Opens a file of the workspace in the active editor group. */
  async openFile(name: string): Promise<void> {
    const title = path.basename(name);
    await this.typeInQuickOpen(path.join(this.workspace, name));
    await this.pick(title);
    await withText(this.activeGroup.locator('.tab.active .label-name'), title).waitFor();
    await this.activeGroup.locator('.editor-instance > *').first().waitFor();
  }

  /** Whether the active tab has unsaved changes. */
  isDirty(): Promise<boolean> {
    return this.activeGroup.locator('.tab.active.dirty').isVisible();
  }

  /** Closes every tab, discarding unsaved changes. */
  async closeAllEditors(): Promise<void> {
    if ((await this.page.locator('.editor-group-container .tab').count()) === 0) return;
    await this.runCommand('View: Close All Editors');
    const discard = this.dialog.getByRole('button', { name: "Don't Save" });
    await eventually(async () => {
      if (await discard.isVisible()) await discard.click();
      assert.equal(await this.page.locator('.editor-group-container .tab').count(), 0);
    });
  }

  /** Puts the cursor in the first text editor. */
  async clickInText(): Promise<void> {
    await this.textEditor.locator('.view-lines').click({ position: { x: 300, y: 60 } });
  }

  /** Pastes text at the cursor. */
  async type(text: string): Promise<void> {
    await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await this.page.keyboard.press('Control+V');
  }

  // Commands and menus

  /** Runs a command by its title in the palette, category included. */
  async runCommand(title: string): Promise<void> {
    await this.typeInQuickOpen(`>${title}`);
    await this.pick(title);
  }

  /** Chooses an item of the open quick pick. */
  async pick(label: Label): Promise<void> {
    await this.quickPickItem(label).click();
  }

  /** Replaces the text of the open input box or file dialog, and accepts it. */
  async answer(text: string): Promise<void> {
    await this.quickInput.fill(text);
    await this.quickInput.press('Enter');
  }

  /** Names a file of the workspace in the open save dialog, and accepts it. */
  async saveAs(name: string): Promise<void> {
    // The dialog writes its own suggestion once it has listed the folder.
    await this.quickPickItem('..').waitFor();
    const busy = this.page.locator('.quick-input-progress.active');
    await busy.waitFor({ state: 'detached' });
    await this.quickInput.fill(path.join(this.workspace, name));
    await busy.waitFor({ state: 'detached' });
    await this.quickInput.press('Enter');
  }

  async clickExplorerMenu(fileName: string, item: Label): Promise<void> {
    // The Explorer draws only the rows in view.
    await this.runCommand('Collapse Folders in Explorer');
    const file = this.explorer.getByRole('treeitem', { name: fileName, exact: true });
    await file.click({ button: 'right' });
    await this.clickMenuItem(item);
  }

  /** Not by the row's buttons, which go if the row moves from under the pointer as the view fills. */
  async clickTestMenu(row: string | RegExp, item: Label): Promise<void> {
    const rows = this.page.locator('.test-explorer').getByRole('treeitem');
    await rows.filter({ hasText: row }).click({ button: 'right' });
    await this.clickMenuItem(item);
  }

  async clickEditorMenu(item: Label): Promise<void> {
    const firstLine = this.textEditor.locator('.view-line').first();
    await firstLine.click({ button: 'right', position: { x: 2, y: 5 } });
    await this.clickMenuItem(item);
  }

  /** Clicks a button in the title bar of the active editor group. */
  async clickEditorAction(name: Label): Promise<void> {
    await this.activeGroup.locator('.editor-actions').getByRole('button', { name }).click();
  }

  // CodeLens

  /** The titles of the lenses on screen, top to bottom. */
  async lenses(): Promise<string[]> {
    return (await this.lensesInReadingOrder()).map(({ title }) => title);
  }

  /** Clicks the topmost lens with this title or, given `index`, a later one. */
  async clickLens(title: Label, index = 0): Promise<void> {
    const domIndex = await eventually(async () => {
      const lenses = await this.lensesInReadingOrder();
      const alike = lenses.filter((each) => toPattern(title).test(each.title));
      assert.ok(
        alike[index],
        `No lens ${title} among: ${lenses.map((each) => each.title).join(' | ')}`,
      );
      return alike.filter((each) => each.domIndex < alike[index].domIndex).length;
    });
    await withText(this.lensLinks, title).nth(domIndex).click();
  }

  // Webviews

  /** The document of the visible webview. Hiding a webview destroys it, so ask again after that. */
  webview(): Promise<Frame> {
    return eventually(async () => {
      const outer = this.page.locator('iframe.webview.ready:visible').last().contentFrame();
      const body = outer.frameLocator('#active-frame').locator('body');
      const frame = await (await body.elementHandle({ timeout: 3_000 }))?.ownerFrame();
      assert.ok(frame, 'No webview is visible.');
      return frame;
    });
  }

  /** One line for each element of the visible webview that breaks one of axe-core's rules. */
  async axeViolations(): Promise<string[]> {
    return findViolations(await this.webview());
  }

  // Messages

  notifications(): Promise<string[]> {
    return this.toasts.locator('.notification-list-item-message').allInnerTexts();
  }

  expectNotification(pattern: RegExp): Promise<void> {
    return eventually(
      async () => assert.match((await this.notifications()).join('\n'), pattern),
      50_000,
    );
  }

  /** Clicks a button of a modal dialog or a notification. */
  async clickButton(name: Label): Promise<void> {
    await this.dialog.or(this.toasts).getByRole('button', { name, exact: true }).click();
  }

  /** Work that goes on with no notification. */
  get progress(): Locator {
    return this.page.locator('[id="status.progress"]');
  }

  get dialog(): Locator {
    return this.page.locator('.monaco-dialog-box');
  }

  // The window

  async setTheme(theme: keyof typeof themes): Promise<void> {
    const { name, className } = themes[theme];
    await this.runCommand('Preferences: Color Theme');
    await this.page.getByPlaceholder(/^Select Color Theme/).fill(name);
    await this.pick(name);
    await this.page.locator(`.monaco-workbench.${className}`).waitFor();

    if ((await this.page.locator('iframe.webview:visible').count()) === 0) return;
    const themedBody = `body[data-vscode-theme-name$="${name}"]`;
    await (await this.webview()).locator(themedBody).waitFor({ state: 'attached' });
  }

  async reload(): Promise<void> {
    await Promise.all([
      this.page.waitForEvent('load'),
      this.runCommand('Developer: Reload Window'),
    ]);
    await this.waitUntilReady();
  }

  /** Dismisses whatever is open and deletes what a test wrote, so that the next test starts from an empty window. */
  async reset(): Promise<void> {
    await this.page.keyboard.press('Escape');
    // The search for a fault's place goes on after the picture has opened.
    await this.progress.waitFor({ state: 'hidden', timeout: 60_000 });
    await this.closeAllEditors();
    if (await this.toasts.isVisible())
      await this.runCommand('Notifications: Clear All Notifications');
    const examples = fs.readdirSync(inProject('examples'));
    for (const name of fs.readdirSync(this.workspace)) {
      if (!examples.includes(name))
        fs.rmSync(path.join(this.workspace, name), { recursive: true, force: true });
    }
  }

  /** Closes the views that testing and debugging open. */
  async showOnlyExplorer(): Promise<void> {
    if (!(await this.explorer.isVisible())) await this.runCommand('View: Show Explorer');
    const hide = this.page.locator('.part.panel').getByRole('button', { name: /^Hide Panel/ });
    if (await hide.isVisible()) await hide.click();
  }

  async screenshot(file: string): Promise<void> {
    await this.page.screenshot({ path: file });
  }

  private async waitUntilReady(): Promise<void> {
    // The palette lists only what was known when it opened. Commands, themes and languages are
    // read from the extensions together, and a file's language shows in its class.
    await this.explorer
      .locator('.stepwise-peg-lang-file-icon')
      .first()
      .waitFor({ timeout: 90_000 });
  }

  private async typeInQuickOpen(text: string): Promise<void> {
    // By the mouse, because VS Code drops a key that is pressed while a webview's frame is loading.
    await this.page.locator('.command-center-center').click();
    // The list opens on recent editors, one of which may be the picture of the file that is wanted.
    await this.quickInput.fill('>');
    await this.page
      .locator('.quick-input-list .file-icon:visible')
      .first()
      .waitFor({ state: 'detached' });
    await this.quickInput.fill(text);
  }

  private quickPickItem(label: Label): Locator {
    return withText(this.page.locator('.quick-input-list .label-name:visible'), label).first();
  }

  private async clickMenuItem(label: Label): Promise<void> {
    const item = withText(this.page.locator('.monaco-menu .action-label'), label);
    // A menu ignores clicks for its first 100 ms, lest the click that opened it choose an item.
    await item.click({ delay: 200 });
    await item.waitFor({ state: 'hidden' });
  }

  /** The editor appends a lens to the DOM when it creates it, wherever it is drawn. */
  private lensesInReadingOrder(): Promise<{ title: string; domIndex: number }[]> {
    return this.lensLinks.evaluateAll((links) =>
      links
        .map((link, domIndex) => ({ link, domIndex, box: link.getBoundingClientRect() }))
        .sort((a, b) => Math.round(a.box.top - b.box.top) || a.box.left - b.box.left)
        .map(({ link, domIndex }) => ({
          title: link.textContent.replace(/\s+/g, ' ').trim(),
          domIndex,
        })),
    );
  }

  private get lensLinks(): Locator {
    return this.page.locator('.codelens-decoration > a:visible');
  }

  private get activeGroup(): Locator {
    return this.page.locator('.editor-group-container.active');
  }

  private get textEditor(): Locator {
    return this.page.locator('.editor-instance .monaco-editor:visible').first();
  }

  private get explorer(): Locator {
    return this.page.locator('.explorer-folders-view');
  }

  private get quickInput(): Locator {
    return this.page.locator('.quick-input-box input');
  }

  private get toasts(): Locator {
    return this.page.locator('.notifications-toasts.visible');
  }
}

function withText(locator: Locator, label: Label): Locator {
  return locator.filter({ hasText: toPattern(label) });
}

function toPattern(label: Label): RegExp {
  if (typeof label !== 'string') return label;
  return new RegExp(`^\\s*${label.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')}\\s*$`);
}

import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { packageExtension } from '../../../scripts/vsix';
import type { EditorWindow, WindowOptions } from '../../support/editor/editor';
import { findEditor } from '../../support/editor/find-editor';
import { Profile, type Settings } from '../../support/editor/profile';

export interface LaunchOptions extends Partial<WindowOptions> {
  readonly settings?: Settings;
  /** What a second extension, which has no code, adds to the editor. */
  readonly contributes?: object;
  /** A package to install, in place of one made from dist/ as it is now. */
  readonly vsix?: string;
}

export interface LaunchedWindow extends EditorWindow {
  readonly workspace: string;
}

const defaults: WindowOptions = {
  trusted: true,
  viewport: { width: 1440, height: 900 },
  deviceScaleFactor: 1,
};

/** Playwright sees only what is in the page, so these replace native menus and dialogs. */
const drivableSettings: Settings = {
  'files.simpleDialog.enable': true,
  // From its history, Go to File would reopen an input as the picture that last showed it.
  'search.quickOpen.includeHistory': false,
  'window.commandCenter': true,
  // Or a picture that is still opening would close the palette, by taking the focus.
  'workbench.quickOpen.closeOnFocusLost': false,
  'window.dialogStyle': 'custom',
  'window.menuStyle': 'custom',
  'window.titleBarStyle': 'custom',
  // Or one test's cursor would choose the case that the next one starts with.
  'workbench.editor.restoreViewState': false,
  'workbench.colorTheme': 'Default Dark Modern',
};

/** Opens a fresh editor, with the packaged extension installed, on a copy of examples/. */
export async function launchWindow(options: LaunchOptions): Promise<LaunchedWindow> {
  const { settings, contributes, vsix, ...windowOptions } = options;
  const editor = await findEditor();
  const profile = new Profile({ ...drivableSettings, ...settings }, contributes);
  // A window that is shared by the files of a parallel run ends with its process.
  process.once('exit', () => profile.remove());
  try {
    await editor.installExtension(profile, vsix ?? (await (packaged ??= newPackage())));
    const { page, close } = await editor.openWindow(profile, { ...defaults, ...windowOptions });
    return {
      page,
      workspace: profile.workspace,
      close: () => close().finally(() => profile.remove()),
    };
  } catch (error) {
    profile.remove();
    throw error;
  }
}

/** One for all the windows of a run. */
let packaged: Promise<string> | undefined;

async function newPackage(): Promise<string> {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'stepwise-vsix-'));
  process.on('exit', () => fs.rmSync(folder, { recursive: true }));
  const vsix = path.join(folder, 'stepwise.vsix');
  await packageExtension(vsix);
  return vsix;
}

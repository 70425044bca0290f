import type { Page } from 'playwright-core';
import type { Profile } from './profile';

/** A real VS Code that tests can run in. */
export interface Editor {
  readonly description: string;
  installExtension(profile: Profile, vsix: string): Promise<void>;
  openWindow(profile: Profile, options: WindowOptions): Promise<EditorWindow>;
  /** Loads the checkout as an extension, and awaits the `run()` of `entry` in its extension host. */
  runHostTests(profile: Profile, entry: string, env: NodeJS.ProcessEnv): Promise<void>;
}

export interface WindowOptions {
  readonly trusted: boolean;
  readonly viewport: { readonly width: number; readonly height: number };
  readonly deviceScaleFactor: number;
}

export interface EditorWindow {
  readonly page: Page;
  close(): Promise<void>;
}

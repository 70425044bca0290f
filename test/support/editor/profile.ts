import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { inProject } from '../paths';

export type Settings = Record<string, unknown>;

const quietSettings: Settings = {
  'chat.disableAIFeatures': true,
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  'git.enabled': false,
  'security.workspace.trust.startupPrompt': 'never',
  'telemetry.telemetryLevel': 'off',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
};

/** A temporary folder for one run of an editor: its settings, its extensions and a copy of examples/. */
export class Profile {
  // The real path, because macOS links its temporary folder and Windows abbreviates it.
  readonly folder = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), 'stepwise-')));
  readonly workspace = path.join(this.folder, 'examples');
  /** The command-line flags that make an editor use this profile. */
  readonly flags: readonly string[];

  constructor(settings: Settings = {}, contributes?: object) {
    const userData = path.join(this.folder, 'data');
    const extensions = path.join(this.folder, 'extensions');
    this.flags = [`--user-data-dir=${userData}`, `--extensions-dir=${extensions}`];

    fs.cpSync(inProject('examples'), this.workspace, { recursive: true });
    fs.mkdirSync(path.join(userData, 'User'), { recursive: true });
    fs.writeFileSync(
      path.join(userData, 'User', 'settings.json'),
      JSON.stringify({ ...quietSettings, ...settings }, null, 2),
    );
    if (!contributes) return;
    const manifest = {
      publisher: 'test',
      name: 'extra',
      version: '1.0.0',
      engines: { vscode: '*' },
      contributes,
    };
    const extra = path.join(extensions, 'test.extra-1.0.0');
    fs.mkdirSync(extra, { recursive: true });
    fs.writeFileSync(path.join(extra, 'package.json'), JSON.stringify(manifest));
  }

  remove(): void {
    fs.rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

import { execSync } from 'node:child_process';
import { resolveCliPathFromVSCodeExecutablePath, runTests } from '@vscode/test-electron';
import { _electron as electron } from 'playwright-core';
import { projectRoot } from '../paths';
import type { Editor, EditorWindow, WindowOptions } from './editor';
import type { Profile } from './profile';

/** Desktop VS Code. It needs a display; on a Linux server, run the tests under xvfb-run. */
export class Desktop implements Editor {
  readonly description: string;

  constructor(private readonly executable: string) {
    this.description = `desktop VS Code at ${executable}`;
  }

  /** The path of this installation's `code` command. */
  get cli(): string {
    return resolveCliPathFromVSCodeExecutablePath(this.executable);
  }

  async installExtension(profile: Profile, vsix: string): Promise<void> {
    runCode(this.cli, [...profile.flags, '--install-extension', vsix]);
  }

  async openWindow(profile: Profile, options: WindowOptions): Promise<EditorWindow> {
    const app = await electron.launch({
      executablePath: this.executable,
      args: [
        ...profile.flags,
        ...['--no-sandbox', '--disable-updates', '--skip-welcome', '--skip-release-notes'],
        ...(options.trusted ? ['--disable-workspace-trust'] : []),
        `--force-device-scale-factor=${options.deviceScaleFactor}`,
        profile.workspace,
      ],
    });
    const page = await app.firstWindow();
    await page.setViewportSize(options.viewport);
    return { page, close: () => app.close() };
  }

  async runHostTests(profile: Profile, entry: string, env: NodeJS.ProcessEnv): Promise<void> {
    await runTests({
      vscodeExecutablePath: this.executable,
      extensionDevelopmentPath: projectRoot,
      extensionTestsPath: entry,
      extensionTestsEnv: env,
      launchArgs: [profile.workspace, ...profile.flags],
    });
  }
}

/** Runs a `code` command, through a shell because on Windows it is a batch file. */
export function runCode(cli: string, args: readonly string[]): void {
  execSync([cli, ...args].map((word) => `"${word}"`).join(' '), { stdio: 'inherit' });
}

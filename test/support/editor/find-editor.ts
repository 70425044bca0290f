import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { downloadAndUnzipVSCode } from '@vscode/test-electron';
import which from 'which';
import { inProject } from '../paths';
import { CodeServer } from './code-server';
import { Desktop } from './desktop';

const releases = {
  current: { codeServer: '4.114.0', desktop: '1.114.0' },
  oldest: { codeServer: '4.99.4', desktop: '1.99.3' },
};

type Release = keyof typeof releases;

/** Finds or installs a real VS Code, and says which. Throws when there is none to be had. */
export async function findEditor(release: Release = 'current'): Promise<CodeServer | Desktop> {
  const editor = await chooseEditor(release);
  console.log(`Editor: ${editor.description}`);
  return editor;
}

async function chooseEditor(release: Release): Promise<CodeServer | Desktop> {
  const override = process.env[release === 'oldest' ? 'STEPWISE_OLDEST_EDITOR' : 'STEPWISE_EDITOR'];
  if (override) return editorAt(override);

  const { codeServer, desktop } = releases[release];
  const prefix = inProject('.editors', `code-server-${codeServer}`);
  if (!CodeServer.isAt(prefix) && canInstallCodeServer()) installCodeServer(codeServer, prefix);
  if (CodeServer.isAt(prefix)) return new CodeServer(prefix);

  const cachePath = inProject('.vscode-test');
  return new Desktop(await downloadAndUnzipVSCode({ version: desktop, cachePath }));
}

function editorAt(location: string): CodeServer | Desktop {
  if (CodeServer.isAt(location)) return new CodeServer(location);
  if (fs.statSync(location, { throwIfNoEntry: false })?.isFile()) return new Desktop(location);
  throw new Error(`${location} is neither VS Code's executable nor a conda prefix of code-server.`);
}

function canInstallCodeServer(): boolean {
  // code-server has no Windows build.
  return process.platform !== 'win32' && which.sync('micromamba', { nothrow: true }) !== null;
}

function installCodeServer(version: string, prefix: string): void {
  console.log(`Installing code-server ${version} in ${prefix}`);
  const create = ['create', '--yes', '--quiet', '--prefix', prefix, '--channel', 'conda-forge'];
  execFileSync('micromamba', [...create, `code-server=${version}`], { stdio: 'inherit' });
}

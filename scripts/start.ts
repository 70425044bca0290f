// Opens examples/ in VS Code, with the extension loaded.
import { randomBytes } from 'node:crypto';
import path from 'node:path';
import which from 'which';
import { CodeServer, workbenchUrl } from '../test/support/editor/code-server';
import { runCode } from '../test/support/editor/desktop';
import { findEditor } from '../test/support/editor/find-editor';
import { Profile } from '../test/support/editor/profile';
import { inProject, projectRoot } from '../test/support/paths';
import { packageExtension } from './vsix';

const examples = inProject('examples');

async function main(): Promise<void> {
  const usersCode = which.sync('code', { nothrow: true });
  if (usersCode && !process.env.STEPWISE_EDITOR) return openOnDesktop(usersCode);

  const editor = await findEditor();
  if (editor instanceof CodeServer) await serveToBrowser(editor);
  else openOnDesktop(editor.cli);
}

function openOnDesktop(cli: string): void {
  console.log(`Opening examples/ with ${cli}`);
  runCode(cli, ['--new-window', `--extensionDevelopmentPath=${projectRoot}`, examples]);
}

async function serveToBrowser(editor: CodeServer): Promise<void> {
  const profile = new Profile();
  const vsix = path.join(profile.folder, 'stepwise.vsix');
  await packageExtension(vsix);
  await editor.installExtension(profile, vsix);

  // Even on loopback, other users of this machine could otherwise open a terminal in it.
  const password = randomBytes(12).toString('hex');
  const server = await editor.serve(profile, { trusted: true, password });
  process.once('exit', () => profile.remove());

  console.log(`\nOpen      ${workbenchUrl(server, { folder: examples })}`);
  console.log(`Password  ${password}\n\nPress Ctrl+C to stop.`);
}

void main();

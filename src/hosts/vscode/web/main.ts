// The extension in a web worker, as in vscode.dev and github.dev.
import * as vscode from 'vscode';
import { webWorkerOf } from '../../../base/rpc/worker-client';
import { UserError } from '../../../base/user-error';
import { activateOn, type Stoppable } from '../activate';
import { command } from '../notifications';
import type { Services } from '../services';

export { deactivate } from '../activate';

const PROGRAM_COMMANDS = [
  'testProgram',
  'keepLooking',
  'runOnInput',
  'debugOnInput',
  'newAssignment',
  'showExamples',
  'markSubmissions',
];
const NO_PROGRAMS =
  'A browser cannot run programs. For that, open this folder in desktop VS Code, a codespace or a remote window.';

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const script = vscode.Uri.joinPath(context.extensionUri, 'dist', 'web-worker.js');
  // The script is passed as text, as a worker cannot be started from every address that serves extensions.
  const startWorker = webWorkerOf(
    new TextDecoder().decode(await vscode.workspace.fs.readFile(script)),
  );
  activateOn({ startWorker, hasDisk: false, registerPrograms }, context);
}

/** The menus hide these commands, but a key or another extension can still call them. */
function registerPrograms({ context }: Services): Stoppable[] {
  void vscode.commands.executeCommand('setContext', 'stepwise.inBrowser', true);
  for (const name of PROGRAM_COMMANDS) {
    context.subscriptions.push(command(name, () => Promise.reject(new UserError(NO_PROGRAMS))));
  }
  return [];
}

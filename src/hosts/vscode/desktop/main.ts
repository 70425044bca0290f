// The extension where there is Node: on the desktop, and in a remote window.
import type * as vscode from 'vscode';
import { threadRunning } from '../../../base/node/threads';
import { activateOn } from '../activate';
import { registerMarking } from '../marking';
import { registerJudging } from '../testing';

export { deactivate } from '../activate';

export function activate(context: vscode.ExtensionContext): void {
  const startWorker = threadRunning(context.asAbsolutePath('dist/worker.js'));
  activateOn(
    {
      startWorker,
      hasDisk: true,
      registerPrograms: (services) => [registerJudging(services), registerMarking(services)],
    },
    context,
  );
}

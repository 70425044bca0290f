// The extension where there is Node: on the desktop, and in a remote window.
import type * as vscode from 'vscode';
import { threadRunning } from '../../../base/node/threads';
import { activateOn } from '../activate';
import { registerMarking } from '../marking';
import { registerJudging } from '../testing';
import type { Assignments } from '../assignments';

export { deactivate } from '../activate';

export function activate(context: vscode.ExtensionContext): void {
  const startWorker = threadRunning(context.asAbsolutePath('dist/worker.js'));
  let assignments: Assignments;
  activateOn(
    {
      startWorker,
      hasDisk: true,
      registerPrograms(services) {
        const judging = registerJudging(services);
        assignments = judging.assignments;
        return [judging.thread, registerMarking(services)];
      },
      solveInAssignment(document) {
        const folder = assignments.ofInput(document);
        return folder === undefined ? undefined : assignments.solve(document, folder);
      },
    },
    context,
  );
}

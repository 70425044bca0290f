// The extension where there is Node: on the desktop, and in a remote window.
import type * as vscode from 'vscode';
import { threadRunning } from '../../../base/node/threads';
import { activateOn } from '../activate';
import { Assignments } from '../assignments';
import { AssignmentInputs } from '../assignments/inputs';
import { registerMarking } from '../marking';
import { registerJudging } from '../testing';
import { JudgeThread } from '../testing/judge-thread';

export { deactivate } from '../activate';

export function activate(context: vscode.ExtensionContext): void {
  const startWorker = threadRunning(context.asAbsolutePath('dist/worker.js'));
  const thread = new JudgeThread(context.asAbsolutePath('dist/judge-worker.js'));
  let assignments: Assignments;
  activateOn(
    {
      startWorker,
      hasDisk: true,
      assignmentInputs({ worker }) {
        assignments = new Assignments(context, worker, thread);
        const inputs = new AssignmentInputs(context, assignments, thread);
        context.subscriptions.push(assignments.register(), inputs.register());
        return inputs;
      },
      registerPrograms(services) {
        registerJudging(services, assignments, thread);
        return [thread, registerMarking(services)];
      },
    },
    context,
  );
}

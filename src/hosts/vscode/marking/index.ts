import * as vscode from 'vscode';
import { WorkerClient } from '../../../base/rpc/worker-client';
import { counted } from '../../../base/text/words';
import { UserError } from '../../../base/user-error';
import { Cancelled } from '../../../base/work';
import type { MarkingApi } from '../../../grading/mark';
import type { MarkRequest, MarkSummary } from '../../../grading/request';
import { untrackedThread } from '../../../judge/run/runner';
import type { Stoppable } from '../activate';
import { command, offer, showInfo, withProgress } from '../notifications';
import type { Services } from '../services';
import { requireTrust, settingsFor } from '../testing/tester';
import { askForChoices, askForColumn, askForSubmissions } from './choices';
import { showReport } from './report-panel';

/** Marking a class. The result must be stopped on exit. */
export function registerMarking({ context }: Services): Stoppable {
  const marker = new Marker(context);
  context.subscriptions.push(command('markSubmissions', (uri?: vscode.Uri) => marker.mark(uri)));
  return marker;
}

class Marker {
  private readonly thread: WorkerClient<MarkingApi>;
  private readonly stopping = new AbortController();
  private marking: Promise<MarkSummary> | undefined;
  private report: vscode.Disposable | undefined;

  constructor(private readonly context: vscode.ExtensionContext) {
    const script = context.asAbsolutePath('dist/judge-worker.js');
    this.thread = new WorkerClient(untrackedThread(script));
  }

  async mark(uri?: vscode.Uri): Promise<void> {
    requireTrust();
    this.refuseIfBusy();
    try {
      await this.markAndShow(await this.requestFor(uri?.fsPath ?? (await askForSubmissions())));
    } finally {
      this.thread.rest();
    }
  }

  /** Resolves once every program has ended. */
  async stop(): Promise<void> {
    this.stopping.abort();
    await Promise.allSettled([this.marking]);
  }

  private async markAndShow(request: MarkRequest): Promise<void> {
    this.refuseIfBusy();
    const summary = await this.run(request);
    this.report?.dispose();
    this.report = await showReport(request.out, summary.files.report, (rank) =>
      this.explainMistake(request, rank),
    );
    announce(summary, request.out);
  }

  private async explainMistake(request: MarkRequest, rank: number): Promise<void> {
    const sentence = await vscode.window.showInputBox({
      prompt: 'One sentence, for the feedback of everyone whose program answers like these.',
      placeHolder: 'You count the last day twice.',
      ignoreFocusOut: true,
    });
    if (!sentence?.trim()) return;
    await this.markAndShow({ ...request, wrong: [`${rank}=${sentence}`] }).finally(() =>
      this.thread.rest(),
    );
  }

  private refuseIfBusy(): void {
    if (this.marking) throw new UserError('A class is being marked. Wait for it, or cancel it.');
  }

  private async requestFor(submissions: string): Promise<MarkRequest> {
    const { thread, context } = this;
    const choices = await askForChoices(submissions, context.workspaceState);
    const { limits } = settingsFor(vscode.Uri.file(submissions));
    const request = { ...choices, ...limits, submissions, isSandboxed: true };
    const columns = await thread.call('doubtfulColumns', request);
    const column = columns.length > 0 ? await askForColumn(columns) : undefined;
    return { ...request, column, isSandboxed: await this.settleSandbox() };
  }

  private async settleSandbox(): Promise<boolean> {
    for (;;) {
      const trouble = await this.thread.call('sandboxTrouble', undefined);
      if (!trouble) return true;
      if (await agreesToNoSandbox(trouble)) return false;
    }
  }

  private async run(request: MarkRequest): Promise<MarkSummary> {
    this.marking = withProgress('Marking', ({ signal, onProgress }) =>
      this.thread.call('mark', request, {
        signal: AbortSignal.any([signal, this.stopping.signal]),
        onProgress,
      }),
    );
    try {
      return await this.marking;
    } catch (error) {
      if (error instanceof Cancelled) showInfo('Stopped. Mark the same submissions to go on.');
      throw error;
    } finally {
      this.marking = undefined;
    }
  }
}

/** False if the tutor would rather look for a sandbox again. */
async function agreesToNoSandbox(trouble: string): Promise<boolean> {
  const detail = `${trouble}\n\nWithout one, each student's program can read and change all that you can.`;
  const agreement = 'Run them with my rights';
  const answer = await vscode.window.showWarningMessage(
    'Mark without a sandbox?',
    { modal: true, detail },
    // Enter chooses the first, and never Cancel.
    'Look for it again',
    agreement,
  );
  if (answer === undefined) throw new Cancelled();
  return answer === agreement;
}

function announce(
  { students, unmarked, notes, column, changes, files }: MarkSummary,
  out: string,
): void {
  const toCheck = notes.filter(({ isRoutine }) => !isRoutine).length;
  const sentences = [
    `The results for ${counted(students, 'student')} are in ${vscode.workspace.asRelativePath(out)}.`,
    ...unmarked.map(
      ({ tasks, reason }) => `${counted(tasks, 'task')} not marked: ${reason.split('\n')[0]}`,
    ),
    ...(column ? [`${files.gradebook} has them under "${column}".`] : []),
    ...(changes.length > 0 ? [`The marks of ${counted(changes.length, 'student')} changed.`] : []),
    ...(toCheck > 0 ? [`The report lists ${counted(toCheck, 'thing')} to check.`] : []),
  ];
  const marks = vscode.Uri.joinPath(vscode.Uri.file(out), files.marks);
  offer(unmarked.length > 0 ? 'bad' : 'good', sentences.join(' '), {
    [`Open ${files.marks}`]: () => vscode.window.showTextDocument(marks),
  });
}

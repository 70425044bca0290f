import * as v from 'valibot';
import * as vscode from 'vscode';
import type { Attempt } from '../../core/judging/attempt';
import { Refusal } from '../../core/refusal';
import { FromPicture, type Query, type ToPicture } from '../../protocol/picture';
import { Cancelled } from '../../worker/channel/messages';
import type { Documents } from '../documents';
import { showFailure, showInfo, withProgress } from '../feedback';
import { nameOf, siblingOf } from '../languages';
import type { PreviewTarget } from './previews';
import type { Snapshot } from '../snapshot';
import { caseAtCursor, moveCursorToCase, showText } from './cursor';
import { EditQueue } from './edits';
import { stateOf } from './state';

const NOT_SOLVED = 'This input has not been solved. Run "Stepwise: Solve this input" to try again.';

/** The host's side of one webview: it keeps it up to date, and answers what it asks. */
export class Preview implements vscode.Disposable {
  private readonly subscriptions: vscode.Disposable;
  /** A hidden webview is destroyed, and says so again when it has been rebuilt. */
  private isReady = false;
  private isDisposed = false;
  /** An attempt is about one version of the text, and goes with it. */
  private attempt: { readonly snapshot: Snapshot; readonly value: Attempt } | undefined;
  private readonly edits: EditQueue;
  private opening = new AbortController();

  constructor(
    readonly document: vscode.TextDocument,
    readonly panel: vscode.WebviewPanel,
    private readonly documents: Documents,
    private focus: PreviewTarget | undefined,
  ) {
    this.edits = new EditQueue(document, documents);
    this.subscriptions = vscode.Disposable.from(
      panel.webview.onDidReceiveMessage((message: unknown) => {
        const parsed = v.safeParse(FromPicture, message);
        if (parsed.success) this.receive(parsed.output).catch(showFailure);
      }),
      panel.onDidChangeViewState(() => (this.isReady &&= panel.visible)),
      documents.onDidChange((changed) => changed === document && this.refresh().catch(showFailure)),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => {
        // In any other editor, the cursor was moved by the picture or by one of its edits.
        const isTheUsers = textEditor === vscode.window.activeTextEditor;
        if (isTheUsers && textEditor.document === document) this.followCursor().catch(showFailure);
      }),
    );
  }

  async reveal(focus: PreviewTarget): Promise<void> {
    this.focus = focus;
    this.panel.reveal(this.panel.viewColumn);
    await this.refresh();
  }

  dispose(): void {
    this.isDisposed = true;
    this.opening.abort();
    this.subscriptions.dispose();
  }

  private post(message: ToPicture): void {
    if (!this.isDisposed) void this.panel.webview.postMessage(message);
  }

  private async refresh(): Promise<void> {
    if (!this.isReady) return;
    const snapshot = this.documents.snapshotOf(this.document);
    const [outcome] = await Promise.allSettled([snapshot?.summary]);
    if (snapshot && !snapshot.isCurrent) return;
    if (!snapshot || outcome.status === 'rejected')
      return this.post({ type: 'notice', message: NOT_SOLVED });

    const { attempt, caseIndex = attempt?.caseIndex } = this.focus ?? {};
    this.focus = undefined;
    if (attempt) this.attempt = { snapshot, value: attempt };
    if (attempt?.moves) await snapshot.ask('record', { moves: attempt.moves });
    if (this.attempt?.snapshot !== snapshot) this.attempt = undefined;

    if (caseIndex !== undefined) this.post({ type: 'select', index: caseIndex });
    this.post({ type: 'document', document: await stateOf(snapshot, this.attempt?.value) });
    if (attempt) this.post({ type: 'showAttempt' });
  }

  private async followCursor(): Promise<void> {
    const snapshot = this.documents.snapshotOf(this.document);
    const index = snapshot && (await caseAtCursor(snapshot));
    if (index === undefined) return;
    if (this.isReady) this.post({ type: 'select', index });
    else this.focus = { ...this.focus, caseIndex: index };
  }

  private async receive(message: FromPicture): Promise<unknown> {
    switch (message.type) {
      case 'ready':
        this.isReady = true;
        return this.refresh();
      case 'request':
        return this.reply(message);
      case 'selected':
        return moveCursorToCase(this.current(message), message.index);
      case 'editCase':
        return this.edits.add(message, (snapshot) => snapshot.ask('editCase', message));
      case 'changeCases':
        return this.edits.add(message, (snapshot) => snapshot.ask('changeCases', message));
      case 'useSample':
        return this.edits.add(message, (snapshot) => snapshot.ask('useSample', {}));
      case 'inText':
        return this.runInText(message.command);
      case 'showError':
        return this.showError(this.current(message));
      case 'dismissAttempt':
        this.attempt = undefined;
        return this.refresh();
      case 'run':
        return vscode.commands.executeCommand(`stepwise.${message.command}`, this.document.uri);
      case 'export':
        return this.export(message.svg);
    }
  }

  /** Whatever was aimed at an older version of the text ends here. */
  private current(message: { readonly snapshot: number }): Snapshot {
    const snapshot = this.documents.snapshotOf(this.document);
    if (snapshot?.id !== message.snapshot) throw new Cancelled();
    return snapshot;
  }

  private async reply(request: FromPicture & { type: 'request' }): Promise<void> {
    const { id, query } = request;
    try {
      this.post({ type: 'reply', id, value: await this.answer(this.current(request), query) });
    } catch (error) {
      const isWorthTelling = error instanceof Error && !(error instanceof Cancelled);
      this.post({ type: 'failure', id, message: isWorthTelling ? error.message : undefined });
    }
  }

  private answer(snapshot: Snapshot, query: Query): Promise<unknown> {
    if (query.kind === 'output') {
      const range = { skip: BigInt(query.first), take: BigInt(query.count) };
      return snapshot.ask('outputText', { eol: 'lf', range });
    }
    if (query.kind !== 'overview') return snapshot.ask(query.kind, query);

    this.opening.abort();
    const opening = (this.opening = new AbortController());
    return withProgress(`Explaining case ${query.index + 1}`, ({ signal }) =>
      snapshot
        .ask('overview', query, { signal: AbortSignal.any([signal, opening.signal]) })
        .catch((error: unknown) => {
          throw signal.aborted ? new Refusal('Explaining this case was cancelled.') : error;
        }),
    );
  }

  /** VS Code does this by itself for a custom editor, but not for the panel of an untitled text. */
  private async runInText(command: 'undo' | 'redo' | 'save'): Promise<void> {
    await showText(this.document);
    await vscode.commands.executeCommand(
      command === 'save' ? 'workbench.action.files.save' : command,
    );
    if (!this.isDisposed) this.panel.reveal(this.panel.viewColumn);
  }

  private async showError(snapshot: Snapshot): Promise<void> {
    const error = (await snapshot.summary).diagnostics.find(({ severity }) => severity === 'error');
    if (error) await showText(this.document, error);
  }

  private async export(svg: string | undefined): Promise<void> {
    if (!svg) throw new Refusal('This view has no picture to export.');
    const defaultUri = siblingOf(this.document.uri, '.svg');
    const target = await vscode.window.showSaveDialog({ title: 'Export picture', defaultUri });
    if (!target) return;
    await vscode.workspace.fs.writeFile(target, Buffer.from(svg));
    showInfo(`Exported the picture to ${nameOf(target)}.`);
  }
}

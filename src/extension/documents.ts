import * as vscode from 'vscode';
import { WorkerClient } from '../worker/channel/client';
import type { DocumentApi } from '../worker/handlers';
import { problemOf } from './languages';
import { Snapshot } from './snapshot';

/** With no input open for this long, the worker ends and its memory goes back. */
const IDLE_MS = 2000;

/** Keeps one snapshot for each open input, so that lenses, diagnostics and previews share a reading. */
export class Documents implements vscode.Disposable {
  readonly worker: WorkerClient<DocumentApi>;
  private readonly snapshots = new Map<vscode.TextDocument, Snapshot>();
  private readonly changed = new vscode.EventEmitter<vscode.TextDocument>();
  private readonly subscriptions: vscode.Disposable;

  /** A document has a new snapshot, or no longer has one. */
  readonly onDidChange = this.changed.event;

  constructor(workerScript: string) {
    this.worker = new WorkerClient(workerScript, () => {
      for (const snapshot of this.snapshots.values()) snapshot.isAbandoned = true;
    });
    const { workspace } = vscode;
    this.subscriptions = vscode.Disposable.from(
      this.changed,
      // Source control opens old versions unseen; those are read only if somebody asks.
      workspace.onDidOpenTextDocument(
        (document) => document.uri.scheme !== 'git' && this.snapshotOf(document),
      ),
      workspace.onDidChangeTextDocument((event) => this.snapshotOf(event.document, event)),
      workspace.onDidCloseTextDocument((document) => this.forget(document)),
    );
  }

  /** Undefined for a document that is not an input. */
  snapshotOf(
    document: vscode.TextDocument,
    event?: vscode.TextDocumentChangeEvent,
  ): Snapshot | undefined {
    const known = this.snapshots.get(document);
    const problem = problemOf(document);
    if (known?.isCurrent && known.problem === problem) return known;
    if (!problem || document.isClosed) return undefined;

    const snapshot = new Snapshot(
      document,
      problem,
      this.worker,
      known && event && { base: known, event },
    );
    known?.dispose();
    this.snapshots.set(document, snapshot);
    this.changed.fire(document);
    return snapshot;
  }

  /** As `snapshotOf`, but a reading that was cancelled starts again: the user has asked for it. */
  insistOn(document: vscode.TextDocument): Snapshot | undefined {
    if (this.snapshots.get(document)?.isAbandoned) this.snapshots.get(document)?.dispose();
    return this.snapshotOf(document);
  }

  dispose(): void {
    this.subscriptions.dispose();
    this.worker.dispose();
  }

  private forget(document: vscode.TextDocument): void {
    this.snapshots.get(document)?.dispose();
    if (!this.snapshots.delete(document)) return;
    queueMicrotask(() => this.changed.fire(document));
    setTimeout(() => this.snapshots.size === 0 && this.worker.rest(), IDLE_MS);
  }
}

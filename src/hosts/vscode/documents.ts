import * as vscode from 'vscode';
import type { ProblemInfo } from '../../problems/common/problem-info';
import { catalog } from '../../problems/catalog';
import { type StartWorker, WorkerClient } from '../../base/rpc/worker-client';
import type { WorkerApi } from './disk-api';
import { DocumentSnapshot } from './document-snapshot';
import { problemOf } from './languages';
import { log } from './log';

/** With no input open for this long, the worker ends and its memory goes back. */
const IDLE_MS = 2000;
/** A worker that crashes again this soon would only go on crashing, so it waits to be asked. */
const RESTART_PAUSE_MS = 30_000;
/** Enough of a text to tell what it is. */
const LINES_SAMPLED = 5000;

/** Keeps one snapshot for each open input, so that lenses, diagnostics and previews share a reading. */
export class Documents implements vscode.Disposable {
  readonly worker: WorkerClient<WorkerApi>;
  private readonly snapshots = new Map<vscode.TextDocument, DocumentSnapshot>();
  private readonly changed = new vscode.EventEmitter<vscode.TextDocument>();
  private readonly subscriptions: vscode.Disposable;
  private crashedAt = -Infinity;

  /** A document has a new snapshot, or no longer has one. */
  readonly onDidChange = this.changed.event;

  constructor(startWorker: StartWorker) {
    this.worker = new WorkerClient(startWorker, (error) => this.recoverFrom(error));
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
  ): DocumentSnapshot | undefined {
    const known = this.snapshots.get(document);
    const problem = problemOf(document);
    if (known?.isCurrent && known.problem === problem) return known;
    if (!problem || document.isClosed) return undefined;

    const origin = event && known?.problem === problem ? known.originFor(event) : undefined;
    const snapshot = new DocumentSnapshot(document, problem, this.worker, origin);
    known?.dispose();
    this.snapshots.set(document, snapshot);
    this.changed.fire(document);
    return snapshot;
  }

  /** As `snapshotOf`, but a reading that was cancelled starts again: the user has asked for it. */
  insistOn(document: vscode.TextDocument): DocumentSnapshot | undefined {
    if (this.snapshots.get(document)?.isAbandoned) this.snapshots.get(document)?.dispose();
    return this.snapshotOf(document);
  }

  /** The problems that a text could be an input for, whatever its language. */
  async problemsThatFit(document: vscode.TextDocument): Promise<ProblemInfo[]> {
    const text = document.getText(new vscode.Range(0, 0, LINES_SAMPLED, 0));
    const isWhole = document.lineCount <= LINES_SAMPLED;
    const ids = await this.worker.call('problemsThatFit', { text, isWhole });
    this.restLater();
    return catalog.filter(({ id }) => ids.includes(id));
  }

  dispose(): void {
    this.subscriptions.dispose();
    this.worker.dispose();
  }

  private forget(document: vscode.TextDocument): void {
    this.snapshots.get(document)?.dispose();
    if (!this.snapshots.delete(document)) return;
    queueMicrotask(() => this.changed.fire(document));
    this.restLater();
  }

  private restLater(): void {
    setTimeout(() => this.snapshots.size === 0 && this.worker.rest(), IDLE_MS);
  }

  private recoverFrom(crash: Error): void {
    log.bug(crash);
    const mayRestart = performance.now() - this.crashedAt > RESTART_PAUSE_MS;
    this.crashedAt = performance.now();
    for (const [document, snapshot] of [...this.snapshots]) {
      snapshot.isAbandoned = true;
      if (mayRestart) this.insistOn(document);
      else this.changed.fire(document);
    }
  }
}

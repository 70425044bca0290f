// Sends each open input to the worker, and keeps the snapshot of its present version.
import * as vscode from 'vscode';
import type { Caller, Job } from '../../base/rpc/connection';
import { type StartWorker, WorkerClient } from '../../base/rpc/worker-client';
import { nextTurn } from '../../base/work';
import type { Check } from '../../judge/results';
import type { About, AnalysisApi, OutputRequest } from '../../language/api';
import type { FormatApi } from '../../language/format-api';
import type { JudgingApi } from '../../language/judging-api';
import { Snapshot, type SnapshotSource } from '../../language/snapshot';
import { catalog } from '../../problems/catalog';
import type { ProblemInfo } from '../../problems/common/definition';
import { addressOf, nameOf, problemOf } from './languages';
import { log, withProgress } from './notifications';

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
  retry(document: vscode.TextDocument): DocumentSnapshot | undefined {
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
      if (mayRestart) this.retry(document);
      else this.changed.fire(document);
    }
  }
}

/** One version of a text document. */
export class DocumentSnapshot extends Snapshot {
  private readonly version: number;
  private readonly eol: vscode.EndOfLine;

  constructor(
    readonly document: vscode.TextDocument,
    problem: ProblemInfo,
    worker: Caller<AnalysisApi>,
    origin?: SnapshotSource['origin'],
  ) {
    super(worker, { problem, parts: () => partsOf(document), origin }, (work) =>
      withProgress(`Solving ${nameOf(document.uri)}`, work),
    );
    this.version = document.version;
    this.eol = document.eol;
  }

  override get isCurrent(): boolean {
    return super.isCurrent && this.document.version === this.version;
  }

  /** This version as the origin of the next, if the event's changes are all that lies between. */
  originFor({ contentChanges }: vscode.TextDocumentChangeEvent): SnapshotSource['origin'] {
    const { version, eol } = this.document;
    const isNext = version === this.version + 1 && eol === this.eol;
    if (!isNext || contentChanges.length === 0) return undefined;
    const changes = contentChanges
      .toReversed()
      .map(({ rangeOffset: start, rangeLength, text }) => ({
        start,
        end: start + rangeLength,
        text,
      }));
    // VS Code lists changes from the end backwards. In any other order, the text is sent again.
    const areApart = changes.every(({ start }, at) => at === 0 || changes[at - 1].end <= start);
    return areApart ? { base: this, changes } : undefined;
  }
}

const PART_LINES = 10_000;
const PART_CHARACTERS = 1 << 19;

/**
 * A text in at least one part, with a turn for other work after each, as `getText` would hold up the
 * host. The parts add up to the text only if it has not changed by the last.
 */
export async function* partsOf(document: vscode.TextDocument): AsyncGenerator<string> {
  const eol = document.eol === vscode.EndOfLine.CRLF ? '\r\n' : '\n';
  for (let line = 0; line < document.lineCount;) {
    const lines: string[] = [];
    const end = Math.min(document.lineCount, line + PART_LINES);
    for (let size = 0; line < end && size < PART_CHARACTERS; line++) {
      const { text } = document.lineAt(line);
      lines.push(text);
      size += text.length;
    }
    yield lines.join(eol) + (line < document.lineCount ? eol : '');
    if (line < document.lineCount) await nextTurn();
  }
}

/** The whole text, in a form that goes to another thread without being copied. */
export async function blobOf(document: vscode.TextDocument): Promise<Blob> {
  const { version } = document;
  const parts: Blob[] = [];
  for await (const part of partsOf(document)) parts.push(new Blob([part]));
  return document.version === version ? new Blob(parts) : blobOf(document);
}

/** Streams files far larger than the editor could hold. Only a worker in Node has it. */
export interface DiskApi {
  saveOutput(request: About<OutputRequest & { path: string }>, job: Job): Promise<void>;
  checkFile(request: About<{ path: string }>, job: Job): Promise<Check>;
}

export type WorkerApi = AnalysisApi & JudgingApi & DiskApi & FormatApi;

export function openDocumentAt(uri: vscode.Uri): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find((each) => `${each.uri}` === `${uri}`);
}

export function textTabsOf(uri: vscode.Uri): vscode.Tab[] {
  return allTabs().filter(
    ({ input }) => input instanceof vscode.TabInputText && addressOf(input.uri) === addressOf(uri),
  );
}

function allTabs(): vscode.Tab[] {
  return vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs);
}

/** Closes an untitled document and its picture, without asking whether to save it. */
export async function discard(document: vscode.TextDocument): Promise<void> {
  const { window } = vscode;
  const [tab] = textTabsOf(document.uri);
  const isItsPicture = ({ input, label }: vscode.Tab): boolean =>
    input instanceof vscode.TabInputWebview && label === nameOf(document.uri);
  await window.tabGroups.close(allTabs().filter(isItsPicture));
  if (!tab) return;
  await window.showTextDocument(document, tab.group.viewColumn);
  // The command takes no argument, and must never throw away the edits of another file.
  if (window.activeTextEditor?.document === document)
    await vscode.commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
}

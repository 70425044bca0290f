import * as vscode from 'vscode';
import type { Problem } from '../core/problem';
import type { CallOptions, RequestOf, ResultOf, WorkerClient } from '../worker/channel/client';
import { Cancelled } from '../worker/channel/messages';
import type { DocumentApi } from '../worker/handlers';
import type { RangedEdit, Summary } from '../worker/snapshot';
import { withProgress } from './feedback';
import { nameOf, rangeOf } from './languages';
import { partsOf } from './text-parts';

let lastId = 0;

/** The version before, and the edit that ended it. */
interface Origin {
  readonly base: Snapshot;
  readonly event: vscode.TextDocumentChangeEvent;
}

/** One version of a document, read once in the worker. All that is asked of it ends with the next edit. */
export class Snapshot {
  readonly id = ++lastId;
  readonly summary: Promise<Summary>;
  /** The reading was cancelled, or failed. */
  isAbandoned = false;
  private readonly version: number;
  private readonly eol: vscode.EndOfLine;
  /** The worker has the whole text, or will have before it hears anything more. */
  private isSent = false;
  private readonly lifetime = new AbortController();

  constructor(
    readonly document: vscode.TextDocument,
    readonly problem: Problem,
    private readonly worker: WorkerClient<DocumentApi>,
    origin?: Origin,
  ) {
    this.version = document.version;
    this.eol = document.eol;
    if (origin) this.derive(origin);
    this.summary = withProgress(`Solving ${nameOf(document.uri)}`, (options) => this.read(options));
    this.summary.catch(() => (this.isAbandoned = true));
  }

  get isCurrent(): boolean {
    return !this.lifetime.signal.aborted && this.document.version === this.version;
  }

  /** The result is always about the document as it is now; otherwise this throws `Cancelled`. */
  async ask<Method extends keyof DocumentApi>(
    method: Method,
    request: Omit<RequestOf<DocumentApi, Method>, 'snapshot'>,
    options?: CallOptions,
  ): Promise<ResultOf<DocumentApi, Method>> {
    await this.summary;
    return this.call(method, request, options);
  }

  async apply(edits: readonly RangedEdit[]): Promise<boolean> {
    return this.isCurrent && vscode.workspace.applyEdit(this.workspaceEdit(edits));
  }

  workspaceEdit(edits: readonly RangedEdit[]): vscode.WorkspaceEdit {
    const { document } = this;
    const workspaceEdit = new vscode.WorkspaceEdit();
    for (const edit of edits) workspaceEdit.replace(document.uri, rangeOf(edit), edit.text);
    return workspaceEdit;
  }

  dispose(): void {
    this.lifetime.abort();
    this.worker.call('release', { snapshot: this.id }).catch(() => {});
  }

  /** Sends only the changes, where they are all that differs from a text that the worker has. */
  private derive({ base, event }: Origin): void {
    const isNext =
      base.version + 1 === this.version && base.eol === this.eol && base.problem === this.problem;
    if (!isNext || !base.isSent || base.isAbandoned || event.contentChanges.length === 0) return;
    const changes = event.contentChanges.map(({ rangeOffset: start, rangeLength, text }) => ({
      start,
      end: start + rangeLength,
      text,
    }));
    // Never cancelled, as the next version may build on this one. If it fails, so does the reading.
    this.worker.call('derive', { snapshot: this.id, base: base.id, changes }).catch(() => {});
    this.isSent = true;
  }

  private async read(options: CallOptions): Promise<Summary> {
    if (!this.isSent) {
      for await (const text of partsOf(this.document)) await this.call('append', { text }, options);
    }
    this.isSent = true;
    return this.call('analyse', { problem: this.problem.id }, options);
  }

  private async call<Method extends keyof DocumentApi>(
    method: Method,
    request: Omit<RequestOf<DocumentApi, Method>, 'snapshot'>,
    { signal, onProgress }: CallOptions = {},
  ): Promise<ResultOf<DocumentApi, Method>> {
    const whole = { ...request, snapshot: this.id } as RequestOf<DocumentApi, Method>;
    const either = AbortSignal.any([this.lifetime.signal, ...(signal ? [signal] : [])]);
    const result = await this.worker.call(method, whole, { signal: either, onProgress });
    if (!this.isCurrent) throw new Cancelled();
    return result;
  }
}

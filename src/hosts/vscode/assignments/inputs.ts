// The inputs of assignments, which are drawn by their format and answered by the reference.
import { delay } from 'es-toolkit';
import * as v from 'valibot';
import * as vscode from 'vscode';
import { threadRunning } from '../../../base/node/threads';
import type { Caller } from '../../../base/rpc/connection';
import { WorkerClient } from '../../../base/rpc/worker-client';
import { shortened } from '../../../base/text/words';
import { UserError } from '../../../base/user-error';
import { Cancelled } from '../../../base/work';
import type { ChartedInput } from '../../../judge/assignment/picture';
import { ChartedSnapshot, CHARTS } from '../../../language/charted-snapshot';
import { type Findings, findingsOfAnswer } from '../../../viewer/session/findings';
import { type ChartChoices, REQUESTS } from '../../../viewer/session/protocol';
import type { JudgeApi } from '../desktop/judge-worker';
import { blobOf } from '../documents';
import type { InputKind } from '../inputs';
import { nameOf } from '../languages';
import { lensAt, SlowLens } from '../lenses';
import { type Assignments, INPUT_LANGUAGE } from '.';

const LONGEST_LENS = 80;
/** The thread that draws gives its memory back after so long without work. */
const IDLE_MS = 60_000;
const TYPING_PAUSE_MS = 120;
const CHOICES_KEY = 'chartChoices';
const StoredChoices = v.object({
  version: v.literal(1),
  byFolder: v.record(v.string(), REQUESTS.chooseCharts),
});

export class AssignmentInputs implements InputKind {
  private readonly snapshots = new Map<vscode.TextDocument, ChartedSnapshot>();
  private readonly changed = new vscode.EventEmitter<vscode.TextDocument>();
  /** Not the thread that judges, so that a picture never waits for a program. */
  private readonly charter: WorkerClient<JudgeApi>;
  private typedAt = -Infinity;
  private idle: NodeJS.Timeout | undefined;
  readonly selector = INPUT_LANGUAGE;
  readonly onDidChange = this.changed.event;
  readonly onDidChangeLenses: vscode.Event<void>;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly assignments: Assignments,
    private readonly judge: Caller<JudgeApi>,
  ) {
    this.charter = new WorkerClient(threadRunning(context.asAbsolutePath('dist/judge-worker.js')));
    this.onDidChangeLenses = assignments.onDidChange;
  }

  register(): vscode.Disposable {
    const { workspace } = vscode;
    return vscode.Disposable.from(
      this.charter,
      workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (contentChanges.length === 0 || !this.snapshots.has(document)) return;
        this.typedAt = performance.now();
        this.retry(document);
      }),
      workspace.onDidSaveTextDocument(({ uri }) => {
        if (uri.path.endsWith('.ctd'))
          for (const document of [...this.snapshots.keys()]) this.retry(document);
      }),
      workspace.onDidCloseTextDocument((document) => document.isClosed && this.forget(document)),
    );
  }

  problemOf(document: vscode.TextDocument): string | undefined {
    return this.assignments.ofInput(document);
  }

  async open(document: vscode.TextDocument): Promise<vscode.TextDocument> {
    // The format may have been changed by another program.
    this.retry(document);
    return document;
  }

  versionOf(document: vscode.TextDocument): ChartedSnapshot {
    const snapshot =
      this.snapshots.get(document) ??
      new ChartedSnapshot(nameOf(document.uri), this.chart(document));
    this.snapshots.set(document, snapshot);
    return snapshot;
  }

  retry(document: vscode.TextDocument): void {
    this.forget(document);
    this.changed.fire(document);
  }

  async pageInputOf(
    document: vscode.TextDocument,
  ): Promise<{ problem: string; charted: ChartedInput }> {
    return { problem: CHARTS, charted: await this.versionOf(document).charted };
  }

  async lensesOf(document: vscode.TextDocument): Promise<vscode.CodeLens[]> {
    const { uri } = document;
    return [
      new SlowLens(async (token) =>
        lensAt(0, await this.answerInBrief(document, token), 'solve', uri),
      ),
      lensAt(0, 'Run my program', 'runOnInput', uri),
      lensAt(0, 'Step through', 'stepThrough', uri),
      lensAt(0, 'Debug', 'debugOnInput', uri),
    ];
  }

  async solve(document: vscode.TextDocument): Promise<Findings | undefined> {
    const folder = this.problemOf(document);
    if (folder === undefined || !vscode.workspace.isTrusted) return undefined;
    await this.assignments.allow(folder);
    const answer = await this.assignments.answerTo(folder, await blobOf(document));
    return answer === undefined ? undefined : findingsOfAnswer(answer);
  }

  chartChoicesOf(document: vscode.TextDocument): ChartChoices | undefined {
    return this.storedChoices[this.problemOf(document) ?? ''];
  }

  chooseCharts(document: vscode.TextDocument, choices: ChartChoices): Thenable<void> {
    const byFolder = { ...this.storedChoices, [this.problemOf(document) ?? '']: choices };
    return this.context.workspaceState.update(CHOICES_KEY, { version: 1, byFolder });
  }

  private get storedChoices(): Record<string, ChartChoices | undefined> {
    const stored = this.context.workspaceState.get(CHOICES_KEY);
    return v.is(StoredChoices, stored) ? stored.byFolder : {};
  }

  private forget(document: vscode.TextDocument): void {
    this.snapshots.get(document)?.dispose();
    this.snapshots.delete(document);
  }

  private async chart(document: vscode.TextDocument): Promise<ChartedInput> {
    // The worker cannot drop a text once it has begun on it, so it is given none while the user types.
    const { version } = document;
    await delay(Math.max(0, this.typedAt + TYPING_PAUSE_MS - performance.now()));
    if (document.version !== version) throw new Cancelled();
    const request = { folder: this.problemOf(document)!, text: await blobOf(document) };
    return this.charter.call('chartedInput', request).finally(() => {
      clearTimeout(this.idle);
      this.idle = setTimeout(() => this.charter.rest(), IDLE_MS).unref();
    });
  }

  private async answerInBrief(
    document: vscode.TextDocument,
    token: vscode.CancellationToken,
  ): Promise<string> {
    const folder = this.problemOf(document);
    if (!folder || !vscode.workspace.isTrusted) return 'Show the picture';
    if (!this.assignments.isAllowed(folder)) return 'Solve this input with the reference';
    const controller = new AbortController();
    token.onCancellationRequested(() => controller.abort());
    try {
      const answer = await this.judge.call(
        'answer',
        { folder, input: await blobOf(document) },
        { signal: controller.signal },
      );
      if ('reason' in answer) return answer.reason;
      return `Answer: ${shortened(answer.text.trim().split(/\r?\n/, LONGEST_LENS).join(' ⏎ '), LONGEST_LENS) || '(nothing)'}`;
    } catch (error) {
      if (error instanceof Cancelled) return '…';
      if (error instanceof UserError)
        return `No answer: ${shortened(error.message, 2 * LONGEST_LENS)}`;
      throw error;
    }
  }
}

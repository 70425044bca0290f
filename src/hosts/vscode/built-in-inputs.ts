// The inputs of the built-in problems, which the worker solves as they are typed.
import * as vscode from 'vscode';
import type { Documents, DocumentSnapshot } from './documents';
import { asInput, type InputKind } from './inputs';
import { INPUTS, positionOf, problemOf, rangeOf } from './languages';
import { lensAt } from './lenses';
import { unlessCancelled } from './notifications';

/** VS Code sets no limit, so a long file gets lenses only around what is on screen. */
const MAX_LENSES = 600;

export class BuiltInInputs implements InputKind {
  private readonly lensesChanged = new vscode.EventEmitter<void>();
  /** The lines of each long file that have lenses. */
  private readonly covered = new WeakMap<vscode.TextDocument, vscode.Range>();
  readonly selector = INPUTS;
  readonly onDidChangeLenses = this.lensesChanged.event;
  readonly onDidChange: InputKind['onDidChange'];

  constructor(
    private readonly documents: Documents,
    private readonly canRunPrograms: boolean,
  ) {
    this.onDidChange = documents.onDidChange;
  }

  register(): vscode.Disposable {
    return vscode.window.onDidChangeTextEditorVisibleRanges(({ textEditor, visibleRanges }) => {
      const covered = this.covered.get(textEditor.document);
      if (covered && !visibleRanges.every((range) => covered.contains(range)))
        this.lensesChanged.fire();
    });
  }

  problemOf(document: vscode.TextDocument): string | undefined {
    return problemOf(document)?.id;
  }

  async open(document: vscode.TextDocument): Promise<vscode.TextDocument> {
    const input = await asInput(this.documents, document);
    this.retry(input);
    return input;
  }

  versionOf(document: vscode.TextDocument): DocumentSnapshot | undefined {
    return this.documents.snapshotOf(document);
  }

  retry(document: vscode.TextDocument): void {
    this.documents.retry(document);
  }

  async pageInputOf(document: vscode.TextDocument): Promise<{ problem: string }> {
    return { problem: this.problemOf(document)! };
  }

  async lensesOf(document: vscode.TextDocument): Promise<vscode.CodeLens[] | undefined> {
    const snapshot = this.versionOf(document);
    return snapshot ? unlessCancelled(this.lensesOfSnapshot(snapshot)) : [];
  }

  private async lensesOfSnapshot(snapshot: DocumentSnapshot): Promise<vscode.CodeLens[]> {
    const { document } = snapshot;
    const { cases, output } = await snapshot.summary;
    const first = cases > MAX_LENSES ? await firstLensIndex(snapshot, cases) : 0;
    const rows = await snapshot.ask('rows', { first, count: MAX_LENSES });
    if (cases <= MAX_LENSES) this.covered.delete(document);
    else {
      const start = first === 0 ? 0 : rangeOf(rows[0]).start.line;
      const end =
        first + MAX_LENSES < cases ? rangeOf(rows[rows.length - 1]).end.line : document.lineCount;
      this.covered.set(document, new vscode.Range(start, 0, end, 0));
    }

    const { uri } = document;
    const lenses = rows.flatMap(({ from, answer, index }) =>
      answer ? lensAt(from.line - 1, answer, 'showCase', uri, index + 1) : [],
    );
    if (!output) return lenses;
    lenses.push(
      lensAt(0, 'Copy output', 'copyOutput', uri),
      lensAt(0, 'Save output…', 'saveOutput', uri),
    );
    if (this.canRunPrograms && vscode.workspace.isTrusted)
      lenses.push(lensAt(0, 'Run my program', 'runOnInput', uri));
    return lenses;
  }
}

async function firstLensIndex(snapshot: DocumentSnapshot, cases: number): Promise<number> {
  const { document } = snapshot;
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  const editor = [activeTextEditor, ...visibleTextEditors].find(
    (each) => each?.document === document,
  );
  const top = editor?.visibleRanges[0]?.start;
  const index = top ? await snapshot.ask('indexAt', positionOf(top)) : 0;
  return Math.max(0, Math.min(index - MAX_LENSES / 3, cases - MAX_LENSES));
}

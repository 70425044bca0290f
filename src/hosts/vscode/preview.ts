// Connects one picture with its document: its edits, its cursor, and Undo and Save.
import * as vscode from 'vscode';
import type { Port } from '../../base/rpc/connection';
import type { Range } from '../../base/text/lines';
import type { Span } from '../../base/text/span';
import type { RangedEdit } from '../../language/document-analysis';
import type { InputVersion } from '../../language/snapshot';
import { infoOfFile } from '../../problems/catalog';
import type { Action, Findings } from '../../viewer/session/findings';
import type { ChartChoices, PreviewHost, Requests } from '../../viewer/session/protocol';
import { PreviewSession } from '../../viewer/session/session';
import { saveText } from './dialogs';
import type { FindingsStore } from './findings';
import type { InputKind, Inputs } from './inputs';
import { addressOf, nameOf, positionOf, rangeOf, workspaceEditOf } from './languages';
import { LineMark } from './line-mark';
import { log, showFailure, showInfo, withProgress } from './notifications';

const SAVE = 'workbench.action.files.save';

/** Gives a preview session its document and its webview. */
export class Preview implements PreviewHost, vscode.Disposable {
  readonly session: PreviewSession;
  readonly canExportPage = true;
  readonly withProgress = withProgress;
  readonly showFailure = showFailure;
  readonly logBug = log.bug;

  private readonly subscriptions: vscode.Disposable;
  private readonly lineMark = new LineMark();
  private isDisposed = false;
  /** VS Code puts the cursor back in the file that a text was saved as, which is no move of the user's. */
  private awaitsUsersCursor = false;

  constructor(
    public document: vscode.TextDocument,
    readonly panel: vscode.WebviewPanel,
    private readonly inputs: Inputs,
    private readonly store: FindingsStore,
    /** False for a plain panel, which VS Code does not connect with any text. */
    private readonly isCustomEditor: boolean,
  ) {
    this.session = new PreviewSession(portOf(panel.webview), this);
    this.subscriptions = vscode.Disposable.from(
      this.lineMark,
      panel.onDidChangeViewState(() => {
        if (panel.visible) return;
        this.session.stopWatching();
        this.markLine(0);
      }),
      ...inputs.kinds.map(({ onDidChange }) =>
        onDidChange((changed) => changed === this.document && this.session.refresh()),
      ),
      store.onDidChange(() => this.session.refresh()),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor, kind }) => {
        // In any other editor, the cursor was moved by the picture or by one of its edits.
        if (textEditor !== vscode.window.activeTextEditor) return;
        if (textEditor.document !== this.document) return;
        this.awaitsUsersCursor &&= kind === undefined;
        if (!this.awaitsUsersCursor) this.followCursor(textEditor.selection).catch(showFailure);
      }),
    );
  }

  get name(): string {
    return nameOf(this.document.uri);
  }

  get address(): string {
    return addressOf(this.document.uri);
  }

  private get kind(): InputKind {
    return this.inputs.kindOf(this.document);
  }

  /** An untitled text lives on in the file that it was saved as. */
  moveTo(document: vscode.TextDocument): void {
    this.document = document;
    this.awaitsUsersCursor = true;
    this.panel.title = this.name;
    this.session.refresh();
  }

  snapshot(): InputVersion | undefined {
    return this.kind.versionOf(this.document);
  }

  retry(): void {
    this.kind.retry(this.document);
  }

  findings(): Findings | undefined {
    return this.store.of(this.document);
  }

  dismissFindings(): void {
    this.store.dismiss(this.document);
  }

  chartChoices(): ChartChoices | undefined {
    return this.kind.chartChoicesOf?.(this.document);
  }

  chooseCharts(choices: ChartChoices): Thenable<void> | undefined {
    return this.kind.chooseCharts?.(this.document, choices);
  }

  async applyEdits(edits: readonly RangedEdit[]): Promise<boolean> {
    const { document } = this;
    const { version } = document;
    const isApplied = await vscode.workspace.applyEdit(workspaceEditOf(document.uri, edits));
    return isApplied && document.version === version + 1;
  }

  /** These commands act on whichever editor is active. */
  async runInText(command: Requests['inText']): Promise<void> {
    const needsText = !this.isCustomEditor || !this.panel.active;
    if (needsText) await showText(this.document);
    await vscode.commands.executeCommand(command === 'save' ? SAVE : command);
    if (needsText && !this.isDisposed) this.panel.reveal(this.panel.viewColumn);
  }

  moveCursorTo(range: Range): void {
    moveCursorTo(this.document, range);
  }

  showText(range: Range): Promise<void> {
    return showText(this.document, range);
  }

  selectText({ start, end }: Span): void {
    const { document } = this;
    this.session.mark({ start, end });
    for (const editor of editorsOf(document)) {
      editor.selection = new vscode.Selection(document.positionAt(start), document.positionAt(end));
      editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    }
  }

  markLine(line: number): void {
    const run = this.findings()?.recordings?.find((each) => each.name === 'run');
    const program = this.store.originOf(this.document.uri)?.program;
    this.lineMark.set(
      run && program && line > 0 ? { program, source: run.data.recording.source, line } : undefined,
    );
  }

  async showPlace({ line, column, length }: Requests['showPlace']): Promise<void> {
    const program = this.store.originOf(this.document.uri)?.program;
    if (!program) return;
    await vscode.window.showTextDocument(vscode.Uri.parse(program), {
      viewColumn: editorsOf(this.document).at(0)?.viewColumn ?? vscode.ViewColumn.One,
      selection: new vscode.Range(line - 1, column - 1, line - 1, column - 1 + length),
    });
  }

  async run(command: Requests['run'] | Action): Promise<void> {
    await vscode.commands.executeCommand(`stepwise.${command}`, this.document.uri);
  }

  async saveSvg(svg: string): Promise<void> {
    const request = {
      title: 'Export picture',
      input: this.document.uri,
      ending: '.svg',
      extension: '.svg',
    };
    showInfo(`Exported the picture to ${nameOf(await saveText(request, svg))}.`);
  }

  dispose(): void {
    this.isDisposed = true;
    this.session.dispose();
    this.subscriptions.dispose();
  }

  private async followCursor({ start, end }: vscode.Range): Promise<void> {
    const { document, kind } = this;
    // Only charts mark the selection, and the first offset of a very long text is slow to find.
    if (kind.chooseCharts)
      this.session.mark({ start: document.offsetAt(start), end: document.offsetAt(end) });
    const index = await caseAtCursor(document, this.snapshot());
    if (index !== undefined) this.session.select(index);
  }
}

function portOf(webview: vscode.Webview): Port {
  return {
    post: (message) => void webview.postMessage(message),
    listen(receive) {
      const listening = webview.onDidReceiveMessage(receive);
      return () => listening.dispose();
    },
  };
}

function editorsOf(document: vscode.TextDocument): vscode.TextEditor[] {
  return vscode.window.visibleTextEditors.filter((editor) => editor.document === document);
}

/** The case, from 0, that holds the cursor; undefined if the text is not on screen. */
export async function caseAtCursor(
  document: vscode.TextDocument,
  snapshot?: InputVersion,
): Promise<number | undefined> {
  const active = vscode.window.activeTextEditor;
  const editor = active?.document === document ? active : editorsOf(document).at(0);
  return editor && snapshot?.ask('indexAt', positionOf(editor.selection.active));
}

/** Takes the cursor to a case, unless it is there already. Focus stays where it is. */
function moveCursorTo(document: vscode.TextDocument, target: Range): void {
  const range = rangeOf(target);
  for (const editor of editorsOf(document)) {
    if (range.contains(editor.selection.active)) continue;
    editor.selection = new vscode.Selection(range.start, range.start);
    editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
  }
}

async function showText(document: vscode.TextDocument, selected?: Range): Promise<void> {
  await vscode.window.showTextDocument(document, {
    viewColumn: editorsOf(document).at(0)?.viewColumn ?? vscode.ViewColumn.Beside,
    selection: selected && rangeOf(selected),
  });
}

/**
 * Closes a plain panel with its text, or takes it along to the file that the text is saved as. VS
 * Code names no link between the two: it saves a file of the same words, then closes the text.
 */
export function followUntitled(preview: Preview): vscode.Disposable {
  const wordsOf = (document: vscode.TextDocument): string =>
    document.getText().replace(/\s+/g, ' ').trim();
  let savedAs: { file: vscode.TextDocument; language: string } | undefined;

  async function moveTo(file: vscode.TextDocument, language: string): Promise<void> {
    const needsLanguage = file.languageId !== language && !infoOfFile(file.uri.path);
    preview.moveTo(
      needsLanguage ? await vscode.languages.setTextDocumentLanguage(file, language) : file,
    );
  }

  return vscode.Disposable.from(
    vscode.workspace.onDidSaveTextDocument((file) => {
      const { document } = preview;
      if (!document.isUntitled || wordsOf(file) !== wordsOf(document)) return;
      savedAs = { file, language: document.languageId };
    }),
    vscode.workspace.onDidCloseTextDocument((closed) => {
      if (closed !== preview.document || !closed.isClosed) return;
      if (savedAs && !savedAs.file.isClosed)
        moveTo(savedAs.file, savedAs.language).catch(showFailure);
      else preview.panel.dispose();
      savedAs = undefined;
    }),
  );
}

import * as vscode from 'vscode';
import type { Attempt } from '../../core/judging/attempt';
import type { Documents } from '../documents';
import { showFailure } from '../feedback';
import { asInput } from '../inputs';
import { nameOf } from '../languages';
import { pageHtml } from './page';
import { Preview } from './preview';

const VIEW_TYPE = 'stepwise.picture';

export interface PreviewTarget {
  /** From 0. */
  readonly caseIndex?: number;
  readonly attempt?: Attempt;
}

/** The custom editor: one `Preview` for each of its open tabs. */
export class Previews implements vscode.CustomTextEditorProvider {
  private readonly open = new Set<Preview>();
  /** What previews that are still opening should show first, by document. */
  private readonly awaited = new Map<string, PreviewTarget>();
  private readonly loaded = new vscode.EventEmitter<void>();

  /** A picture's page has come up. */
  readonly onDidLoad = this.loaded.event;

  constructor(
    private readonly documents: Documents,
    private readonly extensionUri: vscode.Uri,
  ) {}

  register(): vscode.Disposable {
    return vscode.window.registerCustomEditorProvider(VIEW_TYPE, this, {
      supportsMultipleEditorsPerDocument: true,
    });
  }

  /** Brings up an input's picture, beside its text if it has none yet. */
  async show(uri: vscode.Uri, focus: PreviewTarget = {}): Promise<void> {
    const key = uri.toString();
    const existing = [...this.open].find(({ document }) => document.uri.toString() === key);
    if (existing) return existing.reveal(focus);

    const { visibleTextEditors } = vscode.window;
    const viewColumn = visibleTextEditors.find(
      ({ document }) => document.uri.toString() === key,
    )?.viewColumn;
    const { document } = await vscode.window.showTextDocument(uri, {
      viewColumn: viewColumn ?? this.textColumn(),
      preview: false,
    });
    this.awaited.set(key, focus);
    if (document.isUntitled) return this.openPanel(document);
    await vscode.commands.executeCommand(
      'vscode.openWith',
      uri,
      VIEW_TYPE,
      vscode.ViewColumn.Beside,
    );
  }

  resolveCustomTextEditor(document: vscode.TextDocument, panel: vscode.WebviewPanel): void {
    const dist = vscode.Uri.joinPath(this.extensionUri, 'dist');
    panel.webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [dist] };
    panel.webview.html = pageHtml(panel.webview, dist);

    const key = document.uri.toString();
    const picture = new Preview(document, panel, this.documents, this.awaited.get(key));
    this.awaited.delete(key);
    this.open.add(picture);
    const firstMessage = panel.webview.onDidReceiveMessage(() => {
      firstMessage.dispose();
      this.loaded.fire();
    });
    panel.onDidDispose(() => {
      this.open.delete(picture);
      picture.dispose();
    });
    asInput(document).catch(showFailure);
  }

  /** VS Code empties an untitled document when a custom editor opens on it, so it gets a plain panel. */
  private openPanel(document: vscode.TextDocument): void {
    const { Beside } = vscode.ViewColumn;
    const panel = vscode.window.createWebviewPanel(VIEW_TYPE, nameOf(document.uri), Beside);
    const closing = vscode.workspace.onDidCloseTextDocument(() => {
      if (document.isClosed) panel.dispose();
    });
    panel.onDidDispose(() => closing.dispose());
    this.resolveCustomTextEditor(document, panel);
  }

  /** From inside another picture, a text goes to the first column, so that columns do not pile up. */
  private textColumn(): vscode.ViewColumn {
    const inPicture = [...this.open].some(({ panel }) => panel.active);
    return inPicture ? vscode.ViewColumn.One : vscode.ViewColumn.Active;
  }
}

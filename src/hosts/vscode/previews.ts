// The custom editor, which opens pictures beside their texts.
import * as vscode from 'vscode';
import type { ShownOutput } from '../../judge/results';
import type { PreviewTarget } from '../../viewer/session/protocol';
import type { Documents } from './documents';
import { asInput } from './inputs';
import { nameOf } from './languages';
import { showFailure } from './notifications';
import { followUntitled, Preview } from './preview';

const VIEW_TYPE = 'stepwise.picture';

/** The custom editor: one `Preview` for each of its open tabs. */
export class Previews implements vscode.CustomTextEditorProvider {
  private readonly open = new Set<Preview>();
  /** What previews that are still opening should show first, by document. */
  private readonly awaited = new Map<string, PreviewTarget>();
  private readonly focused = new vscode.EventEmitter<void>();

  /** A preview's page has come up, or has become the active editor again. */
  readonly onDidTakeFocus = this.focused.event;

  constructor(
    private readonly documents: Documents,
    private readonly extensionUri: vscode.Uri,
  ) {}

  get activeDocument(): vscode.TextDocument | undefined {
    return [...this.open].find(({ panel }) => panel.active)?.document;
  }

  register(): vscode.Disposable {
    return vscode.window.registerCustomEditorProvider(VIEW_TYPE, this, {
      supportsMultipleEditorsPerDocument: true,
    });
  }

  /** Brings up an input's preview, beside its text if it has none yet. */
  async show(uri: vscode.Uri, target: PreviewTarget = {}): Promise<void> {
    const key = uri.toString();
    const existing = [...this.open].find(({ document }) => document.uri.toString() === key);
    if (existing) {
      existing.panel.reveal(existing.panel.viewColumn);
      return existing.session.show(target);
    }

    const { One, Active, Beside } = vscode.ViewColumn;
    const shown = vscode.window.visibleTextEditors.find(
      ({ document }) => document.uri.toString() === key,
    );
    const { document } = await vscode.window.showTextDocument(uri, {
      // From inside another preview, a text goes to the first column, so that columns do not pile up.
      viewColumn: shown?.viewColumn ?? (this.activeDocument ? One : Active),
      preview: false,
    });
    this.awaited.set(key, target);
    if (document.isUntitled) return this.openPanel(document);
    await vscode.commands.executeCommand('vscode.openWith', uri, VIEW_TYPE, Beside);
  }

  /** Takes down what a program printed, once it has been tested again. */
  dismissOutputs(author: string): void {
    for (const { session } of this.open) session.dismissOutput(author);
  }

  resolveCustomTextEditor(document: vscode.TextDocument, panel: vscode.WebviewPanel): void {
    this.attach(new Preview(document, panel, this.documents, true));
    if (!this.documents.snapshotOf(document)) asInput(this.documents, document).catch(showFailure);
  }

  /** VS Code empties an untitled document when a custom editor opens on it, so it gets a plain panel. */
  private openPanel(document: vscode.TextDocument): void {
    const { Beside } = vscode.ViewColumn;
    const panel = vscode.window.createWebviewPanel(VIEW_TYPE, nameOf(document.uri), Beside);
    const preview = new Preview(document, panel, this.documents, false);
    this.attach(preview);
    const following = followUntitled(preview);
    panel.onDidDispose(() => following.dispose());
  }

  private attach(preview: Preview): void {
    const { document, panel, session } = preview;
    loadViewer(panel.webview, this.extensionUri, 'case');

    const key = document.uri.toString();
    session.show(this.awaited.get(key) ?? {});
    this.awaited.delete(key);
    this.open.add(preview);
    const firstMessage = panel.webview.onDidReceiveMessage(() => {
      firstMessage.dispose();
      this.focused.fire();
    });
    panel.onDidChangeViewState(() => panel.active && this.focused.fire());
    panel.onDidDispose(() => {
      this.open.delete(preview);
      preview.dispose();
    });
  }
}

/** No text of the user's is ever part of the page: it arrives in messages. */
export function loadViewer(
  webview: vscode.Webview,
  extensionUri: vscode.Uri,
  view: 'case' | 'input',
): void {
  const dist = vscode.Uri.joinPath(extensionUri, 'dist');
  webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [dist] };
  const asset = (name: string): vscode.Uri => webview.asWebviewUri(vscode.Uri.joinPath(dist, name));
  const nonce = crypto.randomUUID();
  const source = webview.cspSource;
  const policy = `default-src 'none'; script-src 'nonce-${nonce}'; style-src ${source}; font-src ${source}; base-uri 'none'; form-action 'none'`;
  webview.html = `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Stepwise</title>
    <link rel="stylesheet" href="${asset('webview.css')}">
  </head>
  <body>
    <div id="app" data-view="${view}"></div>
    <script nonce="${nonce}" src="${asset('webview.js')}"></script>
  </body>
</html>`;
}

/** Opens an input's picture, with what `author` made of it beside the right answer. */
export function showOutput(
  previews: Previews,
  input: vscode.Uri,
  author: vscode.Uri,
  { verdict, message, ...rest }: Omit<ShownOutput, 'author'> & { readonly verdict: string },
): Promise<void> {
  const heading = `${verdict[0].toUpperCase()}${verdict.slice(1)}`;
  const shownOutput = { ...rest, author: nameOf(author), message: `${heading}. ${message}` };
  return previews.show(input, { shownOutput });
}

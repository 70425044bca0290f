// The custom editor, which opens pictures beside their texts.
import * as vscode from 'vscode';
import type { PreviewTarget } from '../../viewer/session/protocol';
import { textTabsOf } from './documents';
import type { FindingsStore } from './findings';
import type { Inputs } from './inputs';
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
    private readonly inputs: Inputs,
    private readonly findings: FindingsStore,
    private readonly extensionUri: vscode.Uri,
  ) {}

  get activeDocument(): vscode.TextDocument | undefined {
    return [...this.open].find(({ panel }) => panel.active)?.document;
  }

  isVisible(input: vscode.TextDocument): boolean {
    return [...this.open].some(({ document, panel }) => document === input && panel.visible);
  }

  register(): vscode.Disposable {
    return vscode.Disposable.from(
      vscode.window.registerCustomEditorProvider(VIEW_TYPE, this, {
        supportsMultipleEditorsPerDocument: true,
      }),
      vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
        deserializeWebviewPanel: (panel, state?: { address?: unknown }) =>
          this.restorePanel(panel, state?.address),
      }),
    );
  }

  /** Brings up an input's preview on its findings. */
  showFindings(document: vscode.TextDocument): Promise<void> {
    const { caseIndex } = this.findings.of(document) ?? {};
    return this.show(document.uri, { caseIndex, showsFindings: true });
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
    // VS Code empties an untitled document when a custom editor opens on it, so it gets a plain panel.
    if (document.isUntitled)
      this.attachPanel(document, vscode.window.createWebviewPanel(VIEW_TYPE, nameOf(uri), Beside));
    else await vscode.commands.executeCommand('vscode.openWith', uri, VIEW_TYPE, Beside);
  }

  resolveCustomTextEditor(document: vscode.TextDocument, panel: vscode.WebviewPanel): void {
    this.attach(new Preview(document, panel, this.inputs, this.findings, true));
    if (!this.inputs.holds(document)) this.inputs.open(document.uri).catch(showFailure);
  }

  /** After a reload. An unsaved text comes back only if it has a tab. */
  private async restorePanel(panel: vscode.WebviewPanel, address: unknown): Promise<void> {
    const uri = typeof address === 'string' ? vscode.Uri.parse(address) : undefined;
    const inTab = uri && (textTabsOf(uri).at(0)?.input as vscode.TabInputText | undefined)?.uri;
    const wanted = uri?.scheme === 'untitled' ? inTab : uri;
    const document =
      wanted && (await vscode.workspace.openTextDocument(wanted).then(undefined, () => undefined));
    if (document) this.attachPanel(document, panel);
    else panel.dispose();
  }

  private attachPanel(document: vscode.TextDocument, panel: vscode.WebviewPanel): void {
    const preview = new Preview(document, panel, this.inputs, this.findings, false);
    this.attach(preview);
    const following = followUntitled(preview);
    panel.onDidDispose(() => following.dispose());
  }

  private attach(preview: Preview): void {
    const { document, panel, session } = preview;
    loadViewer(panel.webview, this.extensionUri);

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
      // By the time that it is opened again, the program may be another.
      if (![...this.open].some((other) => other.document === preview.document))
        this.findings.outdateFor(preview.document);
    });
  }
}

/** No text of the user's is ever part of the page: it arrives in messages. */
function loadViewer(webview: vscode.Webview, extensionUri: vscode.Uri): void {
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
    <div id="app"></div>
    <script nonce="${nonce}" src="${asset('webview.js')}"></script>
  </body>
</html>`;
}

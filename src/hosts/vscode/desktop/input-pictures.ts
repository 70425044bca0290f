// Shows the picture of an assignment's input beside its text, and keeps the two in step.
import * as v from 'valibot';
import * as vscode from 'vscode';
import { threadRunning } from '../../../base/node/threads';
import { Connection, type Job } from '../../../base/rpc/connection';
import { WorkerClient } from '../../../base/rpc/worker-client';
import { UserError } from '../../../base/user-error';
import { Cancelled } from '../../../base/work';
import type { InputFindings, InputPicture } from '../../../judge/assignment/picture';
import {
  INPUT_REQUESTS,
  type InputPictureApi,
  type InputPictureState,
} from '../../../viewer/session/protocol';
import { afterTyping } from '../assignments/formats';
import { savePage } from '../commands';
import { blobOf } from '../documents';
import { nameOf } from '../languages';
import { log, showFailure } from '../notifications';
import { editorsOf, portOf, saveSvg } from '../preview';
import { loadViewer } from '../previews';
import type { JudgeApi } from './judge-worker';

const VIEW_TYPE = 'stepwise.inputPicture';
/** The charts that the user has chosen, by the folder of the assignment. */
const CHOICES_KEY = 'chartChoices';
const StoredChoices = v.object({
  version: v.literal(1),
  byFolder: v.record(v.string(), INPUT_REQUESTS.choose),
});

const open = new Map<vscode.TextDocument, InputPanel>();
/** Not the thread that judges, so that a picture never waits for a program. */
let worker: WorkerClient<JudgeApi> | undefined;

/** A document has one picture. The findings are shown until its text is edited, or others replace them. */
export async function showInputPicture(
  context: vscode.ExtensionContext,
  document: vscode.TextDocument,
  assignmentFolder: string,
  findings: InputFindings = {},
): Promise<void> {
  if (!open.has(document)) {
    const viewColumn = editorsOf(document).at(0)?.viewColumn ?? vscode.ViewColumn.One;
    await vscode.window.showTextDocument(document, { viewColumn, preview: false });
  }
  if (!open.has(document)) open.set(document, new InputPanel(context, document));
  await open.get(document)!.show(assignmentFolder, findings);
}

/** What an earlier run of a program found may no longer be true. */
export function dismissFindings(author: string): void {
  for (const panel of open.values()) panel.dismiss(author);
}

class InputPanel {
  private readonly panel: vscode.WebviewPanel;
  private folder = '';
  private findings: InputFindings = {};
  private state: InputPictureState = {};
  /** A hidden webview is destroyed, and watches again when it has been rebuilt. */
  private emit: ((change: InputPictureState) => void) | undefined;
  private drawings = 0;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly document: vscode.TextDocument,
  ) {
    const { window, workspace } = vscode;
    this.panel = window.createWebviewPanel(
      VIEW_TYPE,
      nameOf(document.uri),
      vscode.ViewColumn.Beside,
    );
    const connection = new Connection(portOf(this.panel.webview), this.api());
    loadViewer(this.panel.webview, context.extensionUri, 'input');
    const drawSoon = afterTyping(async () => open.get(document)?.draw());
    const listeners = vscode.Disposable.from(
      workspace.onDidChangeTextDocument((event) => {
        if (event.document !== document || event.contentChanges.length === 0) return;
        this.findings = {};
        drawSoon(document);
      }),
      workspace.onDidSaveTextDocument(({ uri }) => uri.path.endsWith('.ctd') && this.draw()),
      workspace.onDidCloseTextDocument(
        (closed) => closed === document && closed.isClosed && this.panel.dispose(),
      ),
      window.onDidChangeTextEditorSelection(({ textEditor, selections: [{ start, end }] }) => {
        if (textEditor.document === document)
          this.update({
            selection: { start: document.offsetAt(start), end: document.offsetAt(end) },
          });
      }),
    );
    this.panel.onDidDispose(() => {
      [this.emit, this.drawings] = [undefined, NaN];
      listeners.dispose();
      connection.close();
      open.delete(document);
      if (open.size === 0) worker?.dispose();
    });
  }

  show(folder: string, findings: InputFindings): Promise<void> {
    [this.folder, this.findings] = [folder, findings];
    this.panel.reveal(this.panel.viewColumn);
    return this.draw();
  }

  dismiss(author: string): void {
    if (this.findings.author !== author) return;
    this.findings = {};
    void this.draw();
  }

  private async draw(): Promise<void> {
    const { context, document, folder, findings } = this;
    const [drawing, { version }] = [++this.drawings, document];
    worker ??= new WorkerClient(threadRunning(context.asAbsolutePath('dist/judge-worker.js')));
    try {
      const request = {
        folder,
        name: nameOf(document.uri),
        text: await blobOf(document),
        findings,
      };
      const picture: InputPicture = await worker.call('pictureOfInput', request);
      const hasRun = Boolean(findings.counterexample ?? findings.result);
      const choices = this.storedChoices()[folder] ?? {};
      if (drawing === this.drawings)
        this.update({
          picture,
          version,
          choices,
          failure: '',
          canDebug: hasRun && vscode.workspace.isTrusted,
        });
    } catch (error) {
      if (error instanceof Cancelled || drawing !== this.drawings) return;
      if (!(error instanceof UserError)) log.bug(error as Error);
      this.update({ failure: `This input cannot be drawn. ${(error as Error).message}` });
    }
  }

  private update(change: InputPictureState): void {
    this.state = { ...this.state, ...change };
    this.emit?.(change);
  }

  private storedChoices(): v.InferOutput<typeof StoredChoices>['byFolder'] {
    const stored = this.context.workspaceState.get(CHOICES_KEY);
    return v.is(StoredChoices, stored) ? stored.byFolder : {};
  }

  private api(): InputPictureApi {
    const { document, context } = this;
    const action =
      <Request>(schema: v.GenericSchema<Request>, handle: (request: Request) => unknown) =>
      async (request: Request): Promise<void> => {
        try {
          await handle(v.parse(schema, request));
        } catch (error) {
          showFailure(error);
        }
      };
    const { nothing, choose, select, exportSvg } = INPUT_REQUESTS;
    return {
      watch: (_, { emit }: Job<InputPictureState>) => {
        (this.emit = emit)(this.state);
        return new Promise(() => {});
      },
      choose: action(choose, (choices) => {
        this.update({ choices });
        const byFolder = { ...this.storedChoices(), [this.folder]: choices };
        return context.workspaceState.update(CHOICES_KEY, { version: 1, byFolder });
      }),
      select: action(select, ({ start, end, version }) => {
        if (version !== document.version) return;
        this.update({ selection: { start, end } });
        for (const editor of editorsOf(document)) {
          editor.selection = new vscode.Selection(
            document.positionAt(start),
            document.positionAt(end),
          );
          editor.revealRange(
            editor.selection,
            vscode.TextEditorRevealType.InCenterIfOutsideViewport,
          );
        }
      }),
      exportSvg: action(exportSvg, ({ svg }) => saveSvg(document.uri, svg)),
      exportPage: action(nothing, async () => {
        const { picture, choices } = this.state;
        await savePage(context, document, {
          name: nameOf(document.uri),
          text: document.getText(),
          picture: picture!,
          choices,
        });
      }),
      debug: action(nothing, () =>
        vscode.commands.executeCommand('stepwise.debugOnInput', document.uri),
      ),
    };
  }
}

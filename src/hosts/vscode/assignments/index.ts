// The workspace's assignments, and what an input in one gets: errors, hovers, the reference's answer and a picture.
import path from 'node:path';
import * as v from 'valibot';
import * as vscode from 'vscode';
import type { Caller } from '../../../base/rpc/connection';
import { decode } from '../../../base/text/source';
import { shortened } from '../../../base/text/words';
import { UserError } from '../../../base/user-error';
import { Cancelled } from '../../../base/work';
import { guessesIn } from '../../../format/draft';
import { assignmentAround, formatFilesIn, MARKER_FILES } from '../../../judge/assignment/folder';
import type { FormatApi } from '../../../language/format-api';
import { showInputPicture } from '../desktop/input-pictures';
import type { JudgeApi } from '../desktop/judge-worker';
import { blobOf, openDocumentAt } from '../documents';
import { nameOf } from '../languages';
import { showFailure, unlessCancelled, withProgress } from '../notifications';
import {
  afterTyping,
  diagnosticOf,
  FORMAT_LANGUAGE,
  lensOf,
  rangeIn,
  registerFormats,
} from './formats';

/** A document gets it only inside an assignment's folder, as other tools' files end in .in too. */
export const INPUT_LANGUAGE = 'stepwise.input';
const MAX_ASSIGNMENTS = 200;
const USUAL_FOLDERS = [
  '',
  'data/sample',
  'data/secret',
  'sample',
  'secret',
  'tests',
  'in',
  'wrong',
];
const LONGEST_LENS = 80;
const STATE_KEY = 'assignments';
const StateSchema = v.object({
  version: v.literal(1),
  /** The folders whose reference the user has asked to run. */
  allowed: v.array(v.string()),
  /** By the path of a program outside any assignment: the one that it is for. */
  bound: v.record(v.string(), v.string()),
});
type State = v.InferOutput<typeof StateSchema>;

export class Assignments {
  private readonly marks = vscode.languages.createDiagnosticCollection('stepwise-format');
  private readonly lensesChanged = new vscode.EventEmitter<void>();
  /** By address: the folder that an unsaved input is for. */
  private readonly untitled = new Map<string, string>();
  private readonly menuFolders = new Set<string>();
  private readonly check = afterTyping((document) => this.checkNow(document));

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly formats: Caller<FormatApi>,
    private readonly judge: Caller<JudgeApi>,
  ) {}

  register(): vscode.Disposable {
    const { workspace, languages } = vscode;
    const watcher = workspace.createFileSystemWatcher(
      `**/{${MARKER_FILES.join()},*.ctd,reference.*}`,
    );
    const refresh = (): void => void this.refresh().catch(showFailure);
    refresh();
    return vscode.Disposable.from(
      this.marks,
      watcher,
      ...[watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete].map((on) => on(refresh)),
      registerFormats(this.formats, this.marks),
      workspace.onDidGrantWorkspaceTrust(() => this.lensesChanged.fire()),
      workspace.onDidOpenTextDocument((document) => void this.adopt(document).catch(showFailure)),
      workspace.onDidCloseTextDocument(({ uri }) => this.marks.delete(uri)),
      workspace.onDidChangeTextDocument(({ document }) =>
        (document.languageId === FORMAT_LANGUAGE ? workspace.textDocuments : [document]).forEach(
          this.check,
        ),
      ),
      languages.registerHoverProvider(INPUT_LANGUAGE, {
        provideHover: (document, position) => this.hover(document, position),
      }),
      languages.registerCodeLensProvider(INPUT_LANGUAGE, {
        onDidChangeCodeLenses: this.lensesChanged.event,
        provideCodeLenses: (document) =>
          workspace.getConfiguration('stepwise', document).get('codeLens.enabled')
            ? [
                Object.assign(new vscode.CodeLens(new vscode.Range(0, 0, 0, 0)), { document }),
                lensOf('Run my program', 'runOnInput', document.uri),
                lensOf('Debug', 'debugOnInput', document.uri),
              ]
            : [],
        resolveCodeLens: async (
          { document }: vscode.CodeLens & { document?: vscode.TextDocument },
          token,
        ) => lensOf(await this.answerInBrief(document!, token), 'solve', document!.uri),
      }),
    );
  }

  /** The assignment that a document is an input of, if any. */
  ofInput({ uri, languageId }: vscode.TextDocument): string | undefined {
    if (uri.scheme === 'untitled')
      return languageId === INPUT_LANGUAGE ? this.untitled.get(`${uri}`) : undefined;
    const isInput =
      languageId === INPUT_LANGUAGE ||
      (languageId === 'plaintext' &&
        /^(?!Makefile|MANIFEST)[^]*\.in$|^input\d+\.txt$/i.test(nameOf(uri)));
    return uri.scheme === 'file' && isInput ? assignmentAround(uri.fsPath) : undefined;
  }

  ofProgram({ fsPath }: vscode.Uri): string | undefined {
    return this.state.bound[fsPath] ?? assignmentAround(fsPath);
  }

  get boundPrograms(): vscode.Uri[] {
    return Object.keys(this.state.bound).map(vscode.Uri.file);
  }

  /** With no folder, it forgets every program's assignment. */
  async bind(binding?: { program: vscode.Uri; folder: string }): Promise<void> {
    await this.update({
      bound: binding ? { ...this.state.bound, [binding.program.fsPath]: binding.folder } : {},
    });
    await this.refresh();
  }

  /** The user has asked for something that runs the assignment's programs, so from now on a lens may too. */
  async allow(folder: string): Promise<void> {
    if (this.state.allowed.includes(folder)) return;
    await this.update({ allowed: [...this.state.allowed, folder] });
    this.lensesChanged.fire();
  }

  async newInput(folder: string, content: string): Promise<vscode.TextDocument> {
    const document = await vscode.workspace.openTextDocument({ language: INPUT_LANGUAGE, content });
    this.untitled.set(`${document.uri}`, folder);
    this.lensesChanged.fire();
    return document;
  }

  /** "Solve this input". The picture needs no program, so it opens in Restricted Mode too. */
  async solve(document: vscode.TextDocument, folder: string): Promise<void> {
    await showInputPicture(this.context, document, folder);
    if (!vscode.workspace.isTrusted) return;
    await this.allow(folder);
    const { version } = document;
    const answer = await this.answerTo(folder, await blobOf(document));
    if (answer !== undefined && document.version === version)
      await showInputPicture(this.context, document, folder, { answer });
  }

  /** The reference's output, however long it takes. Undefined if there is no reference, or the input is not valid. */
  async answerTo(folder: string, input: Blob | string): Promise<string | undefined> {
    const answer = await withProgress('Running the reference', ({ signal }) =>
      this.judge.call('answer', { folder, input: new Blob([input]), isPatient: true }, { signal }),
    );
    return 'text' in answer ? answer.text : undefined;
  }

  async refresh(): Promise<void> {
    this.menuFolders.clear();
    await this.offerMenusIn(
      (await findAssignments()).flatMap((folder) =>
        USUAL_FOLDERS.map((inner) => path.join(folder, inner)),
      ),
    );
    await vscode.commands.executeCommand(
      'setContext',
      'stepwise.boundPrograms',
      Object.keys(this.state.bound),
    );
    await Promise.all(vscode.workspace.textDocuments.map((document) => this.adopt(document)));
    this.lensesChanged.fire();
  }

  private get state(): State {
    const stored = v.safeParse(StateSchema, this.context.workspaceState.get(STATE_KEY));
    return stored.success ? stored.output : { version: 1, allowed: [], bound: {} };
  }

  private update(change: Partial<State>): Thenable<void> {
    return this.context.workspaceState.update(STATE_KEY, { ...this.state, ...change });
  }

  private offerMenusIn(folders: readonly string[]): Thenable<unknown> {
    for (const folder of folders) this.menuFolders.add(folder);
    return vscode.commands.executeCommand('setContext', 'stepwise.assignmentFolders', [
      ...this.menuFolders,
    ]);
  }

  private async adopt(document: vscode.TextDocument): Promise<void> {
    const { scheme, fsPath } = document.uri;
    // The watcher can miss the files of a folder that is copied in whole.
    if (scheme === 'file' && assignmentAround(fsPath))
      await this.offerMenusIn([path.dirname(fsPath)]);
    if (document.languageId !== INPUT_LANGUAGE && this.ofInput(document))
      await vscode.languages.setTextDocumentLanguage(document, INPUT_LANGUAGE);
    else this.check(document);
  }

  /** As the user sees them, with their unsaved edits. */
  private async formatsOf(document: vscode.TextDocument): Promise<string[]> {
    const folder = this.ofInput(document);
    if (!folder) return [];
    const files = formatFilesIn(folder).map(vscode.Uri.file);
    return Promise.all(
      files.map(async (file) => {
        const source =
          openDocumentAt(file)?.getText() ?? decode(await vscode.workspace.fs.readFile(file));
        return source.includes('{{')
          ? this.judge.call('sourceIn', { folder, file: file.fsPath })
          : source;
      }),
    );
  }

  private async checkNow(document: vscode.TextDocument): Promise<void> {
    if (document.languageId !== INPUT_LANGUAGE) return;
    const { version } = document;
    const sources = await this.formatsOf(document);
    const error = await unlessCancelled(
      blobOf(document).then((input) => this.formats.call('checkInput', { sources, input })),
    );
    if (document.version !== version || document.isClosed || !this.ofInput(document)) return;
    // It may as well be the guess that is wrong.
    const severity =
      vscode.DiagnosticSeverity[
        sources.some((source) => guessesIn(source).length > 0) ? 'Warning' : 'Error'
      ];
    this.marks.set(document.uri, error ? [diagnosticOf(document, error, severity)] : []);
  }

  private async hover(
    document: vscode.TextDocument,
    position: vscode.Position,
  ): Promise<vscode.Hover | undefined> {
    const [source] = await this.formatsOf(document);
    if (source === undefined) return undefined;
    const offset = document.offsetAt(position);
    const value = await unlessCancelled(
      blobOf(document).then((input) =>
        this.formats.call('describeValue', { source, input, offset }),
      ),
    );
    return (
      value &&
      new vscode.Hover(
        new vscode.MarkdownString().appendCodeblock(value.message.replaceAll('`', "'"), 'text'),
        rangeIn(document, value),
      )
    );
  }

  private async answerInBrief(
    document: vscode.TextDocument,
    token: vscode.CancellationToken,
  ): Promise<string> {
    const folder = this.ofInput(document);
    if (!folder || !vscode.workspace.isTrusted) return 'Show the picture';
    if (!this.state.allowed.includes(folder)) return 'Solve this input with the reference';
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

/** The folders of the workspace's assignments. */
export async function findAssignments(): Promise<string[]> {
  const markers = await vscode.workspace.findFiles(
    `**/{${MARKER_FILES.join()}}`,
    '**/node_modules/**',
    MAX_ASSIGNMENTS,
  );
  return [
    ...new Set(
      markers.filter(({ scheme }) => scheme === 'file').map(({ fsPath }) => path.dirname(fsPath)),
    ),
  ].sort();
}

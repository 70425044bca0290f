// The workspace's assignments, and the errors and hovers of an input in one.
import path from 'node:path';
import * as v from 'valibot';
import * as vscode from 'vscode';
import type { Caller } from '../../../base/rpc/connection';
import { decode } from '../../../base/text/source';
import { guessesIn } from '../../../format/guesses';
import { assignmentAround, formatFilesIn, MARKER_FILES } from '../../../judge/assignment/folder';
import type { FormatApi } from '../../../language/format-api';
import type { JudgeApi } from '../desktop/judge-worker';
import { blobOf, openDocumentAt } from '../documents';
import { nameOf } from '../languages';
import { command, showFailure, unlessCancelled, withProgress } from '../notifications';
import { afterTyping, diagnosticOf, FORMAT_LANGUAGE, rangeIn, registerFormats } from './formats';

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
const INPUT_NAME = /^(?!Makefile|MANIFEST)[^]*\.in$|^input\d+\.txt$/i;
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
  private readonly changed = new vscode.EventEmitter<void>();
  /** An assignment has come or gone, its files have changed, or its programs may now run. */
  readonly onDidChange = this.changed.event;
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
      `**/{${MARKER_FILES.join()},*.ctd,reference.*,brute.*}`,
    );
    const refresh = (): void => void this.refresh().catch(showFailure);
    refresh();
    return vscode.Disposable.from(
      this.marks,
      watcher,
      ...[watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete].map((on) => on(refresh)),
      registerFormats(this.formats, this.marks),
      command('answerQuestion', (answer: Parameters<JudgeApi['answerQuestion']>[0]) =>
        this.judge.call('answerQuestion', answer),
      ),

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
    );
  }

  /** The assignment that a document is an input of, if any. */
  ofInput({ uri, languageId }: vscode.TextDocument): string | undefined {
    const isInput =
      languageId === INPUT_LANGUAGE || (languageId === 'plaintext' && INPUT_NAME.test(nameOf(uri)));
    // An unsaved input that Stepwise made has the path at which it would be saved.
    const hasPath = ['file', 'untitled'].includes(uri.scheme) && path.isAbsolute(uri.fsPath);
    return hasPath && isInput ? assignmentAround(uri.fsPath) : undefined;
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
    if (this.isAllowed(folder)) return;
    await this.update({ allowed: [...this.state.allowed, folder] });
    this.changed.fire();
  }

  isAllowed(folder: string): boolean {
    return this.state.allowed.includes(folder);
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
    await Promise.all(vscode.workspace.textDocuments.map((document) => this.adopt(document)));
    this.changed.fire();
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

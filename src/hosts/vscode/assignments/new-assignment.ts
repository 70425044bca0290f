// "New assignment": from a pasted handout, a folder of tests, or the Competitive Companion browser extension.
import { existsSync } from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import type { Caller } from '../../../base/rpc/connection';
import { counted, listed, quoted } from '../../../base/text/words';
import { UserError } from '../../../base/user-error';
import { Cancelled } from '../../../base/work';
import { receiveProblems } from '../../../judge/assignment/companion';
import { FORMAT_FILE } from '../../../judge/assignment/folder';
import { filesOf, writeAll } from '../../../judge/assignment/new-folder';
import type { JudgeApi } from '../desktop/judge-worker';
import { discard } from '../documents';
import { nameOf } from '../languages';
import { lensAt } from '../lenses';
import { command, offer, showFailure, showInfo, withProgress } from '../notifications';
import { Assignments } from '.';

const TEMPLATE = `Paste the whole handout here, with its samples. Or paste each sample under these headings.

Input


Output

`;
const FOLDER_NAME = /^[\p{L}\d_][\p{L}\d_. -]{0,79}(?<![. ])$/u;
const NEXT_STEP =
  'Put your program in the folder, and a brute force as reference.py (or .cpp, .java), and press the beaker.';

const execute = vscode.commands.executeCommand;

export function registerNewAssignment(
  assignments: Assignments,
  judge: Caller<JudgeApi>,
): vscode.Disposable {
  return new NewAssignments(assignments, judge).register();
}

class NewAssignments {
  /** The tabs that wait for a handout, each with the program that it is for, if any. */
  private readonly pasting = new WeakMap<vscode.TextDocument, vscode.Uri | undefined>();
  /** By the path of a brute force that is not saved yet: the program to test once it is. */
  private readonly waiting = new Map<string, vscode.Uri>();
  private readonly lensesChanged = new vscode.EventEmitter<void>();

  constructor(
    private readonly assignments: Assignments,
    private readonly judge: Caller<JudgeApi>,
  ) {}

  register(): vscode.Disposable {
    const { languages, workspace } = vscode;
    return vscode.Disposable.from(
      command('newAssignment', () => this.start()),
      command('pasteHandout', (program: vscode.Uri) => this.paste(program)),
      command('makeAssignment', async (uri: vscode.Uri) =>
        this.fromPasted(await workspace.openTextDocument(uri)),
      ),
      command('addReference', (folder: string, program: vscode.Uri) =>
        this.addReference(folder, program),
      ),
      workspace.onDidChangeTextDocument((event) => void this.onChange(event).catch(showFailure)),
      workspace.onDidSaveTextDocument(({ uri }) => {
        const program = this.waiting.get(uri.fsPath);
        if (this.waiting.delete(uri.fsPath)) void execute('stepwise.testProgram', program);
      }),
      languages.registerCodeLensProvider(
        { scheme: 'untitled' },
        {
          onDidChangeCodeLenses: this.lensesChanged.event,
          provideCodeLenses: (document) =>
            this.pasting.has(document)
              ? [
                  lensAt(
                    0,
                    'Make the assignment from these samples',
                    'makeAssignment',
                    document.uri,
                  ),
                ]
              : [],
        },
      ),
    );
  }

  private async start(): Promise<void> {
    const ways = [
      {
        label: 'Paste the samples',
        detail: 'Or the whole handout, which gives the bounds too',
        run: () => this.paste(),
      },
      {
        label: 'Use a folder of tests',
        detail: 'Inputs with their answers, such as 1.in and 1.ans',
        run: () => this.fromFolder(),
      },
      {
        label: 'Receive it from Competitive Companion',
        detail: "Then press the browser extension's green plus on the problem's page",
        run: () => this.fromBrowser(),
      },
    ];
    const placeHolder = 'Where do the samples come from?';
    await (await vscode.window.showQuickPick(ways, { placeHolder }))?.run();
  }

  private async paste(program?: vscode.Uri): Promise<void> {
    if (!program) workspaceFolder();
    const document = await vscode.workspace.openTextDocument({
      language: 'plaintext',
      content: TEMPLATE,
    });
    this.pasting.set(document, program);
    await vscode.window.showTextDocument(document, { selection: new vscode.Range(3, 0, 3, 0) });
    this.lensesChanged.fire();
  }

  /** A whole handout replaces the template. For a program, nothing more need be asked. */
  private async onChange({
    document,
    contentChanges,
  }: vscode.TextDocumentChangeEvent): Promise<void> {
    const pasted = contentChanges.at(0)?.text ?? '';
    if (!this.pasting.get(document) || !pasted.includes('\n')) return;
    if (await this.judge.call('isHandout', pasted)) await this.fromPasted(document);
  }

  private async fromPasted(document: vscode.TextDocument): Promise<void> {
    const program = this.pasting.get(document);
    const text = await this.handoutIn(document.getText());
    const folder = program ? folderFor(program) : await askForFolder('assignment');
    const { handout, samples, remarks } = await this.judge.call('fromHandout', { folder, text });
    this.pasting.delete(document);
    await discard(document);
    await this.assignments.refresh();
    await show(path.join(folder, handout), vscode.ViewColumn.One);
    await show(path.join(folder, FORMAT_FILE), vscode.ViewColumn.Two);
    const taken = samples.map(({ input, output = '' }) => [input, output].map(inBrief).join(' → '));
    const summary = `Took ${counted(samples.length, 'sample')}: ${listed(taken, 'and', 3)}.`;
    announce(folder, [summary, ...remarks, ...(program ? [] : [NEXT_STEP])].join(' '));
    if (!program) return;
    await this.assignments.bind({ program, folder });
    await execute('stepwise.testProgram', program);
  }

  /** Without the template, if a handout with headings of its own was pasted into it. */
  private async handoutIn(typed: string): Promise<string> {
    const text = typed
      .replaceAll('\r\n', '\n')
      .replace(TEMPLATE.slice(0, TEMPLATE.indexOf('Input\n')), '');
    const inner = text.replace(/^Input\n([^]*)\nOutput\s*$/, '$1');
    return (await this.judge.call('isHandout', inner)) ? inner : text;
  }

  /** The file is made only when it is saved, as an empty reference would fail every test. */
  private async addReference(folder: string, program: vscode.Uri): Promise<void> {
    const file = vscode.Uri.file(path.join(folder, `brute${path.extname(program.fsPath)}`));
    this.waiting.set(file.fsPath, program);
    await vscode.window.showTextDocument(file.with({ scheme: 'untitled' }), {
      viewColumn: vscode.ViewColumn.One,
    });
    showInfo(
      `Write a simple program that is surely right, however slow. Saving it tests ${nameOf(program)} again.`,
    );
  }

  private async fromFolder(): Promise<void> {
    const wanted = 'Use these tests';
    const [folder] =
      (await vscode.window.showOpenDialog({
        title: wanted,
        openLabel: wanted,
        canSelectFolders: true,
        canSelectFiles: false,
      })) ?? [];
    if (folder) await this.draft(folder.fsPath);
  }

  private async fromBrowser(): Promise<void> {
    workspaceFolder();
    const { problems, refusals } = await withProgress(
      "Waiting for Competitive Companion: press its green plus on the problem's page",
      ({ signal }) => receiveProblems(signal),
    );
    refusals.forEach(showInfo);
    for (const { title, samples, settings } of problems) {
      const words = title.toLowerCase().match(/[a-z\d]+/g);
      const folder = await askForFolder(words?.join('-').slice(0, 40) ?? 'assignment');
      writeAll(folder, filesOf(samples, settings));
      await this.draft(folder);
    }
  }

  private async draft(folder: string): Promise<void> {
    const file = await this.judge.call('draft', folder);
    await this.assignments.refresh();
    await show(file);
    announce(folder, `Correct its guesses from the handout. ${NEXT_STEP}`);
  }
}

async function show(file: string, viewColumn?: vscode.ViewColumn): Promise<void> {
  await vscode.window.showTextDocument(vscode.Uri.file(file), {
    preview: false,
    viewColumn,
    preserveFocus: viewColumn === vscode.ViewColumn.Two,
  });
}

function announce(folder: string, more: string): void {
  offer('good', `Drafted the format of ${path.basename(folder)}. ${more}`, {
    'Show the folder': () =>
      execute('revealInExplorer', vscode.Uri.file(path.join(folder, FORMAT_FILE))),
  });
}

function inBrief(text: string): string {
  return quoted(text.trimEnd().replaceAll('\n', ' ⏎ '));
}

/** Beside the program, so that other programs there are not taken to be for this assignment. */
function folderFor({ fsPath }: vscode.Uri): string {
  const { dir, name } = path.parse(fsPath);
  for (let number = 1; ; number++) {
    const folder = path.join(dir, `${name}-assignment${number > 1 ? number : ''}`);
    if (!existsSync(folder)) return folder;
  }
}

function workspaceFolder(): string {
  const uri = vscode.workspace.workspaceFolders?.[0]?.uri;
  if (uri?.scheme !== 'file')
    throw new UserError('Open a folder first. The assignment is made inside it.');
  return uri.fsPath;
}

async function askForFolder(value: string): Promise<string> {
  const root = workspaceFolder();
  const name = await vscode.window.showInputBox({
    value,
    prompt: "The name of the assignment's new folder",
    ignoreFocusOut: true,
    validateInput(typed) {
      if (!FOLDER_NAME.test(typed)) return 'Use letters, digits, spaces and dashes.';
      return existsSync(path.join(root, typed)) ? 'That name is taken.' : undefined;
    },
  });
  if (name === undefined) throw new Cancelled();
  return path.join(root, name);
}

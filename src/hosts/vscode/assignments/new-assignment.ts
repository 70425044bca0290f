// "New assignment": from pasted samples, a folder of tests, or the Competitive Companion browser extension.
import { existsSync } from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import type { Caller } from '../../../base/rpc/connection';
import { UserError } from '../../../base/user-error';
import { Cancelled } from '../../../base/work';
import { receiveProblems } from '../../../judge/assignment/companion';
import { FORMAT_FILE } from '../../../judge/assignment/folder';
import { filesOf, writeAll } from '../../../judge/assignment/new-folder';
import type { JudgeApi } from '../desktop/judge-worker';
import { discard } from '../documents';
import { lensAt } from '../lenses';
import { command, offer, showInfo, withProgress } from '../notifications';
import { Assignments } from '.';

const TEMPLATE = `Paste each sample under these headings, or paste the handout's samples with their own headings.

Input


Output

`;
const FOLDER_NAME = /^[\p{L}\d_][\p{L}\d_. -]{0,79}(?<![. ])$/u;

export function registerNewAssignment(
  assignments: Assignments,
  judge: Caller<JudgeApi>,
): vscode.Disposable {
  const pasting = new WeakSet<vscode.TextDocument>();
  const lensesChanged = new vscode.EventEmitter<void>();

  async function start(): Promise<void> {
    const ways = [
      { label: 'Paste the samples', detail: 'From the handout', run: paste },
      {
        label: 'Use a folder of tests',
        detail: 'Inputs with their answers, such as 1.in and 1.ans',
        run: fromFolder,
      },
      {
        label: 'Receive it from Competitive Companion',
        detail: "Then press the browser extension's green plus on the problem's page",
        run: fromBrowser,
      },
    ];
    await (
      await vscode.window.showQuickPick(ways, { placeHolder: 'Where do the samples come from?' })
    )?.run();
  }

  async function paste(): Promise<void> {
    workspaceFolder();
    const document = await vscode.workspace.openTextDocument({
      language: 'plaintext',
      content: TEMPLATE,
    });
    pasting.add(document);
    await vscode.window.showTextDocument(document, { selection: new vscode.Range(3, 0, 3, 0) });
    lensesChanged.fire();
  }

  async function fromPasted(uri: vscode.Uri): Promise<void> {
    const document = await vscode.workspace.openTextDocument(uri);
    const folder = await askForFolder('assignment');
    await judge.call('fromHandout', { folder, text: document.getText() });
    await discard(document);
    await show(path.join(folder, FORMAT_FILE));
  }

  async function fromFolder(): Promise<void> {
    const wanted = 'Use these tests';
    const [folder] =
      (await vscode.window.showOpenDialog({
        title: wanted,
        openLabel: wanted,
        canSelectFolders: true,
        canSelectFiles: false,
      })) ?? [];
    if (folder) await draft(folder.fsPath);
  }

  async function fromBrowser(): Promise<void> {
    workspaceFolder();
    const { problems, refusals } = await withProgress(
      "Waiting for Competitive Companion: press its green plus on the problem's page",
      ({ signal }) => receiveProblems(signal),
    );
    refusals.forEach(showInfo);
    for (const { title, samples, settings } of problems) {
      const folder = await askForFolder(
        title
          .toLowerCase()
          .match(/[a-z\d]+/g)
          ?.join('-')
          .slice(0, 40) ?? 'assignment',
      );
      writeAll(folder, filesOf(samples, settings));
      await draft(folder);
    }
  }

  async function draft(folder: string): Promise<void> {
    await show(await judge.call('draft', folder));
  }

  async function show(file: string): Promise<void> {
    const folder = path.dirname(file);
    await assignments.refresh();
    await vscode.window.showTextDocument(vscode.Uri.file(file), { preview: false });
    offer(
      'good',
      `Drafted the format of ${path.basename(folder)}. Correct its guesses from the handout. ` +
        'Then put your program in the folder, and a brute force as reference.py (or .cpp, .java), and press the beaker.',
      {
        'Show the folder': () =>
          vscode.commands.executeCommand('revealInExplorer', vscode.Uri.file(file)),
      },
    );
  }

  return vscode.Disposable.from(
    command('newAssignment', start),
    command('makeAssignment', fromPasted),
    vscode.languages.registerCodeLensProvider(
      { scheme: 'untitled' },
      {
        onDidChangeCodeLenses: lensesChanged.event,
        provideCodeLenses: (document) =>
          pasting.has(document)
            ? [lensAt(0, 'Make the assignment from these samples', 'makeAssignment', document.uri)]
            : [],
      },
    ),
  );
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
    ...{ value, prompt: "The name of the assignment's new folder", ignoreFocusOut: true },
    validateInput: (typed) =>
      !FOLDER_NAME.test(typed)
        ? 'Use letters, digits, spaces and dashes.'
        : existsSync(path.join(root, typed))
          ? 'That name is taken.'
          : undefined,
  });
  if (name === undefined) throw new Cancelled();
  return path.join(root, name);
}

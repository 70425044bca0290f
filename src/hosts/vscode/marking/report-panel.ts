import { readFile } from 'node:fs/promises';
import path from 'node:path';
import * as vscode from 'vscode';
import { showFailure } from '../notifications';

/** What the report links to. */
const LINKED_FILE =
  /^(feedback|lecture|reference-faults|sources|suggested-tests)(\/[^./\\][^/\\]*)+$/;

/** Shows the report in the editor, as a remote window's files are out of a browser's reach. */
export async function showReport(
  out: string,
  report: string,
  explainMistake: (rank: number) => Promise<void>,
): Promise<vscode.Disposable> {
  const panel = await showPage(path.join(out, report), { enableScripts: true });
  panel.webview.onDidReceiveMessage((chosen: unknown) => {
    if (typeof chosen === 'number') explainMistake(chosen).catch(showFailure);
    if (typeof chosen === 'string' && LINKED_FILE.test(chosen))
      follow(path.join(out, chosen), chosen.startsWith('lecture/')).catch(showFailure);
  });
  return panel;
}

async function follow(file: string, isPlayed: boolean): Promise<void> {
  if (file.endsWith('.html')) return void (await showPage(file, { enableScripts: isPlayed }));
  const uri = vscode.Uri.file(file);
  await vscode.window.showTextDocument(uri);
  if (isPlayed) await vscode.commands.executeCommand('stepwise.solve', uri);
}

async function showPage(
  file: string,
  options: vscode.WebviewOptions = {},
): Promise<vscode.WebviewPanel> {
  const html = await readFile(file, 'utf8');
  const panel = vscode.window.createWebviewPanel(
    'stepwise.marks',
    path.basename(file),
    vscode.ViewColumn.Active,
    // The table keeps its order while the tutor reads one student's feedback.
    { ...options, localResourceRoots: [], enableFindWidget: true, retainContextWhenHidden: true },
  );
  panel.webview.html = html;
  return panel;
}

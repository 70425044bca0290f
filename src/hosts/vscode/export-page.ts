import * as vscode from 'vscode';
import { pageWith } from '../../viewer/session/web-page';
import { showInfo } from './feedback';
import { nameOf } from './languages';
import { saveText } from './save-dialog';
import type { Services } from './services';

/** Writes the input as it is now, saved or not, into the offline page. */
export async function exportPage({ context, inputs }: Services, uri?: vscode.Uri): Promise<void> {
  const { document, problem } = await inputs.snapshotFor(uri);
  const template = await vscode.workspace.fs.readFile(
    vscode.Uri.joinPath(context.extensionUri, 'dist', 'page.html'),
  );
  const name = document.isUntitled ? `input.${problem.id}` : nameOf(document.uri);
  const input = { name, problem: problem.id, text: document.getText() };
  const html = pageWith(new TextDecoder().decode(template), input);
  const request = {
    title: 'Export as web page',
    input: document.uri,
    ending: '.html',
    extension: '.html',
  };
  showInfo(
    `Exported ${name} to ${nameOf(await saveText(request, html))}. It opens in any browser, offline.`,
  );
}

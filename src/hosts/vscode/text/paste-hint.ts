import * as vscode from 'vscode';
import type { ProblemInfo } from '../../../problems/common/problem-info';
import type { Documents } from '../documents';
import { command } from '../feedback';
import { languageIdOf, problemOf } from '../languages';

/** The count, perhaps under a title. Most new tabs have none, and so never start the worker. */
const OPENS_WITH_A_COUNT = /^\s*\d+\s*$/m;
const LINES_LOOKED_AT = 10;

/** An offer, not a change of language: a pasted output can look like an input too. */
export function registerPasteHint(documents: Documents): vscode.Disposable {
  async function provideCodeLenses(document: vscode.TextDocument): Promise<vscode.CodeLens[]> {
    const top = document.getText(new vscode.Range(0, 0, LINES_LOOKED_AT, 0));
    const isOn = vscode.workspace.getConfiguration('stepwise', document).get('codeLens.enabled');
    if (!isOn || problemOf(document) || !OPENS_WITH_A_COUNT.test(top)) return [];
    return (await documents.problemsThatFit(document)).map(
      (problem) =>
        new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), {
          title: `Stepwise: solve as ${problem.title}`,
          command: 'stepwise.readAs',
          arguments: [document.uri, problem],
        }),
    );
  }

  return vscode.Disposable.from(
    vscode.languages.registerCodeLensProvider({ scheme: 'untitled' }, { provideCodeLenses }),
    command('readAs', async (uri: vscode.Uri, problem: ProblemInfo) => {
      const document = await vscode.workspace.openTextDocument(uri);
      await vscode.languages.setTextDocumentLanguage(document, languageIdOf(problem));
    }),
  );
}

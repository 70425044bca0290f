import * as vscode from 'vscode';
import { showFailure } from '../feedback';
import { infoOfFile } from '../../../problems/catalog';
import type { Preview } from './preview';

/**
 * Closes a plain panel with its text, or takes it along to the file that the text is saved as. VS
 * Code names no link between the two: it saves a file of the same words, then closes the text.
 */
export function followUntitled(preview: Preview): vscode.Disposable {
  const wordsOf = (document: vscode.TextDocument): string =>
    document.getText().replace(/\s+/g, ' ').trim();
  let savedAs: { file: vscode.TextDocument; language: string } | undefined;

  async function moveTo(file: vscode.TextDocument, language: string): Promise<void> {
    const needsLanguage = file.languageId !== language && !infoOfFile(file.uri.path);
    preview.moveTo(
      needsLanguage ? await vscode.languages.setTextDocumentLanguage(file, language) : file,
    );
  }

  return vscode.Disposable.from(
    vscode.workspace.onDidSaveTextDocument((file) => {
      const { document } = preview;
      if (!document.isUntitled || wordsOf(file) !== wordsOf(document)) return;
      savedAs = { file, language: document.languageId };
    }),
    vscode.workspace.onDidCloseTextDocument((closed) => {
      if (closed !== preview.document || !closed.isClosed) return;
      if (savedAs && !savedAs.file.isClosed)
        moveTo(savedAs.file, savedAs.language).catch(showFailure);
      else preview.panel.dispose();
      savedAs = undefined;
    }),
  );
}

import * as vscode from 'vscode';
import type { Range } from '../../../base/text/lines';
import { positionOf, rangeOf } from '../languages';
import type { DocumentSnapshot } from '../document-snapshot';

function editorsOf(document: vscode.TextDocument): vscode.TextEditor[] {
  return vscode.window.visibleTextEditors.filter((editor) => editor.document === document);
}

/** The case, from 0, that holds the cursor; undefined if the text is not on screen. */
export async function caseAtCursor(snapshot: DocumentSnapshot): Promise<number | undefined> {
  const { document } = snapshot;
  const active = vscode.window.activeTextEditor;
  const editor = active?.document === document ? active : editorsOf(document).at(0);
  return editor && snapshot.ask('indexAt', positionOf(editor.selection.active));
}

/** Takes the cursor to a case, unless it is there already. Focus stays where it is. */
export function moveCursorTo(document: vscode.TextDocument, target: Range): void {
  const range = rangeOf(target);
  for (const editor of editorsOf(document)) {
    if (range.contains(editor.selection.active)) continue;
    editor.selection = new vscode.Selection(range.start, range.start);
    editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
  }
}

export async function showText(document: vscode.TextDocument, selected?: Range): Promise<void> {
  await vscode.window.showTextDocument(document, {
    viewColumn: editorsOf(document).at(0)?.viewColumn ?? vscode.ViewColumn.Beside,
    selection: selected && rangeOf(selected),
  });
}

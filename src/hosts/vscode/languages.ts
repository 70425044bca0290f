// Converts between VS Code's languages, ranges and addresses, and Stepwise's own.
import * as vscode from 'vscode';
import type { Position, Range } from '../../base/text/lines';
import type { RangedEdit } from '../../language/document-analysis';
import { catalog } from '../../problems/catalog';
import type { ProblemInfo } from '../../problems/common/definition';

export function languageIdOf(problem: ProblemInfo): string {
  return `stepwise-${problem.id}`;
}

export const INPUTS: vscode.DocumentSelector = catalog.map(languageIdOf);

export function problemOf(document: vscode.TextDocument): ProblemInfo | undefined {
  return catalog.find((problem) => languageIdOf(problem) === document.languageId);
}

export function rangeOf({ from, to }: Range): vscode.Range {
  return new vscode.Range(from.line - 1, from.column - 1, to.line - 1, to.column - 1);
}

export function workspaceEditOf(
  uri: vscode.Uri,
  edits: readonly RangedEdit[],
): vscode.WorkspaceEdit {
  const workspaceEdit = new vscode.WorkspaceEdit();
  for (const edit of edits) workspaceEdit.replace(uri, rangeOf(edit), edit.text);
  return workspaceEdit;
}

export function positionOf({ line, character }: vscode.Position): Position {
  return { line: line + 1, column: character + 1 };
}

/** Names a document from one session to the next. A reload adds the remote's name to an untitled one that has a path. */
export function addressOf(uri: vscode.Uri): string {
  return `${uri.scheme === 'untitled' ? uri.with({ authority: '' }) : uri}`;
}

export function nameOf(uri: vscode.Uri): string {
  return uri.path.slice(uri.path.lastIndexOf('/') + 1);
}

/** The same folder and name, with another ending. */
export function siblingOf(uri: vscode.Uri, ending: string): vscode.Uri | undefined {
  if (uri.scheme !== 'untitled') return uri.with({ path: uri.path + ending });
  const folder = vscode.workspace.workspaceFolders?.[0];
  return folder && vscode.Uri.joinPath(folder.uri, nameOf(uri) + ending);
}

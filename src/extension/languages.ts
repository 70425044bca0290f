import * as vscode from 'vscode';
import type { Problem } from '../core/problem';
import type { Span } from '../core/text';
import { problems } from '../problems/registry';

export function languageOf(problem: Problem): string {
  return `stepwise-${problem.id}`;
}

export const INPUTS: vscode.DocumentSelector = problems.map(languageOf);

export function problemOf(document: vscode.TextDocument): Problem | undefined {
  return problems.find((problem) => languageOf(problem) === document.languageId);
}

export function rangeOf(document: vscode.TextDocument, { start, end }: Span): vscode.Range {
  return new vscode.Range(document.positionAt(start), document.positionAt(end));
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

import * as vscode from 'vscode';
import type { Warning } from '../../../judge/warning';

/** A program's warnings, in its source and in the Problems view, until it is edited or tested again. */
export class WarningMarks implements vscode.Disposable {
  private readonly marks = vscode.languages.createDiagnosticCollection('stepwise-judge');
  private readonly listener = vscode.workspace.onDidChangeTextDocument(
    ({ document, contentChanges }) => {
      if (contentChanges.length > 0 && this.marks.has(document.uri))
        this.marks.delete(document.uri);
    },
  );

  show(program: vscode.Uri, warnings: readonly Warning[]): void {
    this.marks.set(program, warnings.length > 0 ? warnings.map(diagnosticOf) : undefined);
  }

  dispose(): void {
    this.listener.dispose();
    this.marks.dispose();
  }
}

function diagnosticOf({ id, message, line }: Warning): vscode.Diagnostic {
  const row = Math.max(0, (line ?? 1) - 1);
  const range = new vscode.Range(row, 0, row, line === undefined ? 0 : Number.MAX_SAFE_INTEGER);
  const diagnostic = new vscode.Diagnostic(range, message, vscode.DiagnosticSeverity.Warning);
  return Object.assign(diagnostic, { source: 'Stepwise', code: id });
}

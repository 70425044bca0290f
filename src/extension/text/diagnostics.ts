import * as vscode from 'vscode';
import type { PlainDiagnostic } from '../../worker/snapshot';
import type { Documents } from '../documents';
import { showFailure, unlessCancelled } from '../feedback';
import { INPUTS, rangeOf } from '../languages';
import type { Snapshot } from '../snapshot';

const SEVERITIES = {
  error: vscode.DiagnosticSeverity.Error,
  warning: vscode.DiagnosticSeverity.Warning,
  note: vscode.DiagnosticSeverity.Information,
};

export function registerDiagnostics(documents: Documents): vscode.Disposable {
  const collection = vscode.languages.createDiagnosticCollection('stepwise');

  async function publish(document: vscode.TextDocument): Promise<void> {
    const snapshot = documents.snapshotOf(document);
    if (!snapshot) return collection.delete(document.uri);
    const summary = await unlessCancelled(snapshot.summary);
    if (!snapshot.isCurrent) return;
    collection.set(document.uri, summary?.diagnostics.map(diagnosticOf));
  }

  return vscode.Disposable.from(
    collection,
    documents.onDidChange((document) => publish(document).catch(showFailure)),
    vscode.languages.registerCodeActionsProvider(INPUTS, quickFixes(documents), {
      providedCodeActionKinds: [vscode.CodeActionKind.QuickFix],
    }),
  );
}

function diagnosticOf(found: PlainDiagnostic): vscode.Diagnostic {
  const { message, severity, code } = found;
  const diagnostic = new vscode.Diagnostic(rangeOf(found), message, SEVERITIES[severity]);
  return Object.assign(diagnostic, { source: 'Stepwise', code });
}

class QuickFix extends vscode.CodeAction {
  constructor(
    title: string,
    readonly snapshot: Snapshot,
    readonly place: { readonly diagnostic: number; readonly fix: number },
  ) {
    super(title, vscode.CodeActionKind.QuickFix);
  }
}

function quickFixes(documents: Documents): vscode.CodeActionProvider<QuickFix> {
  return {
    async provideCodeActions(document, range) {
      const snapshot = documents.snapshotOf(document);
      const summary = snapshot && (await unlessCancelled(snapshot.summary));
      return summary?.diagnostics.flatMap((found, diagnostic) => {
        const { start, end } = rangeOf(found);
        if (end.line < range.start.line || start.line > range.end.line) return [];
        return found.fixes.map((title, fix) =>
          Object.assign(new QuickFix(title, snapshot!, { diagnostic, fix }), {
            diagnostics: [diagnosticOf(found)],
            isPreferred: found.fixes.length === 1,
          }),
        );
      });
    },

    async resolveCodeAction(action) {
      const edits = await unlessCancelled(action.snapshot.ask('fix', action.place));
      action.edit = action.snapshot.workspaceEdit(edits ?? []);
      return action;
    },
  };
}

import * as vscode from 'vscode';
import type { PlainDiagnostic } from '../../../language/summary';
import type { Documents } from '../documents';
import { showFailure, unlessCancelled } from '../feedback';
import { INPUTS, rangeOf, workspaceEditOf } from '../languages';
import type { DocumentSnapshot } from '../document-snapshot';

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
    const [reading] = await Promise.allSettled([snapshot.summary]);
    if (!snapshot.isCurrent) return;
    if (reading.status === 'rejected') showFailure(reading.reason);
    const summary = reading.status === 'fulfilled' ? reading.value : undefined;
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
    readonly snapshot: DocumentSnapshot,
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
        return found.fixes.map(({ title, isPreferred }, fix) =>
          Object.assign(new QuickFix(title, snapshot!, { diagnostic, fix }), {
            diagnostics: [diagnosticOf(found)],
            isPreferred,
          }),
        );
      });
    },

    async resolveCodeAction(action) {
      const edits = await unlessCancelled(action.snapshot.ask('fix', action.place));
      action.edit = workspaceEditOf(action.snapshot.document.uri, edits ?? []);
      return action;
    },
  };
}

// Diagnostics in the Problems view: the parser's, with their quick fixes, and those of strict validation.
import * as vscode from 'vscode';
import { counted } from '../../base/text/words';
import { UserError } from '../../base/user-error';
import type { PlainDiagnostic } from '../../language/document-analysis';
import type { Documents, DocumentSnapshot } from './documents';
import { INPUTS, nameOf, rangeOf, workspaceEditOf } from './languages';
import { command, showFailure, showInfo, unlessCancelled, withProgress } from './notifications';
import type { Services } from './services';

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

function diagnosticOf(reported: PlainDiagnostic): vscode.Diagnostic {
  const { message, severity, code } = reported;
  const diagnostic = new vscode.Diagnostic(rangeOf(reported), message, SEVERITIES[severity]);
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
      return summary?.diagnostics.flatMap((reported, diagnostic) => {
        const { start, end } = rangeOf(reported);
        if (end.line < range.start.line || start.line > range.end.line) return [];
        return reported.fixes.map(({ title, isPreferred }, fix) =>
          Object.assign(new QuickFix(title, snapshot!, { diagnostic, fix }), {
            diagnostics: [diagnosticOf(reported)],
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

/** The editor hides byte-order marks and line ends, so this reads the saved bytes. */
export function registerStrictValidation({ documents, inputs }: Services): vscode.Disposable {
  const results = new StrictResults();

  async function validate(uri?: vscode.Uri): Promise<void> {
    const { document, problem } = await inputs.snapshotFor(uri);
    const name = nameOf(document.uri);
    if (document.isDirty || document.isUntitled) {
      throw new UserError(`Save ${name} first: strict validation checks the bytes of the file.`);
    }
    const bytes = await vscode.workspace.fs.readFile(document.uri);
    const violations = await withProgress(`Validating ${name}`, (options) =>
      documents.worker.call('validate', { problem: problem.id, bytes }, options),
    );

    results.set(
      document.uri,
      violations.map(({ message, code, ...range }) =>
        Object.assign(new vscode.Diagnostic(rangeOf(range), message), {
          source: 'Stepwise strict',
          code,
        }),
      ),
    );
    if (violations.length === 0) {
      return showInfo(`${name} keeps strictly to the assignment's format and bounds.`);
    }
    const [{ from, message }] = violations;
    const others =
      violations.length > 1 ? ` See Problems for ${counted(violations.length - 1, 'other')}.` : '';
    throw new UserError(`${name} is not strictly valid. Line ${from.line}: ${message}${others}`);
  }

  return vscode.Disposable.from(
    results,
    command('validate', validate),
    documents.onDidChange(({ uri }) => results.forget(uri)),
    vscode.workspace.onDidSaveTextDocument(({ uri }) => results.forget(uri)),
    vscode.workspace.onDidDeleteFiles(({ files }) => files.forEach((uri) => results.forget(uri))),
    vscode.workspace.onDidRenameFiles(({ files }) =>
      files.forEach(({ oldUri }) => results.forget(oldUri)),
    ),
  );
}

/** Strict diagnostics describe the bytes on disk, so they are cleared when their file is deleted. */
class StrictResults implements vscode.Disposable {
  private readonly collection = vscode.languages.createDiagnosticCollection('stepwise-strict');
  private readonly watchers = new Map<vscode.Uri, vscode.Disposable>();

  set(file: vscode.Uri, diagnostics: vscode.Diagnostic[]): void {
    this.forget(file);
    if (diagnostics.length === 0) return;
    this.collection.set(file, diagnostics);
    const siblings = new vscode.RelativePattern(vscode.Uri.joinPath(file, '..'), '*');
    const watcher = vscode.workspace.createFileSystemWatcher(siblings, true, true);
    watcher.onDidDelete((deleted) => this.forget(deleted));
    this.watchers.set(file, watcher);
  }

  /** Takes a file or a folder. */
  forget(gone: vscode.Uri): void {
    for (const [file, watcher] of this.watchers) {
      if (!`${file}/`.startsWith(`${gone}/`)) continue;
      watcher.dispose();
      this.watchers.delete(file);
      this.collection.delete(file);
    }
  }

  dispose(): void {
    vscode.Disposable.from(this.collection, ...this.watchers.values()).dispose();
  }
}

import * as vscode from 'vscode';
import { Refusal } from '../../core/refusal';
import { counted } from '../../core/text/words';
import type { Documents } from '../documents';
import { command, showInfo, withProgress } from '../feedback';
import { inputFor } from '../inputs';
import { nameOf, rangeOf } from '../languages';

/** The editor hides byte-order marks and line ends, so this reads the saved bytes. */
export function registerStrictValidation(documents: Documents): vscode.Disposable {
  const collection = vscode.languages.createDiagnosticCollection('stepwise-strict');

  async function validate(uri?: vscode.Uri): Promise<void> {
    const { document, problem } = await inputFor(documents, uri);
    const name = nameOf(document.uri);
    if (document.isDirty || document.isUntitled) {
      throw new Refusal(`Save ${name} first: strict validation checks the bytes of the file.`);
    }
    const bytes = await vscode.workspace.fs.readFile(document.uri);
    const violations = await withProgress(`Validating ${name}`, (options) =>
      documents.worker.call('validate', { problem: problem.id, bytes }, options),
    );

    const diagnostics = violations.map(({ message, code, ...place }) => {
      return Object.assign(new vscode.Diagnostic(rangeOf(place), message), {
        source: 'Stepwise strict',
        code,
      });
    });
    collection.set(document.uri, diagnostics);
    if (violations.length === 0) {
      return showInfo(`${name} keeps strictly to the assignment's format and bounds.`);
    }
    const [{ from, message }] = violations;
    const others =
      violations.length > 1 ? ` See Problems for ${counted(violations.length - 1, 'other')}.` : '';
    throw new Refusal(`${name} is not strictly valid. Line ${from.line}: ${message}${others}`);
  }

  return vscode.Disposable.from(
    collection,
    command('validate', validate),
    documents.onDidChange(({ uri }) => collection.delete(uri)),
    vscode.workspace.onDidSaveTextDocument(({ uri }) => collection.delete(uri)),
  );
}

import * as vscode from 'vscode';
import { Documents } from './documents';
import { command } from './feedback';
import { inputFor } from './inputs';
import { registerJudging } from './testing';
import { newInput } from './new-input';
import { OutputCommands } from './output';
import { caseAtCursor } from './preview/cursor';
import { Previews } from './preview/previews';
import { registerDiagnostics } from './text/diagnostics';
import { Lenses } from './text/lenses';
import { registerReadingAids } from './text/reading-aids';
import { registerStrictValidation } from './text/strict-validation';

/** Work that must be wound up, not just dropped, when the window closes. */
const stoppable: { stop(): Promise<void> }[] = [];

export function activate(context: vscode.ExtensionContext): void {
  const documents = new Documents(context.asAbsolutePath('dist/worker.js'));
  const previews = new Previews(documents, context.extensionUri);
  const output = new OutputCommands(documents);

  /** Cases count from 1 here; without one, the case at the cursor. */
  async function showCase(uri?: vscode.Uri, caseNumber?: unknown): Promise<void> {
    const snapshot = await inputFor(documents, uri);
    const isNamed =
      typeof caseNumber === 'number' && Number.isInteger(caseNumber) && caseNumber > 0;
    const caseIndex = isNamed ? caseNumber - 1 : await caseAtCursor(snapshot);
    await previews.show(snapshot.document.uri, { caseIndex });
  }

  context.subscriptions.push(
    previews.register(),
    output.register(),
    new Lenses(documents, previews).register(),
    registerDiagnostics(documents),
    registerReadingAids(documents),
    registerStrictValidation(documents),
    command('solve', (uri?: vscode.Uri) => showCase(uri)),
    command('showCase', showCase),
    command('newInput', (folder?: vscode.Uri) => newInput(previews, folder)),
  );
  stoppable.push({ stop: () => output.stop().finally(() => documents.dispose()) });
  stoppable.push(registerJudging({ context, documents, previews }));

  for (const document of vscode.workspace.textDocuments) documents.snapshotOf(document);
}

export async function deactivate(): Promise<void> {
  await Promise.allSettled(stoppable.splice(0).map((work) => work.stop()));
}

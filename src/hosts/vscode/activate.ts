// Starts the extension, on the desktop or in a browser.
import * as vscode from 'vscode';
import type { StartWorker } from '../../base/rpc/worker-client';
import { checkOutput, exportPage, generateInput, newInput } from './commands';
import { registerDiagnostics, registerStrictValidation } from './diagnostics';
import { Documents } from './documents';
import { Inputs } from './inputs';
import { Lenses, registerPasteHint } from './lenses';
import { command, log } from './notifications';
import { OutputCommands } from './output';
import { caseAtCursor } from './preview';
import { Previews } from './previews';
import { registerReadingAids } from './providers';
import type { Services } from './services';

/** Work that must be wound up, not just dropped, when the window closes. */
export interface Stoppable {
  stop(): Promise<void>;
}

/** What differs between the desktop and the web. */
export interface ExtensionPlatform {
  readonly startWorker: StartWorker;
  /** Whether the worker has the `DiskApi`. */
  readonly hasDisk: boolean;
  /** Registers the commands that run programs. */
  registerPrograms(services: Services): Stoppable[];
  /** Solves an input of an assignment on disk. Gives undefined for any other document. */
  solveInAssignment?(document: vscode.TextDocument): Promise<void> | undefined;
}

const stoppable: Stoppable[] = [];

export function activateOn(platform: ExtensionPlatform, context: vscode.ExtensionContext): void {
  const documents = new Documents(platform.startWorker);
  const previews = new Previews(documents, context.extensionUri);
  const inputs = new Inputs(documents, () => previews.activeDocument);
  const services: Services = { context, documents, previews, inputs, hasDisk: platform.hasDisk };
  const output = new OutputCommands(services);

  /** Cases count from 1 here; without one, the case at the cursor. */
  async function showCase(uri?: vscode.Uri, caseNumber?: unknown): Promise<void> {
    const snapshot = await inputs.snapshotFor(uri);
    const isNamed =
      typeof caseNumber === 'number' && Number.isInteger(caseNumber) && caseNumber > 0;
    const caseIndex = isNamed ? caseNumber - 1 : await caseAtCursor(snapshot);
    await previews.show(snapshot.document.uri, { caseIndex });
  }

  context.subscriptions.push(
    log,
    previews.register(),
    output.register(),
    new Lenses(services).register(),
    registerDiagnostics(documents),
    registerReadingAids(documents),
    registerPasteHint(documents),
    registerStrictValidation(services),
    command(
      'solve',
      async (uri?: vscode.Uri) =>
        platform.solveInAssignment?.(await inputs.documentFor(uri)) ?? showCase(uri),
    ),
    command('showCase', showCase),
    command('newInput', (folder?: vscode.Uri) => newInput(previews, folder)),
    command('exportPage', (uri?: vscode.Uri) => exportPage(services, uri)),
    command('generateInput', () => generateInput(documents)),
    command('checkOutput', (input?: vscode.Uri, printed?: unknown) =>
      checkOutput(services, input, printed),
    ),
  );
  stoppable.push({ stop: () => output.stop().finally(() => documents.dispose()) });
  stoppable.push(...platform.registerPrograms(services));

  for (const document of vscode.workspace.textDocuments) documents.snapshotOf(document);
}

export async function deactivate(): Promise<void> {
  await Promise.allSettled(stoppable.splice(0).map((work) => work.stop()));
}

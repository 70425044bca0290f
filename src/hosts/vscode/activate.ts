// Starts the extension, on the desktop or in a browser.
import * as vscode from 'vscode';
import type { StartWorker } from '../../base/rpc/worker-client';
import { BuiltInInputs } from './built-in-inputs';
import { checkOutput, exportPage, generateInput, newInput, showCase, solve } from './commands';
import { registerDiagnostics, registerStrictValidation } from './diagnostics';
import { Documents } from './documents';
import { FindingsStore } from './findings';
import { type InputKind, Inputs } from './inputs';
import { registerLenses, registerPasteHint } from './lenses';
import { command, log } from './notifications';
import { OutputCommands } from './output';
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
  /** Present where there can be assignments, which are folders on disk. */
  assignmentInputs?(documents: Documents): InputKind;
  /** Registers the commands that run programs. */
  registerPrograms(services: Services): Stoppable[];
}

const stoppable: Stoppable[] = [];

export function activateOn(platform: ExtensionPlatform, context: vscode.ExtensionContext): void {
  const documents = new Documents(platform.startWorker);
  const builtIn = new BuiltInInputs(documents, platform.hasDisk);
  const kinds = [builtIn, platform.assignmentInputs?.(documents) ?? []].flat();
  const inputs: Inputs = new Inputs(kinds, documents, () => previews.activeDocument);
  const findings = new FindingsStore(context.workspaceState);
  const previews = new Previews(inputs, findings, context.extensionUri);
  const services: Services = {
    context,
    documents,
    previews,
    inputs,
    findings,
    hasDisk: platform.hasDisk,
  };
  const output = new OutputCommands(services);

  context.subscriptions.push(
    log,
    previews.register(),
    output.register(),
    builtIn.register(),
    findings.register(),
    registerLenses(services),
    registerDiagnostics(documents),
    registerReadingAids(documents),
    registerPasteHint(services),
    registerStrictValidation(services),
    command('solve', (uri?: vscode.Uri) => solve(services, uri)),
    command(
      'showCase',
      async (uri?: vscode.Uri, number?: unknown) => void (await showCase(services, uri, number)),
    ),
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

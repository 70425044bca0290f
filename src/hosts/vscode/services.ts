import type * as vscode from 'vscode';
import type { Documents } from './documents';
import type { FindingsStore } from './findings';
import type { Inputs } from './inputs';
import type { Previews } from './previews';

/** What the extension's features share. */
export interface Services {
  readonly context: vscode.ExtensionContext;
  readonly documents: Documents;
  readonly inputs: Inputs;
  readonly previews: Previews;
  readonly findings: FindingsStore;
  /** False in a web worker, which can neither stream a file nor run a program. */
  readonly hasDisk: boolean;
}

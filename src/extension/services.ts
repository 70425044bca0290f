import type * as vscode from 'vscode';
import type { Documents } from './documents';
import type { Previews } from './preview/previews';

/** What the extension's features share. */
export interface Services {
  readonly context: vscode.ExtensionContext;
  readonly documents: Documents;
  readonly previews: Previews;
}

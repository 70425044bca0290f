import * as vscode from 'vscode';

let channel: vscode.LogOutputChannel | undefined;

/** The Stepwise channel of the Output view. It appears with the first bug. */
export const log = {
  bug(error: unknown): void {
    channel ??= vscode.window.createOutputChannel('Stepwise', { log: true });
    channel.error(error instanceof Error ? (error.stack ?? error.message) : String(error));
  },
  show: (): void => channel?.show(),
  dispose: (): void => channel?.dispose(),
};

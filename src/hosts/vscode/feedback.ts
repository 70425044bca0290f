import * as vscode from 'vscode';
import { UserError } from '../../base/user-error';
import { Cancelled, type Progress } from '../../base/work';
import type { CallOptions } from '../../base/rpc/api';
import { log } from './log';

/** Work that ends sooner than this shows no progress at all. */
const PATIENCE_MS = 500;

/** Keeps users' text from becoming a link in a notification, or an icon in a label. */
export function plain(text: string): string {
  return text.replace(/([\]$])\(/g, '$1\u200b(');
}

export function showInfo(message: string): void {
  void vscode.window.showInformationMessage(plain(message));
}

export function showFailure(error: unknown): void {
  if (error instanceof Cancelled) return;
  const message = plain(error instanceof Error ? error.message : String(error));
  if (error instanceof UserError) return void vscode.window.showWarningMessage(message);
  log.bug(error);
  void vscode.window
    .showErrorMessage(`Stepwise: ${message}`, 'Show log')
    .then((chosen) => chosen && log.show());
}

/** For providers: work overtaken by an edit has no result, and is no failure. */
export async function unlessCancelled<T>(work: Promise<T>): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof Cancelled) return undefined;
    throw error;
  }
}

/** Registers `stepwise.<name>`. The command tells the user of its own failures. */
export function command<Args extends unknown[]>(
  name: string,
  run: (...args: Args) => Promise<unknown>,
): vscode.Disposable {
  return vscode.commands.registerCommand(`stepwise.${name}`, (...args: Args) =>
    run(...args).catch(showFailure),
  );
}

/** Runs work, and shows its progress with a Cancel button once it has taken a while. */
export async function withProgress<T>(
  title: string,
  work: (options: Required<Omit<CallOptions, 'onEvent'>>) => Promise<T>,
): Promise<T> {
  const controller = new AbortController();
  let latest: Progress = {};
  let show = (report: Progress): void => void (latest = report);
  const result = work({ signal: controller.signal, onProgress: (report) => show(report) });

  const timer = setTimeout(() => {
    const location = vscode.ProgressLocation.Notification;
    void vscode.window.withProgress(
      { title: plain(title), location, cancellable: true },
      (bar, token) => {
        let shown = 0;
        show = ({ fraction, message }) => {
          const increment = fraction === undefined ? undefined : (fraction - shown) * 100;
          bar.report({ increment, message: message && plain(message) });
          shown = fraction ?? shown;
        };
        show(latest);
        token.onCancellationRequested(() => controller.abort());
        return Promise.allSettled([result]);
      },
    );
  }, PATIENCE_MS);
  return result.finally(() => clearTimeout(timer));
}

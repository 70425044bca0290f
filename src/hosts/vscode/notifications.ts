// Notifications, progress and the log.
import * as vscode from 'vscode';
import type { CallOptions } from '../../base/rpc/connection';
import { UserError } from '../../base/user-error';
import { Cancelled, type Progress } from '../../base/work';

/** Work that ends sooner than this shows no progress at all. */
const PROGRESS_DELAY_MS = 500;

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

/** Gives undefined for work that an edit overtook, which is no failure of a provider. */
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

interface Supervision extends Required<Omit<CallOptions, 'onEvent'>> {
  /** Moves the progress to the status bar, once there is a result that a notification would cover. */
  readonly toBackground: () => void;
}

/** Runs work, and shows its progress with a Cancel button once it has taken a while. */
export async function withProgress<T>(
  title: string,
  work: (options: Supervision) => Promise<T>,
): Promise<T> {
  const controller = new AbortController();
  let latest: Progress = {};
  let show = (report: Progress): void => void (latest = report);
  let end = (): void => clearTimeout(timer);
  const showAt = (location: vscode.ProgressLocation): void =>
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
        return new Promise<void>((resolve) => (end = resolve));
      },
    );

  const timer = setTimeout(() => showAt(vscode.ProgressLocation.Notification), PROGRESS_DELAY_MS);
  try {
    return await work({
      signal: controller.signal,
      onProgress: (report) => show(report),
      toBackground() {
        end();
        showAt(vscode.ProgressLocation.Window);
      },
    });
  } finally {
    end();
  }
}

/** Shows a verdict, with a button for each action. Nobody waits for the choice. */
export function offer(
  tone: 'good' | 'bad',
  message: string,
  actions: Record<string, (() => PromiseLike<unknown>) | undefined> = {},
): void {
  const { showInformationMessage, showWarningMessage } = vscode.window;
  const show = tone === 'good' ? showInformationMessage : showWarningMessage;
  const titles = Object.keys(actions).filter((title) => actions[title]);
  Promise.resolve(show(plain(message), ...titles))
    .then((title) => (title === undefined ? undefined : actions[title]?.()))
    .catch(showFailure);
}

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

import * as vscode from 'vscode';
import { plain, showFailure } from './feedback';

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

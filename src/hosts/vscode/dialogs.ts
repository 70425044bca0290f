// Asks the user which file to read, or where to save one.
import * as vscode from 'vscode';
import { UserError } from '../../base/user-error';
import { Cancelled } from '../../base/work';
import { nameOf, siblingOf } from './languages';
import { plain } from './notifications';

/**
 * Offers some likely files, and any other through a dialog. Throws `Cancelled` if none is picked.
 * macOS shows no title on a dialog, so its `button` must say what is wanted.
 */
export async function pickFile(
  { question, button }: { question: string; button: string },
  likely: readonly vscode.Uri[],
  near: vscode.Uri,
): Promise<vscode.Uri> {
  if (likely.length > 0) {
    const items = likely.map((uri) => ({
      label: plain(nameOf(uri)),
      description: plain(vscode.workspace.asRelativePath(uri)),
      uri,
    }));
    const browse = { label: 'Another file…', uri: undefined };
    const picked = await vscode.window.showQuickPick([...items, browse], { placeHolder: question });
    if (!picked) throw new Cancelled();
    if (picked.uri) return picked.uri;
  }
  const defaultUri = near.scheme === 'untitled' ? undefined : vscode.Uri.joinPath(near, '..');
  const [uri] =
    (await vscode.window.showOpenDialog({ title: question, openLabel: button, defaultUri })) ?? [];
  if (!uri) throw new Cancelled();
  return uri;
}

interface SaveRequest {
  /** The dialog's title and its button, as macOS shows no title. */
  readonly title: string;
  /** What it is made from, which it must not replace. */
  readonly input: vscode.Uri;
  /** Follows the input's name in the name that is offered. */
  readonly ending: string;
  /** Added to a name that lacks it, for a file that is of no use without. */
  readonly extension?: string;
}

/** Asks where to save, and makes the folder. Throws `Cancelled` if the user names no file. */
export async function askWhereToSave(request: SaveRequest): Promise<vscode.Uri> {
  const { title, input, ending, extension } = request;
  const named = await vscode.window.showSaveDialog({
    title,
    saveLabel: title,
    defaultUri: siblingOf(input, ending),
  });
  if (!named) throw new Cancelled();
  const isComplete = !extension || named.path.toLowerCase().endsWith(extension);
  const target = isComplete ? named : named.with({ path: named.path + extension });
  if (await isSameFile(target, input)) {
    throw new UserError(
      `${nameOf(target)} is the input itself, so nothing was saved. Choose another name.`,
    );
  }
  // The dialog asked only about the name as it was typed.
  if (!isComplete && (await statOf(target))) await confirmReplacing(target);
  await vscode.workspace.fs.createDirectory(vscode.Uri.joinPath(target, '..'));
  return target;
}

export async function saveText(request: SaveRequest, text: string): Promise<vscode.Uri> {
  const target = await askWhereToSave(request);
  await vscode.workspace.fs.writeFile(target, new TextEncoder().encode(text));
  return target;
}

/** Whether two addresses name one file, also by way of a link or of other letter case. */
async function isSameFile(one: vscode.Uri, other: vscode.Uri): Promise<boolean> {
  if (`${one}` === `${other}`) return true;
  const [a, b] = await Promise.all([statOf(one), statOf(other)]);
  // A virtual file system may give every file the time 0, and only its name then tells it apart.
  if (!a?.mtime && nameOf(one).toLowerCase() !== nameOf(other).toLowerCase()) return false;
  return a !== undefined && a.ctime === b?.ctime && a.mtime === b.mtime && a.size === b.size;
}

function statOf(uri: vscode.Uri): PromiseLike<vscode.FileStat | undefined> {
  return vscode.workspace.fs.stat(uri).then(undefined, () => undefined);
}

async function confirmReplacing(target: vscode.Uri): Promise<void> {
  const question = plain(`${nameOf(target)} already exists. Replace it?`);
  const answer = await vscode.window.showWarningMessage(question, { modal: true }, 'Replace');
  if (!answer) throw new Cancelled();
}

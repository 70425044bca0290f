import * as vscode from 'vscode';
import { Cancelled } from '../../base/work';
import { plain } from './feedback';
import { nameOf } from './languages';

/** Offers some likely files, and any other through a dialog. Throws `Cancelled` if none is picked. */
export async function pickFile(
  question: string,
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
  const [uri] = (await vscode.window.showOpenDialog({ title: question, defaultUri })) ?? [];
  if (!uri) throw new Cancelled();
  return uri;
}

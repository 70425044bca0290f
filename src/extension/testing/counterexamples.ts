import * as vscode from 'vscode';
import type { Attempt } from '../../core/judging/attempt';
import { unusedName } from '../../core/text/file-names';
import type { Counterexample, Outcome } from '../../judge/report';
import { judgingOf } from '../../problems/judging-registry';
import { languageIdOf, nameOf } from '../languages';
import type { Previews } from '../preview/previews';
import type { ProgramNode } from './test-tree';

type Judged = Pick<Outcome, 'verdict' | 'message' | 'caseIndex' | 'moves' | 'faultStep'>;

/** Opens an input's picture, with what `author` made of it beside the right answer. */
export function showAttempt(
  previews: Previews,
  input: vscode.Uri,
  author: vscode.Uri,
  { verdict, message, caseIndex, moves, faultStep }: Judged,
): Promise<void> {
  const attempt: Attempt = {
    author: nameOf(author),
    message: `${verdict[0].toUpperCase()}${verdict.slice(1)}. ${message}`,
    caseIndex,
    moves,
    faultStep,
  };
  return previews.show(input, { caseIndex, attempt });
}

/** Opens failing inputs. Only the latest stays open unsaved, so that they do not pile up. */
export class Counterexamples {
  private unsaved: { readonly document: vscode.TextDocument; readonly version: number } | undefined;

  constructor(private readonly previews: Previews) {}

  async open({ uri, task }: ProgramNode, { input, outcome }: Counterexample): Promise<void> {
    await this.discardUnsaved();
    const language = languageIdOf(judgingOf(task.problem).problem);
    const document = await vscode.workspace.openTextDocument({ language, content: input });
    await showAttempt(this.previews, document.uri, uri, outcome);
    this.unsaved = { document, version: document.version };
  }

  /** Beside the program, where it is one of its tests from now on. */
  async save({ uri, task, folder }: ProgramNode, found: Counterexample): Promise<void> {
    const taken = (await vscode.workspace.fs.readDirectory(folder)).map(([name]) => name);
    const file = vscode.Uri.joinPath(folder, unusedName(taken, 'counterexample', task.problem));
    await vscode.workspace.fs.writeFile(file, Buffer.from(found.input));
    await this.discardUnsaved();
    await showAttempt(this.previews, file, uri, found.outcome);
  }

  /** One that the user has edited is theirs, and stays. */
  private async discardUnsaved(): Promise<void> {
    const { document, version } = this.unsaved ?? {};
    this.unsaved = undefined;
    if (!document || document.isClosed || document.version !== version) return;

    // An untitled document closes without a question only when it is empty. VS Code keeps it a while
    // longer, so it also stops being an input, which would be reported as an empty one.
    const edit = new vscode.WorkspaceEdit();
    edit.delete(document.uri, new vscode.Range(0, 0, document.lineCount, 0));
    await vscode.workspace.applyEdit(edit);
    await vscode.languages.setTextDocumentLanguage(document, 'plaintext');
    const showsIt = ({ input, label }: vscode.Tab): boolean =>
      input instanceof vscode.TabInputText
        ? `${input.uri}` === `${document.uri}`
        : input instanceof vscode.TabInputWebview && label === nameOf(document.uri);
    const { tabGroups } = vscode.window;
    await tabGroups.close(tabGroups.all.flatMap(({ tabs }) => tabs).filter(showsIt));
  }
}

import * as vscode from 'vscode';
import { unusedName } from '../../../base/text/words';
import type { Counterexample, Outcome } from '../../../judge/report';
import { infoOf } from '../../../judge/task';
import type { Diagnosis } from '../../../problems/common/judging/diagnosis';
import { languageIdOf, nameOf } from '../languages';
import { type Previews, showAttempt } from '../previews';
import type { ProgramNode } from './program-node';

/** What one run of a program found. */
export interface Found {
  readonly node: ProgramNode;
  /** The value of `node.runs` then. */
  readonly run: number;
  readonly counterexample: Counterexample;
}

/** Opens an input's picture, with what a program made of it beside the right answer. */
export function showOutcome(
  previews: Previews,
  input: vscode.Uri,
  program: vscode.Uri,
  { verdict, message, caseIndex, moves, faultStep }: Outcome,
  diagnosis?: Diagnosis,
): Promise<void> {
  return showAttempt(previews, input, program, {
    verdict,
    message,
    caseIndex,
    moves,
    faultStep,
    diagnosis,
  });
}

export function newInput({ task }: ProgramNode, content: string): Thenable<vscode.TextDocument> {
  return vscode.workspace.openTextDocument({ language: languageIdOf(infoOf(task)), content });
}

/** Opens failing inputs. Only the latest stays open unsaved, so that they do not pile up. */
export class Counterexamples {
  private unsaved: { readonly document: vscode.TextDocument; readonly version: number } | undefined;
  private readonly documents = new WeakMap<
    Counterexample,
    { document: vscode.TextDocument; version: number }
  >();

  constructor(private readonly previews: Previews) {}

  async open(found: Found): Promise<void> {
    await this.discardUnsaved();
    const document = await newInput(found.node, found.counterexample.input);
    this.unsaved = { document, version: document.version };
    this.documents.set(found.counterexample, this.unsaved);
    await this.show(document.uri, found);
  }

  /** Beside the program, where it is one of its tests from now on. The user's edits go with it. */
  async save(found: Found): Promise<vscode.Uri> {
    const { node, counterexample } = found;
    const opened = this.documents.get(counterexample);
    const isOpen = opened !== undefined && isStillInput(opened.document);
    const edited =
      isOpen && opened.document.version !== opened.version ? opened.document : undefined;
    const taken = (await vscode.workspace.fs.readDirectory(node.folder)).map(([name]) => name);
    const file = vscode.Uri.joinPath(
      node.folder,
      unusedName(taken, 'counterexample', node.task.problem),
    );
    await vscode.workspace.fs.writeFile(
      file,
      Buffer.from(edited?.getText() ?? counterexample.input),
    );
    if (isOpen) await discard(opened.document);
    await (edited ? this.previews.show(file) : this.show(file, found));
    return file;
  }

  /** The verdict is shown only while it is that of the program's latest run. */
  private show(input: vscode.Uri, { node, run, counterexample }: Found): Promise<void> {
    if (run !== node.runs) return this.previews.show(input);
    return showOutcome(
      this.previews,
      input,
      node.uri,
      counterexample.outcome,
      counterexample.diagnosis,
    );
  }

  /** One that the user has edited is theirs, and stays. */
  private async discardUnsaved(): Promise<void> {
    const { document, version } = this.unsaved ?? {};
    this.unsaved = undefined;
    if (document && isStillInput(document) && document.version === version) await discard(document);
  }
}

function isStillInput(document: vscode.TextDocument): boolean {
  return !document.isClosed && document.languageId !== 'plaintext';
}

/**
 * An untitled document closes without a question only when it is empty. VS Code keeps it a while
 * longer, so it also stops being an input, which would be reported as an empty one.
 */
async function discard(document: vscode.TextDocument): Promise<void> {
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

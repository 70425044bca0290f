import * as vscode from 'vscode';
import { Refusal } from '../core/refusal';
import type { Problem } from '../core/problem';
import { problemOfFile, problems } from '../problems/registry';
import { Cancelled } from '../worker/channel/messages';
import type { Documents } from './documents';
import { languageIdOf, problemOf } from './languages';
import type { Snapshot } from './snapshot';

/** Throws `Cancelled` if the user picks none. */
export async function pickProblem(placeHolder: string): Promise<Problem> {
  const items = problems.map((problem) => ({
    label: problem.title,
    description: `.${problem.id}`,
    problem,
  }));
  const picked = await vscode.window.showQuickPick(items, {
    placeHolder,
    matchOnDescription: true,
  });
  if (!picked) throw new Cancelled();
  return picked.problem;
}

/** The input that a command is about: the one named, or the active text or picture. */
export async function inputFor(documents: Documents, uri?: vscode.Uri): Promise<Snapshot> {
  const target = uri instanceof vscode.Uri ? uri : activeUri();
  if (!target) throw new Refusal('Open an input first, or make one with "Stepwise: New input".');
  const snapshot = documents.insistOn(
    await asInput(await vscode.workspace.openTextDocument(target)),
  );
  if (!snapshot) throw new Cancelled();
  return snapshot;
}

/** Gives a document the language of its problem, and asks which that is if its name does not say. */
export async function asInput(document: vscode.TextDocument): Promise<vscode.TextDocument> {
  if (problemOf(document)) return document;
  const problem =
    problemOfFile(document.uri.path) ?? (await pickProblem('Which problem is this an input for?'));
  return vscode.languages.setTextDocumentLanguage(document, languageIdOf(problem));
}

function activeUri(): vscode.Uri | undefined {
  const { tabGroups, activeTextEditor, visibleTextEditors } = vscode.window;
  const input = tabGroups.activeTabGroup.activeTab?.input;
  if (input instanceof vscode.TabInputCustom) return input.uri;
  // From a page such as the walkthrough, the input meant is the one in view.
  const editor = activeTextEditor ?? visibleTextEditors.find(({ document }) => problemOf(document));
  return editor?.document.uri;
}

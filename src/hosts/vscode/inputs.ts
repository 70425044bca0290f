// Finds the input that a command is about, and the problem that it is for.
import * as vscode from 'vscode';
import { UserError } from '../../base/user-error';
import { Cancelled } from '../../base/work';
import { catalog, infoOfFile } from '../../problems/catalog';
import type { ProblemInfo } from '../../problems/common/definition';
import type { Documents, DocumentSnapshot } from './documents';
import { languageIdOf, problemOf } from './languages';

/** `likely` come first. Throws `Cancelled` if the user picks none. */
export async function pickProblem(
  placeHolder: string,
  likely: readonly ProblemInfo[] = [],
): Promise<ProblemInfo> {
  const items = [...new Set([...likely, ...catalog])].map((problem) => ({
    label: problem.title,
    description: `.${problem.id}${likely.includes(problem) ? ' · fits this text' : ''}`,
    problem,
  }));
  const picked = await vscode.window.showQuickPick(items, {
    placeHolder,
    matchOnDescription: true,
  });
  if (!picked) throw new Cancelled();
  return picked.problem;
}

/**
 * Gives a document the language of its problem. Where its name does not say, the user does, and is
 * asked again for as long as the text is plainly not what they said.
 */
export async function asInput(
  documents: Documents,
  document: vscode.TextDocument,
): Promise<vscode.TextDocument> {
  const current = problemOf(document);
  let problem = infoOfFile(document.uri.path);
  if (current && (problem || !(await isMisread(documents, document)))) return document;
  problem ??= await pickProblem(
    'Which problem is this an input for?',
    await documents.problemsThatFit(document),
  );
  if (problem === current) return document;
  return vscode.languages.setTextDocumentLanguage(document, languageIdOf(problem));
}

async function isMisread(documents: Documents, document: vscode.TextDocument): Promise<boolean> {
  const summary = await documents.retry(document)?.summary;
  if (!summary || summary.diagnostics.length === 0) return false;
  if (summary.firstError?.code === 'foreign') return true;
  const fitting = await documents.problemsThatFit(document);
  return fitting.length > 0 && !fitting.some((problem) => problem === problemOf(document));
}

/** Finds the input that a command is about. */
export class Inputs {
  constructor(
    private readonly documents: Documents,
    private readonly inActivePreview: () => vscode.TextDocument | undefined,
  ) {}

  /** The input that is named, or else the active text or picture. */
  async snapshotFor(uri?: vscode.Uri): Promise<DocumentSnapshot> {
    const { documents } = this;
    const document = await this.documentFor(uri);
    const snapshot = documents.retry(await asInput(documents, document));
    if (!snapshot) throw new Cancelled();
    return snapshot;
  }

  async documentFor(uri?: vscode.Uri): Promise<vscode.TextDocument> {
    const document =
      uri instanceof vscode.Uri ? await vscode.workspace.openTextDocument(uri) : this.active();
    if (!document)
      throw new UserError('Open an input first, or make one with "Stepwise: New input".');
    return document;
  }

  private active(): vscode.TextDocument | undefined {
    const { activeTextEditor, visibleTextEditors } = vscode.window;
    // From a page such as the walkthrough, the input meant is the one in view.
    const editor =
      activeTextEditor ?? visibleTextEditors.find(({ document }) => problemOf(document));
    return this.inActivePreview() ?? editor?.document;
  }
}

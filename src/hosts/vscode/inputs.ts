// Finds the input that a command is about, and the problem that it is for. Only here is it asked whether
// that problem is built in or an assignment's.
import * as vscode from 'vscode';
import { UserError } from '../../base/user-error';
import { Cancelled } from '../../base/work';
import type { InputVersion } from '../../language/snapshot';
import { catalog, infoOfFile } from '../../problems/catalog';
import type { ProblemInfo } from '../../problems/common/definition';
import type { Findings } from '../../viewer/session/findings';
import type { ChartChoices } from '../../viewer/session/protocol';
import type { PageInput } from '../../viewer/session/web-page';
import type { Documents, DocumentSnapshot } from './documents';
import { languageIdOf, problemOf } from './languages';

/** All that differs between the inputs of built-in problems and those of assignments. */
export interface InputKind {
  readonly selector: vscode.DocumentSelector;
  /** A document has a new version to show. */
  readonly onDidChange: vscode.Event<vscode.TextDocument>;
  readonly onDidChangeLenses: vscode.Event<void>;
  /** The id or the folder of a document's problem; undefined if it is no input of this kind. */
  problemOf(document: vscode.TextDocument): string | undefined;
  /** Makes a document ready to be read, which may take a question to the user. */
  open(document: vscode.TextDocument): Promise<vscode.TextDocument>;
  versionOf(document: vscode.TextDocument): InputVersion | undefined;
  /** Starts again a reading that was cancelled or that failed. */
  retry(document: vscode.TextDocument): void;
  lensesOf(document: vscode.TextDocument): Promise<vscode.CodeLens[] | undefined>;
  pageInputOf(document: vscode.TextDocument): Promise<Pick<PageInput, 'problem' | 'charted'>>;
  /** Present where the answer comes from running a program. */
  solve?(document: vscode.TextDocument): Promise<Findings | undefined>;
  chartChoicesOf?(document: vscode.TextDocument): ChartChoices | undefined;
  chooseCharts?(document: vscode.TextDocument, choices: ChartChoices): Thenable<void>;
}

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

export class Inputs {
  constructor(
    /** The first also takes any document that is no input yet. */
    readonly kinds: readonly InputKind[],
    private readonly documents: Documents,
    private readonly inActivePreview: () => vscode.TextDocument | undefined,
  ) {}

  holds(document: vscode.TextDocument): boolean {
    return this.kindOf(document).problemOf(document) !== undefined;
  }

  kindOf(document: vscode.TextDocument): InputKind {
    return this.kinds.find((kind) => kind.problemOf(document) !== undefined) ?? this.kinds[0];
  }

  /** The input that is named, or else the active text or picture. */
  async open(
    uri?: vscode.Uri,
  ): Promise<{ document: vscode.TextDocument; kind: InputKind; problem: string }> {
    const named = await this.documentFor(uri);
    const kind = this.kindOf(named);
    const document = await kind.open(named);
    const problem = kind.problemOf(document);
    if (problem === undefined) throw new Cancelled();
    return { document, kind, problem };
  }

  /** For the commands that need one of the built-in solvers. */
  async snapshotFor(uri?: vscode.Uri): Promise<DocumentSnapshot> {
    const snapshot = this.documents.retry((await this.open(uri)).document);
    if (!snapshot) throw new UserError('This command is for the inputs of the built-in problems.');
    return snapshot;
  }

  private async documentFor(uri?: vscode.Uri): Promise<vscode.TextDocument> {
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
      activeTextEditor ?? visibleTextEditors.find(({ document }) => this.holds(document));
    return this.inActivePreview() ?? editor?.document;
  }
}

// The CodeLenses of any input, and the one that offers to solve a pasted text.
import * as vscode from 'vscode';
import type { ProblemInfo } from '../../problems/common/definition';
import { languageIdOf } from './languages';
import { command, plain } from './notifications';
import type { Services } from './services';

/** Runs `stepwise.<name>`. Lines count from 0. */
export function lensAt(
  line: number,
  title: string,
  name: string,
  ...args: unknown[]
): vscode.CodeLens {
  const range = new vscode.Range(line, 0, line, 0);
  return new vscode.CodeLens(range, {
    title: plain(title),
    command: name && `stepwise.${name}`,
    arguments: args,
  });
}

/** A lens on the first line whose title takes a while, and must not hold up the others. */
export class SlowLens extends vscode.CodeLens {
  constructor(readonly resolve: (token: vscode.CancellationToken) => Promise<vscode.CodeLens>) {
    super(new vscode.Range(0, 0, 0, 0));
  }
}

export function registerLenses({ inputs, previews }: Services): vscode.Disposable {
  const changed = new vscode.EventEmitter<void>();
  const refresh = (): void => changed.fire();
  const provider: vscode.CodeLensProvider = {
    onDidChangeCodeLenses: changed.event,
    provideCodeLenses: (document) =>
      areOn(document) ? inputs.kindOf(document).lensesOf(document) : [],
    resolveCodeLens: (lens, token) => (lens instanceof SlowLens ? lens.resolve(token) : lens),
  };
  return vscode.Disposable.from(
    changed,
    vscode.languages.registerCodeLensProvider(
      inputs.kinds.flatMap(({ selector }) => selector),
      provider,
    ),
    ...inputs.kinds.map(({ onDidChangeLenses }) => onDidChangeLenses(refresh)),
    // An editor that loses the focus drops its request for lenses, and a picture takes the focus.
    previews.onDidTakeFocus(refresh),
    vscode.workspace.onDidGrantWorkspaceTrust(refresh),
    vscode.workspace.onDidChangeConfiguration(
      (event) => event.affectsConfiguration('stepwise.codeLens') && refresh(),
    ),
  );
}

function areOn(document: vscode.TextDocument): boolean {
  return Boolean(vscode.workspace.getConfiguration('stepwise', document).get('codeLens.enabled'));
}

/** The count, perhaps under a title. Most new tabs have none, and so never start the worker. */
const OPENS_WITH_A_COUNT = /^\s*\d+\s*$/m;
const LINES_LOOKED_AT = 10;

/** An offer, not a change of language: a pasted output can look like an input too. */
export function registerPasteHint({ documents, inputs }: Services): vscode.Disposable {
  async function provideCodeLenses(document: vscode.TextDocument): Promise<vscode.CodeLens[]> {
    const top = document.getText(new vscode.Range(0, 0, LINES_LOOKED_AT, 0));
    if (!areOn(document) || inputs.holds(document) || !OPENS_WITH_A_COUNT.test(top)) return [];
    const problems = await documents.problemsThatFit(document);
    return problems.map((problem) =>
      lensAt(0, `Stepwise: solve as ${problem.title}`, 'readAs', document.uri, problem),
    );
  }

  return vscode.Disposable.from(
    vscode.languages.registerCodeLensProvider({ scheme: 'untitled' }, { provideCodeLenses }),
    command('readAs', async (uri: vscode.Uri, problem: ProblemInfo) => {
      const document = await vscode.workspace.openTextDocument(uri);
      await vscode.languages.setTextDocumentLanguage(document, languageIdOf(problem));
    }),
  );
}

// The CodeLens above each case with its answer, and the one that offers to solve a pasted text.
import * as vscode from 'vscode';
import type { ProblemInfo } from '../../problems/common/definition';
import type { Documents, DocumentSnapshot } from './documents';
import { INPUTS, languageIdOf, positionOf, problemOf, rangeOf } from './languages';
import { command, unlessCancelled } from './notifications';
import type { Services } from './services';

/** VS Code sets no limit, so a long file gets lenses only around what is on screen. */
const MAX_LENSES = 600;

export class Lenses implements vscode.CodeLensProvider {
  private readonly changed = new vscode.EventEmitter<void>();
  /** The lines of each long file that have lenses. */
  private readonly covered = new WeakMap<vscode.TextDocument, vscode.Range>();

  readonly onDidChangeCodeLenses = this.changed.event;

  constructor(private readonly services: Services) {}

  register(): vscode.Disposable {
    return vscode.Disposable.from(
      this.changed,
      vscode.languages.registerCodeLensProvider(INPUTS, this),
      // An editor that loses the focus drops its request for lenses, and a picture takes the focus.
      this.services.previews.onDidTakeFocus(() => this.changed.fire()),
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.changed.fire()),
      vscode.workspace.onDidChangeConfiguration((event) => {
        if (event.affectsConfiguration('stepwise.codeLens')) this.changed.fire();
      }),
      vscode.window.onDidChangeTextEditorVisibleRanges(({ textEditor, visibleRanges }) => {
        const covered = this.covered.get(textEditor.document);
        if (covered && !visibleRanges.every((range) => covered.contains(range)))
          this.changed.fire();
      }),
    );
  }

  async provideCodeLenses(document: vscode.TextDocument): Promise<vscode.CodeLens[] | undefined> {
    const snapshot = this.services.documents.snapshotOf(document);
    const isOn = vscode.workspace.getConfiguration('stepwise', document).get('codeLens.enabled');
    return snapshot && isOn ? unlessCancelled(this.lensesOf(snapshot)) : [];
  }

  private async lensesOf(snapshot: DocumentSnapshot): Promise<vscode.CodeLens[]> {
    const { document } = snapshot;
    const { cases, output } = await snapshot.summary;
    const first = cases > MAX_LENSES ? await firstLensIndex(snapshot, cases) : 0;
    const rows = await snapshot.ask('rows', { first, count: MAX_LENSES });

    if (cases <= MAX_LENSES) this.covered.delete(document);
    else {
      const start = first === 0 ? 0 : rangeOf(rows[0]).start.line;
      const end =
        first + MAX_LENSES < cases ? rangeOf(rows[rows.length - 1]).end.line : document.lineCount;
      this.covered.set(document, new vscode.Range(start, 0, end, 0));
    }

    const lens = (line: number, title: string, name: string, ...rest: unknown[]): vscode.CodeLens =>
      new vscode.CodeLens(new vscode.Range(line, 0, line, 0), {
        title,
        command: `stepwise.${name}`,
        arguments: [document.uri, ...rest],
      });
    return [
      ...rows.flatMap(({ from, answer, index }) =>
        answer ? lens(from.line - 1, answer, 'showCase', index + 1) : [],
      ),
      ...(output
        ? wholeFileActions(this.services).map(([title, name]) => lens(0, title, name))
        : []),
    ];
  }
}

function wholeFileActions({ hasDisk }: Services): string[][] {
  return [
    ['Copy output', 'copyOutput'],
    ['Save output…', 'saveOutput'],
    ...(hasDisk && vscode.workspace.isTrusted ? [['Run my program', 'runOnInput']] : []),
  ];
}

async function firstLensIndex(snapshot: DocumentSnapshot, cases: number): Promise<number> {
  const { document } = snapshot;
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  const editor = [activeTextEditor, ...visibleTextEditors].find(
    (each) => each?.document === document,
  );
  const top = editor?.visibleRanges[0]?.start;
  const index = top ? await snapshot.ask('indexAt', positionOf(top)) : 0;
  return Math.max(0, Math.min(index - MAX_LENSES / 3, cases - MAX_LENSES));
}

/** The count, perhaps under a title. Most new tabs have none, and so never start the worker. */
const OPENS_WITH_A_COUNT = /^\s*\d+\s*$/m;
const LINES_LOOKED_AT = 10;

/** An offer, not a change of language: a pasted output can look like an input too. */
export function registerPasteHint(documents: Documents): vscode.Disposable {
  async function provideCodeLenses(document: vscode.TextDocument): Promise<vscode.CodeLens[]> {
    const top = document.getText(new vscode.Range(0, 0, LINES_LOOKED_AT, 0));
    const isOn = vscode.workspace.getConfiguration('stepwise', document).get('codeLens.enabled');
    if (!isOn || problemOf(document) || !OPENS_WITH_A_COUNT.test(top)) return [];
    return (await documents.problemsThatFit(document)).map(
      (problem) =>
        new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), {
          title: `Stepwise: solve as ${problem.title}`,
          command: 'stepwise.readAs',
          arguments: [document.uri, problem],
        }),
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

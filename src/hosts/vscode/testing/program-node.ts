import * as vscode from 'vscode';
import type { TestRequest } from '../../../judge/report';
import type { Task } from '../../../judge/task';
import { infoOfFile } from '../../../problems/catalog';
import { plain } from '../notifications';

/** One program in the Testing view, and the tests under it. */
export class ProgramNode {
  /** How many runs have begun. What an earlier one found may no longer be true. */
  runs = 0;
  private readonly requests = new WeakMap<vscode.TestItem, TestRequest>();

  constructor(
    private readonly controller: vscode.TestController,
    readonly item: vscode.TestItem,
    readonly uri: vscode.Uri,
    readonly task: Task,
    private readonly builtInTests: () => Promise<readonly TestRequest[]>,
  ) {}

  get folder(): vscode.Uri {
    return vscode.Uri.joinPath(this.uri, '..');
  }

  requestOf(test: vscode.TestItem): TestRequest | undefined {
    return this.requests.get(test);
  }

  /**
   * The built-in suite, then the inputs in the program's folder. A row that a run has added stays
   * until the next whole run: it may be the only one that shows the program to be wrong.
   */
  async listTests({ isForRun = false } = {}): Promise<vscode.TestItem[]> {
    const [suite, entries] = await Promise.all([
      this.builtInTests(),
      vscode.workspace.fs.readDirectory(this.folder),
    ]);
    const found = entries
      .filter(
        ([name, type]) => type & vscode.FileType.File && infoOfFile(name)?.id === this.task.problem,
      )
      .map(([name]) => {
        const uri = vscode.Uri.joinPath(this.folder, name);
        return this.add({ kind: 'found', name, file: uri.fsPath }, uri);
      });
    const tests = [...suite.map((request) => this.add(request)), ...found];
    tests.forEach((test, index) => (test.sortText = String(index).padStart(6, '0')));
    const added = [...this.item.children]
      .map(([, test]) => test)
      .filter((test) => !isForRun && this.requestOf(test)?.kind === 'given');
    this.item.children.replace([...added, ...tests]);
    return tests;
  }

  add(request: TestRequest, uri = this.uri): vscode.TestItem {
    const { children } = this.item;
    const test =
      children.get(request.name) ??
      this.controller.createTestItem(request.name, plain(request.name), uri);
    // Only a test with a place shows its diff when it is clicked.
    test.range = new vscode.Range(0, 0, 0, 0);
    children.add(test);
    this.requests.set(test, request);
    return test;
  }
}

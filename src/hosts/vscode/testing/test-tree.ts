import path from 'node:path';
import * as vscode from 'vscode';
import type { Caller } from '../../../base/rpc/connection';
import { SOURCE_EXTENSIONS } from '../../../judge/limits';
import type { TestRequest } from '../../../judge/tests';
import { catalog, infoOf, infoOfFile } from '../../../problems/catalog';
import { type Task, taskOfProgram, titleOf } from '../../../problems/tasks';
import type { JudgeApi } from '../desktop/judge-worker';
import { nameOf } from '../languages';
import { plain } from '../notifications';

const MAX_PROGRAMS = 500;

/** The Testing view's list of programs. It searches the workspace only once the view asks. */
export class TestTree implements vscode.Disposable {
  readonly controller = vscode.tests.createTestController('stepwise', 'Stepwise');
  private readonly nodes = new Map<string, ProgramNode>();
  /** By the task's title. Only the judge's thread knows them. */
  private readonly suites = new Map<string, readonly TestRequest[]>();
  private watcher: vscode.Disposable | undefined;

  constructor(private readonly judge: Caller<JudgeApi>) {
    this.controller.resolveHandler = async () => {
      this.watcher ??= this.watch();
      await this.discover();
    };
    // Starting afresh also forgets which problem the user named for a program.
    this.controller.refreshHandler = async () => void (await this.discover({ isAfresh: true }));
  }

  /** The program that a test belongs to, or that the item is. */
  nodeOf(item: vscode.TestItem): ProgramNode | undefined {
    return this.nodes.get((item.parent ?? item).id);
  }

  knownTask(program: vscode.Uri): Task | undefined {
    return taskOfProgram(nameOf(program)) ?? this.nodes.get(program.toString())?.task;
  }

  add(uri: vscode.Uri, task: Task): ProgramNode {
    const id = uri.toString();
    const known = this.nodes.get(id);
    if (known?.task.problem === task.problem) return known;
    const item = this.controller.createTestItem(id, plain(nameOf(uri)), uri);
    const folder = path.dirname(vscode.workspace.asRelativePath(uri));
    item.description = plain(
      folder === '.'
        ? titleOf(infoOf(task.problem), task)
        : `${folder} · ${titleOf(infoOf(task.problem), task)}`,
    );
    const node = new ProgramNode(this.controller, item, uri, task, () => this.suiteOf(task));
    this.nodes.set(id, node);
    this.controller.items.add(item);
    return node;
  }

  /** Every program with one of the assignment's names, and any other that has been tested. */
  async discover({ isAfresh = false } = {}): Promise<ProgramNode[]> {
    const files = await vscode.workspace.findFiles(
      programsGlob(),
      '**/node_modules/**',
      MAX_PROGRAMS,
    );
    // Only now, or "Run All Tests" would find none during the search.
    if (isAfresh) {
      this.nodes.clear();
      this.controller.items.replace([]);
    }
    for (const uri of files) {
      const task = this.knownTask(uri);
      if (task && uri.scheme === 'file') this.add(uri, task);
    }
    await Promise.all([...this.nodes.values()].map((node) => this.refresh(node)));
    return [...this.nodes.values()];
  }

  dispose(): void {
    this.watcher?.dispose();
    this.controller.dispose();
  }

  private async suiteOf(task: Task): Promise<readonly TestRequest[]> {
    const suite =
      this.suites.get(titleOf(infoOf(task.problem), task)) ??
      (await this.judge.call('builtInTests', task));
    this.suites.set(titleOf(infoOf(task.problem), task), suite);
    return suite;
  }

  private async refresh(node: ProgramNode): Promise<void> {
    try {
      await vscode.workspace.fs.stat(node.uri);
      if (!node.item.busy) await node.listTests();
    } catch {
      if (this.nodes.get(node.item.id) !== node) return;
      this.nodes.delete(node.item.id);
      this.controller.items.delete(node.item.id);
    }
  }

  private watch(): vscode.Disposable {
    const inputs = `**/*.{${catalog.map(({ id }) => id).join()}}`;
    let timer: NodeJS.Timeout | undefined;
    // A checkout or a generated suite brings many files at once.
    const rediscover = (): void => {
      clearTimeout(timer);
      timer = setTimeout(() => void this.discover(), 300);
    };
    const watchers = [programsGlob(), inputs].map((glob) => {
      const watcher = vscode.workspace.createFileSystemWatcher(glob, false, true, false);
      watcher.onDidCreate(rediscover);
      watcher.onDidDelete(rediscover);
      return watcher;
    });
    return vscode.Disposable.from(...watchers, { dispose: () => clearTimeout(timer) });
  }
}

/** Java files tend to start with a capital. */
function programsGlob(): string {
  const names = catalog.flatMap(({ programs }) =>
    programs.flatMap(({ name }) => [name, name[0].toUpperCase() + name.slice(1)]),
  );
  return `**/{${names.join()}}.{${SOURCE_EXTENSIONS.join()}}`;
}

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

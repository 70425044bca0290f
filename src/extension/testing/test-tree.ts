import path from 'node:path';
import * as vscode from 'vscode';
import { suiteOf } from '../../analysis/generate';
import { SOURCE_EXTENSIONS } from '../../judge/options';
import type { TestRequest } from '../../judge/report';
import { judgingOf, judgings, type Task, taskOfProgram } from '../../problems/judging-registry';
import { problemOfFile } from '../../problems/registry';
import { plain } from '../feedback';
import { nameOf } from '../languages';

const MAX_PROGRAMS = 500;

/** One program in the Testing view, and the tests under it. */
export class ProgramNode {
  private readonly requests = new WeakMap<vscode.TestItem, TestRequest>();

  constructor(
    private readonly controller: vscode.TestController,
    readonly item: vscode.TestItem,
    readonly uri: vscode.Uri,
    readonly task: Task,
  ) {}

  get folder(): vscode.Uri {
    return vscode.Uri.joinPath(this.uri, '..');
  }

  requestOf(test: vscode.TestItem): TestRequest | undefined {
    return this.requests.get(test);
  }

  /** The built-in suite, then the inputs in the program's folder. Any other test is dropped. */
  async listTests(): Promise<vscode.TestItem[]> {
    const { problem, easyOnly } = this.task;
    const entries = await vscode.workspace.fs.readDirectory(this.folder);
    const builtIn = suiteOf(judgingOf(problem), easyOnly).map(({ name }) =>
      this.add({ kind: 'built-in', name }),
    );
    const found = entries
      .filter(([name, type]) => type & vscode.FileType.File && problemOfFile(name)?.id === problem)
      .map(([name]) => {
        const uri = vscode.Uri.joinPath(this.folder, name);
        return this.add({ kind: 'found', name, file: uri.fsPath }, uri);
      });
    const tests = [...builtIn, ...found];
    tests.forEach((test, index) => (test.sortText = String(index).padStart(6, '0')));
    this.item.children.replace(tests);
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

/** The Testing view's list of programs. It searches the workspace only once the view asks. */
export class TestTree implements vscode.Disposable {
  readonly controller = vscode.tests.createTestController('stepwise', 'Stepwise');
  private readonly nodes = new Map<string, ProgramNode>();
  private watcher: vscode.Disposable | undefined;

  constructor() {
    this.controller.resolveHandler = async () => {
      this.watcher ??= this.watch();
      await this.discover();
    };
    // Starting afresh also forgets which problem the user named for a program.
    this.controller.refreshHandler = async () => {
      this.nodes.clear();
      this.controller.items.replace([]);
      await this.discover();
    };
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
    item.description = folder === '.' ? undefined : plain(folder);
    const node = new ProgramNode(this.controller, item, uri, task);
    this.nodes.set(id, node);
    this.controller.items.add(item);
    return node;
  }

  /** Every program with one of the assignment's names, and any other that has been tested. */
  async discover(): Promise<ProgramNode[]> {
    const files = await vscode.workspace.findFiles(
      programsGlob(),
      '**/node_modules/**',
      MAX_PROGRAMS,
    );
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

  private async refresh(node: ProgramNode): Promise<void> {
    try {
      await vscode.workspace.fs.stat(node.uri);
      if (!node.item.busy) await node.listTests();
    } catch {
      this.nodes.delete(node.item.id);
      this.controller.items.delete(node.item.id);
    }
  }

  private watch(): vscode.Disposable {
    const inputs = `**/*.{${judgings.map(({ problem }) => problem.id).join()}}`;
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
  const names = judgings.flatMap(({ programs }) =>
    programs.flatMap(({ name }) => [name, name[0].toUpperCase() + name.slice(1)]),
  );
  return `**/{${names.join()}}.{${SOURCE_EXTENSIONS.join()}}`;
}

import path from 'node:path';
import * as vscode from 'vscode';
import { UserError } from '../../../base/user-error';
import type { Counterexample, Report } from '../../../judge/results';
import { SOURCE_EXTENSIONS } from '../../../judge/run/languages';
import type { TestRequest } from '../../../judge/tests';
import { catalog, infoOfFile } from '../../../problems/catalog';
import { type Task, taskOfProgram } from '../../../problems/tasks';
import { Assignments, findAssignments } from '../assignments';
import { nameOf } from '../languages';
import { plain } from '../notifications';
import type { TestedProblem } from './tested-problem';

const MAX_PROGRAMS = 500;
const SOURCES = `*.{${SOURCE_EXTENSIONS.join()}}`;
const OWN_PROGRAM = /^(reference|generator|validator|checker)\./i;

/** The Testing view's list of programs. It searches the workspace only once the view asks. */
export class TestTree implements vscode.Disposable {
  readonly controller = vscode.tests.createTestController('stepwise', 'Stepwise');
  private readonly nodes = new Map<string, ProgramNode>();
  private watcher: vscode.Disposable | undefined;

  constructor(
    private readonly assignments: Assignments,
    private readonly openProblem: (task: Task) => TestedProblem,
  ) {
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

  nodeAt(program: vscode.Uri): ProgramNode | undefined {
    return this.nodes.get(`${program}`);
  }

  knownTask(program: vscode.Uri): Task | undefined {
    return this.plainTask(program) ?? this.nodes.get(program.toString())?.task;
  }

  add(uri: vscode.Uri, task: Task): ProgramNode {
    const id = uri.toString();
    const known = this.nodes.get(id);
    if (known?.task.problem === task.problem) return known;
    const item = this.controller.createTestItem(id, plain(nameOf(uri)), uri);
    const folder = path.dirname(vscode.workspace.asRelativePath(uri));
    const node = new ProgramNode(this.controller, item, uri, task, this.openProblem(task));
    item.description = plain(
      folder === '.' || folder === node.title ? node.title : `${folder} · ${node.title}`,
    );
    this.nodes.set(id, node);
    this.controller.items.add(item);
    return node;
  }

  /** Every program with a built-in name or in an assignment's folder, and any other that has been tested. */
  async discover({ isAfresh = false } = {}): Promise<ProgramNode[]> {
    const find = (glob: vscode.GlobPattern): Thenable<vscode.Uri[]> =>
      vscode.workspace.findFiles(glob, '**/node_modules/**', MAX_PROGRAMS);
    if (isAfresh) await this.assignments.bind();
    const inAssignments = await Promise.all(
      (await findAssignments()).map((folder) => find(new vscode.RelativePattern(folder, SOURCES))),
    );
    const files = [
      ...(await find(programsGlob())),
      ...inAssignments.flat().filter((uri) => !OWN_PROGRAM.test(nameOf(uri))),
      ...this.assignments.boundPrograms,
    ];
    // The other rows stay as they are: a click on a row that is being replaced would be lost.
    for (const node of this.nodes.values())
      if (isAfresh && !files.some((uri) => `${uri}` === node.item.id)) this.remove(node);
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
      node.item.error = undefined;
    } catch (error) {
      if (error instanceof UserError) node.item.error = plain(error.message);
      else this.remove(node);
    }
  }

  private remove({ item }: ProgramNode): void {
    if (this.nodes.get(item.id)?.item !== item) return;
    this.nodes.delete(item.id);
    this.controller.items.delete(item.id);
  }

  /** The task that its place, or else its name, gives a program. */
  private plainTask(program: vscode.Uri): Task | undefined {
    const folder = program.scheme === 'file' ? this.assignments.ofProgram(program) : undefined;
    return folder === undefined ? taskOfProgram(nameOf(program)) : { problem: folder };
  }

  private watch(): vscode.Disposable {
    const inputs = `**/*.{${catalog.map(({ id }) => id).join()},in,ctd}`;
    let timer: NodeJS.Timeout | undefined;
    // A checkout or a generated suite brings many files at once.
    const rediscover = (): void => {
      clearTimeout(timer);
      timer = setTimeout(() => void this.discover(), 300);
    };
    const watchers = [`**/${SOURCES}`, inputs].map((glob) => {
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

export interface Failure {
  readonly counterexample: Counterexample;
  readonly report: Report;
  /** The value of `ProgramNode.runs` when it was found. */
  readonly run: number;
}

/** One program in the Testing view, and the tests under it. */
export class ProgramNode {
  /** How many runs have begun. What an earlier one found may no longer be true. */
  runs = 0;
  /** What the latest whole run found. The next run on save starts with it. */
  lastReport: Report | undefined;
  /** What its row "smallest failing input" stands for. */
  lastFailure: Failure | undefined;
  /** The rows that show a failure, each with the program's time of saving when it was found. */
  readonly failures = new Map<string, number>();
  private readonly requests = new WeakMap<vscode.TestItem, TestRequest>();

  constructor(
    private readonly controller: vscode.TestController,
    readonly item: vscode.TestItem,
    readonly uri: vscode.Uri,
    readonly task: Task,
    readonly problem: TestedProblem,
  ) {}

  get folder(): vscode.Uri {
    return vscode.Uri.joinPath(this.uri, '..');
  }

  /** Where its inputs are kept. */
  get inputFolder(): vscode.Uri {
    return this.problem.folder ?? this.folder;
  }

  get title(): string {
    return this.problem.title;
  }

  /** An input that may not be allowed is no failure, but can be opened as one can. */
  noteFailure(report: Report): void {
    const counterexample = report.counterexample ?? report.question?.counterexample;
    if (counterexample) this.lastFailure = { counterexample, report, run: this.runs };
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
      this.problem.tests(),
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

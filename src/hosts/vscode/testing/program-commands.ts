import path from 'node:path';
import * as vscode from 'vscode';
import { UserError } from '../../../base/user-error';
import { Cancelled } from '../../../base/work';
import { isFailure, type Report, type TestResult } from '../../../judge/results';
import { catalog } from '../../../problems/catalog';
import { type Task, taskFor } from '../../../problems/tasks';
import { Assignments, findAssignments } from '../assignments';
import { pickFile } from '../dialogs';
import { blobOf, openDocumentAt } from '../documents';
import { nameOf } from '../languages';
import { plain, showFailure, showInfo } from '../notifications';
import type { Services } from '../services';
import type { FailingInputs } from './failing-inputs';
import { ResultNotices } from './result-notices';
import { SMALLEST } from './run-output';
import type { ProgramNode, TestTree } from './test-tree';
import { CancellableRun, requireTrust, type Tester } from './tester';

/** The ways to ask for a program to be tested. */
export class ProgramCommands {
  private readonly notifications: ResultNotices;
  private readonly underWay = new Map<string, Promise<Report>>();

  constructor(
    private readonly services: Services,
    private readonly assignments: Assignments,
    private readonly tree: TestTree,
    private readonly tester: Tester,
    private readonly failing: FailingInputs,
  ) {
    this.notifications = new ResultNotices(failing, tester);
  }

  async testProgram(uri: vscode.Uri | undefined, keepLooking: boolean): Promise<Report> {
    requireTrust();
    const program = uri instanceof vscode.Uri ? uri : activeProgram(this.services.inputs);
    requireFile(program);
    return this.once(keepLooking ? 'keepLooking' : 'test', [program], async () => {
      const node = this.tree.add(
        program,
        this.tree.knownTask(program) ?? (await this.askTask(program)),
      );
      const tests = await node.listTests({ isForRun: true });
      const failedOn = this.failing.openCounterexampleOf(node);
      let opening: Promise<void> | undefined;
      const onExplained = (): void =>
        void (opening = this.notifications.open(node).catch(showFailure));
      const report = await this.tester.testAlone(
        { node, tests, keepLooking, onExplained },
        node.item,
      );
      await (opening?.then(() => this.failing.update(node)) ??
        this.notifications.report(node, report, { opensInput: true }));
      // Its picture would only say that the old verdict is out of date.
      if (
        report.verdict === 'accepted' &&
        !report.question &&
        failedOn &&
        this.failing.isShown(failedOn)
      )
        await this.runOnInput(failedOn.uri);
      return report;
    });
  }

  async runOnInput(uri?: vscode.Uri): Promise<Report> {
    requireTrust();
    const { document, node } = await this.inputAndProgram(uri);
    return this.once('runOnInput', [node.uri, document.uri], async () => {
      const text = await blobOf(document);
      const { version } = document;
      await node.listTests();
      const name = nameOf(document.uri);
      const given = { kind: 'given', name, text } as const;
      const test = node.add(given, document.uri);
      const report = await this.tester
        .testAlone(
          {
            node,
            tests: [test],
            isOfOneInput: true,
            onResult: (result) => this.notifications.result(node, document, version, result),
          },
          test,
        )
        .finally(() => {
          // Run again from the Testing view, it should read the file afresh. A later run may have taken the row over.
          if (!document.isUntitled && node.requestOf(test) === given)
            node.add({ kind: 'found', name, file: document.uri.fsPath });
        });
      const { compileError, counterexample } = report;
      if (compileError || counterexample?.isShrunk || counterexample?.diagnosis) {
        await this.notifications.report(node, report);
      }
      return report;
    });
  }

  async debugOnInput(uri?: vscode.Uri): Promise<void> {
    requireTrust();
    const { document, node } = await this.inputAndProgram(uri);
    await this.tester.debug(node, {
      kind: 'given',
      name: nameOf(document.uri),
      text: await blobOf(document),
    });
  }

  /** The Testing view's Debug button. On a program, it takes the input that the program last failed. */
  async debugRequest({ include = [] }: vscode.TestRunRequest): Promise<void> {
    const [item] = include;
    const node = item && this.tree.nodeOf(item);
    if (!node) throw new UserError('Choose one program or test to debug.');
    const [first] = item === node.item ? this.failuresFirst(node, await node.listTests()) : [item];
    const test = first && node.requestOf(first);
    if (test) await this.tester.debug(node, test);
  }

  /** The Testing view's Run button. Its programs take turns, so that none slows another. */
  async runRequest(
    request: vscode.TestRunRequest,
    { keepLooking = false, isRetest = false } = {},
  ): Promise<void> {
    const chosen = request.include ?? (await this.tree.discover()).map(({ item }) => item);
    const run = new CancellableRun(
      this.tree.controller.createTestRun(request),
      request.profile?.kind === vscode.TestRunProfileKind.Coverage,
    );
    const isWanted = (item: vscode.TestItem): boolean => !request.exclude?.includes(item);
    for (const node of new Set(chosen.map((item) => this.tree.nodeOf(item)))) {
      if (!node || !isWanted(node.item) || run.signal.aborted) continue;
      try {
        const isWhole = chosen.includes(node.item);
        const listed = isWhole
          ? await node.listTests({ isForRun: true })
          : chosen.filter(({ parent }) => parent === node.item);
        const tests = (isRetest && isWhole ? this.failuresFirst(node, listed) : listed).filter(
          isWanted,
        );
        const failed = isRetest ? node.lastReport?.counterexample : undefined;
        const onResult = (result: TestResult): void => {
          // With no reference, a run that ends well shows only that a crash is gone.
          const isMended =
            result.verdict === 'accepted' &&
            (!result.isUnchecked || failed?.result.verdict !== 'wrong answer');
          if (failed && result.name === tests[0].id && isMended)
            showInfo(`${nameOf(node.uri)}: Now right on the input that failed.`);
        };
        const report = await this.tester.test(
          { node, tests, keepLooking, isOfOneInput: !isWhole && !keepLooking, onResult },
          run,
        );
        if (report.counterexample || report.question || (report.warnings.length > 0 && !isRetest))
          await this.notifications.report(node, report);
      } catch (error) {
        showFailure(error);
      }
    }
    run.run.end();
  }

  /** The Testing view's continuous run: a program is tested whenever it is saved, until the user turns that off. */
  async retestOnSave(
    { include, exclude, profile }: vscode.TestRunRequest,
    token: vscode.CancellationToken,
  ): Promise<void> {
    requireTrust();
    const listener = vscode.workspace.onDidSaveTextDocument(({ uri }) => {
      const node = this.tree.nodeAt(uri);
      const items =
        include?.filter((item) => this.tree.nodeOf(item) === node) ?? (node ? [node.item] : []);
      if (items.length > 0)
        this.runRequest(new vscode.TestRunRequest(items, exclude, profile, true, true), {
          isRetest: true,
        }).catch(showFailure);
    });
    token.onCancellationRequested(() => listener.dispose());
  }

  /** The last counterexample, then the tests that failed, then the rest. */
  private failuresFirst(node: ProgramNode, tests: readonly vscode.TestItem[]): vscode.TestItem[] {
    const { counterexample, tests: results = [] } = node.lastReport ?? {};
    const failed = results.filter(isFailure).map(({ name }) => name);
    const sorted = tests.toSorted(
      (a, b) => Number(failed.includes(b.id)) - Number(failed.includes(a.id)),
    );
    if (!counterexample) return sorted;
    // A test has its answer with it, which a copy of its input would lack.
    const same = counterexample.isShrunk
      ? undefined
      : tests.find(({ id }) => id === counterexample.test);
    return [
      ...new Set([
        same ??
          node.add({
            kind: 'given',
            name: SMALLEST,
            text: counterexample.input,
            isGenerated: true,
          }),
        ...sorted,
      ]),
    ];
  }

  async inputAndProgram(
    uri?: vscode.Uri,
  ): Promise<{ document: vscode.TextDocument; node: ProgramNode }> {
    const { document, problem } = await this.services.inputs.open(uri);
    const last = await this.failing.programOf(document.uri);
    return {
      document,
      node: last?.task.problem === problem ? last : await this.programFor(problem, document.uri),
    };
  }

  private async askTask(program: vscode.Uri): Promise<Task> {
    const name = nameOf(program);
    const builtIn = catalog.map(({ id, title }) => ({
      label: title,
      description: `.${id}`,
      problem: id,
    }));
    const folders = (await findAssignments()).map((problem) => ({
      label: plain(path.basename(problem)),
      description: plain(vscode.workspace.asRelativePath(problem)),
      problem,
    }));
    const fresh = { label: 'A new assignment', description: 'paste its handout', problem: '' };
    const picked = await vscode.window.showQuickPick([fresh, ...folders, ...builtIn], {
      placeHolder: plain(`Which problem does ${name} solve?`),
      matchOnDescription: true,
    });
    // Pasting the handout starts a test of its own.
    if (picked === fresh) await vscode.commands.executeCommand('stepwise.pasteHandout', program);
    if (!picked || picked === fresh) throw new Cancelled();
    if (folders.includes(picked)) await this.assignments.bind({ program, folder: picked.problem });
    return taskFor(name, picked.problem);
  }

  /** A second click joins the run that the first began, unless one of its files was edited between. */
  private once(
    action: string,
    files: readonly vscode.Uri[],
    work: () => Promise<Report>,
  ): Promise<Report> {
    const key = [action, ...files.map((file) => `${file}@${openDocumentAt(file)?.version}`)].join(
      ' ',
    );
    const report = this.underWay.get(key) ?? work().finally(() => this.underWay.delete(key));
    this.underWay.set(key, report);
    return report;
  }

  /** Asks only if the input's folder does not hold exactly one program for its problem. */
  private async programFor(problem: string, input: vscode.Uri): Promise<ProgramNode> {
    const nodes = (await this.tree.discover()).filter(({ task }) => task.problem === problem);
    const beside = nodes.filter(
      ({ folder }) => folder.path === vscode.Uri.joinPath(input, '..').path,
    );
    const likely = beside.length > 0 ? beside : nodes;
    if (
      likely.length === 1 &&
      (beside.length === 1 || input.scheme === 'untitled' || likely[0].problem.folder)
    )
      return likely[0];

    const uris = likely.map(({ uri }) => uri);
    const program = await pickFile(
      { question: 'Which program should run on this input?', button: 'Run this program' },
      uris,
      input,
    );
    requireFile(program);
    return this.tree.add(program, taskFor(nameOf(program), problem));
  }
}

function activeProgram(inputs: Services['inputs']): vscode.Uri {
  const document = vscode.window.activeTextEditor?.document;
  if (document && !inputs.holds(document)) return document.uri;
  throw new UserError("Open your program's source file first.");
}

function requireFile(program: vscode.Uri): void {
  if (program.scheme !== 'file') throw new UserError('Save the program as a file on disk first.');
}

import * as vscode from 'vscode';
import { UserError } from '../../../base/user-error';
import type { Report } from '../../../judge/results';
import { type Task, taskFor } from '../../../problems/tasks';
import { pickFile } from '../dialogs';
import { blobOf } from '../documents';
import { pickProblem } from '../inputs';
import { nameOf, problemOf } from '../languages';
import { showFailure } from '../notifications';
import type { Services } from '../services';
import { ResultNotifications } from './counterexamples';
import type { ProgramNode, TestTree } from './test-tree';
import { CancellableRun, openDocumentAt, requireTrust, type Tester } from './tester';

/** The ways to ask for a program to be tested. */
export class ProgramCommands {
  private readonly notifications: ResultNotifications;
  private readonly underWay = new Map<string, Promise<Report>>();

  constructor(
    private readonly services: Services,
    private readonly tree: TestTree,
    private readonly tester: Tester,
  ) {
    this.notifications = new ResultNotifications(services.previews);
  }

  async testProgram(uri: vscode.Uri | undefined, keepLooking: boolean): Promise<Report> {
    requireTrust();
    const program = uri instanceof vscode.Uri ? uri : activeProgram();
    requireFile(program);
    return this.once(keepLooking ? 'keepLooking' : 'test', [program], async () => {
      const node = this.tree.add(program, this.tree.knownTask(program) ?? (await askTask(program)));
      const tests = await node.listTests({ isForRun: true });
      const report = await this.tester.testAlone({ node, tests, keepLooking }, node.item);
      await this.notifications.report(node, report, { opensInput: true });
      return report;
    });
  }

  async runOnInput(uri?: vscode.Uri): Promise<Report> {
    requireTrust();
    const { document, problem } = await this.services.inputs.snapshotFor(uri);
    const node = await this.programFor(problem.id, document.uri);
    return this.once('runOnInput', [node.uri, document.uri], async () => {
      const text = await blobOf(document);
      const { version } = document;
      await node.listTests();
      const name = nameOf(document.uri);
      const test = node.add({ kind: 'given', name, text }, document.uri);
      const report = await this.tester
        .testAlone(
          {
            node,
            tests: [test],
            onResult: (result) => this.notifications.result(node, document, version, result),
          },
          test,
        )
        .finally(() => {
          // Run again from the Testing view, it should read the file afresh.
          if (!document.isUntitled) node.add({ kind: 'found', name, file: document.uri.fsPath });
        });
      const { compileError, counterexample } = report;
      if (compileError || counterexample?.isShrunk || counterexample?.diagnosis) {
        await this.notifications.report(node, report);
      }
      return report;
    });
  }

  /** The Testing view's Run button. Its programs take turns, so that none slows another. */
  async runRequest(request: vscode.TestRunRequest, keepLooking: boolean): Promise<void> {
    const chosen = request.include ?? (await this.tree.discover()).map(({ item }) => item);
    const run = new CancellableRun(this.tree.controller.createTestRun(request));
    const isWanted = (item: vscode.TestItem): boolean => !request.exclude?.includes(item);
    for (const node of new Set(chosen.map((item) => this.tree.nodeOf(item)))) {
      if (!node || !isWanted(node.item) || run.signal.aborted) continue;
      try {
        const tests = chosen.includes(node.item)
          ? await node.listTests({ isForRun: true })
          : chosen.filter(({ parent }) => parent === node.item);
        const report = await this.tester.test(
          { node, tests: tests.filter(isWanted), keepLooking },
          run,
        );
        if (report.counterexample || report.warnings.length > 0)
          await this.notifications.report(node, report);
      } catch (error) {
        showFailure(error);
      }
    }
    run.run.end();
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
      ({ folder }) => `${folder}` === `${vscode.Uri.joinPath(input, '..')}`,
    );
    const likely = beside.length > 0 ? beside : nodes;
    if (likely.length === 1 && (beside.length === 1 || input.scheme === 'untitled'))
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

async function askTask(program: vscode.Uri): Promise<Task> {
  const name = nameOf(program);
  return taskFor(name, (await pickProblem(`Which problem does ${name} solve?`)).id);
}

function activeProgram(): vscode.Uri {
  const document = vscode.window.activeTextEditor?.document;
  if (document && !problemOf(document)) return document.uri;
  throw new UserError("Open your program's source file first.");
}

function requireFile(program: vscode.Uri): void {
  if (program.scheme !== 'file') throw new UserError('Save the program as a file on disk first.');
}

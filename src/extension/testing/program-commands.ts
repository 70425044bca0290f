import * as vscode from 'vscode';
import { Refusal } from '../../core/refusal';
import type { CompileError, Report, TestResult } from '../../judge/report';
import { timeOf, totalsOf } from '../../judge/wording';
import { taskFor } from '../../problems/judging-registry';
import { showFailure } from '../feedback';
import { pickProblem } from '../inputs';
import { nameOf, problemOf } from '../languages';
import type { Services } from '../services';
import { blobOf } from '../text-parts';
import { Counterexamples, showAttempt } from './counterexamples';
import { offer } from '../offer';
import { pickFile } from '../pick-file';
import { requireTrust } from './settings';
import type { ProgramNode, TestTree } from './test-tree';
import type { Tester } from './tester';

/** The ways to ask for a program to be tested, and what the user is told afterwards. */
export class ProgramCommands {
  private readonly counterexamples: Counterexamples;

  constructor(
    private readonly services: Services,
    private readonly tree: TestTree,
    private readonly tester: Tester,
  ) {
    this.counterexamples = new Counterexamples(services.previews);
  }

  async testProgram(uri: vscode.Uri | undefined, keepLooking: boolean): Promise<Report> {
    requireTrust();
    const program = uri instanceof vscode.Uri ? uri : activeProgram();
    requireFile(program);
    const task = this.tree.knownTask(program) ?? {
      problem: (await pickProblem(`Which problem does ${nameOf(program)} solve?`)).id,
      easyOnly: false,
    };
    const node = this.tree.add(program, task);
    const report = await this.tester.testAlone({
      node,
      tests: await node.listTests(),
      keepLooking,
    });
    if (report.counterexample) await this.counterexamples.open(node, report.counterexample);
    this.announce(node, report, { isOpen: true });
    return report;
  }

  async runOnInput(uri?: vscode.Uri): Promise<Report> {
    requireTrust();
    const { document, problem } = await this.services.inputs.snapshotFor(uri);
    const node = await this.programFor(problem.id, document.uri);
    const text = await blobOf(document);
    await node.listTests();
    const name = nameOf(document.uri);
    const report = await this.tester
      .testAlone({
        node,
        tests: [node.add({ kind: 'given', name, text }, document.uri)],
        onResult: (result) => this.announceResult(node, document.uri, result),
      })
      .finally(() => {
        // Run again from the Testing view, it should read the file afresh.
        if (!document.isUntitled) node.add({ kind: 'found', name, file: document.uri.fsPath });
      });
    if (report.compileError || report.counterexample?.isShrunk)
      this.announce(node, report, { isOpen: false });
    return report;
  }

  /** The Testing view's Run button. Its programs take turns, so that none slows another. */
  async runRequest(request: vscode.TestRunRequest, keepLooking: boolean): Promise<void> {
    const run = this.tree.controller.createTestRun(request);
    const chosen = request.include ?? (await this.tree.discover()).map(({ item }) => item);
    const isWanted = (item: vscode.TestItem): boolean => !request.exclude?.includes(item);
    for (const node of new Set(chosen.map((item) => this.tree.nodeOf(item)))) {
      if (!node || !isWanted(node.item) || run.token.isCancellationRequested) continue;
      try {
        const tests = chosen.includes(node.item)
          ? await node.listTests()
          : chosen.filter(({ parent }) => parent === node.item);
        const report = await this.tester.test(
          { node, tests: tests.filter(isWanted), keepLooking },
          run,
        );
        if (report.counterexample) this.announce(node, report, { isOpen: false });
      } catch (error) {
        showFailure(error);
      }
    }
    run.end();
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
    const program = await pickFile('Which program should run on this input?', uris, input);
    requireFile(program);
    return this.tree.add(program, taskFor(nameOf(program), problem));
  }

  private announce(node: ProgramNode, report: Report, { isOpen }: { isOpen: boolean }): void {
    const name = nameOf(node.uri);
    const { compileError, counterexample } = report;
    if (compileError) return announceCompileError(node.uri, compileError);
    if (!counterexample) {
      return offer('good', `${name} ${totalsOf(report)}.`, {
        'Keep looking': () => this.testProgram(node.uri, true),
      });
    }
    const { verdict, message } = counterexample.outcome;
    offer(
      'bad',
      `${name} ${totalsOf(report)}. On the smallest input found: ${verdict}. ${message}`,
      {
        'Open it': isOpen ? undefined : () => this.counterexamples.open(node, counterexample),
        'Save it as a test': () => this.counterexamples.save(node, counterexample),
      },
    );
  }

  private announceResult(node: ProgramNode, input: vscode.Uri, result: TestResult): void {
    const subject = `${nameOf(node.uri)} on ${result.name}`;
    if (result.verdict === 'skipped') return offer('bad', `${subject}: not run. ${result.message}`);
    const show = (): Promise<void> => showAttempt(this.services.previews, input, node.uri, result);
    const message = `${subject}: ${result.verdict} in ${timeOf(result.seconds)}. ${result.message}`;
    if (result.verdict === 'accepted')
      offer('good', message, { 'Play its moves': result.moves && show });
    else offer('bad', message, { 'Show in the picture': show });
  }
}

function announceCompileError(program: vscode.Uri, { errors }: CompileError): void {
  const first = errors.at(0);
  const where = first ? ` on line ${first.line}: ${first.message}` : '.';
  const line = Math.max(0, (first?.line ?? 1) - 1);
  const selection = new vscode.Range(line, 0, line, 0);
  offer('bad', `${nameOf(program)} has a compile error${where}`, {
    'Go to the line': first && (() => vscode.window.showTextDocument(program, { selection })),
    'Show the output': () => vscode.commands.executeCommand('testing.showMostRecentOutput'),
  });
}

function activeProgram(): vscode.Uri {
  const document = vscode.window.activeTextEditor?.document;
  if (document && !problemOf(document)) return document.uri;
  throw new Refusal("Open your program's source file first.");
}

function requireFile(program: vscode.Uri): void {
  if (program.scheme !== 'file') throw new Refusal('Save the program as a file on disk first.');
}

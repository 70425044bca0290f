// Opens a failing input in its picture, and does what the buttons there and on its test offer.
import path from 'node:path';
import * as vscode from 'vscode';
import { unusedName } from '../../../base/text/words';
import { UserError } from '../../../base/user-error';
import type { RunResult } from '../../../judge/results';
import { RERUN_TITLE, rerunLine } from '../../../judge/run/program';
import { totalsOf } from '../../../judge/wording';
import {
  type Action,
  type Findings,
  findingsOf,
  findingsOfFailure,
} from '../../../viewer/session/findings';
import { discard, openDocumentAt, textTabsOf } from '../documents';
import type { Origin } from '../findings';
import { nameOf } from '../languages';
import { command } from '../notifications';
import type { Services } from '../services';
import { questionOf } from './run-output';
import type { Failure, ProgramNode, TestTree } from './test-tree';
import type { Tester } from './tester';

/** A command comes from a picture, from a row of the Testing view, or from one of that row's messages. */
type Source = vscode.Uri | vscode.TestItem | { readonly test: vscode.TestItem };

export class FailingInputs {
  constructor(
    private readonly services: Services,
    private readonly tree: TestTree,
    private readonly tester: Tester,
  ) {}

  register(): vscode.Disposable {
    return vscode.Disposable.from(
      command('openFailingInput', async (source: Source) => this.open(await this.nodeOf(source))),
      command('saveAsTest', async (source: Source) =>
        this.save(
          await this.nodeOf(source),
          source instanceof vscode.Uri ? openDocumentAt(source) : undefined,
        ),
      ),
      command('showLines', async (source: Source) =>
        this.showLines(await this.nodeOf(source), source),
      ),
      command('allowInput', (input: vscode.Uri) => this.answerIn(input, true)),
      command('forbidInput', (input: vscode.Uri) => this.answerIn(input, false)),
      command('copyCommand', async (input: vscode.Uri) =>
        vscode.env.clipboard.writeText(
          rerunLine(this.services.findings.originOf(input)?.byHand ?? [], input.fsPath),
        ),
      ),
      command('showWarnings', async () =>
        vscode.commands.executeCommand('workbench.actions.view.problems'),
      ),
    );
  }

  /** The program that was last run on an input. */
  async programOf(input: vscode.Uri): Promise<ProgramNode | undefined> {
    const origin = this.services.findings.originOf(input);
    if (!origin) return undefined;
    const program = vscode.Uri.parse(origin.program);
    const task = this.tree.knownTask(program) ?? origin.task;
    const exists = await vscode.workspace.fs.stat(program).then(Boolean, () => false);
    return exists ? this.tree.add(program, task) : undefined;
  }

  /** Opens a program's latest counterexample, in place of any earlier one that the user has not edited. */
  async open(node: ProgramNode): Promise<void> {
    const failure = failureOf(node);
    for (const document of this.unedited()) await discard(document);
    await this.show(
      await newInput(node, 'Failing input', failure.counterexample.input),
      node,
      failure,
    );
  }

  /** Brings an open counterexample up to date with the end of its run, and leaves the picture where it is. */
  update(node: ProgramNode): void {
    const { findings } = this.services;
    const input = this.openCounterexampleOf(node);
    const shown = input && findings.of(input);
    const failure = failureOf(node);
    if (!shown?.recordings || shown.isProgramEdited || failure.run !== node.runs) return;
    findings.set(
      input!,
      { ...findingsOfRun(node, failure), recordings: shown.recordings },
      originOf(node, failure, true),
    );
  }

  isShown(input: vscode.TextDocument): boolean {
    return this.services.previews.isVisible(input);
  }

  async showResult(
    input: vscode.TextDocument,
    node: ProgramNode,
    result: RunResult,
  ): Promise<void> {
    const actions: Action[] = ['stepThrough', 'debugOnInput'];
    if (input.isUntitled) actions.unshift('saveAsTest');
    const { findings, previews } = this.services;
    findings.set(
      input,
      { ...findingsOf(nameOf(node.uri), result), actions },
      originOf(node, node.lastFailure, false),
    );
    await previews.showFindings(input);
  }

  /** Saves an open input, with the user's edits, or else the program's latest counterexample. It is a test from now on. */
  async save(node: ProgramNode, document = this.openCounterexampleOf(node)): Promise<void> {
    const { findings, previews } = this.services;
    const text = document?.getText() ?? failureOf(node).counterexample.input;
    const origin =
      (document && findings.originOf(document.uri)) ?? originOf(node, node.lastFailure, true);
    const shown = document && findings.isUnedited(document) ? findings.of(document) : undefined;
    const file = await writeTest(node, text);
    if (document?.isUntitled) await discard(document);

    const saved = await vscode.workspace.openTextDocument(file);
    const actions: Action[] = shown?.actions?.filter((action) => action !== 'saveAsTest') ?? [
      'runOnInput',
    ];
    if (origin.byHand?.length) actions.push('copyCommand');
    const remarks = [savedInWords(node, file, origin), ...(shown?.remarks ?? [])];
    findings.set(
      saved,
      {
        author: nameOf(node.uri),
        message: 'It has not been run on this input.',
        ...shown,
        actions,
        remarks,
      },
      origin,
    );
    await previews.showFindings(saved);
  }

  /** Takes the user's word on whether the assignment allows an input, and tests the program again. */
  async answer({ task, uri }: ProgramNode, input: string, isAllowed: boolean): Promise<void> {
    const { executeCommand } = vscode.commands;
    await executeCommand('stepwise.answerQuestion', { folder: task.problem, input, isAllowed });
    for (const document of this.unedited()) await discard(document);
    await executeCommand('stepwise.testProgram', uri);
  }

  private async answerIn(input: vscode.Uri, isAllowed: boolean): Promise<void> {
    const text = (await vscode.workspace.openTextDocument(input)).getText();
    await this.answer(await this.nodeOf(input), text, isAllowed);
  }

  private async show(
    input: vscode.TextDocument,
    node: ProgramNode,
    failure: Failure,
  ): Promise<void> {
    const { findings, previews } = this.services;
    const recordings = await node.problem.recordingsOf(failure.counterexample, nameOf(node.uri));
    findings.set(
      input,
      { ...findingsOfRun(node, failure), recordings },
      originOf(node, failure, true),
    );
    if (failure.run !== node.runs) findings.outdate(nameOf(node.uri));
    await previews.showFindings(input);
  }

  private async showLines(node: ProgramNode, source: Source): Promise<void> {
    const { coverage } =
      (source instanceof vscode.Uri
        ? this.services.findings.originOf(source)
        : node.lastFailure?.counterexample) ?? {};
    if (!coverage)
      throw new UserError(`The lines that ${nameOf(node.uri)} runs were not recorded.`);
    await this.tester.showLines(node, coverage);
  }

  private async nodeOf(source: Source): Promise<ProgramNode> {
    const node =
      source instanceof vscode.Uri
        ? await this.programOf(source)
        : this.tree.nodeOf('test' in source ? source.test : source);
    if (!node) throw new UserError('The program that failed on this input is no longer there.');
    return node;
  }

  private unedited(): vscode.TextDocument[] {
    const { findings } = this.services;
    return vscode.workspace.textDocuments.filter(
      (document) =>
        document.isUntitled &&
        findings.originOf(document.uri)?.isCounterexample &&
        findings.isUnedited(document),
    );
  }

  openCounterexampleOf(node: ProgramNode): vscode.TextDocument | undefined {
    return this.unedited().find(
      (document) => document.getText() === node.lastFailure?.counterexample.input,
    );
  }
}

function failureOf({ uri, lastFailure }: ProgramNode): Failure {
  if (!lastFailure) throw new UserError(`Test ${nameOf(uri)} again first.`);
  return lastFailure;
}

function originOf(
  { uri, task }: ProgramNode,
  failure: Failure | undefined,
  isCounterexample: boolean,
): Origin {
  const coverage = isCounterexample ? failure?.counterexample.coverage : undefined;
  return { program: `${uri}`, task, isCounterexample, byHand: failure?.report.byHand, coverage };
}

function findingsOfRun({ uri }: ProgramNode, { counterexample, report }: Failure): Findings {
  const author = nameOf(uri);
  const { remarks = [], ...findings } = findingsOfFailure(author, {
    ...counterexample,
    restsOnGuess: counterexample.restsOnGuess && !report.question,
  });
  const actions: Action[] = report.question ? ['allowInput', 'forbidInput'] : ['saveAsTest'];
  actions.push('stepThrough', 'debugOnInput');
  if (counterexample.coverage) actions.push('showLines');
  if (report.warnings.length > 0) actions.push('showWarnings');
  return {
    ...findings,
    message: report.question ? `${questionOf(report.question)} Is it allowed?` : findings.message,
    remarks: [
      report.question ? `If it is: ${findings.message}` : [],
      secondFileIn(report.warnings) ?? [],
      remarks,
      `${author} ${totalsOf(report)}.`,
    ].flat(),
    actions,
  };
}

/** It is the cause of the failure, which the error itself hides. */
export function secondFileIn(warnings: Failure['report']['warnings']): string | undefined {
  return warnings.find(({ id }) => id === 'second-file')?.message;
}

/** An unsaved input. Its path says which problem it is for, also after a reload, and names its tab. */
export async function newInput(
  { problem, inputFolder }: ProgramNode,
  stem: string,
  text: string,
): Promise<vscode.TextDocument> {
  const { workspace } = vscode;
  const untitled = (name: string): vscode.Uri =>
    vscode.Uri.joinPath(inputFolder, name).with({ scheme: 'untitled' });
  const taken = await namesIn(inputFolder);
  const free = (): string => unusedName(taken, stem, problem.extension);
  while (textTabsOf(untitled(free())).length > 0) taken.push(free());

  const document = await workspace.openTextDocument(untitled(free()));
  const edit = new vscode.WorkspaceEdit();
  edit.replace(document.uri, new vscode.Range(0, 0, document.lineCount, 0), text);
  await workspace.applyEdit(edit);
  return vscode.languages.setTextDocumentLanguage(document, problem.languageId);
}

async function writeTest({ problem, inputFolder }: ProgramNode, text: string): Promise<vscode.Uri> {
  const { fs } = vscode.workspace;
  const { answer, folder = inputFolder } = await problem.testOf(text);
  await fs.createDirectory(folder);
  const taken = (await namesIn(folder)).map((name) => name.replace(/\.(ans|out)$/, '.in'));
  const file = vscode.Uri.joinPath(folder, unusedName(taken, 'counterexample', problem.extension));
  if (answer !== undefined)
    await fs.writeFile(file.with({ path: file.path.replace(/in$/, 'ans') }), Buffer.from(answer));
  await fs.writeFile(file, Buffer.from(text));
  return file;
}

async function namesIn(folder: vscode.Uri): Promise<string[]> {
  return (await vscode.workspace.fs.readDirectory(folder)).map(([name]) => name);
}

function savedInWords(node: ProgramNode, file: vscode.Uri, { byHand = [] }: Origin): string {
  if (byHand.length === 0) return `Saved as ${nameOf(file)}.`;
  const short = (word: string): string => (word === node.uri.fsPath ? nameOf(node.uri) : word);
  const line = rerunLine(
    byHand.map((words) => words.map(short)),
    path.relative(node.folder.fsPath, file.fsPath),
  );
  return `Saved as ${nameOf(file)}. ${RERUN_TITLE}: ${line}`;
}

import path from 'node:path';
import * as vscode from 'vscode';
import { counted, unusedName } from '../../../base/text/words';
import { isPackageAt } from '../../../judge/assignment/folder';
import type {
  CompileError,
  Counterexample,
  Report,
  RunResult,
  TestResult,
  Warning,
} from '../../../judge/results';
import { RERUN_TITLE, rerunLine } from '../../../judge/run/program';
import { compileErrorTitle, GUESSED_FORMAT, timeOf, totalsOf } from '../../../judge/wording';
import { infoOf } from '../../../problems/catalog';
import { Assignments } from '../assignments';
import { showInputPicture } from '../desktop/input-pictures';
import { discard } from '../documents';
import { languageIdOf, nameOf } from '../languages';
import { offer } from '../notifications';
import { showOutput } from '../previews';
import type { Services } from '../services';
import { SMALLEST } from './run-output';
import type { ProgramNode } from './test-tree';
import { Tester } from './tester';

const execute = vscode.commands.executeCommand;

/** What the user is told once a program has been tested, and what they can do next. */
export class ResultNotifications {
  private readonly counterexamples: Counterexamples;

  constructor(
    services: Services,
    assignments: Assignments,
    private readonly tester: Tester,
  ) {
    this.counterexamples = new Counterexamples(services, assignments);
  }

  /** The program that was last found to fail on an input. */
  programOf(input: vscode.Uri): ProgramNode | undefined {
    return this.counterexamples.programs.get(`${input}`);
  }

  async report(node: ProgramNode, report: Report, { opensInput = false } = {}): Promise<void> {
    const { compileError, counterexample, warnings } = report;
    if (compileError) return notifyOfCompileError(node.uri, compileError, warnings);
    const totals = `${node.title}: ${nameOf(node.uri)} ${totalsOf(report)}.`;
    const showWarnings =
      warnings.length > 0 ? () => execute('workbench.actions.view.problems') : undefined;
    if (!counterexample) {
      const { input } = warnings.at(0) ?? {};
      const isGood = report.verdict === 'accepted';
      return offer(isGood && warnings.length === 0 ? 'good' : 'bad', totals + inBrief(warnings), {
        'Show the warnings': showWarnings,
        'Open the input': input
          ? async () =>
              vscode.window.showTextDocument(await this.counterexamples.newInput(node, input))
          : undefined,
        'Keep looking': isGood ? () => execute('stepwise.keepLooking', node.uri) : undefined,
      });
    }

    const found = { node, run: node.runs, counterexample };
    if (opensInput) await this.counterexamples.open(found);
    const { result, diagnosis, lines, coverage, restsOnGuess, input } = counterexample;
    const why = diagnosis?.message ?? secondFileIn(warnings);
    const smallest = `On the smallest input found: ${result.verdict}. ${result.message}`;
    offer(
      'bad',
      [totals, why, lines?.message, smallest, restsOnGuess && GUESSED_FORMAT]
        .filter(Boolean)
        .join(' '),
      {
        'Open it': opensInput ? undefined : () => this.counterexamples.open(found),
        Debug: () => this.tester.debug(node, { kind: 'given', name: SMALLEST, text: input }),
        'Show its lines': coverage && (() => this.tester.showLines(node, coverage)),
        'Save it as a test': () => this.save(found, report),
        'Show the warnings': showWarnings,
      },
    );
  }

  /** `version` is that of the input when the program was given it. */
  result(node: ProgramNode, input: vscode.TextDocument, version: number, result: TestResult): void {
    const subject = `${nameOf(node.uri)} on ${result.name}`;
    if (result.verdict === 'skipped') return offer('bad', `${subject}: not run. ${result.message}`);
    const run = node.runs;
    // After an edit or a later run, the verdict would be about something else.
    const show = (): PromiseLike<unknown> =>
      input.version === version && !input.isClosed && node.runs === run
        ? this.counterexamples.showResult(input, node, { result })
        : execute('stepwise.runOnInput', input.uri);
    const message = `${subject}: ${result.verdict} in ${timeOf(result.seconds)}. ${result.message}`;
    if (result.verdict === 'accepted')
      offer('good', message, { 'Play its moves': result.moves && show });
    else offer('bad', message, { 'Show in the picture': show });
  }

  private async save(found: FoundFailure, { byHand }: Report): Promise<void> {
    const file = await this.counterexamples.save(found);
    if (byHand.length === 0) return;
    const short = (word: string): string =>
      word === found.node.uri.fsPath ? nameOf(found.node.uri) : word;
    const line = rerunLine(
      byHand.map((words) => words.map(short)),
      path.relative(found.node.folder.fsPath, file.fsPath),
    );
    offer('good', `Saved as ${nameOf(file)}. ${RERUN_TITLE}: ${line}`, {
      'Copy the command': () => vscode.env.clipboard.writeText(rerunLine(byHand, file.fsPath)),
    });
  }
}

function inBrief(warnings: readonly Warning[]): string {
  if (warnings.length === 0) return '';
  const more = warnings.length > 1 ? ` (${counted(warnings.length - 1, 'more warning')})` : '';
  return ` Warning: ${warnings[0].message}${more}`;
}

/** It is the cause of the failure, which the error itself hides. */
function secondFileIn(warnings: readonly Warning[]): string | undefined {
  return warnings.find(({ id }) => id === 'second-file')?.message;
}

function notifyOfCompileError(
  program: vscode.Uri,
  error: CompileError,
  warnings: readonly Warning[],
): void {
  const first = error.errors.at(0);
  const where = first ? ` on line ${first.line}: ${first.message}` : '.';
  const line = Math.max(0, (first?.line ?? 1) - 1);
  const selection = new vscode.Range(line, 0, line, 0);
  const message = `${nameOf(program)} has a ${compileErrorTitle(error)}${where}`;
  offer('bad', [secondFileIn(warnings), message].filter(Boolean).join(' '), {
    'Go to the line': first && (() => vscode.window.showTextDocument(program, { selection })),
    'Show the output': () => execute('testing.showMostRecentOutput'),
  });
}

/** What one run of a program found. */
interface FoundFailure {
  readonly node: ProgramNode;
  /** The value of `node.runs` then. */
  readonly run: number;
  readonly counterexample: Counterexample;
}

/** Opens failing inputs. Only the latest stays open unsaved, so that they do not pile up. */
class Counterexamples {
  private unsaved: { readonly document: vscode.TextDocument; readonly version: number } | undefined;
  private readonly documents = new WeakMap<
    Counterexample,
    { document: vscode.TextDocument; version: number }
  >();

  /** By the address of an input that is shown with a program's result. */
  readonly programs = new Map<string, ProgramNode>();

  constructor(
    private readonly services: Services,
    private readonly assignments: Assignments,
  ) {}

  newInput({ task, assignment }: ProgramNode, content: string): Thenable<vscode.TextDocument> {
    if (assignment) return this.assignments.newInput(assignment, content);
    return vscode.workspace.openTextDocument({
      language: languageIdOf(infoOf(task.problem)),
      content,
    });
  }

  /** Opens an input's picture, with what a program made of it, if that is given, beside the right answer. */
  showResult(
    input: vscode.TextDocument,
    node: ProgramNode,
    shown?: { result: RunResult; counterexample?: Counterexample },
  ): Promise<void> {
    const { context, previews } = this.services;
    this.programs.set(`${input.uri}`, node);
    if (node.assignment)
      return showInputPicture(
        context,
        input,
        node.assignment,
        shown && { ...shown, author: nameOf(node.uri) },
      );
    if (!shown) return previews.show(input.uri);
    const { verdict, message, caseIndex, moves, faultStep } = shown.result;
    return showOutput(previews, input.uri, node.uri, {
      canDebug: true,
      verdict,
      message,
      caseIndex,
      moves,
      faultStep,
      diagnosis: shown.counterexample?.diagnosis,
    });
  }

  async open(found: FoundFailure): Promise<void> {
    await this.discardUnsaved();
    const document = await this.newInput(found.node, found.counterexample.input);
    this.unsaved = { document, version: document.version };
    this.documents.set(found.counterexample, this.unsaved);
    await this.show(document, found);
  }

  /** Beside the program, or in its assignment, where it is one of its tests from now on. The user's edits go with it. */
  async save(found: FoundFailure): Promise<vscode.Uri> {
    const { node, counterexample } = found;
    const opened = this.documents.get(counterexample);
    const isOpen = opened !== undefined && isStillInput(opened.document);
    const edited =
      isOpen && opened.document.version !== opened.version ? opened.document : undefined;
    const { workspace, Uri } = vscode;
    const text = edited?.getText() ?? counterexample.input;
    const answer = node.assignment && (await this.assignments.answerTo(node.assignment, text));
    // A package keeps its tests in a folder of their own, and is broken by one with no answer.
    const inner = answer !== undefined && isPackageAt(node.assignment!) ? 'data/secret' : '';
    const folder = node.assignment ? Uri.file(path.join(node.assignment, inner)) : node.folder;
    await workspace.fs.createDirectory(folder);
    const taken = (await workspace.fs.readDirectory(folder)).map(([name]) => name);
    const stems = taken.map((name) => name.replace(/\.(ans|out)$/, '.in'));
    const file = Uri.joinPath(
      folder,
      unusedName(stems, 'counterexample', node.assignment ? 'in' : node.task.problem),
    );
    if (answer !== undefined)
      await workspace.fs.writeFile(
        file.with({ path: file.path.replace(/in$/, 'ans') }),
        Buffer.from(answer),
      );
    await workspace.fs.writeFile(file, Buffer.from(text));
    if (isOpen) await discard(opened.document);
    const saved = await workspace.openTextDocument(file);
    await (edited ? this.showResult(saved, node) : this.show(saved, found));
    return file;
  }

  /** The verdict is shown only while it is that of the program's latest run. */
  private show(
    input: vscode.TextDocument,
    { node, run, counterexample }: FoundFailure,
  ): Promise<void> {
    return this.showResult(
      input,
      node,
      run === node.runs ? { result: counterexample.result, counterexample } : undefined,
    );
  }

  /** One that the user has edited is theirs, and stays. */
  private async discardUnsaved(): Promise<void> {
    const { document, version } = this.unsaved ?? {};
    this.unsaved = undefined;
    if (document && isStillInput(document) && document.version === version) await discard(document);
  }
}

function isStillInput(document: vscode.TextDocument): boolean {
  return !document.isClosed && document.languageId !== 'plaintext';
}

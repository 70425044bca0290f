import * as vscode from 'vscode';
import { counted, unusedName } from '../../../base/text/words';
import type {
  CompileError,
  Counterexample,
  Diagnosis,
  Report,
  RunResult,
  TestResult,
  Warning,
} from '../../../judge/results';
import { RERUN_TITLE, rerunLine } from '../../../judge/run/program';
import { compileErrorTitle, timeOf, totalsOf } from '../../../judge/wording';
import { infoOf } from '../../../problems/catalog';
import { titleOf } from '../../../problems/tasks';
import { languageIdOf, nameOf } from '../languages';
import { offer } from '../notifications';
import { type Previews, showOutput } from '../previews';
import type { ProgramNode } from './test-tree';

const execute = vscode.commands.executeCommand;

/** What the user is told once a program has been tested, and what they can do next. */
export class ResultNotifications {
  private readonly counterexamples: Counterexamples;

  constructor(private readonly previews: Previews) {
    this.counterexamples = new Counterexamples(previews);
  }

  async report(node: ProgramNode, report: Report, { opensInput = false } = {}): Promise<void> {
    const { compileError, counterexample, warnings } = report;
    if (compileError) return notifyOfCompileError(node.uri, compileError, warnings);
    const totals = `${titleOf(infoOf(node.task.problem), node.task)}: ${nameOf(node.uri)} ${totalsOf(report)}.`;
    const showWarnings =
      warnings.length > 0 ? () => execute('workbench.actions.view.problems') : undefined;
    if (!counterexample) {
      const { input } = warnings.at(0) ?? {};
      const isGood = report.verdict === 'accepted';
      return offer(isGood && warnings.length === 0 ? 'good' : 'bad', totals + inBrief(warnings), {
        'Show the warnings': showWarnings,
        'Open the input': input
          ? async () => vscode.window.showTextDocument(await newInput(node, input))
          : undefined,
        'Keep looking': isGood ? () => execute('stepwise.keepLooking', node.uri) : undefined,
      });
    }

    const found = { node, run: node.runs, counterexample };
    if (opensInput) await this.counterexamples.open(found);
    const { result, diagnosis } = counterexample;
    const why = diagnosis?.message ?? secondFileIn(warnings);
    const smallest = `On the smallest input found: ${result.verdict}. ${result.message}`;
    offer('bad', [totals, why, smallest].filter(Boolean).join(' '), {
      'Open it': opensInput ? undefined : () => this.counterexamples.open(found),
      'Save it as a test': () => this.save(found, report),
      'Show the warnings': showWarnings,
    });
  }

  /** `version` is that of the input when the program was given it. */
  result(node: ProgramNode, input: vscode.TextDocument, version: number, result: TestResult): void {
    const subject = `${nameOf(node.uri)} on ${result.name}`;
    if (result.verdict === 'skipped') return offer('bad', `${subject}: not run. ${result.message}`);
    const run = node.runs;
    // After an edit or a later run, the verdict would be about something else.
    const show = (): PromiseLike<unknown> =>
      input.version === version && !input.isClosed && node.runs === run
        ? showResult(this.previews, input.uri, node.uri, result)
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
      nameOf(file),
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

/** Opens an input's picture, with what a program made of it beside the right answer. */
export function showResult(
  previews: Previews,
  input: vscode.Uri,
  program: vscode.Uri,
  { verdict, message, caseIndex, moves, faultStep }: RunResult,
  diagnosis?: Diagnosis,
): Promise<void> {
  return showOutput(previews, input, program, {
    canDebug: true,
    verdict,
    message,
    caseIndex,
    moves,
    faultStep,
    diagnosis,
  });
}

export function newInput({ task }: ProgramNode, content: string): Thenable<vscode.TextDocument> {
  return vscode.workspace.openTextDocument({
    language: languageIdOf(infoOf(task.problem)),
    content,
  });
}

/** Opens failing inputs. Only the latest stays open unsaved, so that they do not pile up. */
class Counterexamples {
  private unsaved: { readonly document: vscode.TextDocument; readonly version: number } | undefined;
  private readonly documents = new WeakMap<
    Counterexample,
    { document: vscode.TextDocument; version: number }
  >();

  constructor(private readonly previews: Previews) {}

  async open(found: FoundFailure): Promise<void> {
    await this.discardUnsaved();
    const document = await newInput(found.node, found.counterexample.input);
    this.unsaved = { document, version: document.version };
    this.documents.set(found.counterexample, this.unsaved);
    await this.show(document.uri, found);
  }

  /** Beside the program, where it is one of its tests from now on. The user's edits go with it. */
  async save(found: FoundFailure): Promise<vscode.Uri> {
    const { node, counterexample } = found;
    const opened = this.documents.get(counterexample);
    const isOpen = opened !== undefined && isStillInput(opened.document);
    const edited =
      isOpen && opened.document.version !== opened.version ? opened.document : undefined;
    const taken = (await vscode.workspace.fs.readDirectory(node.folder)).map(([name]) => name);
    const file = vscode.Uri.joinPath(
      node.folder,
      unusedName(taken, 'counterexample', node.task.problem),
    );
    await vscode.workspace.fs.writeFile(
      file,
      Buffer.from(edited?.getText() ?? counterexample.input),
    );
    if (isOpen) await discard(opened.document);
    await (edited ? this.previews.show(file) : this.show(file, found));
    return file;
  }

  /** The verdict is shown only while it is that of the program's latest run. */
  private show(input: vscode.Uri, { node, run, counterexample }: FoundFailure): Promise<void> {
    if (run !== node.runs) return this.previews.show(input);
    return showResult(
      this.previews,
      input,
      node.uri,
      counterexample.result,
      counterexample.diagnosis,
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

/**
 * An untitled document closes without a question only when it is empty. VS Code keeps it a while
 * longer, so it also stops being an input, which would be reported as an empty one.
 */
async function discard(document: vscode.TextDocument): Promise<void> {
  const edit = new vscode.WorkspaceEdit();
  edit.delete(document.uri, new vscode.Range(0, 0, document.lineCount, 0));
  await vscode.workspace.applyEdit(edit);
  await vscode.languages.setTextDocumentLanguage(document, 'plaintext');
  const showsIt = ({ input, label }: vscode.Tab): boolean =>
    input instanceof vscode.TabInputText
      ? `${input.uri}` === `${document.uri}`
      : input instanceof vscode.TabInputWebview && label === nameOf(document.uri);
  const { tabGroups } = vscode.window;
  await tabGroups.close(tabGroups.all.flatMap(({ tabs }) => tabs).filter(showsIt));
}

import * as vscode from 'vscode';
import { counted, quoted } from '../../../base/text/words';
import type { CompileError, Report, TestResult, Warning } from '../../../judge/results';
import {
  compileErrorTitle,
  GUESSED_FORMAT,
  timeOf,
  totalsOf,
  worthOf,
} from '../../../judge/wording';
import { ACTIONS } from '../../../viewer/session/findings';
import { nameOf } from '../languages';
import { offer, showFailure } from '../notifications';
import { type FailingInputs, newInput, secondFileIn } from './failing-inputs';
import { SMALLEST } from './run-output';
import type { ProgramNode } from './test-tree';
import { Tester } from './tester';

const execute = vscode.commands.executeCommand;

/** What the user is told once a program has been tested, and what they can do next. */
export class ResultNotices {
  private hasToldOfPass = false;

  constructor(
    private readonly failing: FailingInputs,
    private readonly tester: Tester,
  ) {}

  /** An earlier pass's notification would cover the picture. VS Code can hide only all, which stay under the bell. */
  open(node: ProgramNode): Promise<void> {
    if (this.hasToldOfPass) void execute('notifications.hideToasts');
    this.hasToldOfPass = false;
    return this.failing.open(node);
  }

  /** `opensInput`: a failure is shown in its picture, which a notification would only cover. */
  async report(node: ProgramNode, report: Report, { opensInput = false } = {}): Promise<void> {
    const { compileError, counterexample, question, warnings } = report;
    if (compileError) return notifyOfCompileError(node.uri, compileError, warnings);
    if ((question ?? counterexample) && opensInput) return this.open(node);
    if (question) return this.ask(node, question);
    const totals = `${node.title}: ${nameOf(node.uri)} ${totalsOf(report)}.`;
    const showWarnings = warnings.length > 0 ? () => execute('stepwise.showWarnings') : undefined;
    if (!counterexample) {
      const { input } = warnings.at(0) ?? {};
      const { folder } = node.problem;
      const isGood = report.verdict === 'accepted';
      this.hasToldOfPass = true;
      return offer(
        isGood && warnings.length === 0 ? 'good' : 'bad',
        `${totals} ${worthOf(report)}`.trimEnd() + inBrief(warnings),
        {
          'Show the warnings': showWarnings,
          'Open the input': input
            ? async () => vscode.window.showTextDocument(await newInput(node, 'Risky input', input))
            : undefined,
          'Add a brute force':
            folder && !report.reference
              ? () => execute('stepwise.addReference', folder.fsPath, node.uri)
              : undefined,
          'Keep looking': isGood ? () => execute('stepwise.keepLooking', node.uri) : undefined,
        },
      );
    }

    const { result, diagnosis, lines, coverage, restsOnGuess, input } = counterexample;
    const why = diagnosis?.message ?? secondFileIn(warnings);
    const smallest = `On the smallest input found: ${result.verdict}. ${result.message}`;
    offer(
      'bad',
      [totals, why, lines?.message, smallest, restsOnGuess && GUESSED_FORMAT]
        .filter(Boolean)
        .join(' '),
      {
        'Open it': () => this.failing.open(node),
        Debug: () => this.tester.debug(node, { kind: 'given', name: SMALLEST, text: input }),
        'Show its lines': coverage && (() => this.tester.showLines(node, coverage)),
        'Save it as a test': () => this.failing.save(node),
        'Show the warnings': showWarnings,
      },
    );
  }

  private ask(node: ProgramNode, question: NonNullable<Report['question']>): void {
    const { input } = question.counterexample;
    const shown = quoted(input.trimEnd().replaceAll('\n', ' ⏎ '));
    offer(
      'bad',
      `Is ${shown} an allowed input? If it is, ${nameOf(node.uri)} fails on it. ${question.guess}`,
      {
        [ACTIONS.allowInput.label]: () => this.failing.answer(node, input, true),
        [ACTIONS.forbidInput.label]: () => this.failing.answer(node, input, false),
        'Open it': () => this.failing.open(node),
      },
    );
  }

  /** `version` is that of the input when the program was given it. */
  result(node: ProgramNode, input: vscode.TextDocument, version: number, result: TestResult): void {
    const subject = `${nameOf(node.uri)} on ${result.name}`;
    if (result.verdict === 'skipped') return offer('bad', `${subject}: not run. ${result.message}`);
    const run = node.runs;
    // After an edit or a later run, the verdict would be about something else.
    const isCurrent = (): boolean =>
      input.version === version && !input.isClosed && node.runs === run;
    if (isCurrent() && this.failing.isShown(input))
      return void this.failing.showResult(input, node, result).catch(showFailure);
    const show = (): PromiseLike<unknown> =>
      isCurrent()
        ? this.failing.showResult(input, node, result)
        : execute('stepwise.runOnInput', input.uri);
    const message = `${subject}: ${result.verdict} in ${timeOf(result.seconds)}. ${result.message}`;
    if (result.verdict === 'accepted')
      offer('good', message, { 'Play its moves': result.moves && show });
    else offer('bad', message, { 'Show in the picture': show });
  }
}

function inBrief(warnings: readonly Warning[]): string {
  if (warnings.length === 0) return '';
  const more = warnings.length > 1 ? ` (${counted(warnings.length - 1, 'more warning')})` : '';
  return ` Warning: ${warnings[0].message}${more}`;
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

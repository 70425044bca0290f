import * as vscode from 'vscode';
import { counted } from '../../../base/text/words';
import type { Report, TestResult } from '../../../judge/report';
import { RERUN_TITLE, rerunLine } from '../../../judge/rerun';
import type { CompileError } from '../../../judge/run/program';
import { titleOf } from '../../../judge/task';
import type { Warning } from '../../../judge/warning';
import { compileErrorTitle, timeOf, totalsOf } from '../../../judge/wording';
import { nameOf } from '../languages';
import { offer } from '../notifications';
import type { Previews } from '../previews';
import { Counterexamples, type Found, newInput, showOutcome } from './counterexamples';
import type { ProgramNode } from './program-node';

const execute = vscode.commands.executeCommand;

/** What the user is told once a program has been tested, and what they can do next. */
export class Announcer {
  private readonly counterexamples: Counterexamples;

  constructor(private readonly previews: Previews) {
    this.counterexamples = new Counterexamples(previews);
  }

  async report(node: ProgramNode, report: Report, { opensInput = false } = {}): Promise<void> {
    const { compileError, counterexample, warnings } = report;
    if (compileError) return announceCompileError(node.uri, compileError, warnings);
    const totals = `${titleOf(node.task)}: ${nameOf(node.uri)} ${totalsOf(report)}.`;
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
    const { outcome, diagnosis } = counterexample;
    const why = diagnosis?.message ?? secondFileIn(warnings);
    const smallest = `On the smallest input found: ${outcome.verdict}. ${outcome.message}`;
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
        ? showOutcome(this.previews, input.uri, node.uri, result)
        : execute('stepwise.runOnInput', input.uri);
    const message = `${subject}: ${result.verdict} in ${timeOf(result.seconds)}. ${result.message}`;
    if (result.verdict === 'accepted')
      offer('good', message, { 'Play its moves': result.moves && show });
    else offer('bad', message, { 'Show in the picture': show });
  }

  private async save(found: Found, { byHand }: Report): Promise<void> {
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

function announceCompileError(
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

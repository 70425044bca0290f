import * as vscode from 'vscode';
import { differOnlyInSpaces, showSpaces, SPACES_LEGEND } from '../../../base/text/visible';
import { printable } from '../../../judge/printable';
import type {
  CompileError,
  Counterexample,
  Coverage,
  Diagnosis,
  Place,
  Report,
  RunResult,
  TestResult,
  Warning,
} from '../../../judge/results';
import {
  accountOf,
  blockOf,
  compileErrorTitle,
  paragraphsOf,
  rowOf,
  totalsOf,
  warningsOf,
  worthOf,
} from '../../../judge/wording';
import { nameOf } from '../languages';
import { plain } from '../notifications';
import type { ProgramNode } from './test-tree';

export const SMALLEST = 'smallest failing input';
const NAME_WIDTH = 22;
/** An undefined description never reaches the view, which would keep the one before. */
const NO_DESCRIPTION = '';

/** Shows what becomes of one program's tests, in the Testing view and its output. */
export class RunOutput {
  /** When the program that is being tested was saved. */
  private savedAt = 0;

  constructor(
    private readonly run: vscode.TestRun,
    private readonly node: ProgramNode,
  ) {}

  /** A failure of an earlier version of the program says nothing of this one, so its row is no longer red. */
  begin(tests: readonly vscode.TestItem[], savedAt: number): void {
    this.savedAt = savedAt;
    const { failures, item } = this.node;
    for (const [id, foundAt] of failures) {
      const test = item.children.get(id);
      if (test && foundAt === savedAt && !tests.includes(test)) continue;
      failures.delete(id);
      if (!test || tests.includes(test)) continue;
      test.description = 'not run since the program changed';
      this.run.skipped(test);
    }
    for (const test of tests) {
      test.description = NO_DESCRIPTION;
      this.run.enqueued(test);
    }
  }

  finished(test: vscode.TestItem, result: TestResult): void {
    this.write(`${rowOf(result, NAME_WIDTH)}\n`, test);
    if (result.verdict === 'skipped') {
      test.description = plain(result.message);
      return this.run.skipped(test);
    }
    this.write(blockOf('In detail', result.detail ?? ''), test);
    this.write(blockOf('Standard error (not judged)', result.stderr), test);
    this.settle(test, result);
  }

  report(report: Report): void {
    const { compileError, counterexample, warnings } = report;
    if (compileError) this.compileError(compileError);
    else this.write(`${nameOf(this.node.uri)} ${totalsOf(report)}. ${worthOf(report)}\n`);
    if (counterexample) this.counterexample(counterexample);
    if (report.question)
      this.write(`${questionOf(report.question)}\n${accountOf(report.question.counterexample)}`);
    this.write(warningsOf(warnings));
  }

  private counterexample(found: Counterexample): void {
    const test = this.node.add({ kind: 'given', name: SMALLEST, text: found.input });
    test.sortText = '!';

    this.write(accountOf(found), test);
    this.settle(test, found.result, found);
  }

  private compileError(error: CompileError): void {
    const { output, errors, seconds } = error;
    const title = compileErrorTitle(error);
    this.write(blockOf(title, output, 200));
    const messages = errors.map(({ line, column, message }) =>
      this.at(new vscode.TestMessage(`${title}: ${message}`), line, column),
    );
    const whole = new vscode.TestMessage(`${title}\n${output}`);
    this.run.errored(this.node.item, messages.length > 0 ? messages : whole, seconds * 1000);
  }

  error(message: string): void {
    this.write(`${message}\n`);
    this.run.errored(this.node.item, new vscode.TestMessage(message));
  }

  write(text: string, test?: vscode.TestItem): void {
    if (text) this.run.appendOutput(printable(text).replaceAll('\n', '\r\n'), undefined, test);
  }

  private settle(test: vscode.TestItem, result: RunResult, found?: Counterexample): void {
    const { diagnosis, places = [] } = found ?? {};
    const { verdict, seconds } = result;
    if (verdict === 'accepted') {
      test.description = NO_DESCRIPTION;
      return this.run.passed(test, seconds * 1000);
    }

    this.node.failures.set(test.id, this.savedAt);
    test.description = diagnosis ? plain(diagnosis.title) : verdict;
    const evidence = diagnosis
      ? [new vscode.TestMessage(plain(paragraphsOf(diagnosis).join('\n\n')))]
      : [];
    // A click on the row opens the last message, which should be the diff.
    const messages = [...evidence, this.messageOf(result, diagnosis)];
    // The manifest gives these messages their buttons.
    if (test.id === SMALLEST)
      for (const message of messages) message.contextValue = 'stepwise.counterexample';
    const [place] = places;
    if (place) for (const message of messages) this.at(message, place.line, place.column);
    this.run.failed(test, messages, seconds * 1000);
  }

  private messageOf(result: RunResult, diagnosis?: Diagnosis): vscode.TestMessage {
    const verdict = `${result.verdict}: ${result.message}`;
    const summary = plain(diagnosis ? `${diagnosis.message} (${verdict})` : verdict);
    if (result.verdict === 'wrong answer' || result.verdict === 'wrong layout') {
      const { expectedOutput: expected, actualOutput: actual } = result;
      // VS Code's diff hides the spaces at the ends of lines.
      return differOnlyInSpaces(expected, actual)
        ? vscode.TestMessage.diff(
            `${summary} ${SPACES_LEGEND}`,
            showSpaces(expected),
            showSpaces(actual),
          )
        : vscode.TestMessage.diff(summary, expected, actual);
    }
    const message = new vscode.TestMessage(`${summary}\n${result.stderr}`.trimEnd());
    return result.crashLine ? this.at(message, result.crashLine) : message;
  }

  private at(message: vscode.TestMessage, line: number, column = 1): vscode.TestMessage {
    const position = new vscode.Position(Math.max(0, line - 1), Math.max(0, column - 1));
    message.location = new vscode.Location(this.node.uri, position);
    return message;
  }
}

/** A program's warnings, in its source and in the Problems view, until it is edited or tested again. */
export class WarningMarks implements vscode.Disposable {
  private readonly marks = vscode.languages.createDiagnosticCollection('stepwise-judge');
  private readonly listener = vscode.workspace.onDidChangeTextDocument(
    ({ document, contentChanges }) => {
      if (contentChanges.length > 0 && this.marks.has(document.uri))
        this.marks.delete(document.uri);
    },
  );

  show(program: vscode.Uri, warnings: readonly Warning[], places: readonly Place[] = []): void {
    const severities = vscode.DiagnosticSeverity;
    const marks = [
      ...warnings.map((warning) => markOf(warning, severities.Warning)),
      ...places.map(placeMarkOf),
    ];
    this.marks.set(program, marks.length > 0 ? marks : undefined);
  }

  dispose(): void {
    this.listener.dispose();
    this.marks.dispose();
  }
}

function markOf(
  { id, message, line }: Omit<Warning, 'id'> & { id: string },
  severity: vscode.DiagnosticSeverity,
): vscode.Diagnostic {
  const row = Math.max(0, (line ?? 1) - 1);
  const range = new vscode.Range(row, 0, row, line === undefined ? 0 : Number.MAX_SAFE_INTEGER);
  const diagnostic = new vscode.Diagnostic(range, message, severity);
  return Object.assign(diagnostic, { source: 'Stepwise', code: id });
}

function placeMarkOf({ line, column, length, message }: Place): vscode.Diagnostic {
  const range = new vscode.Range(line - 1, column - 1, line - 1, column - 1 + length);
  const diagnostic = new vscode.Diagnostic(range, message, vscode.DiagnosticSeverity.Information);
  return Object.assign(diagnostic, { source: 'Stepwise', code: 'lines' });
}

export function questionOf({ guess }: NonNullable<Report['question']>): string {
  return `This is a question, not a verdict. ${guess}`;
}

/** The lines that one input runs, for VS Code's coverage view. */
export class LineCoverage extends vscode.FileCoverage {
  readonly lines: vscode.StatementCoverage[];

  constructor(program: vscode.Uri, { run, notRun }: Coverage) {
    super(program, new vscode.TestCoverageCount(run.length, run.length + notRun.length));
    this.lines = [...run, ...notRun].map(
      (line, at) =>
        new vscode.StatementCoverage(
          at < run.length,
          new vscode.Range(line - 1, 0, line - 1, Number.MAX_SAFE_INTEGER),
        ),
    );
  }
}

import * as vscode from 'vscode';
import { printable } from '../../judge/printable';
import type { CompileError, Counterexample, Outcome, TestResult } from '../../judge/report';
import { blockOf, rowOf } from '../../judge/wording';
import { plain } from '../feedback';
import type { ProgramNode } from './test-tree';

const SMALLEST = 'smallest failing input';
const NAME_WIDTH = 22;

/** Shows what becomes of one program's tests, in the Testing view and its output. */
export class Results {
  constructor(
    private readonly run: vscode.TestRun,
    private readonly node: ProgramNode,
  ) {}

  finished(test: vscode.TestItem, result: TestResult): void {
    this.write(`${rowOf(result, NAME_WIDTH)}\n`, test);
    if (result.verdict === 'skipped') {
      test.description = plain(result.message);
      return this.run.skipped(test);
    }
    this.write(blockOf('Standard error (not judged)', result.stderr), test);
    this.settle(test, result);
  }

  counterexample(found: Counterexample): void {
    const test = this.node.add({ kind: 'given', name: SMALLEST, text: found.input });
    test.sortText = '!';
    this.write(found.account, test);
    this.settle(test, found.outcome);
  }

  compileError({ output, errors, seconds }: CompileError): void {
    this.write(blockOf('compile error', output, 200));
    const messages = errors.map(({ line, column, message }) =>
      this.at(new vscode.TestMessage(`compile error: ${message}`), line, column),
    );
    const whole = new vscode.TestMessage(`compile error\n${output}`);
    this.run.errored(this.node.item, messages.length > 0 ? messages : whole, seconds * 1000);
  }

  refusal(message: string): void {
    this.write(`${message}\n`);
    this.run.errored(this.node.item, new vscode.TestMessage(message));
  }

  write(text: string, test?: vscode.TestItem): void {
    if (text) this.run.appendOutput(printable(text).replaceAll('\n', '\r\n'), undefined, test);
  }

  private settle(test: vscode.TestItem, outcome: Outcome): void {
    const { verdict, seconds } = outcome;
    test.description = verdict === 'accepted' ? undefined : verdict;
    if (verdict === 'accepted') this.run.passed(test, seconds * 1000);
    else this.run.failed(test, this.messageOf(outcome), seconds * 1000);
  }

  private messageOf(outcome: Outcome): vscode.TestMessage {
    const summary = plain(`${outcome.verdict}: ${outcome.message}`);
    if (outcome.verdict === 'wrong answer' || outcome.verdict === 'wrong layout') {
      return vscode.TestMessage.diff(summary, outcome.expectedOutput, outcome.actualOutput);
    }
    const message = new vscode.TestMessage(`${summary}\n${outcome.stderr}`.trimEnd());
    return outcome.crashLine ? this.at(message, outcome.crashLine) : message;
  }

  private at(message: vscode.TestMessage, line: number, column = 1): vscode.TestMessage {
    const position = new vscode.Position(Math.max(0, line - 1), Math.max(0, column - 1));
    message.location = new vscode.Location(this.node.uri, position);
    return message;
  }
}

import * as vscode from 'vscode';
import { Refusal } from '../../core/refusal';
import type { News, Report, TestResult } from '../../judge/report';
import { totalsOf } from '../../judge/wording';
import { Cancelled } from '../../worker/channel/messages';
import { withProgress } from '../feedback';
import { nameOf } from '../languages';
import type { JudgeThread } from './judge-thread';
import { Results } from './results';
import { requireTrust, settingsFor } from './settings';
import type { ProgramNode, TestTree } from './test-tree';

export interface Assignment {
  readonly node: ProgramNode;
  readonly tests: readonly vscode.TestItem[];
  readonly keepLooking?: boolean;
  readonly onResult?: (result: TestResult) => void;
}

/** Every run of a program goes through here, and so into the Testing view. */
export class Tester {
  constructor(
    private readonly tree: TestTree,
    private readonly thread: JudgeThread,
  ) {}

  /** For a command, which makes a test run of its own. */
  async testAlone(assignment: Assignment): Promise<Report> {
    const request = new vscode.TestRunRequest([assignment.node.item]);
    const run = this.tree.controller.createTestRun(request);
    return this.test(assignment, run).finally(() => run.end());
  }

  async test(assignment: Assignment, run: vscode.TestRun): Promise<Report> {
    const { node, tests } = assignment;
    const name = nameOf(node.uri);
    const results = new Results(run, node);
    try {
      requireTrust();
      node.item.busy = true;
      await save(node.uri);
      for (const test of tests) run.enqueued(test);
      results.write(`Testing ${name}\n`);

      const report = await this.judge(assignment, run, results);
      if (report.compileError) results.compileError(report.compileError);
      else results.write(`${name} ${totalsOf(report)}.\n`);
      if (report.counterexample) results.counterexample(report.counterexample);
      return report;
    } catch (error) {
      if (error instanceof Error && !(error instanceof Cancelled)) results.refusal(error.message);
      throw error;
    } finally {
      node.item.busy = false;
    }
  }

  private judge(assignment: Assignment, run: vscode.TestRun, results: Results): Promise<Report> {
    const { node, tests, keepLooking, onResult } = assignment;
    const testNamed = new Map(tests.map((test) => [test.id, test]));
    const hear = (news: News): void => {
      const test = testNamed.get('started' in news ? news.started : news.finished.name);
      if (!test) return;
      if ('started' in news) return run.started(test);
      results.finished(test, news.finished);
      onResult?.(news.finished);
    };
    const request = {
      ...node.task,
      ...settingsFor(node.uri),
      file: node.uri.fsPath,
      tests: tests.flatMap((test) => node.requestOf(test) ?? []),
      keepLooking,
    };
    return withProgress(`Testing ${nameOf(node.uri)}`, ({ signal, onProgress }) =>
      this.thread.call('judge', request, {
        signal: AbortSignal.any([signal, signalOf(run.token)]),
        onProgress(report) {
          if (report.news) hear(report.news as News);
          onProgress(report);
        },
      }),
    );
  }
}

/** What is tested is what the user sees. */
async function save(uri: vscode.Uri): Promise<void> {
  const document = vscode.workspace.textDocuments.find((each) => `${each.uri}` === `${uri}`);
  if (document?.isDirty && !(await document.save())) {
    throw new Refusal(`${nameOf(uri)} could not be saved, so it was not tested.`);
  }
}

function signalOf(token: vscode.CancellationToken): AbortSignal {
  const controller = new AbortController();
  if (token.isCancellationRequested) controller.abort();
  token.onCancellationRequested(() => controller.abort());
  return controller.signal;
}

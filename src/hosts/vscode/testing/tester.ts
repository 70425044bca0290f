import * as vscode from 'vscode';
import { UserError } from '../../../base/user-error';
import { Cancelled } from '../../../base/work';
import type { JudgeApi } from '../../../judge/api';
import type { JudgeEvent, Report, TestResult } from '../../../judge/report';
import { titleOf } from '../../../judge/task';
import { cancellationOf, warningsOf } from '../../../judge/wording';
import type { Caller } from '../../../base/rpc/connection';
import { showInfo, withProgress } from '../notifications';
import { nameOf } from '../languages';
import type { Previews } from '../previews';
import type { ProgramNode } from './program-node';
import { Results } from './results';
import { requireTrust, settingsFor } from './settings';
import type { WarningMarks } from './warning-marks';

export interface Assignment {
  readonly node: ProgramNode;
  readonly tests: readonly vscode.TestItem[];
  readonly keepLooking?: boolean;
  readonly onResult?: (result: TestResult) => void;
}

/** A run of the Testing view. Its own Cancel button and that of any of its notifications end all of it. */
export class CancellableRun {
  private readonly controller = new AbortController();
  readonly signal = this.controller.signal;
  readonly cancel = (): void => this.controller.abort();

  constructor(readonly run: vscode.TestRun) {
    if (run.token.isCancellationRequested) this.cancel();
    run.token.onCancellationRequested(this.cancel);
  }
}

interface Parts {
  readonly controller: vscode.TestController;
  readonly profiles: Readonly<Record<'test' | 'keepLooking', vscode.TestRunProfile>>;
  readonly thread: Caller<JudgeApi>;
  readonly previews: Previews;
  readonly marks: WarningMarks;
}

/** Every run of a program goes through here, and so into the Testing view. */
export class Tester {
  /** The latest run of each program. */
  private readonly latest = new WeakMap<
    ProgramNode,
    { stale: AbortController; report: Promise<Report> }
  >();

  constructor(private readonly parts: Parts) {}

  /** For a command, which makes a test run of its own. "Rerun Last Run" then repeats `scope`. */
  async testAlone(assignment: Assignment, scope: vscode.TestItem): Promise<Report> {
    const { controller, profiles } = this.parts;
    const profile = assignment.keepLooking ? profiles.keepLooking : profiles.test;
    const run = controller.createTestRun(new vscode.TestRunRequest([scope], undefined, profile));
    return this.test(assignment, new CancellableRun(run)).finally(() => run.end());
  }

  /** It ends any earlier run of the same program, whose results would be out of date. */
  test(assignment: Assignment, run: CancellableRun): Promise<Report> {
    const earlier = this.latest.get(assignment.node);
    earlier?.stale.abort();
    const stale = new AbortController();
    const report = Promise.allSettled([earlier?.report]).then(() =>
      this.testNow(assignment, run, stale.signal),
    );
    this.latest.set(assignment.node, { stale, report });
    return report;
  }

  private async testNow(
    assignment: Assignment,
    run: CancellableRun,
    stale: AbortSignal,
  ): Promise<Report> {
    const { node, tests } = assignment;
    const { previews, marks } = this.parts;
    const results = new Results(run.run, node);
    try {
      requireTrust();
      node.item.busy = true;
      node.runs++;
      await save(node.uri);
      previews.clearAttempts(nameOf(node.uri));
      marks.show(node.uri, []);
      for (const test of tests) results.enqueued(test);
      results.write(`Testing ${nameOf(node.uri)} as ${titleOf(node.task)}\n`);

      const report = await this.judge(assignment, run, results, stale);
      if (stale.aborted) throw new Cancelled();
      results.report(report);
      marks.show(node.uri, report.warnings);
      return report;
    } catch (error) {
      if (error instanceof Error && !(error instanceof Cancelled)) results.refusal(error.message);
      throw error;
    } finally {
      node.item.busy = false;
    }
  }

  private judge(
    assignment: Assignment,
    run: CancellableRun,
    results: Results,
    stale: AbortSignal,
  ): Promise<Report> {
    const { node, tests, keepLooking, onResult } = assignment;
    const name = nameOf(node.uri);
    const testNamed = new Map(tests.map((test) => [test.id, test]));
    const onEvent = (event: JudgeEvent): void => {
      if (event.type === 'cancelled') {
        const said = cancellationOf(name, event.report);
        results.write(`${said}\n${warningsOf(event.report.warnings)}`);
        this.parts.marks.show(node.uri, event.report.warnings);
        if (run.signal.aborted) showInfo(said);
        return;
      }
      const test = testNamed.get(event.type === 'started' ? event.name : event.result.name);
      if (!test) return;
      if (event.type === 'started') return run.run.started(test);
      results.finished(test, event.result);
      onResult?.(event.result);
    };
    const request = {
      ...node.task,
      ...settingsFor(node.uri),
      file: node.uri.fsPath,
      tests: tests.flatMap((test) => node.requestOf(test) ?? []),
      keepLooking,
    };
    return withProgress(`Testing ${name} as ${titleOf(node.task)}`, ({ signal, onProgress }) => {
      signal.addEventListener('abort', run.cancel);
      const either = AbortSignal.any([run.signal, stale]);
      return this.parts.thread.call('judge', request, { signal: either, onProgress, onEvent });
    });
  }
}

/** What is tested is what the user sees. */
async function save(uri: vscode.Uri): Promise<void> {
  const document = openDocumentAt(uri);
  if (document?.isDirty && !(await document.save())) {
    throw new UserError(`${nameOf(uri)} could not be saved, so it was not tested.`);
  }
}

export function openDocumentAt(uri: vscode.Uri): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find((each) => `${each.uri}` === `${uri}`);
}

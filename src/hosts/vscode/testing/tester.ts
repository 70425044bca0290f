import path from 'node:path';
import * as vscode from 'vscode';
import { UserError } from '../../../base/user-error';
import { Cancelled } from '../../../base/work';
import {
  type CustomCommands,
  HIGHEST_LIMITS,
  type LimitName,
  type Limits,
} from '../../../judge/limits';
import type { Coverage, JudgeEvent, Report, TestResult } from '../../../judge/results';
import type { TestRequest } from '../../../judge/tests';
import { cancellationOf, warningsOf } from '../../../judge/wording';
import { openDocumentAt } from '../documents';
import type { SteppedRun } from '../../../viewer/session/run-trace';
import type { FindingsStore } from '../findings';
import { nameOf } from '../languages';
import { showInfo, withProgress } from '../notifications';
import { startDebugger } from './debug';
import type { JudgeThread } from './judge-thread';
import { LineCoverage, RunOutput, type WarningMarks } from './run-output';
import type { ProgramNode } from './test-tree';

interface TestJob {
  readonly node: ProgramNode;
  readonly tests: readonly vscode.TestItem[];
  readonly keepLooking?: boolean;
  /** It runs on one input that the user gave, so no search follows. */
  readonly isOfOneInput?: boolean;
  readonly onResult?: (result: TestResult) => void;
  /** The node has its counterexample. The search for places in the source goes on for some seconds more. */
  readonly onExplained?: () => void;
}

/** A run of the Testing view. Its own Cancel button and that of any of its notifications end all of it. */
export class CancellableRun {
  private readonly controller = new AbortController();
  readonly signal = this.controller.signal;
  readonly cancel = (): void => this.controller.abort();

  constructor(
    readonly run: vscode.TestRun,
    readonly showsCoverage = false,
  ) {
    if (run.token.isCancellationRequested) this.cancel();
    run.token.onCancellationRequested(this.cancel);
  }
}

interface Parts {
  readonly controller: vscode.TestController;
  readonly profiles: Readonly<Record<'test' | 'keepLooking' | 'coverage', vscode.TestRunProfile>>;
  readonly thread: JudgeThread;
  readonly findings: FindingsStore;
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
  async testAlone(job: TestJob, scope: vscode.TestItem): Promise<Report> {
    const { controller, profiles } = this.parts;
    const profile = job.keepLooking ? profiles.keepLooking : profiles.test;
    const run = controller.createTestRun(new vscode.TestRunRequest([scope], undefined, profile));
    return this.test(job, new CancellableRun(run)).finally(() => run.end());
  }

  /** It ends any earlier run of the same program, whose results would be out of date. */
  test(job: TestJob, run: CancellableRun): Promise<Report> {
    const earlier = this.latest.get(job.node);
    earlier?.stale.abort();
    const stale = new AbortController();
    const report = Promise.allSettled([earlier?.report]).then(() =>
      this.testNow(job, run, stale.signal),
    );
    this.latest.set(job.node, { stale, report });
    return report;
  }

  /** Shows a counterexample's lines in VS Code's coverage view, without running anything. */
  async showLines(node: ProgramNode, coverage: Coverage): Promise<void> {
    const { controller, profiles } = this.parts;
    const run = controller.createTestRun(
      new vscode.TestRunRequest([], undefined, profiles.coverage),
      'Lines that the failing input runs',
      false,
    );
    run.addCoverage(new LineCoverage(node.uri, coverage));
    run.end();
    await vscode.window.showTextDocument(node.uri, { viewColumn: vscode.ViewColumn.One });
    await vscode.commands.executeCommand('testing.openCoverage');
  }

  async debug(node: ProgramNode, test: TestRequest): Promise<void> {
    const { thread } = this.parts;
    requireTrust();
    await this.prepare(node);
    const request = { ...node.task, ...settingsFor(node.uri), file: node.uri.fsPath, test };
    const target = await withProgress(`Building ${nameOf(node.uri)} for the debugger`, (options) =>
      thread.call('debugBuild', request, options),
    );
    await startDebugger(target, node.uri, thread.hold());
  }

  async record(node: ProgramNode, test: TestRequest): Promise<SteppedRun> {
    await this.prepare(node);
    const request = { ...node.task, ...settingsFor(node.uri), file: node.uri.fsPath, test };
    return withProgress(`Recording a run of ${nameOf(node.uri)}`, (options) =>
      this.parts.thread.call('steppedRun', request, options),
    );
  }

  /** What is tested is what the user sees, in the program and in its assignment. */
  private async prepare({ uri, problem }: ProgramNode): Promise<void> {
    for (const file of [uri, ...(await problem.prepare())]) await save(file);
  }

  private async testNow(job: TestJob, run: CancellableRun, stale: AbortSignal): Promise<Report> {
    const { node, tests } = job;
    const { findings, marks } = this.parts;
    const results = new RunOutput(run.run, node);
    try {
      requireTrust();
      node.item.busy = true;
      node.runs++;
      await this.prepare(node);
      findings.outdate(nameOf(node.uri));
      marks.show(node.uri, []);
      results.begin(tests, (await vscode.workspace.fs.stat(node.uri)).mtime);
      results.write(`Testing ${nameOf(node.uri)} as ${node.title}\n`);

      const report = await this.judge(job, run, results, stale);
      if (stale.aborted) throw new Cancelled();
      node.noteFailure(report);
      results.report(report);
      const coverage = run.showsCoverage && report.counterexample?.coverage;
      if (coverage) run.run.addCoverage(new LineCoverage(node.uri, coverage));
      // A half-typed program says nothing of the input that failed.
      if (!job.isOfOneInput && !report.compileError) node.lastReport = report;
      marks.show(node.uri, report.warnings, report.counterexample?.places);
      return report;
    } catch (error) {
      if (error instanceof Error && !(error instanceof Cancelled)) results.error(error.message);
      throw error;
    } finally {
      node.item.busy = false;
    }
  }

  private judge(
    job: TestJob,
    run: CancellableRun,
    results: RunOutput,
    stale: AbortSignal,
  ): Promise<Report> {
    const { node, tests, onResult } = job;
    const name = nameOf(node.uri);
    const testNamed = new Map(tests.map((test) => [test.id, test]));
    const onEvent = (event: JudgeEvent, toBackground: () => void): void => {
      if (event.type === 'cancelled') {
        const said = cancellationOf(name, event.report);
        results.write(`${said}\n${warningsOf(event.report.warnings)}`);
        this.parts.marks.show(node.uri, event.report.warnings);
        if (run.signal.aborted) showInfo(said);
        return;
      }
      if (event.type === 'explained') {
        toBackground();
        node.noteFailure(event.report);
        return job.onExplained?.();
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
      searchSeconds: searchSecondsOf(job),
    };
    return withProgress(`Testing ${name} as ${node.title}`, (progress) => {
      progress.signal.addEventListener('abort', run.cancel);
      return this.parts.thread.call('judge', request, {
        signal: AbortSignal.any([run.signal, stale]),
        onProgress: progress.onProgress,
        onEvent: (event) => onEvent(event, progress.toBackground),
      });
    });
  }
}

/** Undefined for the problem's own default. */
function searchSecondsOf({ keepLooking, isOfOneInput }: TestJob): number | undefined {
  if (keepLooking) return Infinity;
  return isOfOneInput ? 0 : undefined;
}

async function save(uri: vscode.Uri): Promise<void> {
  const document = openDocumentAt(uri);
  if (document?.isDirty && !(await document.save())) {
    throw new UserError(`${nameOf(uri)} could not be saved, so it was not tested.`);
  }
}

/** A hidden command can still be called, so menus and `when` clauses are not enough. */
export function requireTrust(): void {
  if (vscode.workspace.isTrusted) return;
  throw new UserError(
    'Stepwise runs programs only in a trusted workspace. This one is in Restricted Mode.',
  );
}

export function settingsFor(program: vscode.Uri): {
  limits: Partial<Limits>;
  commands: CustomCommands;
} {
  const settings = vscode.workspace.getConfiguration('stepwise.judge', program);
  // VS Code only underlines a value that breaks the schema; it still hands it over.
  const limit = (name: string, key: LimitName): number | undefined => {
    // An assignment's own limit counts unless the user has set one.
    const { globalValue, workspaceValue, workspaceFolderValue } = settings.inspect(name) ?? {};
    if ((globalValue ?? workspaceValue ?? workspaceFolderValue) === undefined) return undefined;
    const value = Number(settings.get(name));
    return value > 0 ? Math.min(value, HIGHEST_LIMITS[key]) : undefined;
  };
  const byExtension = settings.get<Record<string, CustomCommands | undefined> | null>('commands');
  const { compile, run } = byExtension?.[path.extname(program.path).toLowerCase()] ?? {};
  return {
    limits: {
      seconds: limit('timeLimit', 'seconds'),
      outputMiB: limit('outputLimit', 'outputMiB'),
      memoryMiB: limit('memoryLimit', 'memoryMiB'),
    },
    commands: { compile: compile?.toString(), run: run?.toString() },
  };
}

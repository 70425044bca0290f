// Wires up the testing of programs, and the assignments that they are tested on.
import * as vscode from 'vscode';
import type { RequestOf, CallOptions, EventOf, ResultOf } from '../../../base/rpc/connection';
import { WorkerClient } from '../../../base/rpc/worker-client';
import { untrackedThread } from '../../../judge/run/runner';
import type { Stoppable } from '../activate';
import { Assignments } from '../assignments';
import { registerNewAssignment } from '../assignments/new-assignment';
import type { JudgeApi } from '../desktop/judge-worker';
import { command, log, showFailure } from '../notifications';
import type { Services } from '../services';
import { ProgramCommands } from './program-commands';
import { WarningMarks, LineCoverage } from './run-output';
import { TestTree } from './test-tree';
import { Tester, type KeptJudge } from './tester';

/** The judge's thread keeps its builds for so long after its last work. */
const KEPT_MS = 10 * 60_000;

/** The thread must be stopped on exit. */
export function registerJudging(services: Services): {
  thread: Stoppable;
  assignments: Assignments;
} {
  const { context, previews, documents } = services;
  const thread = new JudgeThread(context.asAbsolutePath('dist/judge-worker.js'));
  const assignments = new Assignments(context, documents.worker, thread);
  const tree = new TestTree(thread, assignments);
  const marks = new WarningMarks();
  const { Run, Debug, Coverage } = vscode.TestRunProfileKind;
  const profile = (
    label: string,
    kind: vscode.TestRunProfileKind,
    run: (request: vscode.TestRunRequest, token: vscode.CancellationToken) => Promise<void>,
    isDefault = true,
  ): vscode.TestRunProfile =>
    tree.controller.createRunProfile(
      label,
      kind,
      (request, token) => run(request, token).catch(showFailure),
      isDefault,
    );
  const profiles = {
    test: profile('Test', Run, (request, token) =>
      request.continuous ? programs.retestOnSave(request, token) : programs.runRequest(request),
    ),
    keepLooking: profile(
      'Keep looking',
      Run,
      (request) => programs.runRequest(request, { keepLooking: true }),
      false,
    ),
    debug: profile('Debug on this input', Debug, (request) => programs.debugRequest(request)),
    coverage: profile('Lines that the failing input runs', Coverage, (request) =>
      programs.runRequest(request),
    ),
  };
  profiles.test.supportsContinuousRun = true;
  profiles.coverage.loadDetailedCoverage = async (_, file) =>
    file instanceof LineCoverage ? file.lines : [];
  const tester = new Tester({
    controller: tree.controller,
    profiles,
    thread,
    previews,
    marks,
    assignments,
  });
  const programs: ProgramCommands = new ProgramCommands(services, assignments, tree, tester);

  context.subscriptions.push(
    tree,
    marks,
    assignments.register(),
    registerNewAssignment(assignments, thread),
    command('testProgram', (uri?: vscode.Uri) => programs.testProgram(uri, false)),
    command('keepLooking', (uri?: vscode.Uri) => programs.testProgram(uri, true)),
    command('runOnInput', (uri?: vscode.Uri) => programs.runOnInput(uri)),
    command('debugOnInput', (uri?: vscode.Uri) => programs.debugOnInput(uri)),
  );
  return { thread, assignments };
}

/** The judge's worker. It ends a while after its last work, and never in the middle of any. */
class JudgeThread implements KeptJudge {
  private readonly client: WorkerClient<JudgeApi>;
  private readonly calls = new Set<Promise<unknown>>();
  private readonly stopping = new AbortController();
  private holds = 0;
  private timer: NodeJS.Timeout | undefined;

  constructor(script: string) {
    this.client = new WorkerClient(untrackedThread(script));
  }

  call<Method extends keyof JudgeApi>(
    method: Method,
    request: RequestOf<JudgeApi, Method>,
    options: CallOptions<EventOf<JudgeApi, Method>> = {},
  ): Promise<ResultOf<JudgeApi, Method>> {
    const signal = AbortSignal.any([
      this.stopping.signal,
      ...(options.signal ? [options.signal] : []),
    ]);
    const release = this.hold();
    const call = this.client.call(method, request, { ...options, signal }).finally(() => {
      this.calls.delete(call);
      release();
    });
    this.calls.add(call);
    return call;
  }

  hold(): () => void {
    this.holds++;
    clearTimeout(this.timer);
    return () => {
      if (--this.holds === 0) this.timer = setTimeout(() => void this.rest(), KEPT_MS).unref();
    };
  }

  /** Resolves once every program has ended and its files are gone. */
  async stop(): Promise<void> {
    this.stopping.abort();
    await Promise.allSettled(this.calls);
    if (this.timer ?? this.holds > 0) await this.rest();
  }

  private async rest(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    await this.client.call('close', undefined).catch(log.bug);
    if (!this.timer) this.client.rest();
  }
}

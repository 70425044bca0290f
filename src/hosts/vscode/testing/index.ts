import * as vscode from 'vscode';
import type {
  Caller,
  CallOptions,
  EventOf,
  RequestOf,
  ResultOf,
} from '../../../base/rpc/connection';
import { WorkerClient } from '../../../base/rpc/worker-client';
import { untrackedThread } from '../../../judge/run/runner';
import type { JudgeApi } from '../desktop/judge-worker';
import { command } from '../notifications';
import type { Services } from '../services';
import { ProgramCommands } from './program-commands';
import { WarningMarks } from './run-output';
import { TestTree } from './test-tree';
import { Tester } from './tester';

/** Testing programs. The result must be stopped on exit. */
export function registerJudging(services: Services): { stop(): Promise<void> } {
  const { context, previews } = services;
  const thread = new JudgeThread(context.asAbsolutePath('dist/judge-worker.js'));
  const tree = new TestTree(thread);
  const marks = new WarningMarks();
  const profile = (label: string, keepLooking: boolean): vscode.TestRunProfile =>
    tree.controller.createRunProfile(
      label,
      vscode.TestRunProfileKind.Run,
      (request) => programs.runRequest(request, keepLooking),
      !keepLooking,
    );
  const profiles = { test: profile('Test', false), keepLooking: profile('Keep looking', true) };
  const tester = new Tester({ controller: tree.controller, profiles, thread, previews, marks });
  const programs: ProgramCommands = new ProgramCommands(services, tree, tester);

  context.subscriptions.push(
    tree,
    marks,
    command('testProgram', (uri?: vscode.Uri) => programs.testProgram(uri, false)),
    command('keepLooking', (uri?: vscode.Uri) => programs.testProgram(uri, true)),
    command('runOnInput', (uri?: vscode.Uri) => programs.runOnInput(uri)),
  );
  return thread;
}

/** The judge's worker. It exists only while it has work, and is never ended in the middle of any. */
class JudgeThread implements Caller<JudgeApi> {
  private readonly client: WorkerClient<JudgeApi>;
  private readonly calls = new Set<Promise<unknown>>();
  private readonly stopping = new AbortController();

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
    const call = this.client.call(method, request, { ...options, signal }).finally(() => {
      this.calls.delete(call);
      this.client.rest();
    });
    this.calls.add(call);
    return call;
  }

  /** Resolves once every program has ended and its files are gone. */
  async stop(): Promise<void> {
    this.stopping.abort();
    await Promise.allSettled(this.calls);
  }
}

import * as vscode from 'vscode';
import { command } from '../feedback';
import type { Services } from '../services';
import { JudgeThread } from './judge-thread';
import { ProgramCommands } from './program-commands';
import { TestTree } from './test-tree';
import { Tester } from './tester';

/** Generating inputs, checking outputs and testing programs. The result must be stopped on exit. */
export function registerJudging(services: Services): { stop(): Promise<void> } {
  const { context } = services;
  const thread = new JudgeThread(context.asAbsolutePath('dist/judge-worker.js'));
  const tree = new TestTree();
  const programs = new ProgramCommands(services, tree, new Tester(tree, thread));
  const profile = (label: string, keepLooking: boolean): vscode.Disposable =>
    tree.controller.createRunProfile(
      label,
      vscode.TestRunProfileKind.Run,
      (request) => programs.runRequest(request, keepLooking),
      !keepLooking,
    );

  context.subscriptions.push(
    tree,
    profile('Test', false),
    profile('Keep looking', true),
    command('testProgram', (uri?: vscode.Uri) => programs.testProgram(uri, false)),
    command('keepLooking', (uri?: vscode.Uri) => programs.testProgram(uri, true)),
    command('runOnInput', (uri?: vscode.Uri) => programs.runOnInput(uri)),
  );
  return thread;
}

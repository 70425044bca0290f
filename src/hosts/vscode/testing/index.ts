import * as vscode from 'vscode';
import { command } from '../notifications';
import type { Services } from '../services';
import { JudgeThread } from './judge-thread';
import { ProgramCommands } from './program-commands';
import { TestTree } from './test-tree';
import { Tester } from './tester';
import { WarningMarks } from './warning-marks';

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

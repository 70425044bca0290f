// Wires up the testing of programs, and the assignments that they are tested on.
import * as vscode from 'vscode';
import { Assignments } from '../assignments';
import { registerNewAssignment } from '../assignments/new-assignment';
import { command, showFailure } from '../notifications';
import type { Services } from '../services';
import { FailingInputs } from './failing-inputs';
import type { JudgeThread } from './judge-thread';
import { ProgramCommands } from './program-commands';
import { LineCoverage, WarningMarks } from './run-output';
import { registerStepThrough } from './step-through';
import { TestTree } from './test-tree';
import { problemOpener } from './tested-problem';
import { Tester } from './tester';

export function registerJudging(
  services: Services,
  assignments: Assignments,
  thread: JudgeThread,
): void {
  const { context, findings } = services;
  const tree = new TestTree(assignments, problemOpener(assignments, thread));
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
  const profiles: Record<'test' | 'keepLooking' | 'debug' | 'coverage', vscode.TestRunProfile> = {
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
  const tester = new Tester({ controller: tree.controller, profiles, thread, findings, marks });
  const failing = new FailingInputs(services, tree, tester);
  const programs = new ProgramCommands(services, assignments, tree, tester, failing);

  context.subscriptions.push(
    tree,
    marks,
    failing.register(),
    registerNewAssignment(assignments, thread),
    command('testProgram', (uri?: vscode.Uri) => programs.testProgram(uri, false)),
    command('keepLooking', (uri?: vscode.Uri) => programs.testProgram(uri, true)),
    command('runOnInput', (uri?: vscode.Uri) => programs.runOnInput(uri)),
    registerStepThrough({ services, tree, tester, failing, programs }),
    command('debugOnInput', (uri?: vscode.Uri) => programs.debugOnInput(uri)),
  );
}

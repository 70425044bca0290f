// The problem that a program is tested on. Only here is it asked whether that is built in or a folder.
import path from 'node:path';
import { memoize } from 'es-toolkit';
import * as vscode from 'vscode';
import type { Caller } from '../../../base/rpc/connection';
import { isPackageAt } from '../../../judge/assignment/folder';
import type { Counterexample } from '../../../judge/results';
import type { TestRequest } from '../../../judge/tests';
import { infoOf, isBuiltIn } from '../../../problems/catalog';
import { type Task, titleOf } from '../../../problems/tasks';
import type { RecordedTrace } from '../../../viewer/session/recordings';
import { type Assignments, INPUT_LANGUAGE } from '../assignments';
import type { JudgeApi } from '../desktop/judge-worker';
import { languageIdOf, nameOf } from '../languages';

export interface TestedProblem {
  readonly title: string;
  /** Of its inputs. */
  readonly extension: string;
  readonly languageId: string;
  /** The folder of its inputs, unless they are kept beside each program. */
  readonly folder?: vscode.Uri;
  tests(): Promise<readonly TestRequest[]>;
  /** Notes that its programs may run, and gives the open files of its own that a run reads. */
  prepare(): Promise<vscode.Uri[]>;
  /** What is saved with an input to make it a test, and where, if not with the other inputs. */
  testOf(input: string): Promise<{ readonly answer?: string; readonly folder?: vscode.Uri }>;
  recordingsOf(counterexample: Counterexample, author: string): Promise<RecordedTrace[]>;
}

export function problemOpener(
  assignments: Assignments,
  judge: Caller<JudgeApi>,
): (task: Task) => TestedProblem {
  return memoize(
    (task: Task) =>
      isBuiltIn(task.problem) ? builtIn(task, judge) : assignment(task, assignments, judge),
    {
      getCacheKey: (task) => JSON.stringify(task),
    },
  );
}

function builtIn(task: Task, judge: Caller<JudgeApi>): TestedProblem {
  const info = infoOf(task.problem);
  let suite: readonly TestRequest[] | undefined;
  return {
    title: titleOf(info, task),
    extension: info.id,
    languageId: languageIdOf(info),
    tests: async () => (suite ??= await judge.call('builtInTests', task)),
    prepare: async () => [],
    testOf: async () => ({}),
    recordingsOf: async () => [],
  };
}

function assignment(task: Task, assignments: Assignments, judge: Caller<JudgeApi>): TestedProblem {
  const { problem: folder } = task;
  const isOwnFile = (uri: vscode.Uri): boolean =>
    uri.scheme === 'file' &&
    path.dirname(uri.fsPath) === folder &&
    /^reference\.|\.ctd$/.test(nameOf(uri));
  return {
    title: path.basename(folder),
    extension: 'in',
    languageId: INPUT_LANGUAGE,
    folder: vscode.Uri.file(folder),
    tests: () => judge.call('builtInTests', task),
    async prepare() {
      await assignments.allow(folder);
      return vscode.workspace.textDocuments.map(({ uri }) => uri).filter(isOwnFile);
    },
    async testOf(input) {
      const answer = await assignments.answerTo(folder, input);
      // A package keeps its tests in a folder of their own, and is broken by one with no answer.
      const isSecret = answer !== undefined && isPackageAt(folder);
      return {
        answer,
        folder: isSecret ? vscode.Uri.file(path.join(folder, 'data/secret')) : undefined,
      };
    },
    recordingsOf: async (counterexample, author) => [
      {
        name: 'shrinking',
        data: await judge.call('shrinking', { folder, counterexample, author }),
      },
    ],
  };
}

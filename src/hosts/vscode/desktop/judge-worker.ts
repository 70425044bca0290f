// The thread that judges and marks in VS Code, so that neither the editor nor its answers wait for a program.
import { serveParent } from '../../../base/node/threads';
import type { Job } from '../../../base/rpc/connection';
import { markingHandlers } from '../../../grading/mark';
import { readLayout } from '../../../judge/assignment/layout';
import {
  type InputFindings,
  type InputPicture,
  pictureOfInput,
} from '../../../judge/assignment/picture';
import type { JudgeEvent, Report } from '../../../judge/results';
import { withRunner } from '../../../judge/run/runner';
import { judge, limitsFor, type SessionOptions, TestSession } from '../../../judge/session';
import { type TestRequest, testsFor, testsOf } from '../../../judge/tests';
import type { Task } from '../../../problems/tasks';
import { markingHost } from '../../marking';
import { openProblem } from '../../problems';

export interface JudgeRequest extends Task, Omit<SessionOptions, 'easyOnly'> {
  readonly tests: readonly TestRequest[];
  /** For how long to try generated inputs if the tests pass. The problem's own default, unless given. */
  readonly searchSeconds?: number;
}

export type JudgeApi = typeof handlers;

const handlers = {
  pictureOfInput: async (request: {
    folder: string;
    name: string;
    text: Blob;
    findings: InputFindings;
  }): Promise<InputPicture> =>
    pictureOfInput(
      readLayout(request.folder),
      request.name,
      await request.text.text(),
      request.findings,
    ),

  builtInTests: (task: Task): Promise<TestRequest[]> =>
    withRunner(async (runner) =>
      testsFor(openProblem(task.problem, runner), task).map(({ name }) => ({
        kind: 'built-in',
        name,
      })),
    ),

  judge: (request: JudgeRequest, job: Job<JudgeEvent>): Promise<Report> =>
    withRunner(async (runner) => {
      const problem = openProblem(request.problem, runner);
      const tests = testsOf(problem, request.tests, limitsFor(problem, request.limits));
      return judge(new TestSession(problem, request, runner, job), tests, request.searchSeconds);
    }),
};

serveParent({ ...handlers, ...markingHandlers(markingHost) });

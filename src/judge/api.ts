import type { Job } from '../base/rpc/connection';
import type { JudgeEvent, JudgeRequest, Report, TestRequest } from './report';
import type { Runner } from './run/runner';
import { judge } from './session';
import { Suite } from './suite';
import type { Task } from './task';

/** What the editor asks of the judge's thread. */
export interface JudgeApi {
  builtInTests(task: Task): TestRequest[];
  judge(request: JudgeRequest, job: Job<JudgeEvent>): Promise<Report>;
}

export function judgeHandlers(
  withRunner: (work: (runner: Runner) => Promise<Report>) => Promise<Report>,
): JudgeApi {
  return {
    builtInTests: (task) => new Suite(task.problem).builtIn(task),
    judge: (request, job) => withRunner((runner) => judge(request, runner, job)),
  };
}

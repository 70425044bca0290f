// The thread that judges and marks in VS Code, so that neither the editor nor its answers wait for a program.
// It keeps its builds, suites and answers between calls, so that testing again is quick.
import { statSync } from 'node:fs';
import path from 'node:path';
import { serveParent } from '../../../base/node/threads';
import type { Job } from '../../../base/rpc/connection';
import { UserError } from '../../../base/user-error';
import { samplesIn } from '../../../format/handout/samples';
import { plainText } from '../../../format/handout/text';
import { markingHandlers } from '../../../grading/mark';
import { Assignment } from '../../../judge/assignment/assignment';
import { draftInto, readLayout } from '../../../judge/assignment/layout';
import { type MadeFolder, writeHandout } from '../../../judge/assignment/from-handout';
import {
  type ChartedInput,
  chartedInput,
  type Shrinking,
  shrinkingOf,
} from '../../../judge/assignment/picture';
import { answerQuestion } from '../../../judge/assignment/question';
import { readSettings, sourceIn } from '../../../judge/assignment/settings';
import type { JudgeProblem } from '../../../judge/problem';
import type { Counterexample, JudgeEvent, Report } from '../../../judge/results';
import type { DebugTarget } from '../../../judge/run/languages/toolchain';
import { Program } from '../../../judge/run/program';
import { newRunner, Runner } from '../../../judge/run/runner';
import { limitsFor } from '../../../judge/limits';
import { judge, type SessionOptions, TestSession } from '../../../judge/session';
import { type TestRequest, testsFor, testsOf } from '../../../judge/tests';
import { isBuiltIn } from '../../../problems/catalog';
import { builtInProblem } from '../../../problems/judging-registry';
import type { Task } from '../../../problems/tasks';
import type { SteppedRun } from '../../../viewer/session/run-trace';
import { markingHost } from '../../marking';
import { openProblem } from '../../problems';
import { steppedRun } from '../../stepping';

export interface JudgeRequest extends Task, SessionOptions {
  readonly tests: readonly TestRequest[];
  /** For how long to try generated inputs if the tests pass. The problem's own default, unless given. */
  readonly searchSeconds?: number;
}

export type JudgeApi = typeof handlers;

let keptRunner: Runner | undefined;
const runner = (): Runner => (keptRunner ??= newRunner({ isKept: true }));
const problems = new Map<
  string,
  { readonly stamp: string; readonly problem: Promise<JudgeProblem> }
>();

/** An assignment is opened afresh once any of its files has changed. */
function problemNamed(named: string): Promise<JudgeProblem> {
  const stamp = isBuiltIn(named) ? '' : JSON.stringify(readLayout(named), withTimeIfFile);
  const known = problems.get(named);
  if (known?.stamp === stamp) return known.problem;
  const problem = openProblem(named, runner());
  problems.set(named, { stamp, problem });
  return problem;
}

function withTimeIfFile(_: string, value: unknown): unknown {
  const isPath = typeof value === 'string' && path.isAbsolute(value);
  return isPath ? `${value} ${statSync(value, { throwIfNoEntry: false })?.mtimeMs}` : value;
}

const handlers = {
  chartedInput: async ({ folder, text }: { folder: string; text: Blob }): Promise<ChartedInput> =>
    chartedInput(readLayout(folder), await text.text()),

  shrinking: (request: {
    folder: string;
    counterexample: Counterexample;
    author: string;
  }): Shrinking => shrinkingOf(readLayout(request.folder), request.counterexample, request.author),

  async builtInTests(task: Task): Promise<TestRequest[]> {
    // Listing a built-in problem's tests should not cost a runner.
    const tests = isBuiltIn(task.problem)
      ? testsFor(builtInProblem(task.problem), task)
      : (await problemNamed(task.problem)).tests();
    return tests.map(({ name }) => ({ kind: 'built-in', name }));
  },

  async judge(request: JudgeRequest, job: Job<JudgeEvent>): Promise<Report> {
    const problem = await problemNamed(request.problem);
    const tests = testsOf(problem, request.tests, limitsFor(problem, request.limits));
    return judge(new TestSession(problem, request, runner(), job), tests, request.searchSeconds);
  },

  /** The reference's output, or why there is none. A lens is not patient with a slow brute force. */
  async answer(
    { folder, input: blob, isPatient }: { folder: string; input: Blob; isPatient?: boolean },
    { signal }: Job,
  ): Promise<{ text: string } | { reason: string }> {
    const assignment = (await problemNamed(folder)) as Assignment;
    if (!assignment.answer) return { reason: 'No answer yet: add a brute force as reference.py' };
    const { input } = await assignment.read(await blob.text(), signal);
    if (input === undefined) return { reason: 'No answer, as the input is not valid' };
    const text =
      (await assignment.answerTo(input, signal)) ??
      (isPatient ? await assignment.solve(input, signal) : undefined);
    return text === undefined
      ? { reason: 'The reference is slow on this input: click to wait for it' }
      : { text };
  },

  sourceIn: ({ folder, file }: { folder: string; file: string }): string =>
    sourceIn(readSettings(folder), file),

  draft: async (folder: string): Promise<string> => (await draftInto(folder)).file,

  /** Whether some text has a sample with its output. */
  isHandout(text: string): boolean {
    try {
      return samplesIn(plainText(text)).samples.some(({ output }) => output !== undefined);
    } catch (error) {
      if (error instanceof UserError) return false;
      throw error;
    }
  },

  fromHandout: ({ folder, text }: { folder: string; text: string }): MadeFolder =>
    writeHandout(folder, text),

  /** Gives the file that the answer has changed. */
  answerQuestion: async ({
    folder,
    input,
    isAllowed,
  }: {
    folder: string;
    input: string;
    isAllowed: boolean;
  }): Promise<string> =>
    answerQuestion((await problemNamed(folder)) as Assignment, input, isAllowed),

  async debugBuild(
    { test, ...request }: Omit<JudgeRequest, 'tests'> & { test: TestRequest },
    { signal }: Job,
  ): Promise<DebugTarget> {
    const problem = await problemNamed(request.problem);
    const { input } = await testsOf(problem, [test], limitsFor(problem, request.limits))[0].load(
      signal,
    );
    const program = await Program.compile(runner(), request, signal);
    return program.forDebugger(input, signal).finally(() => program.remove());
  },

  async steppedRun(
    { test, ...request }: Omit<JudgeRequest, 'tests'> & { test: TestRequest },
    { signal }: Job,
  ): Promise<SteppedRun> {
    const problem = await problemNamed(request.problem);
    // An input that breaks the format can be stepped through too.
    const { input } =
      test.kind === 'given'
        ? { input: await new Blob([test.text]).text() }
        : await testsOf(problem, [test], limitsFor(problem, request.limits))[0].load(signal);
    const program = await Program.compile(runner(), request, signal);
    return steppedRun(problem, program, input, signal).finally(() => program.remove());
  },

  async close(): Promise<void> {
    const closing = keptRunner;
    keptRunner = undefined;
    problems.clear();
    await closing?.close();
  },
};

serveParent({ ...handlers, ...markingHandlers(markingHost) });

import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { MessageChannel } from 'node:worker_threads';
import { portOf } from '../../../src/base/node/threads';
import { Connection } from '../../../src/base/rpc/connection';
import { DEFAULT_LIMITS, limitsFor } from '../../../src/judge/limits';
import { countsOf } from '../../../src/judge/results';
import { runnerHandlers } from '../../../src/judge/run/execute';
import { Program } from '../../../src/judge/run/program';
import { Runner } from '../../../src/judge/run/runner';
import { judge, TestSession } from '../../../src/judge/session';
import { testsOf } from '../../../src/judge/tests';
import { suiteOf } from '../../../src/problems/common/judging/built-in';
import { builtInProblem, judgingOf } from '../../../src/problems/judging-registry';
import { taskOfProgram } from '../../../src/problems/tasks';

/** Gives each test of the enclosing `describe` an empty folder, with an awkward name. */
export function useFolder() {
  const folder = {
    path: '',
    write(name, text) {
      const file = path.join(folder.path, name);
      fs.mkdirSync(path.dirname(file), { recursive: true });
      fs.writeFileSync(file, text);
      return file;
    },
  };
  beforeEach(() => {
    folder.path = fs.mkdtempSync(path.join(os.tmpdir(), "задание 六 $HOME's & "));
  });
  afterEach(() => fs.rmSync(folder.path, { recursive: true }));
  return folder;
}

export function builtIn(...names) {
  return names.map((name) => ({ kind: 'built-in', name }));
}

export function given(text) {
  return [{ kind: 'given', name: 'given', text }];
}

/** Serves the runner's calls on this thread, so that a test needs no build and starts no worker. */
export function runnerOnThisThread() {
  const { port1, port2 } = new MessageChannel();
  new Connection(portOf(port2), runnerHandlers());
  return { ...portOf(port1), terminate: () => port1.close() };
}

export async function withTestRunner(work, options = {}, startThread = runnerOnThisThread) {
  const runner = new Runner(startThread, options);
  try {
    return await work(runner);
  } finally {
    await runner.close();
  }
}

/** A request for a file's whole suite, less the densest inputs, with some changes. It seeks no places. */
export function requestFor(file, changes = {}) {
  const task = taskOfProgram(path.basename(file));
  const suite = suiteOf(judgingOf(task.problem), task.skippedGroups);
  const tests = builtIn(...suite.map(({ name }) => name));
  return {
    ...task,
    file,
    tests,
    commands: {},
    limits: DEFAULT_LIMITS,
    placeSeconds: 0,
    ...changes,
  };
}

export function sessionFor(request, runner, job) {
  const problem = builtInProblem(request.problem);
  const tests = testsOf(problem, request.tests, limitsFor(problem, request.limits));
  return { session: new TestSession(problem, request, runner, job), tests };
}

export function judgeRequest(request, runner, job) {
  const { session, tests } = sessionFor(request, runner, job);
  return judge(session, tests);
}

/** A job that keeps the events that it is sent. */
export function listeningJob(signal = new AbortController().signal) {
  const events = [];
  return { signal, events, progress() {}, emit: (event) => events.push(event) };
}

/**
 * Judges a file, by default on its whole suite, and returns the report with each test's result.
 * Without `explains`, it stops at the verdict.
 */
export async function judgeFile(file, { signal, sandbox, explains = true, ...changes } = {}) {
  const job = listeningJob(signal);
  const request = requestFor(file, changes);
  const work = (runner) => {
    const { session, tests } = sessionFor(request, runner, job);
    return explains ? judge(session, tests, request.searchSeconds) : session.test(tests);
  };
  const report = await withTestRunner(work, { sandbox });
  return { ...report, ...countsOf(report.tests) };
}

/** Compiles a file and runs it, with no check. Returns the last run, with its output as `printed`. */
export function runFile(
  file,
  { sandbox, commands, limits = DEFAULT_LIMITS, input = '', files, runs = 1 } = {},
) {
  const { signal } = new AbortController();
  return withTestRunner(
    async (runner) => {
      const program = await Program.compile(runner, { file, commands }, signal);
      assert.equal(program.compileError?.output, undefined);
      let run;
      while (runs--) run = await program.run(input, limits, signal, { files });
      return { ...run, printed: Buffer.concat(run.stdout).toString().trim() };
    },
    { sandbox },
  );
}

export async function withEnvironment(variables, work) {
  const before = { ...process.env };
  Object.assign(process.env, variables);
  try {
    return await work();
  } finally {
    for (const name of Object.keys(variables)) delete process.env[name];
    Object.assign(process.env, before);
  }
}

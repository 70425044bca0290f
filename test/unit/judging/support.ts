import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { MessageChannel } from 'node:worker_threads';
import { suiteOf } from '../../../src/analysis/generate';
import { DEFAULT_LIMITS } from '../../../src/judge/options';
import { runnerHandlers } from '../../../src/judge/runner/execute';
import { Runner } from '../../../src/judge/runner/runner';
import { judge } from '../../../src/judge/session';
import { taskOfProgram } from '../../../src/judge/task';
import { portOf } from '../../../src/node/threads';
import { judgingOf } from '../../../src/problems/judging-registry';
import { Connection } from '../../../src/rpc/connection';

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

/** A request for a file's whole suite, less the densest inputs, with some changes. */
export function requestFor(file, changes = {}) {
  const task = taskOfProgram(path.basename(file));
  const suite = suiteOf(judgingOf(task.problem), task.easyOnly);
  const tests = builtIn(...suite.map(({ name }) => name));
  return { ...task, file, tests, commands: {}, limits: DEFAULT_LIMITS, ...changes };
}

/** A job that keeps the events that it is sent. */
export function listeningJob(signal = new AbortController().signal) {
  const events = [];
  return { signal, events, progress() {}, emit: (event) => events.push(event) };
}

/** Judges a file, by default on its whole suite, and returns the report with each test's result. */
export async function judgeFile(file, { signal, sandbox, ...changes } = {}) {
  const job = listeningJob(signal);
  const report = await withTestRunner((runner) => judge(requestFor(file, changes), runner, job), {
    sandbox,
  });
  return { ...report, results: job.events.flatMap(({ result }) => result ?? []) };
}

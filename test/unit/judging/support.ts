import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { suiteOf } from '../../../src/analysis/generate';
import { judge } from '../../../src/judge/judge';
import { DEFAULT_LIMITS } from '../../../src/judge/options';
import { judgingOf, taskOfProgram } from '../../../src/problems/judging-registry';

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

/** Judges a file, by default on its whole suite, and returns the report with each test's result. */
export async function judgeFile(file, { signal = new AbortController().signal, ...request } = {}) {
  const task = taskOfProgram(path.basename(file));
  const suite = suiteOf(judgingOf(task.problem), task.easyOnly);
  const tests = builtIn(...suite.map(({ name }) => name));
  const results = [];
  const report = await judge(
    { ...task, file, tests, commands: {}, limits: DEFAULT_LIMITS, ...request },
    {
      signal,
      checkpoint: () => signal.throwIfAborted(),
      progress: ({ news }) => news?.finished && results.push(news.finished),
    },
  );
  return { ...report, results };
}

// Runs programs on this thread, with no report, for the tests and scripts that judge hundreds of them.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { MessageChannel } from 'node:worker_threads';
import { suiteOf, testInput } from '../../src/language/generate';
import type { Judging } from '../../src/problems/common/judging/judging';
import { type DiagnosedRun, type FailedRun, investigate } from '../../src/judge/diagnosis';
import { DEFAULT_LIMITS, type Limits } from '../../src/judge/options';
import type { Outcome } from '../../src/judge/report';
import { runnerHandlers } from '../../src/judge/run/execute';
import { Program } from '../../src/judge/run/program';
import { Runner } from '../../src/judge/run/runner';
import { Trial } from '../../src/judge/trial';
import { portOf } from '../../src/base/node/threads';
import { judgingOf } from '../../src/problems/judging-registry';
import { Connection } from '../../src/base/rpc/connection';

export class Subject {
  constructor(
    readonly judging: Judging,
    readonly trial: Trial,
    private readonly limits: Limits,
  ) {}

  /** The suite in the order in which it runs, then the densest inputs. */
  *suite(seed?: number): Generator<string> {
    const { judging } = this;
    const tests = suiteOf(judging).toSorted(
      (a, b) => Number(a.isHard ?? false) - Number(b.isHard ?? false),
    );
    for (const test of [...tests, ...(judging.densest ?? [])]) yield testInput(judging, test, seed);
  }

  async firstFailure(
    inputs: Iterable<string> = this.suite(),
  ): Promise<FailedRun<Outcome> | undefined> {
    for (const input of inputs) {
      const run = await this.trial.run(input);
      if (run.verdict !== 'accepted') return { input, run };
    }
    return undefined;
  }

  investigate(
    failure: FailedRun<Outcome>,
    signal = new AbortController().signal,
  ): Promise<DiagnosedRun<Outcome>> {
    const { judging, trial, limits } = this;
    return investigate({ judging, program: trial, failure, limits }, { signal });
  }
}

/** `name` is that of a program in this folder. Gives undefined if the source does not compile. */
export async function withSubject<Result>(
  name: string,
  source: string,
  work: (subject: Subject) => Promise<Result>,
  { limits = DEFAULT_LIMITS, signal = new AbortController().signal } = {},
): Promise<Result | undefined> {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'stepwise-subject-'));
  const runner = new Runner(() => {
    const { port1, port2 } = new MessageChannel();
    new Connection(portOf(port2), runnerHandlers());
    return { ...portOf(port1), terminate: () => port1.close() };
  }, {});
  try {
    const file = path.join(folder, name);
    fs.writeFileSync(file, source);
    const program = await Program.compile(runner, { file }, signal);
    if (program.compileError) return undefined;
    const judging = judgingOf(name.replace(/\W.*/, ''));
    return await work(new Subject(judging, new Trial(program, judging, limits, signal), limits));
  } finally {
    await runner.close();
    fs.rmSync(folder, { recursive: true });
  }
}

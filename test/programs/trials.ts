// Runs programs on this thread, with no report, for the tests and scripts that judge hundreds of them.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { MessageChannel } from 'node:worker_threads';
import { portOf } from '../../src/base/node/threads';
import { Connection } from '../../src/base/rpc/connection';
import { type Findings, investigate } from '../../src/judge/diagnosis';
import type { DiagnosisRequest } from '../../src/judge/diagnosis/probe-runner';
import { DEFAULT_LIMITS, type Limits } from '../../src/judge/limits';
import type { JudgeProblem } from '../../src/judge/problem';
import { runnerHandlers } from '../../src/judge/run/execute';
import { Program } from '../../src/judge/run/program';
import { Runner } from '../../src/judge/run/runner';
import { JudgedProgram } from '../../src/judge/verdict';
import { BuiltInProblem } from '../../src/problems/common/judging/built-in';
import type { Judging } from '../../src/problems/common/judging/judging';
import { judgingOf } from '../../src/problems/judging-registry';

type FailedRun = Pick<DiagnosisRequest, 'testCase' | 'result'>;

export class Subject {
  readonly problem: JudgeProblem;
  readonly program: JudgedProgram;

  constructor(
    readonly judging: Judging,
    program: Program,
    private readonly limits: Limits,
    private readonly signal: AbortSignal,
  ) {
    this.problem = new BuiltInProblem(judging);
    this.program = new JudgedProgram(program, this.problem, limits, signal);
  }

  suite(seed?: number): Promise<string[]> {
    return Promise.all(
      this.problem.tests(seed).map(async (test) => (await test.load(this.signal)).input),
    );
  }

  async firstFailure(inputs?: readonly string[]): Promise<FailedRun | undefined> {
    for (const load of inputs?.map((input) => async () => ({ input })) ??
      this.problem.tests().map((test) => test.load)) {
      const { input } = await load(this.signal);
      const result = await this.program.judge({ input });
      if (result.verdict !== 'accepted') return { testCase: { input }, result };
    }
    return undefined;
  }

  investigate(failure: FailedRun): Promise<Findings> {
    const { problem, program, limits, signal } = this;
    return investigate({ problem, program, limits, ...failure }, { signal });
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
    return await work(new Subject(judging, program, limits, signal));
  } finally {
    await runner.close();
    fs.rmSync(folder, { recursive: true });
  }
}

// Records a run, and adds what its problem knows of the input: a right output, and the charts.
import { Buffer } from 'node:buffer';
import { Assignment } from '../judge/assignment/assignment';
import { chartedAlone, chartedInput } from '../judge/assignment/picture';
import type { JudgeProblem, TestCase } from '../judge/problem';
import type { Program } from '../judge/run/program';
import { outputOf } from '../judge/trace/fault';
import { recordRun } from '../judge/trace/record';
import type { RunRecording } from '../judge/trace/recording';
import type { SteppedRun } from '../viewer/session/run-trace';

export async function steppedRun(
  problem: JudgeProblem | undefined,
  program: Program,
  text: string,
  signal: AbortSignal,
): Promise<SteppedRun> {
  const valid = problem?.read ? (await problem.read(text, signal)).input : text;
  const [recording, test] = await Promise.all([
    recordRun(program, valid ?? text, signal),
    problem && valid !== undefined ? answered(problem, valid, signal) : undefined,
  ]);
  const check = test && (await problem?.check(test, [Buffer.from(outputOf(recording))], signal));
  const isRight = check?.verdict === 'accepted';
  return {
    recording,
    expected: test?.answer,
    isRight,
    refusal: check && { faultStep: check.faultStep, message: check.message },
    charts: chartsOfRun(problem, recording),
    isGuessed: !problem,
  };
}

export function chartsOfRun(
  problem: JudgeProblem | undefined,
  { input }: RunRecording,
): SteppedRun['charts'] {
  if (problem && !(problem instanceof Assignment)) return undefined;
  const { cases, error } = problem ? chartedInput(problem.layout, input) : chartedAlone('', input);
  return cases.length === 1 && !error ? cases[0] : undefined;
}

/** Without a reference, only a test's own input has an answer. */
async function answered(
  problem: JudgeProblem,
  input: string,
  signal: AbortSignal,
): Promise<TestCase | undefined> {
  if (problem.answer) {
    const chunks = await problem.answer(input, signal);
    return chunks && { input, answer: Buffer.concat([...chunks]).toString() };
  }
  for (const each of problem.tests().filter(({ isLarge }) => !isLarge)) {
    const test = await each.load(signal).catch(() => undefined);
    if (test?.answer !== undefined && test.input.trim() === input.trim()) return test;
  }
  return undefined;
}

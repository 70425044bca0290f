// How a picture reads a trace, whoever holds it. Steps travel as JSON, so they are decimal strings.
import { inSlices, type Supervisor } from '../base/work';
import type { Trace } from '../problems/common/definition';

/** Which trace of which case. */
export interface TraceId {
  /** The case's index, from 0. */
  readonly index: number;
  /** One of the problem's traces, such as `solution`, or a recording. */
  readonly name: string;
  /** The recorded moves of a program under test, in place of that trace. */
  readonly replay: boolean;
}

export interface TraceHead {
  readonly steps: string;
  readonly overview: unknown;
  /** What the picture's heading says, such as the case's answer. */
  readonly heading?: string;
  /** Where the trace opens, if that is not its start. */
  readonly firstStep?: string;
}

export interface PageRequest {
  readonly step: string;
  readonly count: number;
}

export interface AskRequest {
  readonly question: string;
  readonly ask?: unknown;
}

export function headOf({ steps, overview, firstStep }: Trace, heading?: string): TraceHead {
  return { steps: String(steps), overview, heading, firstStep: firstStep?.toString() };
}

export function answerFrom(
  { questions = {} }: Trace,
  { question, ask }: AskRequest,
  job: Supervisor,
): Promise<unknown> {
  if (!Object.hasOwn(questions, question)) throw new Error(`No question is "${question}".`);
  return inSlices(questions[question].answer(ask), job);
}

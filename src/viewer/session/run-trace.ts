// A program's recorded run as a trace. Step k is the moment before the k-th line to run, from 0.
import * as v from 'valibot';
import type { CaseCharts } from '../../format/charts';
import type { Place } from '../../judge/results';
import { type Fault, faultOf, outputOf, type Refusal } from '../../judge/trace/fault';
import {
  type Call,
  type RunRecording,
  type RunState,
  stateAfter,
  type Step,
} from '../../judge/trace/recording';
import { Replay } from '../../judge/trace/replay';
import { sentenceOf } from '../../judge/trace/sentences';
import { type Subscript, subscriptsIn } from '../../judge/trace/subscripts';
import { type Board, boardOf } from '../../judge/trace/ties';
import {
  question,
  type Question,
  type Timeline,
  type Trace,
} from '../../problems/common/definition';

/** Of the input and of each output. */
const MOST_CHARACTERS = 20_000;
export const MOST_CALLS = 6;

export interface SteppedRun {
  readonly recording: RunRecording;
  /** A right output, where one is known. */
  readonly expected?: string;
  /** The output is right too, though it may be another. */
  readonly isRight?: boolean;
  readonly refusal?: Refusal;
  /** Of an input that has one case. */
  readonly charts?: CaseCharts;
  /** No problem is known, so the charts rest on this input alone. */
  readonly isGuessed?: boolean;
  readonly places?: readonly Pick<Place, 'line' | 'message'>[];
}

export interface RunOverview extends Pick<SteppedRun, 'expected' | 'places'> {
  readonly source: string;
  readonly input: string;
  readonly output: string;
  readonly opening: string;
  readonly fault?: Fault;
  readonly board?: Board;
  readonly subscripts: readonly Subscript[];
  readonly timeline: Timeline;
}

export interface Moment {
  readonly state: RunState;
  readonly before?: RunState;
}

const whole = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const LeapSchema = v.object({
  from: whole,
  direction: v.picklist([1, -1]),
  /** To a visit to this line, or else to a change of this part, or else over a call. */
  line: v.optional(whole),
  part: v.optional(
    v.object({ name: v.string(), depth: whole, path: v.pipe(v.array(whole), v.readonly()) }),
  ),
});
export type Leap = v.InferOutput<typeof LeapSchema>;

export interface RunTypes {
  readonly overview: RunOverview;
  readonly position: Moment;
  readonly move: Step & { readonly sentence: string };
  readonly questions: { readonly leap: Question<Leap, number | null> };
}

export function runTrace(run: SteppedRun): Trace<RunTypes> {
  const { recording } = run;
  const replay = new Replay(recording);
  const overview = overviewOf(run, replay);
  const { fault } = overview;
  const last = recording.steps.length - 1;

  function outlookAt(step: number): string {
    if (step === fault?.step)
      return `Next is line ${recording.steps[step].line}. ${fault.sentence}`.replace(
        'Next is line 0. ',
        '',
      );
    return step === last ? recording.ending.message : `Next is line ${recording.steps[step].line}.`;
  }

  return {
    steps: BigInt(last),
    firstStep: BigInt(fault?.step ?? 0),
    overview: { ...overview, opening: `${recording.fileName} starts. ${outlookAt(0)}` },
    page(first, count) {
      const from = Math.min(Number(first), last);
      const steps = recording.steps.slice(from + 1, from + 1 + count);
      const start = replay.stateAt(from);
      let state = start;
      const moves = steps.map((step, at) => {
        const sentence = sentenceOf(state, step, (state = stateAfter(state, step)));
        return { ...step, sentence: `${sentence} ${outlookAt(from + 1 + at)}` };
      });
      const returns = start.depth - Math.min(start.depth, ...steps.map(({ depth }) => depth));
      const call = innermost(start.call, returns + MOST_CALLS);
      return { position: { state: { ...start, call } }, moves };
    },
    questions: {
      // eslint-disable-next-line require-yield -- a search of the longest recording needs no pause
      leap: question<Leap, number | null>(LeapSchema, function* ({ from, direction, line, part }) {
        if (line !== undefined) return replay.visit(from, direction, line) ?? null;
        const step = Math.min(from, last);
        return (part ? replay.change(step, direction, part) : replay.over(step, direction)) ?? null;
      }),
    },
  };
}

/** A deep recursion is too long to send whole. */
function innermost(call: Call, count: number): Call {
  return {
    ...call,
    caller: count > 1 && call.caller ? innermost(call.caller, count - 1) : undefined,
  };
}

function overviewOf(run: SteppedRun, replay: Replay): Omit<RunOverview, 'opening'> {
  const { recording, expected, isRight, charts, isGuessed = false, places = [] } = run;
  const fault = faultOf(recording, replay, isRight ? undefined : expected, run.refusal);
  const subscripts = subscriptsIn(recording.source);
  // A place is marked at its last visit before the fault shows.
  const marks = places.flatMap(({ line, message }) => {
    const step = replay.visit((fault?.step ?? replay.steps.length - 1) + 1, -1, line);
    return step === undefined ? [] : { step, label: `line ${line}`, title: message };
  });
  if (fault) marks.unshift({ step: fault.step, label: fault.label, title: fault.sentence });
  const landmarks = marks.map((mark) => ({ ...mark, step: String(mark.step) }));
  return {
    source: recording.source,
    input: recording.input.slice(0, MOST_CHARACTERS),
    output: outputOf(recording).slice(0, MOST_CHARACTERS),
    expected: expected?.slice(0, MOST_CHARACTERS),
    places,
    fault,
    subscripts,
    board: charts && boardOf(recording, charts, subscripts, isGuessed),
    // The first times round an endless loop get half of the scrubber.
    timeline: {
      milestones: fault?.repeats === undefined ? [] : [String(2 * fault.step)],
      landmarks,
    },
  };
}

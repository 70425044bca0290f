// The traces that are recorded while a program is tested, rather than worked out from the input.
// A recording is plain JSON, so it is stored, and written into a page, with the rest of the findings.
import type { Shrinking } from '../../judge/assignment/picture';
import type { Trace } from '../../problems/common/definition';
import { runTrace, type SteppedRun } from './run-trace';

/** By name: what is recorded. */
interface Recorded {
  shrinking: Shrinking;
  run: SteppedRun;
}

export type RecordingName = keyof Recorded;

export type RecordedTrace<Name extends RecordingName = RecordingName> = {
  [Each in Name]: { readonly name: Each; readonly data: Recorded[Each] };
}[Name];

interface RecordingKind<Data> {
  /** Of its button among the modes. */
  readonly label: string;
  readonly heading: string;
  traceOf(data: Data): Trace;
}

/** Each has a scene of the same name in viewer/scenes.ts. */
export const RECORDINGS: { readonly [Name in RecordingName]: RecordingKind<Recorded[Name]> } = {
  shrinking: { label: 'Shrinking', heading: 'Failing input', traceOf: shrinkingTrace },
  run: { label: 'My program', heading: 'The run, step by step', traceOf: runTrace },
};

export function traceOfRecording<Name extends RecordingName>({
  name,
  data,
}: RecordedTrace<Name>): Trace {
  return RECORDINGS[name].traceOf(data);
}

type Stage = Shrinking['stages'][number];

export interface ShrinkingTypes {
  readonly overview: { readonly opening: string; readonly smallest: number };
  readonly position: Stage;
  readonly move: Stage;
}

function shrinkingTrace({ stages, smallest }: Shrinking): Trace<ShrinkingTypes> {
  return {
    steps: BigInt(stages.length - 1),
    firstStep: BigInt(smallest),
    overview: { opening: stages[0].sentence, smallest },
    page(step, count) {
      const [position, ...moves] = stages.slice(Number(step), Number(step) + count + 1);
      return { position, moves };
    },
  };
}

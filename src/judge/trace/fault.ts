// Finds the step at which a run shows that it is wrong.
import type { Span } from '../../base/text/span';
import { grouped, quoted } from '../../base/text/words';
import type { Check } from '../results';
import type { RunRecording } from './recording';
import type { Replay } from './replay';

export interface Fault {
  readonly step: number;
  /** Of its mark on the scrubber. */
  readonly label: string;
  readonly sentence: string;
  /** The first words that differ, in the output and in the expected one. */
  readonly words?: { readonly actual?: Span; readonly expected?: Span };
  /** The earlier step that has the same state. */
  readonly repeats?: number;
}

export function outputOf({ steps }: Pick<RunRecording, 'steps'>): string {
  return steps.map(({ output }) => output ?? '').join('');
}

/** Where an output is a list of moves: the one that its checker refused, from 1, and why. */
export type Refusal = Pick<Check, 'faultStep' | 'message'>;

/** `expected` is given only if the output is wrong. */
export function faultOf(
  { ending }: RunRecording,
  replay: Replay,
  expected: string | undefined,
  refusal?: Refusal,
): Fault | undefined {
  if (ending.kind === 'ended' && expected === undefined) return undefined;
  if (ending.kind === 'ended')
    return refusedMoveOf(replay, refusal) ?? wrongWordOf(replay, expected!);
  if (ending.kind === 'crashed') {
    const step = replay.steps.findLastIndex(({ line }) => line > 0);
    return { step, label: 'crash', sentence: `This is its last step. ${ending.message}` };
  }
  const cycle = replay.cycle();
  return (
    cycle && {
      step: cycle.again,
      repeats: cycle.first,
      label: 'loop',
      sentence: `It is back at this line with the values of step ${grouped(cycle.first)}, and goes round like this until the recording stops.`,
    }
  );
}

/** Another way to the goal may be as good, so the first move that differs need not be the wrong one. */
function refusedMoveOf(replay: Replay, refusal?: Refusal): Fault | undefined {
  const word =
    refusal?.faultStep && [...outputOf(replay).matchAll(/\S+/g)].at(refusal.faultStep - 1);
  if (!word) return undefined;
  return {
    step: stepThatPrints(replay, word.index),
    label: 'wrong',
    sentence: `It is about to print ${quoted(word[0])}. ${refusal.message}`,
    words: { actual: { start: word.index, end: word.index + word[0].length } },
  };
}

function stepThatPrints({ steps }: Replay, offset: number): number {
  let length = 0;
  return Math.max(0, steps.findIndex(({ output = '' }) => (length += output.length) > offset) - 1);
}

function wrongWordOf(replay: Replay, answer: string): Fault | undefined {
  const [printed, wanted] = [outputOf(replay), answer].map((text) => text.matchAll(/\S+/g));
  for (;;) {
    const [word, right] = [printed, wanted].map((words) => words.next().value);
    if (!word && !right) return undefined;
    if (word?.[0] === right?.[0]) continue;
    const [actual, expected] = [word, right].map(
      (each) => each && { start: each.index, end: each.index + each[0].length },
    );
    const words = { actual, expected };
    if (!word) {
      const sentence = `It never prints ${quoted(right![0])}, which is expected next.`;
      return { step: replay.steps.length - 1, label: 'missing', sentence, words };
    }
    const sentence = `It is about to print ${quoted(word[0])}, where ${right ? quoted(right[0]) : 'nothing more'} is expected.`;
    return { step: stepThatPrints(replay, word.index), label: 'wrong', sentence, words };
  }
}

// From a handout as it is to its samples, its input's format, and how its outputs are judged.
import { draftFromHandout, inputLengthIn } from '../draft/from-handout';
import { type Judging, judgingIn } from './judging';
import { type Sample, samplesIn } from './samples';
import { sentencesIn } from './sections';
import { plainText } from './text';

export interface Handout extends Judging {
  readonly samples: readonly Sample[];
  /** What stood straight after an output, and was taken for a remark. */
  readonly leftOut: readonly string[];
  /** The text of input.ctd. */
  readonly format: string;
}

/** Throws a `UserError` if it is too long, or its samples cannot be found. */
export function readHandout(source: string): Handout {
  const { samples, prose, leftOut } = samplesIn(plainText(source), (lines, before) =>
    inputLengthIn(lines, sentencesIn(before)),
  );
  const sentences = sentencesIn(prose);
  const format = draftFromHandout(
    sentences,
    samples.map(({ input }) => input),
  );
  return {
    ...judgingIn(
      sentences,
      samples.map(({ output = '' }) => output),
    ),
    samples,
    leftOut,
    format,
  };
}

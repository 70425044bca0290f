// The picture of an assignment's input, as plain data. It reads the assignment's files and runs nothing.
import { readFileSync, statSync } from 'node:fs';
import { diffArrays } from 'diff';
import { decode } from '../../base/text/source';
import type { Span } from '../../base/text/span';
import { counted } from '../../base/text/words';
import { type CaseCharts, chartsOf } from '../../format/charts';
import { draftFormat, guessesIn } from '../../format/draft';
import { type Format, parseFormat } from '../../format/syntax';
import { placesIn, recordInput, spanIn, tidied } from '../../format/validate';
import type { Counterexample, Diagnosis, RunResult } from '../results';
import { GUESSED_FORMAT, listingsOf } from '../wording';
import type { AssignmentLayout } from './layout';
import { sourceIn } from './settings';

const MAX_SAMPLE_BYTES = 20_000;
const MAX_SAMPLES = 10;
const OUTPUT_LINES = 12;
/** Two inputs that differ in more places than this are not compared. */
const MAX_DIFFERENCES = 200;

/** What is known of an input, besides its text. */
export interface InputFindings {
  /** The name of the program that was run. */
  readonly author?: string;
  readonly counterexample?: Counterexample;
  readonly result?: RunResult;
  /** The reference's output. */
  readonly answer?: string;
}

export interface ChartedInput {
  /** Where two inputs are compared: whether the program is right on this one. */
  readonly passes?: boolean;
  /** The first few. */
  readonly cases: readonly CaseCharts[];
  readonly caseCount: number;
  /** Why the text from some point on is not drawn. */
  readonly error?: string;
  /** Where it differs from the input beside it. */
  readonly changes?: readonly Span[];
}

export interface PictureFrame {
  readonly sentence: string;
  /** One, or two to compare. */
  readonly inputs: readonly ChartedInput[];
}

export interface InputPicture {
  readonly title: string;
  readonly heading: string;
  /** The inputs that shrinking went through, the input itself, and the nearest that passes. */
  readonly frames: readonly PictureFrame[];
  /** The frame of the input itself. From there on, a frame's first input is the user's text. */
  readonly ownFrame: number;
  readonly outputs: readonly {
    readonly title: string;
    readonly text: string;
    readonly isWrong?: boolean;
  }[];
  readonly message?: string;
  readonly remark?: string;
  readonly diagnosis?: Diagnosis;
}

export function pictureOfInput(
  layout: AssignmentLayout,
  name: string,
  text: string,
  findings: InputFindings = {},
): InputPicture {
  const { author = 'The program', counterexample, result = counterexample?.result } = findings;
  const { steps = [], nearestPassing, restsOnGuess, diagnosis } = counterexample ?? {};
  const chart = charterOf(layout);
  const own = chart(text);
  const frames: PictureFrame[] = steps.map((step, at) => ({
    sentence: `${at === 0 ? `${author} fails on this input of` : 'It still fails on'} ${sizeOf(step)}`,
    inputs: [chart(step)],
  }));
  const sentence = counterexample
    ? `The smallest failing input found has ${sizeOf(text)}`
    : sizeOf(text);
  frames.push({ sentence, inputs: [own] });
  if (nearestPassing !== undefined) {
    const [removed, added] = changesBetween(text, nearestPassing);
    frames.push({
      sentence: `${author} is right on this nearby input. The difference is marked`,
      inputs: [
        { ...own, passes: false, changes: removed },
        { ...chart(nearestPassing), passes: true, changes: added },
      ],
    });
  }

  const isWrong = result !== undefined && result.verdict !== 'accepted';
  const { expected, actual } = listingsOf(
    {
      ...result!,
      expectedOutput: result?.expectedOutput || (findings.answer ?? ''),
      actualOutput: result?.actualOutput ?? '',
    },
    OUTPUT_LINES,
  );
  return {
    title: layout.settings.title ?? layout.id,
    heading: result ? `${author}: ${result.verdict}` : name,
    frames,
    ownFrame: steps.length,
    outputs: [
      ...(expected.trim()
        ? [{ title: result ? 'Expected' : 'The reference’s answer', text: expected }]
        : []),
      ...(result ? [{ title: 'Actual', text: actual.trim() ? actual : '(nothing)', isWrong }] : []),
    ],
    message: result?.message,
    remark: restsOnGuess ? GUESSED_FORMAT : undefined,
    diagnosis,
  };
}

/** Reads inputs by the assignment's format or, if it has none, by one drafted from its tests. */
function charterOf({ formats, tests, settings }: AssignmentLayout): (text: string) => ChartedInput {
  if (formats.length > 0) {
    const format = parseFormat(sourceIn(settings, formats[0]));
    return (text) => charted(format, text);
  }
  const samples = tests
    .filter(({ input }) => statSync(input).size <= MAX_SAMPLE_BYTES)
    .slice(0, MAX_SAMPLES)
    .map(({ input }) => decode(readFileSync(input)));
  const drafts = (samples.length > 0 ? [false, true] : []).map((isWide) =>
    parseFormat(draftFormat(samples, { isWide })),
  );
  return (text) => {
    for (const draft of drafts) {
      const input = charted(draft, text);
      if (!input.error) return input;
    }
    return charted(parseFormat(draftFormat([text])), text);
  };
}

function charted(format: Format, text: string): ChartedInput {
  const tidy = tidied(text, format);
  const recording = recordInput(format, tidy);
  const { error } = recording;
  if (tidy !== text) {
    const places = placesIn(text, tidy);
    for (const span of [...recording.tokens, ...recording.cases])
      Object.assign(span, spanIn(places, span));
  }
  return {
    cases: chartsOf(format, recording, guessesIn(format.source).length === 0),
    caseCount: Math.max(1, recording.cases.length),
    error: error && `Line ${tidy.slice(0, error.start).split('\n').length}: ${error.message}`,
  };
}

/** The parts that only the first text has, and those that only the second has. Lines are matched first, then what is in them. */
function changesBetween(one: string, other: string): [Span[], Span[]] {
  const changes: [Span[], Span[]] = [[], []];
  function compare(texts: string[], starts: number[], [pattern, ...finer]: RegExp[]): void {
    if (!pattern)
      return texts.forEach(
        (text, side) =>
          text && changes[side].push({ start: starts[side], end: starts[side] + text.length }),
      );
    const [before, after] = texts.map((text) => text.match(pattern) ?? []);
    const at = [...starts];
    // Where nothing was added or removed, a part is best compared with the one in its own place.
    const parts: { added?: boolean; removed?: boolean; value: string[] }[] | undefined =
      before.length === after.length
        ? before.flatMap((part, index) =>
            part === after[index]
              ? [{ value: [part] }]
              : [
                  { removed: true, value: [part] },
                  { added: true, value: [after[index]] },
                ],
          )
        : diffArrays(before, after, { maxEditLength: MAX_DIFFERENCES });
    let pending = ['', ''];
    const flush = (): void => {
      compare(pending, at, pending.includes('') ? [] : finer);
      pending.forEach(({ length }, side) => (at[side] += length));
      pending = ['', ''];
    };
    for (const { added, removed, value } of parts ?? []) {
      const text = value.join('');
      if (added || removed) pending[added ? 1 : 0] += text;
      else {
        flush();
        [at[0], at[1]] = [at[0] + text.length, at[1] + text.length];
      }
    }
    flush();
  }
  compare([one, other], [0, 0], [/[^\n]*\n|[^\n]+/g, /\S+[ \t]*|\s/g, /-?\d+(\.\d+)?|[^]/g]);
  return changes;
}

function sizeOf(text: string): string {
  const lines = text.trim() === '' ? 0 : text.trimEnd().split('\n').length;
  return `${counted(lines, 'line')} and ${counted(text.trimEnd().length, 'character')}`;
}

// Reads an assignment's inputs into charts, as plain data. It runs no program.
import { readFileSync, statSync } from 'node:fs';
import { diffArrays } from 'diff';
import { LineIndex, type Range } from '../../base/text/lines';
import { decode } from '../../base/text/source';
import type { Span } from '../../base/text/span';
import { counted } from '../../base/text/words';
import { type CaseCharts, chartsOf } from '../../format/charts';
import { draftFormat } from '../../format/draft/from-samples';
import { type Format, parseFormat } from '../../format/syntax';
import { placesIn, recordInput, spanIn, tidied } from '../../format/validate';
import type { Counterexample } from '../results';
import type { AssignmentLayout } from './layout';
import { sourceIn } from './settings';

const MAX_SAMPLE_BYTES = 20_000;
const MAX_SAMPLES = 10;

/** Two inputs that differ in more places than this are not compared. */
const MAX_DIFFERENCES = 200;

export interface ChartedInput {
  /** The assignment's. */
  readonly title: string;
  /** The first few. */
  readonly cases: readonly (CaseCharts & Range)[];
  readonly caseCount: number;
  /** Such as "2 lines and 4 characters". */
  readonly size: string;
  /** Why the text from some point on is not drawn. */
  readonly error?: Range & { readonly message: string };
}

export interface ComparedInput extends ChartedInput {
  /** Where two inputs are compared: whether the program is right on this one. */
  readonly passes?: boolean;
  /** Where it differs from the input beside it. */
  readonly changes?: readonly Span[];
}

/** The way from the first input that a program failed on to the smallest. */
export interface Shrinking {
  /** Each has one input, or two to compare. */
  readonly stages: readonly {
    readonly sentence: string;
    readonly inputs: readonly ComparedInput[];
  }[];
  /** The stage of the counterexample itself. Only a comparison with it can follow. */
  readonly smallest: number;
}

export function chartedInput(layout: AssignmentLayout, text: string): ChartedInput {
  return charterOf(layout)(text);
}

/** An input that belongs to no assignment is read by a format drafted from itself. */
export function chartedAlone(title: string, text: string): ChartedInput {
  return charted(title, parseFormat(draftFormat([text])), text);
}

export function shrinkingOf(
  layout: AssignmentLayout,
  { input, steps = [], nearestPassing }: Pick<Counterexample, 'input' | 'steps' | 'nearestPassing'>,
  author: string,
): Shrinking {
  const chart = charterOf(layout);
  const smallest = chart(input);
  const stages: Shrinking['stages'][number][] = steps.map(chart).map((larger, at) => ({
    sentence: `${at === 0 ? `${author} fails on this input of` : 'It still fails on'} ${larger.size}`,
    inputs: [larger],
  }));
  stages.push({
    sentence: `The smallest failing input found has ${smallest.size}`,
    inputs: [smallest],
  });
  if (nearestPassing !== undefined) {
    const [removed, added] = changesBetween(input, nearestPassing);
    stages.push({
      sentence: `${author} is right on this nearby input. The difference is marked`,
      inputs: [
        { ...smallest, passes: false, changes: removed },
        { ...chart(nearestPassing), passes: true, changes: added },
      ],
    });
  }
  return { stages, smallest: steps.length };
}

/** Reads inputs by the assignment's format or, if it has none, by one drafted from its tests. */
function charterOf({
  id,
  formats,
  tests,
  settings,
}: AssignmentLayout): (text: string) => ChartedInput {
  const title = settings.title ?? id;
  if (formats.length > 0) {
    const format = parseFormat(sourceIn(settings, formats[0]));
    return (text) => charted(title, format, text);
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
      const input = charted(title, draft, text);
      if (!input.error) return input;
    }
    return chartedAlone(title, text);
  };
}

function charted(title: string, format: Format, text: string): ChartedInput {
  const tidy = tidied(text, format);
  const recording = recordInput(format, tidy);
  const { error, tokens, cases } = recording;
  if (tidy !== text) {
    const places = placesIn(text, tidy);
    for (const span of [...tokens, ...cases, ...(error ? [error] : [])])
      Object.assign(span, spanIn(places, span));
  }
  const lines = new LineIndex(text);
  return {
    title,
    cases: chartsOf(format, recording).map((each) => lines.withRange(each)),
    caseCount: Math.max(1, cases.length),
    size: sizeOf(text),
    error: error && lines.withRange({ start: error.start, end: error.end, message: error.message }),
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
        for (const side of [0, 1]) at[side] += text.length;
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

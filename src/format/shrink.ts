// Simpler inputs than a given one. Each is made by changing the recorded choices and writing them out
// again under the format, so counts, indices and bounds stay consistent.
import { structureOf } from './structure';
import type { Format } from './syntax';
import { type Frame, type Recording, recordInput, type InputToken } from './validate';
import { type Integer, isInteger } from './values';
import { type Chooser, clamp, nthSimplest, writeInput } from './write';

/** Single values are changed only in an input that has no more than this many. */
const MAX_TOKENS_CHANGED = 400;
const MAX_COUNTS_CHANGED = 60;
const MAX_VALUES_SPREAD = 12;
const MAX_PARTS = 16;
const MAX_LETTERS_CHANGED = 40;

/** New texts for some tokens, and turns to leave out of some loops. */
interface Change {
  readonly texts?: readonly (readonly [InputToken, string])[];
  readonly cut?: {
    readonly loops: readonly Frame[][];
    readonly start: number;
    readonly length: number;
  };
}

/** Keeps what is recorded where it is still allowed, and otherwise takes the simplest value that is. */
const SIMPLEST: Chooser = {
  value(request) {
    const { read, recorded, refused, pattern, least, most } = request;
    if (!pattern) {
      if (!recorded || refused > 0)
        return nthSimplest(
          refused - Number(!!recorded) + (refused > 4 ? request.turn.index - 4 : 0),
          request,
        );
      return read.kind === 'integer' ? clamp(BigInt(recorded.text), request) : recorded.text;
    }
    if (recorded && refused === 0) return recorded.text.slice(0, Number(most));
    const rank = refused - Number(!!recorded);
    return pattern.spell(Math.max(Number(least), Number(rank > 0)), {
      choose: (count) => rank % count,
      character: (allowed) => allowed[rank % allowed.length],
    });
  },
  decimals: (_, least) => least,
  turns: () => 0,
  branch: () => false,
};

/** The input in which every choice is the simplest, if there is one. */
export function simplestInput(format: Format): string | undefined {
  const written = writeInput(format, SIMPLEST);
  return typeof written === 'string' ? written : undefined;
}

/** The boldest first. Each is made only when it is called, and is shorter or else earlier in the alphabet. */
export function* simplerInputs(format: Format, input: string): Generator<() => string | undefined> {
  const recording = recordInput(format, input);
  if (recording.error) return;
  for (const change of changesTo(format, recording)) {
    yield () => {
      const written = withChange(change, () => writeInput(format, SIMPLEST, recording.root));
      return typeof written === 'string' && isSimpler(written, input) ? written : undefined;
    };
  }
}

/**
 * Shrinking takes every value to 0 or 1, and then nobody can tell which one a program has printed.
 * These are the same input with small values that differ, those that differ most first.
 */
export function* clearerInputs(format: Format, input: string): Generator<() => string | undefined> {
  const recording = recordInput(format, input);
  const { reads } = structureOf(format);
  const values = recording.tokens.filter(({ read, value }) => {
    const { role, boundedBy } = reads.get(read)!;
    return (
      role === 'data' && boundedBy.length === 0 && typeof value === 'number' && Math.abs(value) < 10
    );
  });
  if (recording.error || values.length < 2 || values.length > MAX_VALUES_SPREAD) return;
  const byValue = values.toSorted((a, b) => Math.abs(Number(a.value)) - Math.abs(Number(b.value)));
  const levels = [...new Set(byValue.map(({ value }) => Math.abs(Number(value))))];
  const signed = (token: InputToken, size: number): [InputToken, string] => [
    token,
    String(Number(token.value) < 0 ? -size : size),
  ];
  const nonZero = byValue.filter(({ value }) => value !== 0);
  for (const texts of [
    byValue.map((token, at) => signed(token, at + 2)),
    values.map((token, at) => signed(token, values.length + 1 - at)),
    nonZero.map((token, at) => signed(token, at + 2)),
    // The fault may lie in a tie, which this keeps.
    byValue.map((token) => signed(token, 2 + levels.indexOf(Math.abs(Number(token.value))))),
  ]) {
    yield () => {
      const written = withChange({ texts }, () => writeInput(format, SIMPLEST, recording.root));
      return typeof written === 'string' && distinctIn(written) > distinctIn(input)
        ? written
        : undefined;
    };
  }
}

function distinctIn(input: string): number {
  return new Set(input.split(/\s+/)).size;
}

/** For an input whose format is not known: without some lines or words, or with a smaller number. */
export function* simplerTexts(input: string): Generator<() => string> {
  const lines = input
    .trimEnd()
    .split('\n')
    .map((line) => line.split(' '));
  const textOf = (changed: readonly string[][]): string =>
    `${changed.map((words) => words.join(' ')).join('\n')}\n`;
  const withWord = (all: string[][], line: number, at: number, word: string): string[][] =>
    all.with(line, all[line].with(at, word));
  /** The cut as it is, and then with each number that may be its count lowered to match. */
  function* counted(
    cut: string[][],
    length: number,
    places: readonly number[],
  ): Generator<() => string> {
    for (const line of new Set(places))
      for (const [at, word] of (cut[line] ?? []).slice(0, 3).entries())
        if (/^\d{1,9}$/.test(word) && Number(word) >= length)
          yield () => textOf(withWord(cut, line, at, String(Number(word) - length)));
    yield () => textOf(cut);
  }
  for (const [start, length] of rangesOf(lines.length)) {
    const header = lines.findLastIndex(
      (words, at) => at < start && words.length !== lines[start].length,
    );
    if (length < lines.length)
      yield* counted(
        lines.toSpliced(start, length),
        length,
        [0, header].filter((line) => line >= 0 && line < start),
      );
  }
  if (lines.length > MAX_COUNTS_CHANGED) return;
  for (const [line, words] of lines.entries()) {
    for (const [start, length] of rangesOf(words.length))
      if (length < words.length)
        yield* counted(lines.with(line, words.toSpliced(start, length)), length, [
          Math.max(0, line - 1),
          line,
          0,
        ]);
    for (const [at, word] of words.slice(0, MAX_LETTERS_CHANGED).entries()) {
      const simpler = /^-?\d+$/.test(word)
        ? smallerThan(BigInt(word), 0n).map(String)
        : [...rangesOf(word.length)].map((range) => without(word, ...range));
      for (const other of simpler)
        if (other !== '') yield () => textOf(withWord(lines, line, at, other));
    }
  }
}

function isSimpler(a: string, b: string): boolean {
  return a.length < b.length || (a.length === b.length && a < b);
}

function* changesTo(format: Format, { tokens, openLoops }: Recording): Generator<Change> {
  const { reads } = structureOf(format);
  const sizes = tokens.filter(
    (token) => reads.get(token.read)?.role !== 'data' && typeof token.value === 'number',
  );
  for (const frames of openLoops.slice(0, MAX_COUNTS_CHANGED))
    for (const [start, length] of rangesOf(frames.length))
      yield { cut: { loops: [frames], start, length } };
  for (const token of sizes
    .toSorted((a, b) => a.turns.length - b.turns.length)
    .slice(0, MAX_COUNTS_CHANGED)) {
    const items = Math.max(
      Number(token.value),
      ...token.counts.slice(0, 9).map(({ length }) => length),
    );
    for (const [start, length] of rangesOf(Math.min(items, Number(token.value) + 1)))
      if (Number(token.value) - length >= Number(token.bounds?.[0]))
        yield withoutItems(token, start, length);
  }

  const data = tokens.filter((token) => reads.get(token.read)?.role !== 'count');
  const numbers = data.filter(({ value }) => isInteger(value));
  const byRead = [...reads.keys()].map((read) => data.filter((token) => token.read === read));
  for (const group of [numbers, ...byRead]) if (group.length > 1) yield* changesToAll(group);
  if (data.length > MAX_TOKENS_CHANGED) return;

  // Equal values change together, as it may be their being equal that a program trips on.
  for (const [at, token] of data.entries()) {
    const twins = data.filter(({ text }) => text === token.text);
    if (twins.length > 1 && twins[0] === data[at])
      for (const text of simplerThan(token)) yield { texts: twins.map((twin) => [twin, text]) };
  }
  for (const token of data) for (const text of simplerThan(token)) yield { texts: [[token, text]] };
}

/** The same items go from every list that the token counts, and the indices of later items move down. */
function withoutItems(token: InputToken, start: number, length: number): Change {
  const renumbered = token.limits.flatMap((index): [InputToken, string][] => {
    const place = Number(index.value) - Number(index.bounds?.[0]);
    return place < start + length ? [] : [[index, String(Number(index.value) - length)]];
  });
  return {
    texts: [[token, String(Number(token.value) - length)], ...renumbered],
    cut: { loops: token.counts, start, length },
  };
}

function* changesToAll(tokens: readonly InputToken[]): Generator<Change> {
  const each = (textOf: (token: InputToken) => string): Change => ({
    texts: tokens.map((token) => [token, textOf(token)]),
  });
  if (tokens.every(({ value }) => isInteger(value))) {
    const values = [...new Set(tokens.map(({ text }) => text))]
      .map(BigInt)
      .sort((a, b) => Number(a - b));
    const firstPositive = values.filter((value) => value <= 0n).length;
    const negatives = values.filter((value) => value < 0n).length;
    const ranks = new Map(
      values.map((value, at) => [
        String(value),
        value < 0n ? at - negatives : value > 0n ? at - firstPositive + 1 : 0,
      ]),
    );
    yield each(() => '0');
    // This keeps the signs, the order and the ties.
    yield each(({ text }) => String(ranks.get(text)));
    for (const divisor of [1000n, 10n, 2n])
      yield each(({ text }) => String(BigInt(text) / divisor));
    for (const shift of [values[0], values[0] - 1n, 1n])
      if (shift > 0n) yield each(({ text }) => String(BigInt(text) - shift));
  } else {
    for (let rank = 0; rank < 3; rank++)
      yield each((token) => simplerThan(token)[rank] ?? token.text);
  }
}

/** They may be out of bounds, or not fit the pattern: writing them out mends or refuses them. */
function simplerThan({ read, text, value, bounds }: InputToken): string[] {
  if (isInteger(value)) {
    const [least, most] = bounds!.map((bound) => BigInt(bound as Integer));
    return smallerThan(BigInt(value), clamp(0n, { least, most })).map(String);
  }
  if (read.kind === 'real') {
    const decimals = /\.(\d+)/.exec(text)?.[1].length ?? 0;
    const values = [
      0,
      1,
      0.5,
      Math.trunc(Number(text)),
      ...[1, 2, 3].map((digits) => Number(Number(text).toPrecision(digits))),
    ];
    return [
      ...new Set(values.flatMap((each) => [String(each), each.toFixed(Math.min(decimals, 100))])),
    ].filter((other) => isSimpler(other, text));
  }
  const shorter = [...rangesOf(text.length)].map((range) => without(text, ...range));
  const plainest = (letter: string): string[] =>
    /[a-z]/.test(letter)
      ? ['a']
      : /[A-Z]/.test(letter)
        ? ['A']
        : /\d/.test(letter)
          ? ['0']
          : ['#', '.'];
  const plainer = [...text.slice(0, MAX_LETTERS_CHANGED)].flatMap((letter, at) =>
    plainest(letter).map((other) => text.slice(0, at) + other + text.slice(at + 1)),
  );
  return [...new Set(['a', 'b', ...shorter, ...plainer])].filter((other) => isSimpler(other, text));
}

/** A few, nearest to `origin` first. Round numbers are among them, as they are the easiest to read. */
function smallerThan(value: bigint, origin: bigint): bigint[] {
  const distance = value - origin;
  const [sign, magnitude] = distance < 0n ? [-1n, -distance] : [1n, distance];
  const round = 10n ** BigInt(String(magnitude).length - 1);
  const steps = [
    0n,
    1n,
    2n,
    magnitude / 1000n,
    magnitude / 10n,
    magnitude / 2n,
    (magnitude * 3n) / 4n,
    magnitude < 100n ? magnitude - 1n : 0n,
  ];
  const rounded =
    origin === 0n || origin === 1n
      ? [
          (value / round) * round,
          ((value / round) * round) / 2n,
          value - (value % round) - sign * round,
        ]
      : [];
  return [
    ...new Set([
      ...steps.filter((step) => step >= 0n && step < magnitude).map((step) => origin + sign * step),
      ...rounded,
      -value,
    ]),
  ].filter((other) => isSimpler(String(other), String(value)));
}

/** All of some items, then each half, each quarter and so on. */
function* rangesOf(count: number): Generator<[start: number, length: number]> {
  for (
    let length = count;
    length > 0;
    length =
      length > 1 && (count / length < MAX_PARTS || count <= 2 * MAX_PARTS)
        ? Math.ceil(length / 2)
        : 0
  )
    for (let end = count; end > 0; end -= length)
      yield [Math.max(0, end - length), Math.min(length, end)];
}

function without(text: string, start: number, length: number): string {
  return text.slice(0, start) + text.slice(start + length);
}

/** A recording may have a million values, so it is changed in place and then put back. */
function withChange<Result>({ texts = [], cut }: Change, work: () => Result): Result {
  const before = texts.map(([{ text }]) => text);
  const loops = cut?.loops.map((frames) => ({ frames, all: [...frames] })) ?? [];
  for (const [token, text] of texts) token.text = text;
  for (const { frames } of loops) frames.splice(cut!.start, cut!.length);
  try {
    return work();
  } finally {
    texts.forEach(([token], at) => (token.text = before[at]));
    for (const { frames, all } of loops) all.forEach((frame, at) => (frames[at] = frame));
  }
}

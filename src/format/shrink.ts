// Simpler inputs than a given one. Each is made by changing the recorded choices and writing them out
// again under the format, so counts, indices and bounds stay consistent.
import { range } from 'es-toolkit';
import type { Graph } from './collections';
import { buildGraph } from './construct';
import { type Shape, shapeOf } from './shape';
import { DisjointSets } from './structures';
import type { Format } from './syntax';
import { type TurnRecord, type Recording, recordInput, type InputToken } from './validate';
import { type Integer, isInteger } from './values';
import { type Chooser, clamp, nthSimplest } from './chooser';
import { writeInput } from './write';

/** Single values are changed only in an input that has no more than this many. */
const MAX_TOKENS_CHANGED = 400;
const MAX_COUNTS_CHANGED = 60;
const MAX_VALUES_SPREAD = 12;
const MAX_VERTICES = 2_000_000;
const MAX_PARTS = 16;
const MAX_LETTERS_CHANGED = 40;
const PLAINEST: [RegExp, string[]][] = [
  [/[a-z]/, ['a']],
  [/[A-Z]/, ['A']],
  [/\d/, ['0']],
];

/** New texts for some tokens, and turns to leave out of some loops. */
interface Change {
  readonly texts?: readonly (readonly [InputToken, string])[];
  readonly cuts?: readonly Cut[];
}

interface Cut {
  readonly loop: TurnRecord[];
  isCut(turn: number): boolean;
}

/** One way to simplify an input. Each one's example shows the input before and after, with / for a line end. */
type Pass = (recording: Recording, shape: Shape) => Iterable<Change>;

/** Keeps what is recorded where it is still allowed, and otherwise takes the simplest value that is. */
const SIMPLEST: Chooser = {
  value(request) {
    const { read, recorded, refused, pattern, least, most, turn } = request;
    if (recorded && refused === 0) {
      if (pattern) return recorded.text.slice(0, Number(most));
      return read.kind === 'integer' ? clamp(BigInt(recorded.text), request) : recorded.text;
    }
    const rank = recorded ? refused - 1 : refused;
    // In a list of distinct values, the earlier turns have most likely taken the simplest ones.
    if (!pattern) return nthSimplest(refused > 4 ? rank + turn.index - 4 : rank, request);
    return pattern.spell(Math.max(Number(least), Number(rank > 0)), {
      choose: (count) => rank % count,
      character: (allowed) => allowed[rank % allowed.length],
    });
  },
  decimals: (_, least) => least,
  turns: () => 0,
  branch: () => false,
  graph: (request, isRecorded) => (isRecorded ? undefined : buildGraph(request, () => 0)),
  choose: () => 0,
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
  for (const change of changesTo(recording, shapeOf(format))) {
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
  const { reads } = shapeOf(format);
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
  /** Yields the cut text with each number that may be its count lowered to match, and last the cut text unchanged. */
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

function* changesTo(recording: Recording, shape: Shape): Generator<Change> {
  for (const pass of [deleteTurns, deleteItems, contractEdges, lowerTogether])
    yield* pass(recording, shape);
  if (dataIn(recording, shape).length > MAX_TOKENS_CHANGED) return;
  for (const pass of [lowerEqualValues, lowerOneValue]) yield* pass(recording, shape);
}

/**
 * Deletes turns of a loop that no value counts.
 *     5 / 8 / 3 / 0
 *     5 / 0
 */
const deleteTurns: Pass = function* ({ openLoops }) {
  for (const loop of openLoops.slice(0, MAX_COUNTS_CHANGED))
    for (const [start, length] of rangesOf(loop.length))
      yield { cuts: [{ loop, isCut: (turn) => turn >= start && turn < start + length }] };
};

/**
 * Lowers a count, deletes the same items from each list that it counts, and renumbers the indices of later items.
 *     3 / 7 8 9 / 3
 *     2 / 7 9 / 2
 */
const deleteItems: Pass = function* ({ tokens }, { reads }) {
  const sizes = tokens
    .filter(({ read, value }) => reads.get(read)?.role !== 'data' && typeof value === 'number')
    .sort((a, b) => a.turns.length - b.turns.length);
  for (const token of sizes.slice(0, MAX_COUNTS_CHANGED)) {
    const size = Number(token.value);
    const items = Math.max(size, ...token.counts.slice(0, 9).map(({ length }) => length));
    for (const [start, length] of rangesOf(Math.min(items, size + 1))) {
      if (size - length < Number(token.bounds?.[0])) continue;
      const later = token.limits.filter(
        ({ value, bounds }) => Number(value) - Number(bounds?.[0]) >= start + length,
      );
      const isCut = (turn: number): boolean => turn >= start && turn < start + length;
      yield {
        texts: [token, ...later].map((each) => [each, String(Number(each.value) - length)]),
        cuts: token.counts.map((loop) => ({ loop, isCut })),
      };
    }
  }
};

/**
 * Merges the two ends of some edges, so that a tree stays a tree and a connected graph stays connected.
 *     4 / 1 2 / 2 3 / 3 4
 *     3 / 1 2 / 2 3
 */
const contractEdges: Pass = function* ({ tokens }, { collections }) {
  for (const graph of collections) {
    if (graph.kind !== 'graph' || !graph.to) continue;
    const sizes = tokens.filter(({ limits }) => limits.some(({ read }) => read === graph.to));
    for (const size of sizes.slice(0, MAX_COUNTS_CHANGED)) {
      const holdsEdge = (loop: TurnRecord[]): boolean =>
        size.limits.includes(loop[0]?.[graph.to!.slot] as InputToken);
      const count = tokens.find(({ counts }) => counts.some(holdsEdge));
      const rows = count?.counts.find(holdsEdge) ?? [];
      for (const [start, length] of rangesOf(rows.length))
        yield contracted(graph, { size, count: count!, rows }, start, length);
    }
  }
};

function contracted(
  { from, to, first }: Graph,
  { size, count, rows }: { size: InputToken; count: InputToken; rows: TurnRecord[] },
  start: number,
  length: number,
): Change {
  const vertexOf = (token: unknown): number =>
    Math.max(0, Number((token as InputToken).value) - first);
  const sets = new DisjointSets();
  for (const row of rows.slice(start, start + length))
    sets.join(vertexOf(row[from.slot]), vertexOf(row[to!.slot]));
  const isMerged = (vertex: number): boolean => sets.rootOf(vertex) !== vertex;
  const kept = range(Math.min(Number(size.value), MAX_VERTICES)).filter(
    (vertex) => !isMerged(vertex),
  );
  const labels = new Map(kept.map((vertex, at) => [vertex, String(at + first)]));
  return {
    texts: [
      [count, String(Number(count.value) - length)],
      [size, String(kept.length)],
      ...size.limits.map(
        (token) => [token, labels.get(sets.rootOf(vertexOf(token))) ?? token.text] as const,
      ),
    ],
    cuts: [
      { loop: rows, isCut: (turn) => turn >= start && turn < start + length },
      ...size.counts.filter((loop) => loop !== rows).map((loop) => ({ loop, isCut: isMerged })),
    ],
  };
}

/**
 * Changes all the numbers, or all the values of one variable, in the same way: to 0, to their ranks, divided or shifted.
 *     3 / 900 -40 900
 *     3 / 1 -1 1
 */
const lowerTogether: Pass = function* (recording, shape) {
  const data = dataIn(recording, shape);
  const numbers = data.filter(({ value }) => isInteger(value));
  const byRead = [...shape.reads.keys()].map((read) => data.filter((token) => token.read === read));
  for (const group of [numbers, ...byRead]) if (group.length > 1) yield* changesToAll(group);
};

/**
 * Changes equal values together, as the fault may lie in their being equal.
 *     3 / 57 4 57
 *     3 / 0 4 0
 */
const lowerEqualValues: Pass = function* (recording, shape) {
  const data = dataIn(recording, shape);
  for (const token of data) {
    const twins = data.filter(({ text }) => text === token.text);
    if (twins.length > 1 && twins[0] === token)
      for (const text of simplerThan(token)) yield { texts: twins.map((twin) => [twin, text]) };
  }
};

/**
 * Makes one number smaller or rounder, or one word shorter or plainer.
 *     731 zebra
 *     700 zebra
 */
const lowerOneValue: Pass = function* (recording, shape) {
  for (const token of dataIn(recording, shape))
    for (const text of simplerThan(token)) yield { texts: [[token, text]] };
};

function dataIn({ tokens }: Recording, { reads }: Shape): InputToken[] {
  return tokens.filter(({ read }) => reads.get(read)?.role !== 'count');
}

function* changesToAll(tokens: readonly InputToken[]): Generator<Change> {
  const each = (textOf: (token: InputToken) => string): Change => ({
    texts: tokens.map((token) => [token, textOf(token)]),
  });
  if (tokens.every(({ value }) => isInteger(value))) {
    const values = [...new Set(tokens.map(({ text }) => text))]
      .map(BigInt)
      .sort((a, b) => Number(a - b));
    const lastNegative = values.findLastIndex((value) => value < 0n);
    const lastNotPositive = values.findLastIndex((value) => value <= 0n);
    const ranks = new Map(
      values.map((value, at) => [
        String(value),
        at - (value < 0n ? lastNegative + 1 : lastNotPositive),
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
    PLAINEST.find(([kind]) => kind.test(letter))?.[1] ?? ['#', '.'];
  const plainer = [...text.slice(0, MAX_LETTERS_CHANGED)].flatMap((letter, at) =>
    plainest(letter).map((other) => text.slice(0, at) + other + text.slice(at + 1)),
  );
  return [...new Set(['a', 'b', ...shorter, ...plainer])].filter((other) => isSimpler(other, text));
}

/** A few, nearest to `origin` first. Round numbers are among them, as they are the easiest to read. */
function smallerThan(value: bigint, origin: bigint): bigint[] {
  const distance = value - origin;
  const sign = distance < 0n ? -1n : 1n;
  const magnitude = sign * distance;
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
function withChange<Result>({ texts = [], cuts = [] }: Change, work: () => Result): Result {
  const before = texts.map(([{ text }]) => text);
  const turns = cuts.map(({ loop }) => [...loop]);
  const fill = (loop: TurnRecord[], records: readonly TurnRecord[]): void => {
    loop.length = 0;
    for (const record of records) loop.push(record);
  };
  for (const [token, text] of texts) token.text = text;
  cuts.forEach((cut, at) =>
    fill(
      cut.loop,
      turns[at].filter((_, turn) => !cut.isCut(turn)),
    ),
  );
  try {
    return work();
  } finally {
    texts.forEach(([token], at) => (token.text = before[at]));
    cuts.forEach(({ loop }, at) => fill(loop, turns[at]));
  }
}

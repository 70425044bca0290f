// The assignment's output, which may be too long to hold, and ranges of its lines.
import { counted, grouped, parseWhole } from './text/words';

export const LINE_ENDS = { lf: '\n', crlf: '\r\n', cr: '\r' } as const;
export type LineEnd = keyof typeof LINE_ENDS;

/** A run of output lines. */
export interface LineRange {
  /** How many lines come before it. */
  readonly skip: bigint;
  readonly take: bigint;
}

/** The assignment's output, which may be far too long to hold. */
export interface Output {
  readonly lines: bigint;
  /** What a line is, for messages: "answer" or "move". */
  readonly noun: string;
  /** The fewest characters on a line, without its end. */
  readonly leastWidth: number;
  /** UTF-8, in whole lines. Chunks may be shared: read them, never change them. */
  chunks(eol: LineEnd, range?: LineRange): Iterable<Uint8Array>;
}

/** The fewest bytes that some lines of an output take. */
export function leastBytes({ leastWidth }: Output, lines: bigint, eol: LineEnd): bigint {
  return lines * BigInt(leastWidth + LINE_ENDS[eol].length);
}

/** The 0-based first line and the end of a range, cut to the output's length. */
export function boundsOf(lines: bigint, range?: LineRange): [first: bigint, end: bigint] {
  if (!range) return [0n, lines];
  const clamp = (line: bigint): bigint => (line < lines ? line : lines);
  return [clamp(range.skip), clamp(range.skip + range.take)];
}

export function asciiBytes(text: string): Uint8Array {
  return Uint8Array.from(text, (character) => character.charCodeAt(0));
}

const ZERO = 48;
const LONGEST_BYTE = '255'.length;

type Answers = ArrayLike<number | bigint | string | undefined>;

/** One answer a line. `answers` gives those between two indexes, some at a time. */
export function answerLines(
  count: number,
  answers: (first: number, end: number) => Iterable<Answers>,
): Output {
  const lines = BigInt(count);
  return {
    lines,
    noun: 'answer',
    leastWidth: 1,
    *chunks(eol, range) {
      const [first, end] = boundsOf(lines, range).map(Number);
      const lineEnd = LINE_ENDS[eol];
      for (const some of answers(first, end)) {
        yield some instanceof Uint8Array
          ? linesOfBytes(some, asciiBytes(lineEnd))
          : new TextEncoder().encode(Array.from(some).join(lineEnd) + lineEnd);
      }
    },
  };
}

/** Writes small answers as lines, without a string for each, as there may be millions. */
function linesOfBytes(answers: Uint8Array, eol: Uint8Array): Uint8Array {
  const bytes = new Uint8Array(answers.length * (LONGEST_BYTE + eol.length));
  return bytes.subarray(0, writeLines(answers, eol, bytes));
}

/** Returns the length. A call after the loop would throw its compiled code away each time. */
function writeLines(answers: Uint8Array, eol: Uint8Array, bytes: Uint8Array): number {
  const firstOfEol = eol[0];
  const lastOfEol = eol[eol.length - 1];
  const eolLength = eol.length;
  let length = 0;
  for (let at = 0; at < answers.length; at++) {
    const answer = answers[at];
    if (answer > 99) bytes[length++] = ZERO + Math.floor(answer / 100);
    if (answer > 9) bytes[length++] = ZERO + (Math.floor(answer / 10) % 10);
    bytes[length++] = ZERO + (answer > 9 ? answer % 10 : answer);
    bytes[length] = firstOfEol;
    length += eolLength;
    bytes[length - 1] = lastOfEol;
  }
  return length;
}

const LONGEST_IN_A_NAME = 20;
const DIGITS_KEPT = 6;

interface TypedRange extends LineRange {
  /** The range as part of a file's name: "moves-1-1000", or "move-10^250". */
  readonly name: string;
}

/** Reads "first-last", or one line's number. A string says what is wrong with it. */
export function parseRange(
  text: string,
  { lines, noun }: Pick<Output, 'lines' | 'noun'>,
  most: bigint,
): TypedRange | string {
  const bounds = text.replace(/[\s,_]/g, '').split(/[-–]/);
  const first = parseWhole(bounds[0]);
  const last = parseWhole(bounds[bounds.length - 1]);
  if (bounds.length > 2 || first === undefined || last === undefined) {
    return `Give one ${noun}, as in 10^9, or the first and the last, as in 1-1000.`;
  }
  if (first < 1n || last < first) return `The first ${noun} is at least 1, and not after the last.`;
  if (last > lines) return `There are only ${counted(lines, noun)}.`;
  if (last - first >= most) return `That is more than ${grouped(most)} ${noun}s.`;
  const name =
    first === last
      ? `${noun}-${abridged(bounds[0])}`
      : `${noun}s-${bounds.map(abridged).join('-')}`;
  return { skip: first - 1n, take: last - first + 1n, name };
}

function abridged(number: string): string {
  if (number.length <= LONGEST_IN_A_NAME) return number;
  return `${number.slice(0, DIGITS_KEPT)}..${number.slice(-2 * DIGITS_KEPT)}`;
}

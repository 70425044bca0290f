import { MAX_ITEMS } from './limits';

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
  /** ASCII, in whole lines. Chunks may be shared: read them, never change them. */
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

const CHUNK_LINES = 1 << 15;
const LONGEST_LINE = `${MAX_ITEMS}\r\n`.length;
const ZERO = 48;

/** One whole number a line, none above `MAX_ITEMS`. */
export function numberLines(count: number, numberAt: (index: number) => number): Output {
  return {
    lines: BigInt(count),
    noun: 'answer',
    leastWidth: 1,
    *chunks(eol, range) {
      const [first, end] = boundsOf(BigInt(count), range).map(Number);
      for (let from = first; from < end; from += CHUNK_LINES) {
        yield encodeLines(
          from,
          Math.min(end, from + CHUNK_LINES),
          numberAt,
          asciiBytes(LINE_ENDS[eol]),
        );
      }
    },
  };
}

function encodeLines(
  from: number,
  to: number,
  numberAt: (index: number) => number,
  eol: Uint8Array,
): Uint8Array {
  const bytes = new Uint8Array((to - from) * LONGEST_LINE);
  let length = 0;
  for (let index = from; index < to; index++) {
    const value = numberAt(index);
    if (value < 10) bytes[length++] = ZERO + value;
    else for (const digit of String(value)) bytes[length++] = ZERO + Number(digit);
    for (let i = 0; i < eol.length; i++) bytes[length++] = eol[i];
  }
  return bytes.subarray(0, length);
}

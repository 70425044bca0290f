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
  /** ASCII, in whole lines. Chunks may be shared: read them, never change them. */
  chunks(eol: LineEnd, range?: LineRange): Iterable<Uint8Array>;
}

/** The 0-based first line and the end of a range, cut to the output's length. */
export function boundsOf(lines: bigint, range?: LineRange): [first: bigint, end: bigint] {
  if (!range) return [0n, lines];
  const clamp = (line: bigint): bigint => (line < lines ? line : lines);
  return [clamp(range.skip), clamp(range.skip + range.take)];
}

const CHUNK_LINES = 1 << 15;
const LONGEST_LINE = 12;
const ZERO = 48;

/** One whole number a line. */
export function numberLines(count: number, numberAt: (index: number) => number): Output {
  return {
    lines: BigInt(count),
    noun: 'answer',
    *chunks(eol, range) {
      const [first, end] = boundsOf(BigInt(count), range).map(Number);
      for (let from = first; from < end; from += CHUNK_LINES) {
        yield encodeLines(from, Math.min(end, from + CHUNK_LINES), numberAt, LINE_ENDS[eol]);
      }
    },
  };
}

function encodeLines(
  from: number,
  to: number,
  numberAt: (index: number) => number,
  eol: string,
): Uint8Array {
  const bytes = new Uint8Array((to - from) * LONGEST_LINE);
  let length = 0;
  const put = (text: string): void => {
    for (let i = 0; i < text.length; i++) bytes[length++] = text.charCodeAt(i);
  };
  for (let index = from; index < to; index++) {
    const value = numberAt(index);
    if (value < 10) bytes[length++] = ZERO + value;
    else put(String(value));
    put(eol);
  }
  return bytes.subarray(0, length);
}

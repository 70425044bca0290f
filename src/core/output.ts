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

const CHUNK_LINES = 1 << 15;
const ZERO = 48;

interface Answers {
  readonly length: number;
  answer(index: number): number | bigint | string | undefined;
}

/** One answer a line. */
export function answerLines(answers: Answers): Output {
  const lines = BigInt(answers.length);
  return {
    lines,
    noun: 'answer',
    leastWidth: 1,
    *chunks(eol, range) {
      const [first, end] = boundsOf(lines, range).map(Number);
      for (let from = first; from < end; from += CHUNK_LINES) {
        const to = Math.min(end, from + CHUNK_LINES);
        const lineEnd = LINE_ENDS[eol];
        yield shortLines(answers, from, to, lineEnd) ?? anyLines(answers, from, to, lineEnd);
      }
    },
  };
}

/** Without a string for each, if they are all whole numbers of one digit or two. */
function shortLines(
  answers: Answers,
  from: number,
  to: number,
  eol: string,
): Uint8Array | undefined {
  const bytes = new Uint8Array((to - from) * (2 + eol.length));
  const [firstOfEol, secondOfEol] = asciiBytes(eol);
  let length = 0;
  for (let index = from; index < to; index++) {
    const answer = answers.answer(index);
    if (typeof answer !== 'number' || answer !== answer >>> 0 || answer > 99) return undefined;
    if (answer > 9) bytes[length++] = ZERO + Math.floor(answer / 10);
    bytes[length++] = ZERO + (answer % 10);
    bytes[length++] = firstOfEol;
    if (eol.length > 1) bytes[length++] = secondOfEol;
  }
  return bytes.subarray(0, length);
}

function anyLines(answers: Answers, from: number, to: number, eol: string): Uint8Array {
  let text = '';
  for (let index = from; index < to; index++) text += `${answers.answer(index)}${eol}`;
  return new TextEncoder().encode(text);
}

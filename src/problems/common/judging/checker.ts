import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';
import { CR, LF, SPACE, TAB } from '../../../base/text/span';
import { describedLine } from '../../../judge/output';
import type { Check } from '../../../judge/results';

/** Hears an output a line at a time, and keeps no more of it than its verdict needs. */
export interface Checker {
  /** Whether further lines can no longer change the verdict. */
  readonly isSettled: boolean;
  /** Lines count from 1, and come without their ends and trailing blanks. */
  read(line: string, lineNumber: number): void;
  finish(): Check;
}

/** Remembers the first line that is not laid out as the assignment asks. */
export class LayoutCheck {
  /** In a sentence; undefined while all is well. */
  mistake: string | undefined;
  /** Blank lines are a mistake only once something follows them. */
  private firstBlank: number | undefined;

  constructor(private readonly rule: string) {}

  note(line: string, lineNumber: number, isTidy: boolean): void {
    if (this.mistake !== undefined) return;
    if (line === '') this.firstBlank ??= lineNumber;
    else if (this.firstBlank) this.mistake = `Line ${this.firstBlank} is blank; ${this.rule}.`;
    else if (!isTidy) this.mistake = `Line ${lineNumber} is ${describedLine(line)}; ${this.rule}.`;
  }
}

/** A longer line is handed over in pieces, so that no output needs much memory. */
const LONGEST_LINE = 1 << 20;
const LONGEST_MARK = 3;

export type ChunkStream = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** Streams an output of any length, with any line ends, through a checker. */
export async function checkOutput(checker: Checker, output: ChunkStream): Promise<Check> {
  const lines = new LineFeeder(checker);
  for await (const text of decoded(output)) {
    lines.feed(text);
    if (checker.isSettled) return checker.finish();
  }
  lines.end();
  return checker.finish();
}

/** Cuts text into lines for a checker. Of several blank lines in a row, it hears only the first. */
class LineFeeder {
  private lineNumber = 1;
  /** The start of a line that the next text goes on with. */
  private rest = '';
  private endedInCr = false;
  private isAfterBlank = false;

  constructor(private readonly checker: Checker) {}

  feed(text: string): void {
    if (text === '') return;
    let start = this.endedInCr && text.charCodeAt(0) === LF ? 1 : 0;
    let isBlank = this.rest === '';
    for (let at = start; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code !== LF && code !== CR) {
        isBlank &&= isTrailingBlank(code);
        continue;
      }
      if (!(isBlank && this.isAfterBlank)) {
        this.pass(this.rest + text.slice(start, at));
        if (this.checker.isSettled) return;
        this.rest = '';
        this.isAfterBlank = isBlank;
      }
      if (code === CR && text.charCodeAt(at + 1) === LF) at++;
      this.lineNumber++;
      start = at + 1;
      isBlank = true;
    }
    this.endedInCr = text.endsWith('\r');
    this.rest += text.slice(start);
    if (this.rest.length <= LONGEST_LINE) return;
    const cut = this.rest.lastIndexOf(' ') + 1 || this.rest.length;
    this.pass(this.rest.slice(0, cut));
    this.rest = this.rest.slice(cut);
  }

  end(): void {
    this.pass(this.rest);
  }

  private pass(line: string): void {
    let end = line.length;
    while (end > 0 && isTrailingBlank(line.charCodeAt(end - 1))) end--;
    this.checker.read(line.slice(0, end), this.lineNumber);
  }
}

/** Only what an automarker overlooks too: a no-break space is part of the line. */
function isTrailingBlank(code: number): boolean {
  return code === SPACE || code === TAB;
}

/** UTF-8, unless a byte-order mark says otherwise: PowerShell's `>` writes UTF-16. */
async function* decoded(chunks: ChunkStream): AsyncGenerator<string> {
  const decoderFor = (start: Uint8Array): InstanceType<typeof TextDecoder> =>
    new TextDecoder(getBOMEncoding(start) ?? 'utf-8');
  let decoder;
  let start: Uint8Array = new Uint8Array();
  for await (const chunk of chunks) {
    if (decoder) {
      yield decoder.decode(chunk, { stream: true });
      continue;
    }
    start = start.length === 0 ? chunk : new Uint8Array([...start, ...chunk]);
    if (start.length < LONGEST_MARK) continue;
    decoder = decoderFor(start);
    yield decoder.decode(start, { stream: true });
  }
  yield decoder ? decoder.decode() : decoderFor(start).decode(start);
}

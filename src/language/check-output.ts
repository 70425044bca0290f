import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';
import type { Check, Checker } from '../problems/common/judging/check';
import { CR, LF, SPACE, TAB } from '../base/text/span';

/** A longer line is handed over in pieces, so that no output needs much memory. */
const LONGEST_LINE = 1 << 20;
const LONGEST_MARK = 3;

export type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** Streams an output of any length, with any line ends, through a checker. */
export async function checkOutput(checker: Checker, output: Chunks): Promise<Check> {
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
async function* decoded(chunks: Chunks): AsyncGenerator<string> {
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

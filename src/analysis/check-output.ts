import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';
import type { Check, Checker } from '../core/judging/check';

/** A longer line is handed over in pieces, so that no output needs much memory. */
const LONGEST_LINE = 1 << 20;
const LONGEST_MARK = 3;

export type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** Streams an output of any length, with any line ends, through a checker. */
export async function checkOutput(checker: Checker, output: Chunks): Promise<Check> {
  let lineNumber = 1;
  let rest = '';
  let endedInCr = false;
  for await (const text of decoded(output)) {
    if (text === '') continue;
    const lines = (rest + text.slice(endedInCr && text[0] === '\n' ? 1 : 0)).split(/\r\n?|\n/);
    endedInCr = text.endsWith('\r');
    rest = lines.pop() ?? '';
    for (const line of lines) {
      checker.read(line.trimEnd(), lineNumber++);
      if (checker.isSettled) return checker.finish();
    }
    if (rest.length > LONGEST_LINE) {
      const cut = rest.lastIndexOf(' ') + 1 || rest.length;
      checker.read(rest.slice(0, cut).trimEnd(), lineNumber);
      if (checker.isSettled) return checker.finish();
      rest = rest.slice(cut);
    }
  }
  checker.read(rest.trimEnd(), lineNumber);
  return checker.finish();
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

import { stripVTControlCharacters } from 'node:util';

/** A program's text with plain line ends, and nothing that would drive a terminal. */
export function printable(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/\r\n?/g, '\n')
    .replace(/[^\P{Cc}\n\t]/gu, '\ufffd');
}

const EXCERPT_BYTES = 1 << 15;

/** The start of an output. The blanks at the ends of its lines go, unless they may be the fault. */
export function excerptOf(output: Iterable<Uint8Array>, keepsBlanks = false): string {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for (const chunk of output) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > EXCERPT_BYTES) break;
  }
  const text = new TextDecoder().decode(Buffer.concat(chunks, Math.min(size, EXCERPT_BYTES)));
  if (keepsBlanks) return printable(text);
  const lines = printable(text).trimEnd().split('\n');
  if (size > EXCERPT_BYTES) lines.push('…');
  return lines
    .map((line) => line.trimEnd())
    .join('\n')
    .trimEnd();
}

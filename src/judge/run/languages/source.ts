// A student's source file, and what in it an automarker would refuse.
import { isUtf8 } from 'node:buffer';
import path from 'node:path';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { readInput } from '../../../base/node/files';
import { lineAt } from '../../../base/text/lines';
import { decode } from '../../../base/text/source';
import type { Warning } from '../../results';

const ENCODINGS = {
  marked: 'starts with a byte-order mark',
  wide: 'is saved as UTF-16',
  legacy: 'has bytes that are not UTF-8, as when it is saved as Windows-1252',
};

/** How a file differs from plain UTF-8. */
type Oddity = keyof typeof ENCODINGS;

export interface SourceFile {
  readonly file: string;
  /** The file's name on the automarker, and the same without its extension. */
  readonly name: string;
  readonly stem: string;
  readonly bytes: Uint8Array;
  readonly text: string;
  readonly oddity?: Oddity;
  /** For a copy: the standard that the original was built as. */
  readonly standard?: string;
  /** A copy with probes in it, which is built quickly and without checks. */
  readonly isInstrumented?: boolean;
}

export async function readSource(file: string, name = path.basename(file)): Promise<SourceFile> {
  const bytes = await readInput(file);
  const mark = getBOMEncoding(bytes);
  let oddity: Oddity | undefined;
  if (mark?.startsWith('utf-16')) oddity = 'wide';
  else if (!isUtf8(bytes)) oddity = 'legacy';
  else if (mark) oddity = 'marked';
  return { file, name, stem: path.parse(name).name, bytes, text: decode(bytes), oddity };
}

/** The copy that is compiled is always plain UTF-8, whatever `tool` would have made of the file. */
export function encodingWarnings(
  source: SourceFile,
  tool: string,
  refused: readonly Oddity[],
): Warning[] {
  const { name, oddity, text } = source;
  if (!oddity || !refused.includes(oddity)) return [];
  const message =
    `${name} will not build as it is: it ${ENCODINGS[oddity]}, which ${tool} refuses. ` +
    'Save it as UTF-8 without a byte-order mark.';
  return [
    {
      id: 'encoding',
      message,
      line: oddity === 'legacy' ? lineAt(text, text.indexOf('\ufffd')) : 1,
    },
  ];
}

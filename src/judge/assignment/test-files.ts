// Reads a test as its author wrote it. Only what an editor or a paste has added is taken away.
import { readFileSync, statSync } from 'node:fs';
import { FILE_TOO_LARGE, MAX_FILE_BYTES } from '../../base/limits';
import { decode } from '../../base/text/source';
import { UNDECODABLE } from '../../base/text/words';
import { ProblemFault } from '../problem';
import { typed } from './compare';
import type { Pair } from './pairing';

/** A test that cannot be read is a fault of the assignment: without it, a wrong program could pass. */
export function readTest({ input, answer }: Pair): Pair {
  return { input: readTestFile(input), answer: answer && readTestFile(answer) };
}

export function readTestFile(file: string): string {
  const size = statSync(file, { throwIfNoEntry: false })?.size;
  if (size === undefined) throw new ProblemFault(`${file} is no longer there.`);
  if (size > MAX_FILE_BYTES) throw new ProblemFault(`${file}: ${FILE_TOO_LARGE}`);
  const bytes = readFileSync(file);
  const text = decode(bytes).replace(/\r\n?/g, '\n');
  if (text.includes(UNDECODABLE) && !bytes.includes(UNDECODABLE))
    throw new ProblemFault(
      `${file} is not UTF-8. It may be saved as Windows-1252 (ANSI). Save it as UTF-8.`,
    );
  // Pasted characters are made plain only if that leaves pure ASCII. In any other text they may be meant.
  const plain = typed(text);
  return /[^\0-\x7f]/.test(plain) ? text : plain;
}

// A long text is read in parts, with a turn for everything else after each: `getText` would hold up the host.
import * as vscode from 'vscode';
import { nextTurn } from '../../base/work';

const PART_LINES = 10_000;
const PART_CHARACTERS = 1 << 19;

/** At least one part. They add up to the text only if it has not changed by the last. */
export async function* partsOf(document: vscode.TextDocument): AsyncGenerator<string> {
  const eol = document.eol === vscode.EndOfLine.CRLF ? '\r\n' : '\n';
  for (let line = 0; line < document.lineCount;) {
    const lines: string[] = [];
    const end = Math.min(document.lineCount, line + PART_LINES);
    for (let size = 0; line < end && size < PART_CHARACTERS; line++) {
      const { text } = document.lineAt(line);
      lines.push(text);
      size += text.length;
    }
    yield lines.join(eol) + (line < document.lineCount ? eol : '');
    if (line < document.lineCount) await nextTurn();
  }
}

/** The whole text, in a form that goes to another thread without being copied. */
export async function blobOf(document: vscode.TextDocument): Promise<Blob> {
  const { version } = document;
  const parts: Blob[] = [];
  for await (const part of partsOf(document)) parts.push(new Blob([part]));
  return document.version === version ? new Blob(parts) : blobOf(document);
}

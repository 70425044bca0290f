import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { type Diagnostic, printDiagnostics } from '../../base/text/diagnostics';
import type { Text } from '../../base/text/source';

const STDOUT = 1;
/** How a write to a closed pipe fails: on Unix, and on Windows. */
const CLOSED_PIPE = ['EPIPE', 'EOF'];

/** A reader that has seen enough, such as `head`, is no failure, and does not change the verdict. */
export function isClosedPipe({ code }: NodeJS.ErrnoException): boolean {
  return CLOSED_PIPE.includes(code ?? '');
}

/** Writes no faster and no further than the reader reads, so any length needs little memory. */
export async function print(chunks: Iterable<Uint8Array | string>): Promise<void> {
  // A pipe or a terminal is a `Socket`, whose module is slow to load for a file.
  if (!Reflect.has(process.stdout, 'connect')) return printToFile(chunks);
  for (const chunk of chunks) {
    if (process.stdout.write(chunk)) continue;
    const [drained] = await Promise.allSettled([once(process.stdout, 'drain')]);
    if (drained.status === 'rejected') return;
  }
}

/** To a file, `process.stdout` takes a short write for a whole one, as when the disk is full. */
function printToFile(chunks: Iterable<Uint8Array | string>): void {
  for (const chunk of chunks) {
    try {
      writeFileSync(STDOUT, typeof chunk === 'string' ? Buffer.from(chunk) : chunk);
    } catch (error) {
      throw Object.assign(error as Error, { path: 'standard output' });
    }
  }
}

export function nameOf(path: string): string {
  return path === '-' ? '<stdin>' : path;
}

export function report(path: string, text: Text, diagnostics: readonly Diagnostic[]): void {
  if (diagnostics.length === 0) return;
  process.stderr.write(`${printDiagnostics(nameOf(path), text, diagnostics).join('\n')}\n`);
}

import { once } from 'node:events';
import { type Diagnostic, printDiagnostics } from '../core/text/diagnostics';
import { nameOf } from './input';

/** Writes no faster and no further than the reader reads, so any length needs little memory. */
export async function print(chunks: Iterable<Uint8Array | string>): Promise<void> {
  for (const chunk of chunks) {
    if (process.stdout.write(chunk)) continue;
    const [drained] = await Promise.allSettled([once(process.stdout, 'drain')]);
    if (drained.status === 'rejected') return;
  }
}

export function report(path: string, text: string, diagnostics: readonly Diagnostic[]): void {
  if (diagnostics.length === 0) return;
  process.stderr.write(`${printDiagnostics(nameOf(path), text, diagnostics).join('\n')}\n`);
}

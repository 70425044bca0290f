import { once } from 'node:events';
import { type Finding, printFindings } from '../core/findings';
import { nameOf } from './input';

/** Writes no faster and no further than the reader reads, so any length needs little memory. */
export async function print(chunks: Iterable<Uint8Array | string>): Promise<void> {
  for (const chunk of chunks) {
    if (process.stdout.write(chunk)) continue;
    const [drained] = await Promise.allSettled([once(process.stdout, 'drain')]);
    if (drained.status === 'rejected') return;
  }
}

export function report(path: string, text: string, findings: readonly Finding[]): void {
  if (findings.length === 0) return;
  process.stderr.write(`${printFindings(nameOf(path), text, findings).join('\n')}\n`);
}

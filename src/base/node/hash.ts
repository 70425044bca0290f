import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';

/** SHA-256, in hexadecimal, of some content and then of some files. */
export function hashOf(content: string | Uint8Array, files: readonly string[] = []): string {
  const hash = createHash('sha256').update(content);
  for (const file of files) hash.update(readFileSync(file));
  return hash.digest('hex');
}

import { createReadStream, readFileSync, statSync } from 'node:fs';
import { FILE_TOO_LARGE, MAX_FILE_BYTES } from '../limits';
import { UserError } from '../user-error';

/** The bytes of a file, or of standard input for `-`. Past the size limit it stops and refuses. */
export async function readInput(path: string): Promise<Buffer> {
  const stats = path === '-' ? undefined : statSync(path);
  if (stats?.isFile() && stats.size <= MAX_FILE_BYTES) return readFileSync(path);

  const chunks: Uint8Array[] = [];
  let size = stats?.isFile() ? stats.size : 0;
  for await (const chunk of await streamOf(path)) {
    size += chunk.length;
    if (size > MAX_FILE_BYTES) throw new UserError(`${path}: ${FILE_TOO_LARGE}`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** A file of any size, or standard input for `-`. */
export async function streamOf(path: string): Promise<AsyncIterable<Uint8Array>> {
  if (path === '-') return process.stdin;
  if (statSync(path).isDirectory()) throw new UserError(`${path} is a folder, not a file.`);
  return createReadStream(path);
}

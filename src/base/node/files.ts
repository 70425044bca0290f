// Reads an input within the size limit, and writes a file whole or not at all.
import { createReadStream, promises, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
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

/** Streams to a file beside the target and renames it, so the target is whole or untouched. */
export async function writeWhole(
  path: string,
  content: string | Iterable<Uint8Array>,
  signal?: AbortSignal,
): Promise<void> {
  // Not imported from node:fs/promises, which would be loaded at every start of the command line.
  const { rename, rm, writeFile } = promises;
  const partial = join(dirname(path), `.stepwise-${crypto.randomUUID()}.part`);
  try {
    await writeFile(partial, content, { flag: 'wx', signal });
    signal?.throwIfAborted();
    await rename(partial, path);
  } catch (error) {
    // The user knows nothing of the partial file, and a failed write names no file at all.
    throw Object.assign(error as Error, { path });
  } finally {
    await rm(partial, { force: true });
  }
}

import { randomUUID } from 'node:crypto';
import { rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';

/** Streams to a file beside the target and renames it, so the target is whole or untouched. */
export async function writeWhole(
  path: string,
  chunks: Iterable<Uint8Array>,
  signal?: AbortSignal,
): Promise<void> {
  const partial = join(dirname(path), `.stepwise-${randomUUID()}.part`);
  try {
    await writeFile(partial, chunks, { flag: 'wx', signal });
    signal?.throwIfAborted();
    await rename(partial, path);
  } finally {
    await rm(partial, { force: true });
  }
}

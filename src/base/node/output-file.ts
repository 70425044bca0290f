import { rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';

/** Streams to a file beside the target and renames it, so the target is whole or untouched. */
export async function writeWhole(
  path: string,
  content: string | Iterable<Uint8Array>,
  signal?: AbortSignal,
): Promise<void> {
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

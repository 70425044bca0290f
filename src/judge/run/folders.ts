// Node's synchronous rm and cp abort the process on a non-ASCII path in some Windows versions.
import {
  closeSync,
  copyFileSync,
  mkdirSync,
  openSync,
  readdirSync,
  readSync,
  writeFileSync,
} from 'node:fs';
import { cp, rm } from 'node:fs/promises';
import path from 'node:path';
import type { RunFile } from '../../problems/common/judging/black-box';
import { type Execution, FILES_MADE, temporaryFolderOf, workFolderOf } from './execution';

/** Returns the file of standard input. */
export async function prepareFolder(execution: Execution): Promise<string> {
  const work = workFolderOf(execution);
  for (const folder of [work, temporaryFolderOf(execution)]) mkdirSync(folder, { recursive: true });
  if (execution.copyOf) await copyInto(work, execution.copyOf);
  for (const { name, text } of execution.files ?? []) writeInto(work, name, text);
  return writeInto(execution.folder, 'input', execution.input ?? '');
}

export function writeInto(folder: string, name: string, content: string | Uint8Array): string {
  const file = path.join(folder, name);
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, content);
  return file;
}

/** The starts of a folder's files, but for those that it held before. */
export function filesMadeIn(folder: string, before: readonly string[]): RunFile[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isFile() && !before.includes(entry.name))
      .slice(0, FILES_MADE.count)
      .map(({ name }) => ({ name, text: startOf(path.join(folder, name)) }));
  } catch {
    return []; // The program has removed its folder, or locked it.
  }
}

/** A temporary folder that something still holds is no reason to lose a verdict. */
export async function removeFolder(folder: string): Promise<void> {
  // Windows holds on to a program's files for a moment after it ends.
  await rm(folder, { recursive: true, force: true, maxRetries: 5 }).catch(() => undefined);
}

async function copyInto(folder: string, original: string): Promise<void> {
  for (const entry of readdirSync(original, { withFileTypes: true })) {
    const [from, to] = [original, folder].map((each) => path.join(each, entry.name));
    // Most builds are a file or two, and `cp` would add a millisecond to every test.
    if (entry.isFile()) copyFileSync(from, to);
    else await cp(from, to, { recursive: true });
  }
}

function startOf(file: string): string {
  const bytes = Buffer.alloc(FILES_MADE.bytes);
  const descriptor = openSync(file, 'r');
  try {
    return bytes.toString('utf8', 0, readSync(descriptor, bytes));
  } finally {
    closeSync(descriptor);
  }
}

// The files of a zip or a folder, not yet read. Nothing is unpacked under its own name, so no name can escape.
import { isUtf8 } from 'node:buffer';
import { readdir, readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import yauzl, { type Entry, type ZipFile } from 'yauzl';

/** What archivers, editors and compilers leave behind. */
export const CLUTTER =
  /^(__MACOSX|\._.*|\.DS_Store|Thumbs\.db|desktop\.ini|\.git|\.idea|\.vscode|\.vs|\.?venv|__pycache__|\.ipynb_checkpoints)$/;

export interface Unread {
  /** Its folders, and any zips that hold it, and then its name. */
  readonly path: readonly string[];
  readonly size: number;
  /** Why it is not to be read. */
  readonly trouble?: string;
  read(): Promise<Buffer>;
}

const NOT_A_FILE = 'It is a link or a device, not a file.';

export async function* filesOfFolder(
  folder: string,
  skipped: readonly string[],
  above: readonly string[] = [],
): AsyncGenerator<Unread> {
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    const file = path.join(folder, entry.name);
    if (skipped.includes(file)) continue;
    const unread = {
      path: [...above, entry.name.normalize()],
      size: 0,
      read: () => readFile(file),
    };
    if (entry.isFile()) yield { ...unread, size: (await stat(file)).size };
    else if (!entry.isDirectory() || CLUTTER.test(entry.name))
      yield { ...unread, trouble: NOT_A_FILE };
    else if (above.length === 0 && (await readdir(file)).length === 0)
      yield { ...unread, trouble: 'It is an empty folder.' };
    else yield* filesOfFolder(file, skipped, unread.path);
  }
}

/** Left to decode names, yauzl gives up on a whole zip at the first that it dislikes. */
export const ZIP_OPTIONS = { autoClose: false, decodeStrings: false };
const FILE_TYPE = { shift: 28, link: 0xa };

export async function filesOfZip(zip: ZipFile, above: readonly string[]): Promise<Unread[]> {
  const files: Unread[] = [];
  for await (const entry of zip.eachEntry()) {
    const name = nameOf(entry);
    const parts = name.split(/[/\\]/).filter((part) => part !== '' && part !== '.');
    if (/[/\\]$/.test(name) || parts.length === 0) continue;
    files.push({
      path: [...above, ...parts],
      // yauzl stops reading an entry that is larger than it claims.
      size: entry.uncompressedSize,
      trouble:
        entry.externalFileAttributes >>> FILE_TYPE.shift === FILE_TYPE.link
          ? NOT_A_FILE
          : undefined,
      read: () => contentOf(zip, entry),
    });
  }
  return files;
}

async function contentOf(zip: ZipFile, entry: Entry): Promise<Buffer> {
  const content = await buffer(await zip.openReadStreamPromise(entry));
  if (crc32(content) !== entry.crc32) throw new Error('The checksum is wrong.');
  return content;
}

/** macOS and Info-ZIP write UTF-8 without the flag that says so. */
function nameOf({ generalPurposeBitFlag, fileNameRaw, extraFields }: Entry): string {
  const flags = generalPurposeBitFlag | (isUtf8(fileNameRaw) ? 1 << 11 : 0);
  return yauzl.getFileNameLowLevel(flags, fileNameRaw, extraFields, false).normalize();
}

// The one reader of zips. It holds one entry at a time in memory, or none.
import { isUtf8 } from 'node:buffer';
import { createWriteStream, existsSync } from 'node:fs';
import { link, mkdir } from 'node:fs/promises';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { crc32 } from 'node:zlib';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { grouped } from '../text/words';
import { messageForUser, UserError } from '../user-error';

const MAX_ENTRIES = 1_000_000;
const MAX_UNPACKED = { MiB: 4096, files: 100_000, linkBytes: 4096 };
const UNREAD_COMPRESSIONS: Record<number, string | undefined> = {
  9: 'Deflate64',
  12: 'bzip2',
  14: 'LZMA',
  93: 'Zstandard',
  95: 'xz',
};
/** Left to decode names itself, yauzl gives up on a whole zip at the first one that it dislikes. */
const OPTIONS = { autoClose: false, decodeStrings: false };
const UTF8_FLAG = 1 << 11;
const UNIX_LINK = 0xa;

/** The message completes "The zip …". */
export class UnreadableZip extends Error {}

export interface ZippedFile {
  /** Its folders, and then its name. A part may be "..". */
  readonly path: readonly string[];
  /** Reading fails if it is larger than this. */
  readonly size: number;
  /** In milliseconds since 1970. */
  readonly modified: number;
  /** A symbolic link, whose content is the path that it leads to. */
  readonly isLink: boolean;
  readonly isExecutable: boolean;
  content(): AsyncIterable<Buffer>;
}

/** `zip` is a path, or the zip's bytes. The files can be read until `work` ends. */
export async function withZip<Result>(
  zip: string | Buffer,
  work: (files: ZippedFile[]) => Promise<Result>,
): Promise<Result> {
  const opened = await (typeof zip === 'string'
    ? yauzl.openPromise(zip, OPTIONS)
    : yauzl.fromBufferPromise(zip, OPTIONS));
  try {
    if (opened.entryCount > MAX_ENTRIES)
      throw new UnreadableZip(`has more than ${grouped(MAX_ENTRIES)} entries`);
    const files: ZippedFile[] = [];
    for await (const entry of opened.eachEntry()) {
      const name = nameOf(entry);
      const parts = name.split(/[/\\]/).filter((part) => part !== '' && part !== '.');
      if (/[/\\]$/.test(name) || parts.length === 0) continue;
      files.push({
        path: parts,
        size: entry.uncompressedSize,
        modified: entry.getLastModDate().getTime(),
        isLink: entry.externalFileAttributes >>> 28 === UNIX_LINK,
        isExecutable: Boolean((entry.externalFileAttributes >>> 16) & 0o100),
        content: () => contentOf(opened, entry),
      });
    }
    return await work(files);
  } finally {
    opened.close();
  }
}

/** Unpacks into a new folder. A link becomes the files that it leads to, which must be in the zip. */
export async function unzip(zip: string, folder: string): Promise<void> {
  await withZip(zip, async (files) => {
    if (files.reduce((bytes, { size }) => bytes + size, 0) > MAX_UNPACKED.MiB * 2 ** 20)
      throw new UnreadableZip(`unpacks to more than ${grouped(MAX_UNPACKED.MiB)} MiB`);
    const written = new Set<string>();
    const targets = new Map<string, string>();
    await mkdir(folder, { recursive: true });
    for (const file of files) {
      const name = file.path.join('/');
      if (file.path.some((part) => part === '..' || /^[a-z]:/i.test(part)))
        throw new UnreadableZip(`holds ${name}, whose path leads out of it`);
      if (file.isLink && file.size <= MAX_UNPACKED.linkBytes) {
        const target = await text(file.content());
        const from = target.startsWith('/') ? '/' : path.posix.dirname(name);
        targets.set(name, path.posix.join(from, target, '.').replace(/\/$/, ''));
        continue;
      }
      const mode = file.isExecutable ? 0o777 : 0o666;
      await pipeline(file.content(), createWriteStream(await placeFor(folder, name), { mode }));
      written.add(name);
    }
    await followLinks(folder, targets, written);
  }).catch((error: Error) => {
    if (messageForUser(error) !== undefined) throw error;
    const reason = error instanceof UnreadableZip ? error.message : 'is not a zip, or is damaged';
    throw new UserError(`${zip} ${reason}.`);
  });
}

/** Makes hard links, which take no room and need no special rights on Windows. */
async function followLinks(
  folder: string,
  targets: Map<string, string>,
  written: Set<string>,
): Promise<void> {
  const isWithin = (name: string, target: string): boolean => `${name}/`.startsWith(`${target}/`);
  for (let left = Infinity; targets.size < left;) {
    left = targets.size;
    for (const [name, target] of targets) {
      const isFile = written.has(target);
      // A folder is not whole until the links in it have been followed.
      if (!isFile && [...targets.keys()].some((other) => isWithin(other, target))) continue;
      const sources = isFile ? [target] : [...written].filter((each) => isWithin(each, target));
      for (const source of sources) {
        const copy = name + source.slice(target.length);
        if (written.add(copy).size > MAX_UNPACKED.files)
          throw new UnreadableZip(`unpacks to more than ${grouped(MAX_UNPACKED.files)} files`);
        const place = await placeFor(folder, copy);
        if (!existsSync(place)) await link(path.join(folder, source), place);
      }
      if (sources.length > 0) targets.delete(name);
    }
  }
  const [broken] = targets.keys();
  if (broken) throw new UnreadableZip(`holds the link ${broken}, which leads to no file in it`);
}

async function placeFor(folder: string, name: string): Promise<string> {
  const file = path.join(folder, name);
  await mkdir(path.dirname(file), { recursive: true });
  return file;
}

async function* contentOf(zip: ZipFile, entry: Entry): AsyncGenerator<Buffer> {
  const { compressionMethod: method } = entry;
  if (entry.isEncrypted()) throw new UnreadableZip('needs a password');
  if (method !== 0 && method !== 8) {
    const name = UNREAD_COMPRESSIONS[method] ?? `method ${method}`;
    throw new UnreadableZip(`is compressed with ${name}, which Stepwise cannot unpack`);
  }
  let checksum = 0;
  for await (const chunk of await zip.openReadStreamPromise(entry)) {
    checksum = crc32(chunk, checksum);
    yield chunk;
  }
  if (checksum !== entry.crc32) throw new Error('The checksum is wrong.');
}

/** macOS and Info-ZIP write names in UTF-8 without the flag that says so. */
function nameOf({ generalPurposeBitFlag, fileNameRaw, extraFields }: Entry): string {
  const flags = generalPurposeBitFlag | (isUtf8(fileNameRaw) ? UTF8_FLAG : 0);
  return yauzl.getFileNameLowLevel(flags, fileNameRaw, extraFields, false).normalize();
}

// Every file of a zip or a folder. Nothing is unpacked under its own name, so no name can escape.
import { isUtf8 } from 'node:buffer';
import { readdir, readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { Refusal } from '../../core/refusal';
import { grouped } from '../../core/text/words';
import { SOURCE_EXTENSIONS } from '../../judge/options';

const MIB = 2 ** 20;
export const CLASS_LIMITS = { files: 50_000, sourceMiB: 256, zipMiB: 4096 };
export const MAX_SOURCE_MIB = 1;
/** For a student's own zip, with the zips inside it. */
export const INNER_ZIP_LIMITS = { files: 2000, sizeMiB: 64, depth: 2 };

const HEADER_EXTENSIONS = ['h', 'hpp'];
/** What archivers, editors and compilers leave behind. */
const CLUTTER =
  /^(__MACOSX|\._.*|\.DS_Store|Thumbs\.db|desktop\.ini|\.git|\.idea|\.vscode|\.vs|\.?venv|__pycache__|\.ipynb_checkpoints)$/;

export interface HandedFile {
  /** Its folders, and any zips that hold it, and then its name. */
  readonly path: readonly string[];
  /** Only source code is read. */
  readonly bytes?: Uint8Array;
  /** Why it could not be read or opened. */
  readonly trouble?: string;
  readonly isClutter?: boolean;
}

interface Unread {
  readonly path: readonly string[];
  readonly size: number;
  readonly isLink: boolean;
  read(): Promise<Buffer>;
}

/** What is left of the limits of one student's zip. */
interface Allowance {
  files: number;
  bytes: number;
}

export function extensionOf(name: string): string {
  return path.posix.extname(name).slice(1).toLowerCase();
}

export function isProgram(name: string): boolean {
  return SOURCE_EXTENSIONS.some((extension) => extension === extensionOf(name));
}

/** `skipped` are the tutor's own files and folders, which may lie among the submissions. */
export async function filesIn(
  source: string,
  skipped: readonly string[],
  signal: AbortSignal,
): Promise<HandedFile[]> {
  const collector = new Collector(source, signal);
  if ((await stat(source)).isDirectory()) {
    await collector.addFolder(source, [], skipped);
    return collector.files;
  }
  const zip = await yauzl.openPromise(source, ZIP_OPTIONS).catch(refuseZip);
  try {
    collector.refuseIfOver(zip.entryCount);
    for (const file of await entriesOf(zip, []).catch(refuseZip))
      await collector.add({ ...file, read: () => file.read().catch(refuseZip) });
    return collector.files;
  } finally {
    zip.close();
  }

  function refuseZip(error: Error): never {
    if ('syscall' in error) throw error;
    throw new Refusal(`${source} is not a zip, or is damaged. Download it again.`);
  }
}

class Collector {
  readonly files: HandedFile[] = [];
  private sourceBytes = 0;
  private zipBytes = 0;

  constructor(
    private readonly source: string,
    private readonly signal: AbortSignal,
  ) {}

  async addFolder(folder: string, above: string[], skipped: readonly string[]): Promise<void> {
    const entries = await readdir(folder, { withFileTypes: true });
    if (entries.length === 0 && above.length === 1)
      this.files.push({ path: above, trouble: 'It is an empty folder.' });
    for (const entry of entries) {
      const file = path.join(folder, entry.name);
      const names = [...above, entry.name.normalize()];
      if (skipped.includes(file)) continue;
      if (entry.isDirectory() && !CLUTTER.test(entry.name)) {
        await this.addFolder(file, names, skipped);
      } else {
        const size = entry.isFile() ? (await stat(file)).size : 0;
        await this.add({ path: names, size, isLink: !entry.isFile(), read: () => readFile(file) });
      }
    }
  }

  async add(file: Unread, allowance?: Allowance): Promise<void> {
    this.signal.throwIfAborted();
    const { path } = file;
    try {
      await this.take(file, allowance);
    } catch (error) {
      // The system's errors, such as a file that may not be read, are not the student's fault.
      if (!(error instanceof Error) || error instanceof Refusal || 'syscall' in error) throw error;
      this.signal.throwIfAborted();
      this.files.push({ path, trouble: 'It is damaged, or needs a password.' });
    }
    this.refuseIfOver(this.files.length);
  }

  refuseIfOver(count: number): void {
    const { files, sourceMiB, zipMiB } = CLASS_LIMITS;
    const limit =
      (count > files && `${grouped(files)} files`) ||
      (this.sourceBytes > sourceMiB * MIB && `${sourceMiB} MiB of source code`) ||
      (this.zipBytes > zipMiB * MIB && `${grouped(zipMiB)} MiB of students' zips`);
    if (limit) throw new Refusal(`${this.source} holds more than ${limit}. Mark it in parts.`);
  }

  private async take(file: Unread, allowance?: Allowance): Promise<void> {
    const { path, size, isLink } = file;
    const name = path.at(-1) ?? '';
    const keep = (facts: Omit<HandedFile, 'path'>): void =>
      void this.files.push({ path, ...facts });
    if (path.some((part) => CLUTTER.test(part))) return keep({ isClutter: true });
    if (isLink) return keep({ trouble: 'It is a link or a device, not a file.' });
    if (path.includes('..')) return keep({ trouble: 'Its path leads out of the zip.' });
    if (extensionOf(name) === 'zip') {
      const trouble = await this.addZip(file, allowance);
      return trouble === undefined ? undefined : keep({ trouble });
    }
    if (!isProgram(name) && !HEADER_EXTENSIONS.includes(extensionOf(name))) return keep({});
    if (size > MAX_SOURCE_MIB * MIB) return keep({ trouble: `It is over ${MAX_SOURCE_MIB} MiB.` });
    if (allowance && (allowance.bytes -= size) < 0) return keep({ trouble: TOO_LARGE });
    this.sourceBytes += size;
    keep({ bytes: await file.read() });
  }

  /** Gives the reason, if it is not opened. One student's zip never stops the class. */
  private async addZip(file: Unread, outer?: Allowance): Promise<string | undefined> {
    const { files, sizeMiB, depth } = INNER_ZIP_LIMITS;
    const allowance = outer ?? { files, bytes: sizeMiB * MIB };
    if (file.path.filter((name) => extensionOf(name) === 'zip').length > depth)
      return `It lies inside ${depth} other zips.`;
    if ((allowance.bytes -= file.size) < 0) return TOO_LARGE;
    this.zipBytes += file.size;
    const zip = await yauzl.fromBufferPromise(await file.read(), ZIP_OPTIONS);
    if ((allowance.files -= zip.entryCount) < 0) return TOO_LARGE;
    const entries = await entriesOf(zip, file.path);
    for (const entry of entries) await this.add(entry, allowance);
    return entries.length === 0 ? 'It is empty.' : undefined;
  }
}

const TOO_LARGE = `A student's zip may hold ${grouped(INNER_ZIP_LIMITS.files)} files and ${INNER_ZIP_LIMITS.sizeMiB} MiB.`;
/** Left to decode names, yauzl gives up on a whole zip at the first that it dislikes. */
const ZIP_OPTIONS = { autoClose: false, decodeStrings: false };
const FILE_TYPE = { shift: 28, link: 0xa };

async function entriesOf(zip: ZipFile, above: readonly string[]): Promise<Unread[]> {
  const files: Unread[] = [];
  for await (const entry of zip.eachEntry()) {
    const name = nameOf(entry);
    const parts = name.split(/[/\\]/).filter((part) => part !== '' && part !== '.');
    if (/[/\\]$/.test(name) || parts.length === 0) continue;
    files.push({
      path: [...above, ...parts],
      // yauzl stops reading an entry that is larger than it claims.
      size: entry.uncompressedSize,
      isLink: entry.externalFileAttributes >>> FILE_TYPE.shift === FILE_TYPE.link,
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

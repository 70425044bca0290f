// Reads a class's source files, and opens its students' zips, within limits.
import { stat } from 'node:fs/promises';
import path from 'node:path';
import yauzl from 'yauzl';
import { grouped } from '../../base/text/words';
import { UserError } from '../../base/user-error';
import { SOURCE_EXTENSIONS } from '../../judge/limits';
import { CLUTTER, filesOfFolder, filesOfZip, type Unread, ZIP_OPTIONS } from './listing';

const MIB = 2 ** 20;
export const CLASS_LIMITS = { files: 50_000, sourceMiB: 256, zipMiB: 4096 };
export const MAX_SOURCE_MIB = 1;
/** For a student's own zip, with the zips inside it. */
export const INNER_ZIP_LIMITS = { files: 2000, sizeMiB: 64, depth: 2 };

const HEADER_EXTENSIONS = ['h', 'hpp'];

export interface HandedFile {
  /** Its folders, and any zips that hold it, and then its name. */
  readonly path: readonly string[];
  /** Only source code is read. */
  readonly bytes?: Uint8Array;
  /** Why it could not be read or opened. */
  readonly trouble?: string;
  readonly isClutter?: boolean;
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

function isSource(name: string): boolean {
  return isProgram(name) || HEADER_EXTENSIONS.includes(extensionOf(name));
}

function isClutter(path: readonly string[]): boolean {
  return path.some((part) => CLUTTER.test(part));
}

/** `skipped` are the tutor's own files and folders, which may lie among the submissions. */
export async function filesIn(
  source: string,
  skipped: readonly string[],
  signal: AbortSignal,
): Promise<HandedFile[]> {
  const collector = new Collector(source, signal);
  if ((await stat(source)).isDirectory()) return collector.collect(filesOfFolder(source, skipped));
  const zip = await yauzl.openPromise(source, ZIP_OPTIONS).catch(refuseZip);
  try {
    collector.refuseIfOver(zip.entryCount);
    const files = await filesOfZip(zip, []).catch(refuseZip);
    return await collector.collect(
      files.map((file) => ({ ...file, read: () => file.read().catch(refuseZip) })),
    );
  } finally {
    zip.close();
  }

  function refuseZip(error: Error): never {
    if ('syscall' in error) throw error;
    throw new UserError(`${source} is not a zip, or is damaged. Download it again.`);
  }
}

class Collector {
  private readonly files: HandedFile[] = [];
  private sourceBytes = 0;
  private zipBytes = 0;

  constructor(
    private readonly source: string,
    private readonly signal: AbortSignal,
  ) {}

  /** Their sizes may be enough to refuse them, before any is read. */
  async collect(listing: AsyncIterable<Unread> | Iterable<Unread>): Promise<HandedFile[]> {
    const listed: Unread[] = [];
    for await (const file of listing) {
      this.signal.throwIfAborted();
      this.weigh(file);
      this.refuseIfOver(listed.push(file));
    }
    for (const file of listed) await this.add(file);
    return this.files;
  }

  private weigh({ path, size }: Unread): void {
    const name = path.at(-1) ?? '';
    if (isClutter(path)) return;
    if (isSource(name) && size <= MAX_SOURCE_MIB * MIB) this.sourceBytes += size;
    if (extensionOf(name) === 'zip' && size <= INNER_ZIP_LIMITS.sizeMiB * MIB)
      this.zipBytes += size;
  }

  private async add(file: Unread, allowance?: Allowance): Promise<void> {
    this.signal.throwIfAborted();
    const { path } = file;
    try {
      await this.take(file, allowance);
    } catch (error) {
      // The system's errors, such as a file that may not be read, are not the student's fault.
      if (!(error instanceof Error) || error instanceof UserError || 'syscall' in error)
        throw error;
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
    if (limit) throw new UserError(`${this.source} holds more than ${limit}. Mark it in parts.`);
  }

  private async take(file: Unread, allowance?: Allowance): Promise<void> {
    const { path, size } = file;
    const name = path.at(-1) ?? '';
    const keep = (facts: Omit<HandedFile, 'path'>): void =>
      void this.files.push({ path, ...facts });
    if (isClutter(path)) return keep({ isClutter: true });
    if (file.trouble) return keep({ trouble: file.trouble });
    if (path.includes('..')) return keep({ trouble: 'Its path leads out of the zip.' });
    if (extensionOf(name) === 'zip') {
      const trouble = await this.addZip(file, allowance);
      return trouble === undefined ? undefined : keep({ trouble });
    }
    if (!isSource(name)) return keep({});
    if (size > MAX_SOURCE_MIB * MIB) return keep({ trouble: `It is over ${MAX_SOURCE_MIB} MiB.` });
    if (allowance && (allowance.bytes -= size) < 0) return keep({ trouble: TOO_LARGE });
    if (allowance) this.weigh(file);
    keep({ bytes: await file.read() });
  }

  /** Gives the reason, if it is not opened. One student's zip never stops the class. */
  private async addZip(file: Unread, outer?: Allowance): Promise<string | undefined> {
    const { files, sizeMiB, depth } = INNER_ZIP_LIMITS;
    const allowance = outer ?? { files, bytes: sizeMiB * MIB };
    if (file.path.filter((name) => extensionOf(name) === 'zip').length > depth)
      return `It lies inside ${depth} other zips.`;
    if ((allowance.bytes -= file.size) < 0) return TOO_LARGE;
    if (outer) this.weigh(file);
    const zip = await yauzl.fromBufferPromise(await file.read(), ZIP_OPTIONS);
    if ((allowance.files -= zip.entryCount) < 0) return TOO_LARGE;
    const entries = await filesOfZip(zip, file.path);
    for (const entry of entries) await this.add(entry, allowance);
    return entries.length === 0 ? 'It is empty.' : undefined;
  }
}

const TOO_LARGE = `A student's zip may hold ${grouped(INNER_ZIP_LIMITS.files)} files and ${INNER_ZIP_LIMITS.sizeMiB} MiB.`;

// Reads the source files in a class's zip or folder, and in its students' own zips. Nothing is
// unpacked to disk, so no name in a zip can lead anywhere.
import { isUtf8 } from 'node:buffer';
import { lstat, readdir, readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import * as v from 'valibot';
import { UnreadableZip, withZip, type ZippedFile } from '../../base/node/zip';
import { decode } from '../../base/text/source';
import { grouped } from '../../base/text/words';
import { UserError } from '../../base/user-error';
import { extensionOf, isSource, kindOf } from './names';

const MIB = 2 ** 20;
const CLASS_LIMITS = { files: 50_000, sourceMiB: 256, zipMiB: 4096 };
/** For a student's own zip, with the zips inside it. */
const INNER_ZIP_LIMITS = { files: 2000, sizeMiB: 64, depth: 2 };
/** A notebook also holds its cells' output. */
const MAX_MIB = { source: 1, notebook: 16 };

/** Paths that archivers, editors, compilers and package managers make. */
const TOOL_MADE =
  /(^|\/)(__MACOSX|\._[^/]*|\.DS_Store|Thumbs\.db|desktop\.ini|\.(git|svn|idea|vscode|vs|gradle|stepwise|\w+_cache|ipynb_checkpoints)|\.?venv|site-packages|node_modules|__pycache__|CMakeFiles|cmake-build-\w+|(bin|obj)\/(Debug|Release))(\/|$)/;
/** The file that marks a Python environment, whatever its folder is called, and that folder's parts. */
const VENV = { marker: 'pyvenv.cfg', part: /^(bin|scripts|lib|lib64|include|share|pyvenv\.cfg)$/i };

const NOT_A_FILE = 'It is a link or a device, not a file.';
const TOO_LARGE = `A student's zip may hold ${grouped(INNER_ZIP_LIMITS.files)} files and ${INNER_ZIP_LIMITS.sizeMiB} MiB.`;

export interface HandedFile {
  /** Its folders, and any zips that hold it, and then its name. */
  readonly path: readonly string[];
  /** In milliseconds since 1970. */
  readonly modified: number;
  /** Only source code is read. For a notebook, this is the code of its cells. */
  readonly bytes?: Uint8Array;
  /** Why it could not be read or opened. */
  readonly trouble?: string;
}

export interface HandedFiles {
  readonly files: HandedFile[];
  /** How many files and folders were skipped because tools made them. */
  readonly toolMade: number;
  /** The files whose names are not UTF-8, and were read as Latin-1. */
  readonly misnamed: readonly string[];
}

interface ListedFile extends Omit<HandedFile, 'bytes'> {
  readonly size: number;
  read(): Promise<Buffer>;
}

/** What is left of the limits of one student's zip. */
interface Allowance {
  files: number;
  bytes: number;
}

/** `skipped` are the tutor's own files and folders, which may lie among the submissions. */
export async function filesIn(
  source: string,
  skipped: readonly string[],
  signal: AbortSignal,
): Promise<HandedFiles> {
  const reader = new Reader(source, skipped, signal);
  if ((await stat(source)).isDirectory()) return reader.readFolder();
  return reader.readZip().catch((error: Error) => {
    if (error instanceof UserError || 'syscall' in error || signal.aborted) throw error;
    throw new UserError(
      error instanceof UnreadableZip
        ? `${source} ${error.message}. Unzip it, and mark the folder.`
        : `${source} is not a zip, or is damaged. Download it again.`,
    );
  });
}

class Reader implements HandedFiles {
  readonly files: HandedFile[] = [];
  readonly misnamed: string[] = [];
  toolMade = 0;
  private readonly size = { files: 0, sourceBytes: 0, zipBytes: 0 };

  constructor(
    private readonly source: string,
    private readonly skipped: readonly string[],
    private readonly signal: AbortSignal,
  ) {}

  async readFolder(): Promise<HandedFiles> {
    const listed: ListedFile[] = [];
    for await (const file of this.listFolder(Buffer.from(this.source), [])) {
      this.count(file);
      listed.push(file);
    }
    for (const file of listed) await this.add(file);
    return this;
  }

  readZip(): Promise<HandedFiles> {
    return withZip(this.source, async (files) => {
      const listed = this.listZip(files, []);
      for (const file of listed) this.count(file);
      // A file that cannot be read is the fault of the class's zip, and of no student.
      for (const file of listed) await this.add(file, { rethrows: true });
      return this;
    });
  }

  /** Paths are bytes here, as a name that is not UTF-8 would not survive as a string. */
  private async *listFolder(folder: Buffer, above: readonly string[]): AsyncGenerator<ListedFile> {
    const names = await readdir(folder, { encoding: 'buffer' });
    const isVenv = names.some((name) => String(name) === VENV.marker);
    if (names.length === 0 && above.length === 1)
      yield { path: above, ...unreadable('It is an empty folder.') };
    for (const raw of names) {
      this.signal.throwIfAborted();
      const file = Buffer.concat([folder, Buffer.from(path.sep), raw]);
      const name = raw.toString(isUtf8(raw) ? 'utf8' : 'latin1').normalize();
      const parts = [...above, name];
      if (this.skipped.includes(path.resolve(String(file)))) continue;
      if (TOOL_MADE.test(parts.join('/')) || (isVenv && VENV.part.test(name))) {
        this.toolMade++;
        continue;
      }
      if (!isUtf8(raw)) this.misnamed.push(parts.join('/'));
      const stats = await lstat(file);
      if (stats.isDirectory()) yield* this.listFolder(file, parts);
      else if (!stats.isFile()) yield { path: parts, ...unreadable(NOT_A_FILE) };
      else
        yield {
          path: parts,
          size: stats.size,
          modified: stats.mtimeMs,
          read: () => readFile(file),
        };
    }
  }

  private listZip(files: readonly ZippedFile[], above: readonly string[]): ListedFile[] {
    const venvs = new Set(
      files.flatMap(({ path }) => (path.at(-1) === VENV.marker ? path.slice(0, -1).join('/') : [])),
    );
    const isInVenv = (parts: readonly string[]): boolean =>
      parts.some((part, at) => VENV.part.test(part) && venvs.has(parts.slice(0, at).join('/')));
    const own = files.filter(({ path }) => !TOOL_MADE.test(path.join('/')) && !isInVenv(path));
    this.toolMade += files.length - own.length;
    return own.map(({ path, size, modified, isLink, content }) => ({
      path: [...above, ...path],
      size,
      modified,
      trouble: isLink ? NOT_A_FILE : undefined,
      read: () => buffer(content()),
    }));
  }

  /** Refuses a class that is too large, by the sizes of its files and before they are read. */
  private count({ path, size }: ListedFile): void {
    const name = path.at(-1) ?? '';
    const total = this.size;
    total.files++;
    if (isSource(name) && size <= MAX_MIB.source * MIB) total.sourceBytes += size;
    if (kindOf(name) === 'zip' && size <= INNER_ZIP_LIMITS.sizeMiB * MIB) total.zipBytes += size;
    const { files, sourceMiB, zipMiB } = CLASS_LIMITS;
    const limit =
      (total.files > files && `${grouped(files)} files`) ||
      (total.sourceBytes > sourceMiB * MIB && `${sourceMiB} MiB of source code`) ||
      (total.zipBytes > zipMiB * MIB && `${grouped(zipMiB)} MiB of students' zips`);
    if (limit) throw new UserError(`${this.source} holds more than ${limit}. Mark it in parts.`);
  }

  /** A file that cannot be read is kept with the reason, so that one student never stops the class. */
  private async add(
    file: ListedFile,
    { allowance, rethrows }: { allowance?: Allowance; rethrows?: boolean } = {},
  ): Promise<void> {
    this.signal.throwIfAborted();
    let isFatal = false;
    const read = (): Promise<Buffer> =>
      file.read().catch((error) => {
        isFatal = rethrows ?? false;
        throw error;
      });
    const facts = await this.open({ ...file, read }, allowance).catch((error: Error) => {
      if (isFatal || error instanceof UserError || this.signal.aborted) throw error;
      if (error instanceof UnreadableZip) return { trouble: `The zip ${error.message}.` };
      return {
        trouble:
          'code' in error && 'path' in error
            ? `It cannot be read (${error.code}).`
            : 'It is damaged.',
      };
    });
    if (facts) this.files.push({ path: file.path, modified: file.modified, ...facts });
  }

  /** Undefined for a zip whose files have been added in its place. */
  private async open(
    file: ListedFile,
    allowance?: Allowance,
  ): Promise<Pick<HandedFile, 'bytes' | 'trouble'> | undefined> {
    const { path, size, trouble } = file;
    const name = path.at(-1) ?? '';
    if (trouble) return { trouble };
    if (path.includes('..')) return { trouble: 'Its path leads out of the zip.' };
    if (kindOf(name) === 'zip') return this.openInnerZip(file, allowance);
    if (!isSource(name)) return {};
    const isNotebook = extensionOf(name) === 'ipynb';
    const most = isNotebook ? MAX_MIB.notebook : MAX_MIB.source;
    if (size > most * MIB) return { trouble: `It is over ${most} MiB.` };
    if (allowance && (allowance.bytes -= size) < 0) return { trouble: TOO_LARGE };
    const bytes = await file.read();
    return isNotebook ? codeOfNotebook(bytes) : { bytes };
  }

  private async openInnerZip(
    file: ListedFile,
    outer?: Allowance,
  ): Promise<{ trouble: string } | undefined> {
    const { files, sizeMiB, depth } = INNER_ZIP_LIMITS;
    const allowance = outer ?? { files, bytes: sizeMiB * MIB };
    if (file.path.filter((name) => kindOf(name) === 'zip').length > depth)
      return { trouble: `It lies inside ${depth} other zips.` };
    if ((allowance.bytes -= file.size) < 0) return { trouble: TOO_LARGE };
    return withZip(await file.read(), async (inner) => {
      const listed = this.listZip(inner, file.path);
      if ((allowance.files -= listed.length) < 0) return { trouble: TOO_LARGE };
      for (const each of listed) {
        this.count(each);
        await this.add(each, { allowance });
      }
      return listed.length === 0 ? { trouble: 'It is empty.' } : undefined;
    });
  }
}

function unreadable(trouble: string): Omit<ListedFile, 'path'> {
  return { size: 0, modified: 0, trouble, read: async () => Buffer.of() };
}

const NotebookSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    cells: v.array(
      v.object({ cell_type: v.string(), source: v.union([v.string(), v.array(v.string())]) }),
    ),
  }),
);

/** Lines such as `%time` and `!pip install` are Jupyter's own, and no Python. */
function codeOfNotebook(bytes: Uint8Array): Pick<HandedFile, 'bytes' | 'trouble'> {
  const notebook = v.safeParse(NotebookSchema, decode(bytes));
  if (!notebook.success) return { trouble: 'It is not a notebook that Jupyter saved.' };
  const code = notebook.output.cells
    .filter(({ cell_type }) => cell_type === 'code')
    .map(({ source }) => `${[source].flat().join('')}\n`)
    .join('');
  return { bytes: Buffer.from(code.replace(/^(?=(%%?|!)[a-z])/gm, '# ')) };
}

// Writes an export into a new or empty folder: all of it, or nothing.
import { existsSync } from 'node:fs';
import { mkdir, open, readdir, rm, rmdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { uniq } from 'es-toolkit';
import { globSync } from 'tinyglobby';
import { listed, quoted } from '../../base/text/words';
import { UserError } from '../../base/user-error';
import type { AssignmentLayout, ProgramFiles } from '../../judge/assignment/layout';
import { languageOf } from '../../judge/run/languages';
import { filesNamedBy, type OtherFile } from '../../judge/run/languages/files';

const NAMES_SHOWN = 3;
const SETTINGS_FILES = ['problem.yaml', '.timelimit', 'domjudge-problem.ini'];
/** What the package format and DOMjudge give a meaning to. */
const PACKAGE_FILES = [
  ...SETTINGS_FILES,
  '{input.ctd,problem.*,README*,LICENSE*}',
  '{data,problem_statement,statement,solution,attachments,generators,include,graders,submissions}/**',
  '*_{validator,validators,visualizer}/**',
];

export interface NewFile {
  /** Within the folder, with `/` between its parts. */
  readonly name: string;
  readonly content: string | Iterable<Uint8Array>;
}

/** The assignment's own files, by their paths from its folder. Whatever else lies there may be students' work or marks. */
export function filesToCopy(layout: AssignmentLayout): string[] {
  const { folder, tests, formats, validators, checkers, generator, examples } = layout;
  if (layout.isPackage) return globSync(PACKAGE_FILES, { cwd: folder });
  const programs = [...validators, ...checkers, ...examples, ...(generator ? [generator] : [])];
  const files = [
    ...SETTINGS_FILES.map((name) => path.join(folder, name)).filter(existsSync),
    ...formats,
    ...tests.flatMap(({ input, answer }) => (answer ? [input, answer] : input)),
    ...programs.flatMap((program) => [program, ...otherFilesOf(program)].map(({ file }) => file)),
  ];
  return uniq(files).map((file) => path.relative(folder, file).replaceAll(path.sep, '/'));
}

/** The files in a program's own folder, and those that it imports or includes. */
export function otherFilesOf({ file, others = [] }: ProgramFiles): OtherFile[] {
  return filesNamedBy({ file }, { given: others, declaring: [] }, languageOf(file)?.files);
}

export async function refuseUnlessEmpty(folder: string): Promise<void> {
  // Resolved as the files will be: "" and "missing/.." both mean the working folder.
  const target = path.resolve(folder);
  const entries = await readdir(target).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'ENOENT') return [];
    throw error;
  });
  if (entries.length === 0) return;
  const held = listed(entries.sort().map(quoted), 'and', NAMES_SHOWN);
  throw new UserError(`${target} already holds ${held}. Name a new folder, or an empty one.`);
}

/**
 * Fills a new or empty folder, or else takes back just what it made. It writes in place, as a
 * folder renamed over the target would replace a link, a mount, or the user's working folder.
 */
export async function writeNewFolder(
  folder: string,
  files: Iterable<NewFile> | AsyncIterable<NewFile>,
  signal: AbortSignal,
): Promise<void> {
  await refuseUnlessEmpty(folder);
  const changes = new Changes();
  try {
    for await (const { name, content } of files) {
      await changes.addFile(path.resolve(folder, name), content);
      signal.throwIfAborted();
    }
  } catch (error) {
    await changes.undo();
    throw error;
  }
}

class Changes {
  private readonly undoings: (() => Promise<void>)[] = [];

  async addFile(file: string, content: NewFile['content']): Promise<void> {
    await this.addFolder(path.dirname(file));
    const handle = await open(file, 'wx');
    this.undoings.push(() => rm(file));
    try {
      await writeFile(handle, content);
    } catch (error) {
      // A failed write names no file.
      throw Object.assign(error as Error, { path: file });
    } finally {
      await handle.close();
    }
  }

  /** A folder into which someone else has put something stays. */
  async undo(): Promise<void> {
    for (const undo of this.undoings.toReversed()) await undo().catch(() => undefined);
  }

  private async addFolder(folder: string): Promise<void> {
    if (existsSync(folder)) return;
    const parent = path.dirname(folder);
    if (parent !== folder) await this.addFolder(parent);
    // Another export may be making the same parent, which is then no error, and not ours to undo.
    const made = await mkdir(folder, { recursive: true });
    if (made !== undefined) this.undoings.push(() => rmdir(folder));
  }
}

// The folder that `mark` writes into. One run holds it at a time, and a file in it is replaced or
// removed only if it is still exactly as Stepwise wrote it.
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { appendFile, mkdir, readFile, rm, rmdir } from 'node:fs/promises';
import { hostname } from 'node:os';
import path from 'node:path';
import { glob } from 'tinyglobby';
import * as v from 'valibot';
import { writeWhole } from '../base/node/files';
import { hashOf } from '../base/node/hash';
import { listed } from '../base/text/words';
import { UserError } from '../base/user-error';
import { RESULTS_MARKER } from '../judge/assignment/folder';

const LOCK = /^\.stepwise-lock-(\d+)@(.*)$/;

const EntrySchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    version: v.literal(1),
    file: v.pipe(v.string(), v.regex(/^[^./\\][^/\\]*(\/[^./\\][^/\\]*)*$/)),
    hash: v.string(),
  }),
);

export type Content = string | Uint8Array;

export class ResultsFolder {
  /** By file. A run that was killed may have left either the old content or the new. */
  private hashes = new Map<string, string[]>();
  private current = new Set<string>();
  private readonly lock: string;
  private readonly wasMade: boolean;

  private constructor(readonly path: string) {
    this.wasMade = mkdirSync(path, { recursive: true }) !== undefined;
    this.lock = this.at(`.stepwise-lock-${process.pid}@${encodeURIComponent(hostname())}`);
  }

  /** Runs `work` while no other run may use the folder. */
  static async use<Result>(
    out: string,
    work: (folder: ResultsFolder) => Promise<Result>,
  ): Promise<Result> {
    const folder = new ResultsFolder(out);
    try {
      folder.takeLock();
      await folder.load();
      return await work(folder);
    } finally {
      await rm(folder.lock, { force: true });
      // Removes a new folder that a refused run left empty. `rmdir` fails harmlessly on any other.
      if (folder.wasMade) await rmdir(out).catch(() => undefined);
    }
  }

  at(file: string): string {
    return path.join(this.path, file);
  }

  read(file: string): Promise<Buffer | undefined> {
    return readFile(this.at(file)).catch((error: NodeJS.ErrnoException) => {
      if (error.code === 'ENOENT') return undefined;
      throw error;
    });
  }

  /** Whether Stepwise wrote a file that is still there, edited or not. */
  has(file: string): boolean {
    return this.hashes.has(file) && existsSync(this.at(file));
  }

  /** Whether a file is there with other content than Stepwise gave it. */
  async isEdited(file: string): Promise<boolean> {
    const content = await this.read(file);
    return content !== undefined && !this.hashes.get(file)?.includes(hashOf(content));
  }

  refuseIfTaken(files: readonly string[]): void {
    const taken = files.filter((file) => !this.hashes.has(file) && existsSync(this.at(file)));
    if (taken.length === 0) return;
    throw new UserError(
      `${this.path} already holds ${listed(taken, 'and')}, which Stepwise did not write. ` +
        'Choose another folder for the results, or move that away.',
    );
  }

  /** Returns the name used: beside an edited marks.csv, that is marks.new.csv. */
  async write(file: string, content: Content): Promise<string> {
    const hash = hashOf(content);
    const before = await this.read(file).then((bytes) => bytes && hashOf(bytes));
    if (before && before !== hash && !this.hashes.get(file)?.includes(before))
      return this.write(file.replace(/(\.[^./]*)?$/, '.new$1'), content);
    this.keep(file);
    await this.adopt(file, hash);
    if (before !== hash) await this.put(file, content);
    return file;
  }

  /** Replaces an edited file with content that holds the edits. It still counts as edited. */
  async merge(file: string, content: Content): Promise<void> {
    this.keep(file);
    await this.adopt(file, 'edited');
    await this.put(file, content);
  }

  /** Notes that a file with this hash is Stepwise's own. */
  async adopt(file: string, hash: string): Promise<void> {
    const known = this.hashes.get(file) ?? [];
    if (known.at(-1) === hash) return;
    this.hashes.set(file, [...known, hash]);
    await appendFile(this.at(RESULTS_MARKER), `\n${lineOf(file, hash)}`);
  }

  /** Spares a file from the next sweep. */
  keep(file: string): void {
    this.current.add(file);
  }

  /** Removes what was not written since the last sweep, as it would pass for a present result. */
  async sweep(): Promise<void> {
    const remaining = new Map<string, string[]>();
    for (const [file, hashes] of this.hashes) {
      if (this.current.has(file) || (await this.isEdited(file))) {
        remaining.set(file, hashes.slice(-1));
        continue;
      }
      await rm(this.at(file), { force: true });
      for (let above = path.dirname(file); above !== '.'; above = path.dirname(above))
        await rmdir(this.at(above)).catch(() => undefined);
    }
    this.hashes = remaining;
    this.current = new Set();
    const lines = [...remaining].map(([file, [hash]]) => lineOf(file, hash));
    await writeWhole(this.at(RESULTS_MARKER), lines.join('\n'));
  }

  private async put(file: string, content: Content): Promise<void> {
    await mkdir(path.dirname(this.at(file)), { recursive: true });
    await writeWhole(this.at(file), [Buffer.from(content)]);
  }

  /** Each run leaves a file and then looks for another's, so two can never both go ahead. */
  private takeLock(): void {
    writeFileSync(this.lock, '');
    for (const name of readdirSync(this.path)) {
      const [, pid, host] = LOCK.exec(name) ?? [];
      if (!pid || this.at(name) === this.lock) continue;
      if (host !== encodeURIComponent(hostname()) || isRunning(Number(pid))) {
        throw new UserError(
          `Another run is marking into ${this.path} (process ${pid} on ${host}). ` +
            `Wait for it to end. If it has ended, delete ${this.at(name)}.`,
        );
      }
      rmSync(this.at(name), { force: true });
    }
  }

  private async load(): Promise<void> {
    for (const line of String((await this.read(RESULTS_MARKER)) ?? '').split('\n')) {
      const { success, output } = v.safeParse(EntrySchema, line);
      if (success)
        this.hashes.set(output.file, [...(this.hashes.get(output.file) ?? []), output.hash]);
    }
    // A run that was killed leaves the file that it was writing.
    const patterns = [
      '',
      '{.stepwise,feedback,lecture,reference-faults,sources,suggested-tests}/**/',
    ].map((folder) => `${folder}.stepwise-*.part`);
    for (const file of await glob(patterns, { cwd: this.path, dot: true }))
      await rm(this.at(file), { force: true });
  }
}

function lineOf(file: string, hash: string): string {
  return JSON.stringify({ version: 1, file, hash });
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

// What one run of marking leaves for the next, in a folder among its results.
import { mkdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import * as v from 'valibot';
import { writeWhole } from '../base/node/files';
import { type Judgement, JudgementSchema } from './judgement';

const FOLDER = '.stepwise';
/** A record of another version, like a damaged one, is as good as none: the work is done again. */
const VERSION = 1;
const WRITTEN = 'written';

export class Store {
  private constructor(private readonly folder: string) {}

  static async open(out: string): Promise<Store> {
    const folder = path.join(out, FOLDER);
    await mkdir(folder, { recursive: true });
    return new Store(folder);
  }

  judgement(key: string): Promise<Judgement | undefined> {
    return this.read(key, JudgementSchema);
  }

  keepJudgement(key: string, judgement: Judgement): Promise<void> {
    return this.write(key, judgement);
  }

  /** The results that the last run wrote, from the results' folder. */
  async written(): Promise<string[]> {
    const inside = v.pipe(v.string(), v.regex(/^([a-z]+\/)?[^./\\][^/\\]*$/));
    return (await this.read(WRITTEN, v.array(inside))) ?? [];
  }

  keepWritten(files: readonly string[]): Promise<void> {
    return this.write(WRITTEN, files);
  }

  private async read<Value>(
    name: string,
    value: v.GenericSchema<Value>,
  ): Promise<Value | undefined> {
    const record = v.pipe(
      v.string(),
      v.parseJson(),
      v.object({ version: v.literal(VERSION), value }),
    );
    const parsed = v.safeParse(record, await readFile(this.fileOf(name), 'utf8').catch(() => ''));
    return parsed.success ? parsed.output.value : undefined;
  }

  private write(name: string, value: object): Promise<void> {
    return writeWhole(this.fileOf(name), JSON.stringify({ version: VERSION, value }));
  }

  private fileOf(name: string): string {
    return path.join(this.folder, `${name}.json`);
  }
}

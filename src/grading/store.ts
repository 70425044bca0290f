// What one run of marking leaves for the next, in a folder among its results: the class with its
// source files, and each program's result on each test.
import { existsSync } from 'node:fs';
import { mkdir, readdir, rm } from 'node:fs/promises';
import * as v from 'valibot';
import { writeWhole } from '../base/node/files';
import { hashOf } from '../base/node/hash';
import { UserError } from '../base/user-error';
import { CounterexampleSchema, ReportSchema, TestResultSchema } from '../judge/results';
import type { RunRecording } from '../judge/trace/recording';
import { OwnCellsSchema } from './gradebook/gradebook';
import { MarksRecordSchema } from './marks';
import { MarkingOptionsSchema } from './request';
import type { ResultsFolder } from './results-folder';
import { StudentSchema, type Submission } from './submissions/owners';

export const STORE = '.stepwise';
const VERSION = 3;
const CLASS = 'class.json';
const SOURCE = 'source-';

const StoredFileSchema = v.object({
  path: v.array(v.string()),
  modified: v.number(),
  upload: v.optional(v.number()),
  trouble: v.optional(v.string()),
  /** Of its content, which lies in a file of its own. */
  hash: v.optional(v.pipe(v.string(), v.hexadecimal())),
});

const ClassSchema = v.object({
  seed: v.optional(v.number()),
  /** The submissions with which the folder was started. Any others add to the class. */
  firstSource: v.optional(v.string()),
  settings: MarkingOptionsSchema,
  problemIds: v.array(v.string()),
  submissions: v.array(
    v.object({
      student: StudentSchema,
      handIns: v.array(
        v.object({ source: v.string(), isLate: v.boolean(), files: v.array(StoredFileSchema) }),
      ),
    }),
  ),
  /** The ids of the students whom the tutor took out. */
  removed: v.optional(v.array(v.string())),
  /** As the last finished run gave them. */
  marks: v.array(MarksRecordSchema),
  gradebook: v.optional(
    v.object({
      /** Of the file that the tutor gave. */
      hash: v.optional(v.string()),
      column: v.optional(v.string()),
      ownCells: OwnCellsSchema,
      /** What any run wrote, as the tutor may have uploaded any run's gradebook. */
      everWritten: v.optional(OwnCellsSchema),
    }),
  ),
});

export type ClassRecord = Omit<v.InferOutput<typeof ClassSchema>, 'submissions'> & {
  readonly submissions: readonly Submission[];
};

export const NO_CLASS: ClassRecord = { settings: {}, problemIds: [], submissions: [], marks: [] };

const { compileError, warnings } = ReportSchema.entries;

const TrialSchema = v.object({
  fails: v.boolean(),
  /** The hash of what it printed, if that was a wrong answer. */
  wrongOutput: v.optional(v.string()),
});

/** The program's own run on its counterexample. */
const RunSchema = v.custom<RunRecording>((run) => v.is(v.object({ version: v.literal(1) }), run));

const ProgramSchema = v.object({
  compileError,
  warnings,
  /** By the key of each test, so that a new test runs alone. */
  tests: v.record(v.string(), TestResultSchema),
  /** The keys of the results that say nothing but their verdict, as their tests are private. */
  withheld: v.array(v.string()),
  /** By what was explained: see `explanationKeys` in grader.ts. */
  explanations: v.record(
    v.string(),
    v.object({
      counterexample: v.optional(CounterexampleSchema),
      warnings,
      run: v.optional(RunSchema),
    }),
  ),
  /** What it does on other programs' counterexamples, by the hash of the input. */
  trials: v.record(v.string(), TrialSchema),
  /** The task's, as it was when the tests ran. */
  timingFingerprint: v.optional(v.string()),
});

export type Trial = v.InferOutput<typeof TrialSchema>;

/** All that is known of one program, for one problem, one set of limits and one version of Stepwise. */
export type ProgramRecord = v.InferOutput<typeof ProgramSchema>;

export function newProgramRecord(): ProgramRecord {
  return { warnings: [], tests: {}, withheld: [], explanations: {}, trials: {} };
}

export class ResultsStore {
  constructor(private readonly folder: ResultsFolder) {}

  /** Undefined if there is none, or if it is damaged. */
  async readClass(): Promise<ClassRecord | undefined> {
    const stored = await this.read(CLASS, ClassSchema);
    if (!stored) return undefined;
    const submissions: Submission[] = [];
    for (const { student, handIns } of stored.submissions) {
      const loaded = [];
      for (const handIn of handIns)
        loaded.push({
          ...handIn,
          files: await Promise.all(handIn.files.map((file) => this.load(file))),
        });
      submissions.push({ student, handIns: loaded });
    }
    return { ...stored, submissions };
  }

  async writeClass(record: ClassRecord): Promise<void> {
    const sources = new Map<string, Uint8Array>();
    const submissions = record.submissions.map(({ student, handIns }) => ({
      student,
      handIns: handIns.map(({ files, ...handIn }) => ({
        ...handIn,
        files: files.map(({ bytes, ...file }) => {
          const hash = bytes && hashOf(bytes);
          if (bytes) sources.set(SOURCE + hash, bytes);
          return { ...file, hash };
        }),
      })),
    }));
    await mkdir(this.at(''), { recursive: true });
    for (const [name, bytes] of sources)
      if (!existsSync(this.at(name))) await writeWhole(this.at(name), [bytes]);
    await this.write(CLASS, { ...record, submissions });
    for (const name of await readdir(this.at('')))
      if (name.startsWith(SOURCE) && !sources.has(name)) await rm(this.at(name));
  }

  /** A damaged record is as good as none: the program is judged again. */
  readProgram(key: string): Promise<ProgramRecord | undefined> {
    return this.read(`${key}.json`, ProgramSchema);
  }

  writeProgram(key: string, record: ProgramRecord): Promise<void> {
    return this.write(`${key}.json`, record);
  }

  private async load({
    hash,
    ...file
  }: v.InferOutput<typeof StoredFileSchema>): Promise<Submission['handIns'][0]['files'][0]> {
    if (hash === undefined) return file;
    const bytes = await this.folder.read(`${STORE}/${SOURCE}${hash}`);
    if (bytes && hashOf(bytes) === hash) return { ...file, bytes };
    await rm(this.at(SOURCE + hash), { force: true });
    return { ...file, trouble: 'Its stored copy is damaged. Mark its submissions again.' };
  }

  private async read<Value>(
    name: string,
    schema: v.GenericSchema<unknown, Value>,
  ): Promise<Value | undefined> {
    const versioned = v.pipe(
      v.string(),
      v.parseJson(),
      v.object({ version: v.number(), value: v.unknown() }),
    );
    const record = v.safeParse(versioned, String(await this.folder.read(`${STORE}/${name}`)));
    if (!record.success) return undefined;
    if (record.output.version > VERSION)
      throw new UserError(
        `A later version of Stepwise wrote ${this.folder.path}. Use that version, or another folder.`,
      );
    const parsed = v.safeParse(schema, record.output.value);
    return parsed.success ? parsed.output : undefined;
  }

  private write(name: string, value: object): Promise<void> {
    return writeWhole(this.at(name), JSON.stringify({ version: VERSION, value }));
  }

  private at(name: string): string {
    return this.folder.at(`${STORE}/${name}`);
  }
}

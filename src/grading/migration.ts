// Opens a results folder that Stepwise 0.2.0 wrote. That version kept one judgement for each program
// and task, and the names of the files that it wrote. It kept no seed and no source code.
import { createHash } from 'node:crypto';
import { cp, stat } from 'node:fs/promises';
import { parse } from 'csv-parse/sync';
import * as v from 'valibot';
import { ReportSchema, TestResultSchema } from '../judge/results';
import { numberIn } from './gradebook/layouts';
import type { MarksRecord } from './marks';
import { FILES } from './request';
import { hashOf, type ResultsFolder } from './results-folder';
import { type ClassRecord, newProgramRecord, NO_CLASS, type ProgramRecord, STORE } from './store';
import { extensionOf } from './submissions/names';
import type { Answer } from './submissions/placing';
import type { Task } from './tasks';

const RELEASE = '0.2.0';
export const PUBLIC_SEED = 1;
/** The report was written last, so a file that is newer by this much has been edited. */
const EDITED_AFTER_MS = 2000;
/** Deep recursion was given these verdicts under a smaller stack, so such tests run again. */
const UNTRUSTED = ['runtime error', 'memory limit'];

const WrittenSchema = v.array(v.pipe(v.string(), v.regex(/^([a-z]+\/)?[^./\\][^/\\]*$/)));

const JudgementSchema = v.object({
  tests: v.array(v.looseObject({ name: v.string(), verdict: v.string() })),
  compilerOutput: v.optional(v.string()),
  warnings: ReportSchema.entries.warnings,
});

/**
 * The class of a folder that has no readable record of it. Its students come from marks.csv, and keep
 * their marks until their files are given again.
 */
export async function recoverClass(folder: ResultsFolder): Promise<ClassRecord> {
  const written = await readOld(folder, 'written', WrittenSchema);
  if (!written && !(await folder.read(`${STORE}/class.json`))) return NO_CLASS;
  const report = await folder.read(FILES.report);
  const isOld = written !== undefined && !folder.has(FILES.marks);
  if (isOld) await adopt(folder, written);
  const marks = marksIn(await folder.read(FILES.marks));
  const ownCells = Object.fromEntries(marks.map(({ id, total }) => [id, [String(total)]]));
  const hadPublicSeed = written && /Judged on the built-in suite,/.test(String(report));
  return {
    ...NO_CLASS,
    seed: hadPublicSeed ? PUBLIC_SEED : undefined,
    marks,
    gradebook: { ownCells },
  };
}

/** No hashes were kept and a copied folder loses its times, so each file is also backed up. */
async function adopt(folder: ResultsFolder, written: readonly string[]): Promise<void> {
  const timeOf = (file: string): Promise<number> =>
    stat(folder.at(file)).then(
      ({ mtimeMs }) => mtimeMs,
      () => Infinity,
    );
  const finished = await timeOf(FILES.report);
  for (const file of written) {
    const content = await folder.read(file);
    if (!content) continue;
    await cp(folder.at(file), folder.at(`${STORE}/${RELEASE}/${file}`), { force: false });
    const isEdited = (await timeOf(file)) > finished + EDITED_AFTER_MS;
    await folder.adopt(file, isEdited ? 'edited' : hashOf(content));
  }
}

function marksIn(csv: Buffer | undefined): MarksRecord[] {
  const [header = [], ...rows]: string[][] = parse(csv ?? '', {
    bom: true,
    delimiter: /[,;]/.exec(String(csv))?.[0],
    relax_column_count: true,
    relax_quotes: true,
    skip_records_with_error: true,
  });
  const totalAt = header.indexOf('total');
  const unescaped = (text = ''): string => text.replace(/^'(?=[-=+@])/, '');
  return rows
    .filter((row) => row[0] && row.length > totalAt)
    .map((row) => ({
      id: unescaped(row[0]),
      name: unescaped(row[1]),
      isLate: row[totalAt + 1] === 'yes',
      total: numberIn(row[totalAt]),
      tasks: header.slice(2, totalAt).map((name, at) => ({ name, marks: numberIn(row[2 + at]) })),
    }));
}

/** Finds the old judgements again, by working out their keys as that version did. */
export class OldJudgements {
  private readonly fingerprints = new Map<Task, Promise<string>>();

  private constructor(
    private readonly folder: ResultsFolder,
    private readonly isSandboxed: boolean,
    private readonly signal: AbortSignal,
  ) {}

  /** Undefined unless that version wrote the folder. */
  static async in(
    folder: ResultsFolder,
    isSandboxed: boolean,
    signal: AbortSignal,
  ): Promise<OldJudgements | undefined> {
    const written = await readOld(folder, 'written', WrittenSchema);
    return written && new OldJudgements(folder, isSandboxed, signal);
  }

  /** The counterexample is not taken over, as it may show a private test. `judgedAs` is the file's name now. */
  async recordFor(
    task: Task,
    answer: Answer,
    judgedAs: string,
  ): Promise<ProgramRecord | undefined> {
    const extension = extensionOf(answer.source.name);
    const oldName = extension === 'java' ? answer.source.name : `${task.name}.${extension}`;
    const hash = createHash('sha256').update(await this.fingerprintOf(task));
    for (const { name, bytes } of [{ ...answer.source, name: oldName }, ...answer.neighbours])
      hash.update(`/${name}/${bytes.length}/`).update(bytes);
    const judgement = await readOld(this.folder, hash.digest('hex'), JudgementSchema);
    if (!judgement) return undefined;

    const renamed = (text: string): string => text.replaceAll(oldName, judgedAs);
    const { compilerOutput, warnings, tests } = judgement;
    const record = newProgramRecord();
    record.warnings = warnings.map((warning) => ({
      ...warning,
      message: renamed(warning.message),
    }));
    if (compilerOutput !== undefined)
      record.compileError = { seconds: 0, output: renamed(compilerOutput), errors: [] };
    const unknown = { caseIndex: 0, seconds: 0, cpuSeconds: null, memoryMiB: null };
    for (const { name, key } of task.tests) {
      const old = tests.find((test) => test.name === name && !UNTRUSTED.includes(test.verdict));
      const result = v.safeParse(TestResultSchema, {
        ...unknown,
        expectedOutput: '',
        actualOutput: '',
        stderr: '',
        ...old,
      });
      if (result.success) record.tests[key] = result.output;
    }
    return record;
  }

  private fingerprintOf(task: Task): Promise<string> {
    const compute = async (): Promise<string> => {
      const { seconds, outputMiB, memoryMiB } = task.limits;
      const conditions = [RELEASE, task.problemId, seconds, outputMiB, memoryMiB, this.isSandboxed];
      const hash = createHash('sha256').update(JSON.stringify(conditions));
      for (const test of task.tests)
        hash.update(JSON.stringify([test.name, (await test.load(this.signal)).input]));
      return hash.digest('hex');
    };
    const fingerprint = this.fingerprints.get(task) ?? compute();
    this.fingerprints.set(task, fingerprint);
    return fingerprint;
  }
}

async function readOld<Value>(
  folder: ResultsFolder,
  name: string,
  value: v.GenericSchema<unknown, Value>,
): Promise<Value | undefined> {
  const schema = v.pipe(v.string(), v.parseJson(), v.object({ version: v.literal(1), value }));
  const parsed = v.safeParse(schema, String(await folder.read(`${STORE}/${name}.json`)));
  return parsed.success ? parsed.output.value : undefined;
}

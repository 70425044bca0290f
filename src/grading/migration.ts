// Opens a results folder that Stepwise 0.2.0 wrote. That version kept the names of the files that it
// wrote, but no seed and no source code.
import { cp, stat } from 'node:fs/promises';
import { parse } from 'csv-parse/sync';
import * as v from 'valibot';
import { hashOf } from '../base/node/hash';
import { numberIn } from './gradebook/layouts';
import type { MarksRecord } from './marks';
import { FILES } from './request';
import type { ResultsFolder } from './results-folder';
import { type ClassRecord, NO_CLASS, STORE } from './store';

const RELEASE = '0.2.0';
export const PUBLIC_SEED = 1;
/** The report was written last, so a file that is newer by this much has been edited. */
const EDITED_AFTER_MS = 2000;

const WrittenSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    version: v.literal(1),
    value: v.array(v.pipe(v.string(), v.regex(/^([a-z]+\/)?[^./\\][^/\\]*$/))),
  }),
);

/**
 * The class of a folder that has no readable record of it. Its students come from marks.csv, and keep
 * their marks until their files are given again.
 */
export async function recoverClass(folder: ResultsFolder): Promise<ClassRecord> {
  const list = v.safeParse(WrittenSchema, String(await folder.read(`${STORE}/written.json`)));
  const written = list.success ? list.output.value : undefined;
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

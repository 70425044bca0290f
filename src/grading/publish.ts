// Writes the results' folder.
import { mkdir, rm } from 'node:fs/promises';
import path from 'node:path';
import { writeWhole } from '../base/node/files';
import { marksCsv } from './marks-csv';
import { feedbackPage } from './pages/feedback';
import { type ClassReport, reportPage } from './pages/report';
import { REPORT_FILE } from './request';
import type { Store } from './store';
import type { Student } from './submissions/owners';

export const GRADEBOOK_FILE = 'gradebook.csv';
const MAX_NAME_LETTERS = 25;

type Content = string | Uint8Array[];

export async function publish(
  report: Omit<ClassReport, 'feedbackFiles' | 'lectureFiles'>,
  gradebook: Content | undefined,
  store: Store,
): Promise<void> {
  const { request, results, mistakes } = report;
  const feedbackFiles = feedbackFilesOf(results.map(({ student }) => student));
  const lectureFiles = mistakes.map(
    ({ problem, shown: { example, verdict } }, at) =>
      example &&
      `lecture/${String(at + 1).padStart(2, '0')}-${slugOf(example.diagnosis?.id ?? verdict)}.${problem}`,
  );

  const files = new Map<string, Content>([['marks.csv', marksCsv(results, request.scheme)]]);
  if (gradebook) files.set(GRADEBOOK_FILE, gradebook);
  for (const [at, result] of results.entries())
    files.set(feedbackFiles[at], feedbackPage(result, request));
  for (const [at, file] of lectureFiles.entries())
    if (file) files.set(file, mistakes[at].shown.example?.input ?? '');
  files.set(REPORT_FILE, reportPage({ ...report, feedbackFiles, lectureFiles }));

  // An earlier run's file would pass for one of this run's. Nothing else in the folder is touched.
  for (const file of await store.written())
    if (!files.has(file)) await rm(path.join(request.out, file), { force: true });
  await store.keepWritten([...files.keys()]);
  for (const [file, content] of files) {
    const target = path.join(request.out, file);
    await mkdir(path.dirname(target), { recursive: true });
    await writeWhole(target, content);
  }
}

/** They differ even where letter case does not count. */
function feedbackFilesOf(students: readonly Student[]): string[] {
  const taken = new Set<string>();
  return students.map(({ id, name }) => {
    const stem = [...new Set([name, id].map(slugOf))].filter(Boolean).join('_') || 'student';
    let unique = stem;
    for (let copy = 2; taken.has(unique.toLowerCase()); copy++) unique = `${stem}-${copy}`;
    taken.add(unique.toLowerCase());
    return `feedback/${unique}.html`;
  });
}

function slugOf(text: string): string {
  const slug = text.match(/[\p{L}\p{M}\p{N}_]+/gu)?.join('-') ?? '';
  return [...slug].slice(0, MAX_NAME_LETTERS).join('');
}

// The whole class's feedback in one zip, named inside as Canvas or Moodle wants it for an upload.
import { strToU8, zipSync } from 'fflate';
import type { Gradebook } from './gradebook/gradebook';
import type { Note } from './request';
import { extensionOf, keyOf, kindOf } from './submissions/names';
import type { OwnFile, Student } from './submissions/owners';

/** A fixed time, so that the same feedback makes the same zip. */
const ZIP_OPTIONS = { mtime: new Date(2000, 0, 1) };
const GROUP_NAME = /\b(team|group|gruppe|groupe|grupo|gruppo|équipe|equipo|pair|lab)(?![a-z])/i;

export interface FeedbackEntry {
  readonly student: Student;
  /** What the student last handed in. */
  readonly files: readonly OwnFile[];
  readonly page: Uint8Array;
  readonly text: string;
}

/** The content is undefined if no submission came from either system. */
export function feedbackZip(
  entries: readonly FeedbackEntry[],
  gradebook?: Gradebook,
): { content?: Uint8Array; notes: Note[] } {
  const system = entries.find(({ student }) => student.system)?.student.system;
  if (!system) return { notes: [] };
  const files: Record<string, Uint8Array> = {};
  const notes: Note[] = [];
  const worksheet = gradebook?.system === 'Moodle' ? gradebook : undefined;
  const hasGroups = entries.some(({ student }) => worksheet?.isGroup(student));
  for (const entry of entries) {
    const own = system === 'Canvas' ? canvasFiles(entry) : moodleFiles(entry, hasGroups, worksheet);
    if (typeof own !== 'string') Object.assign(files, own);
    else
      notes.push({
        student: entry.student,
        message: `Not in feedback.zip, so send the page yourself. ${own}`,
      });
  }
  return { content: zipSync(files, ZIP_OPTIONS), notes };
}

/** Files by their names in the zip, or why there can be none. */
type Files = Record<string, Uint8Array> | string;

/**
 * Canvas takes the first two numbers in a name for a student and one of that student's uploads. It
 * shows the feedback under the upload's name, so the feedback must be a file of that kind.
 */
function canvasFiles({ student, files, page, text }: FeedbackEntry): Files {
  if (!student.system) return 'This work did not come through Canvas.';
  const forms: [(name: string) => boolean, () => Uint8Array][] = [
    [
      (name) =>
        /^(program|header|foreign|text)$/.test(kindOf(name)) && extensionOf(name) !== 'ipynb',
      () => strToU8(text),
    ],
    [(name) => kindOf(name) === 'zip', () => zipSync({ 'feedback.html': page }, ZIP_OPTIONS)],
    [(name) => extensionOf(name) === 'ipynb', () => notebookOf(text)],
    [(name) => extensionOf(name) === 'html', () => page],
  ];
  for (const [fits, contentOf] of forms) {
    const file = files.find(({ upload, path }) => upload !== undefined && fits(path[0]));
    if (!file) continue;
    // An anonymous submission has a code of five characters for both its id and its name.
    const isAnonymous = student.id === student.name && student.id.length === 5;
    const name = isAnonymous ? 'anon' : keyOf(student.name).replace(/^(\d*|anon)$/, 'student$&');
    const extension = extensionOf(file.path[0]).replace(/\W/g, '') || 'txt';
    return { [`${name}_${student.id}_${file.upload}_feedback.${extension}`]: contentOf() };
  }
  return "Canvas shows feedback under the name of a student's file, and this student has none that could hold it.";
}

function notebookOf(text: string): Uint8Array {
  const cells = [{ cell_type: 'raw', metadata: {}, source: text }];
  return strToU8(JSON.stringify({ cells, metadata: {}, nbformat: 4, nbformat_minor: 4 }));
}

/**
 * Where groups hand in, Moodle takes the number in a name for a group's, and gives the file to each
 * member. Older versions take it for a participant's, so it must be no stranger's either way.
 */
function moodleFiles(
  { student, page }: FeedbackEntry,
  hasGroups: boolean,
  worksheet?: Gradebook,
): Files {
  if (!worksheet && (!student.system || GROUP_NAME.test(student.name)))
    return 'This may be a group. Give the grading worksheet as the gradebook, as it says who is in it.';
  const people = worksheet?.rowsOf(student) ?? [student];
  if (people.length === 0) return 'The worksheet does not say who this is.';
  if (!student.system && hasGroups)
    return "Moodle wants the group's number, which only its own download gives.";
  if (
    student.system &&
    worksheet?.ids.has(student.id) &&
    !people.some(({ id }) => id === student.id)
  )
    return `Older versions of Moodle would give it to participant ${student.id}, who is not in the group.`;
  const { id, name } = student.system ? student : people[0];
  const safeName = name.replace(/[_/\\\p{Cc}]/gu, ' ').replace(/^[.~ ]+/, '');
  return { [`${safeName}_${id}_assignsubmission_file/feedback.html`]: page };
}

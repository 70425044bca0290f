// Who is in the class. Submissions add to those that were marked before, and nobody leaves unasked.
import path from 'node:path';
import { hashOf } from '../base/node/hash';
import { listed, quoted } from '../base/text/words';
import { UserError } from '../base/user-error';
import type { Gradebook } from './gradebook/gradebook';
import type { MarksRecord } from './marks';
import type { MarkRequest, Note } from './request';
import { type Override, schemeError } from './scheme';
import type { ClassRecord } from './store';
import { keyOf, kindOf, type TaskName } from './submissions/names';
import {
  type HandIn,
  type OwnFile,
  readSubmissions,
  type Student,
  type Submission,
} from './submissions/owners';
import { pathOf } from './submissions/programs';
import type { Task } from './tasks';

/** Replacing the work of fewer students than this may be real resubmissions, and is no sign of another assignment. */
const LEAST_CLASS = 5;

/** Finds students by what a tutor calls them: an id, a name, or a login from the gradebook. */
export class Roster {
  constructor(
    readonly students: readonly Student[],
    private readonly gradebook?: Gradebook,
  ) {}

  named(text: string): Student[] {
    const { students, gradebook } = this;
    const rows = gradebook?.rowsOf({ id: text, name: text }) ?? [];
    const tests: ((student: Student) => boolean)[] = [
      ({ id }) => id === text,
      ({ name }) => keyOf(name) === keyOf(text),
      (student) =>
        rows.length > 0 && Boolean(gradebook?.rowsOf(student).some((row) => rows.includes(row))),
    ];
    return tests.map((fits) => students.filter(fits)).find(({ length }) => length > 0) ?? [];
  }

  /** `where` is the line of the scheme that names the student. */
  one(text: string, where?: string): Student {
    const found = this.named(text);
    if (found.length === 1) return found[0];
    const ids = listed(
      found.map(({ id }) => id),
      'or',
    );
    throw schemeError(
      { where },
      found.length === 0
        ? `No student ${quoted(text)} has handed anything in.`
        : `Several students are called ${quoted(text)}. Give the ID: ${ids}.`,
    );
  }

  /** Whom a line of the scheme means. Moodle numbers its groups and its participants apart. */
  inScheme(text: string, where?: string): Student {
    const student = this.one(text, where);
    const { gradebook } = this;
    const isAlsoStranger =
      student.id === text &&
      gradebook?.isGroup(student) &&
      gradebook.ids.has(text) &&
      !gradebook.rowsOf(student).some(({ id }) => id === text);
    if (!isAlsoStranger) return student;
    throw schemeError(
      { where },
      `${text} is the number of ${student.name}, and also of a participant who is not in it. Give the name.`,
    );
  }

  /** A group has one mark and one page, so what is meant for one member would reach them all. */
  refuseIfMember({ student: text, where }: Override, student: Student): void {
    const { id, name } = student;
    if (!this.gradebook?.isGroup(student) || keyOf(text) === keyOf(name)) return;
    if (text === id && !this.gradebook.ids.has(id)) return;
    throw schemeError(
      { where },
      `${quoted(text)} is one student, but ${name} is marked as a group. ` +
        `Write "student: ${name}" for all its members, or type one member's mark into the gradebook.`,
    );
  }
}

export interface Class {
  readonly submissions: readonly Submission[];
  /** As the last run gave them, under the ids that the students have now. */
  readonly marks: MarksRecord[];
  /** The students of whom an earlier version kept only the marks. */
  readonly carried: readonly MarksRecord[];
  /** Of both kinds of student. */
  readonly roster: Roster;
  readonly removed: string[];
  readonly notes: readonly Note[];
}

interface ClassOptions {
  readonly tasks: readonly Task[];
  readonly known: readonly TaskName[];
  readonly skipped: readonly string[];
  readonly gradebook?: Gradebook;
}

/** Reads the submissions, and joins them to the stored class. */
export async function readClass(
  request: MarkRequest,
  stored: ClassRecord,
  { tasks, known, skipped, gradebook }: ClassOptions,
  signal: AbortSignal,
): Promise<Class> {
  const source = path.resolve(request.submissions);
  const fresh = await readSubmissions(
    source,
    { tasks: known, skipped, roster: gradebook?.ids },
    signal,
  );
  refuseIfNoWork(source, fresh.submissions, stored, tasks);
  refuseIfOtherAssignment(fresh.submissions, stored, tasks, request.out);

  const all = joined(stored.submissions, fresh.submissions, gradebook);
  const students = all.submissions.map(({ student }) => student);
  const system = students.find((student) => student.system)?.system ?? gradebook?.system;
  const ids = new Set(students.map(({ id }) => id));
  const marks = stored.marks.map((each) => ({ ...each, id: all.newIds.get(each.id) ?? each.id }));
  const marksOnly = marks.filter(({ id }) => !ids.has(id));
  students.push(
    ...marksOnly.map(({ id, name }) => ({ id, name, system: id === name ? undefined : system })),
  );
  const everyone = new Roster(students, gradebook);
  const idsOf = (names: readonly string[] = []): string[] =>
    names.map((name) => everyone.one(name).id);
  // The class's own zip still holds a student who was taken out. Any other brings the student back.
  const returning = source === stored.firstSource ? idsOf(request.rerun) : [...ids];
  const stillOut = (stored.removed ?? []).filter((id) => !returning.includes(id));
  const removed = new Set([...stillOut, ...idsOf(request.remove)]);
  const leftOut = students
    .filter(({ id }) => stillOut.includes(id))
    .map((student) => ({
      student,
      message: 'Left out, as you asked earlier. --student brings a student back.',
    }));
  const stays = ({ id }: { id: string }): boolean => !removed.has(id);
  const carried = marksOnly.filter(stays);
  refuseIfOtherTasks(carried, tasks, request.out);
  const roster = new Roster(students.filter(stays), gradebook);
  if (request.gradebook !== undefined) gradebook?.requireSomeOf(roster.students);
  return {
    submissions: all.submissions.filter(({ student }) => stays(student)),
    marks,
    carried,
    roster,
    removed: [...removed],
    notes: [
      ...all.notes.filter(({ student }) => student && stays(student)),
      ...leftOut,
      ...fresh.notes,
    ],
  };
}

function refuseIfNoWork(
  source: string,
  fresh: readonly Submission[],
  stored: ClassRecord,
  tasks: readonly Task[],
): void {
  const mayBeWork = (file: OwnFile): boolean => !['other', 'text'].includes(kindOf(pathOf(file)));
  if (stored.marks.length > 0 ? fresh.length > 0 : filesOf(fresh).some(mayBeWork)) return;
  const example = `${tasks[0].name}.py`;
  throw new UserError(
    `${source} holds no program for any task. Give a zip from Canvas or Moodle, ` +
      `or a folder with files such as STUDENT/${example} or STUDENT_${example}.`,
  );
}

/** Marks without their programs cannot be moved to other tasks. */
function refuseIfOtherTasks(
  carried: readonly MarksRecord[],
  tasks: readonly Task[],
  out: string,
): void {
  const names = carried.at(0)?.tasks.map(({ name }) => name);
  if (!names || String(names) === String(tasks.map(({ name }) => name))) return;
  throw new UserError(
    `${out} holds marks for ${listed(names, 'and')}, but not the programs. ` +
      'Give the same --marks as before, or mark the whole class again.',
  );
}

function filesOf(submissions: readonly Submission[]): OwnFile[] {
  return submissions.flatMap(({ handIns }) => handIns.flatMap(({ files }) => files));
}

/** Next week's submissions, marked into this week's folder, would replace everyone's work. */
function refuseIfOtherAssignment(
  fresh: readonly Submission[],
  { submissions, marks, problemIds }: ClassRecord,
  tasks: readonly Task[],
  out: string,
): void {
  const hashesOf = (all: readonly Submission[]): string[] =>
    filesOf(all).flatMap(({ bytes }) => (bytes?.length ? hashOf(bytes) : []));
  const before = new Set(hashesOf(submissions));
  if (marks.length === 0 || hashesOf(fresh).some((hash) => before.has(hash))) return;
  if (problemIds.length > 0 && !tasks.some(({ problemId }) => problemIds.includes(problemId)))
    throw new UserError(
      `${out} holds the marks for another assignment (${listed(problemIds, 'and')}). Choose another folder.`,
    );
  // New files from the tutor's same folder are edits. Downloads all have one name, so theirs always
  // count as replacements.
  const replaced = fresh.filter(({ student, handIns: [{ source }] }) =>
    submissions.some(
      (old) =>
        old.student.id === student.id &&
        (student.system || old.handIns.every((handIn) => handIn.source !== source)),
    ),
  );
  if (replaced.length >= LEAST_CLASS && 2 * replaced.length > submissions.length)
    throw new UserError(
      `This would replace the work of ${replaced.length} of the ${submissions.length} students in ${out}, and no file is the same as before. ` +
        'It may be another assignment. Choose another folder.',
    );
}

/** A student's new files replace those from the same zip or folder, and go before any others. */
function joined(
  stored: readonly Submission[],
  fresh: readonly Submission[],
  gradebook?: Gradebook,
): { submissions: Submission[]; newIds: Map<string, string>; notes: Note[] } {
  const [before, now] = [stored, fresh].map(
    (all) => all.find(({ student }) => student.system)?.student.system,
  );
  if (before && now && before !== now)
    throw new UserError(
      `These submissions are from ${now}, but the results hold a class from ${before}. Choose another folder.`,
    );
  const byId = new Map(stored.map((submission) => [submission.student.id, submission]));
  const rosterOf = (all: readonly Submission[]): Roster =>
    new Roster(
      all.map(({ student }) => student).filter(({ system }) => system),
      gradebook,
    );
  const [fromSystem, downloaded] = [stored, fresh].map(rosterOf);
  // A student who was added by hand may now have come in a download.
  const newIds = new Map<string, string>();
  for (const { student: added, handIns } of stored.filter(({ student }) => !student.system)) {
    const [student, other] = downloaded.named(added.name);
    if (!student || other || byId.has(student.id)) continue;
    byId.delete(added.id);
    byId.set(student.id, { student, handIns });
    newIds.set(added.id, student.id);
  }
  const seen = new Set<string>();
  for (const { student: given, handIns } of fresh) {
    // A late student's folder is named by hand, not as Canvas or Moodle names it.
    const namesakes = given.system ? [] : fromSystem.named(given.name);
    const student = namesakes.length === 1 && !seen.has(namesakes[0].id) ? namesakes[0] : given;
    const earlier = byId.get(student.id)?.handIns ?? [];
    const handIn = withEarlierTimes(handIns[0], earlier);
    const at = earlier.findIndex(({ source }) => source === handIn.source);
    // Marking the class again must not put its files before a student's later ones.
    const isUnchanged = at >= 0 && isSame(earlier[at], handIn);
    const others = earlier.filter(({ source }) => source !== handIn.source);
    byId.set(student.id, {
      student,
      handIns: isUnchanged ? earlier.with(at, handIn) : [handIn, ...others],
    });
    seen.add(student.id);
  }
  const source = fresh.at(0)?.handIns[0].source;
  const gone = stored.filter(
    ({ student, handIns }) => !seen.has(student.id) && handIns[0].source === source,
  );
  const message =
    'No longer among the submissions, but kept in the results. --remove takes a student out.';
  return {
    submissions: [...byId.values()],
    newIds,
    notes: gone.map(({ student }) => ({ student, message })),
  };
}

/** Copying a file changes its time, which must make no student late. */
function withEarlierTimes(handIn: HandIn, earlier: readonly HandIn[]): HandIn {
  const known = new Map(earlier.flatMap(({ files }) => files).map((file) => [pathOf(file), file]));
  const files = handIn.files.map((file) => {
    const old = known.get(pathOf(file));
    return old && hasSameBytes(old, file)
      ? { ...file, modified: Math.min(old.modified, file.modified) }
      : file;
  });
  return { ...handIn, files };
}

export function hasSameBytes(one: { bytes?: Uint8Array }, other: { bytes?: Uint8Array }): boolean {
  return Boolean(one.bytes && other.bytes && Buffer.compare(one.bytes, other.bytes) === 0);
}

function isSame(one: HandIn, other: HandIn): boolean {
  const facts = ({ files }: HandIn): string =>
    JSON.stringify(files.map(({ path, bytes }) => [path, bytes && hashOf(bytes)]));
  return facts(one) === facts(other);
}

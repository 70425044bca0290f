// Who is in the class. Submissions add to those that were marked before, and nobody leaves unasked.
import path from 'node:path';
import { listed, quoted } from '../base/text/words';
import { UserError } from '../base/user-error';
import type { Gradebook } from './gradebook/gradebook';
import type { MarksRecord, Timing } from './marks';
import type { MarkRequest, Note } from './request';
import { hashOf } from './results-folder';
import { type Override, type Scheme, schemeError, sumOf, timeOf } from './scheme';
import type { ClassRecord } from './store';
import { keyOf, kindOf, type TaskName } from './submissions/names';
import {
  type HandIn,
  type OwnFile,
  readSubmissions,
  type Student,
  type Submission,
} from './submissions/owners';
import { isCalled, pathOf, type Placement } from './submissions/placing';
import type { Task } from './tasks';

/** Fewer students than this may all have handed in again. */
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

  /** A group has one mark and one page, so what is meant for one member would reach them all. */
  refuseIfMember({ student: text, where }: Override): void {
    const student = this.one(text, where);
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
  const mayBeWork = (file: OwnFile): boolean => !['other', 'text'].includes(kindOf(pathOf(file)));
  if (
    stored.marks.length > 0
      ? fresh.submissions.length === 0
      : !filesOf(fresh.submissions).some(mayBeWork)
  ) {
    const example = `${tasks[0].name}.py`;
    throw new UserError(
      `${source} holds no program for any task. Give a zip from Canvas or Moodle, ` +
        `or a folder with files such as STUDENT/${example} or STUDENT_${example}.`,
    );
  }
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
  const names = carried.at(0)?.tasks.map(({ name }) => name);
  if (names && String(names) !== String(tasks.map(({ name }) => name))) {
    throw new UserError(
      `${request.out} holds marks for ${listed(names, 'and')}, but not the programs. ` +
        'Give the same --marks as before, or mark the whole class again.',
    );
  }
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
  // The tutor's own folder may have been edited in place, but every download has one name.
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
    const isCopy = old?.bytes && file.bytes && Buffer.compare(old.bytes, file.bytes) === 0;
    return isCopy ? { ...file, modified: Math.min(old.modified, file.modified) } : file;
  });
  return { ...handIn, files };
}

function isSame(one: HandIn, other: HandIn): boolean {
  const facts = ({ files }: HandIn): string =>
    JSON.stringify(files.map(({ path, bytes }) => [path, bytes && hashOf(bytes)]));
  return facts(one) === facts(other);
}

/** What the scheme says of one student. */
export interface StudentRules {
  readonly overrides: Override[];
  extension?: number;
}

/** Checks the scheme's overrides against the class. An extension may be for a student who is still to hand in. */
export function rulesByStudent(
  { overrides, extensions }: Scheme,
  { roster, submissions }: Class,
  tasks: readonly Task[],
): { rules: Map<string, StudentRules>; notes: Note[] } {
  const rules = new Map(
    roster.students.map(({ id }): [string, StudentRules] => [id, { overrides: [] }]),
  );
  const notes: Note[] = [];
  for (const { student, due, where } of extensions) {
    if (roster.named(student).length === 0) {
      notes.push({
        file: where,
        message: `${student} has an extension, but has handed nothing in.`,
      });
      continue;
    }
    const own = rules.get(roster.one(student, where).id);
    if (own) own.extension = due;
  }
  for (const override of overrides) {
    roster.refuseIfMember(override);
    const { id, name } = roster.one(override.student, override.where);
    const { file, marks } = override;
    const task = tasks.find((each) => keyOf(each.name) === keyOf(override.task ?? ''));
    if (override.task && !task)
      throw schemeError(
        override,
        `There is no task ${quoted(override.task)}. The tasks are ${listed(
          tasks.map((each) => each.name),
          'and',
          20,
        )}.`,
      );
    const most = task?.marks ?? sumOf(tasks.map((each) => each.marks));
    if (marks !== undefined && marks > most)
      throw schemeError(
        override,
        `${task?.name ?? 'The total'} is out of ${most}, so it cannot get ${marks}.`,
      );
    const programs = (submissions.find(({ student }) => student.id === id)?.handIns ?? [])
      .flatMap(({ files }) => files)
      .filter((each) => each.bytes && kindOf(pathOf(each)) === 'program');
    if (file && !programs.some((each) => isCalled(each, file))) {
      const has =
        programs.length > 0 ? `only ${listed(programs.map(pathOf), 'and')}` : 'nor any other';
      throw schemeError(override, `${name} has no program ${quoted(file)}, ${has}.`);
    }
    const own = rules.get(id)?.overrides ?? [];
    const clash = own.find(
      (other) =>
        other.task === task?.name &&
        (['file', 'marks', 'handedIn'] as const).some(
          (key) => other[key] !== undefined && override[key] !== undefined,
        ),
    );
    if (clash) throw schemeError(override, `${clash.where} already settles this for ${name}.`);
    own.push({ ...override, task: task?.name });
  }
  return { rules, notes };
}

/**
 * When each student handed in: as the scheme says, else as Moodle's worksheet does, else, in the tutor's
 * own folder, by the files' times. The times in a zip from Canvas or Moodle are those of the download,
 * and those of files that the tutor adds later may be of when the tutor saved them.
 */
export function timingsOf(
  placed: readonly (Submission & Placement)[],
  rules: ReadonlyMap<string, StudentRules>,
  { due, late, zone }: Scheme,
  { gradebook, firstSource }: { gradebook?: Gradebook; firstSource?: string },
): { timings: Map<string, Timing>; notes: Note[] } {
  const fileTimeOf = ({ student, answers }: Submission & Placement): number | undefined =>
    student.system || answers.size === 0
      ? undefined
      : Math.max(...[...answers.values()].map(({ modified }) => modified));
  const isAdded = ({ handIns }: Submission): boolean =>
    handIns.some(({ source }) => source !== firstSource);
  const original = placed.filter((each) => !isAdded(each) && each.answers.size > 0);
  const fileTimes = original.flatMap((each) => fileTimeOf(each) ?? []);
  const areCopies =
    due !== undefined &&
    fileTimes.length > 1 &&
    fileTimes.every((time) => time > due) &&
    fileTimes.length === original.length;
  const notes: Note[] = [];
  if (areCopies)
    notes.push({
      message:
        "Every student's files are dated after the due date, as copied files are, so their dates make nobody late.",
    });

  const timings = new Map<string, Timing>();
  for (const submission of placed) {
    const { student, handIns } = submission;
    const own = rules.get(student.id);
    const rows = gradebook?.rowsOf(student) ?? [];
    const latest = (key: 'handedIn' | 'extension'): number | undefined => {
      const times = rows.flatMap((row) => (row[key] ? timeOf(row[key], zone) : []));
      return times.length > 0 ? Math.max(...times) : undefined;
    };
    const extension = own?.extension ?? latest('extension');
    const stated =
      own?.overrides.find((each) => each.handedIn !== undefined)?.handedIn ?? latest('handedIn');
    // Work from Moodle came after a worksheet that lacks it, and so is late if it was overdue then.
    const isStale = Boolean(student.system && rows.at(0)?.isAwaited);
    const isLateThere =
      rows.length > 0 && rows.every((row) => row.isLate || (isStale && row.isOverdue));
    const fileTime = fileTimeOf(submission);
    const isAddedLate = isAdded(submission) && (fileTime ?? -Infinity) > (due ?? Infinity);
    const handedIn = stated ?? (areCopies || isAddedLate ? undefined : fileTime);
    const isFlaggedLate = isAddedLate || handIns.some(({ isLate }) => isLate) || isLateThere;
    timings.set(student.id, { handedIn, isFlaggedLate, extension });
    if (!late || stated !== undefined) continue;
    const lateness = late.per ? `one ${late.per} late` : 'late';
    if (isStale) {
      const counts = isFlaggedLate && extension === undefined ? lateness : 'on time';
      const message = `The worksheet was downloaded before this was handed in, so it counts as ${counts}. Download it again, and mark with that.`;
      notes.push({ student, message });
      continue;
    }
    const advice = 'An override with "handed-in" gives the true time.';
    if (handedIn !== undefined && handedIn > (extension ?? due ?? Infinity))
      notes.push({ student, message: `Late, going by the date of a file. ${advice}` });
    const dependsOnTime = isAddedLate || late.per || extension !== undefined;
    if (handedIn === undefined && isFlaggedLate && dependsOnTime) {
      const cause = isAddedLate
        ? 'Added with files dated after the due date'
        : 'Late, but the download does not say by how much';
      const counts = extension === undefined ? lateness : 'within the extension';
      notes.push({ student, message: `${cause}, so it counts as ${counts}. ${advice}` });
    }
  }
  const isUntimed = ({ student }: Submission): boolean =>
    student.system === 'Moodle' && timings.get(student.id)?.handedIn === undefined;
  if (late && due !== undefined && placed.length > 0 && placed.every(isUntimed))
    notes.push({
      message:
        "Moodle's zip does not say when work came in. For the late rule, give the worksheet as downloaded in English.",
    });
  return { timings, notes };
}

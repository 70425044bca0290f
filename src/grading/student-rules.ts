// How the scheme bears on each student: overrides, extensions, and when the work counts as handed in.
import { listed, quoted } from '../base/text/words';
import type { Gradebook } from './gradebook/gradebook';
import type { StudentRow } from './gradebook/layouts';
import type { Timing } from './marks';
import type { Note } from './request';
import { type Class, hasSameBytes } from './roster';
import { type Override, type Scheme, schemeError, sumOf, timeOf } from './scheme';
import { keyOf, kindOf } from './submissions/names';
import type { Submission } from './submissions/owners';
import { isCalled, type Placement } from './submissions/placing';
import { pathOf } from './submissions/programs';
import type { Task } from './tasks';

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
    const own = rules.get(roster.inScheme(student, where).id);
    if (own) own.extension = due;
  }
  for (const override of overrides) {
    const meant = roster.inScheme(override.student, override.where);
    roster.refuseIfMember(override, meant);
    const { id, name } = meant;
    const task = taskOf(override, tasks);
    requireFile(
      override,
      name,
      submissions.find(({ student }) => student.id === id),
    );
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

/** Undefined for an override of the total. */
function taskOf(override: Override, tasks: readonly Task[]): Task | undefined {
  const task = tasks.find((each) => keyOf(each.name) === keyOf(override.task ?? ''));
  const names = tasks.map(({ name }) => name);
  if (override.task && !task)
    throw schemeError(
      override,
      `There is no task ${quoted(override.task)}. The tasks are ${listed(names, 'and', 20)}.`,
    );
  const most = task?.marks ?? sumOf(tasks.map((each) => each.marks));
  if (override.marks !== undefined && override.marks > most)
    throw schemeError(
      override,
      `${task?.name ?? 'The total'} is out of ${most}, so it cannot get ${override.marks}.`,
    );
  return task;
}

function requireFile(override: Override, name: string, submission?: Submission): void {
  const { file } = override;
  const programs = (submission?.handIns ?? [])
    .flatMap(({ files }) => files)
    .filter((each) => each.bytes && kindOf(pathOf(each)) === 'program');
  if (!file || programs.some((each) => isCalled(each, file))) return;
  const has = programs.length > 0 ? `only ${listed(programs.map(pathOf), 'and')}` : 'nor any other';
  throw schemeError(override, `${name} has no program ${quoted(file)}, ${has}.`);
}

type Placed = Submission & Placement;

/**
 * When each student handed in: as the scheme says, else as Moodle's worksheet does, else, in the tutor's
 * own folder, by the files' times. The times in a zip from Canvas or Moodle are those of the download,
 * and those of files that the tutor adds later may be of when the tutor saved them.
 */
export function timingsOf(
  placed: readonly Placed[],
  rules: ReadonlyMap<string, StudentRules>,
  scheme: Scheme,
  { gradebook, firstSource }: { gradebook?: Gradebook; firstSource?: string },
): { timings: Map<string, Timing>; notes: Note[] } {
  const { due = Infinity, late } = scheme;
  const original = placed.filter((each) => !isAdded(each, firstSource) && each.answers.size > 0);
  const areCopies = original.length > 1 && original.every((each) => (fileTimeOf(each) ?? 0) > due);
  const notes: Note[] = [];
  if (areCopies)
    notes.push({
      message:
        "Every student's files are dated after the due date, as copied files are, so their dates make nobody late.",
    });

  const timings = new Map<string, Timing>();
  for (const submission of placed) {
    const { student } = submission;
    const fileTime = fileTimeOf(submission);
    const isAddedLate = isAdded(submission, firstSource) && (fileTime ?? 0) > due;
    const { timing, doubt } = timingOf(submission, rules.get(student.id), scheme, {
      rows: gradebook?.rowsOf(student) ?? [],
      fileTime: areCopies || isAddedLate ? undefined : fileTime,
      isAddedLate,
    });
    timings.set(student.id, timing);
    if (doubt) notes.push({ student, message: doubt });
  }
  const isUntimed = ({ student }: Submission): boolean =>
    student.system === 'Moodle' && timings.get(student.id)?.handedIn === undefined;
  if (late && due < Infinity && placed.length > 0 && placed.every(isUntimed))
    notes.push({
      message:
        "Moodle's zip does not say when work came in. For the late rule, give the worksheet as downloaded in English.",
    });
  return { timings, notes };
}

function fileTimeOf({ student, answers }: Placed): number | undefined {
  if (student.system || answers.size === 0) return undefined;
  return Math.max(...[...answers.values()].map(({ modified }) => modified));
}

/** Whether a marked file came after the class's own. It goes by the bytes, as that folder may have moved. */
function isAdded({ handIns, answers }: Placed, firstSource?: string): boolean {
  const first = handIns.find(({ source }) => source === firstSource)?.files ?? [];
  return [...answers.values()].some(
    ({ path, source }) =>
      !first.some((file) => pathOf(file) === path && hasSameBytes(file, source)),
  );
}

/** `doubt` tells the tutor where the late rule rests on an uncertain time. */
function timingOf(
  { student, handIns }: Submission,
  own: StudentRules | undefined,
  { due, late, zone }: Scheme,
  { rows, fileTime, isAddedLate }: { rows: StudentRow[]; fileTime?: number; isAddedLate: boolean },
): { timing: Timing; doubt?: string } {
  const latest = (key: 'handedIn' | 'extension'): number | undefined => {
    const times = rows.flatMap((row) => (row[key] ? timeOf(row[key], zone) : []));
    return times.length > 0 ? Math.max(...times) : undefined;
  };
  // The scheme may have put the whole class's due date after an extension from Moodle.
  const granted = latest('extension');
  const extension =
    own?.extension ?? (granted && granted > (due ?? -Infinity) ? granted : undefined);
  const stated =
    own?.overrides.find((each) => each.handedIn !== undefined)?.handedIn ?? latest('handedIn');
  // A worksheet that still awaits this work is older than it. If the work was overdue then, it is late.
  const isStale = Boolean(student.system && rows.at(0)?.isAwaited);
  const isLateThere =
    rows.length > 0 && rows.every((row) => row.isLate || (isStale && row.isOverdue));
  const isFlaggedLate = isAddedLate || handIns.some(({ isLate }) => isLate) || isLateThere;
  const timing = { handedIn: stated ?? fileTime, isFlaggedLate, extension };
  if (!late || stated !== undefined) return { timing };

  const lateness = late.per ? `one ${late.per} late` : 'late';
  const advice = 'An override with "handed-in" gives the true time.';
  if (isStale) {
    const counts = isFlaggedLate && extension === undefined ? lateness : 'on time';
    const doubt = `The worksheet was downloaded before this was handed in, so it counts as ${counts}. Download it again, and mark with that.`;
    return { timing, doubt };
  }
  if (fileTime !== undefined && fileTime > (extension ?? due ?? Infinity))
    return { timing, doubt: `Late, going by the date of a file. ${advice}` };
  const dependsOnTime = isAddedLate || late.per || extension !== undefined;
  if (fileTime !== undefined || !isFlaggedLate || !dependsOnTime) return { timing };
  const cause = isAddedLate
    ? 'Added with files dated after the due date'
    : 'Late, but the download does not say by how much';
  const counts = extension === undefined ? lateness : 'within the extension';
  return { timing, doubt: `${cause}, so it counts as ${counts}. ${advice}` };
}

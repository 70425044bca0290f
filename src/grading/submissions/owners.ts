// Sorts a class's files by student, going by the names that Canvas, Moodle or the tutor gave them.
import path from 'node:path';
import * as v from 'valibot';
import { counted } from '../../base/text/words';
import type { Note } from '../request';
import { filesIn, type HandedFile } from './files';
import { kindOf, mentionsIn, originalOf, runnableName, stemOf, type TaskName } from './names';

export const StudentSchema = v.object({
  /** The course system's; in a plain folder, the name again. */
  id: v.string(),
  name: v.string(),
  system: v.optional(v.picklist(['Canvas', 'Moodle'])),
});

/** One student, or a group that hands in together. */
export type Student = v.InferOutput<typeof StudentSchema>;

/** Its `path` is the part that the student chose. */
export interface OwnFile extends HandedFile {
  /** Canvas's id for the upload. A later one is higher. */
  readonly upload?: number;
}

/** One student's files in one zip or folder of submissions. */
export interface HandIn {
  /** The absolute path of that zip or folder. */
  readonly source: string;
  /** Canvas's names say so. */
  readonly isLate: boolean;
  readonly files: readonly OwnFile[];
}

export interface Submission {
  readonly student: Student;
  /** The latest first. */
  readonly handIns: readonly HandIn[];
}

export interface ReadOptions {
  readonly tasks: readonly TaskName[];
  /** The tutor's own files and folders, as absolute paths. */
  readonly skipped: readonly string[];
  /** The ids in the gradebook, which settle a name that can be read in two ways. */
  readonly roster?: ReadonlySet<string>;
}

interface Claim extends Pick<OwnFile, 'path' | 'upload'> {
  readonly student: Student;
  readonly isLate?: boolean;
}

type Path = readonly string[];

export const compareNames = new Intl.Collator('en', { numeric: true }).compare;

/** The notes are on the files that are nobody's. */
export async function readSubmissions(
  source: string,
  options: ReadOptions,
  signal: AbortSignal,
): Promise<{ submissions: Submission[]; notes: Note[] }> {
  const { files, toolMade, misnamed } = await filesIn(source, options.skipped, signal);
  files.sort((a, b) => compareNames(a.path.join('/'), b.path.join('/')));
  const claims = claimsOf(
    files.map((file) => file.path),
    path.basename(source),
    options,
  );
  const byId = new Map<string, { student: Student; isLate: boolean; files: OwnFile[] }>();
  const notes: Note[] = misnamed.map((file) => ({
    file,
    message: 'Its name is not UTF-8, so it was read as Latin-1.',
  }));
  for (const [at, file] of files.entries()) {
    const claim = claims[at];
    if (!claim) {
      const message = `Left out. ${file.trouble ?? 'Its name does not say whose it is.'}`;
      notes.push({ file: file.path.join('/'), message });
      continue;
    }
    const { student, isLate = false, ...own } = claim;
    const found = byId.get(student.id) ?? { student, isLate, files: [] };
    byId.set(student.id, found);
    found.isLate ||= isLate;
    found.files.push({ ...file, ...own });
  }
  if (toolMade > 0) {
    const message = `Left out ${counted(toolMade, 'item')} that tools make, such as __MACOSX, .git and venv.`;
    notes.push({ message, isRoutine: true });
  }
  const submissions = [...byId.values()].map(({ student, ...handIn }) => ({
    student,
    handIns: [{ source, ...handIn }],
  }));
  return { submissions, notes };
}

/** One for each path. `title` names the student if all the files are one student's. */
function claimsOf(
  paths: readonly Path[],
  title: string,
  { tasks, roster }: ReadOptions,
): (Claim | undefined)[] {
  // A student's own alice_2026_1_peg.py looks like Canvas's, so half of the names must agree.
  const isCommon = (claims: unknown[]): boolean =>
    2 * claims.filter(Boolean).length >= paths.length;
  const bySystem = [paths.map(moodleClaim), canvasClaims(paths, roster)].find(isCommon);
  const wrappers = wrappersOf(paths, tasks);
  const isFlat = paths.every((each) => each.length === wrappers.length + 1);
  const isOneStudent =
    isFlat &&
    areOneStudents(
      paths.map((each) => each[wrappers.length]),
      tasks,
    );
  const owner = withoutZip(wrappers.at(-1) ?? title);
  return paths.map((each, at) => {
    if (bySystem?.[at]) return bySystem[at];
    const [first, ...below] = each.slice(wrappers.length);
    if (first === '..') return undefined;
    if (below.length > 0) return plainClaim(withoutZip(first), below);
    if (bySystem) return undefined;
    return isOneStudent ? plainClaim(owner, [first]) : flatClaim(first, owner, tasks, isFlat);
  });
}

const MOODLE_NAME = /^(?<name>.*?)_(?<id>\d+)_assignsubmission_[a-z]+_?(?<file>.*)$/s;

function moodleClaim(parts: Path): Claim | undefined {
  const at = parts.findIndex((part) => MOODLE_NAME.test(part));
  const { id, name, file } = MOODLE_NAME.exec(parts[at] ?? '')?.groups ?? {};
  if (!id) return undefined;
  return {
    student: { id, name, system: 'Moodle' },
    path: [...(file ? [file] : []), ...parts.slice(at + 1)],
  };
}

const CANVAS_FILE = String.raw`_(?:(?<upload>\d+)_(?<file>.+)|(?<page>(?:text|link)\.html))$`;
const canvasName = (start: string): RegExp => new RegExp(`^${start}${CANVAS_FILE}`, 's');
const CANVAS_ANONYMOUS = canvasName(String.raw`(?<late>LATE_)?anon_(?<id>[A-Za-z\d]{5})`);
const CANVAS_PERSON = canvasName(String.raw`(?<name>.*?)_(?<late>LATE_|late_)?(?<id>\d+)`);
const CANVAS_GROUP = canvasName(String.raw`(?<name>.*?_\d+)_(?<id>\d+)`);

/**
 * Canvas names a file NAME_ID_UPLOAD_FILE. With a third number it has two readings: a group's NAME
 * ends in a number, as in team_1_102_5001_peg.py, or the student's FILE starts with one.
 */
function canvasClaims(paths: readonly Path[], roster?: ReadonlySet<string>): (Claim | undefined)[] {
  const read = (parts: Path, patterns: RegExp[]): Claim | undefined =>
    parts.flatMap((part, at) => {
      const groups = patterns.map((pattern) => pattern.exec(part)?.groups).find(Boolean);
      if (!groups) return [];
      const { id, name, late, upload, file, page } = groups;
      return {
        student: { id, name: name || id, system: 'Canvas' as const },
        isLate: Boolean(late),
        path: [file ?? page, ...parts.slice(at + 1)],
        upload: upload === undefined ? undefined : Number(upload),
      };
    })[0];
  const readings = paths.map((parts) => {
    const person = read(parts, [CANVAS_ANONYMOUS, CANVAS_PERSON]);
    const group = read(parts, [CANVAS_GROUP]);
    const isAmbiguous = group?.student.name === `${person?.student.name}_${person?.student.id}`;
    return { person, group: isAmbiguous ? group : undefined };
  });
  const certain = readings.flatMap(({ person, group }) => (person && !group ? [person] : []));
  const certainNames = new Map(certain.map(({ student }) => [student.id, student.name]));
  const uploads = certain.flatMap(({ upload }) => upload ?? []).sort((a, b) => a - b);
  const usualUpload = uploads.at(uploads.length >> 1);
  const namesOfId = new Map<string, Set<string>>();
  for (const { student } of readings.flatMap(({ person }) => person ?? []))
    namesOfId.set(student.id, (namesOfId.get(student.id) ?? new Set<string>()).add(student.name));

  function isGroup(person: Claim, group: Claim): boolean {
    const { id, name } = person.student;
    if (certainNames.get(id) === name) return false;
    if (roster && roster.has(id) !== roster.has(group.student.id)) return !roster.has(id);
    if (namesOfId.get(id)?.size !== 1) return true;
    if (usualUpload === undefined || group.upload === undefined) return id.length <= 2;
    // The uploads for one assignment have ids of about the same size.
    const distance = ({ upload = 0 }: Claim): number => Math.abs(upload - usualUpload);
    return distance(group) < distance(person);
  }
  return readings.map(({ person, group }) =>
    person && group && isGroup(person, group) ? group : person,
  );
}

/** What students call their files and folders when they do not name the task. */
const USUAL_NAME = String.raw`main|program|solution|src|source|code|old|backup|(?:task|part|question|problem|assignment|ex|[aqp])[ _-]?\d{1,2}`;
const IS_USUAL_NAME = new RegExp(`^(?:${USUAL_NAME})$`, 'i');
const ENDS_IN_USUAL_NAME = new RegExp(`[ _.-](?:${USUAL_NAME})$`, 'i');

/** The folders that hold everything. It stops at one that is plainly a student's. */
function wrappersOf(paths: readonly Path[], tasks: readonly TaskName[]): string[] {
  const [first = []] = paths;
  const folders: string[] = [];
  for (const [at, name] of first.entries()) {
    if (!paths.every((each) => at < each.length - 1 && each[at] === name)) break;
    if (
      areOneStudents(
        paths.map((each) => each[at + 1]),
        tasks,
      )
    )
      break;
    folders.push(name);
  }
  return folders;
}

/** Whether most of the names in a folder are like peg.py or src, and not like alice or alice_peg.py. */
function areOneStudents(names: readonly string[], tasks: readonly TaskName[]): boolean {
  // One such name among many may be the tutor's own program, or a student who is called so.
  let votes = 0;
  for (const name of new Set(names)) {
    const kind = kindOf(name);
    const { stem } = originalOf(stemOf(name));
    const [mention] = mentionsIn(stem, tasks);
    // A folder such as a1 or p2 may be a student's login.
    const isUsual =
      IS_USUAL_NAME.test(stem) && (stem.length > 3 || kind === 'program' || !/\d/.test(stem));
    if (kind === 'other' || kind === 'header' || /\.txt$/i.test(runnableName(name))) continue;
    if (isUsual || (mention?.start === 0 && mention.end === stem.length)) votes++;
    else if (mention || kind !== 'program' || ENDS_IN_USUAL_NAME.test(stem)) votes--;
    // A name such as helper.py or alice.py could be either.
    else votes -= 1 / 3;
  }
  return votes > 0;
}

/** For a file in no student's folder: alice_peg.py, peg_alice.py, alice_main.py or alice.rar. */
function flatClaim(
  file: string,
  title: string,
  tasks: readonly TaskName[],
  isClassFlat: boolean,
): Claim | undefined {
  const kind = kindOf(file);
  if (kind === 'zip') return plainClaim(withoutZip(file), [file]);
  if (!['program', 'foreign', 'archive'].includes(kind)) return undefined;
  const stem = stemOf(file);
  const trimmed = (text: string): string => text.replace(/^[\s_.-]+|[\s_.-]+$/g, '');
  // In peg_laptopsE.py, the student is Peg.
  const mention = mentionsIn(stem, tasks).at(-1);
  if (!mention) {
    const original = originalOf(stem).stem;
    // Beside students' folders, a lone program is more likely the tutor's.
    if (!isClassFlat && kind !== 'archive') return undefined;
    if (IS_USUAL_NAME.test(original)) return plainClaim(title, [file]);
    const name = original.replace(ENDS_IN_USUAL_NAME, '');
    return name === original
      ? plainClaim(stem, [file])
      : plainClaim(name, [file.slice(name.length + 1)]);
  }
  const before = trimmed(stem.slice(0, mention.start));
  if (before) return plainClaim(before, [file.slice(mention.start)]);
  const after = stem.slice(mention.end);
  if (/^(-\d{1,2}| ?\(\d+\))?$/.test(after)) return plainClaim(title, [file]);
  return plainClaim(trimmed(after), [
    stem.slice(mention.start, mention.end) + file.slice(stem.length),
  ]);
}

function plainClaim(name: string, own: Path): Claim {
  return { student: { id: name, name }, path: own };
}

function withoutZip(name: string): string {
  return name.replace(/\.zip$/i, '');
}

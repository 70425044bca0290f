// Whose each file is, by the names that Canvas, Moodle or the tutor gave it.
import { extensionOf, type HandedFile, isProgram } from './files';
import { originalOf, stemOf, tasksMentionedIn } from './task-names';

export interface Student {
  /** The course system's; in a plain folder, the name again. */
  readonly id: string;
  readonly name: string;
  readonly isLate: boolean;
  readonly system?: 'Canvas' | 'Moodle';
}

export interface Claim {
  readonly student: Student;
  /** The part of the file's path that the student chose. */
  readonly ownPath: readonly string[];
  /** Canvas numbers uploads in order. */
  readonly upload?: number;
}

type Reader = (name: string, below: readonly string[]) => Claim | undefined;

const CANVAS_FILE = String.raw`_(?:(?<upload>\d+)_(?<file>.+)|(?<page>(?:text|link)\.html))$`;
const CANVAS_NAMES = [
  new RegExp(String.raw`^(?<late>LATE_)?anon_(?<id>[A-Za-z\d]{5})${CANVAS_FILE}`, 's'),
  new RegExp(String.raw`^(?<name>.*?)_(?<late>LATE_|late_)?(?<id>\d+)${CANVAS_FILE}`, 's'),
];
const MOODLE_NAME = /^(?<name>.*?)_(?<id>\d+)_assignsubmission_[a-z]+_?(?<file>.*)$/s;

const readCanvas: Reader = (text, below) => {
  const parts = CANVAS_NAMES.map((pattern) => pattern.exec(text)?.groups).find(Boolean);
  if (!parts) return undefined;
  const { id, name, late, upload, file, page } = parts;
  return {
    student: { id, name: name || id, isLate: Boolean(late), system: 'Canvas' },
    ownPath: [file ?? page, ...below],
    upload: Number(upload ?? 0),
  };
};

const readMoodle: Reader = (text, below) => {
  const parts = MOODLE_NAME.exec(text)?.groups;
  if (!parts) return undefined;
  const { id, name, file } = parts;
  return {
    student: { id, name, isLate: false, system: 'Moodle' },
    ownPath: [...(file ? [file] : []), ...below],
  };
};

/** Gives the way to tell whose a file is. `title` names a student whose files are all that there is. */
export function ownersOf(
  files: readonly HandedFile[],
  title: string,
): (file: HandedFile) => Claim | undefined {
  const paths = files.filter(({ isClutter }) => !isClutter).map(({ path }) => path);
  // A student's own alice_2026_1_peg.py looks like Canvas's, so one name proves nothing.
  const system = [readMoodle, readCanvas].find(
    (read) => 2 * paths.filter((path) => claimBy(read, path)).length >= paths.length,
  );
  const wrappers = commonFolders(paths);
  return ({ path }) => {
    const claim = system && claimBy(system, path);
    if (claim) return claim;
    const [first, ...below] = path.slice(wrappers.length);
    if (first === '..') return undefined;
    if (below.length > 0) return plainClaim(withoutZip(first), below);
    if (system) return undefined;
    return extensionOf(first) === 'zip'
      ? plainClaim(withoutZip(first), [first])
      : flatClaim(first, withoutZip(wrappers.at(-1) ?? title));
  };
}

function claimBy(read: Reader, path: readonly string[]): Claim | undefined {
  return path.map((name, at) => read(name, path.slice(at + 1))).find(Boolean);
}

/** The folders that hold everything. It stops at one that is plainly a student's. */
function commonFolders(paths: readonly (readonly string[])[]): string[] {
  const [first = []] = paths;
  const isShared = (name: string, at: number): boolean =>
    paths.every((path) => at < path.length - 1 && path[at] === name);
  const folders: string[] = [];
  for (const [at, name] of first.entries()) {
    if (!isShared(name, at)) break;
    // One such name among many may be the tutor's own program, or a student called Peg.
    const inside = new Set(paths.map((path) => path[at + 1]));
    if (2 * [...inside].filter(isOnlyATask).length > [...inside].filter(mayBeOwned).length) break;
    folders.push(name);
  }
  return folders;
}

function mayBeOwned(name: string): boolean {
  return isProgram(name) || ['', 'zip'].includes(extensionOf(name));
}

function isOnlyATask(name: string): boolean {
  const { stem } = originalOf(stemOf(name));
  const [mention] = tasksMentionedIn(stem);
  return mayBeOwned(name) && mention?.start === 0 && mention.end === stem.length;
}

/** alice_peg.py, or peg_alice.py. In peg_laptopsE.py the student is Peg. */
function flatClaim(file: string, title: string): Claim | undefined {
  const stem = stemOf(file);
  const mention = tasksMentionedIn(stem).at(-1);
  if (!mention || !isProgram(file)) return undefined;
  const trimmed = (text: string): string => text.replace(/^[\s_.-]+|[\s_.-]+$/g, '');
  const before = trimmed(stem.slice(0, mention.start));
  if (before) return plainClaim(before, [file.slice(mention.start)]);
  const after = stem.slice(mention.end);
  if (/^(-\d{1,2}| ?\(\d+\))?$/.test(after)) return plainClaim(title, [file]);
  return plainClaim(trimmed(after), [
    stem.slice(mention.start, mention.end) + file.slice(stem.length),
  ]);
}

function plainClaim(name: string, ownPath: readonly string[]): Claim {
  return { student: { id: name, name, isLate: false }, ownPath };
}

function withoutZip(name: string): string {
  return name.replace(/\.zip$/i, '');
}

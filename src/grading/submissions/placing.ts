// Decides which of a student's files answers which task. Every other file gets a note.
import { decode } from '../../base/text/source';
import { listed } from '../../base/text/words';
import type { Note } from '../request';
import {
  extensionOf,
  keyOf,
  kindOf,
  mentionsIn,
  originalOf,
  runnableName,
  stemOf,
  type TaskName,
  wordsIn,
} from './names';
import type { HandIn, OwnFile, Student, Submission } from './owners';

/** Of one student's programs that name no task, this many are tried on the samples. */
const MAX_TRIED = 12;
/** Copying or zipping a project gives its files times that are this close. */
const SAME_TIME_MS = 5000;
const ONLY_PROGRAM = 'it is the only program';
const OLD_FOLDER = /^(old|older|backup|bak|archive|previous|unused)\b/i;
const MAIN_NAME = /^(main|program|solution)$/i;
/** In the name of a program that a student wrote to test the answer, as in test_peg.py or PegBrute.java. */
const TOOL_WORDS = [
  'test',
  'tests',
  'tester',
  'gen',
  'generator',
  'brute',
  'bruteforce',
  'naive',
  'stress',
  'checker',
];
/** What Canvas and Moodle make of text or a link that was typed in place of a file. */
const TYPED_PAGE = /^(text|link|onlinetext)\.html$/;

export interface SourceFile {
  readonly name: string;
  readonly bytes: Uint8Array;
}

/** The program that is marked for a task. */
export interface Answer {
  /** As the student knows it. */
  readonly path: string;
  readonly source: SourceFile;
  /** The files beside it that it mentions. They are not compiled, but earn a warning. */
  readonly neighbours: readonly SourceFile[];
  readonly modified: number;
}

export interface Placement {
  /** By the name of the task. */
  readonly answers: Map<string, Answer>;
  /** For a task with no answer, the files that might be one. Such a task is not marked. */
  readonly doubts: Map<string, string[]>;
  readonly notes: Note[];
}

export interface PlacingOptions {
  /** The tasks that carry marks. */
  readonly marked: readonly TaskName[];
  /** Those, and any others after which a file may be named. */
  readonly known: readonly TaskName[];
  /** The files that the tutor has chosen, by the name of the task. */
  readonly chosen?: ReadonlyMap<string, string>;
  /** The ids of the problems whose samples a program passes. */
  identify(answer: Answer): Promise<readonly string[]>;
}

interface Candidate {
  readonly file: OwnFile;
  readonly task: TaskName;
  /** Why it is taken for that task, if its name does not say. */
  readonly evidence?: string;
  /** It is marked only if nothing else answers the task. */
  readonly isTool?: boolean;
}

/** An earlier hand-in answers only the tasks that the later ones leave out. */
export async function place(
  { student, handIns }: Submission,
  options: PlacingOptions,
): Promise<Placement> {
  const [latest, ...earlier] = handIns;
  const placement = await placeHandIn(student, latest, options);
  const { answers, doubts, notes } = placement;
  for (const handIn of earlier) {
    const open = options.marked.filter(({ name }) => !answers.has(name) && !doubts.has(name));
    if (open.length === 0) break;
    const before = await placeHandIn(student, handIn, options);
    for (const { name } of open) {
      const [answer, doubt] = [before.answers.get(name), before.doubts.get(name)];
      if (doubt) doubts.set(name, doubt);
      notes.push(
        ...before.notes.filter(
          (note) =>
            doubt?.includes(note.file ?? '') && !notes.some(({ file }) => file === note.file),
        ),
      );
      if (!answer) continue;
      answers.set(name, answer);
      const message = `Kept for ${name} from an earlier hand-in, as the latest has nothing for it.`;
      notes.push({ student, file: answer.path, message });
    }
  }
  return placement;
}

export function pathOf({ path }: OwnFile): string {
  return path.join('/');
}

/** The tutor may leave out a file's folders. */
export function isCalled(file: OwnFile, wanted: string): boolean {
  return `/${pathOf(file)}`.endsWith(`/${wanted.replaceAll('\\', '/')}`);
}

async function placeHandIn(
  student: Student,
  handIn: HandIn,
  options: PlacingOptions,
): Promise<Placement> {
  const { marked, known, chosen } = options;
  const { files } = handIn;
  const programs = files.filter((file) => file.bytes && kindOf(nameOf(file)) === 'program');
  const picked = marked.flatMap((task): Candidate[] => {
    const wanted = chosen?.get(task.name);
    const fitting = programs.filter((file) => wanted !== undefined && isCalled(file, wanted));
    const [file] = fitting.sort((a, b) => a.path.length - b.path.length);
    return file ? [{ file, task }] : [];
  });
  const candidates = programs.flatMap((file): Candidate[] => {
    const task = picked.find((each) => each.file === file)?.task ?? taskOf(file, student, known);
    const isChosen = picked.some((each) => each.file === file);
    return task ? [{ file, task, isTool: !isChosen && isTool(file, task) }] : [];
  });
  const ranked = (task: TaskName): Candidate[] => [
    ...picked.filter((each) => each.task === task),
    ...candidates
      .filter((each) => suits(each.task, task))
      .sort((a, b) => compare(a, b, task).order),
  ];
  const missing = (): TaskName[] => marked.filter((task) => ranked(task).length === 0);
  const unplaced = (): OwnFile[] => {
    const helpers = candidates.flatMap(({ file, isTool }) =>
      isTool ? [] : neighboursOf(file, files),
    );
    const placed = new Set([...helpers, ...candidates.map(({ file }) => file)]);
    return files.filter((file) => !placed.has(file));
  };
  if (marked.some((task) => ranked(task).every(({ isTool }) => isTool))) {
    const unnamed = unplaced().filter((file) => programs.includes(file));
    candidates.push(...(await identified(unnamed, missing().length > 0, handIn, options)));
  }

  const placement: Placement = { answers: new Map(), doubts: new Map(), notes: [] };
  const choices = marked.map((task) => ({ task, ranking: ranked(task) }));
  for (const { task, ranking } of choices)
    if (ranking[0]) placement.answers.set(task.name, answerOf(ranking[0].file, handIn));
  const suspects = unplaced();
  for (const task of missing()) {
    const doubtful = suspects.filter((file) => {
      const named = taskOf(file, student, known);
      const kind = kindOf(nameOf(file));
      if (kind === 'zip' || kind === 'archive') return true;
      if (TYPED_PAGE.test(nameOf(file))) return programs.length === 0;
      if (kind === 'text' && MAIN_NAME.test(stemOf(nameOf(file)))) return programs.length === 0;
      if (kind === 'text')
        return named && suits(named, task) && mentionsIn(nameOf(file), known).length > 0;
      return (kind === 'program' || kind === 'foreign') && (!named || suits(named, task));
    });
    if (doubtful.length > 0) placement.doubts.set(task.name, doubtful.map(pathOf));
  }

  for (const file of files) {
    const note = (message: string, isRoutine = false): void =>
      void placement.notes.push({ student, file: pathOf(file), message, isRoutine });
    const own = candidates.find((each) => each.file === file);
    const won = choices.filter(({ ranking }) => ranking[0]?.file === file);
    const lost = choices.filter(({ ranking }) => ranking.some((each) => each.file === file));
    if (own && won.length > 0) {
      const borrowed = won.filter(
        ({ task }) => isStandIn(own.task, task) && !chosen?.has(task.name),
      );
      if (own.evidence)
        note(`Taken for ${namesOf(won)}, as ${own.evidence}.`, own.evidence === ONLY_PROGRAM);
      else if (borrowed.length > 0) note(`Also taken for ${namesOf(borrowed)}, which had no file.`);
    } else if (own && lost.length > 0) {
      for (const winner of new Set(lost.map(({ ranking }) => ranking[0].file))) {
        const decided = lost.filter(({ ranking }) => ranking[0].file === winner);
        const [{ task, ranking }] = decided;
        const reason = chosen?.has(task.name)
          ? 'the tutor chose it'
          : compare(ranking[0], own, task).reason;
        const isCopy = Buffer.compare(bytesOf(winner), bytesOf(file)) === 0;
        note(
          `Left out. ${pathOf(winner)} was taken for ${namesOf(decided)}, as ${reason}.`,
          isCopy,
        );
      }
    } else if (own) {
      note(`Left out. It is for ${own.task.name}, which carries no marks.`, true);
    } else {
      const isHelper = !suspects.includes(file);
      const isRoutine = !file.trouble && !isHelper && missing().length === 0;
      note(`Left out. ${reasonFor(file, isHelper, known)}`, isRoutine);
    }
  }
  return placement;
}

/** Finds the tasks of programs whose names say nothing. */
async function identified(
  unnamed: readonly OwnFile[],
  hasNoRival: boolean,
  handIn: HandIn,
  { marked, identify }: PlacingOptions,
): Promise<Candidate[]> {
  const problemIds = [...new Set(marked.map(({ problemId }) => problemId))];
  const candidate = (file: OwnFile, problemId: string, evidence: string): Candidate => ({
    file,
    task: { name: problemId, problemId, easyOnly: false },
    evidence,
    isTool: isTool(file, { name: problemId }),
  });
  const helpers = new Set(
    unnamed.flatMap((file) =>
      isTool(file, { name: problemIds[0] }) ? [] : neighboursOf(file, handIn.files),
    ),
  );
  const mains = unnamed.filter((file) => !helpers.has(file));
  if (hasNoRival && problemIds.length === 1 && mains.length === 1)
    return [candidate(mains[0], problemIds[0], ONLY_PROGRAM)];
  const found: Candidate[] = [];
  for (const file of unnamed.slice(0, MAX_TRIED)) {
    for (const id of await identify(answerOf(file, handIn)))
      found.push(candidate(file, id, "it passes that problem's samples"));
  }
  return found;
}

function isTool(file: OwnFile, task: Pick<TaskName, 'name'>): boolean {
  const own = wordsIn(task.name);
  return wordsIn(stemOf(nameOf(file))).some(
    (word) => TOOL_WORDS.includes(word) && !own.includes(word),
  );
}

function reasonFor(file: OwnFile, isHelper: boolean, known: readonly TaskName[]): string {
  const name = nameOf(file);
  const kind = kindOf(name);
  if (file.trouble) return file.trouble;
  if (isHelper) return 'Another file mentions it, but a program must be one file.';
  if (kind === 'archive') return 'It is an archive, but not a zip, so it could not be opened.';
  if (kind === 'foreign') return 'It is in a language that Stepwise does not mark.';
  if (kind !== 'program') return 'It is not a program or a zip.';
  const fits = new Set(mentionsIn(stemOf(name), known).map(({ task }) => task.name));
  return `Its name fits ${fits.size > 1 ? listed([...fits], 'and') : 'no task'}.`;
}

/** A file's own name tells its task; failing that, the folder or zip that it is in. */
function taskOf(file: OwnFile, student: Student, known: readonly TaskName[]): TaskName | undefined {
  const mentioned = file.path
    .map((part) => [...new Set(mentionsIn(stemOf(part), known).map(({ task }) => task))])
    .findLast(({ length }) => length > 0);
  // One of the words may be the student's name, as in Peg_laptopsE.py.
  const tasks = mentioned?.filter(
    (task) => mentioned.length === 1 || !keyOf(student.name).includes(keyOf(task.name)),
  );
  return tasks?.length === 1 ? tasks[0] : undefined;
}

/** A program for the easy data does not answer a task that is named for the hard data. */
function suits(named: TaskName, task: TaskName): boolean {
  if (named.problemId !== task.problemId) return false;
  return !named.easyOnly || task.easyOnly || task.name === task.problemId;
}

/** Whether a file that is named for one data set would answer for another. */
function isStandIn(named: TaskName, task: TaskName): boolean {
  return ![task.name, task.problemId].includes(named.name) && task.name !== task.problemId;
}

/** `order` is negative if `a` is the better answer, and `reason` says what decided. */
function compare(a: Candidate, b: Candidate, task: TaskName): { order: number; reason: string } {
  const by = (score: (candidate: Candidate) => number | boolean): number =>
    Number(score(b)) - Number(score(a));
  const original = ({ file }: Candidate): { stem: string; copy: number } =>
    originalOf(stemOf(nameOf(file)));
  const age = by(({ file }) => file.modified);
  const criteria: [number, string][] = [
    [by(({ isTool }) => !isTool), 'the other is named as a tool for testing'],
    ...[
      by(({ evidence }) => !evidence),
      by((each) => each.task.name === task.name),
      by((each) => !isStandIn(each.task, task)),
      by((each) => !each.task.easyOnly),
      by((each) => keyOf(original(each).stem) === keyOf(each.task.name)),
      by((each) => mentionsIn(original(each).stem, [each.task]).length > 0),
      by((each) => MAIN_NAME.test(original(each).stem)),
    ].map((order): [number, string] => [order, 'its name fits better']),
    [by(({ file }) => file.upload ?? 0), 'it was uploaded later'],
    [by((each) => original(each).copy), 'it is a later copy'],
    [Math.abs(age) > SAME_TIME_MS ? age : 0, 'it is newer'],
    [by(({ file }) => !file.path.some((part) => OLD_FOLDER.test(part))), 'the other is put aside'],
    [by(({ file }) => -file.path.length), 'it lies in fewer folders'],
    [age, 'it is newer'],
  ];
  const [order, reason] = criteria.find(([each]) => each !== 0) ?? [0, 'it comes first'];
  return { order, reason };
}

function answerOf(file: OwnFile, { files }: HandIn): Answer {
  const name = runnableName(nameOf(file));
  const extension = extensionOf(name);
  // Java needs the name that the student gave it, before Canvas or a browser added a number.
  const stem = extension === 'java' ? originalOf(stemOf(name)).stem : stemOf(name);
  const isPortable = /^[\p{L}\p{N}_][\p{L}\p{N}_ ().-]{0,59}$/u.test(stem);
  return {
    path: pathOf(file),
    source: { name: `${isPortable ? stem : 'program'}.${extension}`, bytes: bytesOf(file) },
    neighbours: neighboursOf(file, files).map((other) => ({
      name: nameOf(other),
      bytes: bytesOf(other),
    })),
    modified: file.modified,
  };
}

/** The source files in a program's folder that it imports, includes or, as a class, uses. */
function neighboursOf(file: OwnFile, files: readonly OwnFile[]): OwnFile[] {
  const text = decode(bytesOf(file));
  const isUsedByName = ['java', 'cs'].includes(extensionOf(nameOf(file)));
  const lines = isUsedByName ? [text] : (text.match(/^\s*(import|from|#\s*include)\b.*/gm) ?? []);
  const words = new Set(lines.join('\n').split(/\W+/));
  const folderOf = ({ path }: OwnFile): string => path.slice(0, -1).join('/');
  return files.filter((other) => {
    const name = nameOf(other);
    if (!other.bytes || !/^\w{1,100}\.\w+$/.test(name) || !words.has(stemOf(name))) return false;
    const isRival =
      kindOf(name) === 'program' && keyOf(stemOf(name)) === keyOf(stemOf(nameOf(file)));
    const isSameLanguage =
      kindOf(name) === 'header' || extensionOf(name) === extensionOf(nameOf(file));
    // Many a class mentions Main, and a file with a main method of its own is no mere helper.
    const hasMain = isUsedByName && /\bstatic\s[\w\s]*\bmain\s*\(/i.test(decode(other.bytes));
    return folderOf(other) === folderOf(file) && isSameLanguage && !isRival && !hasMain;
  });
}

function namesOf(choices: readonly { task: TaskName }[]): string {
  return listed(
    choices.map(({ task }) => task.name),
    'and',
  );
}

function nameOf({ path }: OwnFile): string {
  return path.at(-1) ?? '';
}

function bytesOf({ bytes }: OwnFile): Uint8Array {
  return bytes ?? new Uint8Array();
}

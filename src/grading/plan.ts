// Settles all that a run of marking needs before it runs a program, and refuses what can be refused.
import path from 'node:path';
import { uniq } from 'es-toolkit';
import * as v from 'valibot';
import { readInput } from '../base/node/files';
import { hashOf } from '../base/node/hash';
import type { Job } from '../base/rpc/connection';
import { UserError } from '../base/user-error';
import type { Runner } from '../judge/run/runner';
import { Gradebook } from './gradebook/gradebook';
import type { Column } from './gradebook/layouts';
import { PUBLIC_SEED, recoverClass } from './migration';
import type { Illustrator } from './pages/counterexample';
import {
  FILES,
  type MarkRequest,
  type MarksWritten,
  type Note,
  readMarks,
  type MarkingOptions,
  MarkingOptionsSchema,
} from './request';
import { keepMistake } from './keep-mistake';
import type { ResultsFolder } from './results-folder';
import { type Class, readClass } from './roster';
import { rulesByStudent, type StudentRules } from './student-rules';
import { NO_SCHEME, readScheme, type Scheme, sumOf, type TaskRule } from './scheme';
import { type ClassRecord, ResultsStore } from './store';
import { keyOf, type TaskName } from './submissions/names';
import {
  prepareTasks,
  type ProblemLibrary,
  rulesOf,
  secretSeed,
  type Task,
  taskNameOf,
} from './tasks';

/** What the tutor has asked for, with what the results folder remembers. */
export interface Setup {
  readonly request: MarkRequest;
  readonly folder: ResultsFolder;
  readonly store: ResultsStore;
  readonly record: ClassRecord;
  readonly scheme: Scheme;
  readonly taskRules: readonly TaskRule[];
  /** The absolute paths of the tutor's files and folders, which are no submissions and no program may read. */
  readonly tutorsOwn: readonly string[];
}

export interface Plan extends Setup, Class {
  readonly illustrator?: Illustrator;
  readonly tasks: readonly Task[];
  /** The tasks, and any others after which a student may name a file. */
  readonly known: readonly TaskName[];
  readonly gradebook?: OpenGradebook;
  /** By the student's id. */
  readonly rules: ReadonlyMap<string, StudentRules>;
  /** The ids of the students whose programs run again. */
  readonly rerun: ReadonlySet<string>;
}

export interface OpenGradebook {
  readonly gradebook: Gradebook;
  readonly column: Column;
  /** Of the file that the tutor last gave. */
  readonly hash?: string;
  /** It was read from the results, where the tutor has edited it. */
  readonly holdsEdits: boolean;
  /** It is the tutor's download, and not the copy among the results. */
  readonly isDownload: boolean;
}

export async function setupOf(
  request: MarkRequest,
  folder: ResultsFolder,
  library: ProblemLibrary,
): Promise<Setup> {
  const store = new ResultsStore(folder);
  const stored = (await store.readClass()) ?? (await recoverClass(folder));
  const settings = settingsFor(request, stored);
  const scheme =
    settings.scheme === undefined ? NO_SCHEME : await readScheme(request.scheme ?? settings.scheme);
  if (scheme.tasks.length > 0 && request.marks !== undefined)
    throw new UserError(`${settings.scheme} says what the tasks are worth, so leave out --marks.`);
  const taskRules = rulesOf(settings, scheme, library.defaultMarks);
  for (const each of request.wrong ?? []) await keepMistake(each, request.out, taskRules);
  const own = [
    request.out,
    request.gradebook,
    settings.tests,
    settings.scheme,
    ...taskRules.map(({ problem }) => problem),
  ];
  const seed = request.seed ?? stored.seed ?? secretSeed();
  return {
    request,
    folder,
    store,
    scheme,
    taskRules,
    record: { ...stored, settings, seed },
    tutorsOwn: own.flatMap((each) => (each === undefined ? [] : path.resolve(each))),
  };
}

/** A run that adds to a class, or looks at one student, must not mark the others differently by default. */
function settingsFor(request: MarkRequest, stored: ClassRecord): MarkingOptions {
  const { submissions, scheme, tests, problems, rerun = [], remove = [] } = request;
  const given = v.parse(MarkingOptionsSchema, {
    ...request,
    scheme: scheme && path.resolve(scheme),
    tests: tests && path.resolve(tests),
    problems: problems?.length ? problems.map((folder) => path.resolve(folder)) : undefined,
  });
  const isWholeClass =
    stored.firstSource === path.resolve(submissions) &&
    rerun.length + remove.length === 0 &&
    !request.wrong;
  const defined = Object.entries(given).filter(([, value]) => value !== undefined);
  const kept = isWholeClass ? tasksKept(given, stored.settings) : stored.settings;
  return { ...kept, ...Object.fromEntries(defined) };
}

/** A command that leaves out the class's assignments, or its scheme, still means them. */
function tasksKept(
  given: MarkingOptions,
  { problems, marks, scheme }: MarkingOptions,
): MarkingOptions {
  if (given.marks !== undefined) {
    const names = readMarks(given.marks).map(({ name }) => keyOf(name));
    return { problems: problems?.filter((folder) => names.includes(keyOf(taskNameOf(folder)))) };
  }
  if (given.problems && String(given.problems) !== String(problems)) return {};
  return { problems, scheme, marks: problems?.length && !given.scheme ? marks : undefined };
}

/** Stores the class and the seed, so that a run that is stopped goes on with the same tests. */
export async function planOf(
  setup: Setup,
  library: ProblemLibrary,
  runner: Runner,
  { signal, progress }: Job<MarksWritten>,
): Promise<Plan> {
  const { request, folder, store, record: stored, scheme, taskRules, tutorsOwn } = setup;
  const { settings, seed } = stored;
  progress({ message: 'preparing the tests' });
  const { tasks, notes } = await prepareTasks(
    taskRules,
    { ...settings, seed, revealsTests: request.revealsTests, handIns: handInsOf(setup) },
    library,
    runner,
    signal,
  );
  notes.push(...notesOnWhatIsKept(setup, tasks));

  progress({ message: 'reading the submissions' });
  folder.refuseIfTaken([FILES.marks, FILES.report]);
  const gradebook = await gradebookFor(setup, sumOf(tasks.map(({ marks }) => marks)));
  const known = [...library.tasks, ...tasks];
  const options = { tasks, known, skipped: tutorsOwn, gradebook: gradebook?.gradebook };
  const found = await readClass(request, stored, options, signal);
  const { submissions, marks, roster, carried, removed } = found;
  if (gradebook) folder.refuseIfTaken([FILES.gradebook]);
  if (roster.students.some(({ system }) => system)) folder.refuseIfTaken([FILES.feedback]);
  const { rules, notes: ruleNotes } = rulesByStudent(scheme, found, tasks);
  const rerun = new Set(request.rerun?.map((name) => roster.one(name).id));

  const record = {
    ...stored,
    submissions,
    marks,
    removed,
    firstSource:
      stored.firstSource ?? (carried.length > 0 ? undefined : path.resolve(request.submissions)),
    problemIds: uniq(tasks.map(({ problemId }) => problemId)),
  };
  await store.writeClass(record);
  return {
    ...setup,
    ...found,
    record,
    tasks,
    known,
    gradebook,
    rules,
    rerun,
    notes: [...notes, ...ruleNotes, ...found.notes],
  };
}

/** The zips and folders that the class has come from, in this run and in earlier ones. */
export function handInsOf({ request, record }: Setup): string[] {
  const earlier = record.submissions.flatMap(({ handIns }) => handIns.map(({ source }) => source));
  return uniq([path.resolve(request.submissions), ...earlier]);
}

function notesOnWhatIsKept({ request, record }: Setup, tasks: readonly Task[]): Note[] {
  const { seed, settings } = record;
  const notes: Note[] = [];
  if (seed === PUBLIC_SEED && request.seed === undefined && tasks.some(({ isSeeded }) => isSeeded))
    notes.push({
      message: `These results keep seed ${seed}, whose tests every student has. --seed gives another.`,
    });
  if (settings.scheme !== undefined && request.scheme === undefined)
    notes.push({
      file: settings.scheme,
      message: 'This scheme was used again, as the class was marked with it.',
    });
  return notes;
}

/** The gradebook among the results serves again if the tutor gives none, or has typed into it and gives no newer one. */
async function gradebookFor(
  { request, folder, record }: Setup,
  outOf: number,
): Promise<OpenGradebook | undefined> {
  const given = request.gradebook;
  const earlier = record.gradebook;
  const hash = given === undefined ? earlier?.hash : hashOf(await readInput(given));
  const isThere = folder.has(FILES.gradebook);
  const holdsEdits =
    isThere && hash === (earlier?.hash ?? hash) && (await folder.isEdited(FILES.gradebook));
  const file = holdsEdits || (isThere && given === undefined) ? folder.at(FILES.gradebook) : given;
  if (file === undefined) return undefined;
  const gradebook = await Gradebook.read(file);
  const remembered = gradebook.titles.find((title) => title === earlier?.column);
  return {
    gradebook,
    hash,
    holdsEdits,
    isDownload: file === given,
    column: gradebook.column(request.column ?? remembered, outOf),
  };
}

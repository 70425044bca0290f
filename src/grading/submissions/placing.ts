// Decides which of a student's files answers which task. Every file that is not marked gets a note.
import { difference, groupBy, intersection, minBy, uniq } from 'es-toolkit';
import { listed } from '../../base/text/words';
import type { Note } from '../request';
import { keyOf, kindOf, mentionsIn, originalOf, stemOf, type TaskName, wordsIn } from './names';
import type { HandIn, OwnFile, Student, Submission } from './owners';
import { type Answer, bytesOf, nameOf, pathOf, Programs } from './programs';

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
  const placement = await new Placer(student, latest, options).place();
  const { answers, doubts, notes } = placement;
  for (const handIn of earlier) {
    const open = options.marked.filter(({ name }) => !answers.has(name) && !doubts.has(name));
    if (open.length === 0) break;
    const before = await new Placer(student, handIn, options).place();
    for (const { name } of open) {
      const answer = before.answers.get(name);
      const doubt = before.doubts.get(name);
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

/** The tutor may leave out a file's folders. */
export function isCalled(file: OwnFile, wanted: string): boolean {
  return `/${pathOf(file)}`.endsWith(`/${wanted.replaceAll('\\', '/')}`);
}

/** The files that could answer a task, the best first. */
interface Choice {
  readonly task: TaskName;
  readonly ranking: readonly Candidate[];
}

/** Places the files of one hand-in. */
class Placer {
  private readonly files: readonly OwnFile[];
  private readonly programs: Programs;
  private readonly sources: readonly OwnFile[];
  /** Those that the tutor's overrides name. */
  private readonly picked: readonly Candidate[];
  private readonly candidates: Candidate[];

  constructor(
    private readonly student: Student,
    { files }: HandIn,
    private readonly options: PlacingOptions,
  ) {
    this.files = files;
    this.programs = new Programs(files);
    this.sources = files.filter((file) => file.bytes && kindOf(nameOf(file)) === 'program');
    this.picked = options.marked.flatMap((task) => {
      const wanted = options.chosen?.get(task.name);
      const fitting = this.sources.filter((file) => wanted !== undefined && isCalled(file, wanted));
      const file = minBy(fitting, ({ path }) => path.length);
      return file ? { file, task } : [];
    });
    this.candidates = this.sources.flatMap((file) => this.candidateOf(file) ?? []);
  }

  async place(): Promise<Placement> {
    const { marked } = this.options;
    if (marked.some((task) => this.ranked(task).every(({ isTool }) => isTool)))
      this.candidates.push(...(await this.identified()));
    const choices = marked.map((task) => ({ task, ranking: this.ranked(task) }));
    const unplaced = this.unplaced();
    const placement: Placement = { answers: new Map(), doubts: new Map(), notes: [] };
    for (const { task, ranking } of choices) {
      const [best] = ranking;
      const doubtful = best ? [] : unplaced.filter((file) => this.mayAnswer(file, task));
      if (best) placement.answers.set(task.name, this.programs.answerOf(best.file));
      if (doubtful.length > 0) placement.doubts.set(task.name, doubtful.map(pathOf));
    }
    for (const file of this.files) {
      for (const note of this.notesOn(file, choices))
        placement.notes.push({ student: this.student, file: pathOf(file), ...note });
    }
    return placement;
  }

  /** Where `main.py` only runs `peg.py`, which does nothing by itself, the first is the program for peg. */
  private candidateOf(file: OwnFile): Candidate | undefined {
    const { programs, student, options } = this;
    const picked = this.picked.find((each) => each.file === file);
    if (picked) return picked;
    if (programs.isBlank(file) && !this.sources.every((each) => programs.isBlank(each)))
      return undefined;
    const isUsed = (other: OwnFile): boolean =>
      !isTool(other, { name: '' }) &&
      programs.canStart(other) &&
      programs.helpersOf(other).includes(file);
    if (!programs.canStart(file) && this.sources.some(isUsed)) return undefined;
    const modules = programs.helpersOf(file).filter((helper) => !programs.canStart(helper));
    const named = uniq(modules.flatMap((helper) => taskOf(helper, student, options.known) ?? []));
    const task = taskOf(file, student, options.known) ?? (named.length === 1 && named[0]);
    return task ? { file, task, isTool: isTool(file, task) } : undefined;
  }

  private ranked(task: TaskName): Candidate[] {
    return [
      ...this.picked.filter((each) => each.task === task),
      ...this.candidates
        .filter((each) => suits(each.task, task))
        .sort((a, b) => compare(a, b, task).order),
    ];
  }

  private unplaced(): OwnFile[] {
    const placed = this.candidates.flatMap(({ file, isTool }) =>
      isTool ? file : [file, ...this.programs.helpersOf(file)],
    );
    return difference(this.files, placed);
  }

  /** Finds the tasks of programs whose names say nothing. */
  private async identified(): Promise<Candidate[]> {
    const { programs } = this;
    const { marked, identify } = this.options;
    const problemIds = uniq(marked.map(({ problemId }) => problemId));
    const candidate = (file: OwnFile, problemId: string, evidence: string): Candidate => ({
      file,
      task: { name: problemId, problemId },
      evidence,
      isTool: isTool(file, { name: problemId }),
    });
    const unplaced = intersection(this.unplaced(), this.sources);
    const written = unplaced.filter((file) => !programs.isBlank(file));
    const unnamed = written.length > 0 ? written : unplaced;
    // Java's classes may mention each other, and then the one that can start is the main one.
    const isMainOf = (file: OwnFile, helper: OwnFile): boolean =>
      programs.canStart(file) || !programs.helpersOf(helper).includes(file);
    const helpers = unnamed
      .filter((file) => !isTool(file, { name: problemIds[0] }))
      .flatMap((file) => programs.helpersOf(file).filter((helper) => isMainOf(file, helper)));
    const mains = difference(unnamed, helpers);
    const hasNoRival = marked.some((task) => this.ranked(task).length === 0);
    if (hasNoRival && problemIds.length === 1 && mains.length === 1)
      return [candidate(mains[0], problemIds[0], ONLY_PROGRAM)];
    const found: Candidate[] = [];
    const starting = unnamed.filter((file) => mains.includes(file) || programs.canStart(file));
    for (const file of starting.slice(0, MAX_TRIED)) {
      for (const id of await identify(programs.answerOf(file)))
        found.push(candidate(file, id, "it passes that problem's samples"));
    }
    return found;
  }

  /** Whether a file that was not placed might hold the student's work on a task. */
  private mayAnswer(file: OwnFile, task: TaskName): boolean {
    const { known } = this.options;
    const name = nameOf(file);
    const kind = kindOf(name);
    const named = taskOf(file, this.student, known);
    if (kind === 'zip' || kind === 'archive') return true;
    if (TYPED_PAGE.test(name) || (kind === 'text' && MAIN_NAME.test(stemOf(name))))
      return this.sources.length === 0;
    if (named && !suits(named, task)) return false;
    if (kind === 'text') return named !== undefined && mentionsIn(name, known).length > 0;
    return kind === 'program' || kind === 'foreign';
  }

  private notesOn(file: OwnFile, choices: readonly Choice[]): Note[] {
    const { chosen, known } = this.options;
    const own = this.candidates.find((each) => each.file === file);
    const winners = choices.flatMap(({ ranking }) => ranking.at(0)?.file ?? []);
    const won = choices.filter(({ ranking }) => ranking[0]?.file === file);
    if (own?.evidence && won.length > 0) {
      const message = `Taken for ${namesOf(won)}, as ${own.evidence}.`;
      return [{ message, isRoutine: own.evidence === ONLY_PROGRAM }];
    }
    if (own && won.length > 0) {
      const lent = won.filter(({ task }) => isStandIn(own.task, task) && !chosen?.has(task.name));
      const message = `Also taken for ${namesOf(lent)}, which had no file.`;
      return lent.length > 0 ? [{ message, isRoutine: false }] : [];
    }
    if (winners.some((winner) => this.programs.helpersOf(winner).includes(file))) return [];
    if (own) return this.notesOnLoser(own, choices);
    const isRoutine = !file.trouble && winners.length === choices.length;
    return [{ message: `Left out. ${reasonFor(file, known)}`, isRoutine }];
  }

  private notesOnLoser(loser: Candidate, choices: readonly Choice[]): Note[] {
    const lost = choices.filter(({ ranking }) => ranking.some(({ file }) => file === loser.file));
    if (lost.length === 0) {
      const message = `Left out. It is for ${loser.task.name}, which carries no marks.`;
      return [{ message, isRoutine: true }];
    }
    return Object.values(groupBy(lost, ({ ranking }) => pathOf(ranking[0].file))).map((decided) => {
      const [{ task, ranking }] = decided;
      const [winner] = ranking;
      const reason = this.options.chosen?.has(task.name)
        ? 'the tutor chose it'
        : compare(winner, loser, task).reason;
      return {
        message: `Left out. ${pathOf(winner.file)} was taken for ${namesOf(decided)}, as ${reason}.`,
        isRoutine: Buffer.compare(bytesOf(winner.file), bytesOf(loser.file)) === 0,
      };
    });
  }
}

function isTool(file: OwnFile, task: Pick<TaskName, 'name'>): boolean {
  const own = wordsIn(task.name);
  return wordsIn(stemOf(nameOf(file))).some(
    (word) => TOOL_WORDS.includes(word) && !own.includes(word),
  );
}

function reasonFor(file: OwnFile, known: readonly TaskName[]): string {
  const name = nameOf(file);
  const kind = kindOf(name);
  if (file.trouble) return file.trouble;
  if (kind === 'header') return 'No program that was marked includes it.';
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

/** A program for part of the data does not answer a task that is named for the rest. */
function suits(named: TaskName, task: TaskName): boolean {
  if (named.problemId !== task.problemId) return false;
  return !named.skippedGroups || task.skippedGroups !== undefined || task.name === task.problemId;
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
      by((each) => !each.task.skippedGroups),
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

function namesOf(choices: readonly { task: TaskName }[]): string {
  return listed(
    choices.map(({ task }) => task.name),
    'and',
  );
}

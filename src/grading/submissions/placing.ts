// Which of a student's files answers which task. Every other file gets a note.
import { decode } from '../../base/text/source';
import { listed } from '../../base/text/words';
import type { Note } from '../note';
import type { NamedTask, Scheme } from '../scheme';
import { extensionOf, type HandedFile, isProgram } from './files';
import type { Claim, Student } from './owners';
import { originalOf, stemOf, tasksMentionedIn } from './task-names';

export interface OwnFile extends HandedFile, Claim {}

export interface SourceFile {
  readonly name: string;
  readonly bytes: Uint8Array;
}

export interface Answer {
  /** As the student knows it. */
  readonly path: string;
  /** Under the name by which it is judged. */
  readonly source: SourceFile;
  /** The files beside it that it mentions. They are not compiled, but earn a warning. */
  readonly neighbours: readonly SourceFile[];
}

export interface Placement {
  /** By the name of the task. */
  readonly answers: ReadonlyMap<string, Answer>;
  readonly notes: readonly Note[];
}

interface Candidate {
  readonly file: OwnFile;
  readonly bytes: Uint8Array;
  readonly named: NamedTask;
  readonly stem: string;
  readonly copy: number;
}

export function place(student: Student, files: readonly OwnFile[], scheme: Scheme): Placement {
  const candidates = files.flatMap((file) => candidateOf(file, student) ?? []);
  const answers = new Map<string, Answer>();
  const used = new Set<OwnFile>();
  const passedOver = new Map<OwnFile, string>();
  for (const task of scheme) {
    const [best, ...others] = candidates
      .filter(({ named }) => suits(named, task))
      .sort((a, b) => compareRanks(rankOf(b, task), rankOf(a, task)));
    if (!best) continue;
    const answer = answerOf(best, task, files);
    answers.set(task.name, answer);
    used.add(best.file);
    for (const { file } of others)
      passedOver.set(file, `Left out. ${answer.path} was taken for ${task.name} instead.`);
  }

  const namedIn = new Map(candidates.map(({ file, named }) => [file, named]));
  const isComplete = answers.size === scheme.length;
  const notes = files
    .filter((file) => !used.has(file))
    .map((file) => {
      const rival = passedOver.get(file);
      const named = namedIn.get(file);
      return {
        student: student.name,
        file: file.ownPath.join('/'),
        message: rival ?? `Left out. ${reasonFor(file, named)}`,
        isRoutine: !rival && !file.trouble && (isComplete || named !== undefined),
      };
    });
  return { answers, notes };
}

/** Only Java cares what a file is called. */
export function isSameProgram({ source: one }: Answer, { source: other }: Answer): boolean {
  const kindOf = ({ name }: SourceFile): string =>
    extensionOf(name) === 'java' ? name : extensionOf(name);
  return kindOf(one) === kindOf(other) && Buffer.compare(one.bytes, other.bytes) === 0;
}

function reasonFor({ trouble, ownPath }: OwnFile, named: NamedTask | undefined): string {
  if (trouble) return trouble;
  if (named) return `It is for ${named.name}, which carries no marks.`;
  const name = ownPath.at(-1) ?? '';
  if (!isProgram(name)) return 'It is not Java, C++, Python, C# or a zip.';
  const fits = new Set(tasksMentionedIn(stemOf(name)).map(({ task }) => task.name));
  return `Its name fits ${fits.size > 1 ? listed([...fits], 'and') : 'no task'}.`;
}

/** Its own name tells the task; failing that, the folder or zip that it is in. */
function candidateOf(file: OwnFile, student: Student): Candidate | undefined {
  const { bytes, ownPath } = file;
  const name = ownPath.at(-1) ?? '';
  if (!bytes || !isProgram(name)) return undefined;
  const mentioned = ownPath
    .map((part) => [...new Set(tasksMentionedIn(stemOf(part)).map(({ task }) => task))])
    .findLast(({ length }) => length > 0);
  // The word may be the student's name, as in Peg_laptopsE.py.
  const tasks = mentioned?.filter(
    (task) => mentioned.length === 1 || !student.name.toLowerCase().includes(task.name),
  );
  if (tasks?.length !== 1) return undefined;
  return { file, bytes, named: tasks[0], ...originalOf(stemOf(name)) };
}

/** A plain laptops.py answers for both data sets, and either of those for a plain task. */
function suits(named: NamedTask, task: NamedTask): boolean {
  const isPlain = ({ name, problem }: NamedTask): boolean => name === problem;
  return (
    named.problem === task.problem && (named.name === task.name || isPlain(named) || isPlain(task))
  );
}

/** The highest wins: the closest name, and then the latest upload or copy. */
function rankOf({ file, named, stem, copy }: Candidate, task: NamedTask): number[] {
  return [
    named.name === task.name,
    !named.easyOnly,
    stem.toLowerCase() === named.name.toLowerCase(),
    tasksMentionedIn(stem).length > 0,
    /^(main|program|solution)$/i.test(stem),
    file.upload ?? 0,
    copy,
    -file.ownPath.length,
  ].map(Number);
}

function compareRanks(a: readonly number[], b: readonly number[]): number {
  return a.map((value, at) => value - b[at]).find((difference) => difference !== 0) ?? 0;
}

function answerOf(best: Candidate, task: NamedTask, files: readonly OwnFile[]): Answer {
  const { file, bytes, stem } = best;
  const extension = extensionOf(file.ownPath.at(-1) ?? '');
  // Any file but a Java one gets its task's name, so that copies are judged once.
  const keepsName = extension === 'java' && /^\w{1,100}$/.test(stem);
  const name = `${keepsName ? stem : task.name}.${extension}`;
  const words = new Set(decode(bytes).split(/\W+/));
  const folderOf = ({ ownPath }: OwnFile): string => ownPath.slice(0, -1).join('/');
  const neighbours = files.flatMap((other) => {
    const otherName = other.ownPath.at(-1) ?? '';
    const isMentioned = /^\w{1,100}\.\w+$/.test(otherName) && words.has(stemOf(otherName));
    const isBeside = other !== file && folderOf(other) === folderOf(file);
    const isOwnName = stemOf(otherName).toLowerCase() === stemOf(name).toLowerCase();
    return other.bytes && isBeside && isMentioned && !(isOwnName && isProgram(otherName))
      ? [{ name: otherName, bytes: other.bytes }]
      : [];
  });
  return { path: file.ownPath.join('/'), source: { name, bytes }, neighbours };
}

import path from 'node:path';
import { UserError } from '../../base/user-error';
import { counted } from '../../base/text/words';
import type { Note } from '../note';
import type { Scheme } from '../scheme';
import { filesIn } from './files';
import { ownersOf, type Student } from './owners';
import { type OwnFile, place, type Placement } from './placing';

export interface Submission extends Placement {
  readonly student: Student;
}

export interface Submissions {
  /** In the order of the students' names. */
  readonly submissions: readonly Submission[];
  /** On the files that are nobody's. */
  readonly notes: readonly Note[];
}

/** Reads a zip or a folder, less the `skipped` paths, and sorts its files by student and task. */
export async function readSubmissions(
  source: string,
  { scheme, skipped }: { readonly scheme: Scheme; readonly skipped: readonly string[] },
  signal: AbortSignal,
): Promise<Submissions> {
  const { compare } = new Intl.Collator('en', { numeric: true });
  const files = (await filesIn(source, skipped, signal)).sort((a, b) =>
    compare(a.path.join('/'), b.path.join('/')),
  );
  const ownerOf = ownersOf(files, path.basename(source));
  const byStudent = new Map<string, OwnFile[]>();
  const notes: Note[] = [];
  const real = files.filter(({ isClutter }) => !isClutter);
  for (const file of real) {
    const claim = ownerOf(file);
    if (claim) {
      const own = byStudent.get(claim.student.id) ?? [];
      byStudent.set(claim.student.id, own);
      own.push({ ...file, ...claim });
    } else {
      const message = `Left out. ${file.trouble ?? 'Its name does not say whose it is, and for which task.'}`;
      notes.push({ file: file.path.join('/'), message });
    }
  }
  if (real.length < files.length) {
    const count = counted(files.length - real.length, 'item');
    const message = `Left out ${count} that archivers and editors make, such as __MACOSX and .git.`;
    notes.push({ message, isRoutine: true });
  }

  const submissions = [...byStudent.values()]
    .map((own) => {
      const student = { ...own[0].student, isLate: own.some((file) => file.student.isLate) };
      return { student, ...place(student, own, scheme) };
    })
    .sort((a, b) => compare(a.student.name, b.student.name) || compare(a.student.id, b.student.id));
  if (submissions.every(({ answers }) => answers.size === 0)) {
    const example = `${scheme[0].name}.py`;
    throw new UserError(
      `${source} holds no program for any task. Give a zip from Canvas or Moodle, ` +
        `or a folder with files such as STUDENT/${example} or STUDENT_${example}.`,
    );
  }
  return { submissions, notes };
}

// A made-up class: no student in it exists. Its programs are those of this folder, some with faults.
import path from 'node:path';
import { diagnosed } from './diagnosed';
import { sourceOf } from './source';

const LANGUAGES = ['py', 'cpp', 'java', 'cs'];
const TASKS = ['peg', 'laptopsE', 'laptopsH'];
/** These mostly wait for the time limit, which would measure nothing but the limit. */
const SLOW = ['too-slow', 'never-ends'];

export interface MadeUpProgram {
  readonly student: string;
  readonly task: string;
  readonly name: string;
  readonly source: string;
  readonly isWrong: boolean;
}

/** Three programs a student, one of them wrong. No two files are identical. */
export function madeUpClass(students: number): MadeUpProgram[] {
  const uses = new Map<string, number>();
  return Array.from({ length: students }).flatMap((_, number) =>
    TASKS.map((task, at) => {
      const program = `${task.replace(/[EH]$/, '')}.${LANGUAGES[number % LANGUAGES.length]}`;
      const isWrong = at === number % TASKS.length;
      const faults = diagnosed.filter(
        (fault) => fault.program === program && fault.id && !SLOW.includes(fault.id),
      );
      const used = uses.get(program) ?? 0;
      if (isWrong) uses.set(program, used + 1);
      const source = sourceOf(program, ...(isWrong ? faults[used % faults.length].changes : []));
      const student = `student${String(number + 1).padStart(3, '0')}`;
      const extension = path.extname(program);
      const comment = `${extension === '.py' ? '#' : '//'} ${student}, ${task}\n`;
      return { student, task, name: task + extension, source: source + comment, isWrong };
    }),
  );
}

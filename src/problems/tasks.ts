// Which problem a program is for. This file loads no solver, so the editor's own bundle may use it.
import { catalog } from '../problems/catalog';

/** What a program sets out to solve. */
export interface Task {
  readonly problem: string;
  /** The groups of the problem's tests that it does not take on. */
  readonly skippedGroups?: readonly string[];
}

/**
 * One task for each problem that a file's name fits. The assignment's name may be one word of
 * several, as in `peg_v2.py`, and in any letter case.
 */
export function tasksOfProgram(fileName: string): Task[] {
  const words = fileName
    .toLowerCase()
    .replace(/\.\w*$/, '')
    .split(/[^a-z]+/);
  return catalog.flatMap(({ id, programs }) => {
    const program = programs.find(({ name }) => words.includes(name.toLowerCase()));
    return program ? [{ problem: id, skippedGroups: program.skippedGroups }] : [];
  });
}

/** Undefined if the name fits no problem, or several, as `tanoi_3peg.py` does. */
export function taskOfProgram(fileName: string): Task | undefined {
  const tasks = tasksOfProgram(fileName);
  return tasks.length === 1 ? tasks[0] : undefined;
}

/** For a program whose problem the user has named. */
export function taskFor(fileName: string, problem: string): Task {
  return (
    tasksOfProgram(fileName).find((task) => task.problem === problem) ?? {
      problem,
    }
  );
}

/** "UN Laptops, easy data only". */
export function titleOf(
  { title }: { title: string },
  { skippedGroups }: Pick<Task, 'skippedGroups'>,
): string {
  return title + (skippedGroups ? ', easy data only' : '');
}

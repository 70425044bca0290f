// What each task is worth. This file loads no solver, so the editor's own bundle may use it.
import { listed, quoted } from '../base/text/words';
import { UserError } from '../base/user-error';
import { catalog } from '../problems/catalog';
import type { Task } from '../problems/tasks';

/** The handout gives 2 and 3. How the 3 are split between the data sets is a guess. */
export const DEFAULT_SCHEME = 'peg=2,laptopsE=2,laptopsH=1';

export interface NamedTask extends Task {
  /** The assignment's name for the program, such as `laptopsE`. */
  readonly name: string;
}

export interface MarkedTask extends NamedTask {
  readonly marks: number;
}

export type Scheme = readonly MarkedTask[];

export const ALL_TASKS: readonly NamedTask[] = catalog.flatMap(({ id, programs }) =>
  programs.map(({ name, easyOnly = false }) => ({ name, problem: id, easyOnly })),
);

export function readScheme(text: string): Scheme {
  const scheme: MarkedTask[] = [];
  for (const item of text.split(',')) {
    const [, name, marks] = /^\s*(\w+)\s*=\s*(\d{1,4}(?:\.\d{1,2})?)\s*$/.exec(item) ?? [];
    if (!name) throw new UserError(`${quoted(item)} is not like the items of ${DEFAULT_SCHEME}.`);
    const task = ALL_TASKS.find((each) => each.name.toLowerCase() === name.toLowerCase());
    if (!task) {
      const names = ALL_TASKS.map((each) => each.name);
      throw new UserError(
        `There is no task ${quoted(name)}. The tasks are ${listed(names, 'and')}.`,
      );
    }
    if (scheme.some((each) => each.name === task.name))
      throw new UserError(`${task.name} is given marks twice.`);
    scheme.push({ ...task, marks: Number(marks) });
  }
  return scheme;
}

/** Marks have at most two decimals, and so has their sum. */
export function totalOf(parts: readonly { readonly marks: number }[]): number {
  return Math.round(parts.reduce((sum, { marks }) => sum + marks, 0) * 100) / 100;
}

import type { Entry } from './examiner';
import { type Judgement, restrictedTo } from './judgement';
import type { Note } from './note';
import { type MarkedTask, totalOf } from './scheme';
import type { Student } from './submissions/owners';
import type { TaskTests } from './task-tests';

export const NOT_MARKED = 'not marked';

export interface TaskResult {
  readonly task: MarkedTask;
  /** As the student knows it; undefined if none was found. */
  readonly file?: string;
  readonly judgement?: Judgement;
  /** The task that has the same program and more tests, and whose judgement has the reasons. */
  readonly judgedWith?: MarkedTask;
  readonly trouble?: string;
  /** Undefined if it was not marked, which is not a zero. */
  readonly marks?: number;
}

export interface StudentResult {
  readonly student: Student;
  readonly tasks: readonly TaskResult[];
  /** Undefined unless every task was marked. */
  readonly total?: number;
  /** On this student's files. */
  readonly notes: readonly Note[];
}

export function taskResultOf({ task, tests }: TaskTests, file?: string, entry?: Entry): TaskResult {
  if (!entry) return { task, marks: 0 };
  const judgedWith = task.easyOnly && !entry.tests.task.easyOnly ? entry.tests.task : undefined;
  const names = tests.map(({ name }) => name);
  const judgement =
    judgedWith && entry.judgement ? restrictedTo(names, entry.judgement) : entry.judgement;
  const marks = judgement && (judgement.verdict === 'accepted' ? task.marks : 0);
  return { task, file, judgement, judgedWith, trouble: entry.trouble, marks };
}

export function totalOfTasks(tasks: readonly TaskResult[]): number | undefined {
  const marked = tasks.flatMap(({ marks }) => (marks === undefined ? [] : [{ marks }]));
  return marked.length === tasks.length ? totalOf(marked) : undefined;
}

/** In rising order, of the students whose every task was marked. */
export function totalsOf(results: readonly StudentResult[]): number[] {
  return results.flatMap(({ total }) => total ?? []).sort((a, b) => a - b);
}

export function meanOf(totals: readonly number[]): number | undefined {
  if (totals.length === 0) return undefined;
  return Number((totals.reduce((sum, total) => sum + total) / totals.length).toFixed(2));
}

/** For each reason, how many tasks it kept from being marked. */
export function unmarkedIn(results: readonly StudentResult[]): { reason: string; tasks: number }[] {
  const counts = new Map<string, number>();
  for (const { marks, trouble = '' } of results.flatMap(({ tasks }) => tasks))
    if (marks === undefined) counts.set(trouble, (counts.get(trouble) ?? 0) + 1);
  return [...counts].map(([reason, tasks]) => ({ reason, tasks }));
}

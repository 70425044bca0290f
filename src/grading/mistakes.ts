// What the class got wrong: its failures grouped by cause, and the programs that the tests let through.
import { type Counterexample, isFailure, type Report } from '../judge/results';
import type { StudentResult } from './marks';
import type { Student } from './submissions/owners';
import type { Task } from './tasks';

export interface Mistake {
  readonly task: Task;
  readonly title: string;
  /** Each counts once, even with the mistake in two tasks. */
  readonly students: readonly Student[];
  /** The one with the smallest counterexample. */
  readonly shown: Report;
}

/** A program that passed all of a task's tests, but fails on another input. */
export interface PassedButWrong {
  readonly student: Student;
  readonly task: Task;
  readonly counterexample: Counterexample;
}

const TITLES: Partial<Record<Report['verdict'], string>> = {
  'compile error': 'Does not compile',
  'wrong layout': 'Right values in the wrong layout',
  'time limit': 'Runs out of time',
  'memory limit': 'Runs out of memory',
  'output limit': 'Prints too much',
};

/** The commonest first. */
export function mistakesOf(results: readonly StudentResult[]): Mistake[] {
  const groups = new Map<string, Omit<Mistake, 'students'> & { students: Set<Student> }>();
  for (const { student, tasks } of results) {
    for (const { task, report, explainedUnder } of tasks) {
      if (!report || explainedUnder || report.verdict === 'accepted') continue;
      const { title, likeness } = kindOf(report, task);
      const key = JSON.stringify([task.problemId, likeness]);
      const { students = new Set<Student>(), shown = report } = groups.get(key) ?? {};
      students.add(student);
      groups.set(key, {
        task,
        title,
        students,
        shown: sizeOf(report) < sizeOf(shown) ? report : shown,
      });
    }
  }
  const isDiagnosed = ({ shown }: Mistake): number =>
    Number(Boolean(shown.counterexample?.diagnosis));
  return [...groups.values()]
    .map((group) => ({ ...group, students: [...group.students] }))
    .sort((a, b) => b.students.length - a.students.length || isDiagnosed(b) - isDiagnosed(a));
}

/** Programs with equal `likeness` fail in the same way. */
function kindOf(
  { verdict, tests, counterexample }: Report,
  task: Task,
): { title: string; likeness: string[] } {
  const diagnosis = counterexample?.diagnosis;
  if (diagnosis) return { title: diagnosis.title, likeness: [diagnosis.id, diagnosis.title] };
  const title = TITLES[verdict];
  if (title) return { title, likeness: [verdict] };

  const failures = tests.filter(isFailure);
  const [first] = failures;
  if (verdict === 'runtime error') {
    const crash = counterexample?.result.verdict === verdict ? counterexample.result : first;
    const fault = ('fault' in crash && crash.fault) || '';
    const cause = /\w+(Error|Exception)$/.exec(fault)?.[0] ?? fault.trim();
    return { title: cause ? `Crashes with ${cause}` : 'Crashes', likeness: [verdict, cause] };
  }
  // One group only, so that a program for the easy data is like its twin for the hard data.
  const wrong = failures.filter(({ group }) => !task.isSeeded || group === first.group);
  // The title goes on a projector, and a test's name can give its trick away.
  const isPrivate = task.tests.some(({ name, isPrivate }) => isPrivate && name === first.name);
  return {
    title: `Wrong answers, first on ${isPrivate ? 'a private test' : first.name}`,
    likeness: wrong.flatMap((test) => [test.name, test.message]),
  };
}

function sizeOf({ counterexample }: Report): number {
  return !counterexample || counterexample.isWithheld ? Infinity : counterexample.input.length;
}

export function passedButWrongIn(results: readonly StudentResult[]): PassedButWrong[] {
  return results.flatMap(({ student, tasks }) =>
    tasks.flatMap(({ task, report, explainedUnder }) => {
      const counterexample =
        report?.verdict === 'accepted' && !explainedUnder && report.counterexample;
      return counterexample ? [{ student, task, counterexample }] : [];
    }),
  );
}

// What the class got wrong: its failures grouped by cause, and the programs that the tests let through.
import { quoted, shortened } from '../base/text/words';
import { type Counterexample, isFailure, type Report } from '../judge/results';
import type { StudentResult } from './marks';
import type { Student } from './submissions/owners';
import type { Answer } from './submissions/programs';
import type { Task } from './tasks';

export interface Mistake {
  readonly task: Task;
  readonly title: string;
  /** Each counts once, even with the mistake in two tasks. */
  readonly students: readonly Student[];
  /** The one with the smallest counterexample. */
  readonly shown: Report;
  readonly answer: Answer;
}

/** A program that passed all of a task's tests, but fails on another input. */
export interface PassedButWrong {
  readonly student: Student;
  readonly task: Task;
  readonly counterexample: Counterexample;
}

const TITLES: Partial<Record<Report['verdict'], string>> = {
  'compile error': 'Does not compile',
  'time limit': 'Runs out of time',
  'memory limit': 'Runs out of memory',
  'output limit': 'Prints too much',
};

/** The commonest first. */
export function mistakesOf(results: readonly StudentResult[]): Mistake[] {
  const groups = new Map<string, Omit<Mistake, 'students'> & { students: Set<Student> }>();
  for (const { student, tasks } of results) {
    for (const { task, report, answer, explainedUnder } of tasks) {
      if (!report || !answer || explainedUnder || report.verdict === 'accepted') continue;
      const { title, likeness } = kindOf(report, task);
      const key = JSON.stringify([task.problemId, likeness]);
      const known = groups.get(key);
      const students = (known?.students ?? new Set<Student>()).add(student);
      if (!known || rankOf(report) < rankOf(known.shown))
        groups.set(key, { task, title, students, shown: report, answer });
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
  // Group by the diagnosis if it determines the wrong answers, as a misread rule or a known wrong
  // program does. Most do not.
  if (
    diagnosis &&
    (!verdict.startsWith('wrong') || diagnosis.rule || diagnosis.id === 'known-wrong')
  )
    return {
      title: diagnosis.id === 'known-wrong' ? shortened(diagnosis.message, 100) : diagnosis.title,
      likeness: [diagnosis.id, diagnosis.title],
    };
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
  return {
    title: diagnosis?.title ?? answersInBrief(counterexample),
    likeness: wrong.flatMap((test) => [
      test.name,
      ('outputHash' in test && test.outputHash) || test.message,
    ]),
  };
}

/** It goes on a projector, so it gives away nothing of a private test. */
function answersInBrief(example: Counterexample | undefined): string {
  if (!example || example.isWithheld) return 'Wrong answers on private tests';
  const { verdict, actualOutput, expectedOutput } = example.result;
  if (verdict === 'wrong layout') return 'Right values in the wrong layout';
  const [input, got, wanted] = [example.input, actualOutput, expectedOutput].map((text) =>
    quoted(text.trim().replace(/\s+/g, ' ')),
  );
  return `On ${input}, prints ${actualOutput ? got : 'nothing'} for ${wanted}`;
}

/** The least is the best to show: one with a reason, and then with a small input. */
function rankOf({ counterexample }: Report): number {
  if (!counterexample) return Infinity;
  const size = counterexample.isWithheld ? 1e9 : counterexample.input.length;
  return size + (counterexample.diagnosis ? 0 : 1e8);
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

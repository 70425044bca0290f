// The class's failures, grouped by what went wrong.
import { type Example, isFailure, type Judgement } from './judgement';
import type { StudentResult } from './results';
import type { Student } from './submissions/owners';

export interface Mistake {
  readonly problem: string;
  readonly title: string;
  /** Each counts once, even with the mistake in two tasks. */
  readonly students: readonly Student[];
  /** The one with the smallest counterexample. */
  readonly shown: Judgement;
}

const TITLES: Record<string, string | undefined> = {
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
    for (const { task, judgement, judgedWith } of tasks) {
      if (!judgement || judgedWith || judgement.verdict === 'accepted') continue;
      const { problem } = task;
      const { title, likeness } = kindOf(judgement);
      const key = JSON.stringify([problem, likeness]);
      const { students = new Set<Student>(), shown = judgement } = groups.get(key) ?? {};
      const isSmaller = sizeOf(judgement.example) < sizeOf(shown.example);
      students.add(student);
      groups.set(key, { problem, title, students, shown: isSmaller ? judgement : shown });
    }
  }
  const isDiagnosed = ({ shown }: Mistake): number => Number(Boolean(shown.example?.diagnosis));
  return [...groups.values()]
    .map((group) => ({ ...group, students: [...group.students] }))
    .sort((a, b) => b.students.length - a.students.length || isDiagnosed(b) - isDiagnosed(a));
}

/** Programs with equal `likeness` fail in the same way. */
function kindOf({ verdict, tests, example }: Judgement): { title: string; likeness: string[] } {
  const diagnosis = example?.diagnosis;
  if (diagnosis) return { title: diagnosis.title, likeness: [diagnosis.id] };
  const title = TITLES[verdict];
  if (title) return { title, likeness: [verdict] };

  const failures = tests.filter(isFailure);
  const [{ name, fault = '', group }] = failures;
  if (verdict === 'runtime error') {
    const cause = /\w+(Error|Exception)$/.exec(fault)?.[0] ?? fault.trim();
    return { title: `Crashes with ${cause}`, likeness: [verdict, cause] };
  }
  // One group only, so that a program for the easy data is like its twin for the hard data.
  const wrong = failures.filter((test) => test.group === group);
  return {
    title: `Wrong answers, first on ${name}`,
    likeness: wrong.flatMap((test) => [test.name, test.message]),
  };
}

function sizeOf(example: Example | undefined): number {
  return example?.input.length ?? Infinity;
}

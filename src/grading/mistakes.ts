// What the class got wrong: its failures grouped by cause, and the programs that the tests let through.
import { type Counterexample, isFailure, type Report } from '../judge/results';
import type { StudentResult } from './marks';
import type { Student } from './submissions/owners';
import type { Task } from './tasks';

/** Of the counterexamples for one task, this many of the smallest are tried on other programs. */
const MAX_CANDIDATE_TESTS = 20;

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

export interface SuggestedTest {
  readonly task: Task;
  readonly input: string;
  /** Absent where the assignment has no reference. */
  readonly answer?: Uint8Array;
  /** How many different programs it catches. */
  readonly catches: number;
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

/** The counterexamples that are worth trying on other programs. */
export function smallestInputs(examples: readonly Counterexample[]): string[] {
  const inputs = examples
    .filter(({ isWithheld, isLarge }) => !isWithheld && !isLarge)
    .map(({ input }) => input);
  return [...new Set(inputs)].sort(bySize).slice(0, MAX_CANDIDATE_TESTS);
}

function bySize(a: string, b: string): number {
  return a.length - b.length || (a < b ? -1 : 1);
}

/** `failing` has, for each program that passed but is wrong, the inputs that it fails on. */
export async function suggestedTests(
  task: Task,
  failing: readonly string[][],
  signal: AbortSignal,
): Promise<SuggestedTest[]> {
  // The order in which the programs finished must not change the choice.
  const sorted = failing
    .map((each) => [...new Set(each)].sort(bySize))
    .sort((a, b) => bySize(a.join(), b.join()));
  const tests: SuggestedTest[] = [];
  for (const input of fewestCatching(sorted).sort(bySize)) {
    const answer = await task.problem.answer?.(input, signal);
    const catches = failing.filter((each) => each.includes(input)).length;
    tests.push({
      task,
      input,
      catches,
      answer: answer && Buffer.concat(Array.from(answer, (chunk) => Buffer.from(chunk))),
    });
  }
  return tests;
}

/**
 * The fewest inputs that catch every program, given the inputs that each program fails on. It tries
 * every way to catch the hardest program, with one more input allowed each time, so the answer is exact
 * unless that takes too many steps. Then it takes the input that catches most, again and again.
 */
export function fewestCatching(failing: readonly (readonly string[])[]): string[] {
  let steps = 200_000;
  const search = (open: readonly (readonly string[])[], most: number): string[] | undefined => {
    if (open.length === 0) return [];
    if (most === 0 || steps-- <= 0) return undefined;
    const hardest = open.reduce((a, b) => (b.length < a.length ? b : a));
    for (const input of hardest) {
      const rest = search(
        open.filter((inputs) => !inputs.includes(input)),
        most - 1,
      );
      if (rest) return [input, ...rest];
    }
    return undefined;
  };
  let open = failing.filter((inputs) => inputs.length > 0);
  for (let most = 0; steps > 0; most++) {
    const found = search(open, most);
    if (found) return found;
  }
  const chosen: string[] = [];
  while (open.length > 0) {
    const catches = (input: string): number =>
      open.filter((inputs) => inputs.includes(input)).length;
    const best = [...new Set(open.flat())].reduce((a, b) => (catches(b) > catches(a) ? b : a));
    chosen.push(best);
    open = open.filter((inputs) => !inputs.includes(best));
  }
  return chosen;
}

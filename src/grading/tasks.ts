// The tasks of a marking run: each with its problem, its worth and its tests.
import { randomInt } from 'node:crypto';
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { LARGEST_SEED } from '../base/random';
import { counted, listed, quoted } from '../base/text/words';
import { UserError } from '../base/user-error';
import type { Limits } from '../judge/limits';
import type { JudgeProblem, Test } from '../judge/problem';
import type { Runner } from '../judge/run/runner';
import { limitsFor } from '../judge/session';
import { testsInFolder } from '../judge/tests';
import { type Note, readMarks, type Settings } from './request';
import { hashOf } from './results-folder';
import { type Scheme, schemeError, type TaskRule } from './scheme';
import { keyOf, type TaskName } from './submissions/names';

const MAX_TESTS_NAMED = 12;
/** How long to search for a failing input, where the tests are the tutor's own and the problem does not say. */
const SEARCH_SECONDS = 2;

/** The problems that a host offers. Marking knows none by itself. */
export interface ProblemLibrary {
  /** The tasks that need no folder. */
  readonly tasks: readonly (TaskName & { readonly title: string })[];
  /** As `--marks` takes them, for when the tutor names no task. */
  readonly defaultMarks: string;
  open(problemId: string): JudgeProblem;
  /** An assignment on disk, whose own programs the runner runs. */
  openFolder(folder: string, runner: Runner, signal: AbortSignal): Promise<JudgeProblem>;
}

export interface KeyedTest extends Test {
  /** Changes with the test's content, but not with its name. */
  readonly key: string;
}

export interface Task extends TaskName {
  readonly title: string;
  readonly problem: JudgeProblem;
  readonly rule: TaskRule;
  readonly marks: number;
  readonly tests: readonly KeyedTest[];
  /** The problem's samples, by which a program with no telling name is recognised. */
  readonly samples: readonly KeyedTest[];
  /** Those that the tutor gave, and with the problem's and the defaults filled in. */
  readonly ownLimits: Partial<Limits>;
  readonly limits: Limits;
  /** For a program that passes. It is 0 for a built-in suite, which generated inputs add little to. */
  readonly searchSeconds: number;
  readonly searchFingerprint?: string;
  readonly isSeeded: boolean;
}

/** None of the small seeds that a student might try. */
export function secretSeed(): number {
  return randomInt(1_000_000, LARGEST_SEED);
}

export function taskNameOf(folder: string): string {
  return path.basename(folder).replace(/\.zip$/i, '');
}

/** Joins what the scheme, `--marks` and `--problem` say. */
export function rulesOf(
  { marks, problems = [] }: Settings,
  scheme: Scheme,
  defaultMarks: string,
): TaskRule[] {
  const text = marks ?? (problems.length > 0 ? undefined : defaultMarks);
  const rules: TaskRule[] = [...scheme.tasks];
  if (rules.length === 0 && text !== undefined)
    for (const rule of readMarks(text)) rules.push({ ...rule, scoring: 'all' });
  for (const problem of problems) {
    const name = taskNameOf(problem);
    const at = rules.findIndex(
      (rule) => rule.problem === problem || (!rule.problem && keyOf(rule.name) === keyOf(name)),
    );
    if (at < 0) rules.push({ name, problem, scoring: 'all' });
    else if (!rules[at].problem) rules[at] = { ...rules[at], name, problem };
  }
  for (const [at, rule] of rules.entries()) {
    if (rules.slice(0, at).some(({ name }) => keyOf(name) === keyOf(rule.name)))
      throw schemeError(rule, `${rule.name} is given marks twice.`);
  }
  return rules;
}

/** Every test is read here, so that one that cannot run is refused, and not skipped for each student. */
export async function prepareTasks(
  rules: readonly TaskRule[],
  settings: Settings & { readonly seed?: number },
  library: ProblemLibrary,
  runner: Runner,
  signal: AbortSignal,
): Promise<{ tasks: Task[]; notes: Note[] }> {
  const { seconds, outputMiB, memoryMiB } = settings;
  const ownLimits = { seconds, outputMiB, memoryMiB };
  const notes: Note[] = [];
  const ignored: { file: string; reason: string }[] = [];
  const used = new Set<string>();
  type Prepared = Pick<Task, 'problem' | 'tests' | 'samples' | 'searchSeconds' | 'isSeeded'>;

  async function keyed(tests: readonly Test[]): Promise<KeyedTest[]> {
    const all: KeyedTest[] = [];
    for (const test of tests) {
      const { input, answer, checkerArgs, warning } = await test.load(signal).catch((error) => {
        throw error instanceof UserError ? new UserError(`${test.name}: ${error.message}`) : error;
      });
      if (warning) notes.push({ message: warning.message });
      const facts = [hashOf(input), answer && hashOf(answer), checkerArgs, test.slownessOnlyWarns];
      all.push({ ...test, key: hashOf(JSON.stringify(facts)).slice(0, 32) });
    }
    return all;
  }

  async function prepare(problem: JudgeProblem, isFolder: boolean): Promise<Prepared> {
    const own = isFolder ? undefined : settings.tests;
    let tests = problem.tests(settings.seed);
    const publicTests = tests.filter(({ isPrivate }) => !isPrivate);
    // A built-in suite starts with its one sample, and is public throughout.
    const samples = (publicTests.length > 0 ? publicTests : tests).slice(0, isFolder ? 3 : 1);
    if (own !== undefined) {
      const found = await testsInFolder(problem, own, limitsFor(problem, ownLimits), signal).catch(
        (error) => {
          if (!(error instanceof UserError)) throw error;
          const advice = `Each problem that carries marks needs tests; those of ${problem.id} may go in ${path.join(own, problem.id)}.`;
          throw new UserError(`${error.message}\n${advice}`);
        },
      );
      tests = found.tests;
      ignored.push(...found.ignored);
      for (const { name } of tests) used.add(name);
    }
    const isSeeded = !isFolder && own === undefined;
    const searchSeconds = settings.searchSeconds ?? (isSeeded ? 0 : SEARCH_SECONDS);
    return {
      problem,
      tests: await keyed(tests),
      samples: await keyed(samples),
      searchSeconds,
      isSeeded,
    };
  }

  const byProblem = new Map<string, Prepared>();
  const tasks: Task[] = [];
  for (const rule of rules) {
    const { problem: folder } = rule;
    const builtIn = library.tasks.find(({ name }) => keyOf(name) === keyOf(rule.name));
    const named = folder ? { name: rule.name, problemId: rule.name, easyOnly: false } : builtIn;
    if (!named) {
      const names = [...library.tasks, ...rules.filter(({ problem }) => problem)].map(
        ({ name }) => name,
      );
      throw schemeError(
        rule,
        `There is no task ${quoted(rule.name)}. The tasks are ${listed(names, 'and', 20)}.`,
      );
    }
    const id = folder ?? named.problemId;
    const prepared =
      byProblem.get(id) ??
      (await prepare(
        folder
          ? withoutGuesses(await library.openFolder(folder, runner, signal))
          : withoutGuesses(library.open(id)),
        Boolean(folder),
      ));
    byProblem.set(id, prepared);
    const { problem } = prepared;
    const task: Task = {
      ...{ title: problem.title, ...named, ...prepared, rule, ownLimits },
      searchFingerprint: problem.searchFingerprint,
      marks: rule.marks ?? 1,
      limits: limitsFor(problem, ownLimits),
      tests: prepared.tests.filter(({ group }) => !named.easyOnly || group !== 'hard'),
    };
    refuseIfUnmarkable(task);
    if (problem.isGuessed)
      notes.push({
        message: `The format of ${task.name} still has guesses in it, so no generated input was tried. Correct its input.ctd.`,
      });
    if (folder && !task.tests.some(({ isPrivate }) => isPrivate))
      notes.push({
        message: `${task.name} has only samples, so a program that prints their answers gets full marks. Add private tests.`,
      });
    notes.push(...uncountedTestsOf(task));
    tasks.push(task);
  }

  if (settings.tests !== undefined) {
    if (used.size === 0)
      throw new UserError(
        "--tests is for the built-in problems. Put an assignment's tests in its own folder.",
      );
    notes.push(...(await unusedTestsIn(settings.tests, tasks, ignored, used)));
  }
  return { tasks, notes };
}

/** Under a format that is only guessed, a generated or shrunk input may be illegal, so it must accuse nobody. */
function withoutGuesses(problem: JudgeProblem): JudgeProblem {
  if (!problem.isGuessed) return problem;
  const unused: (keyof JudgeProblem)[] = [
    'generate',
    'shrinkCandidates',
    'cases',
    'hypotheses',
    'searchSeconds',
  ];
  return Object.create(
    problem,
    Object.fromEntries(unused.map((key) => [key, { value: undefined }])),
  );
}

/** A group's name may leave out the folders above it, and covers those below it. */
export function isInGroup(group: string, name: string): boolean {
  return `/${group}/`.includes(`/${name}/`);
}

function refuseIfUnmarkable({ name, rule, tests, problem }: Task): void {
  if (tests.length === 0 && rule.problem)
    throw schemeError(rule, `${rule.problem} has no tests. Save each as NAME.in, with NAME.ans.`);
  if (tests.length === 0)
    throw schemeError(rule, `The tests are all hard data, so ${name} has none.`);
  if (rule.scoring === 'package' && !problem.score)
    throw schemeError(
      rule,
      `${name} is not a scored package. Use "scoring: share", or give its groups marks.`,
    );
  const groups = [...new Set(tests.map(({ group }) => group))];
  for (const wanted of Object.keys(rule.groups ?? {})) {
    if (!groups.some((group) => isInGroup(group, wanted)))
      throw schemeError(
        rule,
        `${name} has no group of tests ${quoted(wanted)}. It has ${listed(groups, 'and', 20)}.`,
      );
  }
}

function uncountedTestsOf({ name, tests, rule: { groups, where } }: Task): Note[] {
  const marked = Object.keys(groups ?? {});
  const left = tests.filter(({ group }) => !marked.some((wanted) => isInGroup(group, wanted)));
  if (!groups || left.length === 0) return [];
  const names = listed(
    left.map((test) => test.name),
    'or',
    MAX_TESTS_NAMED,
  );
  const message = `${name} gives no marks for ${names}, as its groups leave out ${listed([...new Set(left.map(({ group }) => group))], 'and')}.`;
  // Samples are usually left out on purpose.
  return [{ file: where, message, isRoutine: left.every(({ group }) => group === 'sample') }];
}

/** The files among the tutor's tests that count for no task. */
async function unusedTestsIn(
  folder: string,
  tasks: readonly Task[],
  ignored: readonly { file: string; reason: string }[],
  used: ReadonlySet<string>,
): Promise<Note[]> {
  const reasons = new Map(ignored.map(({ file, reason }) => [path.resolve(file), reason]));
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  const ownFolders = tasks.map(({ problemId }) => path.resolve(folder, problemId));
  return entries.flatMap((entry) => {
    const file = path.resolve(entry.parentPath, entry.name);
    const shown = path.relative(folder, file);
    const isRead = [path.resolve(folder), ...ownFolders].includes(path.dirname(file));
    if (
      entry.isDirectory() ||
      /(^|[/\\])\.|\.(out|ans)$/i.test(shown) ||
      (isRead && used.has(entry.name))
    )
      return [];
    const reason = reasons.get(file) ?? 'It is not in the folder of a problem that carries marks.';
    return [{ file: shown, message: `Not used as a test. ${reason}` }];
  });
}

/** Says which tests count for a task, as "peg (2 marks): 10 built-in tests". */
export function testsInWords({ name, marks, tests, isSeeded }: Task): string {
  const names = listed(
    tests.map((test) => test.name),
    'and',
    MAX_TESTS_NAMED,
  );
  const which = isSeeded
    ? counted(tests.length, 'built-in test')
    : `${counted(tests.length, 'test')}, ${names}`;
  return `${name} (${counted(marks, 'mark')}): ${which}`;
}

/** "10 s for each". */
export function timeLimitInWords({ problem, limits, ownLimits }: Task): string {
  const isMeasured = problem.measureTimeLimit && ownLimits.seconds === undefined;
  return isMeasured
    ? "a time limit set by the assignment's own solutions"
    : `${limits.seconds} s for each`;
}

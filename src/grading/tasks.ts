// The tasks of a marking run: each with its problem, its worth and its tests.
import { randomInt } from 'node:crypto';
import path from 'node:path';
import { compact, uniq } from 'es-toolkit';
import { hashOf } from '../base/node/hash';
import { LARGEST_SEED } from '../base/random';
import { counted, listed, quoted } from '../base/text/words';
import { type Limits, limitsFor } from '../judge/limits';
import type { JudgeProblem, Test } from '../judge/problem';
import type { Runner } from '../judge/run/runner';
import { type MarkingOptions, type Note, readMarks } from './request';
import { type Scheme, schemeError, type TaskRule } from './scheme';
import { keyOf, type TaskName } from './submissions/names';
import { type Suite, suiteOf, TutorsTests } from './suite';

const MAX_SAMPLES = 3;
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
  /** An assignment on disk, whose own programs the runner runs. No test is taken from the `skipped` folders. */
  openFolder(folder: string, runner: Runner, skipped: readonly string[]): Promise<JudgeProblem>;
}

/** A part of an assignment that carries marks. */
export interface Task extends TaskName, Suite {
  readonly title: string;
  readonly rule: TaskRule;
  readonly marks: number;
  /** Those that the tutor gave. */
  readonly ownLimits: Partial<Limits>;
  /** The same, with the problem's and the defaults filled in. */
  readonly limits: Limits;
  /** Present if the time limit is measured. It changes with the programs and tests that it is measured by. */
  readonly timingFingerprint?: string;
  /** For a program that passes. It is 0 for a seeded suite, which generated inputs add little to. */
  readonly searchSeconds: number;
  readonly searchFingerprint?: string;
  /** Its tests are made from the secret seed. */
  readonly isSeeded: boolean;
}

export interface TaskOptions extends MarkingOptions {
  readonly seed?: number;
  readonly revealsTests?: boolean;
  /** A seeded test that the students cannot make is then private. */
  readonly hidesSeededTests?: boolean;
  /** The folders that the class was read from. */
  readonly handIns?: readonly string[];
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
  { marks, problems = [] }: MarkingOptions,
  scheme: Scheme,
  defaultMarks: string,
): TaskRule[] {
  const text = marks ?? (problems.length > 0 ? undefined : defaultMarks);
  const rules: TaskRule[] = [...scheme.tasks];
  if (rules.length === 0 && text !== undefined) rules.push(...readMarks(text));
  for (const problem of problems) {
    const name = taskNameOf(problem);
    const at = rules.findIndex(
      (rule) => rule.problem === problem || (!rule.problem && keyOf(rule.name) === keyOf(name)),
    );
    if (at < 0) rules.push({ name, problem });
    else if (!rules[at].problem) rules[at] = { ...rules[at], name, problem };
  }
  for (const [at, rule] of rules.entries()) {
    if (rules.slice(0, at).some(({ name }) => keyOf(name) === keyOf(rule.name)))
      throw schemeError(rule, `${rule.name} is given marks twice.`);
  }
  return rules;
}

export async function prepareTasks(
  rules: readonly TaskRule[],
  options: TaskOptions,
  library: ProblemLibrary,
  runner: Runner,
  signal: AbortSignal,
): Promise<{ tasks: Task[]; notes: Note[] }> {
  const { seconds, outputMiB, memoryMiB, revealsTests = false, handIns = [] } = options;
  const ownLimits = { seconds, outputMiB, memoryMiB };
  const tutorsTests = options.tests === undefined ? undefined : new TutorsTests(options.tests);

  async function openFolder(folder: string): Promise<Suite> {
    const problem = await library.openFolder(folder, runner, handIns);
    const tests = problem.tests();
    const shown = tests.filter(({ isPrivate }) => !isPrivate);
    const samples = (shown.length > 0 ? shown : tests).slice(0, MAX_SAMPLES);
    return suiteOf(problem, { tests, samples }, revealsTests, signal);
  }

  async function openNamed(id: string): Promise<Suite> {
    const problem = library.open(id);
    const own = await tutorsTests?.of(problem, limitsFor(problem, ownLimits), signal);
    const tests = own ?? (await seededTests(problem, options, signal));
    return suiteOf(problem, { tests, samples: problem.tests().slice(0, 1) }, revealsTests, signal);
  }

  const suites = new Map<string, Suite>();
  const tasks: Task[] = [];
  for (const rule of rules) {
    const named = nameOf(rule, rules, library);
    const id = rule.problem ?? named.problemId;
    const suite = suites.get(id) ?? (await (rule.problem ? openFolder(id) : openNamed(id)));
    suites.set(id, suite);
    const isSeeded = !rule.problem && !tutorsTests;
    const searchSeconds = options.searchSeconds ?? (isSeeded ? 0 : SEARCH_SECONDS);
    const task = taskOf(named, suite, { rule, ownLimits, isSeeded, searchSeconds });
    refuseIfUnmarkable(task);
    tasks.push(task);
  }
  const notes = [
    ...[...suites.values()].flatMap((suite) => suite.notes),
    ...tasks.flatMap(notesOn),
    ...((await tutorsTests?.unused()) ?? []),
  ];
  return { tasks, notes };
}

function nameOf(
  rule: TaskRule,
  rules: readonly TaskRule[],
  library: ProblemLibrary,
): TaskName & { readonly title?: string } {
  if (rule.problem) return { name: rule.name, problemId: rule.name };
  const named = library.tasks.find(({ name }) => keyOf(name) === keyOf(rule.name));
  if (named) return named;
  const names = [...library.tasks, ...rules.filter(({ problem }) => problem)].map(
    ({ name }) => name,
  );
  throw schemeError(
    rule,
    `There is no task ${quoted(rule.name)}. The tasks are ${listed(names, 'and', 20)}.`,
  );
}

async function seededTests(
  problem: JudgeProblem,
  { seed, hidesSeededTests }: TaskOptions,
  signal: AbortSignal,
): Promise<readonly Test[]> {
  if (!hidesSeededTests) return problem.tests(seed);
  const inputsOf = (tests: readonly Test[]): Promise<string[]> =>
    Promise.all(tests.map(async (test) => (await test.load(signal)).input));
  const known = await inputsOf(problem.tests());
  const secret = problem.tests(seed);
  const inputs = await inputsOf(secret);
  return secret.map((test, at) => ({
    ...test,
    isPrivate: test.isPrivate || !known.includes(inputs[at]),
  }));
}

function taskOf(
  named: TaskName & { readonly title?: string },
  suite: Suite,
  given: Pick<Task, 'rule' | 'ownLimits' | 'isSeeded' | 'searchSeconds'>,
): Task {
  const { problem, tests } = suite;
  const { searchFingerprint } = problem;
  const isMeasured = problem.measureTimeLimit && given.ownLimits.seconds === undefined;
  const timed = [searchFingerprint, ...tests.map(({ key }) => key)];
  return {
    title: problem.title,
    ...named,
    ...suite,
    ...given,
    searchFingerprint,
    timingFingerprint: isMeasured ? hashOf(timed.join()) : undefined,
    marks: given.rule.marks ?? 1,
    limits: limitsFor(problem, given.ownLimits),
    tests: tests.filter(({ group }) => !named.skippedGroups?.includes(group)),
  };
}

function notesOn(task: Task): Note[] {
  const { name, problem, tests, isSeeded } = task;
  const messages = [
    problem.isGuessed &&
      `The format of ${name} still has guesses in it, so no generated input was tried. Correct its input.ctd.`,
    !isSeeded &&
      !tests.some(({ isPrivate }) => isPrivate) &&
      `${name} has only samples, so a program that prints their answers gets full marks. Add private tests.`,
  ];
  return [...compact(messages).map((message) => ({ message })), ...uncountedTestsOf(task)];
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
  const groups = uniq(tests.map(({ group }) => group));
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
  const message = `${name} gives no marks for ${names}, as its groups leave out ${listed(uniq(left.map(({ group }) => group)), 'and')}.`;
  // Samples are usually left out on purpose.
  return [{ file: where, message, isRoutine: left.every(({ group }) => group === 'sample') }];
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
export function timeLimitInWords({ limits, timingFingerprint }: Task): string {
  return timingFingerprint
    ? "a time limit set by the assignment's own solutions"
    : `${limits.seconds} s for each`;
}

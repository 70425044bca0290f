// Opens a task's problem and reads all its tests once, so that one which cannot run is refused at the start.
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { hashOf } from '../base/node/hash';
import { UserError } from '../base/user-error';
import type { Limits } from '../judge/limits';
import { type JudgeProblem, ProblemFault, type Test, type TestCase } from '../judge/problem';
import { type FolderOfTests, testsInFolder } from '../judge/tests';
import { changed, PrivateInputs } from './privacy';
import type { Note } from './request';

export interface KeyedTest extends Test {
  /** Changes with the test's content, but not with its name. */
  readonly key: string;
  /** The length of its input and its answer. */
  readonly size: number;
}

/** A problem as marking sees it, with the tests that the marks come from. */
export interface Suite {
  readonly problem: JudgeProblem;
  readonly tests: readonly KeyedTest[];
  /** A program whose name says nothing is recognised by passing these. */
  readonly samples: readonly KeyedTest[];
  readonly privateInputs: PrivateInputs;
  readonly notes: readonly Note[];
}

export async function suiteOf(
  problem: JudgeProblem,
  given: Record<'tests' | 'samples', readonly Test[]>,
  revealsTests: boolean,
  signal: AbortSignal,
): Promise<Suite> {
  const notes: Note[] = [];
  const trusted = withoutGuesses(problem);
  const privateInputs = new PrivateInputs(trusted);
  const hasSecrets = !revealsTests && given.tests.some(({ isPrivate }) => isPrivate);
  const keyed = new Map<Test, KeyedTest>();
  for (const test of new Set([...given.samples, ...given.tests])) {
    const testCase = await test.load(signal).catch((error) => {
      throw error instanceof UserError ? new UserError(`${test.name}: ${error.message}`) : error;
    });
    if (testCase.warning) notes.push({ message: testCase.warning.message });
    if (hasSecrets) privateInputs[test.isPrivate ? 'hide' : 'publish'](testCase.input);
    keyed.set(test, keyedTest(test, testCase));
  }
  return {
    problem: await privateInputs.avoidedBy(signal),
    tests: given.tests.map((test) => keyed.get(test)!),
    samples: given.samples.map((test) => keyed.get(test)!),
    privateInputs,
    notes,
  };
}

/** A result is stored under the key, so the test refuses to load once its content is another. */
function keyedTest(test: Test, first: TestCase): KeyedTest {
  const keyOf = ({ input, answer, checkerArgs, worth }: TestCase): string => {
    const facts = [hashOf(input), answer && hashOf(answer), checkerArgs, worth, test.rules];
    return hashOf(JSON.stringify(facts)).slice(0, 32);
  };
  const key = keyOf(first);
  const size = first.input.length + (first.answer?.length ?? 0);
  return { ...test, key, size, load: loaderOf(test, (testCase) => keyOf(testCase) === key) };
}

/** It is apart from `keyedTest`, so that no closure keeps the test's text in memory. */
function loaderOf(test: Test, isSame: (testCase: TestCase) => boolean): Test['load'] {
  return async (signal) => {
    const testCase = await test.load(signal).catch(() => signal.throwIfAborted());
    if (testCase && isSame(testCase)) return testCase;
    throw new ProblemFault(`The test ${test.name} was changed or removed during the marking.`);
  };
}

/** Under a format that is only guessed, a generated or shrunk input may be illegal, so none is tried. */
function withoutGuesses(problem: JudgeProblem): JudgeProblem {
  if (problem.cannotMark)
    throw new UserError(`${problem.id} cannot be marked or exported yet. ${problem.cannotMark}`);
  if (!problem.isGuessed) return problem;
  return changed(problem, {
    generate: undefined,
    shrinkCandidates: undefined,
    cases: undefined,
    hypotheses: undefined,
    searchSeconds: undefined,
  });
}

/** The folder that `--tests` names, which may hold the tests of several problems. */
export class TutorsTests {
  private readonly found = new Map<string, FolderOfTests>();

  constructor(private readonly folder: string) {}

  async of(problem: JudgeProblem, limits: Limits, signal: AbortSignal): Promise<readonly Test[]> {
    const found = await testsInFolder(problem, this.folder, limits, signal).catch((error) => {
      if (!(error instanceof UserError)) throw error;
      const advice = `Each problem that carries marks needs tests; those of ${problem.id} may go in ${path.join(this.folder, problem.id)}.`;
      throw new UserError(`${error.message}\n${advice}`);
    });
    this.found.set(problem.id, found);
    return found.tests;
  }

  /** A note on each file that counts for no task. */
  async unused(): Promise<Note[]> {
    const { folder, found } = this;
    if (found.size === 0)
      throw new UserError(
        "--tests is for the built-in problems. Put an assignment's tests in its own folder.",
      );
    const all = [...found.values()];
    const used = new Set(all.flatMap(({ tests }) => tests.map(({ name }) => name)));
    const ignored = all.flatMap((each) => each.ignored);
    const readFolders = ['', ...found.keys()].map((inner) => path.resolve(folder, inner));
    const entries = await readdir(folder, { recursive: true, withFileTypes: true });
    return entries.flatMap((entry) => {
      const file = path.resolve(entry.parentPath, entry.name);
      const shown = path.relative(folder, file);
      const isUsed = readFolders.includes(path.dirname(file)) && used.has(entry.name);
      if (isUsed || entry.isDirectory() || /(^|[/\\])\.|\.(out|ans)$/i.test(shown)) return [];
      const reason =
        ignored.find((each) => path.resolve(each.file) === file)?.reason ??
        'It is not in the folder of a problem that carries marks.';
      return [{ file: shown, message: `Not used as a test. ${reason}` }];
    });
  }
}

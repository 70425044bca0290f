// What an exported autograder does in Gradescope's container.
import { chmodSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import * as v from 'valibot';
import { listed } from '../../base/text/words';
import { UserError } from '../../base/user-error';
import type { Report } from '../../judge/results';
import { languageOf, LANGUAGES } from '../../judge/run/languages';
import type { Runner } from '../../judge/run/runner';
import { rowOf } from '../../judge/wording';
import { Grader } from '../grader';
import type { MarkingHost } from '../mark';
import { taskResultOf } from '../marks';
import { feedbackOf, taskText } from '../pages/feedback';
import type { Override, TaskRule } from '../scheme';
import { filesIn } from '../submissions/files';
import { keyOf } from '../submissions/names';
import { place } from '../submissions/placing';
import type { Answer } from '../submissions/programs';
import { prepareTasks, type Task } from '../tasks';
import { requireToolchain } from '../toolchain-check';
import { UnprivilegedRunner } from './unprivileged-runner';

export const CONFIGURATION_FILE = 'autograder.json';
const STUDENT = { id: 'student', name: 'student' };
/** Gradescope shows the output in a page, so the text of a large input is cut. */
const MAX_OUTPUT_CHARACTERS = 50_000;

export interface Configuration {
  readonly version: 2;
  readonly rule: TaskRule;
  readonly seed: number;
  /** The names of those that the students may use. */
  readonly languages: readonly string[];
  /** Those of the assignment's own programs. */
  readonly ownLanguages: readonly string[];
  /** Those that give this task marks, or choose its file. */
  readonly overrides: readonly Override[];
  /** A package's answer may be only a hint for its checker, and no right output. */
  readonly hasHintsForAnswers: boolean;
}

/** As Gradescope's specification has it. */
interface Results {
  readonly score: number;
  readonly output: string;
  readonly tests?: readonly object[];
}

const MetadataSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ users: v.array(v.record(v.string(), v.unknown())) }),
);

/** `packages` prints those that the image lacks, and `check` makes sure that a submission could be marked. */
export type Step = 'packages' | 'check' | 'mark';

/** `root` is /autograder. */
export async function autograde(
  root: string,
  host: MarkingHost,
  step: Step,
  signal: AbortSignal,
): Promise<void> {
  const source = path.join(root, 'source');
  const configuration: Configuration = JSON.parse(
    await readFile(path.join(source, CONFIGURATION_FILE), 'utf8'),
  );
  const { rule, seed } = configuration;
  const languages = LANGUAGES.filter(({ name }) =>
    [...configuration.languages, ...configuration.ownLanguages].includes(name),
  );
  // This shuts the student's program out of the tests, the reference and the results at once.
  chmodSync(root, 0o700);
  const runner = new UnprivilegedRunner();
  // The assignment's own programs have a runner apart, whose files only root can read.
  const work = async (trusted: Runner): Promise<void> => {
    await runner.refuseIfReadable(source, signal);
    for (const language of step === 'mark' ? [] : languages) {
      await requireToolchain(runner, language, signal).catch((error) => {
        if (step === 'check') throw error;
        console.log(language.packages.join(' '));
      });
    }
    if (step === 'packages') return;
    const rules = [{ ...rule, problem: rule.problem && path.join(source, rule.problem) }];
    // A student may submit again and again, so a test from the secret seed is private here.
    const options = { seed, hidesSeededTests: true };
    const [task] = (await prepareTasks(rules, options, host.library, trusted, signal)).tasks;
    if (step === 'check') return requireOwnPrograms(task, configuration, signal);
    const grader = new Grader(runner, { isSandboxed: false }, signal);
    const results = await resultsOf(root, task, configuration, grader, host, signal);
    await writeFile(path.join(root, 'results', 'results.json'), JSON.stringify(results));
  };
  await host.withRunner(work).finally(() => runner.close());
}

/** Rejects if the checker or the reference is broken. */
async function requireOwnPrograms(
  { problem, tests: [test] }: Task,
  { hasHintsForAnswers }: Configuration,
  signal: AbortSignal,
): Promise<void> {
  const testCase = await test.load(signal);
  const given = [Buffer.from(testCase.answer ?? '')];
  // A test with no answer makes the problem try its reference.
  await problem.check({ ...testCase, answer: undefined }, given, signal);
  const reference = await problem.answer?.(testCase.input, signal);
  const { verdict, message } = await problem.check(testCase, reference ?? given, signal);
  if ((reference || !hasHintsForAnswers) && verdict !== 'accepted')
    throw new UserError(`The right answer to ${test.name} is not accepted. ${message}`);
}

async function resultsOf(
  root: string,
  task: Task,
  configuration: Configuration,
  grader: Grader,
  { library }: MarkingHost,
  signal: AbortSignal,
): Promise<Results> {
  const { languages } = configuration;
  const source = path.join(root, 'submission');
  const overrides = await overridesFor(root, configuration.overrides);
  const { files } = await filesIn(source, [], signal);
  const samples = task.samples.filter(({ isPrivate }) => !isPrivate);
  const { answers, notes } = await place(
    { student: STUDENT, handIns: [{ source, isLate: false, files }] },
    {
      marked: [task],
      known: [...library.tasks, task],
      chosen: new Map(overrides.flatMap(({ file }) => (file ? [[task.name, file]] : []))),
      identify: (answer) => grader.identify(answer, [{ ...task, samples }]),
    },
  );
  const found = answers.get(task.name);
  const answer =
    found && languages.includes(languageOf(found.source.name)!.name) ? found : undefined;
  const report = answer && (await reportOf(answer, task, grader));
  const result = taskResultOf({ task, answer, report }, overrides);
  const score = result.marks ?? 0;
  const aboutFiles = notes.flatMap(({ file, message, isRoutine }) =>
    isRoutine ? [] : `${file}: ${message}`,
  );
  if (!answer || !report) {
    const advice = `No program was found in ${listed(languages, 'or', Infinity)}. Submit one, and name it after ${task.name}.`;
    const output = [result.isOverridden ? result.basis : advice, ...aboutFiles].join('\n');
    return { score, output };
  }

  const [feedback] = feedbackOf({ student: STUDENT, tasks: [result], isLate: false, notes }).tasks;
  const width = Math.max(...task.tests.map(({ name }) => name.length));
  // Only the tutor sees this. A hidden row among the results would hide the student's total too.
  console.log(report.tests.map((test) => rowOf(test, width)).join('\n'));
  const output = taskText(feedback).slice(0, MAX_OUTPUT_CHARACTERS);
  return {
    score,
    output: [`${answer.path}: ${report.verdict}.`, ...aboutFiles].join('\n'),
    tests: [{ name: task.title, score, max_score: task.marks, visibility: 'visible', output }],
  };
}

/** Those for the students who made this submission, by ID, name or e-mail address. */
async function overridesFor(root: string, all: readonly Override[]): Promise<Override[]> {
  if (all.length === 0) return [];
  const metadata = await readFile(path.join(root, 'submission_metadata.json'), 'utf8');
  const names = v
    .parse(MetadataSchema, metadata)
    .users.flatMap(({ sid, name, email }) => [sid, name, email])
    .flatMap((each) => (each ? keyOf(String(each)) : []));
  return all.filter(({ student }) => names.includes(keyOf(student)));
}

/**
 * Without a sandbox, a program can keep one test's input and print it on the next. So everything that
 * the student will see is found before the program meets a private test.
 */
async function reportOf(answer: Answer, task: Task, grader: Grader): Promise<Report> {
  const entry = await grader.entryFor(answer, task);
  const judge = async (stage: Task, explains: (report: Report) => boolean): Promise<Report> => {
    entry.tasks.clear();
    entry.tasks.add(stage);
    await grader.grade(entry);
    const report = grader.reportOf(entry, stage, answer);
    if (!report) throw new UserError(entry.trouble ?? 'A test has no result.');
    if (explains(report)) await grader.explain(entry);
    return grader.reportOf(entry, stage, answer) ?? report;
  };
  const publicTask = { ...task, tests: task.tests.filter(({ isPrivate }) => !isPrivate) };
  const { counterexample: shown, warnings } = await judge(publicTask, () => true);
  const report = await judge(task, ({ verdict }) => verdict !== 'accepted' && !shown);
  const withheld = report.verdict === 'accepted' ? undefined : report.counterexample;
  return {
    ...report,
    warnings,
    counterexample: shown ?? (withheld && { ...withheld, isWithheld: true }),
  };
}

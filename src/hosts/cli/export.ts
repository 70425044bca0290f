import { existsSync } from 'node:fs';
import path from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { partition, uniq } from 'es-toolkit';
import { counted, listed, quoted } from '../../base/text/words';
import { UserError } from '../../base/user-error';
import { autograde, type Step } from '../../grading/export/autograder';
import compareScript from '../../grading/export/compare.py';
import { autograderZip, settingsInWords } from '../../grading/export/gradescope';
import {
  copyOfPackage,
  objectionTo,
  packageFiles,
  type PackageParts,
  partsOfFolder,
  readSolution,
  refuseIfChanged,
  SHORT_NAME,
  type Solution,
} from '../../grading/export/kattis';
import { filesToCopy, refuseUnlessEmpty, writeNewFolder } from '../../grading/export/new-folder';
import { NO_SCHEME, readScheme, type Scheme, type TaskRule } from '../../grading/scheme';
import { keyOf } from '../../grading/submissions/names';
import { prepareTasks, secretSeed, type Task, taskNameOf } from '../../grading/tasks';
import { Assignment } from '../../judge/assignment/assignment';
import type { Test } from '../../judge/problem';
import { ANY_LANGUAGE, languageOf, LANGUAGES } from '../../judge/run/languages';
import { type Runner, withRunner } from '../../judge/run/runner';
import { judge, TestSession } from '../../judge/session';
import { catalog } from '../../problems/catalog';
import { judgingOf } from '../../problems/judging-registry';
import { packagingOf } from '../../problems/package-registry';
import { markingHost } from '../marking';
import { HANDOUT_LANGUAGES } from '../tasks';
import { interruptibly } from './program';
import { seedOf } from './suite-options';
import { EXIT, print } from './terminal';
import { TestView } from './test-view';

interface ExportOptions {
  readonly format: 'kattis' | 'gradescope';
  readonly solution?: string;
  readonly seed?: number;
  readonly marks?: number;
  readonly scheme?: string;
  readonly languages?: string[];
}

/** What is being exported, and where to. */
interface Export {
  readonly task: Task;
  /** Absent for a built-in problem. */
  readonly assignment?: Assignment;
  readonly solution?: Solution;
  readonly folder: string;
  readonly signal: AbortSignal;
}

const NOTES = `
A Kattis package is in the legacy version of that format, which DOMjudge reads too.
The solution runs with your rights, and if it is not accepted, nothing is written.

Examples:
  stepwise export tanoi packages/tanoi --solution tanoi.cpp
  stepwise export week3 upload --format gradescope --marks 10`;

export function exportCommand(): Command {
  return new Command('export')
    .description('write a problem for DOMjudge, Kattis or Gradescope')
    .argument('<problem>', `${catalog.map(({ id }) => id).join(', ')}, or an assignment's folder`)
    .argument('<folder>', 'a new or empty folder')
    .addOption(
      new Option('--format <format>', 'which system it is for')
        .choices(['kattis', 'gradescope'])
        .default('kattis'),
    )
    .option('--solution <file>', 'judge your own program first; a Kattis package includes it')
    .option(
      '--seed <number>',
      "for a built-in problem's random inputs (default: a fresh one)",
      seedOf,
    )
    .option('--marks <number>', 'for Gradescope: what the task is worth (default: 1)', marksOf)
    .addOption(
      new Option(
        '--scheme <file>',
        "for Gradescope: take the task's marks and overrides from a marking scheme",
      ).conflicts('marks'),
    )
    .option(
      '--languages <name,…>',
      "for Gradescope: those that students may use (default: those of the assignment's programs)",
      languagesOf,
    )
    .addHelpText('after', NOTES)
    .action(exportProblem);
}

/** What an exported autograder runs. It is of no use anywhere else. */
export function autogradeCommand(): Command {
  return new Command('autograde')
    .argument('<root>')
    .argument('<step>')
    .action((root: string, step: Step) =>
      interruptibly((signal) => autograde(root, markingHost, step, signal)),
    );
}

function marksOf(text: string): number {
  if (/^\d{1,4}(\.\d{1,2})?$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a number of marks, such as 10 or 2.5.');
}

function languagesOf(text: string): string[] {
  return text.split(',').map((given) => {
    const word = given.trim().toLowerCase();
    const language = LANGUAGES.find(({ name, codes, extensions }) =>
      [name.toLowerCase(), ...codes, ...extensions].includes(word),
    );
    if (language) return language.name;
    throw new InvalidArgumentError(`${quoted(given)} is not ${ANY_LANGUAGE}.`);
  });
}

async function exportProblem(named: string, folder: string, options: ExportOptions): Promise<void> {
  const { format, solution: file, seed = secretSeed() } = options;
  if (format === 'kattis' && (options.marks ?? options.scheme ?? options.languages) !== undefined)
    throw new UserError('--marks, --scheme and --languages are for --format gradescope.');
  // Before the wait for a verdict.
  await refuseUnlessEmpty(folder);
  const scheme = options.scheme === undefined ? NO_SCHEME : await readScheme(options.scheme);
  const rule = ruleOf(named, scheme, options);
  if (rule.problem && path.resolve(folder).startsWith(rule.problem + path.sep))
    throw new UserError(
      `${folder} would become part of the assignment. Name a folder outside ${rule.problem}.`,
    );
  const solution = file === undefined ? undefined : await readSolution(file, rule.name);

  await interruptibly((signal) =>
    withRunner(async (runner) => {
      const { library } = markingHost;
      const { tasks } = await prepareTasks(
        [rule],
        { seed, revealsTests: true },
        library,
        runner,
        signal,
      );
      const [task] = tasks;
      const assignment = task.problem instanceof Assignment ? task.problem : undefined;
      const job = { task, assignment, solution, folder, signal };
      const tests = task.tests.filter(
        ({ rules }) => rules?.onTimeLimit !== 'warn and skip the rest',
      );
      if (solution && !(await isAccepted(solution, task, tests, runner, signal))) {
        process.exitCode = EXIT.negative;
        return;
      }
      const lines =
        format === 'gradescope'
          ? await writeAutograder(job, seed, scheme, options.languages)
          : await writePackage(job, tests);
      if (task.isSeeded)
        lines.push(`Its random tests use seed ${seed}. Keep it from the students.`);
      await print([`${lines.join('\n')}\n`]);
    }),
  );
}

function ruleOf(named: string, { tasks }: Scheme, { marks, scheme }: ExportOptions): TaskRule {
  const ids = catalog.map(({ id }) => id);
  const problem = ids.includes(named) ? undefined : path.resolve(named);
  if (problem && !existsSync(problem))
    throw new UserError(
      `${quoted(named)} is no folder, and the built-in problems are ${listed(ids, 'and')}.`,
    );
  const name = problem ? taskNameOf(problem) : named;
  if (scheme === undefined) return { name, problem, marks };
  const rule = tasks.find((each) => each.name === name || (problem && each.problem === problem));
  if (!rule) throw new UserError(`${scheme} has no task ${quoted(name)}.`);
  return { ...rule, problem };
}

async function isAccepted(
  solution: Solution,
  { problem }: Task,
  tests: readonly Test[],
  runner: Runner,
  signal: AbortSignal,
): Promise<boolean> {
  const options = { file: solution.file, submittedAs: solution.name };
  const view = new TestView(solution.file, problem.title, tests, { isQuiet: false });
  const job = { signal, progress: view.progress, emit: view.hear };
  const report = await judge(new TestSession(problem, options, runner, job), tests, 0).finally(() =>
    view.clearStatus(),
  );
  view.showReport(report);
  await refuseIfChanged(solution, problem.id);
  const objection = objectionTo(report);
  await print(['\n']);
  if (objection === undefined) return true;
  const name = path.basename(solution.file);
  console.error(`stepwise: No package was written. ${name} cannot be its solution: ${objection}.`);
  return false;
}

async function writeAutograder(
  { task, assignment, solution, folder, signal }: Export,
  seed: number,
  scheme: Scheme,
  wanted: readonly string[] = [],
): Promise<string[]> {
  const { rule, title, marks } = task;
  const layout = assignment?.layout;
  const namesOf = (programs: readonly ({ file: string } | undefined)[] = []): string[] =>
    uniq(programs.flatMap((each) => (each && languageOf(each.file)?.name) ?? []));
  const accepted = layout?.examples.filter(({ expected }) => expected === 'accepted') ?? [];
  const allowed = LANGUAGES.filter(({ codes }) =>
    codes.some((code) => layout?.settings.languages.includes(code)),
  );
  const choices = [wanted, allowed.map(({ name }) => name), namesOf([...accepted, solution])];
  const languages = choices.find(({ length }) => length > 0) ?? HANDOUT_LANGUAGES;
  const [overrides, unused] = partition(
    scheme.overrides.filter(({ task: name = task.name }) => keyOf(name) === keyOf(task.name)),
    (override) => override.task !== undefined && override.handedIn === undefined,
  );
  const configuration = {
    version: 2 as const,
    rule,
    seed,
    languages,
    ownLanguages: namesOf(
      layout && [...accepted, ...layout.checkers, ...layout.validators, layout.generator],
    ),
    overrides: overrides.map((override) => ({ ...override, task: task.name })),
    hasHintsForAnswers: Boolean(layout?.isPackage),
  };
  const name = 'autograder.zip';
  const content = autograderZip(configuration, __dirname, layout ? filesToCopy(layout) : []);
  await writeNewFolder(folder, [{ name, content }], signal);
  const hasDates = scheme.due !== undefined || scheme.late !== undefined;
  return [
    `Wrote an autograder for ${title} to ${path.join(folder, name)}.`,
    `It takes programs in ${listed(languages, 'and', Infinity)}. To change that, give --languages.`,
    `In Gradescope, make a Programming Assignment with ${counted(marks, 'autograder point')}, and upload it under Configure Autograder.`,
    settingsInWords(task),
    ...(hasDates
      ? ["Set the scheme's due date, late rule and extensions in Gradescope itself."]
      : []),
    ...unused.map(
      ({ where, student }) =>
        `${where}: Apply this override for ${student} in Gradescope itself, as an autograder sets no total and no time.`,
    ),
  ];
}

async function writePackage(
  { task, assignment, solution, folder, signal }: Export,
  tests: readonly Test[],
): Promise<string[]> {
  const layout = assignment?.layout;
  const added = solution
    ? [{ name: `submissions/accepted/${solution.name}`, content: solution.text }]
    : [];
  if (layout?.isPackage) {
    await writeNewFolder(folder, copyOfPackage(layout, added), signal);
  } else {
    const parts = assignment
      ? await partsOfFolder(assignment, assignment.layout, assignment.comparison, compareScript)
      : builtInParts(task, tests);
    const programs = [...parts.programs.filter(({ name }) => name !== added.at(0)?.name), ...added];
    await writeNewFolder(folder, packageFiles({ ...parts, programs }, signal), signal);
  }

  const hard = tests.filter(({ group }) => group === 'hard').length;
  const secret = tests.filter(({ isPrivate }) => isPrivate).length;
  const held = layout
    ? `${counted(tests.length - secret, 'sample')} and ${counted(secret, 'secret test')}`
    : `the sample, ${counted(tests.length - hard - 1, 'easy test')} and ${counted(hard, 'hard test')}`;
  const shortName = path.basename(path.resolve(folder));
  return [
    `Wrote ${task.title} to ${folder}, with ${held}.`,
    solution && `Its solution is ${added[0].name}.`,
    !solution &&
      !layout?.examples.some(({ expected }) => expected === 'accepted') &&
      'It has no accepted solution, which Kattis requires: give yours with --solution FILE.',
    layout && !layout.isPackage && 'Write its statement in problem_statement/problem.en.tex.',
    !SHORT_NAME.test(shortName) &&
      `Rename ${quoted(shortName)} for Kattis, which takes only a-z and 0-9 in a name.`,
  ].filter((line) => typeof line === 'string');
}

/** The tests are numbered as `generate --suite` numbers them. */
function builtInParts({ problem }: Task, tests: readonly Test[]): PackageParts {
  const { statement, source, inputValidator, outputValidator } = packagingOf(problem.id);
  const order = judgingOf(problem.id).suite.map(({ name }) => name);
  return {
    ...{ problem, statement, source },
    tests: tests.map((test) => {
      // The sample comes before the suite's own tests.
      const number = order.indexOf(test.name) + 2;
      const group = number === 1 ? 'sample' : `secret/${test.group}`;
      return { test, path: `${group}/${String(number).padStart(2, '0')}-${test.name}` };
    }),
    programs: [
      { name: 'input_validators/validate.py', content: inputValidator },
      ...(outputValidator
        ? [{ name: 'output_validators/validate/validate.py', content: outputValidator }]
        : []),
    ],
  };
}

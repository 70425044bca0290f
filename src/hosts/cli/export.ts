import { existsSync } from 'node:fs';
import path from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { counted, listed, quoted } from '../../base/text/words';
import { UserError } from '../../base/user-error';
import { autograde, autograderZip, settingsInWords } from '../../grading/export/gradescope';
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
import { refuseUnlessEmpty, writeNewFolder } from '../../grading/export/new-folder';
import { readScheme, type TaskRule } from '../../grading/scheme';
import { prepareTasks, secretSeed, type Task } from '../../grading/tasks';
import { Assignment } from '../../judge/assignment/assignment';
import type { Test } from '../../judge/problem';
import { type Runner, withRunner } from '../../judge/run/runner';
import { judge, TestSession } from '../../judge/session';
import { catalog } from '../../problems/catalog';
import { judgingOf } from '../../problems/judging-registry';
import { packagingOf } from '../../problems/package-registry';
import { markingHost } from '../marking';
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
        "for Gradescope: take the task's marks from a marking scheme",
      ).conflicts('marks'),
    )
    .addHelpText('after', NOTES)
    .action(exportProblem);
}

/** What an exported autograder runs. It is of no use anywhere else. */
export function autogradeCommand(): Command {
  return new Command('autograde')
    .argument('<root>')
    .option('--check')
    .action((root: string, { check = false }) =>
      interruptibly((signal) => autograde(root, markingHost, check, signal)),
    );
}

function marksOf(text: string): number {
  if (/^\d{1,4}(\.\d{1,2})?$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a number of marks, such as 10 or 2.5.');
}

async function exportProblem(named: string, folder: string, options: ExportOptions): Promise<void> {
  const { format, solution: file, seed = secretSeed() } = options;
  if (format === 'kattis' && (options.marks ?? options.scheme) !== undefined)
    throw new UserError('--marks and --scheme are for --format gradescope.');
  // Before the wait for a verdict.
  await refuseUnlessEmpty(folder);
  const rule = await ruleOf(named, options);
  if (rule.problem && path.resolve(folder).startsWith(rule.problem + path.sep))
    throw new UserError(
      `${folder} would become part of the assignment. Name a folder outside ${rule.problem}.`,
    );
  const solution = file === undefined ? undefined : await readSolution(file, rule.name);

  await interruptibly((signal) =>
    withRunner(async (runner) => {
      const [task] = (await prepareTasks([rule], { seed }, markingHost.library, runner, signal))
        .tasks;
      const tests = task.tests.filter(({ isDensest }) => !isDensest);
      if (solution && !(await isAccepted(solution, task, tests, runner, signal))) {
        process.exitCode = EXIT.negative;
        return;
      }
      const lines =
        format === 'gradescope'
          ? await writeAutograder(task, seed, folder, signal)
          : await writePackage(task, tests, solution, folder, signal);
      if (task.isSeeded)
        lines.push(`Its random tests use seed ${seed}. Keep it from the students.`);
      await print([`${lines.join('\n')}\n`]);
    }),
  );
}

async function ruleOf(named: string, { marks, scheme }: ExportOptions): Promise<TaskRule> {
  const ids = catalog.map(({ id }) => id);
  const problem = ids.includes(named) ? undefined : path.resolve(named);
  if (problem && !existsSync(problem))
    throw new UserError(
      `${quoted(named)} is no folder, and the built-in problems are ${listed(ids, 'and')}.`,
    );
  const name = problem ? path.basename(problem).replace(/\.zip$/i, '') : named;
  if (scheme === undefined) return { name, problem, marks, scoring: 'all' };
  const rule = (await readScheme(scheme)).tasks.find(
    (each) => each.name === name || (problem && each.problem === problem),
  );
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
  task: Task,
  seed: number,
  folder: string,
  signal: AbortSignal,
): Promise<string[]> {
  const { rule, title, marks } = task;
  const name = 'autograder.zip';
  const zip = await autograderZip({ version: 1, rule, seed }, __dirname, rule.problem);
  await writeNewFolder(folder, [{ name, content: [zip] }], signal);
  return [
    `Wrote an autograder for ${title} to ${path.join(folder, name)}.`,
    `In Gradescope, make a Programming Assignment with ${counted(marks, 'autograder point')}, and upload it under Configure Autograder.`,
    settingsInWords(task),
  ];
}

async function writePackage(
  task: Task,
  tests: readonly Test[],
  solution: Solution | undefined,
  folder: string,
  signal: AbortSignal,
): Promise<string[]> {
  const { problem } = task;
  const layout = problem instanceof Assignment ? problem.layout : undefined;
  const added = solution
    ? [{ name: `submissions/accepted/${solution.name}`, content: solution.text }]
    : [];
  if (layout?.isPackage) {
    await writeNewFolder(folder, copyOfPackage(layout, added), signal);
  } else {
    const parts = layout ? await partsOfFolder(problem, layout) : builtInParts(task, tests);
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

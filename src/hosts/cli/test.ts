import { mkdir, readdir, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { Command } from 'commander';
import { listed, unusedName } from '../../base/text/words';
import { UserError } from '../../base/user-error';
import { assignmentAround } from '../../judge/assignment/folder';
import { type CustomCommands, limitsFor } from '../../judge/limits';
import { printable } from '../../judge/printable';
import type { JudgeProblem, Test } from '../../judge/problem';
import type { Report } from '../../judge/results';
import { ANY_LANGUAGE } from '../../judge/run/languages';
import { withRunner } from '../../judge/run/runner';
import { judge, TestSession } from '../../judge/session';
import { testsFor, testsInFolder } from '../../judge/tests';
import { type Task, taskFor, tasksOfProgram, titleOf } from '../../problems/tasks';
import { openProblem } from '../problems';
import {
  interruptibly,
  namesAssignment,
  problemFor,
  type ProblemOptions,
  withProblemOptions,
} from './program';
import { limitsOf, secondsOf, type SuiteOptions, withSuiteOptions } from './suite-options';
import { EXIT, print } from './terminal';
import { jsonOf, type SavedInputs, TestView } from './test-view';

const NOTES = `
The problem comes from the assignment's folder that the program is in, or else
from the program's name, such as peg.py or laptopsE.java.
In a command, {source} is the program, {executable} a file to compile it to, and
{folder} the temporary folder that it runs in. This is not a sandbox: the program
runs with your rights.

Examples:
  stepwise test main.py --problem week3 --reference brute.py
  stepwise test peg.py
  stepwise test laptopsH.java --out failures
  stepwise test Main.cs --problem tanoi --tests inputs
  stepwise test peg.go --compile "go build -o {executable} {source}"
  stepwise test peg.py --run "pypy3 {source}"`;

export function testCommand(): Command {
  const command = withProblemOptions(new Command('test'))
    .description('judge a program, find the smallest input that breaks it, and say why')
    .argument('<program>', `a source file, in ${ANY_LANGUAGE}`);
  return withSuiteOptions(command)
    .option('--out <folder>', 'save the shrunk failing input in this folder')
    .option(
      '--search <seconds>',
      'how long to try generated inputs once the tests pass (default: 5 for an assignment, else 0)',
      secondsOf,
    )
    .option('--keep-looking', 'then try fresh random inputs, until one fails or Ctrl-C')
    .option('--json', 'print the result as one JSON object')
    .option('--compile <command>', 'how to compile the program')
    .option('--run <command>', 'how to run the program')
    .addHelpText('after', NOTES)
    .action(testProgram);
}

interface TestOptions extends CustomCommands, SuiteOptions, ProblemOptions {
  readonly out?: string;
  readonly keepLooking?: boolean;
  readonly search?: number;
  readonly json?: boolean;
}

export async function testProgram(program: string, options: TestOptions): Promise<void> {
  if (!(await stat(program)).isFile()) throw new UserError(`${program} is not a file.`);
  const task = taskOf(program, options.problem);
  namesAssignment({ ...options, problem: task.problem });
  let isAnswered = false;
  await interruptibly((signal) =>
    withRunner(async (runner) => {
      const problem = await openProblem(task.problem, runner, options);
      const limits = limitsOf(options);
      const tests =
        options.tests === undefined
          ? testsFor(problem, { ...task, ...options })
          : await ownTests(problem, options.tests, limitsFor(problem, limits), signal);
      const view = new TestView(program, titleOf(problem, task), tests, {
        isQuiet: options.json ?? false,
      });
      const printJson = async (report: Report): Promise<void> => {
        if (options.json) await print([`${JSON.stringify(jsonOf(problem.id, report))}\n`]);
      };
      const { compile, run } = options;
      const session = new TestSession(
        problem,
        { ...task, file: path.resolve(program), commands: { compile, run }, limits },
        runner,
        { signal, progress: view.progress, emit: view.hear },
      );
      const report = await judge(
        session,
        tests,
        options.keepLooking ? Infinity : options.search,
      ).catch(async (error: unknown) => {
        view.clearStatus();
        // Ctrl-C is the only way to end a search that finds nothing.
        if (view.cancelled?.tests.length === tests.length) await printJson(view.cancelled);
        throw error;
      });
      if (report.verdict === 'skipped')
        throw new UserError(
          tests.length > 0
            ? 'None of the inputs could be used.'
            : `${problem.id} has no tests, such as sample1.in with sample1.ans.`,
        );
      if (report.verdict !== 'accepted') process.exitCode = EXIT.negative;
      view.showReport(report);
      await printJson(report);
      view.showSaved(
        report,
        options.out === undefined ? {} : await saveInputs(report, options.out, problem),
      );
      const canAsk = process.stdin.isTTY && process.stdout.isTTY && !options.json;
      if (report.question && canAsk)
        isAnswered = await (
          await import('./assignment')
        ).askAbout(problem, report.question.counterexample.input);
    }),
  );
  if (isAnswered) await testProgram(program, options);
}

/** Says which of the folder's files are left out. */
async function ownTests(...request: Parameters<typeof testsInFolder>): Promise<readonly Test[]> {
  const { tests, remarks, ignored } = await testsInFolder(...request);
  const unused = ignored.map(({ file, reason }) => `${file} is not used as a test. ${reason}`);
  for (const line of [...remarks, ...unused]) process.stderr.write(printable(`${line}\n`));
  return tests;
}

function taskOf(program: string, given: string | undefined): Task {
  const named = given ?? assignmentAround(program);
  const name = path.basename(program);
  const fits = tasksOfProgram(name).map(({ problem }) => problem);
  if (named === undefined && fits.length > 1) {
    throw new UserError(
      `The name ${name} fits more than one problem. Add --problem ${listed(fits, 'or')}.`,
    );
  }
  return taskFor(name, named ?? fits.at(0) ?? problemFor(program, named).id);
}

async function saveInputs(
  { counterexample, question, warnings }: Report,
  folder: string,
  { extension }: JudgeProblem,
): Promise<SavedInputs> {
  // An earlier counterexample may have become one of the user's tests, so none is overwritten.
  const save = async (stem: string, input: string): Promise<string> => {
    await mkdir(folder, { recursive: true });
    const file = path.join(folder, unusedName(await readdir(folder), stem, extension));
    await writeFile(file, input, { flag: 'wx' });
    return file;
  };
  if (counterexample) return { counterexample: await save('counterexample', counterexample.input) };
  const warned = question ? [await save('question', question.counterexample.input)] : [];
  for (const { id, input } of warnings) if (input !== undefined) warned.push(await save(id, input));
  return { warned };
}

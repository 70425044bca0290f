import { mkdir, readdir, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { listed, unusedName } from '../../base/text/words';
import { UserError } from '../../base/user-error';
import { jsonOf } from '../../judge/json';
import type { CustomCommands } from '../../judge/options';
import type { JudgeRequest, Report } from '../../judge/report';
import { judge } from '../../judge/session';
import { Suite } from '../../judge/suite';
import { type Task, taskFor, tasksOfProgram } from '../../judge/task';
import { testsInFolder } from '../../judge/test-folder';
import { withRunner } from '../../judge/threaded-runner';
import { interruptibly, problemFor } from './program';
import { limitsOf, type SuiteOptions } from './suite-options';
import { EXIT, print, report as reportDiagnostics } from './terminal';
import { type SavedInputs, TestView } from './test-view';

interface TestOptions extends CustomCommands, SuiteOptions {
  readonly problem?: string;
  readonly out?: string;
  readonly keepLooking?: boolean;
  readonly json?: boolean;
}

export async function testProgram(program: string, options: TestOptions): Promise<void> {
  if (!(await stat(program)).isFile()) throw new UserError(`${program} is not a file.`);
  const task = taskOf(program, options.problem);
  const request: JudgeRequest = {
    ...task,
    file: path.resolve(program),
    commands: { compile: options.compile, run: options.run },
    limits: limitsOf(options),
    keepLooking: options.keepLooking,
    tests:
      options.tests === undefined
        ? new Suite(task.problem).builtIn(task, options.seed)
        : await testsInFolder(options.tests, task.problem, reportDiagnostics),
  };
  const view = new TestView(program, request, { isQuiet: options.json ?? false });
  const printJson = async (report: Report): Promise<void> => {
    if (options.json) await print([`${JSON.stringify(jsonOf(task.problem, report))}\n`]);
  };

  await interruptibly(async (signal) => {
    const job = { signal, progress: view.progress, emit: view.hear };
    const report = await withRunner((runner) => judge(request, runner, job)).catch(
      async (error: unknown) => {
        view.clearStatus();
        // Ctrl-C is the only way to end a search that finds nothing.
        const { cancelled } = view;
        if (cancelled?.tests.length === request.tests.length) await printJson(cancelled);
        throw error;
      },
    );
    if (report.verdict === 'skipped') throw new UserError('None of the inputs could be used.');
    if (report.verdict !== 'accepted') process.exitCode = EXIT.negative;
    view.showReport(report);
    await printJson(report);
    view.showSaved(
      report,
      options.out === undefined ? {} : await saveInputs(report, options.out, task),
    );
  });
}

function taskOf(program: string, named: string | undefined): Task {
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
  { counterexample, warnings }: Report,
  folder: string,
  { problem }: Task,
): Promise<SavedInputs> {
  // An earlier counterexample may have become one of the user's tests, so none is overwritten.
  const save = async (stem: string, input: string): Promise<string> => {
    await mkdir(folder, { recursive: true });
    const file = path.join(folder, unusedName(await readdir(folder), stem, problem));
    await writeFile(file, input, { flag: 'wx' });
    return file;
  };
  if (counterexample) return { counterexample: await save('counterexample', counterexample.input) };
  const warned: string[] = [];
  for (const { id, input } of warnings) if (input !== undefined) warned.push(await save(id, input));
  return { warned };
}

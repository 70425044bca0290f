import { mkdir, readdir, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { Analysis } from '../analysis/analysis';
import { decode } from '../core/text/decode';
import { suiteOf } from '../analysis/generate';
import type { Judging } from '../core/judging/judging';
import { Refusal } from '../core/refusal';
import { unusedName } from '../core/text/file-names';
import { judge } from '../judge/judge';
import { printable } from '../judge/printable';
import type {
  CompileError,
  JudgeRequest,
  News,
  Report,
  TestRequest,
  TestResult,
} from '../judge/report';
import { blockOf, rowOf, timeOf, totalsOf } from '../judge/wording';
import { readInput } from '../node/input-file';
import { judgingOf, type Task, taskFor, taskOfProgram } from '../problems/judging-registry';
import { EXIT } from './failure';
import { problemFor } from './input';
import { interruptibly } from './interrupt';
import { report as reportDiagnostics } from './print';
import { StatusLine } from './status-line';
import type { TestOptions } from './test';

export async function testProgram(program: string, options: TestOptions): Promise<void> {
  if (!(await stat(program)).isFile()) throw new Refusal(`${program} is not a file.`);
  const task = taskOf(program, options.problem);
  const judging = judgingOf(task.problem);
  const request: JudgeRequest = {
    ...task,
    file: path.resolve(program),
    commands: { compile: options.compile, run: options.run },
    limits: { seconds: options.timeLimit, outputMiB: options.outputLimit },
    keepLooking: options.keepLooking,
    tests:
      options.tests === undefined
        ? suiteOf(judging, task.easyOnly).map(({ name }) => ({ kind: 'built-in', name }))
        : await testsIn(options.tests, judging),
  };
  await interruptibly(async (signal) => {
    await showReport(await judgeInTerminal(request, signal), program, task, options.out);
  });
}

async function showReport(
  report: Report,
  program: string,
  { problem }: Task,
  out: string | undefined,
): Promise<void> {
  const { compileError, counterexample, passed } = report;
  if (compileError || counterexample) process.exitCode = EXIT.negative;
  if (compileError) return showCompileError(program, compileError);
  if (!counterexample && passed === 0) throw new Refusal('None of the inputs could be used.');
  show(`\n${path.basename(program)} ${totalsOf(report)}.\n`);
  if (!counterexample) return;
  show(counterexample.account);
  if (out === undefined) return show('Add --out FOLDER to save this input.\n');
  show(`Saved as ${await save(counterexample.input, out, problem)}\n`);
}

function taskOf(program: string, named: string | undefined): Task {
  const name = path.basename(program);
  return taskFor(name, named ?? taskOfProgram(name)?.problem ?? problemFor(program, named).id);
}

async function testsIn(folder: string, { problem }: Judging): Promise<TestRequest[]> {
  const names = await filesIn(folder, [problem.id, 'in']);
  if (names.length === 0) throw new Refusal(`${folder} has no .${problem.id} or .in files.`);
  const tests: TestRequest[] = [];
  for (const name of names) {
    const file = path.join(folder, name);
    const { text, diagnostics, errors } = new Analysis(problem, decode(await readInput(file)));
    reportDiagnostics(file, text, diagnostics);
    if (errors > 0) throw new Refusal(`${file} has an error, so it cannot be a test.`);
    tests.push({ kind: 'given', name, text });
  }
  return tests;
}

/** The names of the files in a folder that have one of some extensions, in natural order. */
async function filesIn(folder: string, extensions: readonly string[]): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true });
  return entries
    .filter((entry) => !entry.isDirectory())
    .map(({ name }) => name)
    .filter((name) => extensions.some((extension) => name.toLowerCase().endsWith(`.${extension}`)))
    .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
}

function judgeInTerminal(request: JudgeRequest, signal: AbortSignal): Promise<Report> {
  const status = new StatusLine();
  const nameWidth = Math.max(...request.tests.map(({ name }) => name.length));
  let hasShownStderr = false;

  function showResult(result: TestResult): void {
    status.clear();
    show(`${rowOf(result, nameWidth)}\n`);
    // Once is enough for debugging output. A failure's is shown with its counterexample.
    if (result.verdict !== 'accepted' || result.stderr === '' || hasShownStderr) return;
    show(blockOf('Standard error (not judged; shown for this test only)', result.stderr, 10));
    hasShownStderr = true;
  }

  return judge(request, {
    signal,
    checkpoint: () => signal.throwIfAborted(),
    progress(report) {
      const news = report.news as News | undefined;
      if (news && 'finished' in news) showResult(news.finished);
      else status.show(printable(report.message ?? ''));
    },
  }).finally(() => status.clear());
}

function showCompileError(program: string, { seconds, output, errors }: CompileError): void {
  const lines = errors.map(
    ({ line, column, message }) => `${program}:${line}:${column}: error: ${message}\n`,
  );
  show(`compile error  ${timeOf(seconds)}\n${blockOf('The compiler said', output)}`);
  process.stderr.write(printable(lines.join('')));
}

/** An earlier counterexample may have become one of the user's tests, so none is overwritten. */
async function save(input: string, folder: string, extension: string): Promise<string> {
  await mkdir(folder, { recursive: true });
  const file = path.join(folder, unusedName(await readdir(folder), 'counterexample', extension));
  await writeFile(file, input, { flag: 'wx' });
  return file;
}

function show(text: string): void {
  process.stdout.write(printable(text));
}

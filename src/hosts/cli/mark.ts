import path from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import { counted } from '../../base/text/words';
import { UserError } from '../../base/user-error';
import { markClass } from '../../grading/mark';
import type { Note } from '../../grading/note';
import { type MarkSummary, MAX_JOBS, REPORT_FILE } from '../../grading/request';
import { DEFAULT_SCHEME, readScheme } from '../../grading/scheme';
import { printable } from '../../judge/printable';
import { withRunner } from '../../judge/run/runner';
import { interruptibly } from './program';
import { limitsOf, type SuiteOptions, withSuiteOptions } from './suite-options';
import { EXIT, print, StatusLine } from './terminal';

const NOTES = `
It writes marks.csv, report.html, feedback/ and lecture/ and, with --gradebook,
gradebook.csv. The same command goes on where it stopped, and marks again only
what has changed. The exit code is 0 when every task was marked, whatever the
marks, and 1 when a fault such as a missing compiler left some "not marked".

Examples:
  stepwise mark submissions.zip --out marks
  stepwise mark submissions.zip --out marks --gradebook grades.csv --seed 48151
  stepwise mark class --out marks --marks peg=2,laptops=3,tanoi=1`;

const MAX_NOTES = 20;
const MAX_MISTAKES = 5;

interface MarkOptions extends SuiteOptions {
  readonly out: string;
  readonly marks: string;
  readonly gradebook?: string;
  readonly column?: string;
  readonly jobs?: number;
  readonly sandbox: boolean;
}

export function markCommand(): Command {
  const command = new Command('mark')
    .description("mark a class's programs, and write feedback and a report of its mistakes")
    .argument('<submissions>', 'a zip from Canvas or Moodle, or a folder')
    .requiredOption('--out <folder>', 'where the results go')
    .option('--marks <task=marks,…>', 'the tasks, and what each is worth', DEFAULT_SCHEME)
    .option('--gradebook <file>', "fill in a copy of Canvas's gradebook or Moodle's worksheet")
    .option('--column <title>', "the gradebook's column for the marks, if that is in doubt")
    .option('--jobs <number>', 'programs at once (default: one for each core)', jobsOf)
    .option('--no-sandbox', 'run the programs with all your rights');
  return withSuiteOptions(command).addHelpText('after', NOTES).action(mark);
}

function jobsOf(text: string): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= MAX_JOBS) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from 1 to ${MAX_JOBS}.`);
}

async function mark(submissions: string, options: MarkOptions): Promise<void> {
  const { out, tests, seed, gradebook, column, jobs, sandbox: isSandboxed } = options;
  if (column !== undefined && gradebook === undefined)
    throw new UserError('--column needs --gradebook.');
  const request = {
    ...{ submissions, out, tests, seed, gradebook, column, jobs, isSandboxed },
    scheme: readScheme(options.marks),
    limits: limitsOf(options),
  };
  const status = new StatusLine();
  const say = (message: string): void => {
    status.clear();
    console.error(message);
  };
  await interruptibly(async (signal) => {
    try {
      const summary = await markClass(request, withRunner, {
        signal,
        progress: ({ message }) => message && status.show(message),
        emit: () => say(`The marks are in ${path.join(out, 'marks.csv')}. Next, the feedback.`),
      });
      status.clear();
      if (summary.unmarked.length > 0) process.exitCode = EXIT.negative;
      await print([printable(`${linesOf(summary, out).join('\n')}\n`)]);
    } finally {
      status.clear();
      if (signal.aborted) say('Stopped. The same command goes on from here.');
    }
  });
}

function linesOf(summary: MarkSummary, out: string): string[] {
  const { students, mean, outOf, programs, reused, unmarked, mistakes, column } = summary;
  const notes = summary.notes.filter(({ isRoutine }) => !isRoutine);
  const earlier = reused > 0 ? `, ${reused} of them judged by an earlier run` : '';
  const section = (title: string, lines: readonly string[], most: number): string[] => {
    const more = lines.length > most ? [`and ${lines.length - most} more, in the report`] : [];
    const shown = [...lines.slice(0, most), ...more].map((line) => `  ${line}`);
    return shown.length > 0 ? ['', `${title}:`, ...shown] : [];
  };
  return [
    `${counted(students, 'student')} handed in ${counted(programs, 'different program')}${earlier}.`,
    ...(mean === undefined ? [] : [`The mean is ${mean} of ${outOf}.`]),
    ...section(
      'Commonest mistakes',
      mistakes.map(({ title, students }) => `${title} (${counted(students, 'student')})`),
      MAX_MISTAKES,
    ),
    ...section('To check', notes.map(lineOf), MAX_NOTES),
    ...section(
      'Not marked; mend the cause and run this again',
      unmarked.map(({ reason, tasks }) => `${counted(tasks, 'task')}: ${reason}`),
      Infinity,
    ),
    '',
    ...(column ? [`Filled in "${column}" in ${path.join(out, 'gradebook.csv')}.`] : []),
    `The report is ${path.join(out, REPORT_FILE)}.`,
  ];
}

function lineOf({ student, file, message }: Note): string {
  return [student, file, message].filter(Boolean).join(': ').replaceAll('\n', ' ');
}

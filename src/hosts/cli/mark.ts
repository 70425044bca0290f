import path from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import { counted } from '../../base/text/words';
import { UserError } from '../../base/user-error';
import { markClass } from '../../grading/mark';
import { type MarkRequest, type MarkSummary, MAX_JOBS, type Note } from '../../grading/request';
import { printable } from '../../judge/printable';
import { markingHost } from '../marking';
import { DEFAULT_MARKS } from '../tasks';
import { interruptibly } from './program';
import { limitsOf, secondsOf, type SuiteOptions, withSuiteOptions } from './suite-options';
import { EXIT, print, StatusLine } from './terminal';

const NOTES = `
It writes marks.csv, report.html, feedback/, sources/ and lecture/; feedback.zip for
Canvas or Moodle; and, with --gradebook, gradebook.csv. The same command goes on where
it stopped, and runs only what has changed. Other submissions are added to the class
in --out, and marked as it was. The exit code is 0 when every task was marked, whatever
the marks, and 1 when some are "not marked".

Examples:
  stepwise mark submissions.zip --out marks --gradebook grades.csv
  stepwise mark submissions.zip --out marks --problem week3 --scheme scheme.yaml
  stepwise mark late --out marks
  stepwise mark submissions.zip --out marks --student 1234
  stepwise mark submissions.zip --out marks --wrong "2=You count the last day twice."`;

const MAX_NOTES = 20;
const MAX_MISTAKES = 5;

interface MarkOptions extends SuiteOptions {
  readonly out: string;
  readonly problem?: string[];
  readonly marks?: string;
  readonly scheme?: string;
  readonly gradebook?: string;
  readonly column?: string;
  readonly search?: number;
  readonly revealTests?: boolean;
  readonly student?: string[];
  readonly remove?: string[];
  readonly wrong?: string[];
  readonly jobs?: number;
  readonly sandbox: boolean;
}

export function markCommand(): Command {
  const each = (value: string, earlier: string[] = []): string[] => [...earlier, value];
  const command = new Command('mark')
    .description("mark a class's programs, and write feedback and a report of its mistakes")
    .argument('<submissions>', 'a zip from Canvas or Moodle, or a folder')
    .requiredOption('--out <folder>', 'where the results go')
    .option('--problem <folder>', 'an assignment to mark; give it once for each task', each)
    .option(
      '--marks <task=marks,…>',
      `the tasks, and what each is worth (default: ${DEFAULT_MARKS})`,
    )
    .option('--scheme <file>', 'a marking scheme, in YAML')
    .option('--gradebook <file>', "fill in a copy of Canvas's gradebook or Moodle's worksheet")
    .option('--column <title>', "the gradebook's column for the marks, if that is in doubt")
    .option(
      '--search <seconds>',
      'for a fault in each program that passes your own tests',
      secondsOf,
    )
    .option('--reveal-tests', 'let the feedback show your private tests')
    .option('--student <id>', "run this student's programs again, and show every test", each)
    .option('--remove <id>', 'take this student out of the results', each)
    .option(
      '--wrong <number=sentence>',
      'keep a mistake of the report in wrong/, and tell its students this',
      each,
    )
    .option('--jobs <number>', 'programs at once (default: one for each core)', jobsOf)
    .option('--no-sandbox', 'run the programs with all your rights');
  return withSuiteOptions(command, 'a secret one, kept with the results')
    .addHelpText('after', NOTES)
    .action(mark);
}

function jobsOf(text: string): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= MAX_JOBS) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from 1 to ${MAX_JOBS}.`);
}

async function mark(submissions: string, options: MarkOptions): Promise<void> {
  const { out, marks, scheme, tests, seed, gradebook, column, jobs, remove } = options;
  if (column !== undefined && gradebook === undefined)
    throw new UserError('--column needs --gradebook.');
  const request: MarkRequest = {
    submissions,
    out,
    marks,
    scheme,
    tests,
    seed,
    gradebook,
    column,
    jobs,
    remove,
    ...limitsOf(options),
    problems: options.problem,
    searchSeconds: options.search,
    revealsTests: options.revealTests,
    rerun: options.student,
    wrong: options.wrong,
    isSandboxed: options.sandbox,
  };
  const status = new StatusLine();
  const say = (message: string): void => {
    status.clear();
    console.error(message);
  };
  await interruptibly(async (signal) => {
    try {
      const summary = await markClass(request, markingHost, {
        signal,
        progress: ({ message }) => message && status.show(message),
        emit: ({ file }) => say(`The marks are in ${path.join(out, file)}. Next, the feedback.`),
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
  const { students, mean, outOf, programs, reused, testsRun, seed, column, files } = summary;
  const { programs: wrong, tests: suggested } = summary.passedButWrong;
  const earlier = reused > 0 ? `, ${reused} of them judged by an earlier run` : '';
  const section = (title: string, lines: readonly string[], most = Infinity): string[] => {
    const more = lines.length > most ? [`and ${lines.length - most} more, in the report`] : [];
    const shown = [...lines.slice(0, most), ...more].map((line) => `  ${line}`);
    return shown.length > 0 ? ['', `${title}:`, ...shown] : [];
  };
  const lines = [
    `${counted(students, 'student')} handed in ${counted(programs, 'different program')}${earlier}.`,
    mean !== undefined && `The mean is ${mean} of ${outOf}.`,
    `This took ${counted(testsRun, 'test run')}.`,
    seed !== undefined && `The built-in tests use seed ${seed}. Keep it from the students.`,
    ...section('Tests', summary.tasks),
    ...section(
      'Commonest mistakes',
      summary.mistakes.map(
        ({ title, students }, at) => `${at + 1}. ${title} (${counted(students, 'student')})`,
      ),
      MAX_MISTAKES,
    ),
    ...section(
      'Passed, but wrong',
      wrong > 0
        ? [
            `${counted(wrong, 'program')}, which ${counted(suggested, 'test')} in ${path.join(out, 'suggested-tests')} would catch`,
          ]
        : [],
    ),
    ...section(
      'Run again',
      summary.reruns.flatMap((text) => text.split('\n')),
    ),
    ...section('Changed since the last run', summary.changes.map(lineOf), MAX_NOTES),
    ...section(
      'To check',
      summary.notes.filter(({ isRoutine }) => !isRoutine).map(lineOf),
      MAX_NOTES,
    ),
    ...section(
      'Not marked; mend the cause and run this again',
      summary.unmarked.map(({ reason, tasks }) => `${counted(tasks, 'task')}: ${reason}`),
    ),
    '',
    files.gradebook !== undefined && `Filled in "${column}" in ${path.join(out, files.gradebook)}.`,
    files.feedback !== undefined && `The feedback to upload is ${path.join(out, files.feedback)}.`,
    `The report is ${path.join(out, files.report)}.`,
  ];
  return lines.filter((line) => line !== false);
}

function lineOf({ student, file, message }: Note): string {
  const who =
    student && (student.id === student.name ? student.name : `${student.name} (${student.id})`);
  return [who, file, message].filter(Boolean).join(': ').replaceAll('\n', ' ');
}

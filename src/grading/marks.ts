// From test results to marks, as the scheme has it. Each mark comes with a sentence that says how.
import { stringify } from 'csv-stringify/sync';
import { clamp, countBy, meanBy } from 'es-toolkit';
import { DateTime, Duration } from 'luxon';
import * as v from 'valibot';
import { hashOf } from '../base/node/hash';
import { counted, listed } from '../base/text/words';
import { countsOf, isFailure, type Report, type TestResult } from '../judge/results';
import type { RunRecording } from '../judge/trace/recording';
import type { Note } from './request';
import { type Override, rounded, type Scheme, sumOf } from './scheme';
import type { Student } from './submissions/owners';
import type { Answer } from './submissions/programs';
import { isInGroup, type Task } from './tasks';

export const NOT_MARKED = 'not marked';

/** What is known of one student's work on one task, before the scheme is applied. */
export interface Work {
  readonly task: Task;
  readonly answer?: Answer;
  readonly hasNoFile?: boolean;
  readonly report?: Report;
  /** The program's own run on the report's counterexample. */
  readonly run?: RunRecording;
  /** The task that has the same program and more tests, and whose report has the reasons. */
  readonly explainedUnder?: Task;
  /** Why there is no report, through a fault of the machine or a file that could not be placed. */
  readonly trouble?: string;
}

export interface TaskResult extends Work {
  /** Undefined if it was not marked, which is not a zero. */
  readonly marks?: number;
  /** How the marks came about. */
  readonly basis: string;
  readonly isOverridden?: boolean;
}

export interface StudentResult {
  readonly student: Student;
  readonly tasks: readonly TaskResult[];
  readonly isLate: boolean;
  /** Undefined unless every task was marked. */
  readonly total?: number;
  /** What lateness or an override did to the total. */
  readonly adjustment?: string;
  /** On this student's files. */
  readonly notes: readonly Note[];
}

/** What is known of when a student handed in. */
export interface Timing {
  readonly handedIn?: number;
  /** What the course system says, which counts where the time is not known. */
  readonly isFlaggedLate: boolean;
  readonly extension?: number;
}

export function taskResultOf(work: Work, overrides: readonly Override[] = []): TaskResult {
  const { task, answer, report, trouble } = work;
  const own = overrides.filter((each) => each.task === task.name);
  const override = own.find(({ marks }) => marks !== undefined) ?? own.find(({ file }) => file);
  if (override?.marks !== undefined)
    return {
      ...work,
      marks: override.marks,
      isOverridden: true,
      basis: `The tutor gave ${override.marks}: ${override.reason}`,
    };
  if (!report) {
    if (trouble !== undefined) return { ...work, basis: 'It has not been marked yet.' };
    return { ...work, marks: 0, basis: 'No program for this task was found.' };
  }
  const { marks, basis } = scoreOf(task, report);
  const choice = override?.file ? ` The tutor chose ${answer?.path}: ${override.reason}` : '';
  return { ...work, marks, basis: basis + choice, isOverridden: choice !== '' };
}

function scoreOf(task: Task, { compileError, tests }: Report): { marks: number; basis: string } {
  if (compileError) return { marks: 0, basis: 'It does not compile.' };
  const { scoring, groups } = task.rule;
  const passed = `It passed ${shareOf(tests)}`;
  if (scoring === 'package' && task.problem.score) {
    const { score, most } = task.problem.score(tests);
    const basis = `${passed}, and scored ${rounded(score)} of the problem's ${rounded(most)} points.`;
    return { marks: rounded(task.marks * clamp(score / most || 0, 0, 1)), basis };
  }
  const earned = (results: readonly TestResult[], worth: number): number =>
    scoring !== 'share' && results.some(isFailure) ? 0 : rounded(worth * meanBy(results, creditOf));
  const remarks = remarksOn(tests);
  if (tests.every((test) => creditOf(test) === 1))
    return { marks: task.marks, basis: `${passed}.${remarks}` };
  if (!groups) {
    const rule =
      scoring === 'share' ? ', and earns that share of the marks' : ', but the marks need all';
    const basis = `${passed}${tests.some(isFailure) ? rule : ''}.${remarks}`;
    return { marks: earned(tests, task.marks), basis };
  }
  const parts = Object.entries(groups).map(([group, worth]) => {
    const results = tests.filter((test) => isInGroup(test.group, group));
    const marks = earned(results, worth);
    const basis = `${shareOf(results, `${group} test`)} (${marks} of ${counted(worth, 'mark')})`;
    return { marks, basis };
  });
  const bases = parts.map(({ basis }) => basis);
  return {
    marks: sumOf(parts.map(({ marks }) => marks)),
    basis: `It passed ${listed(bases, 'and', Infinity)}.${remarks}`,
  };
}

/** From 0 to 1. A test on which slowness is only a warning counts as passed. */
function creditOf(test: TestResult): number {
  if (test.verdict === 'skipped') return 1;
  return isFailure(test) ? 0 : clamp(test.score ?? 1, 0, 1);
}

function remarksOn(tests: readonly TestResult[]): string {
  const slow = tests.filter(({ verdict }) => verdict === 'skipped').length;
  const partial = tests.filter((test) => !isFailure(test) && creditOf(test) < 1);
  const percent = rounded(100 * meanBy(partial, creditOf));
  return [
    partial.length > 0
      ? ` On ${partial.length} of those, the checker gave it only ${percent}% on average.`
      : '',
    slow > 0 ? ` It was too slow on ${slow}, where that costs nothing.` : '',
  ].join('');
}

/** "12 of 15 tests". */
function shareOf(tests: readonly TestResult[], noun = 'test'): string {
  return `${countsOf(tests).passed} of ${counted(tests.length, noun)}`;
}

/** Adds the tasks up, and applies the late rule and any override of the total. */
export function totalOf(
  tasks: readonly TaskResult[],
  timing: Timing,
  scheme: Scheme,
  overrides: readonly Override[] = [],
): Pick<StudentResult, 'total' | 'isLate' | 'adjustment'> {
  const override = overrides.find(({ task, marks }) => task === undefined && marks !== undefined);
  const { isLate, percent, sentence } = latenessOf(timing, scheme);
  if (override?.marks !== undefined) {
    const adjustment = `The tutor set the total to ${override.marks}: ${override.reason}`;
    return { isLate, total: override.marks, adjustment };
  }
  const marks = tasks.flatMap((task) => task.marks ?? []);
  if (marks.length < tasks.length) return { isLate, adjustment: sentence };
  const earned = sumOf(marks);
  const total = rounded(earned * (1 - percent / 100));
  const cost =
    percent > 0 ? ` That costs ${percent}% of the ${earned} earned, which leaves ${total}.` : '';
  return { isLate, total, adjustment: sentence && sentence + cost };
}

/** Where it is not known how late work was, it counts as the least late that it can be. */
function latenessOf(
  { handedIn, isFlaggedLate, extension }: Timing,
  { late, due: classDue, zone }: Scheme,
): { isLate: boolean; percent: number; sentence?: string } {
  const due = extension ?? classDue;
  const lateBy = handedIn === undefined || due === undefined ? undefined : handedIn - due;
  const isLate = lateBy === undefined ? isFlaggedLate && extension === undefined : lateBy > 0;
  const extended =
    extension === undefined
      ? undefined
      : `There was an extension until ${timeInWords(extension, zone)}.`;
  if (!isLate) return { isLate, percent: 0, sentence: extended };
  const periods =
    late?.per && lateBy ? Math.ceil(lateBy / Duration.fromObject({ [late.per]: 1 }).toMillis()) : 1;
  const when =
    handedIn === undefined || due === undefined
      ? 'late'
      : `late, at ${timeInWords(handedIn, zone)}, and was due at ${timeInWords(due, zone)}`;
  const percent = Math.min(100, rounded(periods * (late?.percent ?? 0)));
  return { isLate, percent, sentence: `This was handed in ${when}${ruleInWords(late, periods)}.` };
}

function ruleInWords(late: Scheme['late'], periods: number): string {
  if (!late) return '; the marks here take no account of that';
  if (!late.per) return '';
  return `; the rule is ${late.percent}% for each ${late.per} begun, and this counts as ${counted(periods, late.per)}`;
}

/** "2026-10-05 23:59", in the zone given or else this machine's. */
function timeInWords(time: number, zone?: string): string {
  return DateTime.fromMillis(time, { zone }).toFormat('yyyy-MM-dd HH:mm');
}

/** In rising order, of the students whose every task was marked. */
export function totalsOf(results: readonly StudentResult[]): number[] {
  return results.flatMap(({ total }) => total ?? []).sort((a, b) => a - b);
}

export function meanOf(values: readonly number[]): number | undefined {
  return values.length === 0 ? undefined : rounded(sumOf(values) / values.length);
}

/** For each reason, how many tasks it kept from being marked. */
export function unmarkedIn(results: readonly StudentResult[]): { reason: string; tasks: number }[] {
  const open = results
    .flatMap(({ total, tasks }) => (total === undefined ? tasks : []))
    .filter(({ marks }) => marks === undefined);
  const counts = countBy(open, ({ trouble = '' }) => trouble);
  return Object.entries(counts).map(([reason, tasks]) => ({ reason, tasks }));
}

/** Excel needs the byte-order mark to read UTF-8. */
export function marksCsv(results: readonly StudentResult[], taskNames: readonly string[]): string {
  const rows = results.map(({ student, tasks, total, isLate }) => [
    // A spreadsheet may skip blanks before it looks for a formula.
    student.id.trim(),
    student.name.trim(),
    ...tasks.map(({ marks }) => marks ?? NOT_MARKED),
    total ?? NOT_MARKED,
    isLate ? 'yes' : 'no',
  ]);
  return stringify([['id', 'student', ...taskNames, 'total', 'late'], ...rows], {
    bom: true,
    escape_formulas: true,
    record_delimiter: 'windows',
    // Where Excel splits at these, the rest of a name would be a cell of its own.
    quoted_match: /[;\t\r\n]/,
  });
}

/** A student's marks as the store keeps them, to tell what the next run changes. */
export const MarksRecordSchema = v.object({
  id: v.string(),
  name: v.string(),
  isLate: v.boolean(),
  total: v.optional(v.number()),
  adjustment: v.optional(v.string()),
  tasks: v.array(
    v.object({
      name: v.string(),
      marks: v.optional(v.number()),
      outOf: v.optional(v.number()),
      /** The hash of the files that were marked. */
      source: v.optional(v.string()),
    }),
  ),
});

export type MarksRecord = v.InferOutput<typeof MarksRecordSchema>;

export function recordOf({
  student,
  tasks,
  total,
  isLate,
  adjustment,
}: StudentResult): MarksRecord {
  return {
    id: student.id,
    name: student.name,
    isLate,
    total,
    adjustment,
    tasks: tasks.map(({ task, marks, answer }) => ({
      name: task.name,
      marks,
      outOf: task.marks,
      source:
        answer &&
        hashOf(Buffer.concat([answer.source, ...answer.helpers].map(({ bytes }) => bytes))),
    })),
  };
}

/** Whose marks differ from the records of the last run, and why. */
export function changesIn(
  results: readonly StudentResult[],
  records: readonly MarksRecord[],
): Note[] {
  if (records.length === 0) return [];
  const byId = new Map(records.map((record) => [record.id, record]));
  const shown = (marks?: number): string => String(marks ?? NOT_MARKED);
  return results.flatMap((result): Note[] => {
    const { student, tasks, total, adjustment } = result;
    const before = byId.get(student.id);
    const now = recordOf(result);
    if (!before)
      return [
        { student, message: `New, with a total of ${shown(total)}. ${adjustment ?? ''}`.trim() },
      ];
    const reasons = tasks.flatMap(({ task, marks, basis, answer, report, trouble }, at) => {
      const old = before.tasks.find(({ name }) => name === task.name);
      if (!old)
        return before.total === total
          ? []
          : `${task.name} is a new task, and gets ${shown(marks)}.`;
      if (old.marks === marks) return [];
      const failed = report?.tests.filter(isFailure).map(({ name }) => name) ?? [];
      return [
        `${task.name} went from ${shown(old.marks)} to ${shown(marks)}.`,
        (old.outOf ?? task.marks) !== task.marks && `It is now worth ${task.marks}.`,
        answer &&
          old.source &&
          old.source !== now.tasks[at].source &&
          `${answer.path} is a new file.`,
        marks === undefined ? trouble : basis,
        failed.length > 0 && `It fails ${listed(failed, 'and', 3)}.`,
      ]
        .filter(Boolean)
        .join(' ');
    });
    if (before.total === total && reasons.length === 0) return [];
    const dropped = before.tasks
      .map(({ name }) => name)
      .filter((name) => !now.tasks.some((task) => task.name === name));
    if (dropped.length > 0) reasons.push(`The scheme no longer has ${listed(dropped, 'or')}.`);
    if (before.adjustment !== adjustment)
      reasons.push(adjustment ?? 'No late rule or override applies to the total now.');
    return [
      { student, message: [`${shown(before.total)} → ${shown(total)}.`, ...reasons].join(' ') },
    ];
  });
}

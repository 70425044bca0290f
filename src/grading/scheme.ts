// The marking scheme: what each task is worth, how lateness counts, and the tutor's overrides.
// It comes from a YAML file, and every error in that names its line.
import path from 'node:path';
import { sum } from 'es-toolkit';
import { DateTime } from 'luxon';
import * as v from 'valibot';
import { readInput } from '../base/node/files';
import { decode } from '../base/text/source';
import { UserError } from '../base/user-error';
import { strictMap, YamlFile } from '../base/yaml';

/** Where something stands in the scheme's file, as "scheme.yaml:12"; undefined for `--marks`. */
interface Located {
  readonly where?: string;
}

export interface TaskRule extends Located {
  readonly name: string;
  /** Undefined where the scheme leaves it to the task's groups or to the default. */
  readonly marks?: number;
  /** The absolute path of an assignment. */
  readonly problem?: string;
  /** The default is `all`. */
  readonly scoring?: 'all' | 'share' | 'package';
  /** The marks for each group of tests, by its name. */
  readonly groups?: Readonly<Record<string, number>>;
}

export interface LateRule {
  /** Of the marks earned. */
  readonly percent: number;
  /** The percentage is taken for each such period that has begun. Without one, it is taken once. */
  readonly per?: 'hour' | 'day';
}

export interface Extension extends Located {
  readonly student: string;
  readonly due: number;
}

export interface Override extends Located {
  readonly student: string;
  readonly reason: string;
  readonly task?: string;
  /** The student's file that answers `task`. */
  readonly file?: string;
  /** For `task` or, without one, the total. */
  readonly marks?: number;
  readonly handedIn?: number;
}

/** Times are in milliseconds since 1970. */
export interface Scheme {
  readonly tasks: readonly TaskRule[];
  readonly due?: number;
  /** That of `due`, as "UTC+13:00". Every time is read and shown in it, or else in this machine's. */
  readonly zone?: string;
  readonly late?: LateRule;
  readonly extensions: readonly Extension[];
  readonly overrides: readonly Override[];
}

export const NO_SCHEME: Scheme = { tasks: [], extensions: [], overrides: [] };

export function schemeError({ where }: Located, message: string): UserError {
  return new UserError(where ? `${where}: ${message}` : message);
}

/** Marks have at most two decimals. */
export function rounded(marks: number): number {
  return Math.round(Number((marks * 100).toFixed(6))) / 100;
}

export function scaled(marks: number, outOf: number, maximum: number): number {
  return outOf === 0 ? 0 : rounded((marks * maximum) / outOf);
}

export function sumOf(marks: readonly number[]): number {
  return rounded(sum(marks));
}

// Every value is read as text, so that an id such as 007 keeps its zeros.
const text = (message: string): v.GenericSchema<string> =>
  v.pipe(v.string(message), v.trim(), v.nonEmpty(message));

const MARKS = 'must be a number of marks, such as 2 or 1.5';
const Marks = v.pipe(text(MARKS), v.regex(/^\d{1,4}(\.\d{1,2})?$/, MARKS), v.transform(Number));

const TIME = 'must be a date and time, such as 2026-10-05 23:59';
const TIME_PARTS = /^(\d{4}-\d\d-\d\d)(?:[ T](\d\d?):(\d\d)(?::(\d\d))? ?(Z|[+-]\d\d:\d\d)?)?$/;
const Time = v.pipe(
  text(TIME),
  v.check((written) => dateTimeOf(written).isValid, TIME),
);

const LATE = 'must say what lateness costs, such as "10% a day", "5% an hour" or "50%"';
const LATE_RULE = /^(\d{1,2}(?:\.\d+)?|100) ?%(?: (?:an?|per|each) (day|hour))?$/;
const Late = v.pipe(
  text(LATE),
  v.regex(LATE_RULE, LATE),
  v.transform((rule): LateRule => {
    const [, percent, per] = LATE_RULE.exec(rule) ?? [];
    return { percent: Number(percent), per: per as LateRule['per'] };
  }),
);

/** A heading with nothing under it is as good as none. */
const orEmpty = <Value>(
  schema: v.GenericSchema<unknown, Value>,
  empty: object,
): v.GenericSchema<unknown, Value> =>
  v.pipe(
    v.optional(v.unknown(), ''),
    v.transform((given) => given || empty),
    schema,
  );

/** `line` shows what each entry should look like. */
const mapOf = <Value>(
  value: v.GenericSchema<unknown, Value>,
  line: string,
): v.GenericSchema<unknown, Record<string, Value>> =>
  v.pipe(
    v.custom((given) => !Array.isArray(given), `must have lines like "${line}", with no dash`),
    v.record(v.string(), value, `must have lines like "${line}"`),
  );

const TaskSchema = v.pipe(
  v.unknown(),
  v.transform((given) => (typeof given === 'string' ? { marks: given || undefined } : given)),
  strictMap({
    marks: v.optional(Marks),
    problem: v.optional(text("must be the path of the assignment's folder")),
    scoring: v.optional(v.picklist(['all', 'share', 'package'], 'must be all, share or package')),
    groups: v.optional(mapOf(Marks, 'easy: 2')),
  }),
);

const OverrideSchema = v.pipe(
  strictMap({
    student: text("must be the student's ID or name"),
    reason: text('must be given, and the student will see it'),
    task: v.optional(text("must be the task's name")),
    file: v.optional(text("must be the name of the student's file")),
    marks: v.optional(Marks),
    'handed-in': v.optional(Time),
  }),
  v.check(({ file, task }) => !file || Boolean(task), 'must say which task the file is for'),
  v.check(
    (given) => (given.file ?? given.marks ?? given['handed-in']) !== undefined,
    'must give marks, a file or the time handed-in',
  ),
);

const FileSchema = v.pipe(
  strictMap({
    tasks: orEmpty(mapOf(TaskSchema, 'NAME: MARKS'), {}),
    due: v.optional(Time),
    late: v.optional(Late),
    extensions: orEmpty(mapOf(Time, 'STUDENT: 2026-10-08 23:59'), {}),
    overrides: orEmpty(v.array(OverrideSchema, 'must each start with "- student:"'), []),
  }),
  v.check(
    ({ tasks, due, late, overrides }) =>
      Object.keys(tasks).length + overrides.length > 0 || Boolean(due ?? late),
    'gives no marks and no rule. Write "tasks:", and under it "  NAME: MARKS"',
  ),
);

export async function readScheme(file: string): Promise<Scheme> {
  const yaml = new YamlFile(decode(await readInput(file)), file, { hasOnlyText: true });
  const { tasks, due, late, extensions, overrides } = yaml.parse(FileSchema);
  if (due === undefined && (late?.per || Object.keys(extensions).length > 0))
    throw schemeError(
      { where: yaml.whereIs(late?.per ? 'late' : 'extensions') },
      'This needs a due date, as "due: 2026-10-05 23:59".',
    );
  const zone = due === undefined ? undefined : dateTimeOf(due).zoneName!;
  return {
    due: due === undefined ? undefined : timeOf(due),
    zone,
    late,
    tasks: Object.entries(tasks).map(([name, { problem, ...task }]) =>
      withMarksOfGroups({
        ...task,
        name,
        problem: problem && path.resolve(path.dirname(file), problem),
        where: yaml.whereIs('tasks', name),
      }),
    ),
    extensions: Object.entries(extensions).map(([student, until]) => ({
      student,
      due: timeOf(until, zone),
      where: yaml.whereIs('extensions', student),
    })),
    overrides: overrides.map(({ 'handed-in': handedIn, ...override }, at) => ({
      ...override,
      handedIn: handedIn === undefined ? undefined : timeOf(handedIn, zone),
      where: yaml.whereIs('overrides', at),
    })),
  };
}

/** A task with groups is worth what they add up to. */
function withMarksOfGroups(rule: TaskRule): TaskRule {
  const { name, groups, scoring } = rule;
  if (!groups) return rule;
  const marks = sumOf(Object.values(groups));
  if ((rule.marks ?? marks) !== marks)
    throw schemeError(rule, `${name} is worth ${rule.marks}, but its groups add up to ${marks}.`);
  if (scoring === 'package')
    throw schemeError(rule, "Give either the groups' marks or the package's scoring.");
  return { ...rule, marks };
}

/** In `zone`, or else this machine's, unless it ends in an offset. A date alone means that day's end. */
export function timeOf(written: string, zone?: string): number {
  return dateTimeOf(written, zone).toMillis();
}

function dateTimeOf(written: string, zone?: string): DateTime {
  const [, date, hour = '23', minute = '59', second = '59', offset = ''] =
    TIME_PARTS.exec(written) ?? [];
  const iso = `${date}T${hour.padStart(2, '0')}:${minute}:${second}${offset}`;
  return DateTime.fromISO(iso, { zone, setZone: true });
}

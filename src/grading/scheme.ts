// The marking scheme: what each task is worth, how lateness counts, and the tutor's overrides.
// It comes from a YAML file, and every error in that names its line.
import path from 'node:path';
import * as v from 'valibot';
import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import { readInput } from '../base/node/files';
import { decode } from '../base/text/source';
import { listed } from '../base/text/words';
import { UserError } from '../base/user-error';

const HOURS = { hour: 1, day: 24 };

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
  readonly scoring: 'all' | 'share' | 'package';
  /** The marks for each group of tests, by its name. */
  readonly groups?: Readonly<Record<string, number>>;
}

export interface LateRule {
  /** Of the marks earned. */
  readonly percent: number;
  /** The percentage is taken for each such period that has begun. Without one, it is taken once. */
  readonly per?: keyof typeof HOURS;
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
  /** That of `due`, as "+13:00". Every time is read and shown in it, or else in this machine's. */
  readonly zone?: string;
  readonly late?: LateRule;
  readonly extensions: readonly Extension[];
  readonly overrides: readonly Override[];
}

export const NO_SCHEME: Scheme = { tasks: [], extensions: [], overrides: [] };

export function schemeError({ where }: Located, message: string): UserError {
  return new UserError(where ? `${where}: ${message}` : message);
}

export function hoursIn(period: keyof typeof HOURS): number {
  return HOURS[period];
}

/** Marks have at most two decimals. */
export function rounded(marks: number): number {
  return Math.round(Number((marks * 100).toFixed(6))) / 100;
}

export function scaled(marks: number, outOf: number, maximum: number): number {
  return outOf === 0 ? 0 : rounded((marks * maximum) / outOf);
}

export function sumOf(marks: readonly number[]): number {
  return rounded(marks.reduce((sum, each) => sum + each, 0));
}

// The file is read with YAML's failsafe schema, in which every value is text. So an id such as
// 007 keeps its zeros, and each kind of value is checked here, with a message of its own.
const text = (message: string): v.GenericSchema<string> =>
  v.pipe(v.string(message), v.trim(), v.nonEmpty(message));

const MARKS = 'Give a number of marks, such as 2 or 1.5.';
const Marks = v.pipe(text(MARKS), v.regex(/^\d{1,4}(\.\d{1,2})?$/, MARKS), v.transform(Number));

const TIME = 'Give a date and time, such as 2026-10-05 23:59.';
const TIME_PARTS = /^(\d{4}-\d\d-\d\d)(?:[ T](\d\d?):(\d\d)(?::(\d\d))? ?(Z|[+-]\d\d:\d\d)?)?$/;
const Time = v.pipe(
  text(TIME),
  v.check((written) => !Number.isNaN(timeOf(written)), TIME),
);

const LATE = 'Give what lateness costs, such as "10% a day", "5% an hour" or "50%".';
const LATE_RULE = /^(\d{1,2}(?:\.\d+)?|100) ?%(?: (?:an?|per|each) (day|hour))?$/;
const Late = v.pipe(
  text(LATE),
  v.regex(LATE_RULE, LATE),
  v.transform((rule): LateRule => {
    const [, percent, per] = LATE_RULE.exec(rule) ?? [];
    return { percent: Number(percent), per: per as LateRule['per'] };
  }),
);

function section<Entries extends v.ObjectEntries>(
  entries: Entries,
): v.StrictObjectSchema<Entries, v.ErrorMessage<v.StrictObjectIssue>> {
  const keys = Object.keys(entries);
  return v.strictObject(entries, ({ expected, received }) => {
    if (expected === 'never') return `${received} is unknown here. Use ${listed(keys, 'or')}.`;
    return expected === 'Object'
      ? `Give ${listed(keys, 'or')} here, as "NAME: VALUE".`
      : `${expected} is missing.`;
  });
}

const TaskSchema = v.pipe(
  v.unknown(),
  v.transform((given) => (typeof given === 'string' ? (given ? { marks: given } : {}) : given)),
  section({
    marks: v.optional(Marks),
    problem: v.optional(text("Give the path of the assignment's folder.")),
    scoring: v.optional(
      v.picklist(['all', 'share', 'package'], 'Give all, share or package.'),
      'all',
    ),
    groups: v.optional(v.record(v.string(), Marks, 'Give each group and its marks, as "easy: 2".')),
  }),
);

const OverrideSchema = v.pipe(
  section({
    student: text("Give the student's ID or name."),
    reason: text('Give the reason, which the student will see.'),
    task: v.optional(text("Give the task's name.")),
    file: v.optional(text("Give the name of the student's file.")),
    marks: v.optional(Marks),
    'handed-in': v.optional(Time),
  }),
  v.check(({ file, task }) => !file || Boolean(task), 'Say which task the file is for.'),
  v.check(
    (given) => (given.file ?? given.marks ?? given['handed-in']) !== undefined,
    'An override gives marks, a file or the time handed-in.',
  ),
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

const FileSchema = section({
  tasks: orEmpty(
    v.pipe(
      v.custom((given) => !Array.isArray(given), 'Give each task as "NAME: MARKS", with no dash.'),
      v.record(v.string(), TaskSchema, 'Give each task as "NAME: MARKS".'),
    ),
    {},
  ),
  due: v.optional(Time),
  late: v.optional(Late),
  extensions: orEmpty(v.record(v.string(), Time, 'Give each as "STUDENT: 2026-10-08 23:59".'), {}),
  overrides: orEmpty(v.array(OverrideSchema, 'Start each override with "- student:".'), []),
});

export async function readScheme(file: string): Promise<Scheme> {
  const lineCounter = new LineCounter();
  // A scheme that was copied from a web page may have no-break spaces.
  const source = decode(await readInput(file))
    .replace(/\r\n?/g, '\n')
    .replaceAll('\u00a0', ' ');
  const document = parseDocument(source, { schema: 'failsafe', lineCounter, prettyErrors: false });
  const atOffset = (offset: number): string => `${file}:${lineCounter.linePos(offset).line}`;
  /** The line of the deepest part of a path that the file has. */
  const whereIs = (...keys: unknown[]): string => {
    let [node, offset]: [unknown, number] = [document.contents, 0];
    for (const key of keys) {
      const pair = isMap(node)
        ? node.items.find((each) => isScalar(each.key) && each.key.value === key)
        : undefined;
      const item = isSeq(node) ? node.items[Number(key)] : undefined;
      const start = pair?.key ?? item;
      if (isNode(start)) offset = start.range?.[0] ?? offset;
      node = pair?.value ?? item;
    }
    return atOffset(offset);
  };

  const [error] = document.errors;
  if (error) throw schemeError({ where: atOffset(error.pos[0]) }, `${error.message}.`);
  const parsed = v.safeParse(FileSchema, document.toJS() ?? {}, { abortEarly: true });
  if (!parsed.success) {
    const [{ path: steps = [], message }] = parsed.issues;
    throw schemeError({ where: whereIs(...steps.map(({ key }) => key)) }, message);
  }

  const { tasks, due, late, extensions, overrides } = parsed.output;
  if (due === undefined && (late?.per || Object.keys(extensions).length > 0))
    throw schemeError(
      { where: whereIs(late?.per ? 'late' : 'extensions') },
      'This needs a due date, as "due: 2026-10-05 23:59".',
    );
  const zone = TIME_PARTS.exec(due ?? '')?.[5];
  return {
    due: due === undefined ? undefined : timeOf(due),
    zone,
    late,
    tasks: Object.entries(tasks).map(([name, task]) => {
      const rule = {
        ...task,
        name,
        problem: task.problem && path.resolve(path.dirname(file), task.problem),
        where: whereIs('tasks', name),
      };
      if (!task.groups) return rule;
      const marks = sumOf(Object.values(task.groups));
      if ((task.marks ?? marks) !== marks)
        throw schemeError(
          rule,
          `${name} is worth ${task.marks}, but its groups add up to ${marks}.`,
        );
      if (task.scoring === 'package')
        throw schemeError(rule, "Give either the groups' marks or the package's scoring.");
      return { ...rule, marks };
    }),
    extensions: Object.entries(extensions).map(([student, until]) => ({
      student,
      due: timeOf(until, zone),
      where: whereIs('extensions', student),
    })),
    overrides: overrides.map(({ 'handed-in': handedIn, ...override }, at) => ({
      ...override,
      handedIn: handedIn === undefined ? undefined : timeOf(handedIn, zone),
      where: whereIs('overrides', at),
    })),
  };
}

/** In `usualZone`, or else this machine's, unless it ends in an offset. A date alone means that day's end. */
export function timeOf(written: string, usualZone = ''): number {
  const [, date, hour = '23', minute = '59', second = '59', zone = usualZone] =
    TIME_PARTS.exec(written) ?? [];
  // JavaScript would take 30 February for a day in March.
  if (!date || !new Date(date).toJSON()?.startsWith(date)) return NaN;
  return Date.parse(`${date}T${hour.padStart(2, '0')}:${minute}:${second}${zone}`);
}

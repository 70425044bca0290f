// What goes into marking and what comes out. All of it can cross to another thread.
import * as v from 'valibot';
import { quoted } from '../base/text/words';
import { UserError } from '../base/user-error';

export const MAX_JOBS = 256;
export const FILES = {
  marks: 'marks.csv',
  report: 'report.html',
  gradebook: 'gradebook.csv',
  feedback: 'feedback.zip',
} as const;

/** Among the results: one program of each of the class's mistakes, as RANK/TASK/FILE. */
export const MISTAKES_FOLDER = 'sources/mistakes';

/** What decides the marks. It is stored, so that a late student is marked as the class was. */
export const MarkingOptionsSchema = v.partial(
  v.object({
    /** As `--marks` takes it. */
    marks: v.string(),
    /** The YAML file of a marking scheme. */
    scheme: v.string(),
    /** The folders of assignments, each of which is a task. */
    problems: v.array(v.string()),
    /** A folder of inputs, in place of the built-in problems' own tests. */
    tests: v.string(),
    seconds: v.number(),
    outputMiB: v.number(),
    memoryMiB: v.number(),
    /** How long to search for a failing input that is none of the tutor's tests. */
    searchSeconds: v.number(),
  }),
);

export type MarkingOptions = v.InferOutput<typeof MarkingOptionsSchema>;

/** Reads the value of `--marks`. */
export function readMarks(text: string): { name: string; marks: number }[] {
  return text.split(',').map((item) => {
    const [, name, marks] = /^\s*(\S[^=]*?)\s*=\s*(\d{1,4}(?:\.\d{1,2})?)\s*$/.exec(item) ?? [];
    if (!name)
      throw new UserError(`${quoted(item)} is not like TASK=MARKS, as in first=2,second=1.5.`);
    return { name, marks: Number(marks) };
  });
}

export interface MarkRequest extends MarkingOptions {
  /** A zip or a folder. */
  readonly submissions: string;
  readonly out: string;
  /** Unless given, it is the one kept with the results, or else a fresh one. */
  readonly seed?: number;
  readonly gradebook?: string;
  /** The title, or part of the title, of the gradebook's column for the marks. */
  readonly column?: string;
  /** Unless given, one for each core, as far as the memory goes. */
  readonly jobs?: number;
  readonly isSandboxed: boolean;
  readonly revealsTests?: boolean;
  /** The ids or names of students whose programs run again, whatever is stored. */
  readonly rerun?: readonly string[];
  /** The ids or names of students to take out of the results. */
  readonly remove?: readonly string[];
  /** Mistakes of the last report to keep in their assignments, each as "RANK=the tutor's sentence". */
  readonly wrong?: readonly string[];
}

/** The marks are written as soon as they are known, as the feedback takes longer. */
export interface MarksWritten {
  readonly type: 'marks written';
  readonly file: string;
}

/** Something that the tutor should know, with what was done about it. */
export interface Note {
  readonly student?: { readonly id: string; readonly name: string };
  readonly file?: string;
  readonly message: string;
  /** It cannot have cost anyone a mark, so only the report lists it. */
  readonly isRoutine?: boolean;
}

export interface MarkSummary {
  readonly students: number;
  /** Of those whose every task was marked. */
  readonly mean?: number;
  readonly outOf: number;
  /** Identical files count once. */
  readonly programs: number;
  /** How many of those needed no test to be run. */
  readonly reused: number;
  /** How many times a program was run on a test. */
  readonly testsRun: number;
  /** Undefined if no test depends on it. */
  readonly seed?: number;
  /** For each task, which tests count. */
  readonly tasks: readonly string[];
  /** For each reason, how many tasks it kept from being marked. */
  readonly unmarked: readonly { readonly reason: string; readonly tasks: number }[];
  readonly mistakes: readonly { readonly title: string; readonly students: number }[];
  /** How many programs passed the tests but are wrong, and how many new tests would catch them. */
  readonly passedButWrong: { readonly programs: number; readonly tests: number };
  /** Whose marks differ from the last run's, and why. */
  readonly changes: readonly Note[];
  readonly notes: readonly Note[];
  /** For each student who was run again, every test's result. */
  readonly reruns: readonly string[];
  /** The title of the gradebook's column that was filled in. */
  readonly column?: string;
  /** The names that were written, which differ from `FILES` where the tutor has edited one. */
  readonly files: { report: string; marks: string; gradebook?: string; feedback?: string };
}

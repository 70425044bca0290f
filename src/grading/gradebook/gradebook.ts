// Fills in the gradebook that the tutor downloaded from Canvas or Moodle.
import * as v from 'valibot';
import { readInput } from '../../base/node/files';
import { counted, listed } from '../../base/text/words';
import { UserError } from '../../base/user-error';
import type { Note } from '../request';
import { scaled } from '../scheme';
import { keyOf } from '../submissions/names';
import type { Student } from '../submissions/owners';
import { type Column, type Layout, layoutOf, numberIn, type StudentRow } from './layouts';
import { type Cell, Sheet, textAt } from './sheet';

/** Canvas's words for a student who is excused, or was not set the assignment. */
const EXEMPT = /^(EX|N\/A)$/i;
const MAX_COLUMNS_LISTED = 30;

/** By the id of each row, the marks and comments in it that came from Stepwise and not the tutor. */
export const OwnCellsSchema = v.record(v.string(), v.array(v.string()));
export type OwnCells = v.InferOutput<typeof OwnCellsSchema>;

export interface GradebookEntry {
  readonly student: Student;
  /** Undefined unless every task was marked. */
  readonly total?: number;
  /** One line, for a gradebook that has a column for it. */
  readonly comment?: string;
}

export interface FilledGradebook {
  readonly content: Buffer;
  readonly notes: Note[];
  /** What was written. */
  readonly ownCells: OwnCells;
  /** The rows that Moodle would pass over when the file is uploaded, each with the reason. */
  readonly skipped: Note[];
}

export class Gradebook {
  private readonly byId = new Map<string, StudentRow>();
  private readonly byAlias = new Map<string, StudentRow[]>();
  private readonly byGroup = new Map<string, StudentRow[]>();
  private readonly file: string;

  private constructor(
    private readonly sheet: Sheet,
    private readonly layout: Layout,
  ) {
    this.file = sheet.file;
    for (const row of layout.students) {
      if (this.byId.has(row.id)) throw new UserError(`${this.file} has two rows for ${row.id}.`);
      this.byId.set(row.id, row);
      addUnder(row.aliases.map(wordsOf), row, this.byAlias);
      addUnder((row.groups ?? []).map(keyOf), row, this.byGroup);
    }
  }

  static async read(file: string): Promise<Gradebook> {
    let sheet = new Sheet(await readInput(file), file);
    if (layoutOf(sheet.rows)?.system === 'Canvas') sheet = sheet.withoutTabs();
    const layout = layoutOf(sheet.rows);
    if (!layout) {
      throw new UserError(
        `${file} is not laid out as Canvas's gradebook (the first row names Student, ID and Section) or ` +
          `Moodle's grading worksheet (each later row starts like "Participant 12"). Give it as it was downloaded.`,
      );
    }
    if (layout.columns.length === 0)
      throw new UserError(`${file} has no column for an assignment that is marked in points.`);
    return new Gradebook(sheet, layout);
  }

  get system(): Layout['system'] {
    return this.layout.system;
  }

  get ids(): Set<string> {
    return new Set(this.byId.keys());
  }

  get titles(): string[] {
    return this.layout.columns.map(({ title }) => title);
  }

  /** The only column, or the only empty one that is out of as many marks. */
  likelyColumn(outOf: number): Column | undefined {
    const { columns, students } = this.layout;
    const isEmpty = ({ index }: Column): boolean =>
      students.every(({ row }) => numberIn(textAt(row, index)) === undefined);
    const fitting = columns.filter((each) => numberIn(each.maximum) === outOf && isEmpty(each));
    return onlyOf(columns) ?? onlyOf(fitting);
  }

  column(wanted: string | undefined, outOf: number): Column {
    const { columns } = this.layout;
    const titled = (fits: (title: string) => boolean): Column | undefined =>
      onlyOf(columns.filter(({ title }) => fits(title.toLowerCase())));
    const part = wanted?.toLowerCase();
    const column =
      part === undefined
        ? this.likelyColumn(outOf)
        : (titled((title) => title === part || title.startsWith(`${part} (`)) ??
          titled((title) => title.includes(part)));
    if (column) return column;
    const titles = this.titles.map((title) => `"${title}"`);
    throw new UserError(
      `Say which column of ${this.file} takes the marks, with --column: ${listed(titles, 'or', MAX_COLUMNS_LISTED)}.`,
    );
  }

  requireSomeOf(students: readonly Student[]): void {
    if (students.some((student) => this.rowsOf(student).length > 0)) return;
    throw new UserError(
      `None of the ${counted(students.length, 'student')} is in ${this.file}. ` +
        `It may be for another course or assignment, or the submissions may be anonymous. ${this.whyAbsent(students[0])}`,
    );
  }

  /** A student's row, or the rows of a group's members. Empty if the gradebook has none, or several that may be meant. */
  rowsOf({ id, name, system }: Student): StudentRow[] {
    const row = this.byId.get(id);
    const members = this.byGroup.get(keyOf(name)) ?? [];
    if (!system) {
      const named = this.byAlias.get(wordsOf(name));
      const found = named ? onlyOf(named) : row;
      if (found) return [found];
      return row ? [] : members;
    }
    if (system !== this.layout.system) return [];
    if (system === 'Canvas') return row ? [row] : [];
    // A group's submission carries the group's id, which may also be the id of a participant outside it.
    return row && isNameOf(row, name) ? [row] : members;
  }

  isGroup(student: Student): boolean {
    const rows = this.rowsOf(student);
    const areMembers = rows === this.byGroup.get(keyOf(student.name));
    return areMembers || rows.length > 1;
  }

  /**
   * Writes the marks into a column. `last` holds the cells that the last run wrote, and `earlier` those
   * of the runs before it. Any other cell that is not empty was typed by the tutor, and is kept.
   */
  filled(
    entries: readonly GradebookEntry[],
    column: Column,
    outOf: number,
    last: OwnCells = {},
    earlier: OwnCells = {},
  ): FilledGradebook {
    const filling = new Filling(this.layout, column, this.decimalPoint, { outOf, last, earlier });
    const { notes, skipped, ownCells, changes, rows: filledRows } = filling;
    for (const entry of entries) {
      const rows = this.rowsOf(entry.student);
      for (const row of rows) filling.fill(entry, row);
      if (rows.length > 0) continue;
      const message = `The gradebook has no place for this student, so the mark is not in it. ${this.whyAbsent(entry.student)}`;
      notes.push({ student: entry.student, message });
    }
    const absent = this.byId.size - filledRows.size;
    if (absent > 0) {
      const message = `Left the gradebook as it was for ${counted(absent, 'student')} with no submission.`;
      notes.push({ message });
    }
    const isKept = (at: number): boolean => at <= this.layout.lastKept || at === column.index;
    return { content: this.sheet.edited(changes, isKept), notes, ownCells, skipped };
  }

  /** As the file's own marks have it. */
  private get decimalPoint(): string {
    const hasComma = this.layout.columns.some(
      ({ index, maximum }) =>
        maximum.includes(',') ||
        this.sheet.rows.some((row) => /^\d+,\d+$/.test(textAt(row, index))),
    );
    return hasComma ? ',' : '.';
  }

  private whyAbsent({ id, name, system }: Student): string {
    const row = this.byId.get(id);
    if (system && system !== this.layout.system)
      return `The submissions are from ${system}, but the gradebook is from ${this.layout.system}.`;
    if (system && row)
      return `Participant ${id} is "${row.name}", and no row has the group "${name}".`;
    if (system) return `No row has the ID ${id}.`;
    if (this.byAlias.has(wordsOf(name))) return `Several rows have the name "${name}": use the ID.`;
    const encoding = this.sheet.isUtf8
      ? ''
      : ' The file is not UTF-8, so its names may be misread: save it as "CSV UTF-8".';
    return `No row has the name, login or ID "${name}".${encoding}`;
  }
}

/** The changes to one column, and what the tutor should hear of them. */
class Filling {
  readonly changes = new Map<Cell, string>();
  readonly rows = new Set<StudentRow>();
  readonly ownCells: OwnCells = {};
  readonly notes: Note[] = [];
  readonly skipped: Note[] = [];
  private readonly maximum: number;

  constructor(
    private readonly layout: Layout,
    private readonly column: Column,
    private readonly decimalPoint: string,
    private readonly marks: { outOf: number; last: OwnCells; earlier: OwnCells },
  ) {
    const { outOf } = marks;
    this.maximum = numberIn(column.maximum) || outOf;
    if (numberIn(column.maximum) === undefined) {
      const message = `The gradebook does not say what "${column.title}" is out of, so the marks in it are out of ${outOf}.`;
      this.notes.push({ message });
    } else if (this.maximum !== outOf) {
      const message = `The marks are out of ${outOf}, and were scaled to the ${this.maximum} of the gradebook's "${column.title}".`;
      this.notes.push({ message });
    }
  }

  fill({ student, total, comment }: GradebookEntry, row: StudentRow): void {
    const { layout, maximum, changes } = this;
    const { outOf, last, earlier } = this.marks;
    const note = (message: string): void => void this.notes.push({ student, message });
    const cell = row.row.at(this.column.index);
    if (this.rows.has(row)) return note("Another submission filled this student's gradebook row.");
    this.rows.add(row);
    if (!cell) return note("This student's gradebook row is too short to hold the mark.");
    if (EXEMPT.test(cell.text)) return note(`The gradebook says ${cell.text}, which was left.`);
    if (total === undefined) {
      const message = 'Not fully marked, so the gradebook was left as it was.';
      return void this.notes.push({ student, message, isRoutine: true });
    }

    const mark = String(scaled(total, outOf, maximum));
    const had = String(numberIn(cell.text) ?? cell.text);
    const isIn = (cells: OwnCells, text: string): boolean =>
      ['', ...(cells[row.id] ?? [])].includes(text);
    const isOwn = (text: string): boolean => isIn(last, text) || isIn(earlier, text);
    const skip = (message: string): void =>
      void this.skipped.push({ student: { id: row.id, name: row.name }, message });
    if (row.isLocked) skip('The grade is locked.');
    if (had !== mark && !isOwn(had)) {
      if (layout.system === 'Moodle' && Number(had) > maximum)
        skip('The grade is over the maximum.');
      return note(
        `Kept the gradebook's ${cell.text}, which Stepwise did not write. It gives ${mark}; empty the cell to have that.`,
      );
    }
    // The tutor may have gone back to an earlier run's mark on purpose, so replacing it is noted.
    if (had !== mark && !isIn(last, had))
      note(`Replaced the gradebook's ${cell.text}, which an earlier run gave, with ${mark}.`);
    if (had !== mark) changes.set(cell, mark.replace('.', this.decimalPoint));
    const remark = layout.comments < 0 ? undefined : row.row.at(layout.comments);
    if (remark && comment && isOwn(remark.text)) changes.set(remark, comment);
    // A mark of the tutor's stays the tutor's, even where Stepwise happens to agree.
    this.ownCells[row.id] = [isOwn(had) ? mark : '', comment ?? ''];
  }
}

/** Moodle's zip drops a name's punctuation, may put a group before it, and has "Participant" when marking is anonymous. */
function isNameOf({ row, name }: StudentRow, submitted: string): boolean {
  const anonymous = textAt(row, 0).replace(/\d+$/, '');
  const key = keyOf(submitted);
  return (
    wordsOf(name) === wordsOf(submitted) ||
    [name, anonymous].map(keyOf).some((each) => each !== '' && key.endsWith(each))
  );
}

/** The same for "Müller, Jörg" and "jörg_müller". */
function wordsOf(name: string): string {
  const words = name
    .normalize()
    .toLowerCase()
    .split(/[\s,_]+/);
  return words.filter(Boolean).sort().join(' ');
}

function addUnder(keys: string[], row: StudentRow, index: Map<string, StudentRow[]>): void {
  for (const key of new Set(keys.filter(Boolean))) {
    const rows = index.get(key) ?? [];
    index.set(key, rows);
    rows.push(row);
  }
}

function onlyOf<Item>(items: readonly Item[]): Item | undefined {
  return items.length === 1 ? items[0] : undefined;
}

// Fills in the gradebook that the tutor downloaded.
import { UserError } from '../../base/user-error';
import { counted, listed } from '../../base/text/words';
import { readInput } from '../../base/node/files';
import type { Note } from '../note';
import type { StudentResult } from '../results';
import type { Student } from '../submissions/owners';
import { type Column, type Layout, layoutOf, numberIn, type StudentRow } from './layouts';
import { type Cell, rowsOf, sheetOf, textAt, withCells } from './sheet';

/** Canvas's words for a student who is excused, or was not set the assignment. */
const EXEMPT = /^(EX|N\/A)$/i;
const MAX_COLUMNS_LISTED = 30;

export class Gradebook {
  private readonly byId = new Map<string, StudentRow>();
  private readonly byAlias = new Map<string, StudentRow[]>();

  private constructor(
    private readonly file: string,
    private readonly bytes: Uint8Array,
    private readonly layout: Layout,
  ) {
    for (const student of layout.students) {
      if (this.byId.has(student.id)) throw new UserError(`${file} has two rows for ${student.id}.`);
      this.byId.set(student.id, student);
      for (const alias of new Set(student.aliases.map((each) => each.toLowerCase()))) {
        const rows = this.byAlias.get(alias) ?? [];
        this.byAlias.set(alias, rows);
        rows.push(student);
      }
    }
  }

  static async read(file: string): Promise<Gradebook> {
    const bytes = sheetOf(await readInput(file), file);
    const layout = layoutOf(rowsOf(bytes, file));
    if (!layout) {
      throw new UserError(
        `${file} is not laid out as Canvas's gradebook (the first row names Student, ID and Section) or ` +
          `Moodle's grading worksheet (each later row starts like "Participant 12"). Give it as it was downloaded.`,
      );
    }
    if (layout.columns.length === 0)
      throw new UserError(`${file} has no column for an assignment that is marked in points.`);
    return new Gradebook(file, bytes, layout);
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
    if (students.some((student) => this.rowOf(student))) return;
    throw new UserError(
      `None of the ${counted(students.length, 'student')} is in ${this.file}. ` +
        'It may be for another course or assignment, or the submissions may be anonymous.',
    );
  }

  /** Moodle's zip does not say, but its worksheet does. */
  isLate(student: Student): boolean {
    return this.rowOf(student)?.isLate ?? false;
  }

  filled(
    results: readonly StudentResult[],
    { index, title, maximum }: Column,
    outOf: number,
  ): { content: Uint8Array[]; notes: Note[] } {
    const notes: Note[] = [];
    if ((numberIn(maximum) ?? outOf) !== outOf) {
      const message = `The gradebook's "${title}" is out of ${maximum}, but the marks are out of ${outOf}. They were not scaled.`;
      notes.push({ message });
    }
    const changes = new Map<Cell, string>();
    for (const { student, total } of results) {
      const note = (message: string): number => notes.push({ student: student.name, message });
      const cell = this.rowOf(student)?.row.at(index);
      if (!cell) note('The gradebook has no place for this student, so the mark is not in it.');
      else if (changes.has(cell)) note("Another submission filled this student's gradebook row.");
      else if (EXEMPT.test(cell.text)) note(`The gradebook says ${cell.text}, which was left.`);
      else if (total === undefined) note('Not fully marked, so the gradebook was left as it was.');
      else if (numberIn(cell.text) !== total) {
        if (cell.text !== '') note(`The gradebook had ${cell.text}, and now has ${total}.`);
        changes.set(cell, String(total).replace('.', maximum.includes(',') ? ',' : '.'));
      }
    }
    const absent = this.byId.size - results.filter(({ student }) => this.rowOf(student)).length;
    if (absent > 0) {
      const message = `Left the gradebook as it was for ${counted(absent, 'student')} with no submission.`;
      notes.push({ message });
    }
    return { content: withCells(this.bytes, changes), notes };
  }

  private rowOf({ id, name, system }: Student): StudentRow | undefined {
    const named = this.byAlias.get(name.toLowerCase());
    if (!system) return named ? onlyOf(named) : this.byId.get(id);
    const row = system === this.layout.system ? this.byId.get(id) : undefined;
    // Moodle numbers a group's submission by the group, and a stranger may have that number.
    return system === 'Moodle' && row && named && !named.includes(row) ? undefined : row;
  }
}

function onlyOf<Item>(items: readonly Item[]): Item | undefined {
  return items.length === 1 ? items[0] : undefined;
}

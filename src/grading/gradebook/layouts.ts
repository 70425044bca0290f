// Where Canvas's gradebook and Moodle's grading worksheet keep their students and their marks.
import { keyOf } from '../submissions/names';
import { type Row, textAt } from './sheet';

export interface Column {
  readonly index: number;
  readonly title: string;
  /** As the file writes it, such as "5,00"; empty if it does not say. */
  readonly maximum: string;
}

export interface Layout {
  readonly system: 'Canvas' | 'Moodle';
  readonly students: readonly StudentRow[];
  /** Those that could take marks. */
  readonly columns: readonly Column[];
  /** The columns after this one are dropped, but for the marks', as Canvas would import them all. */
  readonly lastKept: number;
  /** The index of Moodle's column for feedback, or -1. */
  readonly comments: number;
}

export interface StudentRow {
  readonly row: Row;
  readonly id: string;
  /** Names and logins, by which a tutor may have called a student's folder. */
  readonly aliases: readonly string[];
  readonly name: string;
  /** Only Moodle's worksheet has what follows. These are the cells that may name the student's group. */
  readonly groups?: readonly string[];
  readonly isLate?: boolean;
  /** Nothing had been handed in when the worksheet was downloaded. */
  readonly isAwaited?: boolean;
  readonly isOverdue?: boolean;
  /** As "2026-10-05T09:00", since the worksheet names no time zone. */
  readonly handedIn?: string;
  readonly extension?: string;
  readonly isLocked?: boolean;
}

const NUMBER = /^\d+([.,]\d+)?$/;
const CANVAS_ASSIGNMENT = /\(\d+\)$/;
const MOODLE_IDENTIFIER = /^\D+(\d+)$/;
const MOODLE_COMMENTS = /feedback|r[eé]troaction|retroalimentaci/i;
const MOODLE_NO = /^(no|nein|non|nee|não|nej|nei|ei|nie|ne|нет|いいえ|否)$/i;

export function layoutOf(rows: readonly Row[]): Layout | undefined {
  const [header = [], ...body] = rows;
  const titles = header.map(({ text }) => text);
  return canvasLayout(titles, body) ?? moodleLayout(titles, body);
}

export function numberIn(text: string): number | undefined {
  return NUMBER.test(text) ? Number(text.replace(',', '.')) : undefined;
}

function columnOf(wanted: string, titles: readonly string[]): number {
  return titles.findIndex((title) => keyOf(title) === keyOf(wanted));
}

/** Canvas writes these titles in English on every site. */
function canvasLayout(titles: readonly string[], body: readonly Row[]): Layout | undefined {
  const id = columnOf('ID', titles);
  const section = columnOf('Section', titles);
  if (id < 1 || section < id) return undefined;
  const points = body.find((row) => /^Points\sPossible$/i.test(textAt(row, 0)));
  const others = titles
    .map((title, index) => ({ index, title, maximum: textAt(points, index) }))
    .filter(({ index, title, maximum }) => index > section && title && !maximum.startsWith('('));
  const assignments = others.filter(({ title }) => CANVAS_ASSIGNMENT.test(title));
  return {
    system: 'Canvas',
    lastKept: section,
    comments: -1,
    // A title that the tutor added has no number, and makes a new assignment.
    columns: others.filter(
      (column) =>
        assignments.includes(column) || column.maximum || (!points && !assignments.length),
    ),
    students: body
      .filter((row) => textAt(row, id) !== '')
      .map((row) => ({
        row,
        id: textAt(row, id),
        aliases: row.slice(0, section).map(({ text }) => text),
        name: textAt(row, 0),
      })),
  };
}

/** Moodle's titles are in the site's language, but the grade is always just before its maximum. */
function moodleLayout(titles: readonly string[], rows: readonly Row[]): Layout | undefined {
  // Moodle passes over other rows too, such as an average that the tutor added.
  const body = rows.filter((row) => MOODLE_IDENTIFIER.test(textAt(row, 0)));
  const [first] = body;
  if (!first || first !== rows[0]) return undefined;
  const isMaximum = (at: number): boolean =>
    Boolean(numberIn(textAt(first, at))) &&
    body.every((row) => textAt(row, at) === textAt(first, at));
  const named = columnOf('Grade', titles);
  const index = named > 0 ? named : titles.findLastIndex((_, at) => at > 1 && isMaximum(at + 1));
  if (index < 0) return undefined;
  const isScale = columnOf('Scale', titles) === index + 1;
  const maximum = body.map((row) => textAt(row, index + 1)).find(numberIn) ?? '';
  const status = columnOf('Status', titles);
  const group = columnOf('Group', titles);
  const handedIn = columnOf('Last modified (submission)', titles);
  const changeable = Math.max(index + 2, columnOf('Grade can be changed', titles));
  return {
    system: 'Moodle',
    lastKept: Infinity,
    comments: titles.findLastIndex((title, at) => at > index && MOODLE_COMMENTS.test(title)),
    columns: isScale ? [] : [{ index, title: titles[index], maximum }],
    students: body.map((row) => ({
      row,
      id: textAt(row, 0).replace(MOODLE_IDENTIFIER, '$1'),
      aliases: row.slice(0, index).map(({ text }) => text),
      name: textAt(row, 1),
      groups: (group < 0 ? row.slice(2, index) : row.slice(group, group + 1)).map(
        ({ text }) => text,
      ),
      isLate: /\blate\b/.test(textAt(row, status)),
      isAwaited: textAt(row, status).startsWith('No submission'),
      isOverdue: /\boverdue\b/.test(textAt(row, status)),
      handedIn: timeIn(textAt(row, handedIn)),
      extension: timeIn(textAt(row, status).split('Extension granted until:').at(1)),
      isLocked: MOODLE_NO.test(textAt(row, changeable)),
    })),
  };
}

/** As Moodle writes a time in English: "Monday, 5 October 2026, 9:00 AM". */
function timeIn(text = ''): string | undefined {
  const [time] = /[a-z]{3}.* \d{4},? \d+:\d\d(\s[AP]M)?/i.exec(text) ?? [];
  return time && new Date(`${time} UTC`).toJSON()?.slice(0, 16);
}

import { stringify } from 'csv-stringify/sync';
import { NOT_MARKED, type StudentResult } from './results';
import type { Scheme } from './scheme';

/** Excel needs the byte-order mark to read UTF-8. */
export function marksCsv(results: readonly StudentResult[], scheme: Scheme): string {
  const header = ['id', 'student', ...scheme.map(({ name }) => name), 'total', 'late'];
  const rows = results.map(({ student, tasks, total }) => [
    // A spreadsheet may skip blanks before it looks for a formula.
    student.id.trim(),
    student.name.trim(),
    ...tasks.map(({ marks }) => marks ?? NOT_MARKED),
    total ?? NOT_MARKED,
    student.isLate ? 'yes' : 'no',
  ]);
  return stringify([header, ...rows], {
    bom: true,
    escape_formulas: true,
    record_delimiter: 'windows',
    // Where Excel splits at these, the rest of a name would be a cell of its own.
    quoted_match: /[;\t\r\n]/,
  });
}

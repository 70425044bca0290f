// A CSV file whose cells can be changed while every other byte stays.
import { CsvError, parse } from 'csv-parse/sync';
import { UserError } from '../../base/user-error';
import { decode } from '../../base/text/source';

export interface Cell {
  readonly text: string;
  /** Its bytes, with any quotes. The first cell of a row has no `start`, and is never changed. */
  readonly start?: number;
  readonly end: number;
}

export type Row = readonly Cell[];

/** Any encoding in which a comma is one byte is kept as it is. UTF-16 becomes UTF-8. */
export function sheetOf(saved: Uint8Array, file: string): Uint8Array {
  const bytes = saved.includes(0) ? Buffer.from(`\ufeff${decode(saved)}`) : saved;
  if (bytes.includes(0))
    throw new UserError(
      `${file} is a workbook, or text of an unknown kind. Save it as "CSV UTF-8".`,
    );
  return bytes;
}

/** Leaves out the rows that are blank. */
export function rowsOf(bytes: Uint8Array, file: string): Row[] {
  const rows: Cell[][] = [];
  try {
    parse(bytes, {
      bom: true,
      // Both systems let a user choose, and neither has any of these in its first title.
      delimiter: /[,;\t]/.exec(decode(bytes))?.[0],
      record_delimiter: ['\r\n', '\n', '\r'],
      relax_column_count: true,
      relax_quotes: true,
      cast(text, { index, bytes: end }) {
        if (index === 0) rows.push([]);
        const row = rows[rows.length - 1];
        const before = row.at(-1);
        row.push({ text: text.trim(), start: before && before.end + 1, end });
      },
    });
  } catch (error) {
    throw error instanceof CsvError ? new UserError(`${file} is not CSV. ${error.message}`) : error;
  }
  return rows.filter((row) => row.some(({ text }) => text !== ''));
}

export function textAt(row: Row | undefined, column: number): string {
  return row?.[column]?.text ?? '';
}

export function withCells(bytes: Uint8Array, changes: ReadonlyMap<Cell, string>): Uint8Array[] {
  const parts: Uint8Array[] = [];
  let done = 0;
  for (const [{ start, end }, text] of [...changes].sort(([a], [b]) => a.end - b.end)) {
    if (start === undefined) continue;
    const isQuoted = bytes[start] === '"'.charCodeAt(0) || text.includes(',');
    parts.push(bytes.subarray(done, start), Buffer.from(isQuoted ? `"${text}"` : text));
    done = end;
  }
  return [...parts, bytes.subarray(done)];
}

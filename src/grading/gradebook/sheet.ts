// A CSV file whose cells can be changed or dropped while every other byte stays.
import { isUtf8 } from 'node:buffer';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { CsvError, parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { decode } from '../../base/text/source';
import { UserError } from '../../base/user-error';

export interface Cell {
  readonly text: string;
  /** Its bytes, with any quotes. The first cell of a row has no `start`, and is never changed. */
  readonly start?: number;
  readonly end: number;
}

export type Row = readonly Cell[];

export class Sheet {
  /** Without those that are blank. */
  readonly rows: readonly Row[];
  private readonly allRows: Cell[][] = [];
  private readonly bytes: Uint8Array;
  private readonly delimiter: string;
  /** Excel's plain "CSV" is Windows-1252 in western Europe and the Americas. */
  readonly isUtf8: boolean;

  /** Any encoding in which a comma is one byte is kept as it is. UTF-16 becomes UTF-8. */
  constructor(
    saved: Uint8Array,
    readonly file: string,
  ) {
    const bytes = saved.includes(0) ? Buffer.from(`\ufeff${decode(saved)}`) : saved;
    if (bytes.includes(0))
      throw new UserError(
        `${file} is a workbook, or text of an unknown kind. Save it as "CSV UTF-8".`,
      );
    this.bytes = bytes;
    this.isUtf8 = isUtf8(bytes);
    // Both systems let a user choose, and neither has any of these in its first title.
    this.delimiter = /[,;\t]/.exec(decode(bytes))?.[0] ?? ',';
    try {
      this.parse();
    } catch (error) {
      throw error instanceof CsvError
        ? new UserError(`${file} is not CSV. ${error.message}`)
        : error;
    }
    this.rows = this.allRows.filter((row) => row.some(({ text }) => text !== ''));
  }

  /** Canvas does not read tabs as separators. */
  withoutTabs(): Sheet {
    if (this.delimiter !== '\t') return this;
    const texts = this.rows.map((row) => row.map(({ text }) => text));
    return new Sheet(Buffer.from(stringify(texts, { bom: true })), this.file);
  }

  edited(changes: ReadonlyMap<Cell, string>, keepsColumn: (index: number) => boolean): Buffer {
    const { bytes } = this;
    const parts: Uint8Array[] = [];
    let done = 0;
    for (const [index, cell] of this.allRows.flatMap((row) => [...row.entries()])) {
      const { start, end } = cell;
      const text = changes.get(cell);
      if (start === undefined || (keepsColumn(index) && text === undefined)) continue;
      // A dropped cell takes the separator before it along.
      parts.push(bytes.subarray(done, text === undefined ? start - 1 : start));
      if (text !== undefined) {
        const isQuoted = bytes[start] === '"'.charCodeAt(0) || /[,;\s"]/.test(text);
        const written = isQuoted ? `"${text.replaceAll('"', '""')}"` : text;
        parts.push(Buffer.from(written, this.isUtf8 ? 'utf8' : 'latin1'));
      }
      done = end;
    }
    return Buffer.concat([...parts, bytes.subarray(done)]);
  }

  private parse(): void {
    const rows = this.allRows;
    parse(this.bytes, {
      bom: true,
      encoding: this.isUtf8 ? 'utf8' : 'latin1',
      delimiter: this.delimiter,
      record_delimiter: ['\r\n', '\n', '\r'],
      relax_column_count: true,
      relax_quotes: true,
      cast: (raw, { index, bytes: end }) => {
        if (index === 0) rows.push([]);
        const row = rows[rows.length - 1];
        const before = row.at(-1);
        const text = this.isUtf8
          ? raw
          : legacyHookDecode(Buffer.from(raw, 'latin1'), 'windows-1252');
        row.push({ text: text.trim(), start: before && before.end + 1, end });
      },
    });
  }
}

export function textAt(row: Row | undefined, column: number): string {
  return row?.[column]?.text ?? '';
}

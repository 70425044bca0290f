// The two ways in which a table keeps consecutive cases. Rows never change once they are written.
import { countLeading } from '../base/search';
import type { Span } from '../base/text/span';
import type { CaseAnswer, EvenRun } from '../problems/common/definition';

export interface Rows {
  /** Whether any case drew a report, and so is read again after every edit. */
  readonly hasRemarkable: boolean;
  start(row: number): number;
  end(row: number): number;
  /** Undefined for a case with an error. */
  answer(row: number): CaseAnswer | undefined;
  answers(first: number, end: number): ArrayLike<CaseAnswer | undefined>;
  isRemarkable(row: number): boolean;
}

const START = 0;
/** Inverted for a remarkable case. */
const END = 1;
const ANSWER = 2;
const COLUMNS = 3;
/** For a case with an error, and for any answer that is no 32-bit integer. */
const ELSEWHERE = -(2 ** 31);

/** Any cases, in 12 bytes each rather than an object. */
class ListedRows implements Rows {
  hasRemarkable = false;
  private length = 0;
  private readonly cells: Int32Array;
  private readonly otherAnswers = new Map<number, CaseAnswer>();

  constructor(readonly capacity: number) {
    this.cells = new Int32Array(capacity * COLUMNS);
  }

  get isFull(): boolean {
    return this.length === this.capacity;
  }

  add(start: number, end: number, answer: CaseAnswer | undefined, isRemarkable: boolean): void {
    const { cells } = this;
    const row = this.length++;
    const fits = typeof answer === 'number' && answer === (answer | 0) && answer !== ELSEWHERE;
    cells[row * COLUMNS + START] = start;
    cells[row * COLUMNS + END] = isRemarkable ? ~end : end;
    cells[row * COLUMNS + ANSWER] = fits ? answer : ELSEWHERE;
    if (!fits && answer !== undefined) this.otherAnswers.set(row, answer);
    this.hasRemarkable ||= isRemarkable;
  }

  start(row: number): number {
    return this.cells[row * COLUMNS + START];
  }

  end(row: number): number {
    const end = this.cells[row * COLUMNS + END];
    return end < 0 ? ~end : end;
  }

  answer(row: number): CaseAnswer | undefined {
    const answer = this.cells[row * COLUMNS + ANSWER];
    return answer === ELSEWHERE ? this.otherAnswers.get(row) : answer;
  }

  answers(first: number, end: number): (CaseAnswer | undefined)[] {
    return Array.from({ length: end - first }, (_, at) => this.answer(first + at));
  }

  isRemarkable(row: number): boolean {
    return this.cells[row * COLUMNS + END] < 0;
  }
}

/** Clean cases of one length, in a byte each. */
class EvenRows implements Rows {
  readonly hasRemarkable = false;

  constructor(private readonly run: EvenRun) {}

  start(row: number): number {
    return this.run.start + row * this.run.stride;
  }

  end(row: number): number {
    return this.start(row) + this.run.width;
  }

  answer(row: number): number {
    return this.run.answers[row];
  }

  answers(first: number, end: number): Uint8Array {
    return this.run.answers.subarray(first, end);
  }

  isRemarkable(): boolean {
    return false;
  }
}

const FIRST_CAPACITY = 8;
const MAX_CAPACITY = 1 << 15;

/** Consecutive cases of a table, in rows that the tables of other versions may share. */
interface Segment {
  readonly rows: Rows;
  readonly firstRow: number;
  readonly firstIndex: number;
  /** To add to the offsets in the rows. */
  readonly shift: number;
  length: number;
}

/** The span and the answer of every case of a text. */
export class CaseTable {
  length = 0;
  private readonly runs: Segment[] = [];
  /** The rows of the last run, while more can be added to them. */
  private open: ListedRows | undefined;
  /** Cases tend to be asked for in order. */
  private recent: Segment | undefined;

  add(start: number, end: number, answer: CaseAnswer | undefined, isRemarkable = false): void {
    let { open } = this;
    if (!open || open.isFull) {
      open = new ListedRows(open ? Math.min(MAX_CAPACITY, 2 * open.capacity) : FIRST_CAPACITY);
      this.addRun(open, 0, 0, 0);
      this.open = open;
    }
    open.add(start, end, answer, isRemarkable);
    this.runs[this.runs.length - 1].length++;
    this.length++;
  }

  addEven(run: EvenRun): void {
    this.addRun(new EvenRows(run), 0, run.answers.length, 0);
  }

  /** Adds cases of another table, moved by `shift` characters, without copying them. */
  share(other: CaseTable, first: number, count: number, shift: number): void {
    for (const run of other.runsBetween(first, first + count)) {
      this.addRun(run.rows, run.firstRow, run.length, run.shift + shift);
    }
  }

  span(index: number): Span {
    const { rows, firstRow, firstIndex, shift } = this.runOf(index);
    const row = firstRow + index - firstIndex;
    return { start: rows.start(row) + shift, end: rows.end(row) + shift };
  }

  /** Undefined for a case with an error, and for an index that names no case. */
  answer(index: number): CaseAnswer | undefined {
    if (!(index >= 0 && index < this.length)) return undefined;
    const { rows, firstRow, firstIndex } = this.runOf(index);
    return rows.answer(firstRow + index - firstIndex);
  }

  /** The answers from `first` up to `end`, some thousands at a time. */
  *answers(first: number, end: number): Generator<ArrayLike<CaseAnswer | undefined>> {
    for (const { rows, firstRow, length } of this.runsBetween(first, end)) {
      yield rows.answers(firstRow, firstRow + length);
    }
  }

  /** The last case that starts at or before an offset; the first, for an offset above them all. */
  indexAt(offset: number): number {
    return Math.max(0, countLeading(this.length, (index) => this.span(index).start <= offset) - 1);
  }

  /** The first remarkable case from `first` on; `end` if there is none before that. */
  nextRemarkable(first: number, end: number): number {
    for (const { rows, firstRow, firstIndex, length } of this.runsBetween(first, end)) {
      for (let at = 0; rows.hasRemarkable && at < length; at++) {
        if (rows.isRemarkable(firstRow + at)) return firstIndex + at;
      }
    }
    return end;
  }

  private addRun(rows: Rows, firstRow: number, length: number, shift: number): void {
    this.runs.push({ rows, firstRow, firstIndex: this.length, shift, length });
    this.length += length;
    this.open = undefined;
  }

  /** The first and the last are cut to fit. */
  private *runsBetween(first: number, end: number): Generator<Segment> {
    for (let index = first; index < end;) {
      const { rows, firstRow, firstIndex, shift, length: whole } = this.runOf(index);
      const length = Math.min(firstIndex + whole, end) - index;
      yield { rows, firstRow: firstRow + index - firstIndex, firstIndex: index, shift, length };
      index += length;
    }
  }

  private runOf(index: number): Segment {
    const { recent, runs } = this;
    if (recent && index >= recent.firstIndex && index < recent.firstIndex + recent.length) {
      return recent;
    }
    this.recent = runs[countLeading(runs.length, (at) => runs[at].firstIndex <= index) - 1];
    return this.recent;
  }
}

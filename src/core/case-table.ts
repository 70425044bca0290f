import type { Answer } from './problem';
import { countLeading } from './search';
import type { Span } from './text';

const START = 0;
const END = 1;
const SIZE = 2;
const ANSWER = 3;
const COLUMNS = 4;

const UNREADABLE = -1;
const BIG = -2;

/** The place and the answer of every case of a file, in 16 bytes each rather than an object. */
export class CaseTable {
  length = 0;
  private cells = new Int32Array(256 * COLUMNS);
  private readonly bigAnswers = new Map<number, bigint>();

  add(start: number, end: number, size: number, answer: Answer | undefined): void {
    const row = this.length * COLUMNS;
    if (row === this.cells.length) {
      const larger = new Int32Array(row * 2);
      larger.set(this.cells);
      this.cells = larger;
    }
    if (typeof answer === 'bigint') this.bigAnswers.set(this.length, answer);
    this.cells[row + START] = start;
    this.cells[row + END] = end;
    this.cells[row + SIZE] = size;
    this.cells[row + ANSWER] = typeof answer === 'bigint' ? BIG : (answer ?? UNREADABLE);
    this.length++;
  }

  span(index: number): Span {
    return { start: this.cells[index * COLUMNS + START], end: this.cells[index * COLUMNS + END] };
  }

  size(index: number): number {
    return this.cells[index * COLUMNS + SIZE];
  }

  /** Undefined for a case with an error, and for an index that names no case. */
  answer(index: number): Answer | undefined {
    if (index >= this.length) return undefined;
    const cell = this.cells[index * COLUMNS + ANSWER];
    return cell >= 0 ? cell : this.bigAnswers.get(index);
  }

  /** The last case that starts at or before an offset; the first, for an offset above them all. */
  indexAt(offset: number): number {
    const begun = countLeading(
      this.length,
      (index) => this.cells[index * COLUMNS + START] <= offset,
    );
    return Math.max(0, begun - 1);
  }
}

import type { Answer } from '../core/problem';
import { countLeading } from '../core/search';
import type { Span } from '../core/text/span';

const START = 0;
const END = 1;
/** Sizes and small answers are at most `MAX_ITEMS`, so one cell holds both. */
const SIZE_AND_ANSWER = 2;
const COLUMNS = 3;

const ANSWER_BITS = 16;
/** For a case with an error, and one whose answer is a `bigint`. */
const NO_SMALL_ANSWER = (1 << ANSWER_BITS) - 1;

/** The place, size and answer of every case of a text, in 12 bytes each rather than an object. */
export class CaseTable {
  length = 0;
  private cells = new Int32Array(256 * COLUMNS);
  private readonly bigAnswers = new Map<number, bigint>();

  constructor(private readonly textLength: number) {}

  add(start: number, end: number, size: number, answer: Answer | undefined): void {
    const row = this.length * COLUMNS;
    if (row === this.cells.length) this.grow(end);
    if (typeof answer === 'bigint') this.bigAnswers.set(this.length, answer);
    const { cells } = this;
    cells[row + START] = start;
    cells[row + END] = end;
    cells[row + SIZE_AND_ANSWER] =
      (size << ANSWER_BITS) | (typeof answer === 'number' ? answer : NO_SMALL_ANSWER);
    this.length++;
  }

  span(index: number): Span {
    return { start: this.cells[index * COLUMNS + START], end: this.cells[index * COLUMNS + END] };
  }

  size(index: number): number {
    return this.cells[index * COLUMNS + SIZE_AND_ANSWER] >> ANSWER_BITS;
  }

  /** Undefined for a case with an error, and for an index that names no case. */
  answer(index: number): Answer | undefined {
    if (index < 0 || index >= this.length) return undefined;
    const small = this.cells[index * COLUMNS + SIZE_AND_ANSWER] & NO_SMALL_ANSWER;
    return small === NO_SMALL_ANSWER ? this.bigAnswers.get(index) : small;
  }

  /** The last case that starts at or before an offset; the first, for an offset above them all. */
  indexAt(offset: number): number {
    const begun = countLeading(
      this.length,
      (index) => this.cells[index * COLUMNS + START] <= offset,
    );
    return Math.max(0, begun - 1);
  }

  /** Makes room for the rest of the text at its rate so far, as copying costs more than spare room. */
  private grow(read: number): void {
    const rows = Math.ceil(1.25 * this.length * (this.textLength / read));
    const larger = new Int32Array(rows * COLUMNS);
    larger.set(this.cells);
    this.cells = larger;
  }
}

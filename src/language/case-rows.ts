// The two ways in which a table keeps consecutive cases. Rows never change once they are written.
import type { Answer } from '../problems/common/definition';
import type { EvenRun } from '../problems/common/reading/format';

export interface Rows {
  /** Whether any case drew a report, and so is read again after every edit. */
  readonly hasRemarkable: boolean;
  start(row: number): number;
  end(row: number): number;
  /** Undefined for a case with an error. */
  answer(row: number): Answer | undefined;
  answers(first: number, end: number): ArrayLike<Answer | undefined>;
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
export class ListedRows implements Rows {
  hasRemarkable = false;
  private length = 0;
  private readonly cells: Int32Array;
  private readonly otherAnswers = new Map<number, Answer>();

  constructor(readonly capacity: number) {
    this.cells = new Int32Array(capacity * COLUMNS);
  }

  get isFull(): boolean {
    return this.length === this.capacity;
  }

  add(start: number, end: number, answer: Answer | undefined, isRemarkable: boolean): void {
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

  answer(row: number): Answer | undefined {
    const answer = this.cells[row * COLUMNS + ANSWER];
    return answer === ELSEWHERE ? this.otherAnswers.get(row) : answer;
  }

  answers(first: number, end: number): (Answer | undefined)[] {
    return Array.from({ length: end - first }, (_, at) => this.answer(first + at));
  }

  isRemarkable(row: number): boolean {
    return this.cells[row * COLUMNS + END] < 0;
  }
}

/** Clean cases of one length, in a byte each. */
export class EvenRows implements Rows {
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

// The place and the answer of every case of a text. A file may have millions, so none is an object.
import { countLeading } from '../base/lists';
import type { Span } from '../base/text/span';
import type { CaseAnswer, EvenRun } from '../problems/common/definition';

const FIRST_CAPACITY = 8;
const MAX_CAPACITY = 1 << 15;

// The cells of a listed case.
const START = 0;
/** Inverted for a case that drew a report. */
const END = 1;
const ANSWER = 2;
const COLUMNS = 3;
/** Stands for the answer of a case with an error, and for any answer that is no 32-bit integer. */
const ELSEWHERE = -(2 ** 31);

/** Consecutive cases from index `first` on: listed one by one, or evenly spaced in the text. */
type Segment = { readonly first: number } & ({ readonly cells: Int32Array } | EvenRun);

export class CaseTable {
  length = 0;
  private readonly segments: Segment[] = [];
  private readonly otherAnswers = new Map<number, CaseAnswer>();
  /** The cells of the last segment, and how many of them are in use. */
  private cells = new Int32Array();
  private used = 0;

  /** `hasReport`: the parser had something to say of the case, so it is parsed after every edit. */
  add(start: number, end: number, answer: CaseAnswer | undefined, hasReport = false): void {
    if (this.used === this.cells.length) {
      const capacity = Math.min(MAX_CAPACITY, (2 * this.used) / COLUMNS || FIRST_CAPACITY);
      this.cells = new Int32Array(capacity * COLUMNS);
      this.used = 0;
      this.segments.push({ first: this.length, cells: this.cells });
    }
    const { cells, used } = this;
    const fits = typeof answer === 'number' && answer === (answer | 0) && answer !== ELSEWHERE;
    cells[used + START] = start;
    cells[used + END] = hasReport ? ~end : end;
    cells[used + ANSWER] = fits ? answer : ELSEWHERE;
    if (!fits && answer !== undefined) this.otherAnswers.set(this.length, answer);
    this.used += COLUMNS;
    this.length++;
  }

  addEven(run: EvenRun): void {
    this.segments.push({ first: this.length, ...run });
    this.length += run.answers.length;
    this.cells = new Int32Array();
    this.used = 0;
  }

  /** The rest of an even run from the case at `start` on: at most `most` cases, which all end by `end`. */
  evenRunAt(start: number, end: number, most: number): EvenRun | undefined {
    if (this.length === 0) return undefined;
    const index = this.indexAt(start);
    const segment = this.segmentOf(index);
    if ('cells' in segment || this.span(index).start !== start) return undefined;
    const { first, stride, width } = segment;
    const count = Math.min(most, Math.floor((end - start) / stride));
    const answers = segment.answers.subarray(index - first, index - first + count);
    return count > 0 ? { start, stride, width, answers } : undefined;
  }

  span(index: number): Span {
    const segment = this.segmentOf(index);
    const row = index - segment.first;
    if ('cells' in segment) {
      const end = segment.cells[row * COLUMNS + END];
      return { start: segment.cells[row * COLUMNS + START], end: end < 0 ? ~end : end };
    }
    const start = segment.start + row * segment.stride;
    return { start, end: start + segment.width };
  }

  /** Undefined for a case with an error, and for an index that names no case. */
  answer(index: number): CaseAnswer | undefined {
    if (!(index >= 0 && index < this.length)) return undefined;
    const segment = this.segmentOf(index);
    if (!('cells' in segment)) return segment.answers[index - segment.first];
    const answer = segment.cells[(index - segment.first) * COLUMNS + ANSWER];
    return answer === ELSEWHERE ? this.otherAnswers.get(index) : answer;
  }

  hasReport(index: number): boolean {
    const segment = this.segmentOf(index);
    return 'cells' in segment && segment.cells[(index - segment.first) * COLUMNS + END] < 0;
  }

  /** The answers from index `from` up to `to`, some thousands at a time. */
  *answers(from: number, to: number): Generator<ArrayLike<CaseAnswer | undefined>> {
    for (const [at, segment] of this.segments.entries()) {
      const first = Math.max(from, segment.first);
      const end = Math.min(to, this.segments.at(at + 1)?.first ?? this.length);
      if (first >= end) continue;
      yield 'cells' in segment
        ? Array.from({ length: end - first }, (_, row) => this.answer(first + row))
        : segment.answers.subarray(first - segment.first, end - segment.first);
    }
  }

  /** The last case that starts at or before an offset; the first, for an offset above them all. */
  indexAt(offset: number): number {
    return Math.max(0, countLeading(this.length, (index) => this.span(index).start <= offset) - 1);
  }

  private segmentOf(index: number): Segment {
    const { segments } = this;
    return segments[countLeading(segments.length, (at) => segments[at].first <= index) - 1];
  }
}

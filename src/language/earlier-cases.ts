import type { CaseAnswer } from '../problems/common/definition';
import { countLeading } from '../base/search';
import type { Unchanged } from '../base/text/piece-table';
import type { CaseTable } from './case-table';

const RETRY_AFTER = 256;

/** The cases of an earlier version of a text, found by their places in the later one. */
export class EarlierCases {
  /** No run can start before this offset, which spares a search for each of the cases up to it. */
  private nextHope = 0;

  constructor(
    private readonly cases: CaseTable,
    private readonly unchanged: readonly Unchanged[],
  ) {}

  /**
   * If the cases line up again at an offset, adds as many to `table` as need no reading, up to
   * `most`, and says how many. The last before an edit or a remarkable case is left out, as a
   * reader looks at what follows a case.
   */
  shareFrom(offset: number, most: number, table: CaseTable): number {
    if (offset < this.nextHope) return 0;
    const { cases } = this;
    const stretch = this.stretchAt(offset);
    if (!stretch || cases.length === 0) return 0;
    const shift = stretch.after - stretch.before;
    const first = cases.indexAt(offset - shift);
    if (cases.span(first).start + shift !== offset) return 0;

    const untouched = cases.indexAt(stretch.before + stretch.length - 1);
    const plainEnd = cases.nextRemarkable(first, untouched);
    const count = Math.min(most, plainEnd - first - 1);
    if (count > 0) table.share(cases, first, count, shift);
    // Where one case is remarkable its neighbours often are, and reading on costs less than asking.
    else if (plainEnd === first && first < untouched) this.nextHope = offset + RETRY_AFTER;
    return Math.max(0, count);
  }

  /** The answer of the case that had exactly this text, if it is still there. */
  answerAt(start: number, end: number): CaseAnswer | undefined {
    const stretch = this.stretchAt(start);
    if (!stretch || end > stretch.after + stretch.length || this.cases.length === 0)
      return undefined;
    const shift = stretch.after - stretch.before;
    const index = this.cases.indexAt(start - shift);
    const span = this.cases.span(index);
    const isSame = span.start + shift === start && span.end + shift === end;
    return isSame ? this.cases.answer(index) : undefined;
  }

  /** Where an earlier case is in the later table, if its text is unchanged. */
  laterIndexOf(index: number, later: CaseTable): number | undefined {
    const { unchanged } = this;
    const { start, end } = this.cases.span(index);
    const stretch =
      unchanged[countLeading(unchanged.length, (at) => unchanged[at].before <= start) - 1];
    if (!stretch || end > stretch.before + stretch.length || later.length === 0) return undefined;
    const shift = stretch.after - stretch.before;
    const moved = later.indexAt(start + shift);
    const span = later.span(moved);
    return span.start === start + shift && span.end === end + shift ? moved : undefined;
  }

  private stretchAt(offset: number): Unchanged | undefined {
    const { unchanged } = this;
    const stretch =
      unchanged[countLeading(unchanged.length, (at) => unchanged[at].after <= offset) - 1];
    return stretch && offset < stretch.after + stretch.length ? stretch : undefined;
  }
}

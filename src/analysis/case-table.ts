import type { Answer } from '../core/problem';
import { countLeading } from '../core/search';
import type { Span } from '../core/text/span';

const START = 0;
/** Inverted for a remarkable case. */
const END = 1;
const ANSWER = 2;
const COLUMNS = 3;

/** For a case with an error, and for any answer that is no 32-bit integer. */
const ELSEWHERE = -(2 ** 31);
const FIRST_BLOCK_ROWS = 8;
const MAX_BLOCK_ROWS = 1 << 16;

/** Consecutive cases. Their rows never change, so the tables of later versions can share them. */
interface Run {
  readonly cells: Int32Array;
  /** By row. */
  readonly otherAnswers: Map<number, Answer>;
  readonly firstRow: number;
  readonly firstIndex: number;
  /** To add to the offsets in the rows. */
  readonly shift: number;
  length: number;
  hasRemarkable: boolean;
}

/** The span and the answer of every case of a text, in 12 bytes each rather than an object. */
export class CaseTable {
  length = 0;
  private readonly runs: Run[] = [];
  /** The run that rows are added to, and the one that was read last. */
  private open: Run | undefined;
  private recent: Run | undefined;

  /** A remarkable case drew some report, so it is read again after every edit. */
  add(start: number, end: number, answer: Answer | undefined, isRemarkable = false): void {
    let run = this.open;
    if (!run || run.length * COLUMNS === run.cells.length) run = this.openRun();
    const { cells } = run;
    const at = run.length * COLUMNS;
    cells[at + START] = start;
    cells[at + END] = isRemarkable ? ~end : end;
    if (typeof answer === 'number' && answer === (answer | 0) && answer !== ELSEWHERE) {
      cells[at + ANSWER] = answer;
    } else {
      cells[at + ANSWER] = ELSEWHERE;
      if (answer !== undefined) run.otherAnswers.set(run.length, answer);
    }
    if (isRemarkable) run.hasRemarkable = true;
    run.length++;
    this.length++;
  }

  /** Adds unremarkable cases of another table, moved by `shift` characters, without copying them. */
  share(other: CaseTable, first: number, count: number, shift: number): void {
    this.open = undefined;
    for (let index = first; index < first + count;) {
      const run = other.runOf(index);
      const skipped = index - run.firstIndex;
      const length = Math.min(run.length - skipped, first + count - index);
      this.runs.push({
        cells: run.cells,
        otherAnswers: run.otherAnswers,
        firstRow: run.firstRow + skipped,
        firstIndex: this.length,
        shift: run.shift + shift,
        length,
        hasRemarkable: false,
      });
      this.length += length;
      index += length;
    }
  }

  span(index: number): Span {
    const run = this.runOf(index);
    const at = rowOf(run, index) * COLUMNS;
    const end = run.cells[at + END];
    return { start: run.cells[at + START] + run.shift, end: (end < 0 ? ~end : end) + run.shift };
  }

  /** Undefined for a case with an error, and for an index that names no case. */
  answer(index: number): Answer | undefined {
    if (!(index >= 0 && index < this.length)) return undefined;
    const run = this.runOf(index);
    const row = rowOf(run, index);
    const answer = run.cells[row * COLUMNS + ANSWER];
    return answer === ELSEWHERE ? run.otherAnswers.get(row) : answer;
  }

  /** The last case that starts at or before an offset; the first, for an offset above them all. */
  indexAt(offset: number): number {
    return Math.max(0, countLeading(this.length, (index) => this.span(index).start <= offset) - 1);
  }

  /** The first remarkable case from `first` on; `end` if there is none before that. */
  nextRemarkable(first: number, end: number): number {
    for (let index = first; index < end;) {
      const run = this.runOf(index);
      if (!run.hasRemarkable) index = run.firstIndex + run.length;
      else if (run.cells[rowOf(run, index) * COLUMNS + END] < 0) return index;
      else index++;
    }
    return end;
  }

  private runOf(index: number): Run {
    const { recent } = this;
    const isRecent =
      recent && index >= recent.firstIndex && index < recent.firstIndex + recent.length;
    return isRecent ? recent : this.findRun(index);
  }

  private findRun(index: number): Run {
    const { runs } = this;
    return (this.recent =
      runs[countLeading(runs.length, (at) => runs[at].firstIndex <= index) - 1]);
  }

  private openRun(): Run {
    const rows = Math.min(MAX_BLOCK_ROWS, 2 * (this.open?.length ?? 0) || FIRST_BLOCK_ROWS);
    this.open = {
      cells: new Int32Array(rows * COLUMNS),
      otherAnswers: new Map(),
      firstRow: 0,
      firstIndex: this.length,
      shift: 0,
      length: 0,
      hasRemarkable: false,
    };
    this.runs.push(this.open);
    return this.open;
  }
}

function rowOf(run: Run, index: number): number {
  return run.firstRow + index - run.firstIndex;
}

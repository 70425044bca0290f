import { CaseTable } from './case-table';
import { type Diagnostic, Diagnostics } from '../core/text/diagnostics';
import type { Count } from '../core/reading/header';
import { FILE_TOO_LARGE, MAX_FILE_BYTES } from '../core/limits';
import { Refusal } from '../core/refusal';
import { numberLines, type Output } from '../core/output';
import type { Answer, ProblemOf, Solution } from '../core/problem';
import { finish } from '../core/work';
import { textOf } from '../core/text/span';

/** How much text is read between two reports of progress. */
const PROGRESS_STRIDE = 1 << 14;
/** A shorter case is solved sooner than it is looked up. */
const WORTH_RECALLING = 200;

export interface AnalysisOptions {
  /** Hears the fraction of the text that is done, and may throw to cancel. */
  readonly onProgress?: (fraction: number) => void;
  /** For callers that want only the output: no sizes are kept, and an error ends the solving. */
  readonly forOutputOnly?: boolean;
  /** An earlier version of the text, whose large cases need not be solved again. */
  readonly earlier?: Analysis;
}

/** One reading of one text: its diagnostics, and the place and answer of each case. */
export class Analysis<Case = unknown> {
  readonly cases: CaseTable;
  /** In the order of the text. */
  readonly diagnostics: readonly Diagnostic[];
  readonly errors: number;
  readonly count: Count | undefined;

  constructor(
    readonly problem: ProblemOf<Case>,
    readonly text: string,
    { onProgress, forOutputOnly = false, earlier }: AnalysisOptions = {},
  ) {
    this.cases = new CaseTable(text.length);
    const diagnostics = new Diagnostics();
    let reported = 0;
    if (text.length > MAX_FILE_BYTES) {
      diagnostics.error('limit', { start: 0, end: 0 }, FILE_TOO_LARGE);
    } else {
      this.count = problem.format.read(text, diagnostics, (found, start, end) => {
        if (found === undefined || (forOutputOnly && diagnostics.errors > 0)) {
          this.cases.add(start, end, 0, undefined);
        } else {
          const known =
            end - start > WORTH_RECALLING ? earlier?.recall(text, start, end) : undefined;
          this.cases.add(
            start,
            end,
            0,
            known ?? problem.format.quickAnswer?.(found) ?? finish(problem.solve(found).answer()),
          );
        }
        if (onProgress && end - reported > PROGRESS_STRIDE) {
          reported = end;
          onProgress(end / text.length);
        }
      });
    }
    this.diagnostics = diagnostics.list.sort((a, b) => a.start - b.start);
    this.errors = diagnostics.errors;
  }

  /** Cases count from 0. */
  caseAt(index: number): Case {
    if (this.cases.answer(index) === undefined) {
      throw new Refusal(`Case ${index + 1} cannot be read.`);
    }
    return this.problem.format.caseAt(this.text, this.cases.span(index));
  }

  textOfCase(index: number): string {
    return textOf(this.text, this.cases.span(index));
  }

  solutionOf(index: number): Solution {
    return this.problem.solve(this.caseAt(index));
  }

  /** The answer to a case of a later text, if the same case stands here before or after the edit. */
  private recall(later: string, start: number, end: number): Answer | undefined {
    for (const offset of [start, start + this.text.length - later.length]) {
      const index = this.cases.indexAt(offset);
      if (textOf(this.text, this.cases.span(index)) === later.slice(start, end))
        return this.cases.answer(index);
    }
    return undefined;
  }

  output(): Output {
    if (this.errors > 0) throw new Refusal('The input has an error, so it has no output yet.');
    const moves = this.problem.holdsManyCases ? undefined : this.solutionOf(0).moves;
    return moves
      ? finish(moves.output())
      : numberLines(this.cases.length, (index) => Number(this.cases.answer(index)));
  }
}

import { answerLines, type Output } from '../base/output';
import type { ProblemOf, Solution } from '../problems/common/definition';
import { caseIn } from '../problems/common/reading/case-loop';
import type { Count } from '../problems/common/reading/format';
import { UserError } from '../base/user-error';
import type { Diagnostic } from '../base/text/diagnostics';
import { Source, type Text } from '../base/text/source';
import { textOf } from '../base/text/span';
import { finish, type Work } from '../base/work';
import type { CaseTable } from './case-table';
import { readInput, type ReadInput, type ReadOptions } from './read-input';

/** One reading of one text: its diagnostics, and the span and answer of each case. */
export class Analysis<Case = unknown> {
  readonly source: Source;
  readonly cases: CaseTable;
  /** In the order of the text. */
  readonly diagnostics: readonly Diagnostic[];
  readonly errors: number;
  readonly count: Count | undefined;
  private readonly onlySolution: Solution | undefined;

  /** Reads the text in one go. `Analysis.reading` is the same with pauses. */
  constructor(
    readonly problem: ProblemOf<Case>,
    text: Text,
    options: ReadOptions = {},
    alreadyRead?: ReadInput,
  ) {
    this.source = Source.of(text);
    const read = alreadyRead ?? finish(readInput(problem, this.source, options));
    this.cases = read.cases;
    this.count = read.count;
    this.diagnostics = read.diagnostics.list.sort((a, b) => a.start - b.start);
    this.errors = read.diagnostics.errors;
    this.onlySolution = read.solution;
  }

  static *reading<Case>(
    problem: ProblemOf<Case>,
    text: Text,
    options: ReadOptions = {},
  ): Work<Analysis<Case>> {
    const source = Source.of(text);
    return new Analysis(problem, source, options, yield* readInput(problem, source, options));
  }

  /** Made anew on each call. */
  get text(): string {
    return this.source.toString();
  }

  /** Present where the output is the moves of the only case. */
  get moves(): Solution['moves'] {
    return this.onlySolution?.moves;
  }

  /** Cases count from 0. */
  caseAt(index: number): Case {
    if (this.cases.answer(index) === undefined) {
      throw new UserError(`Case ${index + 1} cannot be read.`);
    }
    const { start, end } = this.cases.span(index);
    return caseIn(this.problem, this.source.part(start, end));
  }

  textOfCase(index: number): string {
    return textOf(this.source, this.cases.span(index));
  }

  solutionOf(index: number): Solution {
    return (index === 0 && this.onlySolution) || this.problem.solve(this.caseAt(index));
  }

  output(): Output {
    if (this.errors > 0) throw new UserError('The input has an error, so it has no output yet.');
    if (this.moves) return finish(this.moves.output());
    return answerLines(this.cases.length, (first, end) => this.cases.answers(first, end));
  }
}

import { answerLines, type Output } from '../base/output';
import { type Diagnostic, Diagnostics } from '../base/text/diagnostics';
import { SourceText, type Text } from '../base/text/source';
import { textOf } from '../base/text/span';
import { UserError } from '../base/user-error';
import { finish, type Work } from '../base/work';
import type {
  CaseAnswer,
  Count,
  Problem,
  ProblemOf,
  Solution,
} from '../problems/common/definition';
import { caseIn, CaseLoop } from '../problems/common/parse';
import { CaseTable } from './case-table';
import type { EarlierCases } from './earlier-cases';

/** One reading of one text: its diagnostics, and the span and answer of each case. */
export class Analysis<Case = unknown> {
  readonly source: SourceText;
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
    this.source = SourceText.of(text);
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
    const source = SourceText.of(text);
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

/** How much text is read between two pauses. */
const BATCH_LENGTH = 1 << 14;
/** A shorter case is solved sooner than it is looked up. */
const WORTH_RECALLING = 200;

/** By then the cases have most likely lined up again. */
const RUN_AFTER_AN_EDIT = 64;

interface ReadOptions {
  /** For callers that want only the output: an error ends the solving. */
  readonly forOutputOnly?: boolean;
  /** What need not be read or solved again. */
  readonly earlier?: EarlierCases;
}

interface ReadInput {
  readonly count: Count | undefined;
  readonly cases: CaseTable;
  readonly diagnostics: Diagnostics;
  /** Of a problem's only case, whose output needs it again. */
  readonly solution: Solution | undefined;
}

/** Reads a text, and answers each of its cases. */
export function* readInput<Case>(
  problem: ProblemOf<Case>,
  source: SourceText,
  options: ReadOptions,
): Work<ReadInput> {
  const diagnostics = new Diagnostics();
  const cases = new CaseTable();
  const loop = new CaseLoop<Case, CaseAnswer>(problem, source, diagnostics);
  const earlier = problem.holdsManyCases ? options.earlier : undefined;
  let solution: Solution | undefined;

  /** Takes the loop past the last so many cases of the table. */
  function skip(count: number): void {
    if (count > 0) loop.skip(count, cases.span(cases.length - 1).end);
  }

  /** The hot loop, outside the generator. It stops for a case that needs a solution. */
  function readBatch(): 'paused' | 'unsolved' | 'over' {
    const { reader } = loop;
    for (const pauseAt = loop.ahead + BATCH_LENGTH; loop.ahead < pauseAt;) {
      // The last case is always read by itself, as what is left over may belong to it.
      if (earlier) skip(earlier.shareFrom(loop.ahead, loop.owed - 1, cases));
      const most = Math.min(loop.owed - 1, earlier ? RUN_AFTER_AN_EDIT : Infinity);
      const run = most > 0 ? reader.evenRunAt?.(loop.ahead, most) : undefined;
      if (run) {
        cases.addEven(run);
        skip(run.answers.length);
        continue;
      }
      if (!loop.next()) return 'over';

      const { start, end } = loop;
      let answer: CaseAnswer | undefined;
      if (loop.isReadable && !(options.forOutputOnly && diagnostics.errors > 0)) {
        if (end - start > WORTH_RECALLING) answer = earlier?.answerAt(start, end);
        answer ??= reader.quickAnswer?.();
        if (answer === undefined) return 'unsolved';
      }
      cases.add(start, end, answer, loop.isRemarkable);
    }
    return 'paused';
  }

  for (let state = readBatch(); state !== 'over'; state = readBatch()) {
    if (state === 'unsolved') {
      solution = problem.solve(loop.reader.current());
      cases.add(loop.start, loop.end, yield* solution.answer(), loop.isRemarkable);
    }
    yield loop.ahead / source.length;
  }
  const { count } = loop;
  return { count, cases, diagnostics, solution: problem.holdsManyCases ? undefined : solution };
}

/** Whether a text of unknown kind, or the start of one, reads as a problem's input. */
export function fits(problem: Problem, text: string, isWhole: boolean): boolean {
  const { cases, errors } = new Analysis(problem, text);
  return cases.answer(0) !== undefined && (errors === 0 || !isWhole);
}

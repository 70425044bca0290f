// Parses a text and answers its cases. After an edit, it takes over the cases that were left alone.
import { answerLines, type Output } from '../base/output';
import { type Diagnostic, Diagnostics } from '../base/text/diagnostics';
import { SourceText, type Text } from '../base/text/source';
import { type Span, textOf } from '../base/text/span';
import { UserError } from '../base/user-error';
import { finish, type Work } from '../base/work';
import type {
  CaseAnswer,
  Count,
  EvenRun,
  ProblemOf,
  Solution,
} from '../problems/common/definition';
import { caseIn, CaseLoop } from '../problems/common/parse';
import { CaseTable } from './case-table';

/** How much text is parsed between two pauses. */
const BATCH_LENGTH = 1 << 14;
/** A shorter case is parsed and solved about as soon as it is looked up. */
const WORTH_REUSING = 200;

/** What edits have left of an earlier text: its first `head` characters, and its last `tail`. */
export interface Unchanged {
  readonly head: number;
  readonly tail: number;
}

type EarlierAnalysis = Unchanged & { readonly analysis: Analysis };

interface AnalysisOptions {
  /** For callers that want only the output: an error ends the solving. */
  readonly forOutputOnly?: boolean;
  readonly earlier?: EarlierAnalysis;
}

interface ReadResult {
  readonly count: Count | undefined;
  readonly cases: CaseTable;
  readonly diagnostics: Diagnostics;
  /** The solution of a problem's only case, which its output needs again. */
  readonly solution: Solution | undefined;
}

/** The diagnostics of one text, and the span and answer of each of its cases. */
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
    options: AnalysisOptions = {},
    alreadyRead?: ReadResult,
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
    options: AnalysisOptions = {},
  ): Work<Analysis<Case>> {
    const source = SourceText.of(text);
    return new Analysis(problem, source, options, yield* readInput(problem, source, options));
  }

  /** The text as a string, which is made anew on each call. */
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

function* readInput<Case>(
  problem: ProblemOf<Case>,
  source: SourceText,
  { forOutputOnly, earlier }: AnalysisOptions,
): Work<ReadResult> {
  const diagnostics = new Diagnostics();
  const cases = new CaseTable();
  const loop = new CaseLoop<Case, CaseAnswer>(problem, source, diagnostics);
  const reusable = earlier && problem.holdsManyCases && reusableCases(earlier, source.length);
  let solution: Solution | undefined;

  /** The hot loop, outside the generator. It stops for a case that needs a solution. */
  function readBatch(): 'paused' | 'unsolved' | 'over' {
    const { reader } = loop;
    for (const pauseAt = loop.ahead + BATCH_LENGTH; loop.ahead < pauseAt;) {
      const run = nextRun(loop, source.length, earlier);
      if (run) {
        cases.addEven(run);
        loop.skip(run.answers.length, cases.span(cases.length - 1).end);
        continue;
      }
      const old = reusable ? reusable(loop.ahead) : undefined;
      if (old?.needsNoParsing && loop.owed > 1) {
        cases.add(old.start, old.end, old.answer);
        loop.skip(1, old.end);
        continue;
      }
      if (!loop.next()) return 'over';

      const { start, end } = loop;
      let answer: CaseAnswer | undefined;
      if (loop.isReadable && !(forOutputOnly && diagnostics.errors > 0)) {
        if (old?.start === start && old.end === end) answer = old.answer;
        answer ??= reader.quickAnswer?.();
        if (answer === undefined) return 'unsolved';
      }
      cases.add(start, end, answer, loop.hasReport);
    }
    return 'paused';
  }

  for (let state = readBatch(); state !== 'over'; state = readBatch()) {
    if (state === 'unsolved') {
      solution = problem.solve(loop.reader.current());
      cases.add(loop.start, loop.end, yield* solution.answer(), loop.hasReport);
    }
    yield loop.ahead / source.length;
  }
  const { count } = loop;
  return { count, cases, diagnostics, solution: problem.holdsManyCases ? undefined : solution };
}

/** The last case is always parsed by itself, as text that is left over may belong to it. */
function nextRun<Case>(
  { reader, ahead, owed }: CaseLoop<Case, CaseAnswer>,
  length: number,
  earlier?: EarlierAnalysis,
): EvenRun | undefined {
  if (owed <= 1 || !reader.evenRunAt) return undefined;
  return (
    (earlier && unchangedRun(earlier, length, ahead, owed - 1)) ?? reader.evenRunAt(ahead, owed - 1)
  );
}

/** Evenly spaced cases from an offset of the new text on, if the earlier text had them and no edit has touched them. */
function unchangedRun(
  { analysis: { cases, source }, head, tail }: EarlierAnalysis,
  newLength: number,
  start: number,
  most: number,
): EvenRun | undefined {
  if (start < head) return cases.evenRunAt(start, head, most);
  if (start < newLength - tail) return undefined;
  const run = cases.evenRunAt(start + source.length - newLength, source.length, most);
  return run && { ...run, start };
}

/** A long case whose text is unchanged, at its place in the new text. */
interface ReusableCase extends Span {
  readonly answer: CaseAnswer | undefined;
  /** A parser looks on into the next case, so neither may have changed or have drawn a report. */
  readonly needsNoParsing: boolean;
}

/** Returns a look-up by the offset in the new text. */
function reusableCases(
  { analysis: { cases, source }, head, tail }: EarlierAnalysis,
  newLength: number,
): (start: number) => ReusableCase | undefined {
  let index = -1;
  return (start) => {
    const isInTail = start >= newLength - tail;
    if (cases.length === 0 || (!isInTail && start >= head)) return undefined;
    const shift = isInTail ? newLength - source.length : 0;
    // The case wanted is nearly always the one after the last, which spares a search.
    const isNext = ++index < cases.length && cases.span(index).start + shift === start;
    if (!isNext) index = cases.indexAt(start - shift);
    const span = cases.span(index);
    if (span.start + shift !== start || span.end - span.start < WORTH_REUSING) return undefined;
    const unchangedEnd = isInTail ? source.length : head;
    if (span.end > unchangedEnd) return undefined;
    const needsNoParsing =
      index + 1 < cases.length &&
      cases.span(index + 1).end < unchangedEnd &&
      !cases.hasReport(index) &&
      !cases.hasReport(index + 1);
    return { start, end: span.end + shift, answer: cases.answer(index), needsNoParsing };
  };
}

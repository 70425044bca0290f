// What the worker knows of one version of a document, and the plain data in which it tells a host.
import type { Output } from '../base/output';
import { type Diagnostic, preferredFix, type Severity } from '../base/text/diagnostics';
import { LineIndex, type Position, type Range } from '../base/text/lines';
import type { SourceText } from '../base/text/source';
import { shifted, type TextEdit } from '../base/text/span';
import { UserError } from '../base/user-error';
import type { Work } from '../base/work';
import type {
  Description,
  Hover,
  Problem,
  Section,
  Solution,
  Token,
  Trace,
} from '../problems/common/definition';
import { Analysis, type Unchanged } from './analysis';
import type { TraceId } from './traces';

/** A diagnostic without the edits of its fixes, which are asked for by number. */
export interface PlainDiagnostic extends Range {
  readonly severity: Severity;
  readonly code: string;
  readonly message: string;
  readonly fixes: readonly { readonly title: string; readonly isPreferred: boolean }[];
}

export interface Summary {
  readonly cases: number;
  readonly errors: number;
  /** In the order of the text. */
  readonly diagnostics: readonly PlainDiagnostic[];
  readonly firstError: PlainDiagnostic | undefined;
  /** The size of the output; undefined while the text has an error. */
  readonly output: Pick<Output, 'lines' | 'noun'> | undefined;
}

/** A case with an error has no description. */
interface CaseRow extends Range, Partial<Description> {
  /** The case's index, from 0. */
  readonly index: number;
}

export interface OutlinedCase extends CaseRow {
  readonly sections: readonly (Section & Range)[];
}

export type RangedEdit = TextEdit & Range;

/** Enough for the lenses, the outline and the lists of a few pictures. */
const MAX_DESCRIPTIONS = 2000;
/** A few pictures may be open on one file, and a solution can be large. */
const MAX_SOLUTIONS = 4;

interface DescribedCase {
  readonly description: Description;
  /** Offsets count from the start of the case. */
  sections?: readonly Section[];
}

/** Values that depend only on a case's own text, by where the case starts, oldest first. */
type CaseCache<Value> = Map<number, { readonly length: number; readonly value: Value }>;

export interface EarlierVersion extends Unchanged {
  readonly document: DocumentAnalysis;
}

/** One version of an open document: its analysis, and what has been worked out from that so far. */
export class DocumentAnalysis {
  private readonly descriptions: CaseCache<DescribedCase> = new Map();
  private readonly solutions: CaseCache<Solution> = new Map();
  private recordedMoves: Uint8Array | undefined;

  private constructor(
    readonly analysis: Analysis,
    /** Ranges are worked out here, as the host would block on doing so for a long text. */
    readonly lines: LineIndex,
  ) {}

  /** Takes over what an earlier version knew of the cases that the edits left alone. */
  static *reading(
    problem: Problem,
    source: SourceText,
    earlier?: EarlierVersion,
  ): Work<DocumentAnalysis> {
    if (earlier?.document.analysis.problem !== problem) {
      return new DocumentAnalysis(yield* Analysis.reading(problem, source), new LineIndex(source));
    }
    const { document: old, head, tail } = earlier;
    const document = new DocumentAnalysis(
      yield* Analysis.reading(problem, source, { earlier: { analysis: old.analysis, head, tail } }),
      old.lines.after(source, head),
    );
    const oldLength = old.analysis.source.length;
    function carry<Value>(from: CaseCache<Value>, to: CaseCache<Value>): void {
      for (const [start, entry] of from) {
        if (start + entry.length <= head) to.set(start, entry);
        else if (start >= oldLength - tail) to.set(start + source.length - oldLength, entry);
      }
    }
    carry(old.descriptions, document.descriptions);
    carry(old.solutions, document.solutions);
    return document;
  }

  summary(): Summary {
    const { cases, errors } = this.analysis;
    const diagnostics = this.analysis.diagnostics.map((each) => plainOf(each, this.lines));
    const output = errors > 0 ? undefined : this.analysis.output();
    return {
      cases: cases.length,
      errors,
      diagnostics,
      firstError: diagnostics.find(({ severity }) => severity === 'error'),
      output: output && { lines: output.lines, noun: output.noun },
    };
  }

  indexAt(position: Position): number {
    return this.analysis.cases.indexAt(this.lines.offsetAt(position));
  }

  *rows(first: number, count: number): Work<CaseRow[]> {
    const { cases } = this.analysis;
    const rows: CaseRow[] = [];
    for (let index = first; index < Math.min(first + count, cases.length); index++) {
      const range = this.lines.withRange(cases.span(index));
      rows.push({ index, ...range, ...this.describe(index)?.description });
      yield;
    }
    return rows;
  }

  *outline(count: number): Work<OutlinedCase[]> {
    const { analysis, lines } = this;
    const outline: OutlinedCase[] = [];
    for (const row of yield* this.rows(0, count)) {
      const described = this.describe(row.index);
      if (described)
        described.sections ??= analysis.problem.sections?.(analysis.textOfCase(row.index));
      const { start } = analysis.cases.span(row.index);
      const sections = (described?.sections ?? []).map((each) =>
        lines.withRange(shifted(each, start)),
      );
      outline.push({ ...row, sections });
      yield;
    }
    return outline;
  }

  /** The tokens of the cases that a range touches. */
  *tokens({ from, to }: Range): Work<(Token & Range)[]> {
    const { problem, cases } = this.analysis;
    const tokens: (Token & Range)[] = [];
    const last = this.indexAt(to);
    for (let index = this.indexAt(from); problem.tokens && index <= last; index++) {
      if (cases.answer(index) === undefined) continue;
      for (const token of problem.tokens(this.analysis.textOfCase(index))) {
        tokens.push(this.lines.withRange(shifted(token, cases.span(index).start)));
      }
      yield;
    }
    return tokens;
  }

  *hover(position: Position): Work<(Hover & Range) | undefined> {
    const { analysis, lines } = this;
    const index = this.indexAt(position);
    if (analysis.cases.answer(index) === undefined) return undefined;
    const solution = this.solutionOf(index);
    if (!solution.hover) return undefined;
    const { start } = analysis.cases.span(index);
    const offset = lines.offsetAt(position) - start;
    const hover = yield* solution.hover(analysis.textOfCase(index), offset, index + 1);
    return hover && lines.withRange(shifted(hover, start));
  }

  record(moves: Uint8Array): void {
    this.recordedMoves = moves;
  }

  trace({ index, name, replay }: TraceId): Work<Trace> {
    const { traces, moves } = this.solutionOf(index);
    if (replay) {
      if (!moves || !this.recordedMoves) throw new UserError('There are no moves to replay.');
      return moves.replay(this.recordedMoves);
    }
    if (!Object.hasOwn(traces, name)) throw new Error(`There is no trace named "${name}".`);
    return traces[name]();
  }

  describe(index: number): DescribedCase | undefined {
    const { analysis } = this;
    const answer = analysis.cases.answer(index);
    if (answer === undefined) return undefined;
    return this.cached(this.descriptions, index, MAX_DESCRIPTIONS, () => ({
      description: analysis.problem.describe(analysis.caseAt(index), answer),
    }));
  }

  private solutionOf(index: number): Solution {
    if (this.analysis.cases.answer(index) === undefined) {
      throw new UserError(`Case ${index + 1} cannot be read.`);
    }
    return this.cached(this.solutions, index, MAX_SOLUTIONS, () => this.analysis.solutionOf(index));
  }

  /** Keeps the `most` values that were used last. */
  private cached<Value>(
    cache: CaseCache<Value>,
    index: number,
    most: number,
    make: () => Value,
  ): Value {
    const { start, end } = this.analysis.cases.span(index);
    const known = cache.get(start);
    const entry = known?.length === end - start ? known : { length: end - start, value: make() };
    cache.delete(start);
    cache.set(start, entry);
    if (cache.size > most) cache.delete(cache.keys().next().value!);
    return entry.value;
  }
}

export function plainOf(diagnostic: Diagnostic, lines: LineIndex): PlainDiagnostic {
  const preferred = preferredFix(diagnostic);
  return {
    ...lines.withRange(diagnostic),
    fixes: diagnostic.fixes.map((fix) => ({ title: fix.title, isPreferred: fix === preferred })),
  };
}

// What the analysis tells a host. All of it can cross to another thread.
import type { Output } from '../base/output';
import { type Diagnostic, preferredFix, type Severity } from '../base/text/diagnostics';
import type { LineIndex, Position, Range } from '../base/text/lines';
import { shifted, type TextEdit } from '../base/text/span';
import { UserError } from '../base/user-error';
import type { Work } from '../base/work';
import type {
  Description,
  Hover,
  Section,
  Solution,
  Token,
  Trace,
} from '../problems/common/definition';
import type { Analysis } from './analysis';

/** Its fixes are asked for by number. */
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
  /** Undefined while there is an error. */
  readonly output: Pick<Output, 'lines' | 'noun'> | undefined;
}

/** A case with an error has no description. */
interface CaseRow extends Range, Partial<Description> {
  /** From 0. */
  readonly index: number;
}

export interface OutlinedCase extends CaseRow {
  readonly sections: readonly (Section & Range)[];
}

export type RangedEdit = TextEdit & Range;

/** Which trace of which case. */
export interface TraceId {
  /** From 0. */
  readonly index: number;
  /** One of the problem's traces, such as `solution`. */
  readonly name: string;
  /** The recorded moves of a program under test, in place of that trace. */
  readonly replay: boolean;
}

/** Enough for the lenses, the outline and the lists of a few pictures. */
const MAX_NOTES = 2000;
/** A few pictures may be open on one file, and a solution can be large. */
const MAX_SOLUTIONS = 4;

/** What has been said of one case so far. */
interface Notes {
  readonly description: Description;
  /** Offsets count from the start of the case. */
  sections?: readonly Section[];
}

/** One version of an open document: its analysis, and what has been worked out from that so far. */
export class DocumentAnalysis {
  /** Both by the index of the case, oldest first. */
  private readonly notes = new Map<number, Notes>();
  private readonly solutions = new Map<number, Solution>();
  private recordedMoves: Uint8Array | undefined;

  constructor(
    readonly analysis: Analysis,
    /** Ranges are worked out here, as the host would block on doing so for a long text. */
    readonly lines: LineIndex,
  ) {}

  /** Takes over what an earlier version knew of the cases that are still there. */
  inherit(earlier: DocumentAnalysis, newIndexOf: (index: number) => number | undefined): void {
    function carry<Value>(from: Map<number, Value>, to: Map<number, Value>): void {
      for (const [index, value] of from) {
        const moved = newIndexOf(index);
        if (moved !== undefined) to.set(moved, value);
      }
    }
    carry(earlier.notes, this.notes);
    carry(earlier.solutions, this.solutions);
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
      rows.push({ index, ...range, ...this.notesOf(index)?.description });
      yield;
    }
    return rows;
  }

  *outline(count: number): Work<OutlinedCase[]> {
    const { analysis, lines } = this;
    const outline: OutlinedCase[] = [];
    for (const row of yield* this.rows(0, count)) {
      const notes = this.notesOf(row.index);
      if (notes) notes.sections ??= analysis.problem.sections?.(analysis.textOfCase(row.index));
      const { start } = analysis.cases.span(row.index);
      const sections = (notes?.sections ?? []).map((each) => lines.withRange(shifted(each, start)));
      outline.push({ ...row, sections });
      yield;
    }
    return outline;
  }

  /** Of the cases that a range touches. */
  *tokens({ from, to }: Range): Work<(Token & Range)[]> {
    const { problem, cases } = this.analysis;
    const found: (Token & Range)[] = [];
    const last = this.indexAt(to);
    for (let index = this.indexAt(from); problem.tokens && index <= last; index++) {
      if (cases.answer(index) === undefined) continue;
      for (const token of problem.tokens(this.analysis.textOfCase(index))) {
        found.push(this.lines.withRange(shifted(token, cases.span(index).start)));
      }
      yield;
    }
    return found;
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

  notesOf(index: number): Notes | undefined {
    const { analysis } = this;
    const answer = analysis.cases.answer(index);
    if (answer === undefined) return undefined;
    return kept(this.notes, index, MAX_NOTES, () => ({
      description: analysis.problem.describe(analysis.caseAt(index), answer),
    }));
  }

  private solutionOf(index: number): Solution {
    return kept(this.solutions, index, MAX_SOLUTIONS, () => this.analysis.solutionOf(index));
  }
}

export function plainOf(diagnostic: Diagnostic, lines: LineIndex): PlainDiagnostic {
  const preferred = preferredFix(diagnostic);
  return {
    ...lines.withRange(diagnostic),
    fixes: diagnostic.fixes.map((fix) => ({ title: fix.title, isPreferred: fix === preferred })),
  };
}

/** Keeps the values that were used last. */
function kept<Value>(map: Map<number, Value>, key: number, most: number, make: () => Value): Value {
  const value = map.get(key) ?? make();
  map.delete(key);
  map.set(key, value);
  const [oldest] = map.keys();
  if (map.size > most) map.delete(oldest);
  return value;
}

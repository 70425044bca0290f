import type { Analysis } from '../analysis/analysis';
import type { Severity } from '../core/text/diagnostics';
import { Refusal } from '../core/refusal';
import { LineIndex, type Range } from '../core/text/lines';
import type { Output } from '../core/output';
import type { Checkpoint, Section } from '../core/problem';
import type { TextEdit } from '../core/text/span';
import type { Trace } from '../core/trace';
import type { Subject } from '../protocol/picture';

/** A diagnostic as it crosses to the extension host: its fixes are asked for by number. */
export interface PlainDiagnostic extends Range {
  readonly severity: Severity;
  readonly code: string;
  readonly message: string;
  readonly fixes: readonly string[];
}

export interface Summary {
  readonly cases: number;
  readonly errors: number;
  readonly diagnostics: readonly PlainDiagnostic[];
  /** The line, from 1, of the first error. */
  readonly errorLine: number | undefined;
  /** Undefined while there is an error. */
  readonly output: Pick<Output, 'lines' | 'noun'> | undefined;
}

export interface CaseRow extends Range {
  /** From 0. */
  readonly index: number;
  /** In words; undefined for a case with an error. */
  readonly answer: string | undefined;
}

export interface OutlinedCase extends CaseRow {
  readonly sections: readonly (Section & Range)[];
}

export type RangedEdit = TextEdit & Range;

/** A few pictures may be open on one file. */
const TRACES_KEPT = 4;

/** One version of one document, with what has been worked out about it so far. */
export class Snapshot {
  private readonly traces = new Map<string, Trace>();
  private knownOutput: Output | undefined;
  private recordedMoves: Uint8Array | undefined;

  /** Places are worked out here, as the host would block on doing so for a long text. */
  readonly lines: LineIndex;

  constructor(readonly analysis: Analysis) {
    this.lines = new LineIndex(analysis.text);
  }

  get output(): Output {
    return (this.knownOutput ??= this.analysis.output());
  }

  summary(): Summary {
    const { cases, errors, diagnostics } = this.analysis;
    const error = diagnostics.find(({ severity }) => severity === 'error');
    return {
      cases: cases.length,
      errors,
      diagnostics: diagnostics.map((found) => ({
        ...this.lines.withRange(found),
        fixes: found.fixes.map(({ title }) => title),
      })),
      errorLine: error && this.lines.positionAt(error.start).line,
      output: errors > 0 ? undefined : { lines: this.output.lines, noun: this.output.noun },
    };
  }

  rows(first: number, count: number): CaseRow[] {
    const { analysis } = this;
    const length = Math.max(0, Math.min(count, analysis.cases.length - first));
    return Array.from({ length }, (_, offset) => {
      const index = first + offset;
      return {
        index,
        ...this.lines.withRange(analysis.cases.span(index)),
        answer: analysis.describe(index),
      };
    });
  }

  outline(count: number, checkpoint: Checkpoint): OutlinedCase[] {
    const { problem, text, cases } = this.analysis;
    return this.rows(0, count).map((row) => {
      checkpoint();
      const sections = (row.answer && problem.sections?.(text, cases.span(row.index))) || [];
      return { ...row, sections: sections.map((section) => this.lines.withRange(section)) };
    });
  }

  record(moves: Uint8Array): void {
    this.recordedMoves = moves;
    this.traces.clear();
  }

  trace(subject: Subject, checkpoint: Checkpoint): Trace {
    const key = `${subject.index} ${subject.replay}`;
    const trace = this.traces.get(key) ?? this.build(subject, checkpoint);
    this.traces.set(key, trace);
    const [oldest] = this.traces.keys();
    if (this.traces.size > TRACES_KEPT) this.traces.delete(oldest);
    return trace;
  }

  private build({ index, replay }: Subject, checkpoint: Checkpoint): Trace {
    const { problem } = this.analysis;
    const found = this.analysis.caseAt(index);
    if (!replay) return problem.trace(found, checkpoint);
    if (!problem.replay || !this.recordedMoves) throw new Refusal('There are no moves to replay.');
    return problem.replay(found, this.recordedMoves);
  }
}

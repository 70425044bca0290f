import type { Analysis } from '../core/analysis';
import type { Severity } from '../core/findings';
import { Refusal } from '../core/refusal';
import { LineIndex, type Place } from '../core/lines';
import type { Output } from '../core/output';
import type { Checkpoint, Section } from '../core/problem';
import type { TextEdit } from '../core/text';
import type { Walkthrough } from '../core/walkthrough';
import type { Subject } from '../protocol/picture';

/** A finding as it crosses to the extension host: its fixes are asked for by number. */
export interface PlainFinding extends Place {
  readonly severity: Severity;
  readonly code: string;
  readonly message: string;
  readonly fixes: readonly string[];
}

export interface Summary {
  readonly cases: number;
  readonly errors: number;
  readonly findings: readonly PlainFinding[];
  /** The line, from 1, of the first error. */
  readonly errorLine: number | undefined;
  /** Undefined while there is an error. */
  readonly output: Pick<Output, 'lines' | 'noun'> | undefined;
}

export interface CaseRow extends Place {
  /** From 0. */
  readonly index: number;
  /** In words; undefined for a case with an error. */
  readonly answer: string | undefined;
}

export interface OutlinedCase extends CaseRow {
  readonly sections: readonly (Section & Place)[];
}

export type PlacedEdit = TextEdit & Place;

/** A few pictures may be open on one file. */
const WALKTHROUGHS_KEPT = 4;

/** One version of one document, with what has been worked out about it so far. */
export class Snapshot {
  private readonly walkthroughs = new Map<string, Walkthrough>();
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
    const { cases, errors, findings } = this.analysis;
    const error = findings.find(({ severity }) => severity === 'error');
    return {
      cases: cases.length,
      errors,
      findings: findings.map((found) => ({
        ...this.lines.placed(found),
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
        ...this.lines.placed(analysis.cases.span(index)),
        answer: analysis.describe(index),
      };
    });
  }

  outline(count: number, checkpoint: Checkpoint): OutlinedCase[] {
    const { problem, text, cases } = this.analysis;
    return this.rows(0, count).map((row) => {
      checkpoint();
      const sections = (row.answer && problem.sections?.(text, cases.span(row.index))) || [];
      return { ...row, sections: sections.map((section) => this.lines.placed(section)) };
    });
  }

  record(moves: Uint8Array): void {
    this.recordedMoves = moves;
    this.walkthroughs.clear();
  }

  walkthrough(subject: Subject, checkpoint: Checkpoint): Walkthrough {
    const key = `${subject.index} ${subject.replay}`;
    const walkthrough = this.walkthroughs.get(key) ?? this.build(subject, checkpoint);
    this.walkthroughs.set(key, walkthrough);
    const [oldest] = this.walkthroughs.keys();
    if (this.walkthroughs.size > WALKTHROUGHS_KEPT) this.walkthroughs.delete(oldest);
    return walkthrough;
  }

  private build({ index, replay }: Subject, checkpoint: Checkpoint): Walkthrough {
    const { problem } = this.analysis;
    const found = this.analysis.caseAt(index);
    if (!replay) return problem.walkthrough(found, checkpoint);
    if (!problem.replay || !this.recordedMoves) throw new Refusal('There are no moves to replay.');
    return problem.replay(found, this.recordedMoves);
  }
}

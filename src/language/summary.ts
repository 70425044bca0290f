// What the analysis tells a host. All of it can cross to another thread.
import type { Output } from '../base/output';
import type { Description, Section } from '../problems/common/definition';
import type { Severity } from '../base/text/diagnostics';
import type { Range } from '../base/text/lines';
import type { TextEdit } from '../base/text/span';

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
export interface CaseRow extends Range, Partial<Description> {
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

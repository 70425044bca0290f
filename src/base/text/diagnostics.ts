// What a parser has to say of a text, and the fixes that it offers.
import { LineIndex } from './lines';
import type { Text } from './source';
import type { Span, TextEdit } from './span';

export type Severity = 'error' | 'warning' | 'note';

export interface Fix {
  readonly title: string;
  /** Worked out only when the fix is offered, as it may have to read the whole text. */
  readonly edits: () => readonly TextEdit[];
  /** A doubtful fix may lose good data, or is a guess. It is offered, but never preferred. */
  readonly isDoubtful?: boolean;
}

export interface Diagnostic extends Span {
  readonly severity: Severity;
  /** Names the kind of diagnostic. */
  readonly code: string;
  readonly message: string;
  readonly fixes: readonly Fix[];
}

/** The fix to apply without a look, if just one is beyond doubt. */
export function preferredFix({ fixes }: Diagnostic): Fix | undefined {
  const likely = fixes.filter(({ isDoubtful }) => !isDoubtful);
  return likely.length === 1 ? likely[0] : undefined;
}

/** VS Code shows 1,000 diagnostics a file, errors first; this leaves room for the warnings. */
const MAX_KEPT = 950;
/** A terminal gets at most this many warnings of one kind. */
const MAX_WARNINGS_PRINTED = 10;

/** Collects what a reader has to say. Errors repeat; most that is milder is kept once for each code. */
export class Diagnostics {
  readonly list: Diagnostic[] = [];
  /** Departures from the assignment's format that matter only to strict validation. */
  readonly tolerated: Diagnostic[] = [];
  errors = 0;
  /** Counts all that a reader has had to say, kept or not. */
  reports = 0;
  private keptByCode: Map<string, number> | undefined;

  /** `word` is called only if the error will be kept, as a large file can have millions. */
  lazyError(word: () => void): void {
    if (this.errors < MAX_KEPT) return word();
    this.errors++;
    this.reports++;
  }

  error(code: string, span: Span, message: string, ...fixes: Fix[]): void {
    if (this.errors < MAX_KEPT) this.list.push(diagnostic('error', code, span, message, fixes));
    this.errors++;
    this.reports++;
  }

  warning(code: string, span: Span, message: string, ...fixes: Fix[]): void {
    if (this.keeps(code, 1)) this.list.push(diagnostic('warning', code, span, message, fixes));
  }

  /** Adds a warning that is kept at every place, because each place has to be mended by hand. */
  repeatedWarning(code: string, span: Span, word: () => string): void {
    if (this.keeps(code, MAX_KEPT)) this.list.push(diagnostic('warning', code, span, word(), []));
  }

  note(code: string, span: Span, message: string): void {
    if (this.keeps(code, 1)) this.list.push(diagnostic('note', code, span, message, []));
  }

  tolerate(code: string, span: Span, message: string): void {
    if (this.keeps(code, 1)) this.tolerated.push(diagnostic('error', code, span, message, []));
  }

  private keeps(code: string, most: number): boolean {
    this.reports++;
    const kept = (this.keptByCode ??= new Map<string, number>()).get(code) ?? 0;
    if (kept < most) this.keptByCode.set(code, kept + 1);
    return kept < most;
  }
}

function diagnostic(
  severity: Severity,
  code: string,
  { start, end }: Span,
  message: string,
  fixes: readonly Fix[],
): Diagnostic {
  return { start, end, severity, code, message, fixes };
}

/** The diagnostics as compilers print them: `file:line:column: severity: message`. */
export function printDiagnostics(
  file: string,
  text: Text,
  diagnostics: readonly Diagnostic[],
): string[] {
  const lines = new LineIndex(text);
  const seen = new Map<string, number>();
  return diagnostics.flatMap(({ start, severity, code, message }) => {
    const number = severity === 'warning' ? (seen.get(code) ?? 0) + 1 : 0;
    seen.set(code, number);
    if (number > MAX_WARNINGS_PRINTED) return [];
    const { line, column } = lines.positionAt(start);
    const rest = number === MAX_WARNINGS_PRINTED ? ' Any more like this are not listed.' : '';
    return `${file}:${line}:${column}: ${severity}: ${message}${rest}`;
  });
}

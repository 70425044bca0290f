import { LineIndex } from './lines';
import type { Span, TextEdit } from './span';

export type Severity = 'error' | 'warning' | 'note';

export interface Fix {
  readonly title: string;
  /** Worked out only when the fix is offered, as it may have to read the whole text. */
  readonly edits: () => readonly TextEdit[];
  /** It may lose good data, or is a mere guess: it is offered, but never preferred. */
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

/** VS Code forwards 1,000 diagnostics a file; this leaves room for the warnings. */
const MAX_ERRORS_KEPT = 950;

/** Collects what a reader has to say. Errors repeat; anything milder is kept once for each code. */
export class Diagnostics {
  readonly list: Diagnostic[] = [];
  /** Departures from the assignment's format that matter only to strict validation. */
  readonly tolerated: Diagnostic[] = [];
  errors = 0;
  private readonly codes = new Set<string>();

  /** Lets a reader skip the work of wording an error that would not be kept. */
  get full(): boolean {
    return this.errors >= MAX_ERRORS_KEPT;
  }

  has(code: string): boolean {
    return this.codes.has(code);
  }

  error(code: string, span: Span, message: string, ...fixes: Fix[]): void {
    if (!this.full) this.list.push(diagnostic('error', code, span, message, fixes));
    this.codes.add(code);
    this.errors++;
  }

  warning(code: string, span: Span, message: string, ...fixes: Fix[]): void {
    this.once(this.list, diagnostic('warning', code, span, message, fixes));
  }

  note(code: string, span: Span, message: string): void {
    this.once(this.list, diagnostic('note', code, span, message, []));
  }

  tolerate(code: string, span: Span, message: string): void {
    this.once(this.tolerated, diagnostic('error', code, span, message, []));
  }

  private once(list: Diagnostic[], found: Diagnostic): void {
    if (!this.codes.has(found.code)) list.push(found);
    this.codes.add(found.code);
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
  text: string,
  diagnostics: readonly Diagnostic[],
): string[] {
  const lines = new LineIndex(text);
  return diagnostics.map(({ start, severity, message }) => {
    const { line, column } = lines.positionAt(start);
    return `${file}:${line}:${column}: ${severity}: ${message}`;
  });
}

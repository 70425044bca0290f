// The part of parsing that all problems share: the title, the opening count, the loop over the cases,
// and the text that is left over.
import { FILE_TOO_LARGE, MAX_FILE_BYTES } from '../../base/limits';
import { Diagnostics } from '../../base/text/diagnostics';
import { Scanner } from '../../base/text/scanner';
import type { SourceText } from '../../base/text/source';
import { type Line, replace, type Span, textOf, trimEnd } from '../../base/text/span';
import { counted, quoted, shortened, UNDECODABLE } from '../../base/text/words';
import type {
  CaseReader,
  Count,
  InputFormat,
  Leftover,
  CaseStatus,
  ProblemInfo,
} from './definition';
import {
  checkCount,
  countAt,
  countFix,
  missingCountAt,
  reportLeftover,
  toleratePadding,
} from './input-errors';
import { offerToUndoASlip } from './slips';

/** Text that is left over is taken for a further case only if it has at most this many errors. */
const MAX_ERRORS_IN_A_CASE = 2;

/** The one reader of every input: its opening count, each case in turn, and whatever is left. */
export class CaseLoop<Case = unknown, Answer = unknown> {
  /** The opening count; undefined if nothing of the text can be read. */
  readonly count: Count | undefined;
  readonly reader: CaseReader<Case, Answer>;
  /** The span of the current case, and whether it is free of errors. */
  start = 0;
  end = 0;
  isReadable = false;
  /** Whether anything at all was reported in the current case, or just before it. */
  hasReport = false;

  private readonly scanner: Scanner;
  private readonly expected: number;
  private found = 0;
  private damaged = 0;
  private reportsSeen: number;
  private isOver: boolean;

  constructor(
    private readonly problem: Parsable<Case, Answer>,
    source: SourceText,
    private readonly diagnostics: Diagnostics,
  ) {
    const scanner = (this.scanner = new Scanner(source, 0, problem.format.commasSeparate));
    this.count = readOpening(problem, scanner, diagnostics);
    const count = this.count ?? missingCountAt(0);
    this.reader = problem.format.reader({ scanner, diagnostics, count });
    this.expected = problem.holdsManyCases ? (count.value ?? Infinity) : 1;
    this.reportsSeen = diagnostics.reports;
    this.isOver = this.count === undefined;
  }

  /** Where the next case would start. */
  get ahead(): number {
    return this.scanner.ahead;
  }

  /** How many more cases the count promises. */
  get owed(): number {
    return this.isOver ? 0 : this.expected - this.found;
  }

  /** Moves to the next case. After the last it reports on the file as a whole, and returns false. */
  next(): boolean {
    const { scanner, diagnostics } = this;
    const { holdsManyCases } = this.problem;
    let outcome: CaseStatus = 'stray';
    while (outcome === 'stray' && this.owed > 0 && !(holdsManyCases && scanner.done)) {
      this.start = holdsManyCases ? scanner.ahead : (this.count?.start ?? 0);
      outcome = this.reader.readCase(this.expected - this.found);
    }
    if (outcome === 'stray' || outcome === 'none') return this.finish();

    this.end = scanner.end;
    this.isReadable = outcome === 'read';
    this.hasReport = diagnostics.reports !== this.reportsSeen;
    this.reportsSeen = diagnostics.reports;
    this.found++;
    if (outcome !== 'read') this.damaged++;
    if (outcome === 'lost') this.isOver = true;
    return true;
  }

  /** Passes over cases that are known to draw no report, and that end at `end`. */
  skip(cases: number, end: number): void {
    this.found += cases;
    this.scanner.seek(end);
  }

  private finish(): false {
    if (!this.isOver && this.count) this.reportOnWhole(this.count);
    this.isOver = true;
    offerToUndoASlip(this.scanner.text, this.problem.format, this.diagnostics);
    return false;
  }

  private reportOnWhole(count: Count): void {
    const { problem, scanner, reader, found, diagnostics } = this;
    const { noun } = problem.format;
    reader.finish?.(found - this.damaged);
    if (problem.holdsManyCases && !(reader.isCountInDoubt && count.value !== undefined)) {
      checkCount(scanner.text, count, found, noun, diagnostics);
    }
    // Where the only case has an error, there is no telling where it ends.
    if (scanner.done || (!problem.holdsManyCases && !this.isReadable)) return;
    const total = problem.holdsManyCases ? found : (count.value ?? 0);
    const after = `the ${counted(total, `counted ${noun}`)}`;
    reportLeftover(scanner.fork(), after, this.leftover(count), diagnostics);
  }

  private leftover(count: Count): Leftover {
    const own = this.reader.leftover?.() ?? { fixes: [], holdsData: false };
    const isExplained = own.fixes.some(({ isDoubtful }) => !isDoubtful);
    const more = this.problem.holdsManyCases && !isExplained ? this.uncountedCases(count) : 0;
    return more > 0 ? { fixes: [countFix(count, this.found + more)], holdsData: true } : own;
  }

  private uncountedCases(count: Count): number {
    const scanner = this.scanner.fork();
    const diagnostics = new Diagnostics();
    const reader = this.problem.format.reader({ scanner, diagnostics, count });
    let cases = 0;
    while (!scanner.done) {
      const { errors } = diagnostics;
      const outcome = reader.readCase(Infinity);
      if (outcome === 'none' || outcome === 'lost') break;
      if (diagnostics.errors - errors > MAX_ERRORS_IN_A_CASE) break;
      if (outcome !== 'stray') cases++;
    }
    return cases;
  }
}

/** Reads again, from its own text alone, a case that the loop found readable. */
export function caseIn<Case>(problem: Parsable<Case>, text: SourceText): Case {
  const { format } = problem;
  const scanner = new Scanner(text, 0, format.commasSeparate);
  const diagnostics = new Diagnostics();
  const opening = problem.holdsManyCases ? undefined : readOpening(problem, scanner, diagnostics);
  const reader = format.reader({ scanner, diagnostics, count: opening ?? missingCountAt(0) });
  reader.readCase(1);
  return reader.current();
}

// What to say of a file as a whole, and of its top, before any case is read.

/** What reading needs of a problem. */
export interface Parsable<Case = unknown, Answer = unknown> extends Pick<
  ProblemInfo,
  'title' | 'holdsManyCases'
> {
  readonly format: InputFormat<Case, Answer>;
}

/** Leaves the scanner after the opening count. Undefined: nothing can be read, and it has said why. */
function readOpening(
  { title, holdsManyCases, format }: Parsable,
  scanner: Scanner,
  diagnostics: Diagnostics,
): Count | undefined {
  const { text } = scanner;
  const refuse = (code: string, span: Span, message: string): undefined =>
    void diagnostics.error(code, span, message);
  const nouns = `${format.noun}s`;
  const foreign = `This is not a ${title} input: that is the number of ${nouns}, then the ${nouns}.`;

  if (text.length > MAX_FILE_BYTES) return refuse('limit', { start: 0, end: 0 }, FILE_TOO_LARGE);
  if (isBinary(text)) {
    const message = 'This is a binary file, or UTF-16 without a byte-order mark. Save it as UTF-8.';
    return refuse('binary', { start: 0, end: 1 }, message);
  }
  if (scanner.done) {
    const message = `The file is empty. It should start with the number of ${nouns}.`;
    return refuse('empty', { start: 0, end: 0 }, message);
  }

  const header = findHeader(scanner.fork(), {
    format,
    mayLackCount: holdsManyCases && format.isItem('1'),
    errorsAfter(count) {
      const ahead = scanner.fork(count.end);
      if (!holdsManyCases) return errorsInFirstCase(format, ahead, count);
      const own = Number(count.value === undefined);
      return own + (ahead.done ? 0 : errorsInFirstCase(format, ahead, count));
    },
  });
  if (!header) {
    scanner.next();
    return refuse('foreign', scanner.restOfLine(), foreign);
  }

  const { top, count } = header;
  if (count.start > top) reportTitle(text, { start: top, end: count.start }, diagnostics);
  if ((count.value ?? 0) > MAX_FILE_BYTES) {
    const written = shortened(textOf(text, count));
    return refuse(
      'limit',
      count,
      `The count says ${written}: more than fits in the limit of 50 MiB.`,
    );
  }
  scanner.seek(count.end);
  if (format.isForeign?.(scanner.fork())) return refuse('foreign', count, foreign);

  if (count.value === undefined) return count;
  toleratePadding(text, count, diagnostics);
  if (holdsManyCases && !scanner.endsLine) {
    diagnostics.tolerate('shared-line', count, `The number of ${nouns} has a line to itself.`);
  }
  return count;
}

function errorsInFirstCase(format: InputFormat, scanner: Scanner, count: Count): number {
  const diagnostics = new Diagnostics();
  const outcome = format.reader({ scanner, diagnostics, count }).readCase(count.value ?? Infinity);
  return diagnostics.errors + Number(outcome === 'none');
}

function reportTitle(text: SourceText, title: Span, diagnostics: Diagnostics): void {
  const span = { start: title.start, end: trimEnd(text, title.end) };
  const mayBeCount = /(^|[\r\n])\S*\d\S*$/.test(textOf(text, span).slice(-40));
  diagnostics.warning(
    'title',
    span,
    `${quoted(textOf(text, span))} is taken as a title and skipped; a submitted program would fail on it.`,
    { title: 'Remove the title', edits: () => [replace(title, '')], isDoubtful: mayBeCount },
  );
}

function isBinary(text: SourceText): boolean {
  const head = [...text.slice(0, 512)];
  const noise = head.filter((character) => character === UNDECODABLE || character < '\t').length;
  return text.hasNul || noise > Math.max(3, head.length / 8);
}

// Finds the count that opens every input, past any title.

/** One way to read the top of a file. */
interface Header {
  /** Where the title starts; it ends at the count, and is empty in most files. */
  readonly top: number;
  readonly count: Count;
}

const MAX_TITLE_LINES = 5;
const NUMERIC = /^[+\-\u2212]?\d[\d.,]*(e[+-]?\d+)?$/i;
/** A line such as "1,000". */
const GROUPED = /^[1-9]\d{0,2}(,\d{3})+[ \t]*[\r\n]/;
/** What follows the number in "3 disks" or "3 # three". */
const LABEL = /^(#|\/\/|(board|case|dis[ck]|test)s?\b)/i;
/** What supposing a title costs, counted in errors. It is only a warning, so it costs less than one. */
const TITLE_COST = 0.5;

interface HeaderRules {
  readonly format: InputFormat;
  /** Whether a case can start with a number, so that a file without a count still does. */
  readonly mayLackCount: boolean;
  /** How many errors a count and its first case have. */
  errorsAfter(count: Count): number;
}

/** The header that needs the fewest changes; undefined for a file of another kind. */
function findHeader(scanner: Scanner, rules: HeaderRules): Header | undefined {
  const top = scanner.ahead;
  const found = firstCount(scanner, rules.format);
  if (!found) return undefined;
  const { count, lineAbove } = found;

  if (count.value !== undefined && rules.errorsAfter(count) === 0) return { top, count };

  const costOf = (each: Count): number =>
    (each.start > top ? TITLE_COST : 0) + rules.errorsAfter(each);
  // The last line of the title may be the count, badly written.
  if (lineAbove && lineAbove.words <= 2 && /\d/.test(textOf(scanner.text, lineAbove))) {
    const botched = { start: lineAbove.start, end: lineAbove.end, value: undefined };
    if (costOf(botched) < costOf(count)) return { top, count: botched };
  }
  // The count is called missing only if that is the one error. Otherwise the first case is blamed.
  const missing = missingCountAt(count.start);
  const isMissing =
    count.value !== undefined && rules.mayLackCount && rules.errorsAfter(missing) === 1;
  return { top, count: isMissing ? missing : count };
}

function firstCount(
  scanner: Scanner,
  format: InputFormat,
): { count: Count; lineAbove: Line | undefined } | undefined {
  let lineAbove: Line | undefined;
  for (let lines = 0; lines <= MAX_TITLE_LINES && scanner.next(); lines++) {
    const count = countHere(scanner, format);
    if (count) return { count, lineAbove };
    // A line such as "10 x" is a title or the count, and so is weighed as the line above the count.
    if (format.isItem(scanner.word) && !NUMERIC.test(scanner.word) && !isUnderline(scanner)) {
      return { count: missingCountAt(scanner.start), lineAbove };
    }
    lineAbove = scanner.restOfLine();
  }
  return undefined;
}

/** The count, if the current word begins one, however badly written. */
function countHere(scanner: Scanner, format: InputFormat): Count | undefined {
  if (!NUMERIC.test(scanner.word)) return undefined;
  const rest = scanner.fork();
  rest.next();
  const isDressed =
    GROUPED.test(scanner.text.slice(scanner.start, scanner.start + 40)) ||
    (!scanner.endsLine && LABEL.test(rest.word));
  if (isDressed) return { ...scanner.restOfLine(), value: undefined };
  // "2024 Assignment 6" is a title; "2 2 1" is a count and its items.
  return scanner.endsLine || format.isItem(rest.word) ? countAt(scanner) : undefined;
}

/** A line of dashes above the count is not an empty board. */
function isUnderline(scanner: Scanner): boolean {
  const rest = scanner.fork();
  return /^-+$/.test(scanner.word) && scanner.endsLine && rest.next() && rest.integer > 0;
}

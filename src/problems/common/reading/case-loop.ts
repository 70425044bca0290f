import { Diagnostics } from '../../../base/text/diagnostics';
import { Scanner } from '../../../base/text/scanner';
import type { Source } from '../../../base/text/source';
import { counted } from '../../../base/text/words';
import { checkCount, countFix, missingCountAt } from './counts';
import type { CaseReader, Count, Leftover, Outcome } from './format';
import { type Readable, readOpening } from './opening';
import { reportLeftover } from './stray-text';

/** With more, text that is left over is not taken for a further case. */
const MAX_SLIPS_IN_A_CASE = 2;

/** The one reader of every input: its opening count, each case in turn, and whatever is left. */
export class CaseLoop<Case = unknown, Answer = unknown> {
  /** Undefined if nothing can be read. */
  readonly count: Count | undefined;
  readonly reader: CaseReader<Case, Answer>;
  /** The span of the current case, and whether it is free of errors. */
  start = 0;
  end = 0;
  isReadable = false;
  /** Whether anything at all was reported in the current case, or just before it. */
  isRemarkable = false;

  private readonly scanner: Scanner;
  private readonly expected: number;
  private found = 0;
  private damaged = 0;
  private reportsSeen: number;
  private isOver: boolean;

  constructor(
    private readonly problem: Readable<Case, Answer>,
    source: Source,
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
    let outcome: Outcome = 'stray';
    while (outcome === 'stray' && this.owed > 0 && !(holdsManyCases && scanner.done)) {
      this.start = holdsManyCases ? scanner.ahead : (this.count?.start ?? 0);
      outcome = this.reader.readCase(this.expected - this.found);
    }
    if (outcome === 'stray' || outcome === 'none') return this.finish();

    this.end = scanner.end;
    this.isReadable = outcome === 'read';
    this.isRemarkable = diagnostics.reports !== this.reportsSeen;
    this.reportsSeen = diagnostics.reports;
    this.found++;
    if (outcome !== 'read') this.damaged++;
    if (outcome === 'lost') this.isOver = true;
    return true;
  }

  /** Passes over cases that are known to be readable and unremarkable, and that end at `end`. */
  skip(cases: number, end: number): void {
    this.found += cases;
    this.scanner.seek(end);
  }

  private finish(): false {
    const { problem, scanner, reader, count, found, diagnostics } = this;
    if (this.isOver || !count) return false;
    this.isOver = true;
    const { noun } = problem.format;
    reader.finish?.(found - this.damaged);
    if (problem.holdsManyCases && !(reader.isCountInDoubt && count.value !== undefined)) {
      checkCount(scanner.text, count, found, noun, diagnostics);
    }
    // Where the only case has an error, there is no telling where it ends.
    if (scanner.done || (!problem.holdsManyCases && !this.isReadable)) return false;
    const total = problem.holdsManyCases ? found : (count.value ?? 0);
    const after = `the ${counted(total, `counted ${noun}`)}`;
    reportLeftover(scanner.fork(), after, this.leftover(count), diagnostics);
    return false;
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
      if (diagnostics.errors - errors > MAX_SLIPS_IN_A_CASE) break;
      if (outcome !== 'stray') cases++;
    }
    return cases;
  }
}

/** Reads again, from its own text alone, a case that the loop found readable. */
export function caseIn<Case>(problem: Readable<Case>, text: Source): Case {
  const { format } = problem;
  const scanner = new Scanner(text, 0, format.commasSeparate);
  const diagnostics = new Diagnostics();
  const opening = problem.holdsManyCases ? undefined : readOpening(problem, scanner, diagnostics);
  const reader = format.reader({ scanner, diagnostics, count: opening ?? missingCountAt(0) });
  reader.readCase(1);
  return reader.current();
}

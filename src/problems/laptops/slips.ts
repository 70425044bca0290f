/*
 * When one count of a case is wrong, every later line is read as the wrong thing. This finds the
 * line to blame: the likeliest change to a single count, or stray line, after which the whole case has the right
 * shape, and ends where the file does or another case begins.
 */
import type { Count } from '../../core/reading/header';
import { MAX_ITEMS } from '../../core/limits';
import { Scanner } from '../../core/text/scanner';
import { type Span, textOf } from '../../core/text/span';
import { ADAPTORS, LAPTOPS, OUTLETS, SECTIONS } from './case';

/** The largest case, and the outlets of the next. */
const LINES_IN_VIEW = 4 * (MAX_ITEMS + 2);
/** Supposing a count to be missing fits almost anything, so it loses to changing one. */
const NO_COUNT = MAX_ITEMS + 1;
/** A mend after which no case boundary follows loses to any after which one does. */
const UNCONFIRMED = LINES_IN_VIEW;

/** A line that is meant as a count, such as "2." or "3 outlets". */
const BOTCHED_COUNT = /^[+\-\u2212]?\d/;
const NOT_NAMES = /[^\p{L}\p{N}\s]/u;
/** A place to read on from is trusted once this many cases fit after it. */
const CASES_TO_TRUST = 3;

export type Slip = { readonly end: number } & (
  | { readonly stray: Span }
  /** `found` is how many lines the section really has. */
  | { readonly section: number; readonly count: Count; readonly found: number }
);

/** One way to read a section: its lines from `first` on, under `count`. */
interface Guess {
  readonly count: Count;
  readonly first: number;
  readonly doubt: (found: number) => number;
}

interface Shape extends Span {
  readonly words: number;
  /** The line's value, if it could be a count. */
  readonly value: number | undefined;
  /** How many lines, from this one on, have as many words. */
  run: number;
}

/** The lines from the start of a case on, reduced to their shapes. */
export class CaseShapes {
  private readonly lines: Shape[] = [];

  constructor(
    private readonly text: string,
    start: number,
  ) {
    const scanner = new Scanner(text, start);
    const { lines } = this;
    while (lines.length < LINES_IN_VIEW && scanner.next()) {
      const value =
        scanner.endsLine && !Number.isNaN(scanner.integer) ? scanner.integer : undefined;
      const { start, end, words } = scanner.restOfLine();
      lines.push({ start, end, words, value, run: 1 });
    }
    for (let i = lines.length - 2; i >= 0; i--) {
      if (lines[i].words === lines[i + 1].words) lines[i].run += lines[i + 1].run;
    }
  }

  fitsAsWritten(): boolean {
    const end = this.endOfCase(OUTLETS, 0);
    return end !== undefined && this.isBoundary(end);
  }

  /** Its `end` is where the case really ends. */
  findSlip(): Slip | undefined {
    let best: [doubt: number, slip: Slip] | undefined;
    let at: number | undefined = 0;
    for (let section = 0; section < SECTIONS.length; section++) {
      if (at === undefined || at >= this.lines.length) break;
      for (const mend of this.mendsAt(section, at)) if (!best || mend[0] < best[0]) best = mend;
      at = this.endOfSection(section, at);
    }
    return best?.[1];
  }

  /** Past a case that no one mend explains, where the remaining cases begin. */
  findRest(cases: number): number | undefined {
    const wanted = Math.min(cases, CASES_TO_TRUST);
    const beginsRest = (first: number): boolean => {
      let at: number | undefined = first;
      for (let done = 0; done < wanted; done++) at = this.endOfCase(OUTLETS, at);
      return at !== undefined && (wanted < cases || at === this.lines.length);
    };
    return this.lines.find((_, at) => at > 0 && beginsRest(at))?.start;
  }

  private *mendsAt(section: number, at: number): Generator<[doubt: number, slip: Slip]> {
    const line = this.lines[at];
    const endAfter = (caseEnd: number): number => this.lines[caseEnd - 1].end;
    // Below a list, a line that could be one more item of it points to its count instead.
    const mayBeStray =
      line.value === undefined && (section === OUTLETS || NOT_NAMES.test(textOf(this.text, line)));
    const withoutIt = mayBeStray ? this.endOfCase(section, at + 1) : undefined;
    if (withoutIt !== undefined && this.isBoundary(withoutIt)) {
      yield [0, { stray: line, end: endAfter(withoutIt) }];
    }
    const absent = { start: line.start, end: line.start, value: undefined };
    const followsPlugs = section === ADAPTORS && this.lines[at - 1].words === 1;
    if (followsPlugs && line.value && this.endOfCase(OUTLETS, at) !== undefined) {
      yield [1, { section, count: absent, found: 0, end: endAfter(at) }];
    }

    for (const { count, first, doubt } of this.guessesAt(at, absent)) {
      for (
        let found = first === at ? 1 : 0;
        found <= this.longestSection(section, first);
        found++
      ) {
        const caseEnd =
          found === count.value ? undefined : this.endOfCase(section + 1, first + found);
        if (caseEnd === undefined) continue;
        const isConfirmed = this.isBoundary(caseEnd);
        // Without a boundary, only the adaptor lines after it speak for a mend.
        if (!isConfirmed && (section === ADAPTORS || this.lines[caseEnd - 1].words !== 2)) continue;
        yield [
          doubt(found) + (isConfirmed ? 0 : UNCONFIRMED),
          { section, count, found, end: endAfter(caseEnd) },
        ];
      }
    }
  }

  private guessesAt(at: number, absent: Count): Guess[] {
    const line = this.lines[at];
    const { value } = line;
    if (value !== undefined) {
      return [
        {
          count: line,
          first: at + 1,
          doubt: (found) => Math.min(Math.abs(found - value), MAX_ITEMS),
        },
      ];
    }
    const missing = { count: absent, first: at, doubt: () => NO_COUNT };
    const written = textOf(this.text, line);
    if (!BOTCHED_COUNT.test(written)) return [missing];
    const meant = Math.abs(parseInt(written));
    return [
      { count: line, first: at + 1, doubt: (found) => (found === meant ? 0 : MAX_ITEMS) },
      missing,
    ];
  }

  private longestSection(section: number, first: number): number {
    const line = this.lines.at(first);
    const fits =
      (line?.words === 1 && section !== ADAPTORS) || (line?.words === 2 && section >= LAPTOPS);
    return fits ? Math.min(line.run, MAX_ITEMS) : 0;
  }

  /** The line after a section whose count is on line `at`, if the section is as its count says. */
  private endOfSection(section: number, at: number): number | undefined {
    const value = this.lines.at(at)?.value;
    const fits = value !== undefined && value <= this.longestSection(section, at + 1);
    return fits ? at + 1 + value : undefined;
  }

  private endOfCase(section: number, at: number | undefined): number | undefined {
    if (at === undefined || section === SECTIONS.length) return at;
    return this.endOfCase(section + 1, this.endOfSection(section, at));
  }

  private isBoundary(at: number): boolean {
    if (at === this.lines.length) return true;
    const afterOutlets = this.endOfSection(OUTLETS, at);
    return afterOutlets !== undefined && this.lines.at(afterOutlets)?.value !== undefined;
  }
}

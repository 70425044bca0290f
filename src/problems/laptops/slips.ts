/*
 * When one count of a case is wrong, every later line is read as the wrong thing. This finds the
 * count to blame: the smallest change to a single count after which the whole case has the right
 * shape, and ends where the file does or another case begins.
 */
import type { Count } from '../../core/header';
import { MOST_ITEMS } from '../../core/limits';
import { Scanner } from '../../core/scanner';
import type { Span } from '../../core/text';
import { ADAPTORS, LAPTOPS, OUTLETS, SECTIONS } from './venue';

/** The largest case, and the outlets of the next. */
const LINES_IN_VIEW = 4 * (MOST_ITEMS + 2);
/** Supposing a count to be missing fits almost anything, so it loses to changing one. */
const NO_COUNT = MOST_ITEMS + 1;
/** A mend after which no case boundary follows loses to any after which one does. */
const UNCONFIRMED = LINES_IN_VIEW;

export interface Slip {
  readonly section: number;
  readonly count: Count;
  /** How many lines the section really has. */
  readonly found: number;
  /** Where the case really ends. */
  readonly end: number;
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

  constructor(text: string, start: number) {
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

  findSlip(): Slip | undefined {
    let best: Slip | undefined;
    let bestDoubt = Infinity;
    let at: number | undefined = 0;
    for (let section = 0; section < SECTIONS.length; section++) {
      if (at === undefined || at >= this.lines.length) break;
      const { start, end, value } = this.lines[at];
      const count = { start, end: value === undefined ? start : end, value };
      const first = value === undefined ? at : at + 1;
      const fewest = value === undefined ? 1 : 0;
      for (let found = fewest; found <= this.longestSection(section, first); found++) {
        const caseEnd = found === value ? undefined : this.endOfCase(section + 1, first + found);
        if (caseEnd === undefined) continue;
        const isConfirmed = this.isBoundary(caseEnd);
        // Without a boundary, only the adaptor lines after it speak for a mend.
        if (!isConfirmed && (section === ADAPTORS || this.lines[caseEnd - 1].words !== 2)) continue;
        const change = value === undefined ? NO_COUNT : Math.abs(found - value);
        const doubt = change + (isConfirmed ? 0 : UNCONFIRMED);
        if (doubt >= bestDoubt) continue;
        best = { section, count, found, end: this.lines[caseEnd - 1].end };
        bestDoubt = doubt;
      }
      at = this.endOfSection(section, at);
    }
    return best;
  }

  private longestSection(section: number, first: number): number {
    const line = this.lines.at(first);
    const fits =
      (line?.words === 1 && section !== ADAPTORS) || (line?.words === 2 && section >= LAPTOPS);
    return fits ? Math.min(line.run, MOST_ITEMS) : 0;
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

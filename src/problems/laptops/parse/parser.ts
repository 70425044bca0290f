// Parses a case exactly as its counts say. It words no message, and repairs nothing.
import { MAX_ITEMS } from '../../../base/limits';
import type { Scanner } from '../../../base/text/scanner';
import type { Line, Span } from '../../../base/text/span';
import type { Count } from '../../common/definition';
import { countAt } from '../../common/input-errors';
import { ADAPTORS, LAPTOPS, OUTLETS, SECTIONS } from '../case';
import { TypeNames } from './type-names';

const MAX_FAULTS_A_CASE = 100;

/** Where a case departs from its counts. The cause may be an error further up. */
export type Fault = { readonly section: number } & (
  | { readonly kind: 'words'; readonly line: Line }
  /** The text ends after `found` of the lines that a count promises. */
  | { readonly kind: 'too-few'; readonly count: Count; readonly found: number }
  | { readonly kind: 'ends-early' | 'not-a-count' | 'limit'; readonly span: Span }
);

/** A parser's fields describe the case that it parsed last. */
export class CaseParser {
  readonly types: TypeNames;
  /** By section, the types that it names, in order. The arrays are used again for the next case. */
  readonly named: number[][] = SECTIONS.map(() => []);
  counts: Count[] = [];
  faults: Fault[] = [];
  /** The laptops that have a device name, by their number, with the spans of their lines. */
  devices = new Map<number, Span>();
  /** The first laptop line that has a device name where the first has none, or the reverse. */
  oddLaptop: Span | undefined;

  constructor(private readonly scanner: Scanner) {
    this.types = new TypeNames(scanner);
  }

  /** Returns whether the counts could be followed to the end. */
  parse(): boolean {
    this.types.startCase();
    this.counts = [];
    this.faults = [];
    if (this.devices.size > 0) this.devices = new Map();
    this.oddLaptop = undefined;
    return this.section(OUTLETS) && this.section(LAPTOPS) && this.section(ADAPTORS);
  }

  private section(section: number): boolean {
    const { scanner, types } = this;
    const count = this.count(section);
    if (count?.value === undefined) return false;

    const named = this.named[section];
    let length = 0;
    for (let item = 0; item < count.value; item++) {
      if (section !== LAPTOPS || this.devices.size === 0) {
        const words = section === ADAPTORS ? 2 : 1;
        const lines = types.readPlainLines(count.value - item, words, named, length);
        length += lines * words;
        if ((item += lines) === count.value) break;
      }
      if (scanner.done) return this.fault({ kind: 'too-few', section, count, found: item });
      scanner.next();
      const { start } = scanner;
      const hasTwoWords = section !== OUTLETS && !scanner.endsLine;
      if (hasTwoWords) {
        if (section === ADAPTORS) named[length++] = types.typeOfWord();
        scanner.next();
      }
      if (!scanner.endsLine || (section === ADAPTORS && !hasTwoWords)) {
        const { end, words } = scanner.restOfLine();
        this.fault({
          kind: 'words',
          section,
          line: { start, end, words: words + Number(hasTwoWords) },
        });
        continue;
      }
      named[length++] = types.typeOfWord();
      if (section === LAPTOPS && (hasTwoWords || this.devices.size > 0)) {
        this.noteForm(item, { start, end: scanner.end }, hasTwoWords);
      }
    }
    named.length = length;
    return true;
  }

  private count(section: number): Count | undefined {
    const { scanner } = this;
    if (!scanner.next()) {
      this.fault({ kind: 'ends-early', section, span: { start: scanner.start, end: scanner.end } });
      return undefined;
    }
    const count = countAt(scanner);
    if (count.value === undefined || !scanner.endsLine) {
      this.fault({ kind: 'not-a-count', section, span: scanner.restOfLine() });
      return undefined;
    }
    if (count.value > MAX_ITEMS) {
      this.fault({ kind: 'limit', section, span: count });
      return undefined;
    }
    this.counts.push(count);
    return count;
  }

  private noteForm(laptop: number, line: Span, hasDevice: boolean): void {
    if (hasDevice) this.devices.set(laptop, line);
    if (hasDevice !== this.devices.has(0)) this.oddLaptop ??= line;
  }

  private fault(fault: Fault): false {
    if (this.faults.length < MAX_FAULTS_A_CASE) this.faults.push(fault);
    return false;
  }
}

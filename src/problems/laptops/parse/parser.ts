// Reads a case exactly as its counts say. It words nothing, and supposes no error.
import { MAX_ITEMS } from '../../../base/limits';
import type { Scanner } from '../../../base/text/scanner';
import type { Line, Span } from '../../../base/text/span';
import type { Count } from '../../common/definition';
import { countAt } from '../../common/input-errors';
import { ADAPTORS, LAPTOPS, LONGEST_NAME, OUTLETS, SECTIONS } from '../case';

const MAX_FAULTS_A_CASE = 100;

/** It may only be the echo of an error further up. */
export type Fault = { readonly section: number } & (
  | { readonly kind: 'words'; readonly line: Line }
  /** The text ends after `found` of the lines that a count promises. */
  | { readonly kind: 'too-few'; readonly count: Count; readonly found: number }
  | { readonly kind: 'ends-early' | 'not-a-count' | 'limit'; readonly span: Span }
);

/** Its fields are about the case that it parsed last. */
export class CaseParser {
  readonly types: TypeNames;
  /** By section, the types that it names, in order. They are used again for the next case. */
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
      if (scanner.done) return this.fault({ kind: 'too-few', section, count, found: item });
      types.nextWord();
      const { start } = scanner;
      const hasTwoWords = section !== OUTLETS && !scanner.endsLine;
      if (hasTwoWords) {
        if (section === ADAPTORS) named[length++] = types.typeOfWord();
        types.nextWord();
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

// How `TypeNames` holds a name. With no imports here, the bundler inlines the constants.

/** A name's first eight characters are held as two numbers, of four bytes each. */
const KEY_LENGTH = 8;
export const HIGH_BITS = 0x80808080 | 0;
const LETTER_CASE_BITS = 0x20202020;
const FIRST_PRINTABLE = 0x21212121;

// What is kept of each type.
export const START = 0;
export const END = 1;
const LOW = 2;
const HIGH = 3;
const HASH = 4;
const FIELDS = 5;

/** How many of four bytes come before the first space or control character: one below `!` borrows. */
function printableIn(four: number): number {
  const borrowed = (four - FIRST_PRINTABLE) & ~four & HIGH_BITS;
  return (32 - Math.clz32((borrowed - 1) & ~borrowed)) >> 3;
}

export function mixed(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x9e3779b1);
  return product ^ (product >>> 15);
}

const FIRST_SLOTS = 64;
const SLOTS_A_NAME = 3;
/** By how many bytes to keep. */
const KEEP = Int32Array.of(0, 0xff, 0xffff, 0xffffff, -1);

const IS_ALPHANUMERIC = Uint8Array.from({ length: 256 }, (_, code) =>
  Number(/[A-Za-z0-9]/.test(String.fromCharCode(code))),
);

/**
 * Numbers the type names of a case straight from the text. Most of a large file's time goes here,
 * and a `Map` would need a new string for every word.
 */
export class TypeNames {
  length = 0;
  /** The types whose names are too long, or are not just letters and digits. */
  unusual: number[] = [];
  /** The first type whose name differs from an earlier one's only in letter case, and that one. */
  twins: readonly [later: number, earlier: number] | undefined;

  private readonly view: DataView;
  /** Open addressing: a type's number plus one, or 0 for an empty slot. */
  private slots = new Int32Array(FIRST_SLOTS);
  private records = new Int32Array(FIRST_SLOTS * FIELDS);
  /** Until twins are found the hash ignores letter case, so that they meet in the table. */
  private caseMask = LETTER_CASE_BITS;
  /** The key of the scanner's current word. */
  private low = 0;
  private high = 0;

  constructor(private readonly scanner: Scanner) {
    const { buffer, byteOffset, length } = scanner.codes;
    this.view = new DataView(buffer, byteOffset, length);
  }

  startCase(): void {
    // A file of many small cases should not pay to clear the table of one large case.
    if (this.slots.length <= 128 * Math.max(1, this.length)) this.slots.fill(0);
    else this.slots = new Int32Array(FIRST_SLOTS);
    this.length = 0;
    this.unusual = [];
    this.twins = undefined;
    this.caseMask = LETTER_CASE_BITS;
  }

  spanOf(type: number): Span {
    return { start: this.records[type * FIELDS + START], end: this.records[type * FIELDS + END] };
  }

  nameOf(type: number): string {
    const { start, end } = this.spanOf(type);
    return this.scanner.text.slice(start, end);
  }

  /** Moves the scanner, which is not at the end, to its next word. */
  nextWord(): void {
    const { scanner } = this;
    const start = scanner.ahead;
    const low = this.fourAt(start);
    const high = this.fourAt(start + 4);
    const printable = printableIn(low);
    scanner.nextFrom(start + (printable < 4 ? printable : 4 + printableIn(high)));
    const length = scanner.end - start;
    this.low = low & KEEP[Math.min(length, 4)];
    this.high = high & KEEP[Math.max(0, Math.min(length - 4, 4))];
  }

  /** The current word's type. A new name gets the next number. */
  typeOfWord(): number {
    const { slots, records, low, high } = this;
    const { start, end } = this.scanner;
    const hash = this.hashOf(start, end, low, high);
    const isKeyEnough = end - start < KEY_LENGTH && ((low | high) & HIGH_BITS) === 0;
    let slot = hash & (slots.length - 1);
    for (; slots[slot] !== 0; slot = (slot + 1) & (slots.length - 1)) {
      const type = slots[slot] - 1;
      if (records[type * FIELDS + HASH] !== hash) continue;
      const hasKey = records[type * FIELDS + LOW] === low && records[type * FIELDS + HIGH] === high;
      if ((hasKey && isKeyEnough) || this.isWord(type)) return type;
    }
    return this.add(slot, hash);
  }

  private fourAt(offset: number): number {
    const { codes } = this.scanner;
    if (offset + 4 <= codes.length) return this.view.getInt32(offset, true);
    return codes.subarray(offset).reduceRight((four, code) => (four << 8) | code, 0);
  }

  private hashOf(start: number, end: number, low: number, high: number): number {
    const { caseMask } = this;
    let hash = mixed(mixed(0, low | caseMask), high | caseMask);
    // All characters past ASCII have one code, so those are hashed as they are written.
    const isAscii = ((low | high) & HIGH_BITS) === 0;
    for (let at = isAscii ? start + KEY_LENGTH : start; at < end; at++) {
      hash = mixed(hash, this.scanner.text.charCodeAt(at) | caseMask);
    }
    return hash >>> 2;
  }

  /** Compares all the characters, and notices twins on the way. */
  private isWord(type: number): boolean {
    const { text, start, end } = this.scanner;
    const shift = this.records[type * FIELDS + START] - start;
    if (this.records[type * FIELDS + END] !== end + shift) return false;
    let at = start;
    while (at < end && text.charCodeAt(at) === text.charCodeAt(at + shift)) at++;
    if (at < end && this.scanner.word.toLowerCase() === this.nameOf(type).toLowerCase()) {
      this.twins ??= [this.length, type];
    }
    return at === end;
  }

  private add(slot: number, hash: number): number {
    const { codes, start, end } = this.scanner;
    const { slots, records } = this;
    const type = this.length++;
    records[type * FIELDS + START] = start;
    records[type * FIELDS + END] = end;
    records[type * FIELDS + LOW] = this.low;
    records[type * FIELDS + HIGH] = this.high;
    records[type * FIELDS + HASH] = hash;
    slots[slot] = type + 1;

    let isUsual = Number(end - start <= LONGEST_NAME);
    for (let at = start; at < end; at++) isUsual &= IS_ALPHANUMERIC[codes[at]];
    if (!isUsual) this.unusual.push(type);
    // Otherwise thousands of spellings of one name would all want one slot.
    if (this.twins && this.caseMask !== 0) this.rebuild(slots.length, 0);
    else if (this.length * SLOTS_A_NAME > slots.length)
      this.rebuild(4 * slots.length, this.caseMask);
    return type;
  }

  private rebuild(size: number, caseMask: number): void {
    const records = new Int32Array(size * FIELDS);
    records.set(this.records.subarray(0, this.length * FIELDS));
    const slots = new Int32Array(size);
    [this.slots, this.records, this.caseMask] = [slots, records, caseMask];
    for (let type = 0; type < this.length; type++) {
      const at = type * FIELDS;
      const hash = this.hashOf(
        records[at + START],
        records[at + END],
        records[at + LOW],
        records[at + HIGH],
      );
      records[at + HASH] = hash;
      let slot = hash & (size - 1);
      while (slots[slot] !== 0) slot = (slot + 1) & (size - 1);
      slots[slot] = type + 1;
    }
  }
}

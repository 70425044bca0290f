/*
 * Numbers the type names of a case straight from the text's bytes.
 *
 * Idea: a hash table with open addressing, in which a name's first eight characters are two
 * numbers. Half of a large file's time goes here, and a `Map` would need a string for every word.
 * Tested against a `Map`, on names of every length, letter case and script.
 */
import type { Scanner } from '../../../base/text/scanner';
import type { Span } from '../../../base/text/span';
import { LONGEST_NAME } from '../case';

// Enums, because the bundler inlines them: other constants would be loaded in the hot loop.
/** What is kept of each type. `Low` and `High` are its key: four characters each, then zeros. */
const enum Field {
  Start,
  End,
  Low,
  High,
  Hash,
  Count,
}
/** Each holds the same byte four times. */
const enum Bytes {
  TopBit = 0x80808080 | 0,
  LetterCase = 0x20202020,
  FirstPrintable = 0x21212121,
}
const enum Code {
  Lf = 10,
  Cr = 13,
  Space = 32,
}

const KEY_LENGTH = 8;
const FIRST_SLOTS = 64;
const SLOTS_A_NAME = 5;

export class TypeNames {
  length = 0;
  /** The types whose names are too long, or are not just letters and digits. */
  unusual: number[] = [];
  /** The first type whose name differs from an earlier one's only in letter case, and that one. */
  twins: readonly [later: number, earlier: number] | undefined;

  private readonly view: DataView;
  /** A type's number plus one, or 0 for an empty slot. */
  private slots = new Int32Array(FIRST_SLOTS);
  private records = new Int32Array(FIRST_SLOTS * Field.Count);
  /** Until twins are found the hash ignores letter case, so that they meet in the table. */
  private caseMask: number = Bytes.LetterCase;

  constructor(private readonly scanner: Scanner) {
    const { buffer, byteOffset, length } = scanner.codes;
    this.view = new DataView(buffer, byteOffset, length);
  }

  startCase(): void {
    // A file of many small cases should not pay to clear the table of one large case.
    if (this.slots.length <= 512 * Math.max(1, this.length)) this.slots.fill(0);
    else this.slots = new Int32Array(FIRST_SLOTS);
    this.length = 0;
    this.unusual = [];
    this.twins = undefined;
    this.caseMask = Bytes.LetterCase;
  }

  spanOf(type: number): Span {
    const at = type * Field.Count;
    return { start: this.records[at + Field.Start], end: this.records[at + Field.End] };
  }

  nameOf(type: number): string {
    const { start, end } = this.spanOf(type);
    return this.scanner.text.slice(start, end);
  }

  /** The type of the scanner's current word. A new name gets the next number. */
  typeOfWord(): number {
    const { codes, start, end } = this.scanner;
    let low = 0;
    let high = 0;
    for (let at = Math.min(end, start + KEY_LENGTH) - 1; at >= start; at--) {
      high = (high << 8) | (low >>> 24);
      low = (low << 8) | codes[at];
    }
    return this.typeOf(start, end, low, high);
  }

  /**
   * The fast path: takes up to `most` lines of `words` short names, one space apart, and writes
   * their types from `types[first]` on. It stops before any other line, and returns how many it took.
   */
  readPlainLines(most: number, words: number, types: number[], first: number): number {
    const { scanner, view } = this;
    const { codes } = scanner;
    let lines = 0;
    let at = scanner.ahead;
    let lastStart = 0;
    let lastEnd = 0;
    // A line is looked at in whole numbers of four bytes, which must not pass the end of the text.
    for (const safeEnd = codes.length - 20; lines < most && at < safeEnd; lines++) {
      const start = at;
      const end = start + shortNameLength(view, start);
      let secondEnd = end;
      let after = codes[end];
      if (words === 2) {
        if (after !== Code.Space) break;
        secondEnd = end + 1 + shortNameLength(view, end + 1);
        if (secondEnd === end + 1) break;
        after = codes[secondEnd];
      }
      if (end === start || (after !== Code.Lf && after !== Code.Cr)) break;
      at = secondEnd + (codes[secondEnd + 1] === Code.Lf ? 2 : 1);
      lastEnd = secondEnd;
      for (let word = 0; word < words; word++) {
        lastStart = word === 0 ? start : end + 1;
        const bits = 8 * ((word === 0 ? end : secondEnd) - lastStart);
        const low = view.getInt32(lastStart, true) & (bits < 32 ? (1 << bits) - 1 : -1);
        const high = bits > 32 ? view.getInt32(lastStart + 4, true) & ((1 << (bits - 32)) - 1) : 0;
        types[first++] = this.typeOfShortName(lastStart, lastStart + (bits >> 3), low, high);
      }
    }
    if (lines > 0) {
      scanner.start = lastStart;
      scanner.seek(lastEnd);
    }
    return lines;
  }

  /** As `typeOf`, for an ASCII name that its key holds whole. */
  private typeOfShortName(start: number, end: number, low: number, high: number): number {
    const { slots, records, caseMask } = this;
    const hash = mixed(mixed(0, low | caseMask), high | caseMask) >>> 2;
    let slot = hash & (slots.length - 1);
    for (; slots[slot] !== 0; slot = (slot + 1) & (slots.length - 1)) {
      const type = slots[slot] - 1;
      const at = type * Field.Count;
      if (records[at + Field.Low] === low && records[at + Field.High] === high) return type;
      if (records[at + Field.Hash] === hash) return this.typeOf(start, end, low, high);
    }
    return this.add(slot, start, end, low, high, hash);
  }

  private typeOf(start: number, end: number, low: number, high: number): number {
    const { slots, records } = this;
    const hash = this.hashOf(start, end, low, high);
    let slot = hash & (slots.length - 1);
    for (; slots[slot] !== 0; slot = (slot + 1) & (slots.length - 1)) {
      const type = slots[slot] - 1;
      if (records[type * Field.Count + Field.Hash] === hash && this.isNamed(type, start, end))
        return type;
    }
    return this.add(slot, start, end, low, high, hash);
  }

  private hashOf(start: number, end: number, low: number, high: number): number {
    const { caseMask } = this;
    let hash = mixed(mixed(0, low | caseMask), high | caseMask);
    // All characters past ASCII have one code, so those are hashed as they are written.
    const isAscii = ((low | high) & Bytes.TopBit) === 0;
    for (let at = isAscii ? start + KEY_LENGTH : start; at < end; at++) {
      hash = mixed(hash, this.scanner.text.charCodeAt(at) | caseMask);
    }
    return hash >>> 2;
  }

  /** Compares a type's name with a word, and notices twins on the way. */
  private isNamed(type: number, start: number, end: number): boolean {
    const { text } = this.scanner;
    const shift = this.records[type * Field.Count + Field.Start] - start;
    if (this.records[type * Field.Count + Field.End] !== end + shift) return false;
    let at = start;
    while (at < end && text.charCodeAt(at) === text.charCodeAt(at + shift)) at++;
    if (at < end && text.slice(start, end).toLowerCase() === this.nameOf(type).toLowerCase()) {
      this.twins ??= [this.length, type];
    }
    return at === end;
  }

  private add(
    slot: number,
    start: number,
    end: number,
    low: number,
    high: number,
    hash: number,
  ): number {
    const { slots, records } = this;
    const type = this.length++;
    const at = type * Field.Count;
    records[at + Field.Start] = start;
    records[at + Field.End] = end;
    records[at + Field.Low] = low;
    records[at + Field.High] = high;
    records[at + Field.Hash] = hash;
    slots[slot] = type + 1;

    if (end - start > LONGEST_NAME || !isAlphanumeric(this.scanner.codes, start, end))
      this.unusual.push(type);
    // With letter case ignored, thousands of spellings of one name would all want one slot.
    if (this.twins && this.caseMask !== 0) this.rebuild(slots.length, 0);
    else if (this.length * SLOTS_A_NAME > slots.length)
      this.rebuild(4 * slots.length, this.caseMask);
    return type;
  }

  private rebuild(size: number, caseMask: number): void {
    const records = new Int32Array(size * Field.Count);
    records.set(this.records.subarray(0, this.length * Field.Count));
    const slots = new Int32Array(size);
    this.slots = slots;
    this.records = records;
    this.caseMask = caseMask;
    for (let type = 0; type < this.length; type++) {
      const at = type * Field.Count;
      const { start, end } = this.spanOf(type);
      const hash = this.hashOf(start, end, records[at + Field.Low], records[at + Field.High]);
      records[at + Field.Hash] = hash;
      let slot = hash & (size - 1);
      while (slots[slot] !== 0) slot = (slot + 1) & (size - 1);
      slots[slot] = type + 1;
    }
  }
}

/** The length of the word at an offset, if that is 1 to 7 printable ASCII characters; else 0. */
function shortNameLength(view: DataView, at: number): number {
  const inLow = printableIn(view.getInt32(at, true));
  return (inLow < 4 ? inLow : 4 + printableIn(view.getInt32(at + 4, true))) & 7;
}

/** How many of four bytes come before the first that is below `!`, and so borrows, or past ASCII. */
function printableIn(four: number): number {
  const stops = ((four - Bytes.FirstPrintable) | four) & Bytes.TopBit;
  return (32 - Math.clz32((stops - 1) & ~stops)) >> 3;
}

function mixed(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x9e3779b1);
  return product ^ (product >>> 15);
}

const IS_ALPHANUMERIC = Uint8Array.from({ length: 129 }, (_, code) =>
  Number(/[A-Za-z0-9]/.test(String.fromCharCode(code))),
);

function isAlphanumeric(codes: Uint8Array, start: number, end: number): boolean {
  let all = 1;
  for (let at = start; at < end; at++) all &= IS_ALPHANUMERIC[codes[at]];
  return all === 1;
}

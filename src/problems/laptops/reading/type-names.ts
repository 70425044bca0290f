import type { Scanner } from '../../../base/text/scanner';
import type { Span } from '../../../base/text/span';
import { LONGEST_NAME } from '../case';
import {
  END,
  FIELDS,
  HASH,
  HIGH,
  HIGH_BITS,
  KEY_LENGTH,
  LETTER_CASE_BITS,
  LOW,
  mixed,
  printableIn,
  START,
} from './name-keys';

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

import type { Scanner } from '../../../core/text/scanner';
import type { Span } from '../../../core/text/span';
import { LONGEST_NAME } from '../case';

const FIRST_SLOTS = 64;
const SLOTS_A_NAME = 3;
const LETTER_CASE_BIT = 32;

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

  /** By type: where its name first stands, and its hash. */
  private readonly starts: number[] = [];
  private readonly ends: number[] = [];
  private readonly hashes: number[] = [];
  /** Open addressing: a type's number plus one, or 0 for an empty slot. */
  private slots = new Int32Array(FIRST_SLOTS);
  /** Until twins are found the hash ignores letter case, so that they meet in the table. */
  private caseMask = LETTER_CASE_BIT;
  /** Of the scanner's current word. */
  private hash = 0;
  private isAlphanumeric = true;

  constructor(private readonly scanner: Scanner) {}

  startCase(): void {
    // A file of many small cases should not pay to clear the table of one large case.
    if (this.slots.length <= 128 * Math.max(1, this.length)) this.slots.fill(0);
    else this.slots = new Int32Array(FIRST_SLOTS);
    this.length = 0;
    this.unusual = [];
    this.twins = undefined;
    this.caseMask = LETTER_CASE_BIT;
  }

  spanOf(type: number): Span {
    return { start: this.starts[type], end: this.ends[type] };
  }

  nameOf(type: number): string {
    return this.scanner.text.slice(this.starts[type], this.ends[type]);
  }

  /** Moves the scanner, which is not at the end, to its next word, and hashes that on the way. */
  nextWord(): void {
    const { scanner, caseMask } = this;
    const { codes } = scanner;
    let hash = 0;
    let end = scanner.ahead;
    for (; end < codes.length && IS_ALPHANUMERIC[codes[end]] === 1; end++) {
      hash = mixed(hash, codes[end] | caseMask);
    }
    scanner.nextFrom(end);
    this.isAlphanumeric = scanner.end === end;
    this.hash = this.isAlphanumeric ? finished(hash) : this.hashOf(scanner.word);
  }

  /** The current word's type. A new name gets the next number. */
  typeOfWord(): number {
    const { slots, hashes, hash } = this;
    const lastSlot = slots.length - 1;
    let slot = hash & lastSlot;
    for (; slots[slot] !== 0; slot = (slot + 1) & lastSlot) {
      const type = slots[slot] - 1;
      if (hashes[type] === hash && this.isWord(type)) return type;
    }
    return this.add(slot);
  }

  private isWord(type: number): boolean {
    const { codes, start, end } = this.scanner;
    const shift = this.starts[type] - start;
    if (this.ends[type] - shift !== end) return false;
    let at = start;
    while (at < end && codes[at] === codes[at + shift]) at++;
    return (at === end && this.isAlphanumeric) || this.isSpelledAsWord(type);
  }

  /** By the characters themselves, as all that are not ASCII have one code. It notices twins. */
  private isSpelledAsWord(type: number): boolean {
    const [word, name] = [this.scanner.word, this.nameOf(type)];
    if (word !== name && word.toLowerCase() === name.toLowerCase()) {
      this.twins ??= [this.length, type];
    }
    return word === name;
  }

  private add(slot: number): number {
    const { start, end } = this.scanner;
    const { slots } = this;
    const type = this.length++;
    this.starts[type] = start;
    this.ends[type] = end;
    this.hashes[type] = this.hash;
    slots[slot] = type + 1;
    if (!this.isAlphanumeric || end - start > LONGEST_NAME) this.unusual.push(type);
    if (this.twins && this.caseMask !== 0) this.hashByLetterCase();
    else if (this.length * SLOTS_A_NAME > slots.length) this.fillSlots(4 * slots.length);
    return type;
  }

  /** Otherwise thousands of spellings of one name would all want one slot. */
  private hashByLetterCase(): void {
    this.caseMask = 0;
    for (let type = 0; type < this.length; type++)
      this.hashes[type] = this.hashOf(this.nameOf(type));
    this.fillSlots(this.slots.length);
  }

  private fillSlots(size: number): void {
    const slots = (this.slots = new Int32Array(size));
    for (let type = 0; type < this.length; type++) {
      let slot = this.hashes[type] & (size - 1);
      while (slots[slot] !== 0) slot = (slot + 1) & (size - 1);
      slots[slot] = type + 1;
    }
  }

  private hashOf(name: string): number {
    let hash = 0;
    for (let at = 0; at < name.length; at++)
      hash = mixed(hash, name.charCodeAt(at) | this.caseMask);
    return finished(hash);
  }
}

/** One step of the FNV-1a hash. */
function mixed(hash: number, code: number): number {
  return Math.imul(hash ^ code, 0x01000193);
}

function finished(hash: number): number {
  return (hash ^ (hash >>> 15)) & 0x3fffffff;
}
